import { InputError } from "../../../errors.ts";
import type { Page } from "../../../html/page.ts";
import { maxBy, shareOf } from "../../../lists.ts";
import { fingerprint } from "../../../rows/key.ts";
import { isTyped } from "../../../values/typed.ts";
import { type Field, type Row, textOf } from "../../../values/value.ts";
import { whereIs } from "../health/presence.ts";
import type { Match } from "../match/match-page.ts";
import { isDetail, type Wrapper } from "../wrapper/wrapper.ts";
import { settled } from "./columns.ts";
import { pickedRows } from "./preview.ts";
import { holds, isAt, withColumn } from "./teach-column.ts";

interface Pair {
  old: Row;
  row: Row;
  match: Match;
}

const NEARLY_ALL = 0.8;

/**
 * Fills each empty column whose known values still stand in their rows. A price is left to the owner: the known one
 * may now be the one that is struck through.
 */
export function withKnownColumns(wrapper: Wrapper, page: Page, known: Row[]): Wrapper {
  return wrapper.fields.reduce((current, field) => {
    const isEmpty = !pickedRows(current, page).rows.some((row) => row[field.name]);
    return (isEmpty && field.type !== "money" && refilled(current, page, known, field)) || current;
  }, wrapper);
}

function refilled(wrapper: Wrapper, page: Page, known: Row[], field: Field): Wrapper | undefined {
  const { name, type } = field;
  const pairsOf = (one: Wrapper): Pair[] => paired(one, page, known, field).filter(({ old }) => old[name]);
  for (const { old, match } of pairsOf(wrapper).slice(0, 2)) {
    const free = whereIs(page, old, field).filter(
      (one) => holds(match, one) && !match.readings.some((reading) => isAt(reading, one)),
    );
    const occurrence = maxBy(free, ({ quality }) => quality);
    const taught = occurrence && attempt(() => withColumn(wrapper, page, name, { occurrence, type, text: name }));
    const agrees = (pair: Pair): boolean => isTyped(pair.row[name], textOf(pair.old[name]), type);
    if (taught && shareOf(pairsOf(taught), agrees) >= NEARLY_ALL) return settled(taught, page, name);
  }
  return undefined;
}

/** By whichever other column tells most of the known rows apart. */
function paired(wrapper: Wrapper, page: Page, known: Row[], sought: Field): Pair[] {
  const { rows, matches } = pickedRows(wrapper, page);
  const pairsBy = (oldOf: (row: Row) => Row | undefined): Pair[] =>
    rows.flatMap((row, at) => {
      const old = oldOf(row);
      return old ? { old, row, match: matches[at] as Match } : [];
    });
  if (isDetail(wrapper)) return pairsBy(() => known[0]);
  const pairings = wrapper.fields
    .filter(({ name }) => name !== sought.name)
    .map((field) => {
      const olds = new Map(known.filter((old) => old[field.name]).map((old) => [fingerprint(old, [field]), old]));
      return pairsBy((row) => olds.get(fingerprint(row, [field])));
    });
  return maxBy(pairings, (pairs) => new Set(pairs.map(({ old }) => old)).size) ?? [];
}

function attempt(teach: () => Wrapper): Wrapper | undefined {
  try {
    return teach();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return undefined;
  }
}
