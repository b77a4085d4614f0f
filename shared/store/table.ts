import { InputError } from "../errors.ts";
import type { Address, Due, Item, PutOptions, Range, Table } from "../ports/storage.ts";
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
  options?: PutOptions,
): Promise<Item<Data> | undefined> {
  for (;;) {
    const current = await read<Data>(table, address);
    const next = change(current?.data, current?.due);
    if (!next) return undefined;
    const version = current?.version ?? 0;
    const item = { partition: address.partition, id: address.id, ...next, version: version + 1 };
    if (await table.put(item, { versionIs: version }, options)) return item;
  }
}

export class NewerFormat extends InputError {}

/** Refuses what a later version of this program has stored, before anything is made of it or written over it. */
export function checkFormat(what: string, format: number | undefined, known: number): void {
  if ((format ?? 0) > known)
    throw new NewerFormat(`${what} was stored by a newer wrapwatch. Upgrade this one to use it.`);
}
