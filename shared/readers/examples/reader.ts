import { InputError } from "../../errors.ts";
import { pageOf } from "../../html/encode.ts";
import { shownText } from "../../html/page.ts";
import { nextPageOf } from "../../html/pager/next-page.ts";
import type {
  Correction,
  Extracted,
  RawPage,
  Reader,
  Repair,
  RowsPreview,
  Taught,
  TeachContext,
  Teaching,
} from "../../model/reader.ts";
import type { KnownPage } from "../../model/reading.ts";
import { reason } from "../../reasons.ts";
import { inferKey } from "../../rows/key.ts";
import { describeWrapper } from "./describe.ts";
import { correct } from "./generalise/correct.ts";
import { coversExamples } from "./generalise/learn.ts";
import { describeEmpty } from "./health/empty.ts";
import { misfitsOn } from "./health/fit.ts";
import type { Memory } from "./health/memory.ts";
import { withCaptions } from "./health/view.ts";
import { wrapperFrom } from "./learn.ts";
import { extractRows } from "./match/extract.ts";
import { readWithWrapper } from "./read.ts";
import { type FailedPage, repairWhatWasAskedFor } from "./repair/repair.ts";
import { hideWrapper } from "./wrapper/hide.ts";
import { isDetail, type Wrapper } from "./wrapper/wrapper.ts";

/** Reads lists and detail pages with a wrapper that was induced from example rows. */
export const examplesReader: Reader<Wrapper, Memory> = {
  suits: () => true,
  learn,
  keyFor: inferKey,
  read: readWithWrapper,
  nextPage: (raw) => nextPageOf(pageOf(raw)),
  covers: (pages, examples) => coversExamples(pages.map(pageOf), examples),
  captionsOn: (wrapper, page) => withCaptions(wrapper, pageOf(page), []).captions,
  teach,
  repair: repairFrom,
  extract,
  preview,
  describe: describeWrapper,
  misfits: (wrapper, pages) => misfitsOn(wrapper, pages.map(pageOf)),
  hide: hideWrapper,
};

function learn(raws: RawPage[], teaching: Teaching): Wrapper {
  const pages = raws.map(pageOf);
  try {
    return wrapperFrom(pages, teaching);
  } catch (error) {
    const isOnLaterPage = !coversExamples(pages, teaching.examples ?? []) && pages.some((page) => nextPageOf(page));
    if (!(error instanceof InputError && isOnLaterPage)) throw error;
    throw new InputError(`${error.message} The list has further pages, and the examples must be on its first.`, error);
  }
}

function teach(raw: RawPage, correction: Correction, context: TeachContext<Wrapper, Memory>): Taught<Wrapper> {
  const { wrapper, key, lastWithRows } = context;
  const page = pageOf(raw);
  if (!correction.empty) return withCaptions(correct(wrapper, page, correction, key), page, key);
  const { length } = extractRows(wrapper, page).rows;
  if (length)
    throw new InputError(`The list is not empty: the wrapper finds ${length} rows.`, { remedy: { do: "strike-out" } });
  return {
    accepted: reason("empty-accepted", "The empty list was accepted."),
    empty: describeEmpty(page, lastWithRows && pageOf(lastWithRows)),
  };
}

/** From all pages together if they are detail pages; else, or if one of them spoils it, from each alone. */
function repairFrom(
  wrapper: Wrapper,
  key: string[],
  given: { page: RawPage; known: KnownPage<Memory> }[],
): Repair<Wrapper> {
  const failures = given.flatMap(({ page, known: { rows, memory } }) =>
    memory ? { page: pageOf(page), known: { rows, memory } } : [],
  );
  const groups = [
    ...(isDetail(wrapper) && failures.length > 1 ? [failures] : []),
    ...failures.slice(0, 3).map((one) => [one]),
  ];
  let first: Repair<Wrapper> | undefined;
  for (const group of groups) {
    const result = repairWhatWasAskedFor(wrapper, key, group);
    if ("wrapper" in result) return { ...result, ...withCaptions(result.wrapper, (group[0] as FailedPage).page, key) };
    first ??= result;
  }
  return first ?? { tried: "nothing, because no row of this page is known" };
}

function extract(wrapper: Wrapper, page: RawPage): Extracted {
  const { rows, leftOut, matches, meanings } = extractRows(wrapper, pageOf(page), true);
  const doubts = matches.flatMap(({ prices = [] }) =>
    prices.flatMap((read, at) => (meanings[at] && read?.doubt) || []),
  );
  return { rows, leftOut: leftOut.length, doubts };
}

function preview(wrapper: Wrapper, pages: RawPage[]): RowsPreview {
  const extractions = pages.map((raw) => extractRows(wrapper, pageOf(raw)));
  return {
    rows: extractions.flatMap(({ rows }) => rows),
    patterns: describeWrapper(wrapper, extractions),
    leftOut: extractions.flatMap(({ leftOut }) => leftOut).map(({ record }) => shownText(record.page, record.root)),
  };
}
