import { wordsOf } from "../../../html/marks.ts";
import { maxBy, shareOf } from "../../../lists.ts";
import { inferType } from "../../../values/infer.ts";
import { hasCaption, LOCAL_FEATURES } from "../contexts/features.ts";
import { isRate } from "../contexts/figures.ts";
import type { PageRecord } from "../contexts/spots.ts";
import { type Cell, type Column, cellsOf, columnsOf } from "./columns.ts";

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
  const add = (column: Column | undefined, usualName: string): void => {
    if (!column || !isNew(column)) return;
    const base = (!column.attribute && headerOf(column)) || usualName;
    let name = base;
    for (let count = 2; named.has(name); count++) name = `${base}_${count}`;
    named.set(name, column);
  };
  const isCommon = (column: Column): boolean => column.cells.size >= records.length * 0.4 && variety(column) > 1;
  const texts = columnsOf(records, "text").filter(isCommon);
  const prices = columnsOf(records, "money").filter(isPrice);
  const isFormer = (column: Column): boolean => shareOfCells(column, ({ spot }) => spot.skeleton.former) > 0.5;
  const title = maxBy(
    texts.filter(
      (column) =>
        shareOfCells(column, ({ text }) => /\p{L}{2}/u.test(text)) > 0.7 &&
        !prices.some((price) => repeats(price, column)),
    ),
    titleMerit,
  );
  add(title, "name");
  add(
    maxBy(
      prices.filter((column) => !isFormer(column) && column.cells.size >= records.length * 0.2),
      priceMerit,
    ),
    "price",
  );
  if (named.size > (title ? 1 : 0)) add(maxBy(prices.filter(isFormer), priceMerit), "old_price");
  add(
    maxBy(columnsOf(records, "link", "href").filter(isCommon), (column) => linkMerit(column, title)),
    "link",
  );
  add(maxBy(columnsOf(records, "link", "src").filter(isCommon), variety), "image");
  const isTable = texts.some(headerOf);
  for (const column of texts.toSorted((a, b) => Math.round((4 * (b.cells.size - a.cells.size)) / records.length))) {
    if (named.size < (isTable ? MOST_TABLE_COLUMNS : MOST_COLUMNS)) {
      const { caption, rest } = uncaptioned(column);
      add(typed(rest, prices), caption || nameFor(column));
    }
  }
  const place = (column: Column): number =>
    column.attribute
      ? 1e6
      : Number(cellsOf(column).map(({ spot, record }) => LOCAL_FEATURES.column?.(spot, record, undefined)[0])[0] ?? 0);
  return isTable ? new Map([...named].sort(([, a], [, b]) => place(a) - place(b))) : named;
}

function isPrice(column: Column): boolean {
  const isShort = ({ spot, start, end }: Cell): boolean => spot.node.end - spot.node.start - (end - start) <= 16;
  const isNamed = shareWith(column, /^named (price|cost|preis|prix|precio)/) > 0.5;
  return shareOfCells(column, isShort) > 0.5 && (shareOfCells(column, ({ bare }) => !bare) > 0.5 || isNamed);
}

function titleMerit(column: Column): number {
  const length = cellsOf(column).reduce((sum, { text }) => sum + text.length, 0) / column.cells.size;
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

const asName = (text: string): string =>
  text
    .replaceAll("{n}", "")
    .toLowerCase()
    .match(/[\p{L}\p{M}\d]+/gu)
    ?.slice(0, 4)
    .join("_") ?? "";

function usualFeature(column: Column, kind: "header" | "label"): string | undefined {
  const values = cellsOf(column).map(({ spot, record }) => LOCAL_FEATURES[kind]?.(spot, record, undefined)[0]);
  const count = (value: string | undefined): number => values.filter((other) => other === value).length;
  const usual = maxBy(new Set(values), count);
  return count(usual) >= values.length * 0.7 ? usual : undefined;
}

function headerOf(column: Column): string | undefined {
  return asName(usualFeature(column, "header") ?? "") || undefined;
}

const TELLING_WORDS =
  /^(brand|title|subtitle|description|summary|date|time|age|author|authors|company|employer|location|address|city|venue|category|rating|score|reviews?|stock|availability|delivery|shipping|discount|salary|year|size|area|rooms|colou?r|sku|code|status|seller|user|rank|mileage)$/;

/** What to call a column that a user picked. */
export const nameOfColumn = (column: Column): string => headerOf(column) ?? nameFor(column);

/** By the caption before it, else by what its markup calls it. */
function nameFor(column: Column): string {
  const { spot, record } = cellsOf(column)[0] as Cell;
  const caption = hasCaption(spot, record) ? asName(usualFeature(column, "label") ?? "") : "";
  const words: string[] = [];
  for (let at = spot.skeleton; at.parent && words.length < 12; at = at.parent)
    words.push(at.tag, ...at.marks.flatMap(wordsOf).reverse());
  return (
    caption ||
    words.find((word) => TELLING_WORDS.test(word)) ||
    (typed(column, []).type === "number" ? "number" : "text")
  );
}
