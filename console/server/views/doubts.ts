import { z } from "zod";
import { isoOf, type Watch, type World } from "../../../shared/app/basics.ts";
import type { Reason } from "../../../shared/app/errors.ts";
import { checkBehind, isOfTerms, type Observation, type RowHistory } from "../../../shared/app/history.ts";
import { Texts, Time } from "../../../shared/app/use-cases/shapes.ts";

export const DoubtWords = z.object({
  label: z.string().describe("Short enough for a chart."),
  reason: z.string(),
  isOfTerms: z.boolean(),
  isAcceptable: z.boolean().describe("They are terms that can be accepted, as being signed out never is."),
});

export const Doubt = DoubtWords.extend({
  fields: Texts,
  from: Time,
  to: Time.nullable().describe("Null while it lasts."),
}).describe("A time in which some of a row's values stood as they were last known.");

export const NewTerms = z
  .object({ at: Time, label: z.string(), reason: z.string() })
  .describe("From then on its prices are quoted otherwise, and are not to be compared with those before.");

export type DoubtWords = z.output<typeof DoubtWords>;
export type Doubt = z.output<typeof Doubt>;
export type NewTerms = z.output<typeof NewTerms>;

const TERMS: Record<string, string> = {
  "other-currency": "Other currency",
  "other-tax": "Other terms of tax",
  "other-measure": "Other unit or period",
  "other-condition": "Other condition",
  "other-billing": "Other billing",
  "other-language": "Other language",
  "other-region": "Other region",
  "other-country": "Other country",
  "other-login": "Other login",
  "signed-out": "Signed out",
};
/** Each costs a read of its check. */
const MOST_EXPLAINED = 50;

export function doubtWords({ rule = "", evidence = "" }: Partial<Reason> = {}): DoubtWords {
  return {
    label: TERMS[rule] ?? (isOfTerms(rule) ? "Other terms" : "Unsure"),
    reason: evidence,
    isOfTerms: isOfTerms(rule),
    isAcceptable: rule.startsWith("other-"),
  };
}

export async function doubtsIn(
  world: World,
  watch: Watch,
  { observations }: RowHistory,
): Promise<{ doubts: Doubt[]; newTerms: NewTerms[] }> {
  const fieldsAt = (at: number): string => observations[at]?.unsure?.join() ?? "";
  const starts = [...observations.keys()].filter((at) => fieldsAt(at) && fieldsAt(at) !== fieldsAt(at - 1));
  const doubts = await Promise.all(
    starts.map(async (start, count): Promise<Doubt> => {
      const first = observations[start] as Observation;
      const end = observations.find((_, at) => at > start && fieldsAt(at) !== fieldsAt(start));
      const check = starts.length - count <= MOST_EXPLAINED ? await checkBehind(world, watch, first) : undefined;
      // A check's reasons are those of all its rows.
      const reasons = check?.reasons ?? [];
      const likely = reasons.find(({ rule }) => isOfTerms(rule) === !!end?.isNewTerms) ?? reasons[0];
      return { ...doubtWords(likely), fields: first.unsure ?? [], from: first.at, to: end?.at ?? null };
    }),
  );
  const newTerms = observations
    .filter(({ isNewTerms }) => isNewTerms)
    .map(({ atMs }): NewTerms => {
      const doubt = doubts.find((one) => one.to === isoOf(atMs) && one.isOfTerms);
      return { at: isoOf(atMs), label: doubt?.label ?? "Other terms", reason: doubt?.reason ?? "" };
    });
  return { doubts, newTerms };
}
