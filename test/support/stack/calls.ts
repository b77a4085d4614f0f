import type { IncomingMessage } from "node:http";
import { arnOf, type Json } from "./template.ts";

export type Need = [action: string, resource: string];

/** One request of an SDK. */
export interface Call {
  /** The access key that signed it: a function's logical id, or `command-line`. */
  caller: string;
  service: string;
  operation: string;
  /** The request's members. For S3, its `Bucket` and `Key`. */
  input: Json;
  /** What IAM must allow. */
  needs: Need[];
  request: Buffer;
}

type Read = Pick<Call, "operation" | "input" | "needs">;

const ACTION_BY_BATCH: Record<string, string> = {
  SendMessageBatch: "SendMessage",
  DeleteMessageBatch: "DeleteMessage",
};

/** Reads a call off the wire, so that no client can be overlooked. */
export function callOf(message: IncomingMessage, request: Buffer): Call {
  // A signed address has the key in its query.
  const signature = message.headers.authorization ?? decodeURIComponent(message.url ?? "");
  const [, caller = "", service = ""] = /Credential=([^/]+)\/[^/]+\/[^/]+\/([^/]+)/.exec(signature) ?? [];
  return { caller, service, request, ...read(service, message, request) };
}

function read(service: string, message: IncomingMessage, body: Buffer): Read {
  if (service === "s3") return readS3(message, body);
  if (service === "lambda") {
    const FunctionName = message.url?.split("/")[3];
    const needs: Need[] = [["lambda:InvokeFunction", arnOf("lambda", `function:${FunctionName}`)]];
    return { operation: "Invoke", input: { FunctionName }, needs };
  }
  const target = message.headers["x-amz-target"]?.toString();
  const input = target ? JSON.parse(`${body}`) : Object.fromEntries(new URLSearchParams(`${body}`));
  const operation = target?.split(".")[1] ?? input.Action;
  const action = `${service}:${ACTION_BY_BATCH[operation] ?? operation}`;
  return { operation, input, needs: resourcesOf(service, input).map((resource) => [action, resource]) };
}

/** A call whose resource is not known here needs `*`, which no policy of the stack allows. */
function resourcesOf(service: string, input: Json): string[] {
  if (input.RequestItems) return Object.keys(input.RequestItems).map((table) => arnOf(service, `table/${table}`));
  if (input.TableName)
    return [arnOf(service, `table/${input.TableName}${input.IndexName ? `/index/${input.IndexName}` : ""}`)];
  if (input.QueueUrl) return [arnOf(service, input.QueueUrl.split("/").at(-1))];
  if (service === "ssm" && input.Name) return [arnOf(service, `parameter/${input.Name.replace(/^\//, "")}`)];
  return [input.TopicArn ?? "*"];
}

function readS3({ method, url = "", headers }: IncomingMessage, body: Buffer): Read {
  const { pathname, searchParams: query } = new URL(url, "http://127.0.0.1");
  const [, Bucket = "", ...parts] = decodeURIComponent(pathname).split("/");
  const Key = parts.join("/");
  const on = (action: string, key = Key): Need => [`s3:${action}`, arnOf("s3", key ? `${Bucket}/${key}` : Bucket)];
  const as = (operation: string, ...needs: Need[]): Read => ({ operation, input: { Bucket, Key }, needs });
  const source = headers["x-amz-copy-source"]?.toString();
  if (query.has("list-type")) return as("ListObjectsV2", on("ListBucket"));
  if (query.has("delete"))
    return as(
      "DeleteObjects",
      ...[...`${body}`.matchAll(/<Key>(.*?)<\/Key>/g)].map(([, key]) => on("DeleteObject", key)),
    );
  if (!Key) return as(`${method} bucket`, ["s3:*", "*"]);
  if (source) return as("CopyObject", on("PutObject"), ["s3:GetObject", arnOf("s3", decodeURIComponent(source))]);
  if (method === "DELETE") {
    const operation = query.has("uploadId") ? "AbortMultipartUpload" : "DeleteObject";
    return as(operation, on(operation));
  }
  if (method === "PUT" || method === "POST") return as(query.get("x-id") ?? "MultipartUpload", on("PutObject"));
  // Without the right to list, S3 would answer 403 for a missing file.
  return as(method === "HEAD" ? "HeadObject" : "GetObject", on("GetObject"), on("ListBucket", ""));
}
