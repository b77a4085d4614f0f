import { repairWatch } from "../shared/app/run.ts";
import { repairMessage, stackWorld } from "./context.ts";
import { logCheck } from "./log.ts";
import { queueHandler } from "./queue-handler.ts";

export const handler = queueHandler((record) => repairWatch(stackWorld(), repairMessage(record), logCheck));
