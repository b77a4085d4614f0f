import type { World } from "../../shared/app/basics.ts";
import { runScheduler } from "../../shared/app/run.ts";
import { describeAttempt } from "../print/deliveries.ts";
import { checkLine } from "../print/differences.ts";

export const faultLine = (error: unknown): string => `Something failed: ${(error as Error).message}`;

/** Runs the scheduler until the signal, with a line for each thing that it does. */
export const logChecks = (world: World, signal: AbortSignal, log: (line: string) => void): Promise<void> =>
  runScheduler(world, {
    once: false,
    signal,
    onCheck: (watch, check) => log(checkLine(watch, check)),
    onAttempt: (attempt) => log(describeAttempt(attempt)),
    onFault: (error) => log(faultLine(error)),
  });
