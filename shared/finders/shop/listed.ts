import type { Entry, EntryOffer, Listing } from "../../model/entry.ts";
import type { KnownTarget } from "../../ports/finder.ts";
import type { Catalogue } from "../catalogues/read.ts";
import { pageIdentity } from "../sitemaps/addresses.ts";

/** A product of the catalogue, beside what the watch knew of it. */
export interface Listed {
  id: string;
  url: string;
  /** Absent if only its page can tell its offers. */
  entry: Entry | undefined;
  target: KnownTarget | undefined;
  /** Absent if the target had none, or another product's. */
  old: Listing | undefined;
  hasChanged: boolean;
}

const valuesOf = (offers: EntryOffer[] = []): string =>
  JSON.stringify(offers.map(({ price, listPrice, availability }) => [price, listPrice, availability]));

/** A product is known by its address or, if it has been renamed, by its id. */
export function listedIn({ products, url: catalogue = "" }: Catalogue, known: KnownTarget[]): Listed[] {
  const byAddress = new Map(products.map((product) => [pageIdentity(product.url), product]));
  const targets = new Map(known.map((target) => [pageIdentity(target.url), target]));
  const left = new Map(
    known.flatMap((one) => (one.listing && !byAddress.has(pageIdentity(one.url)) ? [[one.listing.entry.id, one]] : [])),
  );
  return [...byAddress].map(([identity, { id, url, brand, currency, offers }]) => {
    const [same, entry] = [targets.get(identity), offers && { catalogue, id, brand, currency, offers }];
    const target = same ?? left.get(id);
    const old = target?.listing?.entry.id === id ? target.listing : undefined;
    const hasChanged = !!old && valuesOf(old.entry.offers) !== valuesOf(offers);
    return { id, url: same?.url ?? url, entry, target, old, hasChanged };
  });
}

export const haveMostChanged = (listed: Listed[]): boolean =>
  listed.filter(({ hasChanged }) => hasChanged).length * 2 > listed.length;
