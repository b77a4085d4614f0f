import { workMessage } from "../shared/app/run.ts";
import { hostMessage, stackWorld } from "./context.ts";
import { logAttempt, logCheck, logExport } from "./log.ts";
import { queueHandler } from "./queue-handler.ts";

/** The hosts and channels of a batch are worked side by side, so that one's pauses are another's time. */
export const handler = queueHandler((record, context) => {
  const world = stackWorld();
  const endMs = world.clock.nowMs() + context.getRemainingTimeInMillis();
  const run = { repairs: world.repairs, endMs, onCheck: logCheck, onAttempt: logAttempt, onExport: logExport };
  return workMessage(world, hostMessage(record), run);
});
