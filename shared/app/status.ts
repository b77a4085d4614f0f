import pMap from "p-map";
import { type Undelivered, undeliveredAlerts } from "../alerts/outbox/undelivered.ts";
import { isFromFuture } from "../checking/wrong-clock.ts";
import { unfinishedCopies } from "../copying/ledger.ts";
import { sumBy } from "../lists.ts";
import { FILE_LOST } from "../model/check.ts";
import { MAX_RETRY_AFTER_MS } from "../model/host-state.ts";
import { nextRunMs } from "../model/schedule.ts";
import type { QueueDepth } from "../ports/queues.ts";
import type { World } from "../ports/world.ts";
import { type Reason, reason } from "../reasons.ts";
import { type Backlog, backlogOf, HOSTS_AT_ONCE, isSite, type Rest, restOf } from "../scheduling/backlog.ts";
import { exportRecords } from "../store/exports.ts";
import { lastBeat, SILENCE_MS } from "../store/heartbeat.ts";
import { hostStateOf, inLanes, sleepingLane } from "../store/hosts.ts";
import { finderRecordOf, targetRecordsOf } from "../store/jobs.ts";
import { eachWatch } from "../store/watches.ts";
import { counted } from "../text.ts";
import { HOUR_MS, isoOf, roughly } from "../time.ts";

export interface StoreStatus {
  scheduler: { state: "running" | "stopped" | "unknown"; lastSeenMs: number | null };
  backlog: Backlog;
  /** `isPartial` when there were more sleeping hosts than were looked at. */
  resting: { hosts: Rest[]; isPartial: boolean };
  alerts: Undelivered;
  /** Null but on a stack. */
  queues: QueueDepth[] | null;
  /** The names of watches whose copy or move is under way, or was interrupted. */
  copies: string[];
  /** The scheduled exports that are not paused. */
  exports: ExportState[];
  /** What needs attention, each with what to do. */
  problems: Reason[];
}

export interface ExportState {
  name: string;
  nextMs: number;
  lastWrittenMs: number | null;
  /** Why its last run failed. Null if it did not. */
  error: string | null;
}

export interface StatusOptions {
  /** Lag up to this needs no attention. */
  maxLagMs?: number | undefined;
  /** Looks for rests at every host, however many there are. */
  everyHost?: boolean | undefined;
}

const MAX_LAG_MS = 15 * 60_000;
const MOST_SLEEPING = 200;

export async function statusOf(world: World, options: StatusOptions = {}): Promise<StoreStatus> {
  const [backlog, resting, alerts, queues, copies, exports, beat] = await Promise.all([
    backlogOf(world),
    restingHosts(world, options.everyHost ? Number.MAX_SAFE_INTEGER : MOST_SLEEPING),
    undeliveredAlerts(world, world.clock.nowMs()),
    world.queues?.depths() ?? null,
    unfinishedCopies(world.table),
    exportStates(world),
    lastBeat(world),
  ]);
  const isSilent = !!beat || backlog.unclaimedMs > SILENCE_MS;
  const state = beat?.isRunning ? "running" : isSilent ? "stopped" : "unknown";
  const scheduler = { state, lastSeenMs: beat?.atMs ?? null } as const;
  const status = { scheduler, backlog, resting, alerts, queues, exports, copies: copies.map(({ name }) => name) };
  const problems = problemsOf(status, world.clock.nowMs(), options.maxLagMs);
  const isExplained = problems.some(({ rule }) => rule === "checks-late");
  return { ...status, problems: [...problems, ...(isExplained ? [] : await stoppedWatches(world, options.maxLagMs))] };
}

export async function exportStates({ table }: World): Promise<ExportState[]> {
  return (await exportRecords(table)).flatMap(({ data: { name, lastWrittenMs = null, failing }, due }) =>
    due ? { name, nextMs: due.atMs, lastWrittenMs, error: failing?.error ?? null } : [],
  );
}

const [MOST_WATCHES, MOST_NAMED] = [1000, 5];

