import { randomUUID } from "node:crypto";
import type { Session } from "../model/login.ts";
import type { Address, Item, Table } from "../ports/storage.ts";
import { jarsOf, watchAddress } from "./addresses.ts";
import { read, update } from "./table.ts";

/** A watch's cookies for one of its origins. The host's lease keeps two fetches from changing it at once. */
export interface Jar extends Session {
  /** The account whose session it holds. */
  account?: string | undefined;
  /** Changes whenever the owner fills the jar. */
  filling?: string | undefined;
}

const jarAddress = (watchId: string, url: string): Address => ({ partition: jarsOf(watchId), id: new URL(url).origin });

export async function readJar(table: Table, watchId: string, url: string): Promise<Item<Jar>> {
  const address = jarAddress(watchId, url);
  return (await read<Jar>(table, address)) ?? { ...address, version: 0, data: {} };
}

/** Writes nothing if the owner has filled the jar, or removed it, since it was read. */
export async function saveJar(table: Table, jar: Item<Jar>, changes: Jar): Promise<boolean> {
  const data = { ...jar.data, ...changes };
  const textOf = ({ cookies = [], signs, steps, account }: Jar): string =>
    JSON.stringify([cookies, signs, steps, account]);
  if (textOf(data) === textOf(jar.data)) return false;
  return table.put({ ...jar, version: jar.version + 1, data }, { versionIs: jar.version });
}

/** For a jar that was first written while its watch may have been removed. */
export async function dropIfOrphaned(table: Table, watchId: string, { partition, id }: Address): Promise<void> {
  if (!(await table.get(watchAddress(watchId)))) await table.delete([{ partition, id }]);
}

/** Replaces what the jar held. */
export async function fillJar(table: Table, watchId: string, url: string, cookies: unknown): Promise<void> {
  await update<Jar>(table, jarAddress(watchId, url), () => ({ data: { cookies, filling: randomUUID() } }));
}
