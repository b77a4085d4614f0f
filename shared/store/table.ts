import { InputError } from "../errors.ts";
import {
  hostOf,
  laneOf,
  NAMES,
  STORE_FORMAT,
  type Target,
  targetAddress,
  targetsOf,
  type Watch,
  watchAddress,
} from "../model/records.ts";
import type { Address, Due, Item, Range, Table } from "../ports/storage.ts";
import { collect } from "../streams.ts";

/** Only this program writes the table, so a record is trusted to have the type that its address implies. */
export const read = <Data>(table: Table, address: Address): Promise<Item<Data> | undefined> =>
  table.get(address) as Promise<Item<Data> | undefined>;

export const each = <Data>(table: Table, partition: string, range?: Range): AsyncIterable<Item<Data>> =>
  table.list(partition, range) as AsyncIterable<Item<Data>>;

export const all = <Data>(table: Table, partition: string, range?: Range): Promise<Item<Data>[]> =>
  collect(each<Data>(table, partition, range));

/**
 * Reads a record, changes it, and writes it if nobody else has meanwhile; else starts over. `change` returns
 * undefined to leave the record as it is, and so does this.
 */
export async function update<Data>(
  table: Table,
  address: Address,
  change: (data: Data | undefined, due: Due | undefined) => { data: Data; due?: Due | undefined } | undefined,
): Promise<Item<Data> | undefined> {
  for (;;) {
    const current = await read<Data>(table, address);
    const next = change(current?.data, current?.due);
    if (!next) return undefined;
    const version = current?.version ?? 0;
    const item = { partition: address.partition, id: address.id, ...next, version: version + 1 };
    if (await table.put(item, { versionIs: version })) return item;
  }
}

export class NewerFormat extends InputError {}

/** Refuses what a later version of this program has stored, before anything is made of it or written over it. */
export function checkFormat(what: string, format = 0, known: number = STORE_FORMAT): void {
  if (format > known) throw new NewerFormat(`${what} was stored by a newer wrapwatch. Upgrade this one to use it.`);
}

function understood(watch: Watch | undefined): Watch | undefined {
  if (watch) checkFormat(`The watch "${watch.name}"`, watch.format);
  return watch;
}

export async function readWatch(table: Table, watchId: string): Promise<Watch | undefined> {
  return understood((await read<Watch>(table, watchAddress(watchId)))?.data);
}

/** In this order: an edit writes them in the other, so a head that it has moved never comes with the old terms. */
export async function targetAndWatch(
  table: Table,
  watchId: string,
  address: Address,
): Promise<[TargetRecord | undefined, Watch | undefined]> {
  return [await read<Target>(table, address), await readWatch(table, watchId)];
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

/** Names differ by more than case, as on the file systems that people know. */
export const nameAddress = (name: string): Address => ({
  partition: NAMES,
  id: encodeURIComponent(name.normalize("NFC").toLowerCase()),
});

export async function idOfName(table: Table, name: string): Promise<string> {
  const id = name ? (await read<string>(table, nameAddress(name)))?.data : undefined;
  if (!id) throw new InputError(`There is no watch named "${name}". "wrapwatch list" shows those that there are.`);
  return id;
}

export async function watchNamed(table: Table, name: string): Promise<Watch> {
  const watch = await readWatch(table, await idOfName(table, name));
  if (!watch) throw new InputError(`The watch "${name}" was not wholly removed. Run "wrapwatch remove ${name}" again.`);
  return watch;
}

export type TargetRecord = Item<Target>;

export const targetRecordsOf = (table: Table, watchId: string, range?: Range): Promise<TargetRecord[]> =>
  all<Target>(table, targetsOf(watchId), range);

/** A check that a repair asked for belongs to the one before it, and so goes ahead of all other work. */
export const checkDueMs = ({ nextCheckMs, awaitsCheck, awaitsRepair }: Target): number | null =>
  awaitsCheck && !awaitsRepair && nextCheckMs !== null ? 0 : nextCheckMs;

/** A target stays due until its last check is finished, so that whoever comes next finishes it. */
export function targetRecord(target: Target, version: number): TargetRecord {
  const atMs = target.unfinished ? target.last?.atMs : checkDueMs(target);
  const due = typeof atMs === "number" ? { lane: laneOf(hostOf(target.url)), atMs } : undefined;
  return { ...targetAddress(target), version, data: target, due };
}

/** The head at its next version, or undefined if someone else has moved or removed it. */
export async function moveTarget(table: Table, head: TargetRecord, target: Target): Promise<TargetRecord | undefined> {
  const next = targetRecord(target, head.version + 1);
  return (await table.put(next, { versionIs: head.version })) ? next : undefined;
}

export async function updateTarget(
  table: Table,
  address: Address,
  change: (target: Target) => Target,
): Promise<TargetRecord | undefined> {
  return update<Target>(table, address, (target) => {
    const item = target && targetRecord(change(target), 0);
    return item && { data: item.data, due: item.due };
  });
}
