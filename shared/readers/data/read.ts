import { pagingOf } from "../../data/paging.ts";
import { DataError } from "../../data/tree.ts";
import { cutShort } from "../../html/cut-short.ts";
import { pageOf } from "../../html/encode.ts";
import { nextPageOf } from "../../html/pager/next-page.ts";
import type { RawPage } from "../../model/reader.ts";
import {
  doubt,
  type Finding,
  NO_RESULTS,
  type PageContent,
  type ReadContext,
  type Reading,
  type RowNote,
  type RowsRead,
  readingOf,
  unusable,
} from "../../model/reading.ts";
import { reason } from "../../reasons.ts";
import { layoutOf } from "../../rows/key.ts";
import { comparable } from "../../values/compare.ts";
import { isFigure, type Row } from "../../values/value.ts";
import { explainedData } from "./explain.ts";
import { type Document, documentOf, extractData, mainPriceOf } from "./extract.ts";
import { holesIn } from "./failure.ts";
import { faultsOf } from "./field-health.ts";
import { isEmpty, listFinding, type Sighting, sightingsOf, type View } from "./health.ts";
import { linksOfRecords } from "./row-links.ts";
import { type DataMemory, keepKnownTimes, missingFrom, remember, survivorsOf } from "./survivors.ts";
import type { DataWrapper } from "./wrapper.ts";

type Given = ReadContext<DataWrapper, DataMemory>;

/** Extracts the rows of some data, and tests them against those that were known. */
export function readData(raw: RawPage, context: Given): Reading<DataMemory> {
  let view: View;
  try {
    view = viewOf(documentOf(raw), context);
  } catch (error) {
    if (!(error instanceof DataError)) throw error;
    return {
      ...unusable(error.rule, error.message),
      refetch: error.rule !== "page-limit",
      rows: [],
    } as Reading<DataMemory>;
  }
  const { known, isVouched, previous } = context;
  const isTrusted = !!isVouched && (!previous || view.rows.length > 0);
  const sightings = isTrusted && (known?.isOfOtherWrapper ?? true) ? [] : sightingsOf(view);
  const notes = new Map<Row, RowNote>(view.rows.flatMap(({ row, terms }) => (terms ? [[row, { terms }]] : [])));
  const ofList = isTrusted ? undefined : findingOnList(raw, view, sightings, context);
  const isJudged = !context.isAccepted && view.rows.length > 0 && (!ofList || ofList.kind === "doubtful");
  const ofFields = isJudged ? findingOnFields(view, context, notes) : undefined;
  const finding = ofFields?.kind === "broken" ? ofFields : (ofList ?? ofFields);
  const strays = finding?.kind === "broken" ? [] : sightings.filter(({ isOldList }) => isOldList);
  for (const stray of strays) notes.set(stray.old, noteOnStray(stray, view));
  const links = context.findsLinks ? linksOfRecords(view.rows, view.wrapper, view.document) : [];
  for (const [at, { row }] of links.length ? view.rows.entries() : [])
    notes.set(row, { ...notes.get(row), link: links[at] });
  const rows = [...view.rows.map(({ row }) => row), ...strays.map(({ old }) => old)];
  const explanation = context.explains ? explainedData(view, notes, context.explainsRow) : undefined;
  return readingOf(
    { rows, explanation, ...contentOf(view, context, finding && sightings) },
    isTrusted ? undefined : finding,
    () => {
      const { memory, ...way } = wayOn(raw, view, context);
      return {
        memory,
        method: view.document.data.format,
        ...way,
        notes: notes.size ? rows.map((row) => notes.get(row) ?? null) : undefined,
      };
    },
  );
}

function viewOf(document: Document, { wrapper, key: names, known }: Given): View {
  const { rows, leftOut } = extractData(wrapper, document);
  const { key } = layoutOf(wrapper.fields, names);
  const olds = known?.rows ?? [];
  const [only] = olds;
  const isAlone = wrapper.kind === "detail";
  const survivors = isAlone
    ? rows.flatMap((one) => (only ? { ...one, old: only } : []))
    : survivorsOf(rows, known?.wholeList ?? olds, key);
  keepKnownTimes(survivors);
  return {
    ...{ wrapper, document, key, rows, leftOut, survivors, known: olds, memory: known?.memory ?? undefined },
    missing: isAlone && rows.length ? [] : missingFrom(rows, olds, key),
  };
}

