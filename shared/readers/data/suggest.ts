// With no examples: finds the main list of some data, and proposes its columns.

import { isOwnLabel, OWN_KEY, outer, type Place, placeText, plainOf, valueAt } from "../../data/leaves.ts";
import { type Item, isInList, type List, listsIn, pathText } from "../../data/lists.ts";
import { InputError } from "../../errors.ts";
import { isMembers } from "../../json.ts";
import { maxBy, once, shareOf, spread } from "../../lists.ts";
import { type Teaching, WRAPPER_FORMAT, type WrapperField } from "../../model/reader.ts";
import { parseMoney } from "../../values/money.ts";
import { type FieldType, textOf } from "../../values/value.ts";
import { says } from "../../values/words/lexicon.ts";
import {
  type Column,
  columnsOf,
  dateAmong,
  formerAmong,
  idAmong,
  isNamedAsLink,
  isNamedAsName,
  isPicture,
  isPrice,
  isWorded,
  lengthOf,
  linkAmong,
  nameAmong,
  namedAmong,
  priceAmong,
  stockAmong,
} from "./columns.ts";
import { type Document, extractData } from "./extract.ts";
import { membersOf } from "./induce.ts";
import { allWordsOf, isAside, isFrame, roleOfPath } from "./names.ts";
import { placesBeside, saidOf } from "./prices.ts";
import { flagOf, type Spelling } from "./values.ts";
import type { DataWrapper, Source } from "./wrapper.ts";

const MOST_LISTS = 120;
const MOST_COLUMNS = 14;
/** What speaks for a list as the one that its data is about. */
const WEIGHTS = {
  name: 3,
  likeName: 1.5,
  price: 4,
  link: 1.5,
  id: 0.5,
  /** For each doubling of its rows, and of its columns. */
  rows: 0.8,
  columns: 0.4,
  step: -0.15,
  aside: -6,
  frame: -5,
  /** It is in the rows of a list that has names, and has no prices to make up for that. */
  detailOfRow: -5,
  variants: 1.5,
  byName: -1,
  /** What an RSS or Atom feed says of itself is no entry, however few it has. */
  feedItself: -4,
};
const NOISE =
  /\b(?:updated|modified|timestamp|token|track\w*|score|rank\w*|position|index|sort\w*|order|hash|typename|slug|handle|alias|html|seo|meta ?(?:title|description)|width|height|color code|class|style)\b|(?:^| )(?:ids?|key|uid|type)$/;
const TICKING =
  /\b(?:views?|visits|hits|clicks?|votes?|likes?|comments?|reviews?|ratings?|stars?|watchers|followers|downloads|ago|age)\b/;
/** These hold a record's parts, and are none themselves. */
const HOLDER = /^_?(?:embedded|node|item|product|data|attributes|fields|properties|source)$/;
const CODES: [string, RegExp][] = [
  ["sku", /^(?:sku|mpn|vendor code|article number|part number|артикул)$/],
  ["gtin", /^(?:gtin|ean|upc|barcode|isbn)$/],
  ["brand", /^(?:brand|brand name|vendor|manufacturer)$/],
];

interface Study {
  list: List;
  sample: Item[];
  columns: Column[];
  name: Column | undefined;
  price: Column | undefined;
  /** The nearest list around it whose records have names. */
  around: { up: number; study: Study } | undefined;
}

function studyOf(list: List, sample: Item[]): Study {
  const columns = columnsOf(sample);
  let around: Study["around"];
  for (let up = 1; up <= Math.min(3, list.path.length) && !around; up++) {
    const parents = [...new Set(sample.flatMap((item) => outer(item, up) ?? []))];
    if (!parents.some(({ value }) => isMembers(value) && ("name" in value || "title" in value))) continue;
    const own = columnsOf(parents);
    const study = { list, sample: parents, columns: own, name: nameAmong(own), price: undefined, around };
    if (study.name) around = { up, study };
  }
  return { list, sample, columns, name: nameAmong(columns), price: priceAmong(columns), around };
}

