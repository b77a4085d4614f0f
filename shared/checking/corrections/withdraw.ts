import pMap from "p-map";
import type { Check } from "../../model/check.ts";
import { inColumns } from "../../model/columns.ts";
import type { Target } from "../../model/job.ts";
import type { Snapshot } from "../../model/snapshot.ts";
import type { Watch } from "../../model/watch.ts";
import { ABSENT, type Address, type Write } from "../../ports/storage.ts";
import type { World } from "../../ports/world.ts";
import { changesOf, checksOf, historyOf } from "../../store/addresses.ts";
import { archiveOf, ifSwept } from "../../store/archive.ts";
import {
  OBSERVATION,
  observationAddress,
  partsOfObservation,
  refOf,
  rowIdOf,
  type StoredObservation,
  versionOfCheck,
  WITHDRAWN,
  type WithdrawnObservation,
  withdrawnAddress,
} from "../../store/history-records.ts";
import { moveJob, type TargetRecord } from "../../store/jobs.ts";
import { each, read } from "../../store/table.ts";
import { discardIfRemoved } from "../../store/watches.ts";
import { commit, type Outcome } from "../commit/commit.ts";
import { changeItems, finish } from "../commit/finish.ts";
import { observationWrites } from "../commit/history-writes.ts";
import type { CheckContext } from "../read/context.ts";
import { replacing } from "./archived-checks.ts";
import { isMisread } from "./reread.ts";
import { type RowStretch, replanned, wasMisread } from "./row-stretch.ts";
import { type Step, stretchBefore } from "./stretch.ts";
import { readerOfVersion } from "./version-reader.ts";

// What a mistaken version wrote leaves the history, and is kept as withdrawn. Its pages are read again.

/** Commits a correction, and withdraws what it shows to have been wrong. Undefined if the target has moved on meanwhile. */
export async function commitCorrection(
  world: World,
  watch: Watch,
  record: TargetRecord,
  outcome: Outcome,
): Promise<TargetRecord | undefined> {
  const moved = await commit(world, watch, record, outcome);
  return moved && finishWithdrawal(world, watch, moved);
}

/** A target's record as it is now, with nothing left to write. */
export async function settledRecord(world: World, watch: Watch, address: Address): Promise<TargetRecord | undefined> {
  const found = await read<Target>(world.table, address);
  const record = found && (await finish(world, watch, found));
  return record && finishWithdrawal(world, watch, record);
}

/** Every step is safe to repeat, and the target's next check takes up a withdrawal that was interrupted. */
export async function finishWithdrawal(
  world: World,
  watch: Watch,
  record: TargetRecord,
): Promise<TargetRecord | undefined> {
  const { withdrawing: id } = record.data;
  if (!id || record.data.state.is === "writing") return record;
  const closing = (await read<Check>(world.table, { partition: checksOf(watch.id), id }))?.data;
  const end = closing && (await archiveOf(world, watch).snapshot(closing.snapshot).catch(ifSwept));
  if (end) {
    const reader = await readerOfVersion(world, watch, closing.wrapperVersion);
    await withdraw(world, { ...reader, target: record.data, snapshot: end }, closing, end);
  }
  const moved = await moveJob(world.table, record, { ...record.data, withdrawing: undefined });
  if (!moved) await discardIfRemoved(world, watch.id);
  return moved;
}

async function withdraw(world: World, context: CheckContext, closing: Check, end: Snapshot): Promise<void> {
  const steps = await stretchBefore(world, context, closing, end);
  const by = versionOfCheck(closing.id);
  const rows = await rowsOver(world, context, steps, by);
  const corrected = new Set(end.corrected);
  // Where most rows were misread, so were those that are on no page that can still be read.
  const isWhole = corrected.size * 2 > end.rows.length;
  const isUnread = ({ id }: RowStretch): boolean => steps.every((step) => !step.rows?.has(id));
  const wrong = rows.filter(
    (row) => corrected.has(row.id) || row.wasWithdrawn || wasMisread(row, steps, context) || (isWhole && isUnread(row)),
  );
  const unsure = new Set(end.rows.flatMap(({ id, unsure: fields }) => (fields ? id : [])));
  await pMap(
    wrong.filter(({ id }) => !unsure.has(id)),
    (row) => rewrite(world, context, row, steps, by),
    { concurrency: ROWS_AT_ONCE },
  );
}

