import { secretReferencesOf } from "../alerts/channels/address.ts";
import { listenersOf } from "../alerts/outbox/named-channels.ts";
import { undeliveredAlerts } from "../alerts/outbox/undelivered.ts";
import { InputError, reasonOfError } from "../errors.ts";
import { type Selection, selectWatches } from "../history/select.ts";
import { withSecretsIn } from "../model/secrets.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { type Reason, reason, reasonText } from "../reasons.ts";
import { nameAddress, PARTS, watchAddress } from "../store/addresses.ts";
import { setPaused } from "../store/jobs.ts";
import { underLease } from "../store/lease.ts";
import { read } from "../store/table.ts";
import { clear, discard, readWatch } from "../store/watches.ts";
import { counted } from "../text.ts";
import { type OtherWatches, otherWatchesAt, planChannels, writeChannels } from "./copy-channels.ts";
import { applyJournal } from "./journal.ts";
import { amendLedger, readLedger, unfinishedCopies } from "./ledger.ts";
import { isWanted, type Mirrored, mirror } from "./mirror.ts";
import type { CopyJob } from "./stage.ts";

export interface CopyOptions extends Pick<CopyJob, "secretsIn" | "withoutCookies"> {
  /** Starts the copies of watches that were being checked. Otherwise they stay paused, so that no site is asked twice. */
  resume?: boolean | undefined;
  /** As `resume`, and pauses the source. */
  move?: boolean | undefined;
  /** Replaces a copy of the same watch that has moved on. */
  force?: boolean | undefined;
  /** Another copy of the watch is at work. */
  onWait?: ((name: string) => void) | undefined;
}

export type Copied =
  | { name: string; refusal: InputError }
  | (Mirrored & { name: string; checkedAt: "source" | "destination" | "both" | "neither"; notes: Reason[] });

/** SQLite answers without leaving the thread, and what its driver allocates is freed only when the event loop turns. */
const PIECES_A_TURN = 1000;

/** A watch that is refused does not stop the others. */
export async function* copyWatches(
  from: World,
  to: World,
  selection: Selection,
  options: CopyOptions = {},
): AsyncIterable<Copied> {
  for (const { watchId, name, stage } of await unfinishedCopies(from.table)) {
    if (stage !== "applying") continue;
    const fault = await alone(from, watchId, name, options, async () => {}).catch((error) => refused(name, error));
    if (fault) yield fault;
  }
  const watches = await selectWatches(from, selection);
  const others = await otherWatchesAt(to, from);
  for (const watch of watches) {
    const { secretsIn, withoutCookies } = options;
    const work = (tick: CopyJob["tick"]): Promise<Copied> =>
      copyWatch({ from, to, secretsIn, withoutCookies, tick }, watch, others, options);
    yield await alone(to, watch.id, watch.name, options, work).catch((error: unknown) => refused(watch.name, error));
  }
}

function refused(name: string, error: unknown): Copied {
  if (error instanceof InputError) return { name, refusal: error };
  throw error;
}

/** Works as the only writer of a store's copy of a watch, after ending what an earlier one was applying. */
function alone<Result>(
  world: World,
  watchId: string,
  name: string,
  { onWait }: CopyOptions,
  work: (tick: CopyJob["tick"]) => Promise<Result>,
): Promise<Result> {
  const whenLeased: Parameters<typeof underLease<Result>>[2] = async (lease) => {
    let pieces = 0;
    const tick = async (): Promise<void> => {
      if (++pieces % PIECES_A_TURN === 0) await world.clock.sleep(1);
      await lease.renew();
    };
    const ledger = await readLedger(world.table, watchId);
    if (ledger?.stage === "applying") await applyJournal(world.table, watchId, ledger, tick);
    return work(tick);
  };
  // No host name has a slash.
  return underLease(world, `copy/${watchId}`, whenLeased, () => onWait?.(name));
}

