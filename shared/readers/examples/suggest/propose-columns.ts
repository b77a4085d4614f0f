import { maxBy, shareOf, sumBy } from "../../../lists.ts";
import { inferType } from "../../../values/infer.ts";
import { freeName } from "../../fields/picked.ts";
import { LOCAL_FEATURES } from "../contexts/features.ts";
import { isRate } from "../contexts/figures.ts";
import type { PageRecord } from "../contexts/spots.ts";
import { type Cell, type Column, cellsOf, columnsOf } from "./columns.ts";
import { asName, headerOf, namesFor } from "./names.ts";
import { priceColumnsOf } from "./price-columns.ts";

const MOST_COLUMNS = 12;
const MOST_TABLE_COLUMNS = 30;
const variety = (column: Column): number => new Set(cellsOf(column).map(({ text }) => text)).size;
const shareOfCells = (column: Column, test: (cell: Cell) => boolean): number => shareOf(cellsOf(column), test);
const shareWith = (column: Column, feature: RegExp): number =>
  shareOfCells(column, ({ spot }) => [...spot.skeleton.features].some((one) => feature.test(one)));

/** Whether two columns give the same text, or parts of it, in most records that have both. */
function repeats(a: Column, b: Column): boolean {
  const pairs = cellsOf(a).flatMap((cell) =>
    b.cells.has(cell.record) ? [[cell, b.cells.get(cell.record) as Cell] as const] : [],
  );
  const same = pairs.filter(([x, y]) => x.text === y.text || (x.start < y.end && y.start < x.end));
  return same.length > pairs.length * 0.6;
}

export function proposeColumns(records: PageRecord[]): Map<string, Column> {
  const named = new Map<string, Column>();
  const isNew = (column: Column): boolean => ![...named.values()].some((other) => repeats(column, other));
  const add = (column: Column | undefined, ...names: string[]): void => {
    if (!column || !isNew(column)) return;
    named.set(freeName(column.attribute ? names : underHeader(column, names), [...named.keys()]), column);
  };
  const isCommon = (column: Column): boolean => column.cells.size >= records.length * 0.4 && variety(column) > 1;
  const all = columnsOf(records, "text");
  const texts = all.filter(isCommon);
  const prices = columnsOf(records, "money").filter(isPrice);
  const isFormer = (column: Column): boolean => shareOfCells(column, ({ spot }) => spot.skeleton.former) > 0.5;
  const wordy = texts.filter(
    (column) =>
      shareOfCells(column, ({ text }) => /\p{L}{2}/u.test(text)) > 0.7 &&
      !prices.some((price) => repeats(price, column)),
  );
  const title = maxBy(
    wordy.map((column) => completed(column, all, records)),
    titleMerit,
  );
  add(title, "name");
  const rankOf = (column: Column): number => priceMerit(column) * (isFormer(column) ? 0.01 : 1);
  const { price, former, isAmount } = priceColumnsOf(
    records,
    prices.toSorted((a, b) => rankOf(b) - rankOf(a)),
  );
  if (price.cells.size >= records.length * 0.2) add(price, "price");
  if (former.cells.size && named.size > (title ? 1 : 0)) add(former, "old_price");
  add(
    maxBy(columnsOf(records, "link", "href").filter(isCommon), (column) => linkMerit(column, title)),
    "link",
  );
  add(maxBy(columnsOf(records, "link", "src").filter(isCommon), variety), "image");
  const isTable = texts.some(headerOf);
  for (const column of texts.toSorted((a, b) => Math.round((4 * (b.cells.size - a.cells.size)) / records.length))) {
    const isControl =
      shareOfCells(column, ({ spot }) => spot.skeleton.has("in select") || spot.skeleton.has("in button")) > 0.5;
    const isPiece = !isTable && price.cells.size >= records.length * 0.2 && shareOfCells(column, isAmount) > 0.5;
    if (named.size < (isTable ? MOST_TABLE_COLUMNS : MOST_COLUMNS) && !isControl && !isPiece) {
      const { caption, rest } = uncaptioned(column);
      add(typed(rest, prices), ...(caption ? [caption] : []), ...namesFor(column, typed(column, []).type === "number"));
    }
  }
  const place = (column: Column): number =>
    column.attribute
      ? 1e6
      : Number(cellsOf(column).map(({ spot, record }) => LOCAL_FEATURES.column?.(spot, record, undefined)[0])[0] ?? 0);
  return isTable ? new Map([...named].sort(([, a], [, b]) => place(a) - place(b))) : named;
}

