import { shownText } from "../../../html/page.ts";
import { maxBy, spread } from "../../../lists.ts";
import { breakage, doubt, type Finding } from "../../../model/reading.ts";
import { counted, quoted } from "../../../text.ts";
import { isTyped } from "../../../values/typed.ts";
import { type Row, textOf } from "../../../values/value.ts";
import { FITS, Scorer } from "../contexts/scorer.ts";
import type { PageRecord, Spot } from "../contexts/spots.ts";
import type { Match } from "../match/match-page.ts";
import { saysSoldOutIn } from "../match/prices.ts";
import { type Cell, cellsOf } from "../suggest/columns.ts";
import { standsAlone } from "../suggest/sales.ts";
import { contextsOf, isDetail } from "../wrapper/wrapper.ts";
import { fitsHistory } from "./likeness.ts";
import { placeInRecord, SAMPLE } from "./memory.ts";
import { cellPlaceOf, type FieldView, isUnfamiliar, type Survivor, unreadColumns } from "./view.ts";

const fillOf = (rows: Row[], name: string): number => rows.filter((row) => row[name]).length / (rows.length || 1);

/** A value that is gone is news. One that is still in its record, or has given way to one in a new place, was missed. */
export function isEmptied(subject: FieldView): Finding | undefined {
  const { view, known, field, index, isFormer } = subject;
  const { name, type } = field;
  const lacking = spread(
    view.matches.filter(({ readings }) => !readings[index]),
    SAMPLE,
  );
  if (!lacking.length) return undefined;
  const olds = new Map(view.survivors.map(({ old, match }) => [match.record, old[name]]));
  const lost = lacking.filter(({ record }) => olds.get(record));
  const fill = fillOf(known.rows, name);
  const cells = unreadColumns(lacking, subject).flatMap(cellsOf);
  const isKind = (cell: Cell): boolean =>
    type !== "money" || cell.spot.skeleton.former === isFormer || (isFormer && remains(cell));
  const remains = (cell: Cell): boolean =>
    !!olds.get(cell.record) &&
    isTyped(cell.text, textOf(olds.get(cell.record)), type) &&
    (type !== "number" || isUnfamiliar(cell, known));
  const hadOne = (cell: Cell): boolean => (olds.has(cell.record) ? !!olds.get(cell.record) : fill >= 0.95) || isFormer;
  const replaces = (cell: Cell): boolean =>
    type === "money" &&
    !(isFormer && view.redesigned) &&
    !cell.bare &&
    hadOne(cell) &&
    isUnfamiliar(cell, known) &&
    standsAlone(cell);
  const vocabulary = new Set(type === "text" && field.optional ? known.rows.map((row) => row[name]) : []);
  const recurs = (cell: Cell): boolean =>
    !olds.has(cell.record) && vocabulary.has(cell.text) && (!subject.memory.echoed || isUnfamiliar(cell, known));
  const missed = new Set(
    cells
      .filter((cell) => isKind(cell) && (remains(cell) || replaces(cell) || recurs(cell)))
      .map(({ record }) => record),
  );
  if (missed.size >= Math.max(1, 0.3 * lost.length)) {
    return breakage(
      "value-missed",
      `"${name}" is empty in ${counted(missed.size, "row")} where the page still shows a value.`,
    );
  }
  if (isDetail(view.wrapper)) {
    // A product that sells out says so in the price's place. A value that goes without a word has moved or broken.
    const isExplained = lacking.some(({ record }) =>
      record.spots.some(
        ({ holdsText, skeleton }) => holdsText && !known.memory.places.includes(placeInRecord(skeleton)),
      ),
    );
    const isSilent =
      lost.length > 0 && !field.optional && !subject.memory.lacked && !isExplained && !isReplacedInPlace(subject);
    return isSilent
      ? breakage("value-gone", `"${name}" is gone from the page, and nothing has come in its place.`)
      : undefined;
  }
  if (isFormer) return undefined;
  const had = view.survivors.filter(({ old }) => old[name]).length;
  const now = fillOf(view.rows, name);
  const hasCollapsed =
    now <= fill * 0.4 && lacking.length >= 2 && (fill >= 0.9 || (lost.length >= 4 && lost.length >= 0.9 * had));
  const isImprobable = now === 0 && (1 - fill) ** view.rows.length < 0.001;
  if (!hasCollapsed && !isImprobable) return undefined;
  const filled = Math.round(now * view.rows.length);
  // Where some prices are read and the other rows show none, they may have sold out.
  const isShownAsIs =
    type === "money" && (filled >= 2 || lacking.every(saysSoldOutIn)) && cells.every((cell) => cell.bare);
  return (isShownAsIs ? doubt : breakage)(
    "emptied",
    `"${name}" has a value in ${filled} of ${counted(view.rows.length, "row")}; it had one in ${Math.round(fill * known.rows.length)} of ${known.rows.length}.`,
  );
}

/** Whether the field's own element is still there, with words in place of the figure. */
function isReplacedInPlace({ view, field }: FieldView): boolean {
  const scorers = contextsOf(view.wrapper, field).map((context) => new Scorer(context, field.type));
  const fits = (spot: Spot, record: PageRecord): boolean =>
    spot.holdsText &&
    scorers.some((scorer) => scorer.score(spot, record) >= Math.max(0.6, scorer.context.floor)) &&
    !/\d/.test(shownText(record.page, spot.node));
  return view.matches.some(({ record }) => record.spots.some((spot) => fits(spot, record)));
}

/** Where a value is absent, a neighbour that has moved into its place is easily taken for it. */
export function isFilledByNeighbour({ view, known, field, index, isFormer }: FieldView): Finding | undefined {
  const { name, type } = field;
  const lacked = spread(
    view.survivors.filter(({ old }) => old[name] === null),
    SAMPLE,
  );
  const gained = lacked.filter(({ row }) => row[name]);
  if (isFormer || type === "link" || !gained.length) return undefined;
  const misfits = gained.filter(({ match }) => (match.readings[index]?.score ?? 0) < FITS);
  const texts = misfits.map(({ row }) => textOf(row[name]));
  const isForeign = type === "text" && texts.length > 0 && fitsHistory(texts, field, known.rows) < 0.5;
  if (!isForeign && (misfits.length < 3 || misfits.length < 0.8 * lacked.length)) return undefined;
  return breakage(
    "neighbour",
    `"${name}" was empty in ${counted(misfits.length, "row")} where the wrapper now takes a neighbour, such as ${quoted(texts[0] as string)}.`,
  );
}

/** One row in a reordered list may give a neighbour for a text, while its known text stands where the other rows' do. */
export function isDisplaced({ view, field: { name, type }, index, changed }: FieldView): Finding | undefined {
  if (type !== "text" || !changed.length) return undefined;
  const placeOf = ({ readings, record }: Match): string => cellPlaceOf(readings[index]?.spot, record);
  const places = spread(view.matches, SAMPLE).map(placeOf);
  const usual = maxBy(new Set(places), (place) => places.filter((other) => other === place).length);
  const holds = ({ old, match: { record } }: Survivor, spot: Spot): boolean =>
    cellPlaceOf(spot, record) === usual && isTyped(shownText(view.page, spot.node), textOf(old[name]), type);
  const displaced = spread(changed, SAMPLE).find(
    (one) => placeOf(one.match) !== usual && one.match.record.spots.some((spot) => holds(one, spot)),
  );
  return (
    displaced &&
    breakage(
      "displaced",
      `"${name}" is read as ${quoted(textOf(displaced.row[name]))} in a row that still has ${quoted(textOf(displaced.old[name]))}.`,
    )
  );
}