/** Whatever the index of due times says, a watch's own records show whether it is still being checked. */
async function stoppedWatches(world: World, maxLagMs = MAX_LAG_MS): Promise<Reason[]> {
  const nowMs = world.clock.nowMs();
  const problems: Reason[] = [];
  let count = 0;
  for await (const watch of eachWatch(world)) {
    if (++count > MOST_WATCHES || problems.length >= MOST_NAMED) break;
    // A shop's search runs in every round, while many of its pages rest.
    const record =
      (await finderRecordOf(world.table, watch)) ?? (await targetRecordsOf(world.table, watch.id, { limit: 1 }))[0];
    const last = record?.data.last;
    if (watch.paused || !record || !last) continue;
    const dueMs = Math.max(nextRunMs(watch.settings, last.atMs), last.atMs + HOUR_MS);
    const isOverdue = nowMs > dueMs + maxLagMs + MAX_RETRY_AFTER_MS;
    const why =
      last.reasons.find(({ rule }) => rule === FILE_LOST)?.evidence ??
      (isFromFuture(record.data, nowMs)
        ? `Its last check is dated ${isoOf(last.atMs)}. If this machine's clock is right now, the next run goes on.`
        : isOverdue && `Its last check was at ${isoOf(last.atMs)}.`);
    if (why) problems.push(reason("watch-stopped", `"${watch.name}" is not being checked. ${why}`));
  }
  return problems;
}

/** The index does not tell a host that rests from one that has nothing due, so only so many are read. */
async function restingHosts(world: World, most: number): Promise<StoreStatus["resting"]> {
  const sleeping = await inLanes(world, sleepingLane, Number.MAX_SAFE_INTEGER, most);
  const restIn = async ({ id }: { id: string }): Promise<Rest | undefined> =>
    restOf(id, await hostStateOf(world, id), world.clock.nowMs());
  const rests = await pMap(sleeping.slice(0, most).filter(isSite), restIn, { concurrency: HOSTS_AT_ONCE });
  return { hosts: rests.filter((rest) => rest !== undefined), isPartial: sleeping.length > most };
}

function problemsOf(status: Omit<StoreStatus, "problems">, nowMs: number, givenMs: number | undefined): Reason[] {
  const { scheduler, backlog, alerts, queues, copies, exports } = status;
  const isStopped = scheduler.state === "stopped";
  const maxLagMs = givenMs ?? (isStopped ? SILENCE_MS : MAX_LAG_MS);
  const [checksLag, alertsLag] = [backlog.lagMs > maxLagMs, alerts.lagMs > maxLagMs && !alerts.outages.length];
  const lateExports = exports.filter(({ nextMs }) => nowMs - nextMs > maxLagMs);
  const dead = sumBy(queues ?? [], ({ deadLetters }) => deadLetters);
  return [
    isStopped &&
      !!queues &&
      reason("dispatcher-silent", "The dispatcher is silent. Read its log, and see that its schedule is enabled."),
    isStopped &&
      !queues &&
      (checksLag || alertsLag || lateExports.length > 0) &&
      reason("no-scheduler", "Work is due and no scheduler runs.", { do: "start-scheduler" }),
    checksLag &&
      reason(
        "checks-late",
        `Checks are ${roughly(backlog.lagMs)} behind schedule, most of all on ${backlog.laggingHost}.`,
      ),
    alertsLag && reason("alerts-late", `An alert has been waiting for ${roughly(alerts.lagMs)}.`),
    ...alerts.outages.map((outage) =>
      reason("channel-down", `Alerts are waiting for ${outage.channel}: ${outage.reason}`),
    ),
    alerts.failed > 0 &&
      reason("alerts-failed", `${counted(alerts.failed, "alert")} could not be delivered.`, { do: "list-failed" }),
    ...exports.map(
      ({ name, error }) => error !== null && reason("export-failed", `The export "${name}" failed. ${error}`),
    ),
    ...lateExports.map(({ name, nextMs }) =>
      reason("export-late", `The export "${name}" is ${roughly(nowMs - nextMs)} behind schedule.`),
    ),
    dead > 0 && reason("dead-letters", `The stack has ${counted(dead, "dead letter")}.`, { do: "redrive" }),
    ...copies.map((watch) =>
      reason("copy-unfinished", `A copy of "${watch}" has not ended.`, { do: "finish-copy", watch }),
    ),
  ].filter((problem) => problem !== false);
}
