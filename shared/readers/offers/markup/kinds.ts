import { bareName } from "../../../text.ts";
import type { MarkupItem } from "./item.ts";

const PRODUCT =
  /^(product(group|model)?|individual(product)?|some(products|items)|productorservice\w*|vehicle|car|busorcoach|motorcycle|motorizedbicycle)$/;
/** Things that are products only when they are on sale. */
const WORK =
  /^(book|audiobook|movie|videogame|game|\w+application|musicalbum|course|service|creativework|drug|dietarysupplement|productcollection)$/;
const OFFER = /^(offer(forlease|forpurchase)?|aggregateoffer|offering)$/;
/** The business functions of GoodRelations, which schema.org shares, that do not hand the thing over. */
const OTHER_BUSINESS = /^(leaseout|buy|repair|maintain|dispose|constructioninstallation)$/;
const ASIDE =
  /^(isrelatedto|issimilarto|isaccessory\w+|isconsumablefor|itemlistelement|item|itemreviewed|hasvariant|model|addon|mentions|makesoffer)$/;

export const isOffer = (item: MarkupItem): boolean => item.is(OFFER);

/** Not a lease, a trade-in, a repair or an offer to members. */
export const isOpenSale = (offer: MarkupItem): boolean =>
  !offer.is(/^(offerforlease|demand)$/) &&
  !offer.values("validformembertier").length &&
  !OTHER_BUSINESS.test(bareName(offer.text("businessfunction", "hasbusinessfunction") ?? ""));

export const isProduct = (item: MarkupItem): boolean =>
  item.properties.size + item.borrowed.length > 0 &&
  (item.is(PRODUCT) || (item.is(WORK) && item.values("offers").length > 0));

export function isSideItem({ holder }: MarkupItem): boolean {
  if (holder?.item.is(PRODUCT)) return true;
  return !!holder && (ASIDE.test(holder.name) || ASIDE.test(holder.item.holder?.name ?? ""));
}

/** An offer that belongs to no other thing, such as an event or a shop. */
export const isLoose = ({ holder }: MarkupItem): boolean =>
  !holder || holder.item.types.every((type) => type.endsWith("page"));

export function sellersByProduct(items: MarkupItem[]): Map<MarkupItem, MarkupItem[]> {
  const sellers = new Map<MarkupItem, MarkupItem[]>();
  for (const offer of items.filter((item) => item.is(OFFER))) {
    for (const product of offer.items("itemoffered", "includes")) {
      if (!sellers.has(product)) sellers.set(product, []);
      sellers.get(product)?.push(offer);
    }
  }
  return sellers;
}

/** Variants may point at their group, which then need not list them. */
export function adoptVariants(items: MarkupItem[]): void {
  const links = items.flatMap((item) =>
    item
      .few("isvariantof")
      .filter((group) => !group.holder && group !== item)
      .map((group) => ({ item, group })),
  );
  for (const { item, group } of links.length > 1 ? links : []) group.add("hasvariant", item);
}
