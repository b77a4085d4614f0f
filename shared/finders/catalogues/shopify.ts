import { isMembers, type Members } from "../../json.ts";
import type { EntryOffer } from "../../model/entry.ts";
import { listIn, type Platform, pricesOf, textIn, wholeSet } from "./platform.ts";

/** What the only variant of a product without options is called. */
const NO_OPTIONS = "Default Title";

/** It gives decimal prices, and names no currency. */
export const SHOPIFY: Platform = {
  name: "Shopify",
  path: "/products.json",
  size: 250,
  query: "limit=250",
  itemsIn: (data) => isMembers(data) && data.products,
  productOf(item, catalogue) {
    const [id, handle, title] = [item.id, item.handle, item.title].map(textIn);
    if (!id || !handle || !title || /^\.\.?$/.test(handle)) return undefined;
    const url = new URL(`products/${handle.replace(/[?#%\\/]/g, encodeURIComponent)}`, catalogue).href;
    const offers = listIn(item.variants).map((variant, _, { length }) => offerOf(variant, title, url, length === 1));
    return { id, url, brand: textIn(item.vendor), currency: null, offers: wholeSet(offers) };
  },
};

const decimalIn = (value: unknown): string | undefined =>
  typeof value === "string" && /^\d{1,15}(\.\d{1,4})?$/.test(value) ? value : undefined;

function offerOf(variant: Members, product: string, url: string, isOnly: boolean): EntryOffer | undefined {
  const [id, label, price] = [textIn(variant.id), textIn(variant.title), decimalIn(variant.price)];
  if (!id || !price || typeof variant.available !== "boolean") return undefined;
  const hasOptions = !isOnly || (!!label && label !== NO_OPTIONS);
  return {
    name: hasOptions ? `${product}, ${label ?? id}` : product,
    sku: textIn(variant.sku),
    ...pricesOf(price, decimalIn(variant.compare_at_price)),
    availability: variant.available ? "InStock" : "OutOfStock",
    url: hasOptions ? `${url}?${new URLSearchParams({ variant: id })}` : url,
  };
}
