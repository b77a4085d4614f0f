import { placeText } from "../../../data/leaves.ts";
import { type Item, isInList, itemsAt, type List } from "../../../data/lists.ts";
import { InputError, unlessRefused } from "../../../errors.ts";
import { maxBy, spread } from "../../../lists.ts";
import type { Pointer } from "../../../model/picker.ts";
import { WRAPPER_FORMAT, type WrapperField } from "../../../model/reader.ts";
import { type FieldType, magnitudeOf } from "../../../values/value.ts";
import { checkRoom, fieldNamed, freeName, OutsideRows } from "../../fields/picked.ts";
import { cellOf, type Document, extractData, isFormer, mainPriceOf, readItems } from "../extract.ts";
import { membersOf } from "../induce.ts";
import { allWordsOf, isEarlier, roleOfPath, wordsOfPath } from "../names.ts";
import { readingAt, suggestData } from "../suggest.ts";
import type { DataPattern, DataWrapper, Source } from "../wrapper.ts";
import { leafAmong, listAround, type Meant, meantBy } from "./pointing.ts";

const SAMPLE = 60;
const TYPE_NOUNS = { money: "a price", number: "a number", link: "a link", text: "text" };

/** A wrapper that finds nothing, until a click says which list is meant. */
export const blankWrapper = ({ data }: Document): DataWrapper => ({
  ...{ format: WRAPPER_FORMAT, reader: "data", source: data.format, kind: "listing" },
  ...{ fields: [], patterns: [], examples: [], notRows: [] },
});

/** A value that was pointed at, in a record of one of a wrapper's patterns. */
interface Found extends Meant {
  pattern: DataPattern;
  item: Item;
  items: Item[];
  place: Source;
}

const itemsOf = ({ patterns }: DataWrapper, { data }: Document): Item[] =>
  patterns.flatMap(({ list }) => itemsAt(data, list));

function foundIn({ patterns }: DataWrapper, { data }: Document, meant: Meant): Found | undefined {
  const found = patterns.flatMap((pattern) => {
    const items = itemsAt(data, pattern.list);
    const { item, leaf } = leafAmong(items, meant.path) ?? {};
    return item && leaf ? { ...meant, pattern, item, items, place: { up: leaf.up, path: leaf.path } } : [];
  });
  return maxBy(found, ({ place }) => -(place.up ?? 0));
}

/** The columns are looked for where they were in the records of the old list. */
function onList(wrapper: DataWrapper, { data }: Document, { path, items }: List): DataWrapper {
  const { values = {} } = wrapper.patterns[0] ?? {};
  const isAlone = items.length === 1 && !isInList(items[0], data);
  const kind = wrapper.fields.length ? wrapper.kind : isAlone ? "detail" : "listing";
  const pattern = { list: path, members: membersOf(spread(items, SAMPLE)), values };
  return { ...wrapper, source: data.format, kind, patterns: [pattern] };
}

/** Where there are no rows, the value's own list is taken. */
function pointedAt(
  given: DataWrapper,
  document: Document,
  pointer: Pointer,
  type: FieldType | undefined,
): [DataWrapper, Found | undefined] {
  const meant = meantBy(document, pointer, type, itemsOf(given, document));
  const hasRows = extractData(given, document).rows.length > 0;
  const own = foundIn(given, document, meant);
  if (hasRows) return [given, own];
  const isInRecord = own && !own.place.up && own.item.isListed;
  const list = isInRecord ? { path: own.pattern.list, items: own.items } : listAround(document, meant.path);
  const wrapper = onList(given, document, list);
  return [wrapper, foundIn(wrapper, document, meant)];
}

export function withSources(wrapper: DataWrapper, own: DataPattern, name: string, sources: Source[]): DataWrapper {
  const patterns = wrapper.patterns.map((pattern) =>
    pattern === own || !pattern.values[name]?.length
      ? { ...pattern, values: { ...pattern.values, [name]: sources } }
      : pattern,
  );
  return { ...wrapper, patterns };
}

