import { type Capture, type Check, capturesOf, hasRows } from "../../model/check.ts";
import type { Listed, Snapshot } from "../../model/snapshot.ts";
import type { Watch } from "../../model/watch.ts";
import type { World } from "../../ports/world.ts";
import type { Difference } from "../../rows/diff.ts";
import { checksOf } from "../../store/addresses.ts";
import { archiveOf, ifSwept } from "../../store/archive.ts";
import { each } from "../../store/table.ts";
import type { CheckContext } from "../read/context.ts";
import { ArchivedChecks, type PastCheck } from "./archived-checks.ts";

// The checks that a mistaken version made, and what their pages really showed.

/** One recorded check of the stretch, as it is read again. */
export interface Step {
  check: Check;
  /** By the ids that the rows have today. Absent if its pages cannot be read. */
  rows?: Map<string, Listed>;
  news: Set<string>;
  restarted: Set<string>;
  captures: Capture[];
  /** The mistaken version went on to checks that archived nothing, since it saw no change. */
  isFollowedBlindly: boolean;
}

/** Earlier pages are taken for unreadable, so that a worker has time for the rest. */
const MOST_PAGES = 400;

export const versionOfCheck = (id: string): number => Number(id.split("-")[2]);

/** Oldest first, with the healthy check before them. The failures that led up to the mistaken version are among them. */
async function checksBefore(
  { table }: World,
  watch: Watch,
  closing: Check,
): Promise<{ checks: Check[]; base?: Check }> {
  const mistaken = new Set([closing.withdraws]);
  const checks: Check[] = [];
  for await (const { data } of each<Check>(table, checksOf(watch.id), { descending: true, after: closing.id })) {
    if (data.targetId !== closing.targetId) continue;
    if (hasRows(data.status) && !mistaken.has(data.wrapperVersion)) return { checks: checks.reverse(), base: data };
    checks.push(data);
    // A version rewrites what it withdraws, and one that markup taught only carries on the one before.
    mistaken.add(data.withdraws);
    for (let at = data.wrapperVersion; mistaken.has(at) && watch.versions[at - 1]?.origin === "markup"; at -= 1)
      mistaken.add(at - 1);
  }
  return { checks: checks.reverse() };
}

/** The last step is the correction itself. */
export async function stretchBefore(
  world: World,
  context: CheckContext,
  closing: Check,
  end: Snapshot,
): Promise<Step[]> {
  const { checks, base } = await checksBefore(world, context.watch, closing);
  const start = await archiveOf(world, context.watch).snapshot(base?.snapshot).catch(ifSwept);
  const archived = new ArchivedChecks(world, context, start, end);
  const past: PastCheck[] = [];
  let pages = checks.flatMap(capturesOf).length;
  for (const check of checks) {
    past.push(pages > MOST_PAGES ? { check, captures: [] } : await archived.read(check));
    pages -= capturesOf(check).length;
  }
  const closed = archived.closing(closing);
  const ids = new Map(closed.rows.map(({ id }, at) => [id, end.rows[at]?.id as string]));
  const today = (id: string): string => ids.get(id) ?? id;
  const newsIn = (differences: Difference[] = []): Set<string> => new Set(differences.map(({ rowId }) => today(rowId)));
  const steps = past.map(
    ({ check, next, captures }, at): Step => ({
      ...{ check, captures },
      rows: next && new Map(next.snapshot.rows.map((one) => [today(one.id), one])),
      news: newsIn(next?.differences),
      restarted: new Set(next?.snapshot.restarted?.map(today)),
      // A check moves its target's record twice.
      isFollowedBlindly:
        hasRows(check.status) &&
        check.wrapperVersion !== closing.wrapperVersion &&
        versionOfCheck((checks[at + 1] ?? closing).id) - versionOfCheck(check.id) > 2,
    }),
  );
  const rows = new Map(end.rows.map((one) => [one.id, one]));
  const news = newsIn(archived.snapshot && closed.differences);
  return [
    ...steps,
    { check: closing, rows, news, restarted: new Set(), captures: capturesOf(closing), isFollowedBlindly: false },
  ];
}
