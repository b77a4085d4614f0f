// Whether a wrapper still fits a site of which no row is known, as when it comes from a file. With nothing to vouch
// for a value, it must stand as the examples did.

import { hintsOf } from "../../../html/head.ts";
import { lineage, type Page, shownText } from "../../../html/page.ts";
import { shareOf, spread } from "../../../lists.ts";
import { SOME_LEFT_OUT, type WrapperField } from "../../../model/reader.ts";
import { type Reason, reason } from "../../../reasons.ts";
import { counted, quoted } from "../../../text.ts";
import { hidden } from "../../../values/hidden.ts";
import { hasMeaning, phrasesIn } from "../../../values/words/lexicon.ts";
import type { PageRecord } from "../contexts/spots.ts";
import type { Match } from "../match/match-page.ts";
import { saysSoldOutIn } from "../match/prices.ts";
import { cellsOf, columnsOf } from "../suggest/columns.ts";
import { repeatsOn } from "../suggest/main-list.ts";
import { contextsOf, isDetail, type Wrapper } from "../wrapper/wrapper.ts";
import { couldBeRow } from "./likeness.ts";
import { remember, SAMPLE, usualCaption } from "./memory.ts";
import { matchFinder } from "./recall.ts";
import { type FieldView, fieldViews, type Known, unreadColumns, type View, viewOf } from "./view.ts";

/** Below this a value is only the nearest to its context, and below the second it is not even near. */
const [WEAK_SCORE, WRONG_SCORE] = [0.75, 0.5];
const LEAST_LIST_FIT = 0.9;
/** Adverts and notes among the rows are seldom as many as this share of them. */
const MANY = 0.4;
const [MOST_LISTS, LEAST_LISTED] = [3, 3];
/** Beside a list that is this many times as long, the rows are a side box. */
const FEW_BESIDE = 5;

export function misfitsOn(wrapper: Wrapper, pages: Page[]): Reason[] {
  const all = pages.map((page) => viewOf(page, wrapper, [], []));
  const views = all.filter(({ rows }) => rows.length);
  const read = views.map((view) => ({ view, known: { rows: view.rows, memory: remember(view) } }));
  const ofLists = isDetail(wrapper)
    ? []
    : [
        ...all.flatMap((view) => unreadList(view) ?? []),
        ...read.flatMap(({ view, known }) => listMisfits(view, known)),
      ];
  const fields = read.flatMap(({ view, known }) => fieldViews(view, known));
  const ofField = (field: WrapperField): Reason[] => {
    const own = fields.filter((one) => one.field === field);
    // A page about one thing may lack a value that the others have.
    const empty = own.length && own.every(isEmpty) ? `"${field.name}" is empty in most rows.` : undefined;
    const [guessed, caption] = [own.map(guessOf).find(Boolean), own.map(otherCaptionOf).find(Boolean)];
    return Object.entries({ empty, guessed, caption }).flatMap(([rule, evidence]) =>
      evidence ? reason(`${rule} ${field.name}`, evidence) : [],
    );
  };
  return [...ofLists, ...wrapper.fields.flatMap(ofField)];
}

function listMisfits(view: View, known: Known): Reason[] {
  const { page, wrapper, matches, rows } = view;
  const unread = view.leftOut.filter(({ record }) => couldBeRow(record, wrapper, known));
  const misfits: Reason[] = [];
  if (unread.length) {
    const sample = quoted(shownText(page, (unread[0] as Match).record.root));
    const evidence = `It reads ${counted(rows.length, "row")}, and leaves out ${unread.length} more such as ${sample}.`;
    misfits.push(reason(SOME_LEFT_OUT, evidence));
    if (unread.length >= MANY * rows.length) misfits.push(reason("many-left-out", evidence));
  }
  if ((matches[0]?.list?.fit ?? 1) < LEAST_LIST_FIT)
    misfits.push(reason("list-moved", "The list that it finds is in another part of the page."));
  const [main = 0, ...lesser] = unreadOfLists(view, known);
  const missed = Math.max(main, ...lesser.filter((count) => count >= FEW_BESIDE * rows.length));
  if (missed >= Math.max(LEAST_LISTED, MANY * rows.length))
    misfits.push(reason("other-list", `It reads ${counted(rows.length, "row")}, beside a list of ${missed} others.`));
  return misfits;
}

