import { shareIn } from "../../../html/head.ts";
import type { Page } from "../../../html/page.ts";
import type { Offer } from "../../../model/offer.ts";
import { resolveLink } from "../../../values/link.ts";
import { availabilityNamed } from "../../../values/stock.ts";
import type { MarkupItem } from "./item.ts";
import { toldApart } from "./keys.ts";
import { isOpenSale } from "./kinds.ts";
import { inForce, leastQuantity, pricesOf } from "./prices.ts";

const GTINS = ["gtin", "gtin13", "gtin14", "gtin12", "gtin8", "isbn", "hasean_ucc-13", "hasgtin-14", "hasgtin-8"];
const SKUS = ["sku", "hasstockkeepingunit"];
const TRAITS = ["color", "size", "material", "pattern"];
const USED = /used|refurbished|damaged/i;
const PLACEHOLDER = /^(null|undefined|none|n\/?a|0|-+)$/i;

/** One offer, with the things that it is an offer of, from the nearest outward. */
interface Sale {
  offer: MarkupItem;
  things: MarkupItem[];
  /** The AggregateOffer around it. */
  aggregate?: MarkupItem | undefined;
}

/** schema.org also allows a GS1 Digital Link, an address with the code after `/01/`. */
export function gtinOf(text = ""): string | null {
  const digits = /^https?:.*\/01\/(\d+)/.exec(text)?.[1] ?? text.replace(/[\s-]/g, "");
  return /^(\d{8}|\d{9}[\dX]|\d{12,14})$/.test(digits) && /[1-9]/.test(digits) ? digits : null;
}

/**
 * One offer for each variant. `sellers` are offers that point at the product, which need not point back.
 * `seen` holds the items already read, so that references which repeat or circle are followed once.
 */
export function variantsOf(page: Page, product: MarkupItem, sellers: MarkupItem[], seen: Set<MarkupItem>): Offer[] {
  const unseen = (item: MarkupItem): boolean => !seen.has(item) && !!seen.add(item);
  const isOffered = ({ offer, things }: Sale): boolean => offer !== things[0];
  const variants = [
    ...product.items("hasvariant"),
    ...product.items("model").filter((it) => it.values("offers").length),
  ];
  const ofVariants = variants
    .filter((it) => it !== product && it.properties.size > Number(it.properties.has("url")) && unseen(it))
    .flatMap((variant) => salesOf([variant, product], [], unseen));
  const own = salesOf([product], sellers, unseen);
  const sales = ofVariants.some(isOffered) || (ofVariants.length && !own.some(isOffered)) ? ofVariants : own;
  return toldApart(plainest(inForce(page, sales, ({ offer }) => offer)).map((sale) => offerOf(page, sale)));
}

/** The sales of one piece to anyone or, where there are none, the nearest to that. */
function plainest(all: Sale[]): Sale[] {
  const open = all.filter(({ offer }) => isOpenSale(offer));
  const sales = open.length ? open : all;
  const least = sales.reduce((it, { offer }) => Math.min(it, leastQuantity(offer)), Infinity);
  return sales.filter(({ offer }) => leastQuantity(offer) <= Math.max(1, least));
}

function salesOf(things: MarkupItem[], sellers: MarkupItem[], unseen: (item: MarkupItem) => boolean): Sale[] {
  const thing = things[0] as MarkupItem;
  const offers = [...thing.items("offers", "offer", "offerdetails"), ...sellers].filter(unseen);
  const sales = offers.flatMap((offer): Sale[] => {
    const inner = offer.items("offers").filter(unseen);
    return inner.length ? inner.map((it) => ({ offer: it, things, aggregate: offer })) : [{ offer, things }];
  });
  const exact = sales.filter(({ offer }) => !offer.is(/aggregate/));
  return exact.length ? exact : sales.length ? sales : [{ offer: thing, things }];
}

function offerOf(page: Page, { offer, things, aggregate }: Sale): Offer {
  const [offered] = offer.few("itemoffered");
  const chain = [offer, ...(offered ? [offered] : []), ...things];
  const first = (names: string[], items = chain): string | undefined =>
    items.map((item) => item.text(...names)).find((text) => text && !PLACEHOLDER.test(text));
  const prices = pricesOf(page, offer, aggregate?.text("pricecurrency") ?? first(["pricecurrency"]));
  // A group's codes are not those of its variants.
  const coded = things.length > 1 ? chain.slice(0, -1) : chain;
  const url = first(["url"]);
  return {
    name: nameOf(
      first(["name"], things.slice(-1)),
      first(["name"]),
      things.length > 1 || offered ? chain.slice(1, 2) : [],
    ),
    brand: first(["brand", "hasbrand", "manufacturer"]) ?? null,
    sku: first(SKUS, coded) ?? first(["productid"], coded)?.replace(/^(sku|mpn|isbn|upc|ean): ?/i, "") ?? null,
    gtin: gtinOf(first(GTINS, coded)),
    ...(prices.price || !aggregate?.text("price") ? prices : pricesOf(page, aggregate)),
    availability: availabilityNamed(first(["availability"]) ?? aggregate?.text("availability")),
    url: url ? resolveLink(url, page.base) : null,
    source: offer.source,
    ...(USED.test(offer.text("itemcondition") ?? "") && { isUsed: true }),
  };
}

/** A variant's name, with the product's before it and its colour and size after it, where it lacks them. */
function nameOf(product: string | undefined, own: string | undefined, [variant]: MarkupItem[]): string | null {
  const has = (text: string, part: string): boolean => shareIn(part, text) === 1;
  const named = own && !/^default( title)?$/i.test(own) && !(product && has(product, own)) ? own : product;
  const name = named && product && !has(named, product.split(" ")[0] ?? "") ? `${product}, ${named}` : named;

  const traits = TRAITS.flatMap((trait) => variant?.text(trait) ?? []).filter((it) => !has(name ?? "", it));
  return [name, ...traits].filter(Boolean).join(", ") || null;
}
