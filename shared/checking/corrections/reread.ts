import { type Check, hasRows, isOnOtherTerms } from "../../model/check.ts";
import { RULES_VERSION } from "../../model/reader.ts";
import type { Listed, NextSnapshot, Snapshot } from "../../model/snapshot.ts";
import type { World } from "../../ports/world.ts";
import { type Reason, reason } from "../../reasons.ts";
import { spellingOf } from "../../rows/spelling.ts";
import { checksOf } from "../../store/addresses.ts";
import { ifSwept } from "../../store/archive.ts";
import { each } from "../../store/table.ts";
import type { Field, Row } from "../../values/value.ts";
import type { Outcome } from "../commit/commit.ts";
import { nextSnapshot, withoutRows } from "../commit/next-snapshot.ts";
import { type CheckContext, reportedFieldsOf } from "../read/context.ts";
import { type ListProgress, pagesOfList } from "../read/list.ts";
import { archivedPages } from "../read/pages.ts";
import { readTarget } from "../read/read-target.ts";
import { readerOfVersion } from "./version-reader.ts";

// A change in how pages are read is never news. It is measured on one and the same page, and stored as a correction.

const REREAD = reason("reread", "The last good page was read again by this release. What that alters is no change.");
const CORRECTED = reason(
  "corrected",
  "The last good page was read again with the wrapper now in use. What that alters is no change.",
);
const MOST_SEARCHED = 2000;

/** A context to judge the next page by, and the outcome to commit before that page's. */
export interface Reread {
  context: CheckContext;
  outcome: Outcome;
}

/** Whether its owner has since replaced the wrapper that read the known rows, or those were only a guess. */
function mayBeMisread({ watch, target, snapshot }: CheckContext): boolean {
  if (!snapshot || snapshot.wrapperVersion === watch.wrapperVersion) return false;
  if (!snapshot.rows.length && !target.healthy) return !target.found?.isLate && !target.last?.gone;
  const isTaught = watch.versions.slice(snapshot.wrapperVersion).some(({ origin }) => origin === "taught");
  return isTaught || watch.pinned || watch.wrapperVersion < snapshot.wrapperVersion || !!snapshot.isGuess;
}

/** What today's rules and wrapper make of the pages that the known rows were read from. Undefined if that is nothing new. */
export async function rereadOf(world: World, context: CheckContext): Promise<Reread | undefined> {
  const { watch, snapshot } = context;
  const isSuspect = mayBeMisread(context);
  // Rows that have gone have no page to compare, and their history may be as wrong as any.
  if (snapshot?.rows.length === 0 && context.target.healthy && isSuspect) {
    const result = withoutRows(context);
    const { gone } = context.target.last ?? {};
    return withContext(
      { status: "ok", reasons: [CORRECTED], capture: null, gone, result, withdraws: snapshot.wrapperVersion },
      context,
    );
  }
  const isOutdated = !!snapshot?.rows.length && snapshot.rules !== RULES_VERSION;
  const check = snapshot && (isOutdated || isSuspect) && (await lastRead(world, context));
  if (!check) return undefined;
  const corrected = isSuspect ? await readWith(world, check, context) : undefined;
  if (corrected && fits(corrected.result, context)) {
    const outcome = correctionOf(corrected.list, corrected.result, context, CORRECTED);
    if (outcome.withdraws || isOutdated) return withContext(outcome, context);
  }
  if (!isOutdated) return undefined;
  // The wrapper that read those pages may since have been replaced by one for another layout.
  const then = { ...context, ...(await readerOfVersion(world, watch, snapshot.wrapperVersion)) };
  const read = await readWith(world, check, then);
  return read && withContext(correctionOf(read.list, read.result, then, REREAD), context);
}

const withContext = (outcome: Outcome, context: CheckContext): Reread => ({
  outcome,
  context: { ...context, snapshot: { ...(context.snapshot as Snapshot), ...outcome.result?.snapshot } },
});

