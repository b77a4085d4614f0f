// What the members of an object in a page's data say of a variant, by the names that programmers give them.

import { followed } from "../../../html/data/references.ts";
import { isMembers, type Members } from "../../../json.ts";
import { parseMoney } from "../../../values/money.ts";
import { availabilityNamed, stockIn } from "../../../values/stock.ts";

export interface DataVariant {
  /** Such as `M / Blue`. */
  label: string;
  /** Its id, and the values of its options, by which an address may name it. */
  id: string | undefined;
  options: string[];
  sku: string | undefined;
  gtin: string | undefined;
  /** In units or in cents. */
  price: number | undefined;
  former: number | undefined;
  currency: string | undefined;
  availability: string | null;
  /** It has a page of its own, as another product has. */
  path: string | undefined;
}

/** Names are in lower case without punctuation. The earlier in a list counts. */
const list = (names: string): string[] => names.split(" ");
const PRICE = list(
  "saleprice specialprice finalprice currentprice sellingprice discountedprice displayprice priceincltax grossprice price pricev2 prices pricing priceincents pricecents",
);
const AMOUNT = list("sale final current now selling gross amount value centamount cents formatted");
const FORMER = list(
  "compareatprice compareatpricev2 compareprice wasprice oldprice originalprice listprice regularprice displayregularprice fullprice compareat was original regular",
);
const CAN_BUY = list(
  "isinstock instock availableforsale available isavailable buyable purchasable orderable issalable",
);
const CANNOT_BUY = list("soldout issoldout outofstock isoutofstock");
const STATE = list("availability availabilitystatus stockstatus inventorystatus stock inventory stocklevel status");
const QUANTITY = list(
  "quantityavailable availablequantity stockquantity inventoryquantity stocklevel stock inventory quantity qty level",
);
const LABEL = list("publictitle varianttitle title label sizelabel sizename size name displayname value");
const OPTIONS = list("selectedoptions options attributes optionvalues");
const TRAITS = list("option1 option2 option3 color colour size");

/** An object's members by their plain names. */
function plain(value: unknown, cache: Members | undefined): Map<string, unknown> {
  const members = followed(value, cache);
  const entries = isMembers(members) ? Object.entries(members).slice(0, 300) : [];
  return new Map(
    entries.map(([name, member]) => [name.replace(/[^a-z\d]/gi, "").toLowerCase(), followed(member, cache)]),
  );
}

function first<Result>(
  members: Map<string, unknown>,
  names: string[],
  read: (value: unknown) => Result | undefined,
): Result | undefined {
  for (const name of names) {
    const result = members.has(name) ? read(members.get(name)) : undefined;
    if (result !== undefined) return result;
  }
  return undefined;
}

const textIn = (value: unknown): string | undefined =>
  (typeof value === "string" || typeof value === "number") && `${value}`.trim() && `${value}`.length < 200
    ? `${value}`.trim()
    : undefined;

function amountIn(value: unknown, cache: Members | undefined, depth = 0): number | undefined {
  if (isMembers(value))
    return depth < 3
      ? first(plain(value, cache), [...PRICE, ...AMOUNT], (inner) => amountIn(inner, cache, depth + 1))
      : undefined;
  const text = textIn(value);
  const size = text && Number(/^\d+(\.\d+)?$/.test(text) ? text : parseMoney(text)?.amount);
  return size && size > 0 ? size : undefined;
}

function stockOf(members: Map<string, unknown>, cache: Members | undefined, isInner = false): string | undefined {
  const flag = (value: unknown): boolean | undefined => (typeof value === "boolean" ? value : undefined);
  const named = (value: unknown): string | undefined => {
    if (isMembers(value)) return isInner ? undefined : stockOf(plain(value, cache), cache, true);
    const text = typeof value === "string" ? value.slice(0, 100) : "";
    return availabilityNamed(text) ?? stockIn(text.replaceAll("_", " "))?.availability;
  };
  const isSold = first(members, CANNOT_BUY, flag);
  const canBuy = first(members, CAN_BUY, flag) ?? (isSold === undefined ? undefined : !isSold);
  const state = canBuy === undefined ? first(members, STATE, named) : undefined;
  // A shop may sell on past a count of none, so a count is the last resort.
  const isLeft = canBuy ?? first(members, QUANTITY, (value) => (typeof value === "number" ? value > 0 : undefined));
  return state ?? (isLeft === undefined ? undefined : isLeft ? "InStock" : "OutOfStock");
}

function optionsOf(members: Map<string, unknown>, cache: Members | undefined): string[] {
  const valueIn = (option: unknown): string[] =>
    [textIn(option) ?? first(plain(option, cache), ["label", "value", "name"], textIn) ?? []].flat();
  const listed = first(members, OPTIONS, (value) =>
    value && typeof value === "object" ? Object.values(value).slice(0, 4).flatMap(valueIn) : undefined,
  );
  return listed?.length ? listed : TRAITS.flatMap((name) => valueIn(members.get(name)));
}

export function variantIn(value: unknown, cache: Members | undefined): DataVariant {
  const outer = plain(value, cache);
  const members = outer.has("node") ? plain(outer.get("node"), cache) : outer;
  const prices = plain(
    first(members, PRICE, (one) => (isMembers(one) ? one : undefined)),
    cache,
  );
  const amount = (one: unknown): number | undefined => amountIn(one, cache);
  const options = optionsOf(members, cache);
  const price = first(members, PRICE, amount);
  const formers = [first(members, FORMER, amount), first(prices, FORMER, amount), amount(members.get("price"))];
  return {
    label: options.length ? options.join(" / ") : (first(members, LABEL, textIn) ?? ""),
    id: first(members, ["variationid", "variantid", "id", "skuid"], textIn)?.replace(/^gid:.*\//, ""),
    options,
    sku: first(members, ["sku", "skucode", "articlenumber"], textIn),
    gtin: first(members, ["gtin", "barcode", "ean", "upc"], textIn),
    price,
    former: formers.find((former) => (former ?? 0) > (price ?? Infinity)),
    currency: [members, prices].map((one) => first(one, ["currencycode", "currency"], textIn)).find(Boolean),
    availability: stockOf(members, cache) ?? null,
    path: first(members, ["handle", "slug", "url"], textIn)?.replace(/[?#].*/, ""),
  };
}

export const nameIn = (members: Members): string | undefined =>
  first(plain(members, undefined), ["title", "name", "productname", "displayname"], textIn);
