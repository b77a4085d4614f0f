import { decodeHTML } from "entities/decode";
import { isMembers, type Members } from "../../json.ts";
import type { EntryOffer } from "../../model/entry.ts";
import { siteOf } from "../../values/link.ts";
import { webAddress } from "../sitemaps/addresses.ts";
import { listIn, type Owner, type Platform, pricesOf, textIn, wholeSet } from "./platform.ts";

/** Its Store API counts in minor units, and writes names in HTML. In the order of ids, a new product shifts no other. */
export const WOOCOMMERCE: Platform = {
  name: "WooCommerce",
  path: "/wp-json/wc/store/v1/products",
  size: 100,
  query: "per_page=100&orderby=id&order=asc",
  itemsIn: (data) => data,
  productOf(item, catalogue) {
    const [id, name, url] = [textIn(item.id), plain(item.name), addressOf(item, catalogue)];
    if (!id || !name || !url || !isMembers(item.prices)) return undefined;
    const product = { id, url, brand: plain(listIn(item.brands)[0]?.name), currency: currencyIn(item.prices) };
    const awaited = listIn(item.variations).map((one): [string, string] => [
      textIn(one.id) ?? "",
      nameOf(one, item, name),
    ]);
    if (awaited.length) return { ...product, offers: undefined, awaited };
    // These show only the lowest price among their parts.
    const isOfParts = item.type === "variable" || item.type === "grouped" || !!item.prices.price_range;
    const offer = isOfParts ? undefined : offerOf(item, product);
    return { ...product, offers: wholeSet([offer && { name, ...offer }]) };
  },
  variants: { query: "type=variation", offerOf },
};

const plain = (html: unknown): string | null =>
  typeof html === "string"
    ? textIn(decodeHTML(html.replace(/<br\b[^<>]*>/gi, " ").replace(/<\/?[a-z][^<>]*>/gi, "")).replace(/\s+/g, " "))
    : textIn(html);

const addressOf = ({ permalink }: Members, catalogue: URL): string | undefined =>
  typeof permalink === "string" ? webAddress(permalink, catalogue)?.href : undefined;

/** A variation gives the slugs of its options, and its product their names. */
function nameOf(variation: Members, product: Members, name: string): string {
  const options = listIn(variation.attributes).flatMap((option) => {
    const terms = listIn(listIn(product.attributes).find((one) => one.name === option.name)?.terms);
    return plain(terms.find(({ slug }) => slug === option.value)?.name ?? option.value) ?? [];
  });
  return options.length ? `${name}, ${options.join(" / ")}` : name;
}

function inUnits(minor: unknown, places: unknown): string | undefined {
  const isCount = typeof places === "number" && Number.isInteger(places) && places >= 0 && places <= 8;
  if (typeof minor !== "string" || !/^\d{0,18}$/.test(minor) || !isCount) return undefined;
  const digits = minor.replace(/^0+/, "").padStart(places + 1, "0");
  return places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits;
}

const currencyIn = ({ currency_code: code }: Members): string | null =>
  typeof code === "string" && /^[A-Z]{3}$/.test(code) ? code : null;

/** Variations come in answers of their own, which a shop that goes by location may give in another currency. */
function offerOf(item: Members, owner: Owner): Omit<EntryOffer, "name"> | undefined {
  const prices = isMembers(item.prices) ? item.prices : {};
  const [price, regular] = [prices.price, prices.regular_price].map((one) => inUnits(one, prices.currency_minor_unit));
  const page = new URL(owner.url);
  const url = addressOf(item, page);
  const isOwn = url && siteOf(url) === siteOf(page) && currencyIn(prices) === owner.currency;
  if (!price || !isOwn || typeof item.is_in_stock !== "boolean") return undefined;
  return {
    sku: plain(item.sku),
    ...pricesOf(price, item.on_sale ? regular : undefined),
    availability: !item.is_in_stock ? "OutOfStock" : item.is_on_backorder ? "BackOrder" : "InStock",
    url,
  };
}
