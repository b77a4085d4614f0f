import type { Check } from "../model/check.ts";
import { NEW_TERMS } from "../model/terms.ts";
import { versionInUse } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import type { Reason } from "../reasons.ts";
import type { Outcome } from "./commit/commit.ts";
import { nextSnapshot } from "./commit/next-snapshot.ts";
import type { CheckContext } from "./read/context.ts";
import type { ListProgress } from "./read/list.ts";
import { archivedPages } from "./read/pages.ts";
import { readTarget } from "./read/read-target.ts";

const MOST_REASONS = 6;

/** `account` says how a repair or the check itself has learned the wrapper again. */
export async function healthyOutcome(
  world: World,
  list: ListProgress,
  context: CheckContext,
  account?: Reason,
): Promise<Outcome> {
  const {
    watch,
    target: { last },
  } = context;
  const wasBroken = last?.status === "broken" && last.wrapperVersion < watch.wrapperVersion;
  const isRepaired = (wasBroken || !!account) && versionInUse(watch).origin === "repaired";
  const result = nextSnapshot(list, context);
  if (result.differences.length && (await isOnlyBetterRead(world, list, context))) result.differences = [];
  const reasons = [
    ...result.doubts,
    ...(result.snapshot.restarted ? [NEW_TERMS] : []),
    ...(isRepaired && wasBroken ? last.reasons : []),
    ...(account ? [account] : []),
    ...list.remarks,
  ];
  return {
    status: result.doubts.length ? "partial" : isRepaired ? "repaired" : "ok",
    reasons: [...new Map(reasons.map((one) => [one.evidence, one])).values()].slice(0, MOST_REASONS),
    ...pagesOfList(list),
    result,
  };
}

export const pagesOfList = ({ captures }: ListProgress): Pick<Check, "capture" | "pages"> => ({
  capture: captures[0] ?? null,
  pages: captures.length > 1 ? captures : undefined,
});

/** What a better wrapper finds on the earlier pages as well has not changed. */
async function isOnlyBetterRead(world: World, list: ListProgress, context: CheckContext): Promise<boolean> {
  const {
    watch,
    snapshot,
    target: { last, found },
  } = context;
  if (last?.status !== "ok" || !last.capture || last.wrapperVersion === watch.wrapperVersion) return false;
  const isTaught = watch.versions.slice(last.wrapperVersion).some(({ origin }) => origin === "taught");
  if (!(snapshot?.rows.length ? isTaught || snapshot.isGuess : !found?.isLate)) return false;
  const earlier = await readTarget(archivedPages(world, watch, last), context, { isVouched: true });
  const printOf = ({ parts }: ListProgress): string => JSON.stringify(parts.map(({ rows }) => rows));
  return printOf(earlier.list) === printOf(list);
}
