import { workChannel } from "../alerts/outbox/deliver.ts";
import { channelIdOf } from "../alerts/outbox/outbox.ts";
import type { SendRun } from "../alerts/outbox/sender.ts";
import { rollUp } from "../alerts/roll-up.ts";
import { checkJob } from "../checking/check.ts";
import { commit } from "../checking/commit/commit.ts";
import { finish } from "../checking/commit/finish.ts";
import { LeftToStack } from "../checking/commit/place.ts";
import { despiteDamage } from "../checking/damage.ts";
import { isRepairing, PAGES_PER_REPAIR, unrepaired } from "../checking/repair.ts";
import type { Check } from "../model/check.ts";
import { restEndMs } from "../model/host-state.ts";
import { attemptsOf, awaitsRepair, checkDueMs, cursorOf, isTarget, type Job, withProgress } from "../model/job.ts";
import { hasManyTargets, type Watch } from "../model/watch.ts";
import type { Address, Queue } from "../ports/storage.ts";
import type { HostMessage, RepairMessage, World } from "../ports/world.ts";
import { workCatalog } from "../products/job.ts";
import { reason } from "../reasons.ts";
import { isJobAddress, laneOf, watchIdOf } from "../store/addresses.ts";
import { MissingFile } from "../store/archive.ts";
import { CATALOG_HOST } from "../store/catalog.ts";
import { EXPORTS_HOST } from "../store/exports.ts";
import { isTargetRecord, type JobRecord, jobAndWatch, moveJob } from "../store/jobs.ts";
import { Lease, placeOf, type Release, WRITE_RESERVE_MS } from "../store/lease.ts";
import { NewerFormat } from "../store/table.ts";
import { discard, discardIfRemoved } from "../store/watches.ts";
import { HOUR_MS } from "../time.ts";
import { minimumPauseMs } from "../web/fetch/pacing.ts";
import { type ExportsRun, workExports } from "./exports.ts";

export interface WorkerRun {
  repairs: Queue<RepairMessage>;
  /** No check is begun that might not be done by then. */
  endMs: number;
  /** Targets that come due later are left, even if there is time. */
  dueByMs?: number | undefined;
  signal?: AbortSignal | undefined;
  onCheck?: ((watch: Watch, check: Check) => void) | undefined;
}

/** Of the due index. */
type Entry = Address & { atMs: number };

const BATCH = 100;
const REPAIR_WAIT_MS = 15_000;
/** A repair wakes its hosts when it ends. One that dies after its commit does not. */
const AFTER_REPAIR_MS = HOUR_MS;
const REFUSAL_REST_MS = 60_000;
/** After a failed repair, the other pages of the watch do not each ask for another. */
const REPAIR_REST_MS = 10 * 60_000;
/** Attempts are counted only once a worker has died, so the first death is not among them. */
const MOST_DEATHS = 3;

/** Checks a host's due targets at its pace, until none is left or the run is nearly over. */
export async function workHost(world: World, message: HostMessage, run: WorkerRun): Promise<void> {
  const lease = await Lease.forMessage(world, message);
  if (!lease) return;
  const worker = new HostWorker(world, lease, run);
  try {
    await worker.work();
  } catch (error) {
    await lease.release({ failed: true });
    throw error;
  }
  await lease.release(worker.release);
  if (worker.refusals.length) throw worker.refusals[0];
}

class HostWorker {
  readonly release = {
    failed: false as boolean,
    restUntilMs: 0,
    dueMs: Infinity,
    settled: new Set<string>(),
  } satisfies Release;
  /** Why targets were passed over that this program cannot work on. */
  readonly refusals: Error[] = [];
  private readonly runMs: number;
  private readonly visited = new Set<string>();
  private readonly touched = new Set<string>();
  private readonly broken = new Map<string, { watch: Watch; pages: number }>();

  constructor(
    private readonly world: World,
    private readonly lease: Lease,
    private readonly run: WorkerRun,
  ) {
    this.runMs = run.endMs - world.clock.nowMs();
  }

