import { hidden } from "../../../values/hidden.ts";
import { withHiddenRows, withoutTokens } from "../../fields/hide.ts";
import type { Context, Wrapper } from "./wrapper.ts";

/** The features that quote a page's text or an address in it. */
const QUOTING = /^(header|label|next|icon|reads|says) (?!\(edge\)$)(.+)$/s;

function hiddenContext({ features, cut, ...context }: Context): Context {
  const hiddenFeature = (feature: string): string =>
    feature.replace(QUOTING, (_, kind, text) => `${kind} ${hidden(text)}`);
  const borders = cut && { before: cut.before, after: cut.after, shape: cut.shape };
  const masked = Object.entries(borders ?? {}).flatMap(([side, text]) =>
    text === withoutTokens(text) ? [] : [[side, withoutTokens(text)]],
  );
  return {
    ...context,
    features: Object.fromEntries(Object.entries(features).map(([one, weight]) => [hiddenFeature(one), weight])),
    // Where a masked border is not found, no value is better than the whole text.
    cut: cut && masked.length ? { ...cut, ...Object.fromEntries(masked), strict: true } : cut,
  };
}

type Captions = Record<string, boolean> | undefined;

/** Those that start with `<` name places, not words. */
const hiddenCaptions = (captions: Captions): Captions =>
  captions &&
  Object.fromEntries(
    Object.entries(captions).map(([words, at]) => [words.startsWith("<") ? words : hidden(words), at]),
  );

/** It reads as it did, and no longer shows the rows that taught it or the words around them. */
export function hideWrapper<Own extends Wrapper & { captions?: Captions }>(wrapper: Own): Own {
  const patterns = wrapper.patterns.map(({ record, values }) => ({
    record: record && { ...record, section: withoutTokens(record.section) },
    values: Object.fromEntries(Object.entries(values).map(([name, contexts]) => [name, contexts.map(hiddenContext)])),
  }));
  const fields = wrapper.fields.map(({ price, ...field }) => ({
    ...field,
    price: price && { ...price, captions: hiddenCaptions(price.captions) },
  }));
  return withHiddenRows({ ...wrapper, fields, patterns, captions: hiddenCaptions(wrapper.captions) });
}
