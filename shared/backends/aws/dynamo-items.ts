import { randomUUID } from "node:crypto";
import { promisify } from "node:util";
import { deflateRawSync, gunzip, gzip, inflateRawSync } from "node:zlib";
import type { AttributeValue } from "@aws-sdk/client-dynamodb";
import type { Address, Archive, Item } from "../../ports/storage.ts";

export type Attributes = Record<string, AttributeValue>;

/** An item may be 400 KB, counted in UTF-8 bytes, with its keys and the names of its attributes. */
const MAX_INLINE_BYTES = 380_000;

/** With its keys, an item whose data is no longer than this takes one write unit of 1 kB. */
const MAX_PLAIN_BYTES = 800;
/** The records that every check writes are well below this. Larger ones are rare, and stay legible. */
const MAX_PACKED_BYTES = 8000;

export const OVERFLOW = "overflow/";

type Overflow = Address & { data: unknown };

export function toKey({ partition, id }: Address): Attributes {
  return { pk: { S: partition }, sk: { S: id } };
}

export function toAddress({ pk, sk }: Attributes): Address {
  return { partition: pk?.S ?? "", id: sk?.S ?? "" };
}

/** Data that is too large is in the archive by the time this resolves, so no item ever names a missing file. */
export async function toAttributes(item: Item, overflow: Archive): Promise<Attributes> {
  const json = JSON.stringify(item.data ?? null);
  const fits = Buffer.byteLength(json) <= MAX_INLINE_BYTES;
  return {
    ...toKey(item),
    version: { N: String(item.version) },
    ...(fits ? { data: inline(json) } : { overflow: { S: await putOverflow(item, overflow) } }),
    ...(item.due && { lane: { S: item.due.lane }, dueAt: { N: String(item.due.atMs) } }),
  };
}

/** A target's record holds its address four times, and so packs to half the write units. */
function inline(json: string): AttributeValue {
  const bytes = Buffer.byteLength(json);
  return bytes > MAX_PLAIN_BYTES && bytes <= MAX_PACKED_BYTES ? { B: deflateRawSync(json) } : { S: json };
}

/** Undefined if the file with its data is gone. */
export async function toItem(attributes: Attributes, overflow: Archive): Promise<Item | undefined> {
  const { version, data, lane, dueAt } = attributes;
  const json = data?.B ? inflateRawSync(data.B).toString() : data?.S;
  const held = json ? { data: JSON.parse(json) } : await readOverflow(attributes.overflow?.S ?? "", overflow);
  return (
    held && {
      ...toAddress(attributes),
      version: Number(version?.N),
      data: held.data,
      ...(lane?.S !== undefined && { due: { lane: lane.S, atMs: Number(dueAt?.N) } }),
    }
  );
}

/** A file serves one write and names its record, so that it can be deleted safely once the record has moved on. */
async function putOverflow({ partition, id, data }: Item, overflow: Archive): Promise<string> {
  const name = `${OVERFLOW}${randomUUID()}.json.gz`;
  await overflow.put(name, await promisify(gzip)(JSON.stringify({ partition, id, data } satisfies Overflow)));
  return name;
}

export async function readOverflow(name: string, overflow: Archive): Promise<Overflow | undefined> {
  const bytes = await overflow.get(name);
  return bytes && JSON.parse((await promisify(gunzip)(bytes)).toString());
}
