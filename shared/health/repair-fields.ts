import { once } from "../page/page.ts";
import { gridAround } from "../page/tables.ts";
import { resemblance, spellingOf } from "../rows/spelling.ts";
import { magnitudeOf, type Row, textOf } from "../values/value.ts";
import { quoted } from "../words.ts";
import { isTyped, typedReadings } from "../wrapper/agreement.ts";
import { type Cell, type Column, columnsOf, occurrenceOf } from "../wrapper/columns.ts";
import { isRate } from "../wrapper/figures.ts";
import { standsIn } from "../wrapper/find-records.ts";
import type { Occurrence } from "../wrapper/locate.ts";
import { Scorer } from "../wrapper/scorer.ts";

import { spotOf } from "../wrapper/sightings.ts";
import type { PageRecord, Spot } from "../wrapper/spots.ts";
import { spread } from "../wrapper/vote.ts";
import { contextsOf, isFormerPrice, type Wrapper, type WrapperField } from "../wrapper/wrapper.ts";
import { fitsHistory, median } from "./likeness.ts";
import { commonCaption, type FieldMemory } from "./memory.ts";
import { whereIs } from "./presence.ts";
import { amountOf, isNamedSale, mayUndercut, partnerOf } from "./sales.ts";

/** Records of one layout, each with the known row that it holds, if any. */
export type Held = Map<PageRecord, Row | undefined>;

/** Where a field stands now in each record that has it, or why that cannot be told. */
export type Sought = { places: Map<PageRecord, Occurrence[]> } | { doubt: string };

export interface Search {
  field: WrapperField;
  held: Held;
  wrapper: Wrapper;
  /** All known rows, as a picture of what the field's values are like. */
  history: Row[];
  memory: FieldMemory | undefined;
  /** Whether a cell has been given to another field. */
  isTaken: (cell: Cell) => boolean;
}

const cellsOf = ({ cells }: Column): Cell[] => [...cells.values()];
const shareOf = <Item>(items: Item[], test: (item: Item) => boolean): number =>
  items.filter(test).length / (items.length || 1);
const isFormerField = ({ wrapper, field }: Search): boolean => isFormerPrice(wrapper, field);
const isFigure = ({ type }: WrapperField): boolean => type === "money" || type === "number";

const pricesIn = once((record: PageRecord) => columnsOf([record], "money").flatMap(cellsOf));

/** The records whose known row had a value for the field, with that value. */
function oldValues({ held, field }: Search): Map<PageRecord, string> {
  return new Map(
    [...held].flatMap(([record, row]) => (row?.[field.name] ? [[record, textOf(row[field.name])] as const] : [])),
  );
}

/** Text and links that are still as they were known are found as an example's are. */
export function seekKnownValues(search: Search): Map<PageRecord, Occurrence[]> | undefined {
  const { field, held } = search;
  if (isFigure(field)) return undefined;
  const olds = oldValues(search);
  const places = new Map<PageRecord, Occurrence[]>();
  for (const record of olds.keys()) {
    const roots = [record.root, ...(gridAround(record.page, record.root)?.borrowedBy.get(record.root) ?? [])];
    const found = whereIs(record.page, held.get(record) as Row, field).filter((one) =>
      roots.some((root) => standsIn(root, one)),
    );
    if (found.length) places.set(record, found);
  }
  const isWhole = (found: Occurrence[]): boolean => found.some(({ isPart }) => !isPart);
  const wasCut = contextsOf(search.wrapper, search.field).some(({ cut }) => cut);
  // A known value that is now part of a longer text may have been respelled, which the columns show better.
  const isClear =
    wasCut ||
    shareOf([...places.values()], isWhole) >= 0.5 ||
    (places.size >= 0.8 * olds.size && !respelledColumn(search));
  if (!places.size || places.size < 0.5 * olds.size || !isClear) return undefined;
  // Where most stand whole, one that is only a part of its text has been edited, and teaches nothing.
  const whole = new Map([...places].filter(([, found]) => field.type === "link" || isWhole(found)));
  return atSteadiestPlace(!wasCut && whole.size * 2 >= places.size ? whole : places, held);
}

