// A product's variants from all that lists them: its markup, its page's data, and the choices that the page shows.

import { shareIn } from "../../../html/head.ts";
import type { Page } from "../../../html/page.ts";
import type { Offer } from "../../../model/offer.ts";
import { WITHOUT_DECIMALS } from "../../../values/currencies.ts";
import { isSoldOut } from "../../../values/stock.ts";
import type { Money } from "../../../values/value.ts";
import type { DataVariant } from "../data/members.ts";
import { gtinOf } from "../markup/variants.ts";
import { type Choice, choicesOn } from "../visible/sizes.ts";

export interface Variant extends Offer {
  /** The page's address names it. */
  isNamed?: boolean;
  /** The page shows it as chosen. */
  isSelected?: boolean;
}

export function moneyLike(size: number, currency: string | null): Money {
  const amount = size.toFixed(WITHOUT_DECIMALS.has(currency ?? "") ? 0 : 2);
  return { text: `${amount} ${currency ?? ""}`.trim(), amount, currency };
}

/** The values in the query and the fragment of an address. */
function askedIn(url: string | null | undefined): string[] {
  if (!url || !URL.canParse(url)) return [];
  const { searchParams, hash } = new URL(url);
  const pairs = [...searchParams, ...new URLSearchParams(hash.slice(1))];
  return pairs.flatMap(([name, value]) =>
    /^(utm_|qty|quantity|page|pos)/i.test(name) || !value ? [] : value.toLowerCase(),
  );
}

/** Marks the one variant that the address names: by its own address, its id or SKU, or all of its options. */
function withNamed(page: Page, variants: Variant[], data: (DataVariant | undefined)[]): Variant[] {
  const asked = askedIn(page.url);
  const isAsked = (values: (string | null | undefined)[]): boolean =>
    values.length > 0 && values.every((value) => asked.includes(value?.toLowerCase() ?? ""));
  const ways = variants.map(({ url, sku }, at) => [askedIn(url), [sku], [data[at]?.id], data[at]?.options ?? []]);
  const [named] =
    (ways[0] ?? [])
      .map((_, way) => variants.filter((_one, at) => isAsked(ways[at]?.[way] ?? [])))
      .find(({ length }) => length === 1) ?? [];
  return variants.map((one) => (one === named ? { ...one, isNamed: true } : one));
}

const isChoiceOf = ({ label }: Choice, { name }: Offer, product: string): boolean =>
  shareIn(label, (name ?? "").replace(product, "")) === 1;

/** Where one group of choices is all that tells variants apart, each choice speaks for one of them. */
function withChoices(page: Page, variants: Variant[], product: string): Variant[] {
  const pairedWith = (choices: Choice[]): (Choice | undefined)[] =>
    variants.map(
      (variant) =>
        choices
          .filter((choice) => isChoiceOf(choice, variant, product))
          .sort((a, b) => b.label.length - a.label.length)[0],
    );
  const paired = choicesOn(page)
    .map(pairedWith)
    .find((all) => all.every(Boolean) && new Set(all).size === all.length) as Choice[] | undefined;
  if (!paired) return variants;
  // Where all look alike, a script has yet to mark them.
  const tellsStock = paired.some(({ isOut }) => isOut) && !paired.every(({ isOut }) => isOut);
  return variants.map((variant, at) => {
    const { isOut, isSelected } = paired[at] as Choice;
    const isOverruled = tellsStock && (!variant.availability || isSoldOut(variant.availability) !== isOut);
    return {
      ...variant,
      isSelected,
      availability: isOverruled ? (isOut ? "OutOfStock" : "InStock") : variant.availability,
    };
  });
}

function withData(offer: Offer, data: DataVariant | undefined): Offer {
  if (!data) return offer;
  const currency = offer.price?.currency ?? data.currency ?? null;
  const isSame = Number(offer.price?.amount) === data.price;
  // Markup that still gives the former price lags behind.
  const takesPrice = !!data.price && (!offer.price || Number(offer.price.amount) === data.former);
  const isOtherStock =
    !!data.availability && (!offer.availability || isSoldOut(offer.availability) !== isSoldOut(data.availability));
  return {
    ...offer,
    ...(takesPrice && { price: moneyLike(data.price as number, currency), source: "data" }),
    listPrice: data.former && (isSame || takesPrice) ? moneyLike(data.former, currency) : offer.listPrice,
    availability: isOtherStock ? data.availability : offer.availability,
  };
}

/** Variants that markup lists, with what the data and the choices add. */
export function markedVariants(page: Page, marked: Offer[], data: DataVariant[], product: string): Variant[] {
  const own = marked.map(({ sku, url, name }) =>
    data.find(
      (one) =>
        (sku && one.sku === sku) ||
        (one.id && askedIn(url).includes(one.id.toLowerCase())) ||
        name?.endsWith(` ${one.label}`),
    ),
  );
  const variants = marked.map((offer, at) => {
    const label = own[at]?.label;
    // Markup often tells variants apart by their codes alone.
    const name = label && shareIn(label, offer.name ?? "") < 1 ? `${product}, ${label}` : offer.name;
    return withData({ ...offer, name }, own[at]);
  });
  return withNamed(page, withChoices(page, variants, product), own);
}

/** The variants of a product that markup or the page gives as one offer. `hadChoices`: they were read from its choices before. */
export function unmarkedVariants(page: Page, whole: Offer, data: DataVariant[], hadChoices: boolean): Variant[] {
  const product = whole.name ?? "";
  const base = { ...whole, sku: null, gtin: null };
  const isOwn = (code: "sku" | "gtin"): boolean => new Set(data.map((one) => one[code])).size === data.length;
  if (data.length > 1) {
    const variants = data.map((one) => {
      const name = shareIn(product, one.label) === 1 ? one.label : `${product}, ${one.label}`;
      const codes = { sku: (isOwn("sku") && one.sku) || null, gtin: isOwn("gtin") ? gtinOf(one.gtin) : null };
      const price = one.price && moneyLike(one.price, whole.price?.currency ?? one.currency ?? null);
      return withData(
        { ...base, ...codes, name, availability: null, ...(price && { price, listPrice: null, source: "data" }) },
        one,
      );
    });
    return withNamed(page, withChoices(page, variants, product), data);
  }
  const [choices = []] = choicesOn(page);
  const areAllOut = choices.every(({ isOut }) => isOut);
  const arePriced = choices.every(({ price }) => price) && new Set(choices.map(({ price }) => price?.amount)).size > 1;
  // A page that has chosen one is about that one. Otherwise its price is only where theirs begin.
  const isOpen =
    !choices.some(({ isSelected }) => isSelected) &&
    Math.min(...choices.map(({ price }) => Number(price?.amount))) === Number(whole.price?.amount);
  if (!hadChoices && !(arePriced && isOpen) && (areAllOut || !choices.some(({ isOut }) => isOut))) return [];
  const variants = choices.map(({ label, isOut, isSelected, price }) => ({
    ...base,
    name: `${product}, ${label}`,
    ...(price && { price: { ...price, currency: price.currency ?? whole.price?.currency ?? null }, listPrice: null }),
    availability: isOut ? "OutOfStock" : choices.some((one) => one.isOut) ? "InStock" : whole.availability,
    isSelected,
  }));
  return withNamed(
    page,
    variants,
    choices.map(({ label }) => ({ options: [label] }) as DataVariant),
  );
}
