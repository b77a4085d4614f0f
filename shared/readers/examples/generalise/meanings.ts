import type { Page } from "../../../html/page.ts";
import { shareOf } from "../../../lists.ts";
import { type PriceMeaning, WRAPPER_FORMAT, type WrapperField } from "../../../model/reader.ts";
import { statedTerms } from "../../../model/terms.ts";
import { captionsIn } from "../../../prices/resolve.ts";
import { agreesWith } from "../../../values/typed.ts";
import type { Example } from "../../../values/value.ts";
import { extractRows } from "../match/extract.ts";
import { type PriceRead, resolvedAgain } from "../match/prices.ts";
import { isFormerPrice, type Wrapper } from "../wrapper/wrapper.ts";

/** A wrapper that reads just where its patterns point. */
export const withoutMeanings = (wrapper: Wrapper): Wrapper => ({
  ...wrapper,
  format: WRAPPER_FORMAT,
  fields: wrapper.fields.map(({ price, ...field }) => field),
});

/**
 * Notes for each money field whether its examples are the price or the former price among the amounts beside them, so
 * that it can be told in rows that look otherwise. Without examples on these pages, most of their rows speak for it.
 */
export function withMeanings(given: Wrapper, pages: Page[], examples: Example[] = given.examples): Wrapper {
  if (!given.fields.some(({ type }) => type === "money")) return given;
  const wrapper = withoutMeanings(given);
  const read = pages.flatMap((page) => {
    const { rows, matches } = extractRows(wrapper, page);
    return rows.map((row, at) => ({ row, prices: matches[at]?.prices }));
  });
  const taught = read.filter(({ row }) => examples.some((example) => agreesWith(row, example, wrapper.fields)));
  const fields = wrapper.fields.map((field, index): WrapperField => {
    if (field.type !== "money") return field;
    if (isFormerPrice(wrapper, field)) return { ...field, price: { role: "former" } };
    const reads = (taught.length ? taught : read).flatMap(({ prices }) =>
      prices?.[index]?.read ? (prices[index] as PriceRead) : [],
    );
    const price = reads.length
      ? meaningOf(reads, taught.length > 0, given.fields[index]?.price)
      : given.fields[index]?.price;
    return price ? { ...field, price } : field;
  });
  return { ...wrapper, fields };
}

function meaningOf(
  reads: PriceRead[],
  areTaught: boolean,
  earlier: PriceMeaning | undefined,
): PriceMeaning | undefined {
  const captions = areTaught
    ? reads.reduce((all, { amounts, read }) => captionsIn(amounts, read?.size as number, all), earlier?.captions ?? {})
    : {};
  const terms = statedTerms(reads[0]?.read?.terms);
  const isPrice = (one: PriceRead): boolean => {
    const { price, read } = resolvedAgain(one, { terms: terms ?? {}, captions });
    const isCopy = price?.size === read?.size && ["price", "hidden", "former"].includes(read?.role ?? "");
    return !price || isCopy || (!areTaught && read?.role === "former");
  };
  const isAside = reads.every(({ price }) => !price);
  if (isAside || shareOf(reads, isPrice) < (areTaught ? 1 : 0.5)) return undefined;
  return {
    role: "price",
    ...(terms && { terms: JSON.parse(JSON.stringify(terms)) }),
    ...(Object.keys(captions).length > 0 && { captions }),
  };
}
