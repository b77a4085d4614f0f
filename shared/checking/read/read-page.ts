import { PageError, reasonOfError } from "../../errors.ts";
import type { Print } from "../../html/print.ts";
import type { StoredWrapper } from "../../model/reader.ts";
import type { ReadContext, Reading } from "../../model/reading.ts";
import type { Watch } from "../../model/watch.ts";
import { isMissing, whyNotFetched } from "../../ports/fetcher.ts";
import { shapeOf } from "../../readers/traits.ts";
import type { Reason } from "../../reasons.ts";
import { fingerprint } from "../../rows/key.ts";
import { factorBetween, LEAP } from "../../values/compare.ts";
import { comparableLink } from "../../values/link.ts";
import type { Row } from "../../values/value.ts";
import { runJob } from "../jobs/run-job.ts";
import { type CheckContext, keyFieldsOf } from "./context.ts";
import type { FetchedPage, PageSource } from "./pages.ts";

/** One page as it was fetched and read. One that did not come, or cannot be parsed, has no capture. */
export interface PageResult extends FetchedPage {
  reading: Reading;
  /** A doubt that a second fetch settled. */
  remark?: Reason;
  /** Of a page that came with an earlier fetch. */
  print?: Print | undefined;
  /** The dates on it mean the same until then. */
  holdsUntilMs?: number;
}

export async function readFetched(
  source: PageSource,
  { fetched, capture, earlier }: FetchedPage,
  { reader }: Watch,
  context: ReadContext<StoredWrapper, unknown>,
): Promise<PageResult> {
  const unread = (why: Reason): PageResult => ({
    fetched,
    capture: null,
    reading: { kind: "unusable", reason: why, rows: [] },
  });
  if (!fetched.ok) return unread(whyNotFetched(fetched));
  try {
    const pages = earlier ? [fetched, earlier] : [fetched];
    return { fetched, capture, ...(await runJob(source, "read", { reader, pages, context })) };
  } catch (error) {
    if (error instanceof PageError) return unread(reasonOfError("page-limit", error));
    throw error;
  }
}

/** The second fetch of a page stands. A doubt that it still has is settled if the two agree. */
export function afterSecondFetch(first: PageResult, second: PageResult, context: CheckContext): PageResult {
  const { reading } = second;
  if (reading.kind !== "doubtful") return second;
  const noted = (words: string): Reason => ({ ...reading.reason, evidence: `${reading.reason.evidence} ${words}` });
  return first.reading.kind === "doubtful" && agree(first.reading.rows, reading.rows, context)
    ? { ...second, reading: { ...reading, kind: "rows" }, remark: noted("A second fetch confirmed it.") }
    : { ...second, reading: { ...reading, reason: noted("Two fetches disagreed on it, so it is not believed.") } };
}

/**
 * Nearly all rows must have the same keys, and no figure may leap. A list's figures may move between two fetches, but a
 * page about one thing must ask the same price twice.
 */
function agree(first: Row[], second: Row[], context: CheckContext): boolean {
  const { isList, prices } = shapeOf(context.watch, context.wrapper);
  const key = keyFieldsOf(context);
  const byKey = (rows: Row[]): Map<string, Row> => new Map(rows.map((row) => [fingerprint(row, key), row]));
  const [earlier, later] = [byKey(first), byKey(second)];
  const shared = [...later].filter(([print]) => earlier.has(print));
  const differs = (before: Row, after: Row, name: string): boolean => {
    const factor = factorBetween(before[name], after[name]);
    return !isList && prices.includes(name) ? factor > 1 : factor >= LEAP && factor < Infinity;
  };
  return (
    shared.length >= 0.9 * Math.max(earlier.size, later.size) &&
    !shared.some(([print, row]) => Object.keys(row).some((name) => differs(earlier.get(print) as Row, row, name)))
  );
}

/** Whether a page about one thing answers 404 or 410, says that it was not found, or now leads to something else. */
export function isGone(
  { fetched, reading: { subject } }: PageResult,
  { watch, wrapper, target, snapshot }: CheckContext,
): boolean {
  const { found, last, healthy } = target;
  if (!snapshot || (found && !snapshot.rows.length) || shapeOf(watch, wrapper).isList) return false;
  if (!fetched.ok) return isMissing(fetched);
  const leadsTo = (url: string): boolean => comparableLink(fetched.url) === comparableLink(url);
  const hasMoved = !leadsTo(healthy?.url ?? target.url);
  if (subject === "not-found") return !!found || !!last?.gone || hasMoved;
  const isOther = subject === "other" || subject === "none" || subject === "notice";
  if (!snapshot.rows.length) return hasMoved && !!last?.gone && (isOther || leadsTo(last.gone.url ?? target.url));
  return isOther && (hasMoved || (subject !== "other" && !!found?.isUnlisted));
}