  async work(): Promise<void> {
    let goesOn = true;
    while (goesOn) {
      const dueByMs = this.run.dueByMs ?? this.world.clock.nowMs();
      const due = await this.world.table.due(laneOf(this.lease.host), dueByMs, BATCH + this.refusals.length);
      // The index may still show what was done a moment ago.
      const fresh = due.filter(({ partition, id }) => !this.visited.has(`${partition} ${id}`));
      goesOn = fresh.length > 0;
      for (const address of inTurns(fresh))
        goesOn &&= await this.visit(address, dueByMs).catch((error) => this.passOver(address, error));
    }
    const repairs = [...this.broken.values()].map(({ watch }) => ({
      watchId: watch.id,
      wrapperVersion: watch.wrapperVersion,
    }));
    if (repairs.length) await this.run.repairs.send(repairs);
    if (repairs.length) this.comeBackBy(this.world.clock.nowMs() + AFTER_REPAIR_MS);
    for (const watchId of this.touched) {
      if (this.hasTime()) await rollUp(this.world, watchId);
      else this.comeBackBy(this.world.clock.nowMs());
    }
  }

  private comeBackBy(atMs = Infinity): void {
    this.release.dueMs = Math.min(this.release.dueMs, atMs);
  }

  /** Notes where an entry's record now stands, so that an index that lags does not bring a worker back for it. */
  private settle(entry: Entry, record: JobRecord): void {
    this.release.settled.add(placeOf(entry));
    this.comeBackBy(record.due?.atMs);
  }

  /** One watch that cannot be read must not keep its host's other watches from being checked. */
  private async passOver(address: Address, error: unknown): Promise<true> {
    if (!(error instanceof NewerFormat || error instanceof LeftToStack || error instanceof MissingFile)) throw error;
    if (error instanceof MissingFile && (await discardIfRemoved(this.world, watchIdOf(address)))) return true;
    this.refusals.push(error);
    this.touched.delete(watchIdOf(address));

    this.release.restUntilMs = this.world.clock.nowMs() + REFUSAL_REST_MS;
    return true;
  }

  private hasTime(): boolean {
    return this.world.clock.nowMs() + WRITE_RESERVE_MS <= this.run.endMs;
  }

  private readonly hasTimeToWrite = async (): Promise<boolean> => this.hasTime();

  /** False when the worker should stop. */
  private async visit(address: Entry, dueByMs: number): Promise<boolean> {
    const { world } = this;
    const watchId = watchIdOf(address);
    this.visited.add(`${address.partition} ${address.id}`);
    this.touched.add(watchId);
    if (!this.hasTime()) return false;
    const [found, watch] = isJobAddress(address) ? await jobAndWatch(world.table, address) : [];
    if (found && !watch) await discard(world, watchId);
    const record =
      found &&
      watch &&
      (await despiteDamage(world, watch, found, (sound) => finish(world, watch, sound, this.hasTimeToWrite)));
    if (record?.data.state.is === "writing") return false;
    if (!record || !watch) return true;
    if ((checkDueMs(record.data) ?? Infinity) > dueByMs) this.settle(address, record);
    else if (watch.paused) await moveJob(world.table, record, { ...record.data, nextCheckMs: null });
    else if (this.waitsForRepair(watch)) this.release.restUntilMs = world.clock.nowMs() + REPAIR_WAIT_MS;
    else if (await this.mustStop(watch, record.data)) return false;
    else return this.check(address, watch, record);
    return true;
  }

  /** A wrapper's other targets wait for its repair, rather than fail one after another. */
  private waitsForRepair(watch: Watch): boolean {
    return isRepairing(watch, this.world) || (this.broken.get(watch.id)?.pages ?? 0) >= PAGES_PER_REPAIR;
  }

  private async mustStop(watch: Watch, job: Job): Promise<boolean> {
    const [{ delayMs, ignoreRobots }, { url }] = [watch.settings, job];
    const { lease, run } = this;
    const nowMs = this.world.clock.nowMs();
    const pauseMs = minimumPauseMs(lease.hostState, { url, delayMs, ignoreRobots }, nowMs);
    const isOver = nowMs + reserveMs(watch, job, pauseMs, this.runMs) > run.endMs;
    const isUnwelcome = restEndMs(lease.hostState, nowMs) > 0;
    return isOver || isUnwelcome || !!run.signal?.aborted || (await lease.isWanted());
  }

