import { pageOf } from "../../html/encode.ts";
import { isOrdinaryPage, outlineKept } from "../../html/outline.ts";
import { firstPageOf } from "../../html/pager/extent.ts";
import { nextPageOf } from "../../html/pager/next-page.ts";
import { maxBy, once } from "../../lists.ts";
import type { RawPage } from "../../model/reader.ts";
import {
  breakage,
  doubt,
  type Finding,
  type PageContent,
  type PageNotes,
  type ReadContext,
  type Reading,
  type RowNote,
  type RowsRead,
  readingOf,
} from "../../model/reading.ts";
import type { WrapperVersion } from "../../model/wrapper-version.ts";
import { type Reason, reason } from "../../reasons.ts";
import { fingerprint, layoutOf } from "../../rows/key.ts";
import { counted, quoted } from "../../text.ts";
import { comparable } from "../../values/compare.ts";
import type { Row } from "../../values/value.ts";
import { assess } from "./health/assess.ts";
import { type EmptyPage, isKnownEmpty } from "./health/empty.ts";
import { readsOnlyPiece, takesOtherColumn } from "./health/meaning-checks.ts";
import { type Memory, remember } from "./health/memory.ts";
import { seemsToGoOn, spanOf } from "./health/more-rows.ts";
import { isOtherThing } from "./health/page-checks.ts";
import { recallOf } from "./health/presence.ts";
import { dropZeroPrices, explainedPrices, priceNotesOn, reconsiderPrices } from "./health/prices.ts";
import { hasOnlySoldOut, straysOn } from "./health/strays.ts";
import { type FieldView, type Known, type Survivor, type View, viewOf } from "./health/view.ts";
import { saidToHaveNone, startOfOtherSection } from "./health/whole-list.ts";
import { type Extraction, extractRows } from "./match/extract.ts";
import { linksOfRows } from "./match/links.ts";
import { isDetail, type Wrapper } from "./wrapper/wrapper.ts";

type Given = ReadContext<Wrapper, Memory>;

/** Extracts a page's rows, and tests them against those that were known. */
export function readWithWrapper(raw: RawPage, context: Given): Reading<Memory> {
  const { wrapper, key, isVouched, previous } = context;
  const page = pageOf(raw);
  const extraction = extractRows(wrapper, page, !!previous);
  dropZeroPrices({ ...extraction, wrapper });
  const known = knownOn(extraction, context);
  const viewBy = (rows: Extraction): View =>
    viewOf(page, wrapper, key, known?.rows ?? [], context.known?.isOfOtherWrapper ?? true, rows);
  const whole = viewBy(extraction);
  const section = known && !isVouched ? startOfOtherSection(whole, known) : undefined;
  const view = section ? viewBy(endedAt(extraction, section.at)) : whole;
  const { rows } = view;
  // What the owner has just taught outranks what was known.
  const isTaught = !!isVouched && view.redesigned;
  if (known && !isTaught) reconsiderPrices(view, known);
  const notes = priceNotesOn(view, context.isAccepted ? undefined : known);
  for (const [at, match] of view.matches.entries()) if (notes[at]?.unsure) view.unsure.add(match);
  // The owner's word is for the rows that they saw, and not for a later page that has none.
  const finding = isVouched && (!previous || rows.length) ? undefined : findingOn(view, known, context, notes);
  if (context.findsLinks || lacksLinksForNews(rows, context))
    for (const [at, link] of linksOfRows(page, wrapper, view).entries()) notes[at] = { ...notes[at], link };
  const strays = known && !finding && !isTaught ? straysOn(view, known) : [];
  notes.push(...strays.map(({ note }) => note));
  const content: PageContent = {
    rows: [...rows, ...strays.map(({ row }) => row)],
    explanation: context.explains ? explainedPrices(view, context.explainsRow) : undefined,
    subject: isDetail(wrapper) ? subjectOf(view, known, finding) : undefined,
    recall: finding && known && recallOf(view, { ...known, rows: context.known?.rows ?? [] }),
    pastRows:
      previous && !rows.length
        ? { isSameSite: outlineKept(page, previous.outline) >= 0.5, linksOn: !!nextPageOf(page) }
        : undefined,
  };
  const remark =
    section &&
    reason(
      "other-section",
      `${counted(whole.rows.length - section.at, "row")} under the new heading ${quoted(section.text)} are left out. If they belong to the list, teach one of them.`,
    );
  return readingOf(content, finding, () => ({
    ...notesOn(view, context),
    ...wayOn(view, context),
    notes,
    remark: remark ?? lateStart(view, context),
    takesOtherColumn: isTaught && !!known && takesOtherColumn(view, known),
  }));
}

/** An alert is to lead to its row's page even where no column does. Links are left unread while the rows stay the same. */
const lacksLinksForNews = (rows: Extraction["rows"], { wrapper, known }: Given): boolean =>
  !!known &&
  !isDetail(wrapper) &&
  !wrapper.fields.some(({ type }) => type === "link") &&
  JSON.stringify(rows) !== JSON.stringify(known.rows);

const endedAt = ({ rows, matches, ...rest }: Extraction, end: number): Extraction => ({
  ...rest,
  rows: rows.slice(0, end),
  matches: matches.slice(0, end),
  endsEarly: true,
});

/**
 * Puts a column's fault down to its values, where that leaves something to go on with: always for a column that nobody
 * asked for, and for another once a repair has failed. The rows in which it may be wrong get a note.
 */
