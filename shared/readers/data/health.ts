// Tests the rows of some data against those that were known.

import { valueAt } from "../../data/leaves.ts";
import { areNested, itemsAt, type ListStep, mayBeRow, memberOf, pathText } from "../../data/lists.ts";
import { placeHash } from "../../html/outline.ts";
import { spread } from "../../lists.ts";
import { breakage, doubt, type Finding, NO_RESULTS, unusable } from "../../model/reading.ts";
import { counted, quoted } from "../../text.ts";
import { titleOfRow } from "../../values/roles.ts";
import { type Field, isFigure, type Row, textOf } from "../../values/value.ts";
import type { DataRow, Document } from "./extract.ts";
import { errorIn } from "./failure.ts";
import { locate, watchesAside } from "./locate.ts";
import { type DataMemory, exampleOf, type Survivor } from "./survivors.ts";
import type { DataWrapper, Source } from "./wrapper.ts";

/** A reading beside what was known. */
export interface View {
  wrapper: DataWrapper;
  document: Document;
  key: Field[];
  rows: DataRow[];
  leftOut: DataRow[];
  known: Row[];
  memory: DataMemory | undefined;
  survivors: Survivor[];
  missing: Row[];
}

/** A known row that the wrapper did not return, and the list that has it. */
export interface Sighting {
  old: Row;
  list: ListStep[];
  /** That list has all of its values, and was there at the last check. */
  isWhole: boolean;
  isOldList: boolean;
}

const MOST_SOUGHT = 30;

const byName = (path: ListStep[]): number => path.filter((step) => typeof step !== "string").length;

/** An id alone may be in a list of what was deleted, so it takes two values, one of them no figure. */
export function sightingsOf({ wrapper, document, missing, memory, known, rows, leftOut }: View): Sighting[] {
  const sought = spread(missing, MOST_SOUGHT);
  if (!sought.length) return [];
  const { wanted, lists } = locate(
    sought.map((row) => exampleOf(row, wrapper.fields)),
    wrapper.fields,
    [document],
    { skipsAside: !watchesAside(wrapper) },
  );
  const isMostly = missing.length * 2 > known.length;
  const own = wrapper.patterns.map(({ list }) => list);
  const isOwn = (path: ListStep[]): boolean => own.some((one) => pathText(one) === pathText(path));
  const isNear = (path: ListStep[]): boolean => own.some((one) => areNested(path, one));
  const read = new Set(rows.map(({ item }) => item.value));
  const places = lists.filter(({ path }) => isOwn(path) || isMostly || !isNear(path));
  return sought.flatMap((old, at) => {
    const values = wanted[at] ?? [];
    const isNamed = values.some(
      ({ field, hits }) =>
        !isFigure(field) && hits.length && !rows.some(({ row }) => row[field.name] === old[field.name]),
    );
    const least = Math.min(values.length, Math.max(2, Math.ceil(values.length / 2)));
    const found = places.flatMap(({ path, candidates }) => {
      const [first] = candidates[at] ?? [];
      // A row that was read under another key has only been renamed, unless most have.
      const isRead = read.has(first?.item.value) && !isMostly;
      const isRecord =
        !!first &&
        (mayBeRow(first.item, document.data) ||
          (isMostly && !rows.length && (wrapper.kind === "detail" || document.data.format === "xml")) ||
          leftOut.some(({ item }) => item.value === first.item.value));
      return isRecord && !isRead && isNamed && first.count >= least ? { path, count: first.count } : [];
    });
    const [best] = found.sort((a, b) => b.count - a.count || byName(a.path) - byName(b.path));
    if (!best) return [];
    const isOldList = !isOwn(best.path) && !!memory?.lists.includes(placeHash(pathText(best.path)));
    return { old, list: best.path, isWhole: best.count >= values.length, isOldList };
  });
}

/** Whether a list is where it was, with nothing in it. XML has no way to write an empty one. */
export function isEmpty({ wrapper, document: { data } }: Pick<View, "wrapper" | "document">): boolean {
  const isEmptyAt = (path: ListStep[], depth: number): boolean => {
    if (itemsAt(data, path.slice(0, depth)).length) return false;
    const step = path[depth - 1];
    if (step === undefined) return Array.isArray(data.root);
    const parents = itemsAt(data, path.slice(0, depth - 1));
    if (!parents.length) return isEmptyAt(path, depth - 1);
    const isVoid = (value: unknown): boolean =>
      Array.isArray(value) ? !value.length : value === "" && data.format === "xml";
    if (typeof step !== "string" || (data.format === "xml" && depth > 1)) return true;
    return parents.some((item) => isVoid(valueAt(item, { path: [step] })));
  };
  return (
    data.format === wrapper.source &&
    wrapper.kind === "listing" &&
    wrapper.patterns.every(({ list }) => isEmptyAt(list, list.length))
  );
}

