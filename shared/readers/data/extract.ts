import { type Data, dataOf } from "../../data/decode.ts";
import { type Place, type Plain, placeText, plainOf, valueAt } from "../../data/leaves.ts";
import { type Item, itemsAt, pathText } from "../../data/lists.ts";
import { MOST_ROWS, tooMany } from "../../data/tree.ts";
import { pageOf } from "../../html/encode.ts";
import { hintsOf } from "../../html/head.ts";
import { type Moment, momentOf } from "../../html/moment.ts";
import { isMembers } from "../../json.ts";
import { groupedBy, once } from "../../lists.ts";
import type { RawPage, WrapperField } from "../../model/reader.ts";
import type { PriceTerms } from "../../model/terms.ts";
import { fingerprint } from "../../rows/key.ts";
import { currenciesOfPage, type PageHints } from "../../values/hints.ts";
import { readMoneyColumn } from "../../values/money.ts";
import { readNumberColumn } from "../../values/number.ts";
import { agreesWith } from "../../values/typed.ts";
import { isFigure, magnitudeOf, type Row, type Value } from "../../values/value.ts";
import { isSaleOn, placesBeside, placesOfSale, saidOf, termsIn } from "./prices.ts";
import { exactDecimal, linkOf, plainText, stockOf } from "./values.ts";
import type { DataPattern, DataWrapper, Source } from "./wrapper.ts";

/** Decoded data, with what its address and its owner say of how to read it. */
export interface Document {
  data: Data;
  base: string | undefined;
  hints: PageHints;
  moment: Moment;
}

export const documentOf: (raw: RawPage) => Document = once((raw) => {
  const data = dataOf(raw);
  const page = data.format === "html" ? pageOf(raw) : undefined;
  const hints = page ? hintsOf(page) : { url: raw.url, currency: raw.currency };
  return { data, base: page?.base ?? raw.url, hints, moment: momentOf(raw) };
});

/** A row with the record that it was read from. */
export interface DataRow {
  row: Row;
  item: Item;
  pattern: DataPattern;
  terms: Record<string, PriceTerms> | undefined;
}

/** What one source gave for one record. */
export interface Cell {
  plain: Plain;
  item: Item;
  source: Source;
}

const indexes = once((_: Data) => new Map<string, Map<string, Item>>());

function joinedItem(id: Plain, { list, by }: NonNullable<Source["join"]>, data: Data): Item | undefined {
  const name = `${pathText(list)} ${placeText({ path: by })}`;
  let index = indexes(data).get(name);
  if (!index) {
    const items = itemsAt(data, list).reverse();
    index = new Map(items.map((item) => [String(plainOf(valueAt(item, { path: by }))), item]));
    indexes(data).set(name, index);
  }
  return index.get(String(id));
}

export function cellOf(item: Item, source: Source, data: Data): Cell | undefined {
  const value = valueAt(item, source);
  const all = source.isJoined && Array.isArray(value) ? value.flatMap((one) => plainOf(one) ?? []) : undefined;
  const plain = all ? all.join(", ") : plainOf(value);
  if (plain === undefined || plain === "") return undefined;
  const { join, none } = source;
  if (!join) return none?.includes(noneText(plain)) ? undefined : { plain, item, source };
  const other = joinedItem(plain, join, data);
  return other && cellOf(other, { ...source, up: undefined, join: undefined, path: join.path }, data);
}

/** Zero is the same however it is written. */
export const noneText = (plain: Plain): string =>
  String(plain)
    .trim()
    .replace(/^0+[.,]0+$/, "0");

function firstCell(item: Item, sources: Source[], data: Data): Cell | undefined {
  for (const source of sources) {
    const cell = cellOf(item, source, data);
    if (cell) return cell;
  }
  return undefined;
}