/** A sale may give a row's name another class. Those rows have it at the same tags, and lack it here. */
function completed(column: Column, all: Column[], records: PageRecord[]): Column {
  const pathOf = (one: Column): string | undefined => cellsOf(one)[0]?.spot.skeleton.fullPath;
  const cells = new Map(column.cells);
  for (const other of cells.size < records.length ? all : [])
    if (
      pathOf(other) === pathOf(column) &&
      cellsOf(other).every(({ record, text }) => !cells.has(record) && /\p{L}{2}/u.test(text))
    )
      for (const [record, cell] of other.cells) cells.set(record, cell);
  return { ...column, cells };
}

function isPrice(column: Column): boolean {
  const isShort = ({ spot, start, end }: Cell): boolean => spot.node.end - spot.node.start - (end - start) <= 16;
  const isNamed = shareWith(column, /^named (price|cost|preis|prix|precio)/) > 0.5;
  return shareOfCells(column, isShort) > 0.5 && (shareOfCells(column, ({ bare }) => !bare) > 0.5 || isNamed);
}

function titleMerit(column: Column): number {
  const length = sumBy(cellsOf(column), ({ text }) => text.length) / column.cells.size;
  const marks =
    1 + 1.5 * shareWith(column, /^in h\d$/) + shareWith(column, /^in a$/) + shareWith(column, /^named (title|name)$/);
  return (
    variety(column) * marks * Math.min(length, 30, 6000 / length) ** 0.7 * (1 - 0.8 * shareWith(column, /^hidden$/))
  );
}

function priceMerit(column: Column): number {
  const marks =
    1 -
    0.5 * shareOfCells(column, ({ bare }) => !!bare) +
    0.3 * shareWith(column, /^named price/) -
    0.3 * shareOfCells(column, (cell) => isRate(cell.record.page, cell)) -
    0.5 * shareWith(column, /^hidden$/);
  return (column.cells.size + 0.3 * Math.min(3, variety(column))) * marks;
}

function linkMerit(column: Column, title: Column | undefined): number {
  return (
    variety(column) *
    (1 +
      shareOfCells(
        column,
        ({ spot, record }) =>
          !!title?.cells.has(record) && spot.node.contains((title.cells.get(record) as Cell).spot.node),
      ))
  );
}

/** Where every text starts with the same caption, as in `Item no.: 4711`, that is the column's name and no part of its values. */
function uncaptioned(column: Column): { caption: string; rest: Column } {
  const [caption = ""] = /^\p{L}[^:：#\d]{0,24}[:：#]+ ?/u.exec(cellsOf(column)[0]?.text ?? "") ?? [];
  if (
    !caption ||
    !cellsOf(column).every(
      ({ text }) => text.startsWith(caption) && text.length > caption.length && text[caption.length] !== "/",
    ) ||
    /\S:$/.test(caption)
  )
    return { caption: "", rest: column };
  const cells = cellsOf(column).map(
    (cell) =>
      [cell.record, { ...cell, start: cell.start + caption.length, text: cell.text.slice(caption.length) }] as const,
  );
  return { caption: asName(caption), rest: { ...column, cells: new Map(cells) } };
}

function typed(column: Column, prices: Column[]): Column {
  const type = inferType(
    headerOf(column) ?? "",
    cellsOf(column).map(({ text }) => text),
  );
  return (
    (type === "money" && prices.find((price) => repeats(price, column))) || {
      ...column,
      type: type === "number" ? type : "text",
    }
  );
}

/** A table's header names its cell's first column, and begins the names of the others. */
function underHeader(column: Column, names: string[]): string[] {
  const header = headerOf(column);
  return header ? [header, ...names.map((name) => `${header}_${name}`)] : names;
}

/** What a column that a user picked could be called, the best first. */
export const namesOfColumn = (column: Column): string[] =>
  underHeader(column, namesFor(column, typed(column, []).type === "number"));
