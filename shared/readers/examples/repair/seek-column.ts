import { shareOf } from "../../../lists.ts";
import { quoted } from "../../../text.ts";
import { isTyped } from "../../../values/typed.ts";
import { isFigure, textOf } from "../../../values/value.ts";
import type { PageRecord } from "../contexts/spots.ts";
import { fitsHistory } from "../health/likeness.ts";
import { captionOf, UNDERCUT } from "../health/memory.ts";
import type { Occurrence } from "../locate/locate.ts";
import { type Cell, type Column, cellsOf, columnsOf, occurrenceOf } from "../suggest/columns.ts";
import { amountOf, isNamedFull, isNamedOtherwise, isNamedSale, mayUndercut, partnerOf } from "../suggest/sales.ts";
import { contextsOf, fieldsBelow, isFormerPrice } from "../wrapper/wrapper.ts";
import { evidenceFor, isFamiliar, isOnlyNear } from "./evidence.ts";
import { type FieldSearch, isFormerField, oldValues, pricesIn } from "./seek-values.ts";

/** Where a field stands now in each record that has it, or why that cannot be told. */
export type Sought = { places: Map<PageRecord, Occurrence[]> } | { doubt: string };

/** Values that have changed are found by the column that the evidence points to, if it points to one. */
export function seekColumn(search: FieldSearch): Sought {
  const { field, held, history } = search;
  const ranked = candidatesFor(search)
    .map((column) => ({ column, weight: evidenceFor(column, search) }))
    .sort((a, b) => b.weight - a.weight);
  const [best] = ranked;
  const expected = oldValues(search).size > 0 || shareOf(history, (row) => !!row[field.name]) >= 0.5;
  const mayLack =
    isFormerField(search) ||
    !expected ||
    (field.optional &&
      oldValues(search).size === 0 &&
      (held.size < 0.5 * history.length || shareOf(history, (row) => !!row[field.name]) < 0.5));
  const isOnlyChoice =
    !oldValues(search).size &&
    ranked.filter(({ column }) => cellsOf(column).some(({ text }) => /\p{L}{3}/u.test(text))).length === 1;
  const least = isFigure(field) ? 0.35 : mayLack ? 1.2 : isOnlyChoice ? 0.35 : 0.6;
  if (
    !best ||
    (best.weight < least && !(mayLack && (isFamiliar(best.column, search) || isOccasional(best.column, search))))
  ) {
    return mayLack ? { places: new Map() } : { doubt: `nothing in the records fits "${field.name}"` };
  }
  if (mayLack && isFigure(field) && !isFormerField(search) && best.weight < 1.2) return { places: new Map() };
  const rival = ranked.find(({ column }) => disagree(column, best.column));
  if (rival && best.weight - rival.weight < (isOnlyNear(best.column, search) ? 0.6 : isFigure(field) ? 0.25 : 0.12)) {
    return {
      doubt: `"${field.name}" could be ${quoted(cellsOf(best.column)[0]?.text ?? "")} or ${quoted(cellsOf(rival.column)[0]?.text ?? "")}`,
    };
  }
  const cells = new Map(best.column.cells);
  // A price on sale stands elsewhere than the usual one, and no record has both.
  for (const { column, weight } of ranked.slice(1)) {
    const isApart = cellsOf(column).every(({ record, text }) => !cells.has(record) || cells.get(record)?.text === text);
    const isKin =
      field.type === "money"
        ? cellsOf(column).every(({ bare }) => !bare) &&
          weight >= (isFormerField(search) ? 0.6 : 0.25) &&
          hadValues(column, search)
        : weight >= best.weight - 0.3;
    if (isApart && isKin && column.attribute === best.column.attribute)
      for (const cell of cellsOf(column)) if (!cells.has(cell.record)) cells.set(cell.record, cell);
  }
  const doubt =
    field.type === "money" && !isFormerField(search)
      ? takeSalePrices(
          cells,
          ranked.map(({ column }) => column),
          search,
        )
      : undefined;
  return doubt
    ? { doubt }
    : { places: new Map([...cells].map(([record, cell]) => [record, [occurrenceOf(cell, best.column.attribute)]])) };
}

/** Whether a column comes and goes from record to record, as an optional field does, and looks like this one. */
function isOccasional(column: Column, { held, history, field }: FieldSearch): boolean {
  const isUnknown = cellsOf(column).every(({ record }) => !held.get(record));
  return (
    isUnknown &&
    column.cells.size < held.size &&
    fitsHistory(
      cellsOf(column).map(({ text }) => text),
      field,
      history,
    ) >= 0.6
  );
}

