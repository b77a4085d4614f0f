import { InputError } from "../errors.ts";
import type { Address } from "../ports/storage.ts";
import { isInForce, type World } from "../ports/world.ts";
import { sweepAccounts } from "../store/accounts.ts";
import { NAMES } from "../store/addresses.ts";
import { each, read } from "../store/table.ts";
import { readWatch } from "../store/watches.ts";
import { DAY_MS, HOUR_MS } from "../time.ts";
import { count, GRACE_MS, type SweepProgress, type SweepRun, sweepWatch, type Tallies } from "./sweep-watch.ts";

export interface SweepOptions {
  /** It stops soon after this, and the next call goes on from there. */
  budgetMs?: number | undefined;
  signal?: AbortSignal | undefined;
}

/** The tallies are of the whole sweep so far, which may have taken several calls. */
export interface Swept extends Tallies {
  isDone: boolean;
  /** The watches that were passed over, each with the reason. */
  faults: string[];
}

interface Round {
  tallies: Tallies;
  faults: string[];
  /** The name of the last watch that is done. */
  afterName?: string | undefined;
  watch?: SweepProgress | undefined;
  afterOverflow?: string | undefined;
}

interface State {
  format: typeof SWEEP_FORMAT;
  dueAtMs: number;
  lease?: { untilMs: number; process: number | undefined } | undefined;
  round?: Round | undefined;
}

const SWEEP_FORMAT = 1;
const ADDRESS: Address = { partition: "sweep", id: "sweep" };
/** Under a day, so that a daily schedule finds it due every time. */
const REST_MS = 20 * HOUR_MS;
const DEFAULT_BUDGET_MS = 60_000;
const LEASE_MARGIN_MS = 10 * 60_000;
const MOST_FAULTS = 20;
/** SQLite answers without leaving the thread, so checks in the same process must be given turns. */
const PIECES_A_TURN = 1000;

/** Sweeps if a day has passed since the last sweep, or if one is unfinished. Otherwise it costs one read. */
export const sweepDue = (world: World, options: SweepOptions = {}): Promise<Swept | undefined> =>
  leased(world, options, ({ dueAtMs }) => dueAtMs <= world.clock.nowMs() || dueAtMs > world.clock.nowMs() + 7 * DAY_MS);

/** Removes the archived files that nothing needs. Undefined if another sweep is at work. */
export const sweep = (world: World, options: SweepOptions = {}): Promise<Swept | undefined> =>
  leased(world, options, () => true);

async function leased(
  world: World,
  options: SweepOptions,
  isDue: (state: State) => boolean,
): Promise<Swept | undefined> {
  const { table, clock, processes } = world;
  const { version, data: state } = (await read<State>(table, ADDRESS)) ?? {
    version: 0,
    data: { format: SWEEP_FORMAT, dueAtMs: 0 } as State,
  };
  if (state.format > SWEEP_FORMAT)
    throw new InputError("The archive was last swept by a newer wrapwatch. Upgrade this one to sweep it.");
  if (!isDue(state) || isInForce(world, state.lease)) return undefined;
  const save = (data: State, from: number): Promise<boolean> =>
    table.put({ ...ADDRESS, version: from + 1, data }, { versionIs: from });
  const endMs = clock.nowMs() + (options.budgetMs ?? DEFAULT_BUDGET_MS);
  if (!(await save({ ...state, lease: { untilMs: endMs + LEASE_MARGIN_MS, process: processes?.self } }, version)))
    return undefined;
  const round = structuredClone(state.round) ?? newRound();
  const run = { world, tallies: round.tallies, hasTime: pacer(world, endMs, options.signal) };
  let isDone = false;
  try {
    isDone = (await sweepWatches(run, round)) && (await tidyTable(run, round));
  } finally {
    const rest = isDone ? { dueAtMs: clock.nowMs() + REST_MS } : { dueAtMs: 0, round };
    await save({ format: SWEEP_FORMAT, ...rest }, version + 1);
  }
  return { ...round.tallies, isDone, faults: round.faults };
}

function newRound(): Round {
  const none = () => ({ files: 0, bytes: 0 });
  return { tallies: { kept: none(), setAside: none(), restored: none(), deleted: none() }, faults: [] };
}

function pacer({ clock }: World, endMs: number, signal: AbortSignal | undefined): SweepRun["hasTime"] {
  let pieces = 0;
  return async () => {
    if (++pieces % PIECES_A_TURN === 0) await clock.sleep(1);
    return clock.nowMs() < endMs && !signal?.aborted;
  };
}

/** A fault in one watch must not keep the others from being swept. Marks that it cut short are never used. */
async function sweepWatches(run: SweepRun, round: Round): Promise<boolean> {
  for await (const { id: name, data: id } of each<string>(run.world.table, NAMES, { after: round.afterName })) {
    try {
      const watch = await readWatch(run.world.table, id);
      round.watch = watch && (await sweepWatch(run, watch, round.watch?.watchId === id ? round.watch : undefined));
    } catch (error) {
      round.watch = undefined;
      if (round.faults.length < MOST_FAULTS)
        round.faults.push(`${decodeURIComponent(name)}: ${(error as Error).message}`);
    }
    if (round.watch) return false;
    round.afterName = name;
  }
  return true;
}

async function tidyTable({ world, tallies, hasTime }: SweepRun, round: Round): Promise<boolean> {
  await sweepAccounts(world.table, world.clock.nowMs());
  for await (const file of world.table.tidy?.(world.clock.nowMs() - GRACE_MS, round.afterOverflow) ?? []) {
    count(file.isDeleted ? tallies.deleted : tallies.kept, [file]);
    round.afterOverflow = file.name;
    if (!(await hasTime())) return false;
  }
  return true;
}

/** Sweeps to the end, or until the signal. Undefined if another sweep is at work. */
export async function sweepAll(world: World, signal?: AbortSignal): Promise<Swept | undefined> {
  let swept = await sweep(world, { signal });
  while (swept && !swept.isDone && !signal?.aborted) swept = await sweep(world, { signal });
  return swept;
}