/** Its records are the sizes or offers of the records around them. */
const areVariants = ({ list, price, name, columns, around }: Study): boolean =>
  !!around &&
  !!price &&
  price.depth <= 3 &&
  list.items.some((item) => item.isListed || item.parent?.isListed) &&
  !!(name ?? namedAmong(columns, /^(?:sku|size|merchant|seller)$/));

function scoreOf(study: Study, document: Document): number {
  const { list, columns, name, price, around, sample } = study;
  const isVariants = areVariants(study);
  const isNested = !!around && isInList(around.study.sample[0], document.data) && around.study.sample.length > 1;
  const hasLink = linkAmong(columns) ?? (isVariants ? linkAmong(around?.study.columns ?? []) : undefined);
  return (
    (name && isNamedAsName(name) ? WEIGHTS.name * name.filled : name || isVariants ? WEIGHTS.likeName : 0) +
    (price ? WEIGHTS.price * price.filled * (price.depth > 3 ? 0.7 : 1) : 0) +
    (hasLink ? WEIGHTS.link : 0) +
    (idAmong(columns) ? WEIGHTS.id : 0) +
    WEIGHTS.rows * Math.log2(Math.min(list.items.length, 500)) +
    WEIGHTS.columns * Math.log2(Math.min(columns.length, 16) || 1) +
    WEIGHTS.step * list.path.length +
    (isAside(list.path) ? WEIGHTS.aside : 0) +
    (isFrame(list.path) ? WEIGHTS.frame : 0) +
    (isVariants && new Set(sample.map(({ parent }) => parent)).size < list.items.length ? WEIGHTS.variants : 0) +
    (isNested && !isVariants ? WEIGHTS.detailOfRow : 0) +
    (list.path.some((step) => typeof step !== "string") ? WEIGHTS.byName : 0) +
    (document.data.format === "xml" && /^(?:rss|rss\.channel|feed)?$/.test(pathText(list.path))
      ? WEIGHTS.feedItself
      : 0)
  );
}

const mainListOf = once((document: Document): Study | null => {
  const widthOf = ({ items }: List): number =>
    Math.max(...spread(items, 3).map(({ value }) => JSON.stringify(Object.keys(Object(value))).length));
  const lists = listsIn(document.data)
    .filter(({ items }) => items.length && (typeof items[0]?.value === "object" || !items[0]?.parent?.parent?.isListed))
    .map((list) => ({ list, size: Math.log2(1 + list.items.length) * Math.log2(2 + widthOf(list)) - list.path.length }))
    .sort((a, b) => b.size - a.size)
    .slice(0, MOST_LISTS);
  const best = maxBy(lists, ({ list }) => scoreOf(studyOf(list, spread(list.items, 8)), document))?.list;
  return best ? studyOf(best, spread(best.items, 60)) : null;
});

interface Proposed extends WrapperField {
  source: Source;
}

/** Cents are told by a member that says so, by their name, or by the same price spelled out beside them. */
function scaleOf(price: Column, { sample, columns }: Pick<Study, "sample" | "columns">): number | undefined {
  if (!price.texts.every((text) => /^\d+$/.test(text))) return undefined;
  const said = saidOf(sample[0] as Item, price).scale;
  const spelled = columns.filter(
    (one) => isPrice(one) && typeof one.values[0] === "string" && /\D/.test(one.texts[0] ?? ""),
  );
  const amounts = spelled.map(({ texts }) => Number(parseMoney(texts[0] ?? "")?.amount));
  const shown = [0, 2, 3, 6].find((scale) => amounts.includes(Number(price.texts[0]) / 10 ** scale));
  // Shopify's Ajax API has cents, beside these two members.
  const isAjax = [sample[0], sample[0]?.parent].some(
    (item) => isMembers(item?.value) && "handle" in item.value && "price_min" in item.value,
  );
  const named = /micros/.test(price.allWords)
    ? 6
    : /\b(?:cents?|pence|minor)\b/.test(price.allWords) || isAjax
      ? 2
      : undefined;
  return (shown ?? said ?? named) || undefined;
}

/** The flag that means "in stock", if the column has flags. */
const flagOfStock = (stock: Column | undefined): boolean | undefined =>
  stock && flagOf(stock.values[0] ?? "") !== undefined ? !/\b(?:out|un\w+|not|soldout)\b/.test(stock.words) : undefined;