const moved = ([first, ...others]: Sighting[]): Finding =>
  breakage(
    "rows-missed",
    `The wrapper misses ${counted(others.length + 1, "known row")} that the data still has, such as ${quoted(titleOfRow(first?.old ?? {}))} in ${quoted(pathText(first?.list ?? []) || "its top")}.`,
  );

/** Why the list as a whole cannot be believed, if it cannot. */
export function listFinding(view: View, sightings: Sighting[]): Finding | undefined {
  const { rows, known, missing, survivors, document, wrapper, leftOut } = view;
  const error = errorIn(document);
  if (error && (!rows.length || missing.length))
    return { ...unusable("error-answer", `The answer is an error: ${quoted(error, 120)}.`), refetch: true };
  if (isFeedAsOneRow(view))
    return breakage("rows-missed", "The wrapper reads the feed as one row, and the feed now has several entries.");
  const isMostly = missing.length * 2 > known.length;
  const missed = sightings.filter(({ isOldList }) => !isOldList || isMostly);
  if (missed.length) return moved(missed);
  if (!rows.length) {
    if (isEmpty(view)) return { ...unusable(NO_RESULTS, "The list is empty."), refetch: true };
    const hasList = wrapper.patterns.some(({ list }) => itemsAt(document.data, list).length > 1) || leftOut.length > 0;
    const where = quoted(pathText(wrapper.patterns[0]?.list ?? []) || "its top");
    return hasList || !known.length
      ? breakage("no-rows", `The wrapper finds no row in ${where} of the data.`)
      : {
          ...unusable(
            "no-data",
            `The answer has no ${wrapper.kind === "listing" ? "list" : "row"} in ${where}, and no known row elsewhere.`,
          ),
          refetch: true,
        };
  }
  if (isCutInRow(view))
    return { ...unusable("cut-short", "The table is cut short: it ends within a row."), refetch: true };
  if (hasLostKeys(view))
    return breakage("key-lost", `Most rows have no ${view.key.map(({ name }) => name).join(" or ")} any more.`);
  if (known.length >= 4 && isMostly && (rows.length * 2 < known.length || !survivors.length))
    return doubt("mass-removal", `${missing.length} of ${counted(known.length, "known row")} are gone at once.`);
  return undefined;
}

/** While a feed has one entry, nothing tells that entry from the feed around it. */
function isFeedAsOneRow({ rows: [only, other], document }: View): boolean {
  if (!only || other || document.data.format !== "xml") return false;
  const isInEntries = ({ up, path: [step] }: Source): boolean => {
    const entries = !up && (step === "item" || step === "entry") && memberOf(only.item.value, step);
    return Array.isArray(entries) && entries.length > 1;
  };
  return Object.values(only.pattern.values).flat().some(isInEntries);
}

/** A table has no end mark but its last line break, and may just have stopped writing that. */
function isCutInRow({ document, memory, known, missing, survivors, rows }: View): boolean {
  if (document.data.endsLine !== false || !memory?.endsLine) return false;
  const last = survivors.at(-1);
  const isStump = ({ old, row }: Survivor): boolean =>
    Object.keys(old).some(
      (name) =>
        textOf(old[name])
          .replace(/ [A-Z]{3}$/, "")
          .slice(0, -1)
          .startsWith(textOf(row[name]).replace(/ [A-Z]{3}$/, "")) && !!old[name],
    );
  return missing.at(-1) === known.at(-1) || (last?.row === rows.at(-1)?.row && !!last && isStump(last));
}

function hasLostKeys({ rows, known, key }: View): boolean {
  const lacking = (some: Row[], { name }: Field): number =>
    some.filter((row) => !row[name]).length / (some.length || 1);
  return key.some(
    (field) =>
      lacking(
        rows.map(({ row }) => row),
        field,
      ) -
        lacking(known, field) >
      0.5,
  );
}
