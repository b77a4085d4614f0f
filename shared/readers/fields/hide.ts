// A wrapper without the values of the rows that taught it, for a file that others may read.
// Tags, classes, paths and a list's heading stay readable, and the hash of a short value can be guessed.

import { findAmounts } from "../../values/amounts.ts";
import { hidden, isHidden } from "../../values/hidden.ts";
import { spellingsOf, typedReadings } from "../../values/typed.ts";
import type { Example, Field } from "../../values/value.ts";
import type { WithPatterns } from "./reshape.ts";

/** Letters and figures that could be a key or a session. In a border, `{n}` stands for figures. */
const TOKEN =
  /(?=(?:[\w-]|\{n\})*(?:\d|\{n\}))(?=(?:[\w-]|\{n\})*[a-z]{2})(?:[\w-]|\{n\}){16,}|[\w.+-]+@[\w-]+\.[\w.-]+/gi;

/** For a text that must stay readable. What looks like a key or a mail address is masked, as in an archived page. */
export const withoutTokens = <Text extends string | undefined>(text: Text): Text =>
  text?.replace(TOKEN, "REDACTED") as Text;

const hiddenValue = (text: string, { type }: Field): string =>
  !text || isHidden(text) ? text : spellingsOf(text, type).map(hidden).join(" ");

/** What reading needs of an example: which texts are shortened or are amounts, and how its prices stand to each other. */
function hiddenExample(example: Example, fields: Field[]): Example {
  const sizeOf = ({ name, type }: Field): number =>
    type === "money" ? Number(typedReadings(example[name] ?? "", type)[0] ?? 0) : 0;
  const largest = Math.max(...fields.map(sizeOf));
  const standIn = (field: Field): string => {
    const text = example[field.name] ?? "";
    if (sizeOf(field)) return ((sizeOf(field) / largest) * 10 ** Math.round(Math.log10(largest))).toFixed(2);
    const [amount] = isHidden(text) || field.type !== "text" ? [] : findAmounts(text);
    if (amount?.symbol && amount.end - amount.start === text.length) return text.replace(/\d/g, "1");
    return hiddenValue(text, field) + (!isHidden(text) && /(\.\.\.|…)$/.test(text) ? "…" : "");
  };
  return Object.fromEntries(fields.flatMap((field) => (field.name in example ? [[field.name, standIn(field)]] : [])));
}

export function withHiddenRows<Wrapper extends WithPatterns>(wrapper: Wrapper): Wrapper {
  const { fields, examples, notRows } = wrapper;
  const struck = (row: Example): Example =>
    Object.fromEntries(
      fields.flatMap((field) => (row[field.name] ? [[field.name, hiddenValue(row[field.name] as string, field)]] : [])),
    );
  return { ...wrapper, examples: examples.map((one) => hiddenExample(one, fields)), notRows: notRows.map(struck) };
}