async function readWith(
  world: World,
  check: Check,
  context: CheckContext,
): Promise<{ list: ListProgress; result: NextSnapshot } | undefined> {
  const source = archivedPages(world, context.watch, check);
  const read = await readTarget(source, context, { isVouched: true, accepts: "all" }).catch(ifSwept);
  if (read?.end !== "read" || !read.list.parts[0]?.rows.length) return undefined;
  const result = nextSnapshot(read.list, context, true);
  // The value that settles a doubt is news, and is left to a check.
  const known = check.status === "partial" ? context.snapshot?.rows : [];
  const unsure = new Map(known?.flatMap((one) => (one.unsure ? [[one.id, one]] : [])));
  result.snapshot.rows = result.snapshot.rows.map((one) => unsure.get(one.id) ?? one);
  result.differences = result.differences.filter(({ rowId }) => !unsure.has(rowId));
  return { list: read.list, result };
}

/** A wrapper for another layout may find scraps on the old one. */
function fits({ before, snapshot }: NextSnapshot, { wrapper }: CheckContext): boolean {
  const had = new Set(before?.rows.map(({ id }) => id));
  const kept = snapshot.rows.filter(({ id }) => had.has(id)).length;
  return (
    kept * 2 >= Math.min(had.size, snapshot.rows.length) &&
    kept * 4 >= had.size &&
    !emptiedFields(before?.rows ?? [], snapshot.rows, wrapper.fields).length
  );
}

/** The fields that had a value in rows that are still there, and now have none in any row. */
export function emptiedFields(before: Listed[], after: Listed[], fields: Field[]): string[] {
  const has = new Set(after.map(({ id }) => id));
  const had = (name: string): boolean => before.some(({ id, row }) => has.has(id) && row[name]);
  return fields.map(({ name }) => name).filter((name) => had(name) && after.every(({ row }) => !row[name]));
}

/** The outcome of reading the pages of the known rows in a new way. */
export function correctionOf(list: ListProgress, next: NextSnapshot, context: CheckContext, why: Reason): Outcome {
  const { watch, snapshot: before } = context;
  const altered = new Set(next.differences.map(({ rowId }) => rowId));
  const olds = new Map(before?.rows.map(({ id, row }) => [id, row]));
  // Where nearly every value is another, the diff takes some for new spellings.
  for (const { id, row } of next.snapshot.rows) if (isMisread(olds.get(id) ?? null, row, context)) altered.add(id);
  const isReplaced = !!before?.rows.length && before.wrapperVersion !== watch.wrapperVersion;
  const isUnsure = next.snapshot.rows.some(({ unsure }) => unsure);
  const isOld = isReplaced && (list.captures[0]?.atMs ?? 0) < (context.target.last?.atMs ?? 0);
  const rows = next.snapshot.rows.map((one) => (isOld && altered.has(one.id) ? { ...one, isOld } : one));
  const hasNewRows = !before?.rows.length && next.snapshot.rows.length > 0;
  return {
    status: isUnsure ? "partial" : "ok",
    reasons: [why],
    ...pagesOfList(list),
    withdraws: (isReplaced && (altered.size || watch.pinned)) || hasNewRows ? before?.wrapperVersion : undefined,
    result: {
      ...next,
      differences: [],
      snapshot: { ...next.snapshot, rows, restarted: undefined, corrected: altered.size ? [...altered] : undefined },
    },
  };
}

/** Whether two readings of one row on one page differ in a field that both have. */
export const isMisread = (
  old: Row | null,
  row: Row | null,
  context: CheckContext,
  fields = reportedFieldsOf(context),
): boolean =>
  old && row
    ? fields.some(({ name, type }) => name in old && spellingOf(old[name], type) !== spellingOf(row[name], type))
    : old !== row;

/** The last check that read rows from its own pages. */
export async function lastRead(
  { table }: World,
  { watch, target: { id, last, healthy } }: Pick<CheckContext, "watch" | "target">,
): Promise<Check | undefined> {
  const isMeant = (check: Check): boolean => hasRows(check.status) && !isOnOtherTerms(check);
  if (!last || isMeant(last)) return last?.capture ? last : undefined;
  for await (const { data } of each<Check>(table, checksOf(watch.id), { descending: true, limit: MOST_SEARCHED }))
    if (data.targetId === id && isMeant(data)) return data;
  return healthy ? { ...last, capture: healthy, pages: undefined, failedPage: undefined } : undefined;
}
