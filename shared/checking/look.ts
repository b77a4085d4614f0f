import { PageError } from "../errors.ts";
import { readPage } from "../html/encode.ts";
import type { Page } from "../html/page.ts";
import { doubt, type Finding, unusable } from "../model/finding.ts";
import { fingerprint } from "../rows/key.ts";
import { magnitudeOf, type Row } from "../values/value.ts";
import type { Judgement } from "./judge.ts";
import type { FetchedPage } from "./sources.ts";

/** A figure that differs by this factor between two fetches has not merely moved meanwhile. */
const LEAP = 10;

/** A page that was judged if it came. */
export interface Judged<Verdict> extends FetchedPage {
  judgement?: Verdict;
  /** Why its rows cannot be taken. */
  fault?: Finding | undefined;
  /** A doubt that a second fetch settled. */
  remark?: string;
}

/** One page of a target that is read with a wrapper. */
export type PageResult = Judged<Judgement>;

type Judge = (page: Page) => Judgement;

/** Judges a page and, where that is worth it and `canRefetch`, a second fetch of it. */
export async function examine(
  fetch: () => Promise<FetchedPage>,
  judge: Judge,
  canRefetch: boolean,
): Promise<PageResult> {
  const first = lookAt(await fetch(), judge);
  if (!first.fault?.refetch || !canRefetch) return first;
  const second = lookAt(await fetch(), judge);
  return withSecondLook(second, () => agree(second.judgement as Judgement, first.judgement as Judgement));
}

/** A doubt that a second look still has is settled if the two `agree`. */
export function withSecondLook<Verdict>(second: Judged<Verdict>, agree: () => boolean): Judged<Verdict> {
  if (second.fault?.kind !== "doubt") return second;
  const { reason } = second.fault;
  return agree()
    ? { ...second, fault: undefined, remark: `${reason} A second fetch confirmed it.` }
    : { ...second, fault: doubt(`${reason} Two fetches disagreed on it, so it is not believed.`) };
}

export function lookAt<Verdict extends { finding?: Finding | undefined }>(
  arrival: FetchedPage,
  judge: (page: Page) => Verdict,
): Judged<Verdict> {
  const { fetched } = arrival;
  if (!fetched.ok) return { ...arrival, fault: unusable(fetched.reason) };
  try {
    const judgement = judge(readPage(fetched));
    return { ...arrival, judgement, fault: judgement.finding };
  } catch (error) {
    if (!(error instanceof PageError)) throw error;
    return { fetched, capture: null, fault: unusable(error.message) };
  }
}

/** Two looks agree when both are in doubt, nearly all their rows have the same keys, and no figure leaps between them. */
function agree(second: Judgement, first: Judgement): boolean {
  if (first.finding?.kind !== "doubt") return false;
  const byKey = ({ view }: Judgement): Map<string, Row> =>
    new Map(view.rows.map((row) => [fingerprint(row, view.layout.key), row]));
  const [earlier, later] = [byKey(first), byKey(second)];
  const shared = [...later].filter(([key]) => earlier.has(key));
  return (
    shared.length >= 0.9 * Math.max(earlier.size, later.size) &&
    !shared.some(([key, row]) => hasLeap(earlier.get(key) as Row, row))
  );
}

function hasLeap(before: Row, after: Row): boolean {
  return Object.keys(after).some((name) => {
    const [a, b] = [magnitudeOf(before[name]), magnitudeOf(after[name])];
    return !!a && !!b && Math.max(a / b, b / a) >= LEAP;
  });
}
