import { randomUUID } from "node:crypto";
import { InvokeCommand, LambdaClient } from "@aws-sdk/client-lambda";
import { DeleteObjectCommand, GetObjectCommand, PutObjectCommand, S3Client } from "@aws-sdk/client-s3";
import { getSignedUrl } from "@aws-sdk/s3-request-presigner";
import { InputError } from "../../errors.ts";
import type { ProbeKit } from "../../ports/probe.ts";
import { CLIENT_DEFAULTS, type ClientConfig } from "./client-config.ts";
import type { StackSettings } from "./settings.ts";

const ADDRESS_LASTS_S = 15 * 60;
const EXPORT_WAIT_MS = 90_000;

/** The page lies in the stack's own bucket, behind a signed address, so that a probe troubles nobody's site. */
export function probeKit({ bucket, exportFunction }: StackSettings, config: ClientConfig = {}): ProbeKit {
  if (!exportFunction) throw new InputError("This stack cannot be probed; deploy it again with this wrapwatch.");
  const s3 = new S3Client({ ...CLIENT_DEFAULTS, responseChecksumValidation: "WHEN_REQUIRED", ...config });
  // The socket is silent for as long as the export takes.
  const requestHandler = { connectionTimeout: CLIENT_DEFAULTS.requestHandler.connectionTimeout };
  const lambda = new LambdaClient({ requestHandler, ...config });
  const page = { Bucket: bucket, Key: `probes/${randomUUID()}.html` };
  return {
    async publish(html) {
      await s3.send(new PutObjectCommand({ ...page, Body: html, ContentType: "text/html; charset=utf-8" }));
      return getSignedUrl(s3, new GetObjectCommand(page), { expiresIn: ADDRESS_LASTS_S });
    },
    withdraw: async () => void (await s3.send(new DeleteObjectCommand(page))),
    async export(probe) {
      const command = new InvokeCommand({ FunctionName: exportFunction, Payload: JSON.stringify({ probe }) });
      const { FunctionError, Payload } = await lambda.send(command, {
        abortSignal: AbortSignal.timeout(EXPORT_WAIT_MS),
      });
      const { files, errorMessage = "its log says why" } = JSON.parse(Payload?.transformToString() || "{}");
      if (FunctionError || !files) throw new Error(`The export function failed: ${errorMessage}`);
      return files;
    },
    close(): void {
      for (const client of [s3, lambda]) client.destroy();
    },
  };
}
