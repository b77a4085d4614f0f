import { createHash } from "node:crypto";
import { InputError } from "../errors.ts";
import type { Watch } from "../model/watch.ts";
import type { Destination } from "../ports/destination.ts";
import type { Address } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { read, update } from "../store/table.ts";
import type { Encoded } from "./formats/formats.ts";
import { type ExportRequest, exportOf, fileNameOf } from "./stream.ts";

export interface ExportedFile extends Readonly<Encoded["counts"]> {
  watch: Watch;
  location: string;
}

/** Writes a file for each watch. Without `force`, it replaces only a file that is still as this store exported it. */
export async function* exportFiles(
  world: World,
  watches: Watch[],
  destination: Destination,
  request: ExportRequest & { force?: boolean | undefined },
): AsyncIterable<ExportedFile> {
  for (const watch of request.force ? [] : watches)
    await refuseOtherFile(world, destination, fileNameOf(watch, request));
  for (const watch of watches) {
    const name = fileNameOf(watch, request);
    const location = destination.locate(name);
    const { bytes, counts } = await exportOf(world, watch, request);
    const stamp = await destination.write(name, bytes);
    await update<string>(world.table, stampAddress(location), () => ({ data: stamp }));
    yield { watch, location, ...counts };
  }
}

const stampAddress = (location: string): Address => ({
  partition: "exported",
  id: createHash("sha256").update(location).digest("hex"),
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
