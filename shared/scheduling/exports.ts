import { type OwnerNotice, tellOwner } from "../alerts/outbox/tell-owner.ts";
import { ExpectedError, errorText } from "../errors.ts";
import type { ScheduledExport } from "../model/export.ts";
import type { HostMessage, World } from "../ports/world.ts";
import { EXPORTS, EXPORTS_HOST, exportAddress, exportNamed, saveExport, understood } from "../store/exports.ts";
import { type Lease, takeTurn, underLease, WRITE_RESERVE_MS } from "../store/lease.ts";
import { all, update } from "../store/table.ts";
import type { Pace, Written } from "./write-export.ts";

// The exports have a lease of their own, so one worker at a time runs them. Their code is loaded when one is due.

export interface ExportOutcome extends Written {
  name: string;
  atMs: number;
  /** Null if it was written. */
  error: string | null;
}

export interface ExportsRun {
  /** When a stack's function is stopped. */
  endMs: number;
  /** Stops the export in hand, which stays due. */
  signal?: AbortSignal | undefined;
  onExport?: ((outcome: ExportOutcome) => void) | undefined;
}

/** After so many runs in a row that never ended, an export counts as failed, and lets the others go first. */
const MOST_DEATHS = 2;

/** A worker's turn on the exports, which the dispatcher found due. Each is given most of a function's time. */
export function workExports(world: World, message: HostMessage, run: ExportsRun): Promise<void> {
  const { table, clock } = world;
  const endMs = world.processes || world.isAway ? Infinity : run.endMs;
  const lastStartMs = clock.nowMs() + (endMs - clock.nowMs()) / 4;
  return takeTurn(world, message, async (lease) => {
    const dueByMs = clock.nowMs();
    const records = (await all<ScheduledExport>(table, EXPORTS)).filter(({ due }) => due && due.atMs <= dueByMs);
    for (const { data } of records.sort((a, b) => (a.due?.atMs ?? 0) - (b.due?.atMs ?? 0))) {
      if (run.signal?.aborted || clock.nowMs() > lastStartMs) break;
      const outcome = await runDue(world, data.name, paceOf(world, lease, { ...run, endMs }), run.signal);
      if (outcome) run.onExport?.(outcome);
    }
    return (await all(table, EXPORTS)).reduce((soonest, { due }) => Math.min(soonest, due?.atMs ?? soonest), Infinity);
  });
}

export interface RunExportOptions {
  /** Also replaces a file that is not as this store left it. */
  force?: boolean | undefined;
  signal?: AbortSignal | undefined;
}

/** Runs an export now, in this process, also a paused one. It counts as a scheduled run does. */
export async function runExport(world: World, name: string, options: RunExportOptions = {}): Promise<ExportOutcome> {
  const { force, signal } = options;
  const { choices, ...rest } = await exportNamed(world.table, name);
  const scheduled = { ...rest, choices: force && !choices.partitioned ? { ...choices, force } : choices };
  return underLease(world, EXPORTS_HOST, (lease) =>
    conclude(world, scheduled, write(world, scheduled, paceOf(world, lease, { endMs: Infinity, signal })), signal),
  );
}

function paceOf({ clock }: World, lease: Lease, { endMs, signal }: ExportsRun): Pace {
  return {
    hasTime: () => clock.nowMs() + 2 * WRITE_RESERVE_MS < endMs,
    async goOn() {
      signal?.throwIfAborted();
      if (clock.nowMs() + WRITE_RESERVE_MS >= endMs) throw (await import("./write-export.ts")).outOfTime();
      await lease.renew();
    },
  };
}

const write = async (world: World, scheduled: ScheduledExport, pace: Pace): Promise<Written> =>
  (await import("./write-export.ts")).writeExport(world, scheduled, pace);

/** Undefined if it was stopped, or is no longer due. */
async function runDue(
  world: World,
  name: string,
  pace: Pace,
  signal?: AbortSignal,
): Promise<ExportOutcome | undefined> {
  const scheduled = await countBegun(world, name, 1);
  if (!scheduled) return undefined;
  const writing =
    (scheduled.begun ?? 0) > MOST_DEATHS
      ? Promise.reject(new ExpectedError(`Its worker died ${MOST_DEATHS} times before it had ended.`))
      : write(world, scheduled, pace);
  return conclude(world, scheduled, writing, signal).catch(async (error) => {
    if (!signal?.aborted) throw error;
    await countBegun(world, name, -1);
    return undefined;
  });
}

async function countBegun({ table }: World, name: string, step: number): Promise<ScheduledExport | undefined> {
  const counted = await update<ScheduledExport>(table, exportAddress(name), (old, due) =>
    old && due ? { data: { ...understood(old), begun: (old.begun ?? 0) + step }, due } : undefined,
  );
  return counted?.data;
}

/** Notes how a run went, and when the next is. The owner hears of the first failure in a row, and of the end of it. */
async function conclude(
  world: World,
  { name, choices, failing: before }: ScheduledExport,
  writing: Promise<Written>,
  signal: AbortSignal | undefined,
): Promise<ExportOutcome> {
  const { error, ...written } = await writing.then(
    (done) => ({ ...done, error: null }),
    (cause: Error) => {
      signal?.throwIfAborted();
      return { place: choices.out, files: 0, records: 0, stale: [], error: failureText(world, name, cause) };
    },
  );
  const atMs = world.clock.nowMs();
  const failing =
    error === null ? undefined : { count: (before?.count ?? 0) + 1, sinceMs: before?.sinceMs ?? atMs, error };
  const outcome = { name, atMs, ...written, error };
  if (!failing !== !before) await tellOwner(world, EXPORTS, [], noticeOf(outcome, before?.sinceMs ?? atMs));
  await saveExport(
    world,
    name,
    (old) => old && { ...old, failing, begun: undefined, lastWrittenMs: failing ? old.lastWrittenMs : atMs },
  );
  return outcome;
}

/** Of the failures that began at `sinceMs`. */
function noticeOf({ name, place, error }: ExportOutcome, sinceMs: number): OwnerNotice {
  const event = error === null ? "recovered" : "unavailable";
  const text =
    error === null ? `It was written to ${place}.` : `It could not be written, and will be tried again. ${error}`;
  return { id: `${EXPORTS}-${exportAddress(name).id}-${sinceMs}-${event}`, what: `The export ${name}`, event, text };
}

function failureText({ wording }: World, name: string, cause: Error): string {
  const isInTheWay = cause instanceof ExpectedError && cause.remedy?.do === "overwrite";
  const error = isInTheWay ? new ExpectedError(cause.message, { remedy: { do: "force-export", name } }) : cause;
  return errorText(wording, error) || error.name;
}
