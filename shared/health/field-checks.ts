import { resemblance, spellingOf } from "../rows/spelling.ts";

import { magnitudeOf, type Row, textOf } from "../values/value.ts";
import { counted, quoted } from "../words.ts";
import { isTyped } from "../wrapper/agreement.ts";
import { type Cell, type Column, columnsOf } from "../wrapper/columns.ts";
import { formOf, LOCAL_FEATURES } from "../wrapper/features.ts";
import type { Match } from "../wrapper/match-page.ts";
import { FITS } from "../wrapper/scorer.ts";
import type { Spot } from "../wrapper/spots.ts";
import { spread } from "../wrapper/vote.ts";
import { contextsOf, isDetail, isFormerPrice, type WrapperField } from "../wrapper/wrapper.ts";
import { fitsHistory, median } from "./likeness.ts";
import { type FieldMemory, meanScore, SAMPLE, usualCaption } from "./memory.ts";
import { placeInRecord } from "./outline.ts";
import { isNamedSale, isShort, lowerPrices } from "./sales.ts";
import { breakage, doubt, type Finding } from "./verdict.ts";
import type { Known, Survivor, View } from "./view.ts";

/** One field of a view, with what the checks on it have in common. */
export interface FieldView {
  view: View;
  known: Known;
  field: WrapperField;
  index: number;
  memory: FieldMemory;
  /** Survivors that had a value and have one. */
  compared: Survivor[];
  /** Those of them whose value is another. */
  changed: Survivor[];
  /** The examples were former prices, which come and go with a sale. */
  isFormer: boolean;
}

const HUNDREDFOLD = 50;

export function fieldViews(view: View, known: Known): FieldView[] {
  const survivors = spread(view.survivors, SAMPLE);
  return view.wrapper.fields.flatMap((field, index) => {
    const { name, type } = field;
    const compared = survivors.filter(({ old, row }) => old[name] && row[name]);
    const changed = compared.filter(({ old, row }) => spellingOf(old[name], type) !== spellingOf(row[name], type));
    const isFormer = isFormerPrice(view.wrapper, field);
    const memory = known.memory.fields[name];
    return memory ? [{ view, known, field, index, memory, compared, changed, isFormer }] : [];
  });
}

/** What the records hold of a field's type that no field has taken. */
function unreadColumns(matches: Match[], { field, view }: FieldView): Column[] {
  const sources = contextsOf(view.wrapper, field).map(({ attribute }) => attribute);
  const readings = new Map(matches.map((match) => [match.record, match.readings]));
  const isRead = ({ record, start, end, text }: Cell): boolean =>
    !!readings.get(record)?.some((one) => one && (one.text === text || (one.start < end && start < one.end)));
  return [...new Set(sources)]
    .flatMap((attribute) => columnsOf([...readings.keys()], field.type, attribute))
    .map((column) => ({ ...column, cells: new Map([...column.cells].filter(([, cell]) => !isRead(cell))) }));
}

const isUnfamiliar = (cell: Cell, { memory }: Known): boolean =>
  !memory.places.includes(placeInRecord(cell.spot.skeleton));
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
  const cells = unreadColumns(lacking, subject).flatMap((column) => [...column.cells.values()]);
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
    isShort(cell);
  const vocabulary = new Set(type === "text" && field.optional ? known.rows.map((row) => row[name]) : []);
  const recurs = (cell: Cell): boolean =>
    !olds.has(cell.record) && vocabulary.has(cell.text) && isUnfamiliar(cell, known);
  const missed = new Set(
    cells
      .filter((cell) => isKind(cell) && (remains(cell) || replaces(cell) || recurs(cell)))
      .map(({ record }) => record),
  );
  if (missed.size >= Math.max(1, 0.3 * lost.length)) {
    return breakage(`"${name}" is empty in ${counted(missed.size, "row")} where the page still shows a value.`);
  }
  if (isFormer || isDetail(view.wrapper)) return undefined;
  const had = view.survivors.filter(({ old }) => old[name]).length;
  const now = fillOf(view.rows, name);
  const hasCollapsed =
    now <= fill * 0.4 && lacking.length >= 2 && (fill >= 0.9 || (lost.length >= 4 && lost.length >= 0.9 * had));
  const isImprobable = now === 0 && (1 - fill) ** view.rows.length < 0.001;
  if (!hasCollapsed && !isImprobable) return undefined;
  const filled = Math.round(now * view.rows.length);
  return breakage(
    `"${name}" has a value in ${filled} of ${counted(view.rows.length, "row")}; it had one in ${Math.round(fill * known.rows.length)} of ${known.rows.length}.`,
  );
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
    `"${name}" was empty in ${counted(misfits.length, "row")} where the wrapper now takes a neighbour, such as ${quoted(texts[0] as string)}.`,
  );
}

