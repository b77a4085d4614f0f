import { InputError } from "../errors.ts";
import { sha256 } from "../hash.ts";
import type { Watch } from "../model/watch.ts";
import type { Destination } from "../ports/destination.ts";
import type { Address } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { EXPORTED } from "../store/exports.ts";
import { read, update } from "../store/table.ts";
import type { Encoded } from "./formats/formats.ts";
import type { ExportPlan } from "./plan.ts";
import { exportAcross, exportOf, fileNameOf } from "./stream.ts";

export interface ExportedFile extends Readonly<Encoded["counts"]> {
  location: string;
}

/** All of a plan's watches in one file. Unless a watch was named, it has a `watch` column, however many there are today. */
export const singleFile = (world: World, watches: Watch[], plan: ExportPlan): Promise<Encoded> =>
  plan.selection.name === undefined ? exportAcross(world, watches, plan) : exportOf(world, watches[0] as Watch, plan);

/** Writes a plan's files. Without `force`, it replaces only a file that is still as this store exported it. */
export async function* exportFiles(
  world: World,
  watches: Watch[],
  destination: Destination,
  plan: ExportPlan,
): AsyncIterable<ExportedFile> {
  const files = plan.file
    ? [{ name: plan.file, encode: () => singleFile(world, watches, plan) }]
    : watches.map((watch) => ({ name: fileNameOf(watch, plan), encode: () => exportOf(world, watch, plan) }));
  for (const { name } of plan.force ? [] : files) await refuseOtherFile(world, destination, name);
  for (const { name, encode } of files) {
    const location = destination.locate(name);
    const { bytes, counts } = await encode();
    const stamp = await destination.write(name, bytes);
    await update<string>(world.table, stampAddress(location), () => ({ data: stamp }));
    yield { location, ...counts };
  }
}

const stampAddress = (location: string): Address => ({
  partition: EXPORTED,
  id: sha256(location),
});

async function refuseOtherFile({ table }: World, destination: Destination, name: string): Promise<void> {
  const location = destination.locate(name);
  const stamp = await destination.stamp(name);
  if (stamp === undefined) return;
  const known = (await read<string>(table, stampAddress(location)))?.data;
  if (stamp === known) return;
  const problem = known ? "has been changed since it was exported" : "exists, and was not exported from this store";
  throw new InputError(`${location} ${problem}.`, { remedy: { do: "overwrite" } });
}
