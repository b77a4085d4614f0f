import { createHash } from "node:crypto";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import type { AttributeValue } from "@aws-sdk/client-dynamodb";
import type { Address, Archive, Item } from "../../pipeline/ports.ts";

export type Attributes = Record<string, AttributeValue>;

/** An item may be 400 KB, counted in UTF-8 bytes, with its keys and the names of its attributes. */
const MAX_INLINE_BYTES = 380_000;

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
    ...(fits ? { data: { S: json } } : { overflow: { S: await putOverflow(json, overflow) } }),
    ...(item.due && { lane: { S: item.due.lane }, dueAt: { N: String(item.due.atMs) } }),
  };
}

export async function toItem(attributes: Attributes, overflow: Archive): Promise<Item> {
  const { version, data, lane, dueAt } = attributes;
  return {
    ...toAddress(attributes),
    version: Number(version?.N),
    data: JSON.parse(data?.S ?? (await getOverflow(attributes.overflow?.S ?? "", overflow))),
    ...(lane?.S !== undefined && { due: { lane: lane.S, atMs: Number(dueAt?.N) } }),
  };
}

async function putOverflow(json: string, overflow: Archive): Promise<string> {
  const name = `overflow/${createHash("sha256").update(json).digest("hex")}.json.gz`;
  await overflow.put(name, await promisify(gzip)(json));
  return name;
}

async function getOverflow(name: string, overflow: Archive): Promise<string> {
  const bytes = await overflow.get(name);
  if (!bytes) throw new Error(`A record's data, ${name}, is missing from the archive.`);
  return (await promisify(gunzip)(bytes)).toString();
}