/** Unchanged values vouch for a field, whatever else became of the page. */
const isVouchedFor = ({ compared, changed }: FieldView): boolean =>
  compared.length > 0 && changed.length <= compared.length * 0.5;

export function hasNewCaption(subject: FieldView): Finding | undefined {
  const { view, field, index, memory } = subject;
  const caption = usualCaption(view.matches, index);
  const [earlier] = memory.captions;
  if (!caption || !earlier || memory.captions.includes(caption) || isVouchedFor(subject)) return undefined;
  return breakage(`"${field.name}" stood under ${quoted(earlier)} and is now read from under ${quoted(caption)}.`);
}

/** An old number turns up in another cell by chance, or as yesterday's figure. In most rows of a steady field, it has moved. */
export function hasMoved(subject: FieldView): Finding | undefined {
  const { view, known, field, memory, compared, changed } = subject;
  if (changed.length < Math.max(isDetail(view.wrapper) ? 1 : 2, 0.3 * compared.length)) return undefined;
  const olds = new Map(changed.map(({ old, match }) => [match.record, textOf(old[field.name])]));
  const attribute = changed[0]?.match.readings[subject.index]?.context.attribute;
  const isLed = memory.captions.includes(usualCaption(view.matches, subject.index) ?? "");
  for (const { cells } of isLed ? [] : columnsOf([...olds.keys()], field.type, attribute)) {
    const holding = [...cells.values()].filter(
      (cell) => !cell.spot.skeleton.former && isTyped(cell.text, olds.get(cell.record) as string, field.type),
    );
    const isNewPlace = holding.some((cell) => isUnfamiliar(cell, known));
    const isSale =
      field.type === "money" &&
      changed.every(({ old, row }) => (magnitudeOf(row[field.name]) ?? 0) < (magnitudeOf(old[field.name]) ?? 0));
    const fits =
      (meanScore(
        changed.map(({ match }) => match),
        subject.index,
      ) ?? 0) >=
      memory.score - 0.1;
    if (holding.length < 0.8 * changed.length || (isSale && isNewPlace && fits)) continue;
    if (
      isNewPlace ||
      (changed.length >= 0.7 * compared.length && (memory.movement ?? 0) < 0.7 && !isDetail(view.wrapper))
    ) {
      return breakage(
        `"${field.name}" changed in ${counted(changed.length, "row")}, and in ${holding.length} its known value stands in another place.`,
      );
    }
  }
  return undefined;
}

/** The nearest element was taken for the value, and nothing shows that it is the right one. */
export function isGuessed(subject: FieldView): Finding | undefined {
  const { view, field, index, memory, compared, changed } = subject;
  const score = meanScore(view.matches, index);
  if (score === undefined || score > Math.min(0.8, memory.score - 0.15)) return undefined;
  const placeOf = ({ readings, record }: Match): string => {
    const spot = readings[index]?.spot;
    return spot ? `${placeInRecord(spot.skeleton)} ${LOCAL_FEATURES.column?.(spot, record, undefined)}` : "";
  };
  const doubtful = new Set(changed);
  const confirmed = new Set(compared.filter((survivor) => !doubtful.has(survivor)).map(({ match }) => placeOf(match)));
  const isGuess = (match: Match): boolean =>
    (match.readings[index]?.score ?? 1) <= Math.min(0.7, memory.score - 0.25) && !confirmed.has(placeOf(match));
  const guessed = spread(view.matches.filter(isGuess), 40);
  const isRival = (cell: Cell): boolean => !cell.spot.skeleton.former && !(field.type === "money" && cell.bare);
  const isFarOff =
    field.type === "money" && (median(compared.map((survivor) => factorOf(survivor, field.name))) ?? 1) > 3;
  if (
    !guessed.length ||
    !(isFarOff || unreadColumns(guessed, subject).some(({ cells }) => [...cells.values()].some(isRival)))
  )
    return undefined;
  return breakage(
    `The markup of "${field.name}" changed: its values fit ${Math.round(100 * score)}% of their pattern, and no known value confirms them.`,
  );
}