/** A value may be in its record twice. It is taken from the place that has the known value in the most records. */
function atSteadiestPlace(places: Map<PageRecord, Occurrence[]>, held: Held): Map<PageRecord, Occurrence[]> {
  const placeOf = ({ skeleton, parent, ordinal }: Spot): string =>
    `${skeleton.fullPath} ${skeleton.marks[0]} ${parent?.skeleton.marks[0]} ${parent?.ordinal}.${ordinal}`;
  const tally = (lists: Spot[][]): Map<string, number> => {
    const counts = new Map<string, number>();
    for (const place of lists.flatMap((spots) => [...new Set(spots.map(placeOf))]))
      counts.set(place, (counts.get(place) ?? 0) + 1);
    return counts;
  };
  const options = [...places].map(([record, found]) => ({
    record,
    spotted: found.flatMap((one) => [spotOf(record, one)].flatMap((spot) => (spot ? [{ one, spot }] : []))),
  }));
  const hits = tally(options.map(({ spotted }) => spotted.map(({ spot }) => spot)));
  const present = tally([...held].flatMap(([record, row]) => (row ? [record.spots] : [])));
  const steadiness = (spot: Spot): number =>
    (hits.get(placeOf(spot)) as number) ** 3 / (present.get(placeOf(spot)) as number) ** 2;
  return new Map(
    options.map(({ record, spotted }) => {
      const best = Math.max(...spotted.map(({ spot }) => steadiness(spot)));
      return [record, spotted.filter(({ spot }) => steadiness(spot) >= 0.9 * best).map(({ one }) => one)];
    }),
  );
}

function respelledColumn(search: Search): boolean {
  const olds = oldValues(search);
  const isRespelled = ({ record, text }: Cell): boolean => {
    const old = olds.get(record) ?? "";
    return text.length <= old.length + 6 && resemblance(old, text) === 1;
  };
  return columnsOf([...olds.keys()], "text").some(
    (column) => cellsOf(column).filter(isRespelled).length >= 0.8 * olds.size,
  );
}

