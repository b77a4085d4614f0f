import {
  CopyObjectCommand,
  DeleteObjectsCommand,
  GetObjectCommand,
  PutObjectCommand,
  paginateListObjectsV2,
  type S3Client,
} from "@aws-sdk/client-s3";
import { inBatches } from "../../lists.ts";
import type { Archive, ArchivedFile } from "../../ports/storage.ts";
import { checkedFolder, checkedName } from "../names/archive-names.ts";
import { sendUntilTaken } from "./batches.ts";

const MOST_DELETED_AT_ONCE = 1000;

export function s3Archive(client: S3Client, bucket: string): Archive {
  return {
    put: async (name, bytes) => {
      await client.send(new PutObjectCommand({ Bucket: bucket, Key: checkedName(name), Body: bytes }));
    },
    get: async (name) => get(client, bucket, checkedName(name)),
    list: (folder, after) => list(client, bucket, folder, after),
    delete: async (names) => deleteAll(client, bucket, names.map(checkedName)),
    move: async (from, to) => move(client, bucket, checkedName(from), checkedName(to)),
    deleteFolder: async (folder) => deleteFolder(client, bucket, checkedFolder(folder)),
  };
}

async function get(client: S3Client, Bucket: string, Key: string): Promise<Uint8Array | undefined> {
  try {
    const { Body } = await client.send(new GetObjectCommand({ Bucket, Key }));
    return await Body?.transformToByteArray();
  } catch (error) {
    if ((error as Error).name === "NoSuchKey") return undefined;
    throw error;
  }
}

async function* list(client: S3Client, Bucket: string, folder: string, after?: string): AsyncIterable<ArchivedFile> {
  const input = { Bucket, Prefix: checkedFolder(folder), Delimiter: "/", StartAfter: after };
  for await (const { Contents = [] } of paginateListObjectsV2({ client }, input))
    for (const { Key = "", Size = 0, LastModified } of Contents)
      yield { name: Key, bytes: Size, writtenAtMs: Number(LastModified) };
}

async function move(client: S3Client, Bucket: string, from: string, Key: string): Promise<void> {
  try {
    await client.send(new CopyObjectCommand({ Bucket, Key, CopySource: `${Bucket}/${from}` }));
  } catch (error) {
    if ((error as Error).name === "NoSuchKey") return;
    throw error;
  }
  await deleteAll(client, Bucket, [from]);
}

async function deleteAll(client: S3Client, Bucket: string, keys: string[]): Promise<void> {
  for (const batch of inBatches(keys, MOST_DELETED_AT_ONCE))
    await sendUntilTaken("S3", batch, (left) => deleteKeys(client, Bucket, left));
}

async function deleteFolder(client: S3Client, Bucket: string, Prefix: string): Promise<void> {
  for await (const { Contents = [] } of paginateListObjectsV2({ client }, { Bucket, Prefix })) {
    const keys = Contents.flatMap(({ Key }) => Key ?? []);
    await deleteAll(client, Bucket, keys);
  }
}

async function deleteKeys(client: S3Client, Bucket: string, keys: string[]): Promise<string[]> {
  const Delete = { Objects: keys.map((Key) => ({ Key })), Quiet: true };
  const { Errors = [] } = await client.send(new DeleteObjectsCommand({ Bucket, Delete }));
  const denied = Errors.find(({ Code }) => Code === "AccessDenied");
  if (denied) throw new Error(`S3 denied the deletion of ${denied.Key} from ${Bucket}.`);
  return Errors.flatMap(({ Key }) => Key ?? []);
}
