import type { Page } from "../../html/page.ts";
import { hasNumberedControls } from "../../html/pager/pagers.ts";
import { maxBy } from "../../lists.ts";
import type { Finding } from "../../model/finding.ts";
import type { Capture, Snapshot } from "../../model/records.ts";
import { remember } from "../../readers/examples/health/memory.ts";
import type { View } from "../../readers/examples/health/view.ts";
import { isDetail } from "../../readers/examples/wrapper/wrapper.ts";
import { type CheckContext, type Judgement, judge } from "../judge.ts";
import { examine, type PageResult } from "../look.ts";
import type { PageSource } from "../sources.ts";
import { type End, Ending } from "./ending.ts";
import { linkAfter } from "./links.ts";
import { pageStandards, snapshotOfPage } from "./page-standard.ts";
import { isShort, type Link, type ListProgress } from "./pass.ts";
import { templateLink } from "./template.ts";

const SCRIPT_PAGER =
  "Only the first page is read, as its pager has no address to follow. If the pages have addresses, give their form, as in --page-template '?page={n}'.";

export interface ListResult {
  /** `paused`: the source had no time for more. */
  end: "read" | "paused" | "failed";
  pass: ListProgress;
  /** The last page that was looked at. */
  look: PageResult;
  fault?: Finding | undefined;
}

/**
 * Reads a target page by page, and judges each. It stops at the end, on a loop, at the watch's limit or at the first
 * page that fails. With `isVouched`, the owner's word stands in for the health test.
 */
export async function walk(
  source: PageSource,
  standard: CheckContext,
  pass: ListProgress,
  isVouched = false,
): Promise<ListResult> {
  const { watch } = standard;
  const { parts } = pass;
  const standardOf = pageStandards(standard);
  const ending = new Ending(parts, standard);
  for (;;) {
    const [link, index] = [pass.next as Link, parts.length];
    const judgeOf = (page: Page): Judgement => {
      const judgement = judge(page, standardOf(page, index));
      return isVouched && (!index || judgement.view.rows.length) ? { ...judgement, finding: undefined } : judgement;
    };
    const look = await examine(() => source.get(link.url, index), judgeOf, source.isLive);
    const { fault } = look;
    const isPassed = index > 0 && (ending.isPassed(look, link) || (isVouched && link.by === "memory" && !!fault));
    if (isPassed) {
      pass.next = link.isTrial
        ? templateLink(watch.pageTemplate as string, parts[0]?.url as string, link.url)
        : undefined;
    } else if (fault) {
      const reason = index ? `Page ${index + 1} of the list failed. ${fault.reason}` : fault.reason;
      return { end: "failed", pass, look, fault: { ...fault, reason } };
    } else take(pass, look, standard, isVouched);
    if (!pass.next) {
      const end = ending.verdict(isPassed ? link : undefined);
      return ended(pass, look, isVouched && end.end === "open" ? { end: "closed", overruns: link.by === "page" } : end);
    }
    if (parts.length >= watch.maxPages) {
      const goesOn = pass.next.by === "page" ? "goes on" : "may go on";
      return ended(pass, look, {
        end: "cut",
        remark: `The list ${goesOn} after page ${parts.length}, where --max-pages cut it.`,
      });
    }
    if (!(await source.hasTime())) return { end: "paused", pass, look };
  }
}

/** Adds a trusted page to the pass, and finds the way on. */
function take(pass: ListProgress, look: PageResult, standard: CheckContext, isVouched: boolean): void {
  const { parts } = pass;
  const { snapshot, wrapper, watch } = standard;
  const { view } = look.judgement as Judgement;
  const { matches, rows, page } = view;
  const { url, by } = pass.next as Link;
  const known = snapshot && snapshotOfPage(snapshot, parts.length);
  const wins = (index: number): number => matches.filter(({ pattern }) => pattern === wrapper.patterns[index]).length;
  const pattern = maxBy(wrapper.patterns.keys(), wins) ?? 0;
  const isAsBefore = known && (!rows.length || (!isVouched && isUnchanged(view, pattern, known)));
  const memory = isAsBefore ? known.memory : remember(view, isVouched ? undefined : known?.memory);
  parts.push({ url, by, rows, memory, pattern });
  pass.captures.push(look.capture as Capture);
  pass.remarks.push(...[look.remark, look.fetched.ok && look.fetched.remark].flatMap((remark) => remark || []));
  const [first, last] = [matches[0], matches.at(-1)];
  const span = first && last && { start: first.record.root.start, end: last.record.root.end };
  const isFull = by === "page" ? rows.length >= (known?.rows.length ?? 0) : !isShort(parts, snapshot);
  const position = { asked: parts.map((part) => part.url), page, rows: span, isFull };
  const isListing = !!span && !isDetail(wrapper);
  pass.next = isListing ? linkAfter(position, standard) : undefined;
  const isAlone = isListing && !pass.next && parts.length === 1 && !watch.render;
  if (isAlone && hasNumberedControls(page, span)) pass.remarks.push(SCRIPT_PAGER);
}

/** Remembering a page takes longer than reading its rows, and is wasted while those stay as they are. */
function isUnchanged({ rows, redesigned }: View, pattern: number, known: Snapshot): boolean {
  const isSameReading = !redesigned && pattern === known.pattern && rows.length === known.rows.length;
  return isSameReading && JSON.stringify(rows) === JSON.stringify(known.rows.map(({ row }) => row));
}

function ended(pass: ListProgress, look: PageResult, { remark, fault, ...end }: End): ListResult {
  if (!fault)
    return { end: "read", look, pass: { ...pass, ...end, remarks: [...pass.remarks, ...(remark ? [remark] : [])] } };
  const first = { ...look, capture: pass.captures[0] ?? null };
  return { end: "failed", pass: { ...pass, parts: [] }, look: first, fault: { kind: "unusable", reason: fault } };
}
