import { InputError, NotFoundError } from "../errors.ts";
import { WATCH_FORMAT, type Watch } from "../model/watch.ts";
import type { Table } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { batched, mapped } from "../streams.ts";
import { NAMES, nameAddress, PARTS, type PartPlace, watchAddress } from "./addresses.ts";
import { WatchArchive } from "./archive.ts";
import { checkFormat, each, read, update } from "./table.ts";

function understood(watch: Watch | undefined): Watch | undefined {
  if (watch) checkFormat(`The watch "${watch.name}"`, watch.format, WATCH_FORMAT);
  return watch;
}

export async function readWatch(table: Table, watchId: string): Promise<Watch | undefined> {
  return understood((await read<Watch>(table, watchAddress(watchId)))?.data);
}

export async function updateWatch(
  table: Table,
  watchId: string,
  change: (watch: Watch) => Watch | undefined,
): Promise<Watch | undefined> {
  const item = await update<Watch>(table, watchAddress(watchId), (watch) => {
    const data = understood(watch) && change(watch as Watch);
    return data && { data };
  });
  return item?.data;
}

/** No name is as long, even in UTF-16, and a store may refuse a longer key. */
const LONGEST_NAME = 128;

export async function idOfName(table: Table, name: string): Promise<string> {
  const id = name && name.length <= LONGEST_NAME ? await idIfNamed(table, name) : undefined;
  if (!id)
    throw new NotFoundError(`There is no watch named "${name.slice(0, LONGEST_NAME)}".`, {
      remedy: { do: "list-watches" },
    });
  return id;
}

export const idIfNamed = async (table: Table, name: string): Promise<string | undefined> =>
  (await read<string>(table, nameAddress(name)))?.data;

export async function watchNamed(table: Table, name: string): Promise<Watch> {
  const watch = await readWatch(table, await idOfName(table, name));
  if (!watch)
    throw new InputError(`The watch "${name}" was not wholly removed.`, { remedy: { do: "remove", watch: name } });
  return watch;
}

const DELETE_BATCH = 500;

export async function clear(table: Table, { partition, range }: PartPlace): Promise<void> {
  const addresses = mapped(each(table, partition, range), ({ id }) => ({ partition, id }));
  for await (const batch of batched(addresses, DELETE_BATCH)) await table.delete(batch);
}

export async function* eachWatch({ table }: World): AsyncIterable<Watch> {
  for await (const { id: name, data: id } of each<string>(table, NAMES)) {
    const watch = await readWatch(table, id);
    // A watch has two names while it is being renamed.
    if (watch && nameAddress(watch.name).id === name) yield watch;
  }
}

/** For a worker whose last write has failed. What it wrote after its watch was removed would be left for ever. */
export async function discardIfRemoved(world: World, watchId: string): Promise<boolean> {
  if (await readWatch(world.table, watchId)) return false;
  await discard(world, watchId);
  return true;
}

export async function discard({ table, archive }: World, watchId: string): Promise<void> {
  for (const placeOf of Object.values(PARTS)) await clear(table, placeOf(watchId));
  await new WatchArchive(archive, watchId).clear();
}

export const isNameTaken = async ({ table }: World, name: string): Promise<boolean> =>
  !!(await table.get(nameAddress(name)));