function isPutDown(
  { view, field, isFormer }: FieldView,
  { kind, reason: why }: Finding,
  context: Given,
  notes: RowNote[],
): boolean {
  const { name, type, suggested } = field;
  if (context.key.includes(name) || !(suggested || (context.isBeyondRepair && kind === "broken"))) return false;
  const olds = new Map(view.survivors.map(({ row, old }) => [row, old]));
  const doubted = [...view.rows.entries()].filter(([, row]) =>
    olds.has(row) ? comparable(olds.get(row)?.[name], type) !== comparable(row[name], type) : !suggested,
  );
  const isWhatIsWatched = (type === "money" && !isFormer) || view.wrapper.fields.length - context.key.length < 2;
  if (!suggested && (!doubted.length || (isWhatIsWatched && doubted.length * 2 > view.rows.length))) return false;
  for (const [at] of doubted) notes[at] = { ...notes[at], unsure: { ...notes[at]?.unsure, [name]: why } };
  return true;
}

const listsByKey = once((_wholeList: Row[]) => new Map<string, Row>());

/** A page of a list is judged by the rows that it had, and by those that have moved onto it from others. */
function knownOn({ rows: found }: Extraction, { known, wrapper, key, version }: Given): Known | undefined {
  if (!known?.memory) return undefined;
  const memory = known.isOfOtherWrapper ? withVouchedCaptions(known.memory, version.captions) : known.memory;
  if (!known.wholeList) return { rows: known.rows, memory, url: known.url };
  const fields = layoutOf(wrapper.fields, key).key;
  const byKey = listsByKey(known.wholeList);
  if (!byKey.size) for (const row of known.wholeList) byKey.set(fingerprint(row, fields), row);
  const here = found.map((row) => byKey.get(fingerprint(row, fields))).filter((row) => row !== undefined);
  return { rows: [...new Set([...known.rows, ...here])], memory, isPart: true, url: known.url };
}

/** A page whose price moved in a redesign cannot vouch for its new label. The pages that the wrapper came from can. */
function withVouchedCaptions(memory: Memory, vouched: WrapperVersion["captions"]): Memory {
  const fields = Object.entries(memory.fields).map(([name, field]) => [
    name,
    { ...field, captions: [...field.captions, ...(vouched?.[name] ?? [])] },
  ]);
  return { ...memory, fields: Object.fromEntries(fields) };
}

function findingOn(view: View, known: Known | undefined, context: Given, notes: RowNote[]): Finding | undefined {
  const { empty, version, isOneOfMany } = context;
  if (!view.rows.length && empty && isKnownEmpty(view.page, empty as EmptyPage))
    return known?.rows.length ? doubt("empty-list", "The list is empty.") : undefined;
  if (!known) {
    // Rows that are offered in place of results are what the owner chose, unless the list was taken to be empty.
    const none = context.known || !view.rows.length ? saidToHaveNone(view) : undefined;
    return view.rows.length || none
      ? none
      : breakage("no-rows", "The wrapper finds no row on this page, which it has not read before.");
  }
  if (hasOnlySoldOut(view, known)) return undefined;
  // A repair is verified on the pages that failed. The watch's other pages meet its wrapper only now.
  const isUntried = view.redesigned && version.origin === "repaired";
  return (
    (isOneOfMany ? isOtherThing(view) : undefined) ??
    (isUntried ? readsOnlyPiece(view) : undefined) ??
    assess(view, known, (field, finding) => isPutDown(field, finding, context, notes))
  );
}

function subjectOf(
  { page, rows, survivors, layout }: View,
  known: Known | undefined,
  finding?: Finding,
): PageContent["subject"] {
  if (!rows.length) return finding?.kind === "unusable" && isOrdinaryPage(page) ? "none" : undefined;
  const isKnown = ({ old, row }: Survivor): boolean => fingerprint(old, layout.key) === fingerprint(row, layout.key);
  return !known?.rows.length || survivors.some(isKnown) ? "same" : "other";
}

/** The method is the number of the pattern that most rows matched. */
function notesOn(view: View, { known, isVouched, isBeyondRepair }: Given): PageNotes<Memory> {
  const { matches, rows, wrapper } = view;
  const wins = (index: number): number => matches.filter(({ pattern }) => pattern === wrapper.patterns[index]).length;
  const method = String(maxBy(wrapper.patterns.keys(), wins) ?? 0);
  // Remembering a page takes longer than reading its rows, and is wasted while those stay as they are.
  const isUnchanged =
    !isVouched && !view.redesigned && method === known?.method && JSON.stringify(rows) === JSON.stringify(known.rows);
  if (!rows.length) return { method, memory: known?.memory ?? null };
  if (known?.memory && (isUnchanged || isBeyondRepair)) return { method, memory: known.memory };
  return { method, memory: remember(view, (!isVouched && known?.memory) || undefined) };
}

function wayOn(view: View, { previous, known }: Given): Pick<RowsRead, "next" | "hasScriptPager"> {
  const { page, matches, wrapper, endsEarly } = view;
  if (!matches.length || isDetail(wrapper) || endsEarly) return {};
  const next = nextPageOf(page, spanOf(matches));
  const hasScriptPager = !next && !previous && seemsToGoOn(view, known?.memory?.countWords, !known?.wholeList);
  return { next, hasScriptPager };
}

function lateStart({ page, wrapper }: View, { previous }: Given): Reason | undefined {
  const url = previous || isDetail(wrapper) ? undefined : firstPageOf(page);
  const evidence = "The list begins before this page, and its earlier rows are not read.";
  return url ? reason("late-start", evidence, { do: "start-at", url }) : undefined;
}
