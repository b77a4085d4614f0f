import { InputError, NotFoundError } from "../errors.ts";
import type { Capture, Check } from "../model/check.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { checksOf, historyOf } from "../store/addresses.ts";
import { archiveOf } from "../store/archive.ts";
import {
  OBSERVATION,
  observationAddress,
  type StoredObservation,
  stampOf,
  targetIdOf,
} from "../store/history-records.ts";
import { all } from "../store/table.ts";
import { readWatch } from "../store/watches.ts";
import { quoted } from "../text.ts";
import { partsOfChange } from "./changes.ts";
import { type Observation, observationOf } from "./history.ts";
import { finishedTarget } from "./rows.ts";

/** Where a row's values came from. Each observation names its page in `capture`. */
export interface Provenance {
  watch: Watch;
  observation: Observation;
  /** The one that it replaced. */
  before: Observation | undefined;
}

export async function provenanceOfChange(world: World, changeId: string): Promise<Provenance> {
  const parts = partsOfChange(changeId.trim());
  if (!parts) throw new InputError(`${quoted(changeId)} is not a change's id.`, { remedy: { do: "list-changes" } });
  const watch = await readWatch(world.table, parts.watchId);
  const { id } = observationAddress(parts.watchId, parts.ref, parts.checkId);
  const found = watch && (await lastUpTo(world, watch, parts.ref, id));
  if (found?.observation.changeId === changeId.trim()) return found;
  throw new NotFoundError(
    `There is no change ${changeId}. Its watch may have been removed, or a replay has dated it anew.`,
  );
}

/** Of the values that a row had at a time. Undefined before it was first seen. */
export function provenanceOfRow(
  world: World,
  watch: Watch,
  ref: string,
  atMs = Infinity,
): Promise<Provenance | undefined> {
  return lastUpTo(world, watch, ref, `${OBSERVATION}${ref}-${stampOf(atMs + 1)}`);
}

async function lastUpTo(world: World, watch: Watch, ref: string, lastId: string): Promise<Provenance | undefined> {
  await finishedTarget(world, watch, targetIdOf(ref));
  const between: [string, string] = [`${OBSERVATION}${ref}-`, lastId];
  const items = await all<StoredObservation>(world.table, historyOf(watch.id), { between, descending: true, limit: 2 });
  const found = items.map((item) => observationOf(watch, item));
  return found[0] && { watch, observation: found[0], before: found[1] };
}

/** The check that made an observation. */
export async function checkBehind(
  { table }: World,
  watch: Watch,
  { ref, atMs }: Observation,
): Promise<Check | undefined> {
  const range = { prefix: `${stampOf(atMs)}-${targetIdOf(ref)}-`, descending: true, limit: 1 };
  return (await all<Check>(table, checksOf(watch.id), range))[0]?.data;
}

/** A page's bytes as they arrived. Undefined once a sweep has deleted them. */
export const archivedBytes = (world: World, watch: Watch, { hash }: Capture): Promise<Uint8Array | undefined> =>
  archiveOf(world, watch).find("pages", hash);
