import { InputError } from "../errors.ts";
import type { Watch } from "../model/watch.ts";
import type { Item } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { PARTS, watchAddress } from "../store/addresses.ts";
import { eachJob, setPaused } from "../store/jobs.ts";
import { read } from "../store/table.ts";
import { clear, idIfNamed, readWatch } from "../store/watches.ts";
import { type Checkpoint, checkpointOf, stillHolds } from "./checkpoint.ts";
import { type CopiedFiles, copyFiles, verifyFiles } from "./copy-files.ts";
import { applyJournal } from "./journal.ts";
import { amendLedger, descendsFrom, joinedAncestors, type Ledger } from "./ledger.ts";
import { type CopyJob, type Staged, stage } from "./stage.ts";

export interface Mirrored extends CopiedFiles, Pick<Staged, "records" | "hasCookies"> {
  /** The destination has all that the source has, and has moved on or is being checked. It was left as it is. */
  isAhead: boolean;
}

const ATTEMPTS = 4;

export const isWanted = ({ data, version }: Item<Watch>, ledger: Ledger | undefined): boolean =>
  !data.paused || ledger?.standbyVersion === version || ledger?.stage === "leaving";

/** Makes the destination hold a paused copy of the watch, all at once or not at all. */
export async function mirror(job: CopyJob, watch: Watch, force: boolean): Promise<Mirrored> {
  const done: Mirrored = { records: 0, files: 0, bytes: 0, damaged: [], hasCookies: false, isAhead: false };
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) if (await tryMirror(job, watch, force, done)) return done;
  await dropStaged(job.to, watch);
  throw new InputError(`"${watch.name}" kept changing while it was being copied. Pause it, and copy again.`);
}

async function tryMirror(job: CopyJob, watch: Watch, force: boolean, done: Mirrored): Promise<boolean> {
  const { from, to, tick } = job;
  const checkpoint = await checkpointOf(from, watch);
  const theirs = await counterpartOf(to, checkpoint.watch.data, force);
  const mark = await markOf(to, watch);
  const ourLedger = await amendLedger(from.table, checkpoint.watch.data, () => ({}));
  const theirLedger = await amendLedger(to.table, checkpoint.watch.data, ({ stage }) => ({
    stage: stage ?? "staging",
  }));
  const staged = await stage(job, checkpoint, theirs, [ourLedger, theirLedger]);
  const obstacle = theirs && !force ? obstacleOf(theirs.data, staged, ourLedger, theirLedger) : undefined;
  if (obstacle) {
    await dropStaged(to, watch);
    if (obstacle instanceof InputError) throw obstacle;
    done.isAhead = true;
    return true;
  }
  const { files, bytes, damaged } = await copyFiles(from.archive, to.archive, watch.id, tick);
  Object.assign(done, { files: done.files + files, bytes: done.bytes + bytes, damaged });
  if (!(await stillHolds(from, checkpoint)) || (theirs && mark !== (await markOf(to, watch)))) return false;
  await verifyFiles(job, checkpoint).catch(async (error: unknown) => {
    if (error instanceof InputError) await dropStaged(to, watch);
    throw error;
  });
  await publish(job, checkpoint, theirs, staged, theirLedger);
  Object.assign(done, { records: staged.records, hasCookies: staged.hasCookies });
  return true;
}

async function counterpartOf(to: World, { id, name }: Watch, force: boolean): Promise<Item<Watch> | undefined> {
  const holder = await idIfNamed(to.table, name);
  if (holder && holder !== id)
    throw new InputError(`The destination has another watch named "${name}".`, { remedy: { do: "rename" } });
  const watch = await readWatch(to.table, id);
  if (force && watch && !watch.paused) await setPaused(to, watch.name, true);
  return read<Watch>(to.table, watchAddress(id));
}

/** Grows whenever the watch is edited or checked. */
async function markOf({ table }: World, watch: Watch): Promise<number> {
  let mark = (await table.get(watchAddress(watch.id)))?.version ?? 0;
  for await (const { version } of eachJob(table, watch)) mark += version;
  return mark;
}

function obstacleOf(theirs: Watch, staged: Staged, ours: Ledger, ledger: Ledger): InputError | "ahead" | undefined {
  const { ourPrint, theirPrint = "" } = staged;
  const isSame = ourPrint === theirPrint;
  const isBehind = isSame || descendsFrom(ours, theirPrint);
  if (isBehind && theirs.paused) return undefined;
  if (isSame || (!isBehind && descendsFrom(ledger, ourPrint))) return "ahead";
  if (isBehind)
    return new InputError(`"${theirs.name}" is being checked at the destination. Pause it there, and copy again.`);
  return new InputError(`"${theirs.name}" has checks or edits at the destination that the source lacks.`, {
    remedy: { do: "force-copy" },
  });
}

/** The source learns of the new state first, so that it knows the copy for its own wherever this is interrupted. */
async function publish(
  { from, to, tick }: CopyJob,
  checkpoint: Checkpoint,
  theirs: Item<Watch> | undefined,
  { records, watchVersion, ourPrint, theirPrint }: Staged,
  { id: theirId }: Ledger,
): Promise<void> {
  const watch = checkpoint.watch.data;
  const ours = await amendLedger(from.table, watch, (ledger) => {
    const known = theirPrint && descendsFrom(ledger, theirPrint) ? [theirPrint] : [];
    return {
      ancestors: { ...ledger.ancestors, [ledger.id]: [ourPrint], [theirId]: [...new Set([...known, ourPrint])] },
    };
  });
  const ledger = await amendLedger(to.table, watch, (old) => ({
    // A state that is overwritten by force takes its ancestors with it.
    ancestors: theirPrint && descendsFrom(ours, theirPrint) ? joinedAncestors(ours, old) : ours.ancestors,
    printStart: ours.printStart,
    standbyVersion: isWanted(checkpoint.watch, ours) ? watchVersion : undefined,
    stage: "applying",
    oldName: records ? theirs?.data.name : undefined,
  }));
  await applyJournal(to.table, watch.id, ledger, tick);
}

async function dropStaged({ table }: World, watch: Watch): Promise<void> {
  await clear(table, PARTS.journal(watch.id));
  if (await table.get(watchAddress(watch.id)))
    await amendLedger(table, watch, ({ stage }) => ({ stage: stage === "staging" ? undefined : stage }));
}
