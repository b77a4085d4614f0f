// Checks that do not wait for the schedule.

import { z } from "zod";
import { worded } from "../../alerts/summary.ts";
import { someWatches } from "../../history/select.ts";
import { collect } from "../../streams.ts";
import { checkedRecord, checkNow, checkWatches, sendAlerts } from "../check.ts";
import { beforeChecking } from "../explain.ts";
import { allowSignIn } from "../sign-in.ts";
import { Flag, OneWatch, SignIn, SOME_WATCHES } from "./inputs.ts";
import { Explanations, Summary, Texts } from "./shapes.ts";
import { useCase } from "./use-case.ts";

export const check = useCase({
  summary: "Check a watch now, repair it if need be, and send its alerts",
  description: "A check that fails is an answer like any other: look at its status.",
  input: OneWatch.extend({
    signIn: SignIn,
    explain: Flag,
  }),
  output: Summary.extend({ explanations: Explanations }),
  async run(session, { watch: name, signIn, explain }) {
    const { world, wording, progress } = session;
    if (signIn) await allowSignIn(world, name);
    const explainer = explain ? await beforeChecking(world, name) : undefined;
    const { checks, ...checked } = await checkNow(world, name, progress);
    await sendAlerts(world, session.onAttempt);
    const summary = worded(wording, checked.summary);
    return explainer ? { ...summary, explanations: await collect(explainer(checks)) } : summary;
  },
});

const Checked = Summary.extend({ name: z.string() });

export const checkAll = useCase({
  summary: "Check all watches now, or some by name or tag, and send their alerts",
  description:
    "One that could not be checked at all has the status null, and its reason says why. Progress is in watches.",
  input: z.strictObject(SOME_WATCHES),
  output: z.object({
    checks: z.array(Checked).describe("In the order in which they ended."),
    paused: Texts.describe("Those that were passed over. One that is named is checked even so."),
  }),
  async run(session, chosen) {
    const { world, wording, progress, signal } = session;
    const watches = await someWatches(world, chosen);
    const active = watches.filter(({ paused }) => chosen.watches || !paused);
    const checks: z.output<typeof Checked>[] = [];
    for await (const result of checkWatches(world, active, { onPage: () => signal?.throwIfAborted() })) {
      checks.push(checkedRecord(wording, result));
      progress?.onPage?.(checks.length, active.length);
    }
    await sendAlerts(world, session.onAttempt);
    return { checks, paused: chosen.watches ? [] : watches.filter(({ paused }) => paused).map(({ name }) => name) };
  },
});
