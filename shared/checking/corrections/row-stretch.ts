import { maxBy } from "../../lists.ts";
import { type Capture, type Check, hasRows } from "../../model/check.ts";
import { type StoredObservation, stampOf, versionOfCheck } from "../../store/history-records.ts";
import type { Row } from "../../values/value.ts";
import type { RowObservation } from "../commit/history-writes.ts";
import { type CheckContext, reportedFieldsOf } from "../read/context.ts";
import { isMisread } from "./reread.ts";
import type { Step } from "./stretch.ts";

// What one row's history should have been over a stretch that is withdrawn.

export interface RowStretch {
  id: string;
  /** What stood before the stretch. Undefined if the row had never been seen. */
  standing: Row | null | undefined;
  /** By the ids of their checks, as the mistaken version left them. */
  written: Map<string, StoredObservation>;
  /** What each check wrote at the time, by its version, whatever corrections have made of it since. */
  seenThen: [version: number, row: Row | null][];
  /** An earlier correction withdrew some of it, and may itself have been the mistake. */
  wasWithdrawn?: boolean;
}

/** An observation to store, under the id of `check`. */
export interface Planned {
  check: Check;
  observation: RowObservation;
  captures: Capture[];
}

/** For each step, what the mistaken version had standing, and whether that was wrong. A step that cannot be read is as the next. */
function judged(
  { id, standing, written }: RowStretch,
  steps: Step[],
  context: CheckContext,
): { was: Row | null; isWrong: boolean }[] {
  let was = standing ?? null;
  const stood = steps.map(({ check }, at) => {
    if (at < steps.length - 1 && written.has(check.id)) was = written.get(check.id)?.row ?? null;
    return was;
  });
  let isWrong = true;
  return [...steps.entries()]
    .reverse()
    .map(([at, { rows }]) => {
      // That both lack the row says nothing of how it was read.
      if (rows && (stood[at] || rows.has(id)))
        isWrong = isMisread(stood[at] ?? null, rows.get(id)?.row ?? null, context);
      return { was: stood[at] ?? null, isWrong };
    })
    .reverse();
}

/** Whether some page that both versions read gave this row other values. */
export const wasMisread = (row: RowStretch, steps: Step[], context: CheckContext): boolean =>
  judged(row, steps, context).some(
    ({ was, isWrong }, at) => isWrong && was && hasRows(steps[at]?.check.status) && steps[at]?.rows?.has(row.id),
  );

/** The moment after a check, where a gap begins. */
const justAfter = (check: Check): Check => ({
  ...check,
  id: stampOf(check.atMs + 1) + check.id.slice(check.id.indexOf("-")),
});

/** The row's observations, and the checks at which the written ones stay as they are. */
export function replanned(
  row: RowStretch,
  steps: Step[],
  context: CheckContext,
): { planned: Planned[]; kept: Set<string> } {
  const { id: rowId } = row;
  const [planned, kept] = [[] as Planned[], new Set<string>()];
  const values = reportedFieldsOf(context).filter(({ name }) => !context.watch.key.includes(name));
  let [before, isInGap] = [row.standing ?? null, false];
  /** The row as it was last listed, by which it is named. */
  let named = before;
  const beginGap = (check: Check): void => {
    if (!named || isInGap) return;
    const unsure = before ? values.map(({ name }) => name) : undefined;
    const kind = before ? "seen" : "unseen";
    planned.push({
      check,
      captures: [],
      observation: { kind, rowId, before: named, after: before, page: 0, unsure, isGap: true },
    });
    isInGap = true;
  };
  for (const [at, { was, isWrong }] of judged(row, steps, context).entries()) {
    const { check, rows, news, restarted, captures, isFollowedBlindly } = steps[at] as Step;
    named = before ?? was ?? named;
    if (!rows) {
      if (isWrong && hasRows(check.status) && (before || was)) beginGap(check);
      if (!isWrong && row.written.has(check.id)) {
        kept.add(check.id);
        [before, isInGap] = [was, false];
      }
      continue;
    }
    const { row: after = null, page, unsure } = rows.get(rowId) ?? {};
    const isOther = isMisread(before, after, context);
    const kind =
      isOther && news.has(rowId) ? (before ? (after ? "changed" : "removed") : "added") : after ? "seen" : "unseen";
    // A correction may have had only an earlier check's page to read.
    if (isInGap && !isOther && (check.capture?.atMs ?? 0) < check.atMs && check.withdraws) continue;
    const isNewTerms = restarted.has(rowId) || undefined;
    if (isOther || isInGap || isNewTerms)
      planned.push({
        check,
        captures,
        observation: { kind, rowId, before: before ?? (after ? null : named), after, page, unsure, isNewTerms },
      });
    [before, isInGap] = [after, false];
    const isSoon = (steps[at + 1]?.check.atMs ?? 0) <= check.atMs + 1;
    const [, then = null] =
      maxBy(
        row.seenThen.filter(([own]) => own <= versionOfCheck(check.id)),
        ([own]) => own,
      ) ?? [];
    const wasBlind = isMisread(then, after, context, values);
    named = after ?? named;
    if (after && isFollowedBlindly && !isSoon && wasBlind) beginGap(justAfter(check));
  }
  return { planned, kept };
}
