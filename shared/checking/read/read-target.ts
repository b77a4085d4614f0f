import type { Capture } from "../../model/check.ts";
import type { Finding, RowsRead } from "../../model/reading.ts";
import { SIGNED_OUT } from "../../model/terms.ts";
import { type FetchedBody, isMissing } from "../../ports/fetcher.ts";
import { shapeOf } from "../../readers/traits.ts";
import { prefixed, reason } from "../../reasons.ts";
import { runJob } from "../jobs/run-job.ts";
import { type CheckContext, knownPage, readContextOf } from "./context.ts";
import { type End, Ending } from "./ending.ts";
import { isShort, type Link, type ListProgress, linkAfter, listFrom, templateLink } from "./list.ts";
import { lostSearchOf } from "./lost-search.ts";
import type { PageSource } from "./pages.ts";
import { afterSecondFetch, isGone, type PageResult, readFetched } from "./read-page.ts";
import { switchOf } from "./terms.ts";

/** `page` is the last one that was fetched. `paused`: the source had no time for more. */
export type ListResult = { list: ListProgress; page: PageResult } & (
  | { end: "read" }
  | { end: "paused" }
  | { end: "gone" }
  | { end: "failed"; finding: Finding }
);

export interface ReadOptions {
  /** From a reading that was paused. */
  begun?: ListProgress | undefined;
  /** The owner's word stands in for the health test. */
  isVouched?: boolean;
  /** It also settles `all` doubts about values, or only makes other `terms` count from now on. */
  accepts?: "all" | "terms" | undefined;
  isBeyondRepair?: boolean;
  /** The list has ended early for so long that it is taken to end there. */
  believesEnd?: boolean;
}

const SCRIPT_PAGER = reason("script-pager", "The list goes on, with no address to follow, so only its start is read.", {
  do: "give-template",
});

/**
 * The one way from a target's pages to its rows, for adding, checking, teaching, repairing and replaying. It reads and
 * judges page by page, and stops at the end, on a loop, at the watch's limit or at the first page that fails.
 */
export async function readTarget(
  source: PageSource,
  context: CheckContext,
  options: ReadOptions = {},
): Promise<ListResult> {
  const { isVouched = false, accepts, begun: list = listFrom(context.target.url) } = options;
  list.acceptsTerms = accepts && true;
  const { pageTemplate, maxPages } = context.watch.settings;
  const { parts } = list;
  const ending = new Ending(parts, context);
  for (;;) {
    const [link, index] = [list.next as Link, parts.length];
    const page = await readPage(source, context, list, options);
    const { reading } = page;
    source.onRead?.(link.url, page);
    if (!isVouched && isGone(page, context)) return { end: "gone", list, page };
    const isLost = isVouched && link.by === "memory" && reading.kind !== "rows";
    const isPassed = index > 0 && (ending.isPassed(page, link) || isLost);
    if (isPassed)
      list.next = link.isTrial ? templateLink(pageTemplate as string, parts[0]?.url as string, link.url) : undefined;
    else if (reading.kind === "rows") take(list, page, reading, context);
    else {
      const why = prefixed(index ? `Page ${index + 1} of the list failed. ` : "", reading.reason);
      return { end: "failed", list, page, finding: { kind: reading.kind, reason: why } };
    }

    if (!list.next) {
      const end = ending.verdict(isPassed ? link : undefined);
      const isBelieved = (isVouched || options.believesEnd) && end.end === "open";
      if (parts.at(-1)?.hasScriptPager && !end.fault && !pageTemplate)
        return ended(list, page, { end: "cut", remark: context.watch.settings.render ? undefined : SCRIPT_PAGER });
      return ended(list, page, isBelieved ? { end: "closed", overruns: link.by === "page" } : end);
    }
    if (parts.length >= maxPages) {
      const evidence = `The list ${list.next.by === "page" ? "goes on" : "may go on"} after page ${parts.length}, where its limit cut it.`;
      return ended(list, page, {
        end: "cut",
        remark: reason("most-pages", evidence, { do: "raise", option: "maxPages" }),
      });
    }
    if (!(await source.hasTime())) return { end: "paused", list, page };
  }
}

