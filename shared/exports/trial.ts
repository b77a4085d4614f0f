import type { Destination } from "../ports/destination.ts";
import type { World } from "../ports/world.ts";
import { readWatch } from "../store/watches.ts";
import { exportPartitions } from "./partitions.ts";

/** Exports a watch up to now, sees that every file is there, and deletes them. Gives their number. */
export async function tryExport(world: World, watchId: string, destination: Destination): Promise<number> {
  const watch = await readWatch(world.table, watchId);
  if (!watch) throw new Error("It cannot find the watch, and so may be reading another table.");
  const names = new Set<string>();
  const write: Destination["write"] = async (name, bytes) => {
    const stamp = await destination.write(name, bytes);
    names.add(name);
    return stamp;
  };
  try {
    await exportPartitions(world, watch, { ...destination, write });
    for (const name of names)
      if (!(await destination.stamp(name))) throw new Error(`${destination.locate(name)} cannot be read back.`);
    return names.size;
  } finally {
    for (const name of names) await destination.delete(name);
  }
}
