import { isDeepStrictEqual } from "node:util";
import { InputError, unlessRefused } from "../../errors.ts";
import { type Columns, nameNow, namesNow } from "../../model/columns.ts";
import { escapedForRegExp } from "../../model/text-pattern.ts";
import { quoted } from "../../text.ts";
import type { Field } from "../../values/value.ts";
import { isShopsRule } from "./across-shops.ts";
import { parseRule } from "./parse.ts";
import type { RuleFields } from "./rule.ts";

const MOST_WORDINGS = 500;

/**
 * A rule in words that mean for new columns what it meant for the old. A name may also be a part of a phrase or a
 * value, so each way to reword it is parsed and compared. One that did not fit the old columns is left as it is.
 */
export function reworded(text: string, before: RuleFields, after: RuleFields, columns: Columns): string {
  const meant = !isShopsRule(text) && meaningOf(text, before, columns);
  if (!meant) return text;
  const renamed = before.fields.map(({ name }) => name).filter((name) => nameNow(columns, name) !== name);
  const wordings = wordingsOf(text, renamed, columns);
  // A rule that named no field may have to.
  const named = after.fields.flatMap(({ name }) => wordings.map((one) => `${spelled(name)} ${one}`));
  const found = [...wordings, ...named].find((one) => isDeepStrictEqual(meaningOf(one, after, columns), meant));
  if (found !== undefined) return found;
  throw new InputError(`The rule ${quoted(text, 80)} needs the columns as they are. Change or remove it first.`);
}

const spelled = (name: string): string => (/^[\p{L}\p{N}_-]+$/u.test(name) ? name : `"${name}"`);

/** Those with the most new names come first. */
function wordingsOf(text: string, names: string[], columns: Columns): string[] {
  if (!names.length) return [text];
  const patterns = names.map((name) => escapedForRegExp(name).replace(/[ _-]/g, "[ _-]?"));
  const anyName = new RegExp(
    `(?<![\\p{L}\\p{N}_])("?)(?:${patterns.map((one) => `(${one})`).join("|")})\\1(?![\\p{L}\\p{N}_])`,
    "giu",
  );
  let wordings = [text];
  for (const match of [...text.matchAll(anyName)].reverse()) {
    const name = spelled(nameNow(columns, names[match.slice(2).findIndex(Boolean)] as string));
    const withName = (one: string): string =>
      one.slice(0, match.index) + name + one.slice(match.index + match[0].length);
    wordings = [...wordings.map(withName), ...wordings].slice(0, MOST_WORDINGS);
  }
  return wordings;
}

function meaningOf(text: string, vocabulary: RuleFields, columns: Columns): unknown {
  const rule = unlessRefused(() => parseRule(text, vocabulary));
  const inColumnsNow = (member: string, value: never): unknown => {
    if (member === "field" || member === "falling") return value && nameNow(columns, value);
    if (member === "fields")
      return namesNow(
        columns,
        (value as Field[]).map(({ name }) => name),
      );
    return member === "names" ? namesNow(columns, value) : value;
  };
  return rule && JSON.parse(JSON.stringify({ ...rule, text: "" }, inColumnsNow as never));
}