  /** False when a listing was saved half read. */
  private async check(entry: Entry, watch: Watch, record: JobRecord): Promise<boolean> {
    const attempted = await this.attempt(watch, record);
    const checked = attempted && (await this.withoutHopelessRepair(watch, attempted));
    if (checked) this.settle(entry, checked);
    if (!attempted) await discardIfRemoved(this.world, watch.id);
    if (checked && cursorOf(checked.data)) return false;
    if (!checked?.data.last) return true;
    if (!awaitsRepair(checked.data)) this.run.onCheck?.(watch, checked.data.last);
    else this.broken.set(watch.id, { watch, pages: (this.broken.get(watch.id)?.pages ?? 0) + 1 });
    return true;
  }

  private async attempt(watch: Watch, record: JobRecord): Promise<JobRecord | undefined> {
    const { world, lease } = this;
    const attempts = attemptsOf(record.data) + 1;
    if (attempts >= MOST_DEATHS) {
      const reasons = [reason("worker-stopped", `Reading the page stopped its worker ${MOST_DEATHS} times.`)];
      return commit(world, watch, record, { status: "unavailable", reasons, capture: null });
    }
    const begun = lease.followsCrash
      ? await moveJob(world.table, record, withProgress(record.data, { attempts }))
      : record;
    const hasTime = async (): Promise<boolean> => !(await this.mustStop(watch, record.data));
    return (
      begun &&
      checkJob(world, watch, begun, lease.hostState, { hasTime, hasTimeToWrite: this.hasTimeToWrite, resumes: true })
    );
  }

  private async withoutHopelessRepair(watch: Watch, record: JobRecord): Promise<JobRecord | undefined> {
    const { state, last } = record.data;
    const rests = hasManyTargets(watch) && (watch.repairFailedAtMs ?? 0) > this.world.clock.nowMs() - REPAIR_REST_MS;
    if (state.is !== "awaiting-repair" || !last || !rests || !isTargetRecord(record)) return record;
    const tried = "nothing, because one failed on this watch a moment ago";
    return commit(this.world, watch, record, await unrepaired(this.world, watch, record.data, tried));
  }
}

/** Watches take turns, so that one with many due pages does not keep another waiting. */
function inTurns(due: Entry[]): Entry[] {
  const counts = new Map<string, number>();
  const numbered = due.map((address) => {
    counts.set(address.partition, (counts.get(address.partition) ?? 0) + 1);
    return { address, turn: counts.get(address.partition) as number };
  });
  return numbered.sort((a, b) => a.turn - b.turn).map(({ address }) => address);
}

/** The dispatcher queues channels, the catalogue and the exports among the hosts. */
export function workMessage(world: World, message: HostMessage, run: WorkerRun & SendRun & ExportsRun): Promise<void> {
  if (message.host === EXPORTS_HOST) return workExports(world, message, run);
  if (message.host === CATALOG_HOST) return workCatalog(world, message);
  return channelIdOf(message.host) ? workChannel(world, message, run) : workHost(world, message, run);
}

/** Two fetches of a page at their time limit, and the work on them. */
const PAGE_RESERVE_MS = 75_000;
/** The same for a page that is rendered. */
const RENDER_RESERVE_MS = 155_000;
/** One sitemap at its time limit, and reading it. */
const SITEMAP_RESERVE_MS = 165_000;

/**
 * The time that a worker must have left to fetch a target's next page, after a pause of `pauseMs`. What would never
 * fit with every fetch at its limit is still tried at the start of a run.
 */
function reserveMs({ settings }: Watch, job: Job, pauseMs: number, runMs: number): number {
  const workMs = !isTarget(job) ? SITEMAP_RESERVE_MS : settings.render ? RENDER_RESERVE_MS : PAGE_RESERVE_MS;
  const secondPauseMs = Math.max(pauseMs, settings.delayMs);
  return Math.max(pauseMs + PAGE_RESERVE_MS, Math.min(pauseMs + secondPauseMs + workMs, 0.8 * runMs));
}
