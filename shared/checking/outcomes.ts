import { PageError } from "../errors.ts";
import type { Capture } from "../model/check.ts";
import { waitingOf } from "../model/job.ts";
import { isMissing } from "../ports/fetcher.ts";
import type { World } from "../ports/world.ts";
import { DAY_MS } from "../time.ts";
import type { Outcome } from "./commit/commit.ts";
import { onOtherTerms, withoutRows } from "./commit/next-snapshot.ts";
import type { CheckContext } from "./read/context.ts";
import type { PageSource } from "./read/pages.ts";
import type { PageResult } from "./read/read-page.ts";
import { followPager, type ListResult } from "./read/read-target.ts";
import { believed } from "./waiting.ts";

// How a check ends whose page gave no rows.

/** The shorter is for a page that once had rows, or was read only once and may have been a passing error. */
const BLANK_RESTS_MS = [3 * DAY_MS, 30 * DAY_MS];

/** A finder also finds articles, files, dead links and what robots.txt forbids. */
export function isBlank({ page: { fetched, reading } }: ListResult, { target, snapshot }: CheckContext): boolean {
  if (!target.found || snapshot?.rows.length) return false;
  if (fetched.ok) return reading.kind === "rows" && !reading.rows.length;
  return isMissing(fetched) || fetched.failure === "not-html" || fetched.failure === "robots";
}

export function blankOutcome({ clock }: World, { capture }: PageResult, context: CheckContext): Outcome {
  const restsUntilMs = clock.nowMs() + (BLANK_RESTS_MS[context.snapshot && !context.target.healthy ? 1 : 0] as number);
  return { status: "ok", reasons: [], capture, result: withoutRows(context), restsUntilMs };
}

export function emptyOutcome(
  { finding, page: { capture } }: ListResult & { end: "failed" },
  context: CheckContext,
): Outcome {
  const reasons = [context.snapshot?.rows.length ? believed(finding.reason) : finding.reason];
  return { status: "ok", reasons, capture, result: withoutRows(context) };
}

export async function failedOutcome(
  source: PageSource,
  result: ListResult & { end: "failed" },
  context: CheckContext,
): Promise<Outcome> {
  const { finding, page, list } = result;
  const failure = {
    reasons: [finding.reason],
    capture: page.capture,
    failedPage: list.parts.length || undefined,
    recall: page.reading.recall,
  };
  if (finding.kind === "switched")
    return { ...failure, status: "partial", result: onOtherTerms(context, finding.reason, page.capture?.atMs ?? 0) };
  if (finding.kind !== "broken") return { ...failure, status: "unavailable" };
  const waited = waitingOf(context.target);
  const isSecondTry = waited.is === "awaiting-repair" ? waited.isSecondTry : waited.is === "awaiting-check";
  const pages = await wholeList(source, result, context);
  return { ...failure, status: "broken", pages, waiting: { is: "awaiting-repair", isSecondTry } };
}

/**
 * After a page that broke the wrapper, fetches the rest of the list unread, so that a repair or a replay finds all of it
 * in the archive. Undefined unless there are several pages and all of them came.
 */
async function wholeList(
  source: PageSource,
  { list, page }: ListResult,
  context: CheckContext,
): Promise<Capture[] | undefined> {
  if (!context.snapshot?.pages || !page.fetched.ok) return undefined;
  const asked = [...list.parts.map(({ url }) => url), list.next?.url as string];
  const rest = await followPager(source, context, asked, page.fetched).catch((error: unknown) => {
    if (!(error instanceof PageError)) throw error;
  });
  return rest?.isWhole ? [...list.captures, page.capture as Capture, ...rest.captures] : undefined;
}
