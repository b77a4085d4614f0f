import { hintsOf } from "../../../html/head.ts";
import { shownText } from "../../../html/page.ts";
import { median, shareOf, spread } from "../../../lists.ts";
import { breakage, type Finding } from "../../../model/reading.ts";
import { resemblance } from "../../../rows/spelling.ts";
import { counted, quoted } from "../../../text.ts";
import { isTyped } from "../../../values/typed.ts";
import { magnitudeOf, type Row, textOf } from "../../../values/value.ts";
import { hasMeaning, phrasesIn } from "../../../values/words/lexicon.ts";
import { formOf } from "../contexts/features.ts";
import type { Match } from "../match/match-page.ts";
import { type Cell, cellsOf, columnsOf } from "../suggest/columns.ts";
import { isDetail } from "../wrapper/wrapper.ts";
import { meanScore, SAMPLE, usualCaption } from "./memory.ts";
import {
  cellPlaceOf,
  type FieldView,
  factorOf,
  fieldViews,
  isUnfamiliar,
  isVouchedFor,
  type Known,
  type Survivor,
  unreadColumns,
  type View,
} from "./view.ts";

export function hasNewCaption(subject: FieldView): Finding | undefined {
  const { view, field, index, memory } = subject;
  const caption = usualCaption(view.matches, index);
  const [earlier] = memory.captions;
  if (!caption || !earlier || memory.captions.includes(caption) || isVouchedFor(subject)) return undefined;
  if (
    field.type === "money" &&
    phrasesIn(caption, hintsOf(view.page).language).every((one) => hasMeaning([one], "price", "current", "from"))
  )
    return undefined;
  return breakage(
    "new-caption",
    `"${field.name}" stood under ${quoted(earlier)} and is now read from under ${quoted(caption)}.`,
  );
}

/** With no known row left to compare, a column of texts that another field used to have is that field's. */
export function hasSwapped(subject: FieldView): Finding | undefined {
  const { view, known, field } = subject;
  const values =
    field.type === "text" && !isVouchedFor(subject)
      ? spread(view.rows, SAMPLE).flatMap((row) => row[field.name] ?? [])
      : [];
  const shareIn = (name: string): number => {
    const vocabulary = new Set(known.rows.map((row) => row[name]));
    return values.filter((value) => vocabulary.has(value)).length / values.length;
  };
  const other =
    values.length >= 3 && shareIn(field.name) <= 0.1
      ? view.wrapper.fields.find(({ name }) => shareIn(name) >= 0.5)
      : undefined;
  return (
    other &&
    breakage(
      "swapped",
      `"${field.name}" now has the values that "${other.name}" had, such as ${quoted(textOf(values[0]))}.`,
    )
  );
}

/** An old number turns up in another cell by chance, or as yesterday's figure. In most rows of a steady field, it has moved. */
export function hasMoved(subject: FieldView): Finding | undefined {
  const { view, known, field, memory, compared, changed } = subject;
  if (changed.length < Math.max(known.rows.length === 1 ? 1 : 2, 0.3 * compared.length)) return undefined;
  const olds = new Map(changed.map(({ old, match }) => [match.record, textOf(old[field.name])]));
  const attribute = changed[0]?.match.readings[subject.index]?.context.attribute;
  const isNear = ({ start }: Cell): boolean =>
    !isDetail(view.wrapper) || Math.abs(start - (view.matches[0]?.readings[subject.index]?.start ?? 0)) < 200;
  const isLed = memory.captions.includes(usualCaption(view.matches, subject.index) ?? "");
  for (const { cells } of isLed ? [] : columnsOf([...olds.keys()], field.type, attribute)) {
    const holding = [...cells.values()].filter(
      (cell) =>
        !cell.spot.skeleton.former && isNear(cell) && isTyped(cell.text, olds.get(cell.record) as string, field.type),
    );
    const isNewPlace = holding.some((cell) => isUnfamiliar(cell, known));
    const isSale =
      field.type === "money" &&
      changed.every(({ old, row }) => (magnitudeOf(row[field.name]) ?? 0) < (magnitudeOf(old[field.name]) ?? 0));
    // A sale moves the known price aside too. But one factor for every row may as well be a tax taken off.
    const factors = changed.map((survivor) => factorOf(survivor, field.name));
    const isOneFactor =
      changed.length >= 3 && changed.length === compared.length && Math.max(...factors) / Math.min(...factors) < 1.01;
    const fits =
      (meanScore(
        changed.map(({ match }) => match),
        subject.index,
      ) ?? 0) >=
      memory.score - 0.1;
    if (holding.length < 0.8 * changed.length || (isSale && isNewPlace && fits && !isOneFactor)) continue;
    if (isNewPlace || (!memory.echoed && changed.length >= 0.7 * compared.length && (memory.movement ?? 0) < 0.7)) {
      return breakage(
        "moved",
        `"${field.name}" changed in ${counted(changed.length, "row")}, and in ${holding.length} its known value stands in another place.`,
      );
    }
  }
  return undefined;
}

