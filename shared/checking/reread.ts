import { type Check, isHealthy } from "../model/check.ts";
import { RULES_VERSION } from "../model/reader.ts";
import type { World } from "../ports/world.ts";
import { reason } from "../reasons.ts";
import { checksOf } from "../store/addresses.ts";
import { ifSwept, wrapperOf } from "../store/archive.ts";
import { each } from "../store/table.ts";
import type { Outcome } from "./commit/commit.ts";
import { nextSnapshot } from "./commit/next-snapshot.ts";
import { pagesOfList } from "./healthy.ts";
import type { CheckContext } from "./read/context.ts";
import { archivedPages } from "./read/pages.ts";
import { readTarget } from "./read/read-target.ts";

const REREAD = reason("reread", "The last good page was read again by this release. What that alters is no change.");
const MOST_SEARCHED = 2000;

/**
 * A release that reads an unchanged page better must report no change for it. So where the known rows were read by
 * earlier rules, this gives what today's make of the same pages: a context to judge the next page by, and the outcome to
 * commit before it.
 */
export async function readByTodaysRules(
  world: World,
  context: CheckContext,
): Promise<{ context: CheckContext; outcome: Outcome } | undefined> {
  const { watch, snapshot } = context;
  if (!snapshot?.rows.length || snapshot.rules === RULES_VERSION) return undefined;
  const check = await lastHealthy(world, context);
  // The wrapper that read those pages may since have been replaced by one for another layout.
  const own = { ...watch, wrapperVersion: snapshot.wrapperVersion };
  const then = { ...context, watch: own, wrapper: await wrapperOf(world, own) };
  const options = { isVouched: true, accepts: "all" } as const;
  const read = check && (await readTarget(archivedPages(world, watch, check), then, options).catch(ifSwept));
  if (read?.end !== "read" || !read.list.parts[0]?.rows.length) return undefined;
  const next = nextSnapshot(read.list, then, true);
  const result = { ...next, snapshot: { ...next.snapshot, restarted: undefined }, differences: [] };
  return {
    context: { ...context, snapshot: { ...snapshot, ...result.snapshot } },
    outcome: { status: "ok", reasons: [REREAD], ...pagesOfList(read.list), result },
  };
}

async function lastHealthy(
  { table }: World,
  { watch, target: { id, last, healthy } }: CheckContext,
): Promise<Check | undefined> {
  if (!last || isHealthy(last.status)) return last ?? undefined;
  for await (const { data } of each<Check>(table, checksOf(watch.id), { descending: true, limit: MOST_SEARCHED }))
    if (data.targetId === id && isHealthy(data.status)) return data;
  return healthy ? { ...last, capture: healthy, pages: undefined } : undefined;
}