/** A former price is often in no row, and nothing then shows that it has got another name or form. */
function formerCell(item: Item, sources: Source[], prices: Source[], data: Data): Cell | undefined {
  const own = firstCell(item, sources, data);
  const isSaid = (source: Source): boolean =>
    valueAt(item, source) === null || plainOf(valueAt(item, source)) !== undefined;
  if (own || sources.some(isSaid)) return own;
  const beside = (price: Source): Source[] =>
    (["former", "regular"] as const).flatMap((role) =>
      placesBeside(item, price, role).map((place) => ({ ...place, scale: price.scale, isAbovePrice: true })),
    );
  return firstCell(item, prices.flatMap(beside), data);
}

function moneyColumn(cells: (Cell | undefined)[], currencies: (string | undefined)[], { hints }: Document): Value[] {
  const values: Value[] = cells.map(() => null);
  for (const [named, places] of groupedBy([...cells.keys()], (at) => currencies[at] ?? "")) {
    const own = { ...hints, currency: named || hints.currency };
    const [currency = null] = currenciesOfPage(own);
    const exact = places.map((at) => cells[at] && exactDecimal(cells[at].plain, cells[at].source.scale));
    const texts = places.map((at, index) => (cells[at] && !exact[index] ? plainText(cells[at].plain) : null));
    for (const [index, written] of readMoneyColumn(texts, own).entries()) {
      const amount = exact[index];
      const money = amount ? { text: amount, amount, currency } : written;
      if (money && named && /^[-\d.,' ]+$/.test(money.text)) money.text += ` ${named}`;
      values[places[index] as number] = money;
    }
  }
  return values;
}

function plainColumn(cells: (Cell | undefined)[], { type }: WrapperField, document: Document): Value[] {
  if (type === "link") return cells.map((cell) => (cell ? linkOf(cell.plain, cell.source, document.base) : null));
  const texts = cells.map((cell) => {
    const stock = cell?.source.inStock === undefined ? null : stockOf(cell.plain, cell.source.inStock);
    return stock ?? ((cell && plainText(cell.plain)) || null);
  });
  if (type === "text") return texts;
  const exact = cells.map((cell) => cell && exactDecimal(cell.plain));
  return readNumberColumn(
    texts.map((text, at) => (exact[at] ? null : text)),
    document.hints,
  ).map((written, at) => (exact[at] ? { text: exact[at], value: Number(exact[at]) } : written));
}

/** Fills a field of the rows, and gives the cells that counted. */
function readPrices(
  found: DataRow[],
  cells: (Cell | undefined)[],
  name: string,
  wrapper: Fields,
  document: Document,
): (Cell | undefined)[] {
  const currencies = cells.map((cell, at) => {
    const said = cell && saidOf(cell.item, cell.source);
    const [one, terms] = [found[at] as DataRow, said && termsIn(said)];
    if (terms) one.terms = { ...one.terms, [name]: terms };
    return said?.currency ?? (document.hints.currency ? undefined : wrapper.currency);
  });
  const sales = cells.map((cell) => {
    const places = cell?.source.yieldsToSale ? placesOfSale(cell.item, cell.source, document.moment) : [];
    const [sale] = places.flatMap(
      (place) => (cell && cellOf(cell.item, { ...cell.source, ...place }, document.data)) ?? [],
    );
    return cell && sale && isSaleOn(sale.item, document.moment) && !isSaving(sale, cell) ? sale : undefined;
  });
  const reduced = sales.some(Boolean) ? moneyColumn(sales, currencies, document) : [];
  return moneyColumn(cells, currencies, document).map((price, at) => {
    const sale = magnitudeOf(reduced[at]) ?? 0;
    const isReduced = sale > 0 && sale < (magnitudeOf(price) ?? 0);
    (found[at] as DataRow).row[name] = isReduced ? (reduced[at] as Value) : price;
    return isReduced ? sales[at] : cells[at];
  });
}

/** `sale` may be what is taken off. It is then the gap up to a former price, or has its percentage beside it. */
function isSaving(sale: Cell, { item, source, plain }: Cell): boolean {
  const [off, price] = [Number(sale.plain), Number(plain)];
  const numberAt = (place: Place): number => Number(plainOf(valueAt(item, place)));
  const formers = (["former", "regular"] as const).flatMap((role) => placesBeside(item, source, role)).map(numberAt);
  const beside = valueAt(item, { up: source.up, path: sale.source.path.slice(0, -1) });
  const percents = Object.entries(isMembers(beside) ? beside : {}).filter(([name]) => /percent|pct/i.test(name));
  const isShare = ([, percent]: [string, unknown]): boolean =>
    Math.abs(Number(percent) - 100 * (1 - off / price)) > 1 &&
    [price, price + off].some((whole) => Math.abs(Number(percent) - (100 * off) / whole) <= 1);
  return formers.some((former) => Math.abs(former - price - off) < 0.005) || percents.some(isShare);
}

type Fields = Pick<DataWrapper, "fields" | "currency">;

export const isFormer = ({ price }: WrapperField): boolean => price?.role === "former";

export const mainPriceOf = (fields: WrapperField[]): WrapperField | undefined =>
  fields.find((field) => field.type === "money" && !isFormer(field));

/** What a pattern reads of each of these records, whether or not it is a row. `used` gets the first one's sources of prices. */
export function readItems(
  items: Item[],
  pattern: DataPattern,
  wrapper: Fields,
  document: Document,
  used?: Map<string, Source>,
): DataRow[] {
  const found = items.map((item): DataRow => ({ row: {}, item, pattern, terms: undefined }));
  const main = mainPriceOf(wrapper.fields)?.name ?? "";
  const formers = new Map<string, (Cell | undefined)[]>();
  for (const field of wrapper.fields) {
    const { name } = field;
    const [sources = [], prices = []] = [pattern.values[name], pattern.values[main]];
    const cells = items.map((item) =>
      isFormer(field) ? formerCell(item, sources, prices, document.data) : firstCell(item, sources, document.data),
    );
    if (isFormer(field)) formers.set(name, cells);
    if (field.type === "money") {
      const [first] = readPrices(found, cells, name, wrapper, document);
      if (first) used?.set(name, first.source);
    } else
      for (const [at, value] of plainColumn(cells, field, document).entries()) (found[at] as DataRow).row[name] = value;
  }
  for (const [name, cells] of formers)
    for (const [at, { row }] of found.entries())
      if (cells[at]?.source.isAbovePrice && (magnitudeOf(row[name]) ?? 0) <= (magnitudeOf(row[main]) ?? 0))
        row[name] = null;
  return found;
}

export interface Extraction {
  rows: DataRow[];
  /** Records of the lists that have some of a row's values, and are no rows. */
  leftOut: DataRow[];
}

export function extractData(wrapper: DataWrapper, document: Document): Extraction {
  const extraction: Extraction = { rows: [], leftOut: [] };
  const seen = new Set<string>();
  // A page often carries its data twice, and a row may be in two lists.
  const isCopy = ({ row }: DataRow): boolean =>
    (document.data.format === "html" || wrapper.patterns.length > 1) &&
    seen.size === seen.add(fingerprint(row, wrapper.fields)).size;
  for (const pattern of wrapper.patterns) {
    const own = wrapper.fields.filter(({ name }) => pattern.values[name]?.some(({ up }) => !up));
    const naming = own.some((field) => !isFigure(field) && !field.optional) ? own.filter((one) => !isFigure(one)) : own;
    const items = itemsAt(document.data, pattern.list);
    if (items.length > MOST_ROWS) throw tooMany(MOST_ROWS, "rows");
    for (const one of readItems(items, pattern, wrapper, document)) {
      const { row, item } = one;
      if (!own.some(({ name }) => row[name]) || wrapper.notRows.some((not) => agreesWith(row, not, wrapper.fields)))
        continue;
      const isWhole = own.length > 1 && own.every(({ name, optional }) => optional || row[name]);
      if (!naming.some(({ name }) => row[name]) || !(isWhole || isAlike(item, pattern))) extraction.leftOut.push(one);
      else if (!isCopy(one)) extraction.rows.push(one);
    }
  }
  if (wrapper.kind === "detail") extraction.rows.splice(1);
  return extraction;
}

const isAlike = ({ value }: Item, { members }: DataPattern): boolean =>
  !isMembers(value) || members.filter((name) => name in value).length * 2 >= members.length;
