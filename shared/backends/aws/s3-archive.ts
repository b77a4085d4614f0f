import {
  DeleteObjectsCommand,
  GetObjectCommand,
  PutObjectCommand,
  paginateListObjectsV2,
  type S3Client,
} from "@aws-sdk/client-s3";
import type { Archive } from "../../pipeline/ports.ts";
import { checkedFolder, checkedName } from "../archive-names.ts";
import { sendUntilTaken } from "./batches.ts";

export function s3Archive(client: S3Client, bucket: string): Archive {
  return {
    put: async (name, bytes) => {
      await client.send(new PutObjectCommand({ Bucket: bucket, Key: checkedName(name), Body: bytes }));
    },
    get: async (name) => get(client, bucket, checkedName(name)),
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

/** A page of a listing holds up to 1,000 keys, which is also what one deletion takes. */
async function deleteFolder(client: S3Client, Bucket: string, Prefix: string): Promise<void> {
  for await (const { Contents = [] } of paginateListObjectsV2({ client }, { Bucket, Prefix })) {
    const keys = Contents.flatMap(({ Key }) => Key ?? []);
    if (keys.length > 0) await sendUntilTaken("S3", keys, (left) => deleteKeys(client, Bucket, left));
  }
}

async function deleteKeys(client: S3Client, Bucket: string, keys: string[]): Promise<string[]> {
  const Delete = { Objects: keys.map((Key) => ({ Key })), Quiet: true };
  const { Errors = [] } = await client.send(new DeleteObjectsCommand({ Bucket, Delete }));
  const denied = Errors.find(({ Code }) => Code === "AccessDenied");
  if (denied) throw new Error(`S3 denied the deletion of ${denied.Key} from ${Bucket}.`);
  return Errors.flatMap(({ Key }) => Key ?? []);
}
