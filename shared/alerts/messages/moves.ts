import type { Move } from "../../model/message.ts";
import type { Difference } from "../../rows/diff.ts";
import { changedWords } from "../../rows/prose/changed-words.ts";
import { openingOf } from "../../rows/prose/words.ts";
import { comparable } from "../../values/compare.ts";
import { titleOfRow } from "../../values/roles.ts";
import { spokenStock } from "../../values/stock.ts";
import { type Field, isMoney, textOf, type Value } from "../../values/value.ts";
import { percentBetween } from "../rules/measure.ts";

const LONGEST_OPENING = 60;

/** A reworded block goes by its first words, since its moves have the news. */
export function titleOfChange({ before, after }: Pick<Difference, "before" | "after">, fields: Field[]): string {
  const names = fields.map(({ name }) => name);
  const title = titleOfRow(after ?? before ?? {}, names);
  return before && after && fields[0]?.prose ? openingOf(title, LONGEST_OPENING) : title;
}

/** For a changed row, each field that differs. For one that came or went, its values other than its title and links. */
export function movesOf(difference: Pick<Difference, "before" | "after">, fields: Field[]): Move[] {
  const { before, after } = difference;
  const [row, title] = [after ?? before ?? {}, titleOfChange(difference, fields)];
  const isShown = ({ name, type }: Field): boolean =>
    before && after
      ? name in before && comparable(before[name], type) !== comparable(after[name], type)
      : !!row[name] && type !== "link" && textOf(row[name]) !== title;
  return fields.filter(isShown).flatMap(({ name, prose }): Move[] => {
    const words = prose && before && after ? changedWords(textOf(before[name]), textOf(after[name])) : [];
    if (!words.length) return [moveOf(name, before?.[name], after?.[name])];
    return words.map((excerpt) => ({ field: name, ...excerpt, isExcerpt: true }));
  });
}

/** The percentage has one decimal, and is given for prices only. */
export function moveOf(field: string, before: Value | undefined, after: Value | undefined): Move {
  const percent = Number((isMoney(after) ? percentBetween(before, after) : 0)?.toFixed(1)) || undefined;
  return { field, before: textOf(before) || null, after: textOf(after) || null, percent };
}

/** As in `price £7.50 → £5.95 (-21%)`, or for a row that came or went `price £7.50`. */
export function describeMove({ field, before, after, percent, isExcerpt }: Move, kind: Difference["kind"]): string {
  if (isExcerpt) return `"${before}" → "${after}"`;
  const shown = (value: string | null): string => spokenStock(value ?? "(none)");
  if (kind !== "changed") return `${field} ${shown(after ?? before)}`;
  const change = wholePercent(percent);
  return `${field} ${shown(before)} → ${shown(after)}${change && ` (${change})`}`;
}

/** As in `+5%`. Empty for what rounds to nothing. */
export function wholePercent(percent = 0): string {
  const whole = Math.round(percent);
  return whole ? `${whole > 0 ? "+" : ""}${whole}%` : "";
}