function leadingColumns(
  study: Study,
  add: (name: string, column: Column | undefined, more?: Partial<Proposed>, rule?: Partial<Source>) => void,
): void {
  const { columns, name, price, around } = study;
  const outward = (column: Column | undefined): Column | undefined => column && around && { ...column, up: around.up };
  const outers = around?.study.columns ?? [];
  const isOfParent = around?.up === 1 || (around?.study.sample.length ?? 0) > 1;
  const isVariant =
    areVariants(study) &&
    isOfParent &&
    (!name || name.distinct < 0.8 || lengthOf(name) < lengthOf(around?.study.name as Column));
  add("name", isVariant ? outward(around?.study.name) : name, { type: "text" });
  if (isVariant) add("variant", name, { type: "text", suggested: true }, { none: ["Default Title"] });
  if (price) {
    const scale = scaleOf(price, study);
    const hasSale = study.sample.some((item) => placesBeside(item, price, "sale").length);
    const former = formerAmong(columns, price) ?? (hasSale && roleOfPath(price.path) !== "sale" ? price : undefined);
    add("price", price, { type: "money" }, { scale, yieldsToSale: true });
    const rule = { scale: former && scaleOf(former, study), isAbovePrice: true };
    add(
      "listPrice",
      former && { ...former },
      { type: "money", optional: true, price: { role: "former" }, suggested: true },
      rule,
    );
  }
  const stock = stockAmong(columns);
  add("availability", stock, { type: "text" }, { inStock: flagOfStock(stock) });
  const handle = [namedAmong(columns, /^handle$/), outward(namedAmong(outers, /^handle$/))].find(Boolean);
  const links = [linkAmong(columns), areVariants(study) ? outward(linkAmong(outers)) : undefined];
  const link = links.find((one) => one && isNamedAsLink(one)) ?? links.find(Boolean);
  // Shopify's catalogue gives no address.
  if (!link && price && allWordsOf(study.list.path).includes("product"))
    add("link", handle, { type: "link" }, { template: "/products/{}" });
  else add("link", link);
  const id = idAmong(columns);
  add(id?.path[0] === OWN_KEY && !name ? "name" : "id", id, { type: "text" });
  for (const [code, pattern] of CODES) add(code, namedAmong(columns, pattern), { type: "text", suggested: true });
  add("date", dateAmong(columns), { type: "text", suggested: true });
  // Rows that have no address or id of their own are known by what they belong to.
  if (!isVariant && around && (around.study.sample.length > 1 || !(link || id || handle)))
    add("group", outward(around.study.name), { type: "text", suggested: true });
}

function otherColumns({ columns, price, sample }: Study): Column[] {
  const isTelling = (one: Column): boolean =>
    one.filled >= 0.5 &&
    one.type !== "link" &&
    lengthOf(one) <= 120 &&
    one.path[0] !== OWN_KEY &&
    !one.isByPlace &&
    !isOwnLabel(one) &&
    !isPicture(one) &&
    !NOISE.test(one.words) &&
    !(price && isPrice(one)) &&
    (sample.length < 3 || new Set(one.texts).size > 1);
  const worth = (one: Column): number =>
    (isWorded(one) ? 1.5 : 0) +
    (typeof one.values[0] === "boolean" ? -3 : 0) +
    one.filled +
    Math.min(one.distinct, 0.5) +
    (/stock|quantity|date|location|address|name|title|role|categor|size|colou?r/.test(one.words) ? 2 : 0) -
    one.depth * 0.7 -
    (/T\d\d:/.test(one.texts[0] ?? "") ? 1 : 0) -
    (one.isOneOfMany ? 1 : 0);
  const telling = columns.filter(isTelling).sort((a, b) => worth(b) - worth(a));
  const distinct = telling.filter(
    (one, at) => telling.findIndex(({ texts }) => String(texts) === String(one.texts)) === at,
  );
  // One column of each part of a record comes before a second of any.
  const partOf = ({ path }: Column): string | undefined =>
    JSON.stringify(path.slice(0, path.length - 1).find((step) => !HOLDER.test(String(step))));
  const earlier = (one: Column): number =>
    partOf(one) ? distinct.slice(0, distinct.indexOf(one)).filter((other) => partOf(other) === partOf(one)).length : 0;
  return distinct.slice(0, 60).sort((a, b) => worth(b) - earlier(b) - (worth(a) - earlier(a)));
}

