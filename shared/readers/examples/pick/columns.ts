import { InputError } from "../../../errors.ts";
import type { Page } from "../../../html/page.ts";
import { spread } from "../../../lists.ts";
import type { PickKind, Pointer } from "../../../model/picker.ts";
import { WRAPPER_FORMAT, type WrapperField } from "../../../model/reader.ts";
import type { FieldType } from "../../../values/value.ts";
import { checkRoom, exampleOf, fieldNamed, freeName, OutsideRows } from "../../fields/picked.ts";
import { reshaped } from "../../fields/reshape.ts";
import { withoutMeanings } from "../generalise/meanings.ts";
import { standsIn } from "../locate/find-records.ts";
import type { Occurrence } from "../locate/locate.ts";
import { isAside } from "../locate/place.ts";
import type { Match } from "../match/match-page.ts";
import { pricesAt } from "../match/prices.ts";
import { type Cell, occurrenceOf } from "../suggest/columns.ts";
import { repeatsOn } from "../suggest/main-list.ts";
import { namesOfColumn, proposeColumns } from "../suggest/propose-columns.ts";
import { wrapperFor } from "../suggest/suggest.ts";
import { isFormerPrice, type Wrapper } from "../wrapper/wrapper.ts";
import { type Clicks, regrouped } from "./one-row.ts";
import { type Meant, meantBy } from "./pointing.ts";
import { pickedRows } from "./preview.ts";
import { holds, isAt, withColumn } from "./teach-column.ts";

export interface Picked {
  wrapper: Wrapper;
  clicks?: Clicks | undefined;
}

/** No column can be given this name, so it is free for one that has none yet. */
const UNNAMED = "_new";
/** As for suggested columns. */
const USUALLY = 0.7;

/** A wrapper that finds nothing, and that the first click makes into one of this kind. */
export const blankWrapper = (kind: PickKind): Wrapper => ({
  format: WRAPPER_FORMAT,
  fields: [],
  patterns: kind === "detail" ? [{ record: null, values: {} }] : [],
  examples: [],
  notRows: [],
});

/** A typed text is rather one in a row, and one that no column has yet. */
function meantIn(wrapper: Wrapper, page: Page, pointer: Pointer, type: FieldType | undefined): Meant {
  const { matches } = pickedRows(wrapper, page);
  return meantBy(page, pointer, type, (occurrence: Occurrence) => {
    const match = matches.find((one) => holds(one, occurrence));
    const isTaken = match?.readings.some((reading) => isAt(reading, occurrence));
    return (match ? 1 : 0) - (isTaken ? 0.25 : 0) - (isAside(occurrence.node) ? 0.5 : 0);
  });
}

export function correctColumn(given: Picked, page: Page, name: string, pointer: Pointer): Picked {
  const { type, price } = fieldNamed(given.wrapper, name);
  // The click says anew which of the amounts at a price is meant.
  const picked = type === "money" ? { ...given, wrapper: withoutMeanings(given.wrapper) } : given;
  const meant = meantIn(picked.wrapper, page, pointer, type);
  const wrapper =
    regrouped(picked.wrapper, page, picked.clicks, name, meant) ?? withColumn(picked.wrapper, page, name, meant);
  // A row that had no price says nothing of those that had one.
  const fields = wrapper.fields.map((field) =>
    field.name === name && price && fillsCell(given.wrapper, page, name, meant) ? { ...field, price } : field,
  );
  return { wrapper: settled({ ...wrapper, fields }, page, name), clicks: clicksAfter(picked, page, name, meant) };
}

function fillsCell(wrapper: Wrapper, page: Page, name: string, { occurrence }: Meant): boolean {
  const { rows, matches } = pickedRows(wrapper, page);
  const row = rows[matches.findIndex((match) => holds(match, occurrence))];
  return !!row && !row[name] && rows.some((other) => other[name]);
}

export function addColumn(picked: Picked, page: Page, pointer: Pointer, type?: FieldType): Picked {
  const { wrapper } = picked;
  checkRoom(wrapper);
  const meant = meantIn(wrapper, page, pointer, type);
  const wider = { ...wrapper, fields: [...wrapper.fields, { name: UNNAMED, type: meant.type, optional: true }] };
  const whole = regrouped(wider, page, picked.clicks, UNNAMED, meant);
  if (!whole) refuseUnlessFree(wrapper, page, meant);
  const taught = whole ?? withColumn(wider, page, UNNAMED, meant);
  const begun = type ? undefined : priceBegunIn(taught, page, meant);
  if (begun) return correctColumn(picked, page, begun, pointer);
  const name = freeName(
    namesOfLast(taught, page, meant),
    wrapper.fields.map((field) => field.name),
  );
  const named = reshaped(taught, { [UNNAMED]: name }, []);
  return { wrapper: settled(named, page, name), clicks: clicksAfter(picked, page, name, meant) };
}

/**
 * The column of prices that a new one only goes on with. Reduced prices stand apart from full ones, so a row has both
 * only where one is its former price.
 */
