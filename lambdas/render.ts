import { fileURLToPath } from "node:url";
import middy from "@middy/core";
import { parseAllowPrivate } from "../shared/app/deployment.ts";
import { systemClock } from "../shared/app/network.ts";
import {
  answerCall,
  type Chromium,
  createRenderer,
  findChromium,
  type RenderAnswer,
  type RenderCall,
} from "../shared/app/render.ts";
import { withoutCoreDumps } from "./no-core.ts";

/** What Lambda's own sandbox requires. The package's full list would also switch off the same-origin policy. */
const LAMBDA_FLAGS = ["--no-sandbox", "--no-zygote", "--single-process", "--in-process-gpu", "--disable-webgl"];

let unpacked: string | undefined;

/** The stack puts the packed browser beside the bundle. It is unpacked once for each environment. */
async function chromium(): Promise<Chromium> {
  if (process.env.WRAPWATCH_CHROMIUM) return { path: findChromium(process.env) };
  const { default: packed } = await import("@sparticuz/chromium");
  unpacked ??= await withoutCoreDumps(await packed.executablePath(fileURLToPath(new URL("chromium", import.meta.url))));
  return { path: unpacked, args: LAMBDA_FLAGS };
}

/** A call holds a watch's secrets, and must not be logged. */
export const handler = middy((call: RenderCall): Promise<RenderAnswer> => {
  const allowPrivate = parseAllowPrivate(process.env.WRAPWATCH_ALLOW_PRIVATE);
  return answerCall(createRenderer({ allowPrivate, clock: systemClock, chromium }), call);
});