async function copyWatch(job: CopyJob, watch: Watch, others: OtherWatches, options: CopyOptions): Promise<Copied> {
  const { from, to } = job;
  const { id, name } = watch;
  const ours = await read<Watch>(from.table, watchAddress(id));
  const starts = !!(options.move || options.resume) && !!ours && isWanted(ours, await readLedger(from.table, id));
  const channels = await planChannels(job, watch, others);
  const problems = await unreadableSecrets(to, [withSecretsIn(job.secretsIn, watch.settings), channels.used]);
  if (starts && problems.length)
    throw new InputError(`"${name}" could not run there. ${reasonText(from.wording, ...problems)}`);
  const mirrored = await mirror(job, watch, !!options.force);
  if (!mirrored.isAhead) await writeChannels(to, channels.toWrite);
  if (starts && !mirrored.damaged.length) await (options.move ? handOver(job, watch, mirrored) : start(to, id));
  const [here, there] = await Promise.all([readWatch(from.table, id), readWatch(to.table, id)]);
  const checkedAt = here?.paused ? (there?.paused ? "neither" : "destination") : there?.paused ? "source" : "both";
  const silence = starts && there ? await unheard(job, watch, there) : [];
  return { name, ...mirrored, checkedAt, notes: [...channels.notes, ...problems, ...silence] };
}

async function start(to: World, id: string): Promise<void> {
  await setPaused(to, (await readWatch(to.table, id))?.name ?? "", false);
}

/** The source is paused only after the bulk has gone over, and a second pass takes what it found meanwhile. */
async function handOver(job: CopyJob, watch: Watch, first: Mirrored): Promise<void> {
  const { from, to } = job;
  const wasLeaving = (await readLedger(from.table, watch.id))?.stage === "leaving";
  if (!watch.paused || wasLeaving) {
    await amendLedger(from.table, watch, () => ({ stage: "leaving" }));
    await setPaused(from, watch.name, true);
    const { records, files, bytes } = await mirror(job, watch, false).catch(async (error: unknown) => {
      await stay(from, watch);
      throw error;
    });
    Object.assign(first, { records: first.records + records, files: first.files + files, bytes: first.bytes + bytes });
  }
  await start(to, watch.id);
  const standbyVersion = (await from.table.get(watchAddress(watch.id)))?.version;
  await amendLedger(from.table, watch, () => ({ stage: undefined, standbyVersion }));
}

async function stay(from: World, watch: Pick<Watch, "id" | "name">): Promise<void> {
  await setPaused(from, watch.name, false);
  await amendLedger(from.table, watch, () => ({ stage: undefined }));
}

async function unheard({ from, to }: CopyJob, ours: Watch, theirs: Watch): Promise<Reason[]> {
  const notes: Reason[] = [];
  for (const of of ["rows", "health"] as const)
    if ((await listenersOf(from, ours, of)).length && !(await listenersOf(to, theirs, of)).length)
      notes.push(
        reason("unheard", `No channel at the destination hears of the ${of} of "${ours.name}".`, {
          do: "list-channels",
        }),
      );
  return notes;
}

/** What to tell the owner of a source that may not run again. */
export async function alertsLeftAt(from: World): Promise<Reason | undefined> {
  const { waiting, failed } = await undeliveredAlerts(from, Number.MAX_SAFE_INTEGER);
  if (!waiting && !failed) return undefined;
  const evidence = `The source still has ${counted(waiting + failed, "undelivered alert")}, which only it will send.`;
  return reason("alerts-left", evidence, { do: "see-status" });
}

/** Gives up the unfinished copies into a store, or that of one name, and gives their names. One that has all arrived is kept. */
export async function abandonCopies(world: World, only: string | undefined): Promise<string[]> {
  const meant = (await unfinishedCopies(world.table)).filter(
    ({ name }) => only === undefined || nameAddress(name).id === nameAddress(only).id,
  );
  for (const { watchId: id, name } of meant) {
    await alone(world, id, name, {}, async () => {
      if (!(await readWatch(world.table, id))) return discard(world, id);
      await clear(world.table, PARTS.journal(id));
      await amendLedger(world.table, { id, name }, () => ({ stage: undefined }));
    });
  }
  return meant.map(({ name }) => name);
}

/** Why each secret that the data refers to cannot be read in this world. No value is kept. */
async function unreadableSecrets({ secrets }: World, data: unknown): Promise<Reason[]> {
  const problems: Reason[] = [];
  for (const { source, name } of secretReferencesOf(JSON.stringify(data))) {
    await secrets?.read(source, name).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      problems.push(reasonOfError("secret", error));
    });
  }
  return problems;
}
