// Whether a store keeps up, and its upkeep.

import { z } from "zod";
import { InputError } from "../../errors.ts";
import { reasonText } from "../../reasons.ts";
import { sweepAll } from "../../retention/sweep.ts";
import { parseDuration } from "../../time.ts";
import { statusOf } from "../status.ts";
import { Flag, Nothing, Text } from "./inputs.ts";
import { Count, Note, Texts } from "./shapes.ts";
import { useCase } from "./use-case.ts";

const Ms = z.number();

const StoreStatus = z.object({
  ok: z.boolean().describe("No check or alert is late. It says nothing of whether each watch is healthy."),
  problems: Texts,
  scheduler: z.object({ state: z.enum(["running", "stopped", "unknown"]), lastSeenMs: Ms.nullable() }),
  backlog: z.object({
    hosts: Count,
    pages: Count,
    lagMs: Ms,
    laggingHost: Note,
    unclaimedMs: Ms,
    isPartial: z.boolean(),
  }),
  resting: z.object({
    hosts: z.array(z.object({ host: z.string(), untilMs: Ms, cause: z.enum(["asked", "failing"]) })),
    isPartial: z.boolean(),
  }),
  alerts: z.object({
    ...{ waiting: Count, lagMs: Ms, failed: Count },
    outages: z.array(z.object({ channel: z.string(), sinceMs: Ms, retryAtMs: Ms, reason: z.string() })),
  }),
  queues: z
    .array(z.object({ name: z.string(), waiting: Count.nullable(), inFlight: Count.nullable(), deadLetters: Count }))
    .nullable()
    .describe("Null but on a stack."),
  exports: z
    .array(z.object({ name: z.string(), nextMs: Ms, lastWrittenMs: Ms.nullable(), error: Note }))
    .describe("The scheduled exports that are not paused."),
  copies: Texts.describe("The watches whose copy is under way, or was interrupted."),
});

export const status = useCase({
  summary: "Say whether checks and alerts are keeping up",
  input: z.strictObject({
    maxLag: Text.optional().describe("How late work may be. By default 15m, or 3m with no scheduler."),
    everyHost: Flag.describe("Look for resting hosts among all, not only the next 200."),
  }),
  output: StoreStatus,
  async run({ world, wording }, { maxLag, everyHost }) {
    const maxLagMs = maxLag === undefined ? undefined : parseDuration(maxLag, "maxLag");
    const found = await statusOf(world, { maxLagMs, everyHost });
    return { ok: !found.problems.length, ...found, problems: found.problems.map((one) => reasonText(wording, one)) };
  },
});

export const redrive = useCase({
  summary: "Send a stack's dead letters back to their queues",
  input: Nothing,
  output: z.object({
    sentBack: Count,
    dropped: Count.describe("Failed runs of a schedule, whose work the next does."),
  }),
  run({ world: { queues } }) {
    if (!queues) throw new InputError("Only a stack has dead letters.");
    return queues.redrive();
  },
});

const Tally = z.object({ files: Count, bytes: Count });

export const sweep = useCase({
  summary: "Remove the archived files that nothing needs",
  input: Nothing,
  output: z.object({
    ...{ deleted: Tally, kept: Tally, setAside: Tally, restored: Tally },
    faults: Texts.describe("What was passed over, and why."),
  }),
  async run({ world, signal }) {
    const swept = await sweepAll(world, signal);
    signal?.throwIfAborted();
    if (!swept) throw new InputError("Another sweep is at work. Try again when it has ended.");
    const { deleted, kept, setAside, restored, faults } = swept;
    return { deleted, kept, setAside, restored, faults };
  },
});