/** How many times larger or smaller a figure has become. */
function factorOf({ old, row }: Survivor, name: string): number {
  const ratio = (magnitudeOf(row[name]) ?? 0) / (magnitudeOf(old[name]) ?? 0);
  return Number.isFinite(ratio) && ratio > 0 ? Math.max(ratio, 1 / ratio) : 1;
}

export function hasNewForm(subject: FieldView): Finding | undefined {
  const {
    view,
    known,
    field: { name, type },
    changed,
    compared,
    memory,
  } = subject;
  if (type !== "text" || isVouchedFor(subject)) return undefined;
  const formsIn = (rows: Row[]): string[] =>
    spread(
      rows.filter((row) => row[name]),
      SAMPLE,
    ).map((row) => (formOf(textOf(row[name])) === "words" ? "words" : "figures"));
  const [before, now] = [new Set(formsIn(known.rows)), formsIn(view.rows)];
  const isStranger = ({ old, row }: Survivor): boolean => resemblance(textOf(old[name]), textOf(row[name])) < 0.3;
  const strangers = changed.filter(isStranger);
  const isOtherForm =
    now.length >= 3 && before.size > 0 && now.filter((form) => !before.has(form)).length >= 0.7 * now.length;
  const variety = new Set(compared.map(({ old }) => textOf(old[name]))).size;
  const isReplaced =
    variety >= 3 &&
    strangers.length >= 0.8 * compared.length &&
    (memory.movement ?? 0) < 0.4 &&
    variety > 0.5 * compared.length;
  if (!(isOtherForm && strangers.length * 2 >= compared.length) && !isReplaced) return undefined;
  const [old, row] = [
    strangers[0]?.old ?? known.rows.find((one) => one[name]),
    strangers[0]?.row ?? view.rows.find((one) => one[name]),
  ];
  return breakage(
    `"${name}" now has values such as ${quoted(textOf(row?.[name]))} where it had ${quoted(textOf(old?.[name]))}.`,
  );
}

/** A sale often adds a lower price and leaves the full one where it was, struck through by a style sheet. */
export function isUndercut({ view, known, field, index, memory, isFormer }: FieldView): Finding | undefined {
  // A wrapper that is new has chosen between the prices already.
  if (field.type !== "money" || isFormer || view.redesigned) return undefined;
  const familiar = new Set(known.memory.places);
  const isNew = ({ skeleton, holdsText }: Spot): boolean => holdsText && !familiar.has(placeInRecord(skeleton));
  const changed = spread(
    view.matches.filter(({ record }) => record.spots.some(isNew)),
    SAMPLE,
  );
  const lower = lowerPrices(changed, index).filter(
    (cell) => isNew(cell.spot) && (!memory.undercut || isNamedSale(cell)),
  );
  const [first] = lower;
  if (!first) return undefined;
  const read = changed.find(({ record }) => record === first.record)?.readings[index]?.text ?? "";
  return breakage(
    `A lower price has appeared beside "${field.name}" in ${counted(lower.length, "row")}: ${quoted(first.text)} beside ${quoted(read)}.`,
  );
}

/** One price that moves a hundredfold may be a slip of the site's. When most do, the figures are being misread. */
export function hasLeapt({ field: { name, type }, compared }: FieldView): Finding | undefined {
  if (type !== "money") return undefined;
  const leap = compared.find((survivor) => factorOf(survivor, name) >= HUNDREDFOLD);
  if (!leap) return undefined;
  const move = `from ${quoted(textOf(leap.old[name]))} to ${quoted(textOf(leap.row[name]))}`;
  const isGeneral =
    compared.length >= 3 && (median(compared.map((survivor) => factorOf(survivor, name))) as number) >= HUNDREDFOLD;
  return isGeneral
    ? { ...breakage(`"${name}" moved a hundredfold in most rows, such as ${move}.`), refetch: true }
    : doubt(`"${name}" moved ${move}.`);
}