function priceBegunIn(wrapper: Wrapper, page: Page, { occurrence }: Meant): string | undefined {
  const { fields } = wrapper;
  const own = fields.length - 1;
  const { matches } = pickedRows(withoutMeanings(wrapper), page);
  const isFormer = ({ record, readings }: Match, at: number): boolean =>
    pricesAt([{ record, anchor: readings[at] ?? undefined, taken: [] }])[0]?.read?.role === "former";
  const clicked = matches.find((match) => holds(match, occurrence));
  if (fields[own]?.type !== "money" || !clicked || isFormer(clicked, own)) return undefined;
  const goesOn = (at: number): boolean =>
    matches.some(({ readings }) => readings[at]) &&
    matches.every((one) => !one.readings[at] || !one.readings[own] || isFormer(one, at) || isFormer(one, own));
  const isPrice = (field: WrapperField): boolean => field.type === "money" && field.price?.role !== "former";
  return fields.find((field, at) => at < own && isPrice(field) && goesOn(at))?.name;
}

function refuseUnlessFree(wrapper: Wrapper, page: Page, { occurrence }: Meant): void {
  const { matches } = pickedRows(wrapper, page);
  const match = matches.find((one) => holds(one, occurrence));
  if (matches.length && !match) throw new OutsideRows();
  const owner = wrapper.fields.find((_, index) => isAt(match?.readings[index], occurrence));
  if (owner)
    throw new InputError(`That is in the column "${owner.name}" already. To split it, drop that column first.`);
}

function clicksAfter({ wrapper, clicks }: Picked, page: Page, name: string, { occurrence }: Meant): Clicks | undefined {
  const earlier = pickedRows(wrapper, page).rows.length ? clicks : {};
  return earlier && { ...earlier, [name]: occurrence };
}

function namesOfLast(wrapper: Wrapper, page: Page, { type, occurrence }: Meant): string[] {
  if (type === "link") return occurrence.attribute === "href" ? ["link", "other_link"] : ["image", "other_image"];
  if (type === "money")
    return isFormerPrice(wrapper, fieldNamed(wrapper, UNNAMED)) ? ["old_price"] : ["price", "other_price"];
  const cells = pickedRows(wrapper, page).matches.flatMap(({ record, readings }) => {
    const reading = readings.at(-1);
    return reading ? [[record, { ...reading, record }] as const] : [];
  });
  const names = namesOfColumn({ type, cells: new Map(spread(cells, 40)) });
  const isFirstText = wrapper.fields.filter((field) => field.type === "text").length === 1;
  return type === "text" && isFirstText && cells[0]?.[0].root.tag !== "tr" ? ["name", ...names] : names;
}

/** A row that lacks other values may have counted as one only for this column. It stays, and those become optional. */
export function dropColumn(wrapper: Wrapper, page: Page, name: string): Wrapper {
  const { rows } = pickedRows(wrapper, page);
  const narrower = reshaped(wrapper, {}, [name]);
  if (pickedRows(narrower, page).rows.length >= rows.length) return narrower;
  const fields = narrower.fields.map((field) => ({
    ...field,
    optional: field.optional || rows.some((row) => !row[field.name]),
  }));
  return { ...narrower, fields };
}

/** Reads the same values as another type. */
export function retypeColumn(wrapper: Wrapper, page: Page, name: string, type: FieldType): Wrapper {
  const index = wrapper.fields.indexOf(fieldNamed(wrapper, name));
  const match = pickedRows(wrapper, page).matches.find(({ readings }) => readings[index]);
  const cell = match && ({ ...match.readings[index], record: match.record } as Cell);
  if (!cell) throw new InputError(`The column "${name}" is empty. Click one of its values first.`);
  const { node, start, end } = occurrenceOf(cell, undefined);
  const meant = meantBy(page, end > start ? { start, end } : { element: node.order }, type);
  const fields = wrapper.fields.map((field, at) => (at === index ? { ...field, type, optional: true } : field));
  const patterns = wrapper.patterns.map((pattern) => ({ ...pattern, values: { ...pattern.values, [name]: [] } }));
  return settled(withColumn({ ...wrapper, fields, patterns }, page, name, meant), page, name);
}

/** The list that has the value, with suggested columns. */
export function listAt(page: Page, pointer: Pointer): Picked {
  const { occurrence } = meantBy(page, pointer, undefined);
  for (const { roots, records } of repeatsOn(page)) {
    const isThere = roots.some((root) => standsIn(root, occurrence));
    const wrapper = isThere ? wrapperFor(page, records, proposeColumns(records)) : undefined;
    if (wrapper && pickedRows(wrapper, page).matches.some((match) => holds(match, occurrence)))
      return { wrapper: withExamples(wrapper, page) };
  }
  return addColumn({ wrapper: blankWrapper("listing") }, page, pointer);
}

/** A column that most rows have is expected of them, which is what tells a row from its neighbours. */
export function settled(wrapper: Wrapper, page: Page, name: string): Wrapper {
  const { rows } = pickedRows(wrapper, page);
  const isUsual = rows.filter((row) => row[name]).length >= USUALLY * rows.length;
  const fields = wrapper.fields.map((field) =>
    field.name === name ? { ...field, optional: !isUsual || isFormerPrice(wrapper, field) } : field,
  );
  const altersRows = pickedRows({ ...wrapper, fields }, page).rows.length !== rows.length;
  return withExamples(altersRows ? wrapper : { ...wrapper, fields }, page);
}

function withExamples(wrapper: Wrapper, page: Page): Wrapper {
  const names = wrapper.fields.map(({ name }) => name);
  return { ...wrapper, examples: spread(pickedRows(wrapper, page).rows, 3).map((row) => exampleOf(row, names)) };
}