function findingOnList(
  raw: RawPage,
  view: View,
  sightings: Sighting[],
  { empty, previous, isBelieved }: Given,
): Finding | undefined {
  const { wrapper, document, rows, known } = view;
  const { format } = document.data;
  if (!rows.length && format === "html" && !sightings.length) {
    if (wrapper.source !== "html")
      return { ...unusable("no-data", "The answer is a web page, where it was data."), refetch: true };
    if (!pageOf(raw).ended && !isEmpty(view)) return cutShort(pageOf(raw));
  }
  const finding = listFinding(view, sightings) ?? (isBelieved ? undefined : findingOnHoles(view));
  if (finding?.reason.rule !== NO_RESULTS || previous || !empty) return finding;
  return known.length ? doubt("empty-list", "The list is empty.") : undefined;
}

function findingOnHoles({ wrapper, document, leftOut, missing, memory }: View): Finding | undefined {
  if (!missing.length || holesIn(wrapper, document, leftOut) <= (memory?.holes ?? 0)) return undefined;
  const evidence = "Known rows are missing, and the list has empty or failed entries in their place.";
  return { ...unusable("entries-failed", evidence), refetch: true };
}

/** A fault is put down to its values in a column that nobody asked for, and in another once a repair has failed. */
function findingOnFields(view: View, context: Given, notes: Map<Row, RowNote>): Finding | undefined {
  const olds = new Map(view.survivors.map(({ row, old }) => [row, old]));
  const findings: Finding[] = [];
  for (const field of view.wrapper.fields)
    for (const { finding, why, rows } of faultsOf(field, view)) {
      const { name, type, suggested } = field;
      const isWhatIsWatched =
        field === mainPriceOf(view.wrapper.fields) || view.wrapper.fields.length - view.key.length < 2;
      const isSpared =
        !view.key.includes(field) && (suggested || !isWhatIsWatched || rows.length * 2 <= view.rows.length);
      if (finding && !(finding.kind === "broken" && context.isBeyondRepair && isSpared)) findings.push(finding);
      else
        for (const row of rows)
          if (!olds.has(row) || comparable(olds.get(row)?.[name], type) !== comparable(row[name], type))
            notes.set(row, { ...notes.get(row), unsure: { ...notes.get(row)?.unsure, [name]: why } });
    }
  return findings.find(({ kind }) => kind === "broken") ?? findings[0];
}

const ELSEWHERE = reason("row-elsewhere", "The row has moved to another list of the data, with other values.");

function noteOnStray({ isWhole }: Sighting, { wrapper }: View): RowNote {
  const names = wrapper.fields.filter(isFigure).map(({ name }) => name);
  return isWhole || !names.length ? {} : { unsure: Object.fromEntries(names.map((name) => [name, ELSEWHERE])) };
}

function contentOf(view: View, { previous }: Given, sightings: Sighting[] | undefined): Omit<PageContent, "rows"> {
  const { wrapper, rows, known, missing } = view;
  const found = known.length - missing.length;
  return {
    terms: previous ? undefined : {},
    subject: wrapper.kind === "detail" && rows.length ? "same" : undefined,
    recall: sightings && known.length ? { known: known.length, present: found + sightings.length, found } : undefined,
    pastRows: previous && !rows.length ? { isSameSite: isEmpty(view), linksOn: false } : undefined,
  };
}

type WayOn = Pick<RowsRead<DataMemory>, "memory" | "next" | "isNextGuessed" | "hasScriptPager">;

function wayOn(
  raw: RawPage,
  { wrapper, document, rows, leftOut, memory: earlier, survivors, missing }: View,
  context: Given,
): WayOn {
  const { known, previous, body, isBeyondRepair } = context;
  const isUnchanged = (): boolean =>
    !missing.length &&
    survivors.length === rows.length &&
    survivors.every(({ old, row }) => JSON.stringify(old) === JSON.stringify(row));
  const isKept = earlier && (!rows.length || isBeyondRepair || (!known?.isOfOtherWrapper && isUnchanged()));
  const memory = isKept ? earlier : remember(rows, wrapper.fields, document);
  const [first] = rows;
  if (!first || !raw.url || wrapper.kind === "detail") return { memory };
  const linked = raw.next ?? (document.data.format === "html" ? nextPageOf(pageOf(raw)) : undefined);
  const { progress, next, isGuess, goesOn } = pagingOf(
    document.data,
    first.pattern.list,
    { url: raw.url, body, linked },
    previous?.progress,
  );
  return {
    memory: { ...memory, progress, holes: holesIn(wrapper, document, leftOut) || undefined },
    next,
    isNextGuessed: isGuess,
    hasScriptPager: goesOn && (!next || isGuess),
  };
}
