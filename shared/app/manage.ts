import { rereadOf } from "../checking/corrections/reread.ts";
import { commitCorrection, settledRecord } from "../checking/corrections/withdraw.ts";
import { contextFor } from "../checking/read/context.ts";
import { InputError } from "../errors.ts";
import { isHealthy } from "../model/check.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { dropSharedSessions } from "../store/accounts.ts";
import { nameAddress } from "../store/addresses.ts";
import { reschedule, targetRecordsOf } from "../store/jobs.ts";
import { discard, idOfName, readWatch, updateWatch, watchNamed } from "../store/watches.ts";

/** The name goes last, so that a removal that was interrupted can be run again. */
export async function removeWatch(world: World, name: string): Promise<void> {
  const id = await idOfName(world.table, name);
  // A newer format is refused: it may have records that this program would leave behind.
  await readWatch(world.table, id);
  await dropSharedSessions(world.table, id);
  await discard(world, id);
  await world.table.delete([nameAddress(name)]);
}

/** Returns to a version, by default the one before that in use, and keeps repairs from replacing it. */
export async function rollBack(world: World, name: string, wanted?: number): Promise<number> {
  const watch = await watchNamed(world.table, name);
  const version = wanted ?? watch.wrapperVersion - 1;
  if (!watch.versions[version - 1]) {
    const range = watch.versions.length === 1 ? "only version 1" : `versions 1 to ${watch.versions.length}`;
    throw new InputError(
      `There is no ${wanted === undefined ? "earlier version" : `version ${version}`} to return to: "${watch.name}" has ${range}.`,
    );
  }
  const rolled = await updateWatch(world.table, watch.id, (current) => ({
    ...current,
    wrapperVersion: version,
    pinned: true,
  }));
  if (rolled) await correctTargets(world, rolled);
  await reschedule(world, watch, watch.paused ? null : world.clock.nowMs());
  return version;
}

/** The others are corrected by their next check. */
const MOST_CORRECTED = 50;

async function correctTargets(world: World, watch: Watch): Promise<void> {
  for (const found of await targetRecordsOf(world.table, watch.id, { limit: MOST_CORRECTED })) {
    const record = await settledRecord(world, watch, found);
    // A correction would end an outage that the site has not ended.
    const reread =
      record &&
      isHealthy(record.data.last?.status) &&
      (await rereadOf(world, await contextFor(world, watch, record.data)));
    if (reread) await commitCorrection(world, watch, record, reread.outcome);
  }
}

/** Lets repairs replace a pinned version again. */
export async function unpin(world: World, name: string): Promise<void> {
  const { id } = await watchNamed(world.table, name);
  await updateWatch(world.table, id, (watch) => ({ ...watch, pinned: false }));
}
