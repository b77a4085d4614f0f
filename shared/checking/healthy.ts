import { NEW_TERMS } from "../model/terms.ts";
import { versionInUse } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import type { Reason } from "../reasons.ts";
import type { Outcome } from "./commit/commit.ts";
import { nextSnapshot } from "./commit/next-snapshot.ts";
import { withoutEchoes } from "./echoes.ts";
import type { CheckContext } from "./read/context.ts";
import { type ListProgress, pagesOfList } from "./read/list.ts";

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
  const result = await withoutEchoes(world, context, nextSnapshot(list, context));
  const reasons = [
    ...result.doubts,
    ...(result.snapshot.restarted ? [NEW_TERMS] : []),
    ...(isRepaired && wasBroken ? last.reasons : []),
    ...[account ?? [], list.ownPagesRepair ?? []].flat(),
    ...list.remarks,
    ...(result.remark ? [result.remark] : []),
  ];
  return {
    status: result.doubts.length ? "partial" : isRepaired || list.ownPagesRepair ? "repaired" : "ok",
    reasons: [...new Map(reasons.map((one) => [one.evidence, one])).values()].slice(0, MOST_REASONS),
    ...pagesOfList(list),
    result,
  };
}