/** A list's next page. It is fetched twice where that may settle something. */
async function readPage(
  source: PageSource,
  context: CheckContext,
  { parts, next }: ListProgress,
  { isVouched = false, accepts, isBeyondRepair = false, believesEnd = false }: ReadOptions,
): Promise<PageResult> {
  const previous = parts.at(-1)?.memory ?? undefined;
  const told = {
    ...readContextOf(context, parts.length),
    previous,
    isVouched,
    isBeyondRepair,
    isBelieved: believesEnd,
    isAccepted: accepts === "all",
  };
  async function fetch(): Promise<PageResult> {
    const fetched = await source.get((next as Link).url, parts.length);
    const page = await readFetched(source, fetched, context.watch, told);
    const lost = parts.length || isVouched ? undefined : lostSearchOf(page, context);
    if (lost) return { ...page, reading: { rows: page.reading.rows, ...lost, kind: "unusable" } };
    const other = parts.length || (isVouched && !accepts) ? undefined : switchOf(page.reading, told.known, context);
    if (!other) return page;
    // What was known on other terms is no measure of this page.
    if (accepts && other.reason.rule !== SIGNED_OUT)
      return isVouched ? page : readFetched(source, fetched, context.watch, { ...told, known: undefined });
    return { ...page, reading: { rows: page.reading.rows, ...other, kind: "switched" } };
  }
  const first = await fetch();
  const isWorthSecond =
    first.reading.kind !== "rows" && first.reading.refetch && source.isLive && !isGone(first, context);
  return isWorthSecond ? afterSecondFetch(first, await fetch(), context) : first;
}

/** Adds a trusted page to the list, and finds the way on. */
function take(
  list: ListProgress,
  { fetched, capture, remark }: PageResult,
  reading: RowsRead,
  context: CheckContext,
): void {
  const { watch, wrapper, snapshot } = context;
  const { rows, memory, method, isGuess, next, isNextGuessed, notes, terms, takesOtherColumn, hasScriptPager } =
    reading;
  const { url, by } = list.next as Link;
  const known = knownPage(context, list.parts.length)?.rows.length ?? 0;
  list.parts.push({ url, by, rows, memory, method, isGuess, notes, terms, takesOtherColumn, hasScriptPager });
  list.captures.push(capture as Capture);
  list.remarks.push(...[remark, reading.remark, fetched.ok && fetched.remark].flatMap((one) => one || []));
  const isFull = by === "page" ? rows.length >= known : !isShort(list.parts, snapshot);
  const position = {
    asked: list.parts.map((part) => part.url),
    url: (capture as Capture).url,
    next,
    isNextGuessed,
    isFull,
  };
  list.next = rows.length && shapeOf(watch, wrapper).isList ? linkAfter(position, context) : undefined;
}

function ended(list: ListProgress, page: PageResult, { remark, fault, ...end }: End): ListResult {
  if (!fault)
    return { end: "read", page, list: { ...list, ...end, remarks: [...list.remarks, ...(remark ? [remark] : [])] } };
  const first = { ...page, capture: list.captures[0] ?? null, reading: { ...page.reading, recall: undefined } };
  return { end: "failed", list: { ...list, parts: [] }, page: first, finding: { kind: "unusable", reason: fault } };
}

/** Pages of a list that were fetched and not read. `isWhole` is false if the list may have more of its own. */
export interface UnreadPages {
  captures: Capture[];
  last: FetchedBody;
  isWhole: boolean;
}

/**
 * Follows a list on from `first`, the last page that was `asked` for, until `isEnough`. Without rows, nothing shows where
 * a list ends whose pages are all linked or counted onward, so it stops two pages after the last that was known.
 */
export async function followPager(
  source: PageSource,
  context: CheckContext,
  asked: string[],
  first: FetchedBody,
  isEnough: (page: FetchedBody) => boolean = () => false,
): Promise<UnreadPages> {
  const { watch, wrapper, snapshot } = context;
  const most = Math.min(watch.settings.maxPages, (snapshot?.pages?.length ?? 1) + 2);
  const pages = { captures: [] as Capture[], last: first };
  while (shapeOf(watch, wrapper).isList && !isEnough(pages.last)) {
    const next = await runJob(source, "nextPage", { reader: watch.reader, pages: [pages.last] });
    const link = linkAfter({ asked, url: pages.last.url, next }, context);
    if (!link) break;
    if (asked.length >= most) return { ...pages, isWhole: most === watch.settings.maxPages || link.by !== "page" };
    if (!(await source.hasTime())) return { ...pages, isWhole: false };
    const { fetched, capture } = await source.get(link.url, asked.push(link.url) - 1);
    if (!fetched.ok) return { ...pages, isWhole: isMissing(fetched) };
    pages.captures.push(capture as Capture);
    pages.last = fetched;
  }
  return { ...pages, isWhole: true };
}