const ROWS_AT_ONCE = 10;

/** Each row of the target, with what was written of it before this withdrawal began. */
async function rowsOver(
  { table }: World,
  { watch, target }: CheckContext,
  steps: Step[],
  by: number,
): Promise<RowStretch[]> {
  const rows = new Map<string, RowStretch>();
  const [first, last] = [steps[0], steps.at(-1)].map((step) => versionOfCheck(step?.check.id ?? "")) as [
    number,
    number,
  ];
  for (const prefix of [OBSERVATION, WITHDRAWN])
    for await (const { id, data: stored } of each<WithdrawnObservation>(table, historyOf(watch.id), {
      prefix: `${prefix}${target.id}-`,
    })) {
      const data = inColumns(watch, stored);
      const { ref, checkId } = partsOfObservation(prefix === WITHDRAWN ? id.slice(0, id.lastIndexOf("-")) : id);
      const row: RowStretch = rows.get(ref) ?? {
        id: rowIdOf(ref),
        standing: undefined,
        written: new Map(),
        seenThen: [],
      };
      rows.set(ref, row);
      row.wasWithdrawn ||= prefix === WITHDRAWN && versionOfCheck(checkId) >= first;
      if (!data.rereadBy) row.seenThen.push([versionOfCheck(checkId), data.row]);
      const isOriginal = prefix === WITHDRAWN ? data.withdrawnBy === by : data.rereadBy !== by;
      if (prefix === OBSERVATION && versionOfCheck(checkId) < first) row.standing = data.row;
      else if (isOriginal && versionOfCheck(checkId) <= last) row.written.set(checkId, data);
    }
  return [...rows.values()];
}

/** What is withdrawn is kept first, and deleted last. */
async function rewrite(
  { table }: World,
  context: CheckContext,
  row: RowStretch,
  steps: Step[],
  by: number,
): Promise<void> {
  const { watch, target } = context;
  const ref = refOf(target.id, row.id);
  const { planned, kept } = replanned(row, steps, context);
  const outgoing = [...row.written].filter(([checkId]) => !kept.has(checkId));
  const truthAt = new Map(steps.map(({ check, rows }) => [check.id, rows && (rows.get(row.id)?.row ?? null)]));
  await table.putEach(
    outgoing.map(([checkId, data]) => {
      const truth = truthAt.get(checkId);
      const isWrong = !data.isGap && (truth === undefined || isMisread(data.row, truth, context));
      const item = {
        ...withdrawnAddress(watch.id, ref, checkId, by),
        version: 1,
        data: { ...data, withdrawnBy: by, isWrong },
      };
      return { item, condition: ABSENT };
    }),
  );
  const observations = planned.map(({ check, observation, captures }) => {
    const [{ item }] = observationWrites(watch, check, [observation], captures) as [Write];
    return { ...item, data: { ...(item.data as StoredObservation), rereadBy: by } };
  });
  const changes = planned.flatMap(({ check, observation: { kind, rowId, before, after } }) =>
    kind === "seen" || kind === "unseen" ? [] : changeItems(watch, check, [{ kind, rowId, before, after }]),
  );
  await table.putEach(await replacing(table, [...observations, ...changes]));
  const staying = new Set([...observations, ...changes].map(({ id }) => id));
  const leaving = outgoing.flatMap(([checkId]) => [
    { partition: changesOf(watch.id), id: `${checkId}-${row.id}` },
    observationAddress(watch.id, ref, checkId),
  ]);
  await table.delete(leaving.filter(({ id }) => !staying.has(id)));
}
