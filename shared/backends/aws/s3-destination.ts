import { Readable } from "node:stream";
import { DeleteObjectCommand, GetObjectCommand, HeadObjectCommand, S3Client } from "@aws-sdk/client-s3";
import { Upload } from "@aws-sdk/lib-storage";
import { InputError } from "../../errors.ts";
import type { Destination } from "../../ports/destination.ts";
import { CLIENT_DEFAULTS, type ClientConfig } from "./client-config.ts";

/** Parts are 5 MiB, and each that is under way is held in memory. */
const PARTS_AT_ONCE = 2;

const ADVICE: [RegExp, string][] = [
  [/NoSuchBucket/, "there is no such bucket"],
  [/Region is missing/, "no AWS region is set; set AWS_REGION"],
  [/CredentialsProviderError|TokenProviderError/, "no AWS credentials were found; sign in to AWS, or set AWS_PROFILE"],
  [/ExpiredToken|InvalidAccessKeyId|SignatureDoesNotMatch/, "AWS refused your credentials; sign in again"],
  [/ 403$/, "AWS denied it. Your credentials must be valid, with s3:ListBucket, s3:GetObject and s3:PutObject there"],
  [/ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ENETUNREACH/, "S3 cannot be reached; check the network and AWS_REGION"],
];

/** `address` is `s3://BUCKET` or `s3://BUCKET/FOLDER`. `signal` stops an upload, and discards its parts. */
export function s3Destination(address: string, signal?: AbortSignal, config: ClientConfig = {}): Destination {
  const { Bucket, folder } = parseAddress(address);
  const client = new S3Client({ ...CLIENT_DEFAULTS, followRegionRedirects: true, ...config });
  const objectOf = (name: string): { Bucket: string; Key: string } => ({ Bucket, Key: [...folder, name].join("/") });
  const locate = (name: string): string => `s3://${Bucket}/${objectOf(name).Key}`;
  const at = <Result>(name: string, request: Promise<Result>): Promise<Result> =>
    request.catch((cause) => Promise.reject(explained(cause, locate(name))));
  return {
    locate,
    async write(name, bytes) {
      const params = { ...objectOf(name), Body: Readable.from(bytes, { objectMode: false, signal }) };
      return (await at(name, new Upload({ client, params, queueSize: PARTS_AT_ONCE }).done())).ETag ?? "";
    },
    stamp: async (name) => (await at(name, client.send(new HeadObjectCommand(objectOf(name))).catch(ifAbsent)))?.ETag,
    read: async (name) =>
      (await at(name, client.send(new GetObjectCommand(objectOf(name))).catch(ifAbsent)))?.Body?.transformToString(),
    delete: async (name) => void (await at(name, client.send(new DeleteObjectCommand(objectOf(name))))),
    close: () => client.destroy(),
  };
}

function parseAddress(address: string): { Bucket: string; folder: string[] } {
  const [Bucket = "", ...folder] = address.slice("s3://".length).split("/");
  if (/^[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]$/.test(Bucket)) return { Bucket, folder: folder.filter(Boolean) };
  throw new InputError(`"${address}" names no bucket. Write it in lower case, as in s3://my-bucket/prices.`);
}

function ifAbsent(error: Error): undefined {
  if (error.name !== "NoSuchKey" && error.name !== "NotFound") throw error;
}

/** The answer to a HEAD has no body, so only its status tells a denial. */
function explained(cause: NodeJS.ErrnoException & { $metadata?: { httpStatusCode?: number } }, place: string): Error {
  const signs = [cause.name, cause.code, cause.message, cause.$metadata?.httpStatusCode].join(" ");
  const advice = ADVICE.find(([pattern]) => pattern.test(signs))?.[1];
  return advice ? new InputError(`Cannot write ${place}: ${advice}.`, { cause }) : cause;
}
