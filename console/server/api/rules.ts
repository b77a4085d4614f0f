import { z } from "zod";
import { DAY_MS, isoOf, type World } from "../../../shared/app/basics.ts";
import { watchNamed } from "../../../shared/app/history.ts";
import { previewRules, type RulePreview } from "../../../shared/app/rules.ts";
import { OneWatch, Rules } from "../../../shared/app/use-cases/inputs.ts";
import { ChangeKind, Count, Texts, Time } from "../../../shared/app/use-cases/shapes.ts";
import { useCase } from "../../../shared/app/use-cases/use-case.ts";
import { CONSOLE } from "../http/wording.ts";
import { Move } from "../views/moves.ts";
import type { Route } from "./route.ts";

const [PREVIEWED_MS, MOST_LINES] = [30 * DAY_MS, 50];

const Line = z.object({
  ...{ at: Time, watch: z.string(), kind: ChangeKind, title: z.string(), url: z.string() },
  ...{ moves: z.array(Move), rules: Texts },
});

const ShownPreview = z.object({
  since: Time,
  isCut: z.boolean().describe("There were too many changes to go through all 30 days."),
  total: Count,
  counts: z.array(Count).describe("For each rule, how many of the lines met it."),
  lines: z.array(Line).describe(`The newest ${MOST_LINES}.`),
});

export type ShownPreview = z.output<typeof ShownPreview>;

export async function tried(
  { clock }: World,
  when: string[],
  preview: (sinceMs: number) => Promise<RulePreview>,
): Promise<ShownPreview> {
  const askedMs = clock.nowMs() - PREVIEWED_MS;
  const { sinceMs, total, lines } = await preview(askedMs);
  const counts = when.map((rule) => lines.filter(({ rules }) => rules.includes(rule)).length);
  const newest = lines.slice(0, MOST_LINES).map(({ advert: _, ...line }) => line);
  return { since: isoOf(sinceMs), isCut: sinceMs > askedMs, total, counts, lines: newest };
}

/** It changes nothing. The rules come in a body since they may be long. */
export const previewRoute: Route = {
  at: "POST /watches/{watch}/preview",
  wording: CONSOLE,
  does: useCase({
    summary: "Try rules on a watch's last 30 days, and change nothing",
    input: OneWatch.extend({ when: Rules }),
    output: ShownPreview,
    async run({ world }, { watch: name, when }) {
      const watch = await watchNamed(world.table, name);
      return tried(world, when, (sinceMs) => previewRules(world, watch, [...new Set(when)], sinceMs));
    },
  }),
};