/** For each of the page's likeliest lists, how many of its records could be rows and are not read. */
function unreadOfLists({ page, wrapper, matches }: View, known: Known): number[] {
  const matchAt = matchFinder(matches);
  const around = new Set(matches.flatMap(({ record }) => lineage(record.root)));
  const isMissed = (record: PageRecord): boolean =>
    !around.has(record.root) && !matchAt(record.root) && couldBeRow(record, wrapper, known);
  return repeatsOn(page)
    .slice(0, MOST_LISTS)
    .map(({ records, roots }) => Math.round(shareOf(records, isMissed) * roots.length));
}

/** Many a page keeps "no results" ready in its markup, so the words do not count beside a list of such things. */
function unreadList({ page, rows }: View): Reason | undefined {
  const { records = [], roots = [] } = (!rows.length && repeatsOn(page)[0]) || {};
  const isLikeRow = (record: PageRecord): boolean =>
    columnsOf([record], "text").length >= LEAST_LISTED ||
    columnsOf([record], "money").some((column) => cellsOf(column).some(({ bare }) => !bare));
  return roots.length >= LEAST_LISTED && shareOf(records, isLikeRow) > 0.5
    ? reason("unread-list", `It finds no row there, and the page has a list of ${roots.length}.`)
    : undefined;
}

/** How many of these records hold something else that could be the field's value. */
function withRivals(matches: Match[], subject: FieldView): number {
  const cells = unreadColumns(matches, subject).flatMap(cellsOf);
  const rivals = cells.filter(({ spot, bare }) => !spot.skeleton.former && !(subject.field.type === "money" && bare));
  return new Set(rivals.map(({ record }) => record)).size;
}

function isEmpty(subject: FieldView): boolean {
  const { view, field, index, isFormer } = subject;
  const isPrice = field.type === "money";
  if (isFormer || (field.optional && !isPrice)) return false;
  const matches = spread(view.matches, SAMPLE);
  const lacking = matches.filter((match) => !match.readings[index] && !(isPrice && saysSoldOutIn(match)));
  return (field.optional ? withRivals(lacking, subject) : lacking.length) * 2 > matches.length;
}

function guessOf(subject: FieldView): string | undefined {
  const { view, field, index } = subject;
  const filled = spread(view.matches, SAMPLE).filter(({ readings }) => readings[index]);
  const below = (score: number): Match[] => filled.filter(({ readings }) => (readings[index]?.score ?? 1) <= score);
  const doubted = filled.filter(({ prices }) => view.meanings[index]?.role === "price" && prices?.[index]?.doubt);
  const guesses = Math.max(withRivals(below(WEAK_SCORE), subject), below(WRONG_SCORE).length, doubted.length);
  return guesses && guesses >= MANY * filled.length
    ? `"${field.name}" does not stand as it did, so its values would be guesses.`
    : undefined;
}

function otherCaptionOf({ view, field, index }: FieldView): string | undefined {
  const caption = usualCaption(view.matches, index);
  const learned = contextsOf(view.wrapper, field).flatMap(({ features }) =>
    Object.entries(features).flatMap(([feature, weight]) =>
      weight > 0 ? (/^(?:header|label) (?!\(edge\))(.+)/.exec(feature)?.[1] ?? []) : [],
    ),
  );
  if (!caption || !learned.length || learned.map(hidden).includes(hidden(caption))) return undefined;
  const phrases = field.type === "money" ? phrasesIn(caption, hintsOf(view.page).language) : [];
  const namesPrice = phrases.length > 0 && phrases.every((one) => hasMeaning([one], "price", "current", "from"));
  return namesPrice ? undefined : `"${field.name}" would be read from under ${quoted(caption)}.`;
}
