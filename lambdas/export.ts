import middy from "@middy/core";
import type { Context } from "aws-lambda";
import { EXPORTS_VARIABLE } from "../shared/app/deployment.ts";
import { closeDay, type DailyResult, exportCatalog, tryExport } from "../shared/app/exports.ts";
import type { Swept } from "../shared/app/operations.ts";
import { shardOfHour, wakeMissed } from "../shared/app/run.ts";
import { s3Destination } from "../shared/app/s3.ts";
import { stackWorld } from "./context.ts";
import { log, logFault, logging } from "./log.ts";

/** Time is asked for between files, so this must hold the largest one and a manifest. */
const RESERVE_MS = 5 * 60_000;
const MOST_LOGGED = 20;

/** Throwing would raise no alarm: Lambda's retry would find the sweep done, and succeed. */
const logSweep = (swept: Swept): void =>
  log(swept.faults.length ? "ERROR" : "INFO", "sweep", swept, { SweepFaults: swept.faults.length });

/** For `status --probe`. Its files lie apart from the tables. */
async function probe(watchId: string): Promise<{ files: number }> {
  const destination = s3Destination(`${process.env[EXPORTS_VARIABLE]}/probes`);
  return { files: await tryExport(stackWorld(), watchId, destination).finally(destination.close) };
}

async function hourly(context: Context): Promise<DailyResult> {
  const destination = s3Destination(process.env[EXPORTS_VARIABLE] ?? "");
  const timeLeftMs = (): number => context.getRemainingTimeInMillis() - RESERVE_MS;
  const world = stackWorld();
  await wakeMissed(world, [shardOfHour(world.clock.nowMs())]).then(
    (hosts) => hosts.length && log("WARN", "woken", { hosts: hosts.slice(0, MOST_LOGGED), count: hosts.length }),
    (error) => logFault(error, {}),
  );
  const catalog = (atMs: number): Promise<boolean> => exportCatalog(world, destination, atMs, true);
  const result = await closeDay(world, destination, timeLeftMs, logSweep, catalog).finally(destination.close);
  log("INFO", "export", result);
  return result;
}

export const handler = middy(
  (event: { probe?: unknown } | null, context: Context): Promise<object> =>
    typeof event?.probe === "string" ? probe(event.probe) : hourly(context),
).use(logging());
