import { reschedule } from "../app/manage.ts";
import { InputError } from "../errors.ts";
import type { Watch, WrapperVersion } from "../model/records.ts";
import type { World } from "../ports/world.ts";
import { updateWatch, watchNamed } from "../store/table.ts";

export function withVersion(watch: Watch, version: WrapperVersion): Watch {
  const versions = [...watch.versions, version];
  return { ...watch, versions, wrapperVersion: versions.length, pinned: false, repairFailedAtMs: undefined };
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
  await updateWatch(world.table, watch.id, (current) => ({ ...current, wrapperVersion: version, pinned: true }));
  await reschedule(world, watch.id, watch.paused ? null : world.clock.nowMs());
  return version;
}

/** Lets repairs replace a pinned version again. */
export async function unpin(world: World, name: string): Promise<void> {
  const { id } = await watchNamed(world.table, name);
  await updateWatch(world.table, id, (watch) => ({ ...watch, pinned: false }));
}