/** A row that had no price gets none from a column that only such rows have. */
function hadValues(column: Column, { held, field }: FieldSearch): boolean {
  const rows = cellsOf(column)
    .map(({ record }) => held.get(record))
    .filter((row) => row !== undefined);
  return !rows.length || shareOf(rows, (row) => !!row[field.name]) >= 0.5;
}

/** Where a lower price stands beside the chosen one, it is taken if it is named as the sale price. */
function takeSalePrices(cells: Map<PageRecord, Cell>, columns: Column[], search: FieldSearch): string | undefined {
  if (search.memory?.words?.[UNDERCUT]) return undefined;
  for (const column of columns) {
    const lower = cellsOf(column).filter((cell) => {
      const price = cells.get(cell.record);
      return (
        !!price && Math.abs(price.start - cell.start) < 40 && mayUndercut(cell, amountOf(price)) && !isNamedSale(price)
      );
    });
    const [first] = lower;
    if (!first || lower.length < 0.8 * column.cells.size) continue;
    if (lower.every((cell) => isNamedSale(cell) || isNamedFull(cells.get(cell.record) as Cell)))
      for (const cell of lower) cells.set(cell.record, cell);
    else if (!Object.values(search.memory?.words ?? {}).includes(false)) {
      return `"${search.field.name}" could be ${quoted(cells.get(first.record)?.text ?? "")} or ${quoted(first.text)}`;
    }
  }
  return undefined;
}

function candidatesFor(search: FieldSearch): Column[] {
  const { field, held, isTaken } = search;
  const records = [...held.keys()];
  const contexts = contextsOf(search.wrapper, search.field);
  const usual =
    field.type !== "link" ? undefined : contexts.some(({ attribute }) => attribute === "href") ? "href" : "src";
  const attributes = new Set([usual, ...contexts.map(({ attribute }) => attribute)]);
  const cuts = new Map(
    contexts.flatMap(({ cut, attribute }) => (cut && !attribute ? [[JSON.stringify(cut), cut] as const] : [])),
  );
  const columns = [
    ...[...cuts.values()].flatMap((cut) => columnsOf(records, field.type, undefined, cut)),
    ...[...attributes].flatMap((attribute) => columnsOf(records, field.type, attribute)),
  ];
  const isFormer = isFormerField(search);
  const olds = search.history.flatMap((row) => row[field.name] ?? []);
  const isWordsOnly =
    field.type === "text" && field.optional && olds.length > 2 && olds.every((old) => !/\d/.test(textOf(old)));
  // A column that stands below a price may well be a fee or a saving itself.
  const { wrapper } = search;
  const isLesser = wrapper.fields.some(
    (other) => !isFormerPrice(wrapper, other) && fieldsBelow(wrapper, other).some(({ name }) => name === field.name),
  );
  const isUsable = (cell: Cell): boolean => {
    if (isWordsOnly && /\d/.test(cell.text)) return false;
    const isCaptionKnown =
      search.memory?.captions.includes(captionOf(cell.spot, cell.record) ?? "") || contexts.some(({ cut }) => cut);
    if (field.type === "money" && !isFormer && !isCaptionKnown && isNamedOtherwise(cell) && !isLesser) return false;
    if (isTaken(cell) || field.type !== "money" || !cell.spot.skeleton.former) return !isTaken(cell);
    // A struck price beside one that is not the row's price has given way to that one.
    const partner = partnerOf(cell, pricesIn(cell.record));
    return isFormer && (!partner || isTaken(partner));
  };
  return columns
    .map((column) => ({ ...column, cells: new Map([...column.cells].filter(([, cell]) => isUsable(cell))) }))
    .filter((column) => column.cells.size > 0 && !isConstant(column, search));
}

/** One figure for every row, where the rows had many, is about the shop and not about them. */
function isConstant(column: Column, search: FieldSearch): boolean {
  const olds = oldValues(search);
  const known = new Set(cellsOf(column).flatMap(({ record }) => olds.get(record) ?? []));
  return known.size >= 3 && new Set(cellsOf(column).map(({ text }) => text)).size === 1;
}

function disagree(a: Column, b: Column): boolean {
  const shared = cellsOf(a).filter(({ record }) => b.cells.has(record));
  const differs = (cell: Cell): boolean => {
    const other = b.cells.get(cell.record) as Cell;
    return !isTyped(cell.text, other.text, a.type) && !(cell.start < other.end && other.start < cell.end);
  };
  return shared.length >= 0.5 * Math.min(a.cells.size, b.cells.size) && shareOf(shared, differs) > 0.1;
}
