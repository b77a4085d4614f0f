import { randomUUID } from "node:crypto";
import type { Address, Item, Table } from "../ports/storage.ts";
import { jarsOf, watchAddress } from "./addresses.ts";
import { read, update } from "./table.ts";

/** A watch's cookies for one of its origins. The host's lease keeps two fetches from changing it at once. */
export interface Jar {
  cookies?: unknown;
  /** Changes whenever the owner fills the jar. */
  filling?: string | undefined;
}

const jarAddress = (watchId: string, url: string): Address => ({ partition: jarsOf(watchId), id: new URL(url).origin });

export async function readJar(table: Table, watchId: string, url: string): Promise<Item<Jar>> {
  const address = jarAddress(watchId, url);
  return (await read<Jar>(table, address)) ?? { ...address, version: 0, data: {} };
}

/** Writes nothing if the owner has filled the jar, or removed it, since it was read. */
export async function saveJar(table: Table, jar: Item<Jar>, cookies: unknown): Promise<boolean> {
  if (JSON.stringify(cookies ?? []) === JSON.stringify(jar.data.cookies ?? [])) return false;
  return table.put({ ...jar, version: jar.version + 1, data: { ...jar.data, cookies } }, { versionIs: jar.version });
}

/** For a jar that was first written while its watch may have been removed. */
export async function dropIfOrphaned(table: Table, watchId: string, { partition, id }: Address): Promise<void> {
  if (!(await table.get(watchAddress(watchId)))) await table.delete([{ partition, id }]);
}

/** Replaces what the jar held. */
export async function fillJar(table: Table, watchId: string, url: string, cookies: unknown): Promise<void> {
  await update<Jar>(table, jarAddress(watchId, url), () => ({ data: { cookies, filling: randomUUID() } }));
}