/** A price follows its sale, and a former price counts only above the price, unless that alters what was clicked. */
function sourceFor(wrapper: DataWrapper, document: Document, field: WrapperField, found: Found): Source {
  const { pattern, item, items, place, spelling } = found;
  const source = { ...place, ...(spelling ?? readingAt(items, place, field.type).spelling) };
  const valueBy = (one: Source) => {
    const tried = { ...pattern, values: { ...pattern.values, [field.name]: [one] } };
    return readItems([item], tried, wrapper, document)[0]?.row[field.name];
  };
  if (!valueBy(source)) throw new InputError(`That value cannot be read as ${TYPE_NOUNS[field.type]}.`);
  if (field.type !== "money") return source;
  const isMain = field.name === mainPriceOf(wrapper.fields)?.name;
  const ruled = { ...source, ...(isFormer(field) ? { isAbovePrice: true } : isMain && { yieldsToSale: true }) };
  return magnitudeOf(valueBy(ruled)) === magnitudeOf(valueBy(source)) ? ruled : source;
}

export function addColumn(given: DataWrapper, document: Document, pointer: Pointer, type?: FieldType): DataWrapper {
  checkRoom(given);
  const [wrapper, found] = pointedAt(given, document, pointer, type);
  if (!found) throw new OutsideRows();
  const isThere = (source: Source): boolean => placeText(source) === placeText(found.place);
  const owner = wrapper.fields.find(({ name }) => found.pattern.values[name]?.some(isThere));
  if (owner) throw new InputError(`That is in the column "${owner.name}" already.`);
  const field = fieldFor(wrapper, document, found);
  const wider = { ...wrapper, fields: [...wrapper.fields, field] };
  return withSources(wider, found.pattern, field.name, [sourceFor(wider, document, field, found)]);
}

function fieldFor({ fields }: DataWrapper, { data }: Document, { items, place, type: given }: Found): WrapperField {
  const type = given ?? readingAt(items, place).type;
  const hasPrice = !!mainPriceOf(fields);
  const isOld = type === "money" && hasPrice && isEarlier(roleOfPath(place.path));
  const words = [type === "money" && !hasPrice ? "price" : "", wordsOfPath(place.path), allWordsOf(place.path).trim()];
  const names = words.filter(Boolean).map((one) => one.replaceAll(/ +/g, "_"));
  const name = freeName(
    names.length ? names : ["value"],
    fields.map((field) => field.name),
  );
  const optional = isOld || items.some((item) => !cellOf(item, place, data));
  return { name, type, optional, ...(isOld && { price: { role: "former" } }) };
}

/** A click in a record whose cell is empty widens the column. Any other moves it. */
export function correctColumn(given: DataWrapper, document: Document, name: string, pointer: Pointer): DataWrapper {
  const field = fieldNamed(given, name);
  const [wrapper, found] = pointedAt(given, document, pointer, field.type);
  if (!found) throw new InputError("That is outside the rows of this list. To take its list, start afresh.");
  const { pattern, item, items } = found;
  const isLiving = (source: Source): boolean => items.some((one) => cellOf(one, source, document.data));
  const old = pattern.values[name] ?? [];
  const kept = old.some((source) => cellOf(item, source, document.data)) ? [] : old.filter(isLiving);
  const source = sourceFor(wrapper, document, field, found);
  // An id or a slug is made a link as it was before.
  const isPiece = field.type === "link" && !/[/?]/.test(String(cellOf(item, source, document.data)?.plain));
  const template = source.template ?? (isPiece ? old[0]?.template : undefined);
  return withSources(wrapper, pattern, name, [...kept, { ...source, ...(template && { template }) }]);
}

/** Reads the same members as another type. */
export function retypeColumn(wrapper: DataWrapper, document: Document, name: string, type: FieldType): DataWrapper {
  const { price: _, ...field } = { ...fieldNamed(wrapper, name), type };
  const patterns = wrapper.patterns.map((pattern) => {
    const items = itemsAt(document.data, pattern.list);
    const sources = (pattern.values[name] ?? []).map(({ up, path, join }) => ({
      ...{ up, path, join },
      ...readingAt(items, { up, path }, type).spelling,
    }));
    return { ...pattern, values: { ...pattern.values, [name]: sources } };
  });
  const retyped = { ...wrapper, patterns, fields: wrapper.fields.map((one) => (one.name === name ? field : one)) };
  if (extractData(retyped, document).rows.some(({ row }) => row[name])) return retyped;
  throw new InputError(`No value of "${name}" can be read as ${TYPE_NOUNS[type]}.`);
}

/** The list that has the value, with suggested columns. */
export function listAt(document: Document, pointer: Pointer): DataWrapper {
  const list = listAround(document, meantBy(document, pointer, undefined, []).path);
  return (
    unlessRefused(() => suggestData(document, undefined, list)) ?? addColumn(blankWrapper(document), document, pointer)
  );
}
