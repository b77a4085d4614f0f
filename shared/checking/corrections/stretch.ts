import { shareOf } from "../../lists.ts";
import { type Capture, type Check, capturesOf, hasRows, isOnOtherTerms } from "../../model/check.ts";
import type { Listed, Snapshot } from "../../model/snapshot.ts";
import type { World } from "../../ports/world.ts";
import type { Difference } from "../../rows/diff.ts";
import { fingerprint } from "../../rows/key.ts";
import { checksOf } from "../../store/addresses.ts";
import { archiveOf, ifSwept } from "../../store/archive.ts";
import { versionOfCheck } from "../../store/history-records.ts";
import { each } from "../../store/table.ts";
import { type CheckContext, reportedFieldsOf } from "../read/context.ts";
import { archivedPages } from "../read/pages.ts";
import { readTarget } from "../read/read-target.ts";
import { ArchivedChecks, type PastCheck } from "./archived-checks.ts";
import { readerOfVersion, type VersionReader } from "./version-reader.ts";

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

/** A check of the stretch, with the version that reads its pages rightly, if any does. */
type Due = { check: Check; reader: VersionReader | undefined };

async function printsOf(
  world: World,
  context: CheckContext,
  check: Check,
  reader: VersionReader | undefined,
): Promise<string[]> {
  const source = archivedPages(world, context.watch, check);
  const own = { ...context, ...reader, snapshot: undefined };
  const read = reader && (await readTarget(source, own, { isVouched: true }).catch(ifSwept));
  return read?.list.parts.flatMap(({ rows }) => rows.map((row) => fingerprint(row, reportedFieldsOf(context)))) ?? [];
}

function areAlike(prints: string[], others: string[], share = 0.5): boolean {
  const wanted = new Set(others);
  return shareOf(prints, (print) => wanted.has(print)) > share;
}

const MOST_TRIED = 8;
/** Many prices may move with a redesign, but a wrong column agrees in hardly any row. */
const STEADY_SHARE = 0.2;

/** The latest version that reads the last page of an old layout much as the first of the new one is rightly read. */
async function readerBefore(
  world: World,
  context: CheckContext,
  check: Check,
  right: string[],
): Promise<VersionReader | undefined> {
  for (let version = check.wrapperVersion; version > Math.max(0, check.wrapperVersion - MOST_TRIED); version -= 1) {
    const reader = await readerOfVersion(world, context.watch, version);
    if (areAlike(await printsOf(world, context, check, reader), right, STEADY_SHARE)) return reader;
  }
  return undefined;
}

/** Whether hardly any row that a check stored is among the right ones. */
async function isAtOdds(world: World, context: CheckContext, check: Check, right: string[]): Promise<boolean> {
  const snapshot = await archiveOf(world, context.watch).snapshot(check.snapshot).catch(ifSwept);
  const prints = snapshot?.rows.map(({ row }) => fingerprint(row, reportedFieldsOf(context)));
  return !!prints && !areAlike(prints, right, STEADY_SHARE);
}

/** A check that carried a meaning over to a new layout. */
interface Carried {
  /** Its page's right rows, and whether it read those. */
  right: string[];
  wasRight: boolean;
  /** Either the site changed most rows just then, or the mistake began with this repair. */
  hasChangedMost?: boolean;
}

/** Oldest first, with the healthy check before them. The failures that led up to the mistaken version are among them. */
async function checksBefore(
  world: World,
  context: CheckContext,
  closing: Check,
): Promise<{ due: Due[]; base?: Check }> {
  const { watch } = context;
  const mistaken = new Set(closing.isOnNewLayout ? [] : [closing.withdraws]);
  const due: Due[] = [];
  let reader: VersionReader | undefined = context;
  let carried: Carried | undefined = closing.isOnNewLayout
    ? { right: await printsOf(world, context, closing, context), wasRight: false }
    : undefined;
  for await (const { data } of each<Check>(world.table, checksOf(watch.id), { descending: true, after: closing.id })) {
    if (data.targetId !== closing.targetId) continue;
    if (hasRows(data.status) && !isOnOtherTerms(data) && (carried || !mistaken.has(data.wrapperVersion))) {
      const wasWithdrawn = due.some(({ check }) => check.withdraws);
      if (!carried || (carried.wasRight && !wasWithdrawn)) return { due: due.reverse(), base: data };
      const mayBeSound = carried.hasChangedMost && !wasWithdrawn && !mistaken.has(data.wrapperVersion);
      if (mayBeSound && !(await isAtOdds(world, context, data, carried.right)))
        return { due: due.reverse(), base: data };
      reader = await readerBefore(world, context, data, carried.right);
      mistaken.add(data.wrapperVersion);
    }
    due.push({ check: data, reader });
    if (!hasRows(data.status) || isOnOtherTerms(data)) continue;
    // A version rewrites what it withdraws, and one that markup taught only carries on the one before.
    mistaken.add(data.withdraws);
    for (let at = data.wrapperVersion; mistaken.has(at) && watch.versions[at - 1]?.origin === "markup"; at -= 1)
      mistaken.add(at - 1);
    carried = undefined;
    if (data.isOnNewLayout || (data.status === "repaired" && data.rows - data.changed > STEADY_SHARE * data.rows)) {
      const right: string[] = await printsOf(world, context, data, reader);
      const own = await printsOf(world, context, data, await readerOfVersion(world, watch, data.wrapperVersion));
      const wasRight = areAlike(own, right) && !data.isOnNewLayout;
      carried = own.length ? { right, wasRight, hasChangedMost: data.changed * 2 > data.rows } : undefined;
    }
  }
  return { due: due.reverse() };
}

/** The last step is the correction itself. */
export async function stretchBefore(
  world: World,
  context: CheckContext,
  closing: Check,
  end: Snapshot,
): Promise<Step[]> {
  const { due, base } = await checksBefore(world, context, closing);
  const checks = due.map(({ check }) => check);
  const start = await archiveOf(world, context.watch).snapshot(base?.snapshot).catch(ifSwept);
  const archived = new ArchivedChecks(world, context, due[0]?.reader && start, end, base?.capture);
  const past: PastCheck[] = [];
  let pages = checks.flatMap(capturesOf).length;
  for (const { check, reader } of due) {
    const { watch, wrapper } = reader ?? context;
    past.push(pages > MOST_PAGES || !reader ? { check, captures: [] } : await archived.read(check, { watch, wrapper }));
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
        check.wrapperVersion !== due[at]?.reader?.watch.wrapperVersion &&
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
