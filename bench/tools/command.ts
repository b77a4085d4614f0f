import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { json } from "node:stream/consumers";

export interface Usage {
  seconds: number;
  cpuMs: number;
  peakMb: number;
}

export const WRAPWATCH = join(import.meta.dirname, "../../cli/main.js");

/** Runs a script in a process of its own, and gives what that used. `onLine` gets its standard output. */
export async function measured(
  args: string[],
  env: NodeJS.ProcessEnv = {},
  onLine: (line: string) => void = () => {},
  statuses = [0],
): Promise<Usage> {
  const startMs = performance.now();
  const child = spawn(process.execPath, [...process.execArgv, "--import", import.meta.resolve("./usage.js"), ...args], {
    env: { ...process.env, WRAPWATCH_STACK: undefined, ...env },
    stdio: ["ignore", "pipe", "pipe", "pipe"],
  });
  const said: string[] = [];
  const keep = (line: string): unknown => said.push(line) > 20 && said.shift();
  createInterface(child.stdout as Readable)
    .on("line", onLine)
    .on("line", keep);
  createInterface(child.stderr as Readable).on("line", keep);
  const [usage, [status]] = await Promise.all([json(child.stdio[3] as Readable), once(child, "close")]);
  if (!statuses.includes(status)) throw new Error(`${args.slice(0, 2).join(" ")} failed:\n${said.join("\n")}`);
  return { ...(usage as Usage), seconds: (performance.now() - startMs) / 1000 };
}
