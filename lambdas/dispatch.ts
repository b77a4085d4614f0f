import middy from "@middy/core";
import type { Context } from "aws-lambda";
import { beat, dispatch, unclaimedMs } from "../shared/app/run.ts";
import { stackWorld } from "./context.ts";
import { log, logging } from "./log.ts";

/** A host that is claimed and not queued waits for its claim to run out, so claiming stops in good time. */
const RESERVE_MS = 10_000;

export const handler = middy(async (_event: unknown, context: Context): Promise<{ queued: number }> => {
  const world = stackWorld();
  const hasTime = (): boolean => context.getRemainingTimeInMillis() > RESERVE_MS;
  const Lag = Math.ceil((await unclaimedMs(world)) / 1000);
  const queued = await dispatch(world, world.checks, { dueByMs: world.clock.nowMs(), hasTime });
  if (queued || Lag) log("INFO", "dispatch", { queued }, { Lag });
  await beat(world);
  return { queued };
}).use(logging());
