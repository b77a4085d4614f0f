import { median, shareOf, spread, sumBy } from "../../../lists.ts";
import type { WrapperField } from "../../../model/reader.ts";
import { resemblance, spellingOf } from "../../../rows/spelling.ts";
import { isTyped, typedReadings } from "../../../values/typed.ts";
import { isFigure, magnitudeOf, type Row, textOf } from "../../../values/value.ts";
import { isRate } from "../contexts/figures.ts";
import { Scorer } from "../contexts/scorer.ts";
import { fitsHistory } from "../health/likeness.ts";
import { commonCaption } from "../health/memory.ts";
import { type Cell, type Column, cellsOf } from "../suggest/columns.ts";
import { partnerOf } from "../suggest/sales.ts";
import { contextsOf } from "../wrapper/wrapper.ts";
import { type FieldSearch, oldValues, pricesIn } from "./seek-values.ts";

/** Whether a column's texts are ones that the field has had in other rows, as a brand's are. */
export function isFamiliar(column: Column, { history, field }: FieldSearch): boolean {
  const vocabulary = new Set(history.map((row) => row[field.name]));
  return shareOf(cellsOf(column), ({ text }) => vocabulary.has(text)) >= 0.5;
}

/** Values are evidence, not proof: each sign that a column is the field adds to its weight. */
export function evidenceFor(column: Column, search: FieldSearch): number {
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
  const marked = markedness(cells, search);
  const likeness =
    sumBy(paired, (cell) => likenessTo(cell, held.get(cell.record) as Row, field)) / (paired.length || 1);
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

/** How well cells fit the contexts that the field had. */
function markedness(cells: Cell[], { wrapper, field }: FieldSearch): number {
  const scorers = contextsOf(wrapper, field).map((context) => new Scorer(context, field.type));
  return median(cells.map(({ spot, record }) => Math.max(0, ...scorers.map((one) => one.score(spot, record))))) ?? 0;
}

/** Whether all that speaks for a column of prices is their size: not one known price, a known caption or its markup. */
export function isOnlyNear(column: Column, search: FieldSearch): boolean {
  const { field, held, memory } = search;
  const olds = oldValues(search);
  const cells = spread(cellsOf(column), 60);
  const paired = cells.filter(({ record }) => olds.has(record));
  return (
    field.type === "money" &&
    paired.length > 0 &&
    paired.every((cell) => likenessTo(cell, held.get(cell.record) as Row, field) < 1) &&
    !memory?.captions.includes(commonCaption(cells) ?? "") &&
    markedness(cells, search) < 0.5
  );
}

function sharedWords(a: string, b: string): number {
  const [ours, theirs] = [new Set(a.match(/\p{L}+/gu)), new Set(b.match(/\p{L}+/gu))];
  return [...ours].filter((word) => theirs.has(word)).length / Math.max(ours.size, theirs.size, 1);
}

/** A price has a currency if the known ones had, stands alone in its element, and is struck through if they were. */
function kindBonus(cells: Cell[], search: FieldSearch): number {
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