function proposedFor(study: Study): Proposed[] {
  const proposed: Proposed[] = [];
  const taken = new Set<string>();
  const add = (
    wanted: string,
    column: Column | undefined,
    more: Partial<Proposed> = {},
    rule: Partial<Source> = {},
  ): void => {
    if (!column || proposed.length >= MOST_COLUMNS || (taken.has(placeText(column)) && !more.price)) return;
    const isFree = (one: string): boolean => !(one in {}) && proposed.every(({ name }) => name !== one);
    const names = [wanted, column.allWords.trim().replaceAll(/ +/g, "_"), `${wanted}_${proposed.length + 1}`];
    const { up, path, type, filled } = column;
    taken.add(placeText(column));
    proposed.push({
      name: names.find((one) => one && isFree(one)) as string,
      type,
      optional: filled < 1,
      source: { up, path, ...rule },
      ...more,
    });
  };
  leadingColumns(study, add);
  const isWhatIsWatched = proposed.length < 2;
  for (const column of otherColumns(study)) {
    const ticks =
      TICKING.test(column.allWords) || shareOf(column.texts, (text) => text.length < 40 && says(text, "age")) >= 0.3;
    const [step] = column.path;
    const name = /^column \d+$/.test(String(step))
      ? String(step)
      : typeof step === "number"
        ? `column ${step + 1}`
        : column.words || "value";
    add(name.replaceAll(" ", "_"), column, { suggested: !isWhatIsWatched || undefined, quiet: ticks || undefined });
  }
  return proposed;
}

/** How the values at a place of some records would be read, as this type or as the one that they seem to have. */
export function readingAt(
  items: Item[],
  { up, path }: Place,
  given?: FieldType,
): { type: FieldType; spelling: Spelling } {
  const filled = items.filter((item) => plainOf(valueAt(item, { up, path })) !== undefined);
  const sample = [...new Set(spread(filled, 60).flatMap((item) => outer(item, up) ?? []))];
  const columns = columnsOf(sample);
  const column = columns.find((one) => placeText(one) === placeText({ path }));
  const type = given ?? (column && isPrice(column) ? "money" : (column?.type ?? "text"));
  if (!column) return { type, spelling: {} };
  if (type === "money") return { type, spelling: { scale: scaleOf(column, { sample, columns }) } };
  return { type, spelling: type === "text" ? { inStock: flagOfStock(stockAmong([column])) } : {} };
}

/** Without a list, the one that the data is about. */
export function suggestData(document: Document, wanted: Teaching["kind"], given?: List): DataWrapper {
  const study = given ? studyOf(given, spread(given.items, 60)) : mainListOf(document);
  const proposed = study ? proposedFor(study) : [];
  if (!study || !proposed.length)
    throw new InputError("No rows were found in the data.", { remedy: { do: "give-example" } });
  const { list, sample } = study;
  const isAlone = list.items.length === 1 && !isInList(sample[0], document.data) && document.data.format !== "xml";
  const values = Object.fromEntries(proposed.map(({ name, source }) => [name, [source]]));
  const wrapper: DataWrapper = {
    ...{ format: WRAPPER_FORMAT, reader: "data", source: document.data.format },
    kind: wanted === "detail" || (wanted !== "listing" && isAlone) ? "detail" : "listing",
    fields: proposed.map(({ source: _, ...field }) => field),
    patterns: [{ list: list.path, members: membersOf(sample), values }],
    ...{ examples: [], notRows: [] },
  };
  const examples = spread(extractData(wrapper, document).rows, 3).map(({ row }) =>
    Object.fromEntries(proposed.map(({ name }) => [name, textOf(row[name])])),
  );
  if (!examples.length) throw new InputError("No rows were found in the data.", { remedy: { do: "give-example" } });
  return { ...wrapper, examples };
}
