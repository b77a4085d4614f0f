import middy from "@middy/core";
import type { Context } from "aws-lambda";
import { dispatch } from "../shared/pipeline/scheduling/dispatch.ts";
import { stackWorld } from "./context.ts";

/** A host that is claimed and not queued waits for its claim to run out, so claiming stops in good time. */
const RESERVE_MS = 10_000;

export const handler = middy(async (_event: unknown, context: Context): Promise<{ queued: number }> => {
  const world = stackWorld();
  const hasTime = (): boolean => context.getRemainingTimeInMillis() > RESERVE_MS;
  return { queued: await dispatch(world, world.checks, { dueByMs: world.clock.nowMs(), hasTime }) };
});