/** For a wrapper that has just been taught: most known prices still stand in their rows, beside the ones that it reads. */
export function takesOtherColumn(view: View, known: Known): boolean {
  return fieldViews(view, known).some((subject) => {
    const { field, index, changed, compared } = subject;
    if (field.type !== "money" || !changed.length || changed.length * 2 < compared.length) return false;
    const cells = unreadColumns(
      changed.map(({ match }) => match),
      subject,
    ).flatMap(cellsOf);
    const stands = ({ old, match }: Survivor): boolean =>
      cells.some(
        (cell) =>
          cell.record === match.record &&
          !cell.spot.skeleton.former &&
          isTyped(cell.text, textOf(old[field.name]), "money"),
      ) &&
      !match.prices?.[index]?.amounts.some(
        ({ role, size }) => role === "former" && size === magnitudeOf(old[field.name]),
      );
    return shareOf(changed, stands) > 0.5;
  });
}

/** The nearest element was taken for the value, and nothing shows that it is the right one. */
export function isGuessed(subject: FieldView): Finding | undefined {
  const { view, field, index, memory, compared, changed } = subject;
  const score = meanScore(view.matches, index);
  if (score === undefined || score > Math.min(0.8, memory.score - 0.15)) return undefined;
  const placeOf = ({ readings, record }: Match): string => cellPlaceOf(readings[index]?.spot, record);
  const doubtful = new Set(changed);
  const confirmed = new Set(compared.filter((survivor) => !doubtful.has(survivor)).map(({ match }) => placeOf(match)));
  const isGuess = (match: Match): boolean =>
    (match.readings[index]?.score ?? 1) <= Math.min(0.7, memory.score - 0.25) && !confirmed.has(placeOf(match));
  const guessed = spread(view.matches.filter(isGuess), 40);
  const isRival = (cell: Cell): boolean => !cell.spot.skeleton.former && !(field.type === "money" && cell.bare);
  const isFarOff =
    field.type === "money" && (median(compared.map((survivor) => factorOf(survivor, field.name))) ?? 1) > 3;
  if (!guessed.length || !(isFarOff || unreadColumns(guessed, subject).flatMap(cellsOf).some(isRival)))
    return undefined;
  return breakage(
    "guessed",
    `The markup of "${field.name}" changed: its values fit ${Math.round(100 * score)}% of their pattern, and no known value confirms them.`,
  );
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
  const isUnlike = ({ old, row }: Survivor): boolean => resemblance(textOf(old[name]), textOf(row[name])) < 0.3;
  const unlike = changed.filter(isUnlike);
  const isOtherForm =
    now.length >= 3 && before.size > 0 && now.filter((form) => !before.has(form)).length >= 0.7 * now.length;
  const variety = new Set(compared.map(({ old }) => textOf(old[name]))).size;
  const isReplaced =
    variety >= 3 &&
    unlike.length >= 0.8 * compared.length &&
    (memory.movement ?? 0) < 0.4 &&
    variety > 0.5 * compared.length;
  if (!(isOtherForm && unlike.length * 2 >= compared.length) && !isReplaced) return undefined;
  const [old, row] = [
    unlike[0]?.old ?? known.rows.find((one) => one[name]),
    unlike[0]?.row ?? view.rows.find((one) => one[name]),
  ];
  return breakage(
    "new-form",
    `"${name}" now has values such as ${quoted(textOf(row?.[name]))} where it had ${quoted(textOf(old?.[name]))}.`,
  );
}

/** For a repaired wrapper: a known text that its record still shows whole must not come back as a piece. */
export function readsOnlyPiece({
  page,
  wrapper,
  survivors,
  missing,
  rows,
  matches,
  pairing,
}: View): Finding | undefined {
  // With a piece of its key, a known row passes for a new one.
  const fresh = rows.flatMap((row, at) => (pairing[at] === -1 ? [{ row, match: matches[at] as Match }] : []));
  const suspects = spread(missing, SAMPLE).flatMap((old) => spread(fresh, SAMPLE).map((one) => ({ ...one, old })));
  for (const { old, row, match } of [...survivors, ...suspects]) {
    for (const [index, { name, type }] of wrapper.fields.entries()) {
      const reading = match.readings[index];
      if (type !== "text" || !reading || reading.context.attribute) continue;
      const [whole, piece] = [textOf(old[name]), textOf(row[name])];
      const rest = whole.length - piece.length;
      if (rest <= 0 || !whole.includes(piece)) continue;
      const { start, end } = match.record.root;
      const around = { start: Math.max(start, reading.start - rest), end: Math.min(end, reading.end + rest) };
      if (shownText(page, around).includes(whole))
        return breakage("piece", `"${name}" is read as ${quoted(piece)} where the page still has ${quoted(whole)}.`);
    }
  }
  return undefined;
}