/** Values that have changed are found by the column that the evidence points to, if it points to one. */
export function seekColumn(search: Search): Sought {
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
  const isOnlyChoice = !oldValues(search).size && ranked.filter(({ column }) => cellsOf(column).some(({ text }) => /\p{L}{3}/u.test(text))).length === 1;
const least = isFigure(field) ? 0.35 : mayLack ? 1.2 : isOnlyChoice ? 0.35 : 0.6;
  if (
    !best ||
    (best.weight < least && !(mayLack && (isFamiliar(best.column, search) || isOccasional(best.column, search))))
  ) {
    return mayLack ? { places: new Map() } : { doubt: `nothing in the records fits "${field.name}"` };
  }
  if (mayLack && isFigure(field) && !isFormerField(search) && best.weight < 1.2) return { places: new Map() };
  const rival = ranked.find(({ column }) => disagree(column, best.column));
  if (rival && best.weight - rival.weight < (isFigure(field) ? 0.25 : 0.12)) {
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

/** Whether a column's texts are ones that the field has had in other rows, as a brand's are. */
function isFamiliar(column: Column, { history, field }: Search): boolean {
  const vocabulary = new Set(history.map((row) => row[field.name]));
  return shareOf(cellsOf(column), ({ text }) => vocabulary.has(text)) >= 0.5;
}

/** Whether a column comes and goes from record to record, as an optional field does, and looks like this one. */
function isOccasional(column: Column, { held, history, field }: Search): boolean {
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
function hadValues(column: Column, { held, field }: Search): boolean {
  const rows = cellsOf(column)
    .map(({ record }) => held.get(record))
    .filter((row) => row !== undefined);
  return !rows.length || shareOf(rows, (row) => !!row[field.name]) >= 0.5;
}

/** Where a lower price stands beside the chosen one, it is taken if it is named as the sale price. */
function takeSalePrices(cells: Map<PageRecord, Cell>, columns: Column[], search: Search): string | undefined {
  for (const column of columns) {
    const lower = cellsOf(column).filter((cell) => {
      const price = cells.get(cell.record);
      return (
        !!price && Math.abs(price.start - cell.start) < 40 && mayUndercut(cell, amountOf(price)) && !isNamedSale(price)
      );
    });
    const [first] = lower;
    if (!first || lower.length < 0.8 * column.cells.size) continue;
    if (lower.every(isNamedSale)) for (const cell of lower) cells.set(cell.record, cell);
    else if (!search.memory?.undercut) {
      return `"${search.field.name}" could be ${quoted(cells.get(first.record)?.text ?? "")} or ${quoted(first.text)}`;
    }
  }
  return undefined;
}

function candidatesFor(search: Search): Column[] {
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
  const isUsable = (cell: Cell): boolean => {
    if (isWordsOnly && /\d/.test(cell.text)) return false;
    if (isTaken(cell) || field.type !== "money" || !cell.spot.skeleton.former) return !isTaken(cell);
    // A struck price beside one that is not the row's price has given way to that one.
    const partner = partnerOf(cell, pricesIn(cell.record));
    return isFormer && (!partner || isTaken(partner));
  };
  return columns
    .map((column) => ({ ...column, cells: new Map([...column.cells].filter(([, cell]) => isUsable(cell))) }))
    .filter(({ cells }) => cells.size > 0);
}

function disagree(a: Column, b: Column): boolean {
  const shared = cellsOf(a).filter(({ record }) => b.cells.has(record));
  const differs = (cell: Cell): boolean => {
    const other = b.cells.get(cell.record) as Cell;
    return !isTyped(cell.text, other.text, a.type) && !(cell.start < other.end && other.start < cell.end);
  };
  return shared.length >= 0.5 * Math.min(a.cells.size, b.cells.size) && shareOf(shared, differs) > 0.1;
}

/** Values are evidence, not proof: each sign that a column is the field adds to its weight. */
function evidenceFor(column: Column, search: Search): number {
  const { field, held, history, memory } = search;
  const cells = spread(cellsOf(column), 60);
  const olds = oldValues(search);
  const paired = cells.filter(({ record }) => olds.has(record));
  const expected = olds.size ? [...olds.keys()] : [...held.keys()];
  const fill = olds.size
    ? 1
    : Math.max(
        0.1,
        shareOf(history, (row) => !!row[field.name]),
      );
  const reach = Math.min(1, shareOf(expected, (record) => column.cells.has(record)) / fill);
  const caption = commonCaption(cells);
  const captions = memory?.captions ?? [];
  const named =
    !caption || !captions.length
      ? 0
      : captions.includes(caption)
        ? 1
        : Math.max(...captions.map((old) => sharedWords(old, caption))) - 0.3;
  const scorers = contextsOf(search.wrapper, search.field).map((context) => new Scorer(context, field.type));
  const marked =
    median(cells.map(({ spot, record }) => Math.max(0, ...scorers.map((scorer) => scorer.score(spot, record))))) ?? 0;
  const likeness =
    paired.reduce((sum, cell) => sum + likenessTo(cell, held.get(cell.record) as Row, field), 0) / (paired.length || 1);
  const fit =
    fitsHistory(
      cells.map(({ text }) => text),
      field,
      history,
    ) * (isFigure(field) ? 0.5 : 0.8);
  return (
    (0.25 + 0.75 * reach) *
      (1.5 * likeness +
        fit +
        (olds.size ? 0.4 * marked : 0.3 * marked + marked ** 4) +
        0.6 * named +
        kindBonus(cells, search)) +
    (field.type === "text" && !paired.length && isFamiliar(column, search) ? 0.6 : 0)
  );
}

function sharedWords(a: string, b: string): number {
  const [ours, theirs] = [new Set(a.match(/\p{L}+/gu)), new Set(b.match(/\p{L}+/gu))];
  return [...ours].filter((word) => theirs.has(word)).length / Math.max(ours.size, theirs.size, 1);
}

/** A price has a currency if the known ones had, stands alone in its element, and is struck through if they were. */
function kindBonus(cells: Cell[], search: Search): number {
  const { field, history } = search;
  const isAlone = ({ spot: { node }, start, end }: Cell): boolean => node.end - node.start - (end - start) <= 8;
  const hadCut = contextsOf(search.wrapper, search.field).some(({ cut }) => cut);
  const crowded = isFigure(field) && !hadCut ? -0.3 * (1 - shareOf(cells, isAlone)) : 0;
  if (field.type !== "money") return crowded;
  const hadCurrency =
    shareOf(
      history.filter((row) => row[field.name]),
      (row) => /[^\d\s.,'-]/.test(textOf(row[field.name])),
    ) > 0.5;
  const wasRate = contextsOf(search.wrapper, field).some(({ cut }) => /^\s?\//.test(cut?.after ?? ""));
  const rate = wasRate ? 0 : -0.5 * shareOf(cells, (cell) => isRate(cell.record.page, cell));
  const formerness = contextsOf(search.wrapper, field).some(({ former }) => former)
    ? 0.3 * shareOf(cells, ({ spot }) => spot.skeleton.former) - 0.2
    : 0;
  return crowded + rate + formerness + (hadCurrency ? 0.3 - 0.8 * shareOf(cells, ({ bare }) => !!bare) : 0);
}

/** From 0 to 1: how near a cell is to the value that its row had. */
function likenessTo(cell: Cell, row: Row, { name, type }: WrapperField): number {
  const { text } = cell;
  const old = row[name];
  const struck = type === "money" && !cell.spot.skeleton.former ? partnerOf(cell, pricesIn(cell.record)) : undefined;
  if (struck && isTyped(struck.text, textOf(old), type)) return 1;
  if (type === "text" || type === "link") {
    return spellingOf(text, type) === spellingOf(old, type) ? 1 : 0.8 * resemblance(textOf(old), text);
  }
  const was = magnitudeOf(old) ?? 0;
  const gaps = typedReadings(text, type).map((reading) =>
    Math.abs(Math.log((Math.abs(Number(reading)) + 1) / (Math.abs(was) + 1))),
  );
  const gap = Math.min(...gaps);
  return gap === 0 ? 1 : 0.7 * Math.exp(-1.5 * gap);
}
