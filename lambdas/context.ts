import type { SQSRecord } from "aws-lambda";
import { z } from "zod";
import { COMMAND_LINE } from "../cli/wording/command-line.ts";
import type { HostMessage, RepairMessage } from "../shared/app/basics.ts";
import { parseStackSettings, RENDER_FUNCTION_VARIABLE, SETTINGS_VARIABLE } from "../shared/app/deployment.ts";
import { openStack, type StackWorld } from "../shared/app/stack.ts";

let world: StackWorld | undefined;

/** Built at the first invocation, and kept for those that follow in the same environment. */
export function stackWorld(): StackWorld {
  world ??= openStack(
    parseStackSettings(process.env[SETTINGS_VARIABLE]),
    process.env[RENDER_FUNCTION_VARIABLE],
    COMMAND_LINE,
  );
  return world;
}

const HOST_MESSAGE = z.strictObject({ host: z.string(), token: z.string() });
const REPAIR_MESSAGE = z.strictObject({ watchId: z.string(), wrapperVersion: z.int() });

export const hostMessage = ({ body }: SQSRecord): HostMessage => HOST_MESSAGE.parse(JSON.parse(body));
export const repairMessage = ({ body }: SQSRecord): RepairMessage => REPAIR_MESSAGE.parse(JSON.parse(body));
