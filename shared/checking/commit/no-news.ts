import type { NextSnapshot } from "../../model/snapshot.ts";
import type { Difference } from "../../rows/diff.ts";
import type { Outcome } from "./commit.ts";

/** The other differences are stored as corrections. */
export function withOnly(isNews: (difference: Difference) => boolean, outcome: Outcome): Outcome {
  const { differences, snapshot, ...rest } = outcome.result as NextSnapshot;
  const corrected = differences.filter((one) => !isNews(one)).map(({ rowId }) => rowId);
  if (!corrected.length) return outcome;
  return {
    ...outcome,
    result: { ...rest, differences: differences.filter(isNews), snapshot: { ...snapshot, corrected } },
  };
}
