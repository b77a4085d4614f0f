import { sumBy } from "../lists.ts";
import { type Check, FILE_LOST, isHealthy, type Status } from "../model/check.ts";
import { SIGNED_OUT } from "../model/terms.ts";
import { hasManyTargets, type Watch } from "../model/watch.ts";
import { traitsOf } from "../readers/traits.ts";
import { prefixed, type Reason, type Remedy, reason, reasonText, type Wording } from "../reasons.ts";

/** The checks of a watch's jobs, taken together. */
export interface Summary {
  /** The worst of them. Null before any. */
  status: Status | null;
  rows: number;
  /** The rows that have an unsure value. */
  unsure: number;
  added: number;
  removed: number;
  changed: number;
  reasons: Reason[];
}

const WORST_FIRST: Status[] = ["broken", "unavailable", "partial", "repaired", "ok"];

export function summarise(watch: Watch, checks: Check[]): Summary {
  const status = WORST_FIRST.find((one) => checks.some((check) => check.status === one)) ?? null;
  const sum = (count: "rows" | "unsure" | "added" | "removed" | "changed"): number =>
    sumBy(checks, (check) => check[count] ?? 0);
  const reasons = explain(
    watch,
    checks.filter((check) => check.status === status && check.reasons.length),
  );
  return {
    status,
    rows: sum("rows"),
    unsure: sum("unsure"),
    added: sum("added"),
    removed: sum("removed"),
    changed: sum("changed"),
    reasons,
  };
}

/** A summary, a check or anything else with reasons, as a face shows it. */
export type Worded<Own> = Omit<Own, "reasons"> & { reason: string | null };

export const worded = <Own extends { reasons: Reason[] }>(
  wording: Wording,
  { reasons, ...rest }: Own,
): Worded<Own> => ({
  ...rest,
  reason: reasonText(wording, ...reasons) || null,
});

/** Says how many of a watch's pages share a verdict, and explains the first of them. */
export function explain(watch: Watch, checks: Check[]): Reason[] {
  const [check] = checks;
  if (!check?.reasons.length) return [];
  const count = checks.filter(({ targetId }) => targetId !== null).length;
  const share = `On ${count} of ${watch.targetCount} pages, ${count > 1 ? "such as " : ""}${check.url}: `;
  const isShared = hasManyTargets(watch) && check.targetId !== null;
  return explainCheck(watch, check).map((one, at) => (isShared && !at ? prefixed(share, one) : one));
}

/** A verdict's reasons, what was tried, and what its owner can do. */
export function explainCheck(watch: Watch, check: Check): Reason[] {
  const tried = `A repair was tried: ${check.tried}.`.replace(
    "A repair was tried: nothing, because",
    "No repair was tried, because",
  );
  return [
    ...check.reasons,
    ...(check.tried ? [reason("repair-failed", tried)] : []),
    ...(isHealthy(check.status) ? [] : [outlook(watch, check)]),
  ];
}

function outlook(watch: Watch, { status, capture, url, failedPage, reasons, snapshot, targetId }: Check): Reason {
  const onPage = {
    watch: watch.name,
    page: hasManyTargets(watch) ? url : undefined,
    teach: traitsOf(watch).taughtWith,
  };
  const rule = reasons[0]?.rule ?? "";
  if (status === "partial") {
    const settle: Remedy = { do: "settle", ...onPage, isOfTerms: rule.startsWith("other-") };
    return reason(
      "values-stand",
      "Unsure values stand as they were last known.",
      rule === SIGNED_OUT || rule.startsWith("own-page") ? undefined : settle,
    );
  }
  if (rule === FILE_LOST) return reason("rows-stand", "Its rows stand.");
  if (!snapshot && targetId && !watch.site && hasManyTargets(watch) && status === "unavailable")
    return reason("never-read", "It has never been read, and will be tried again.", {
      do: "drop-url",
      watch: watch.name,
      url,
    });
  if (status === "broken")
    return reason("rows-stand", "Its rows stand.", { do: "teach", ...onPage, isPinned: watch.pinned });
  const remedy: Remedy = { do: "teach-or-accept", ...onPage, mayRender: !watch.settings.render };
  return reason(
    "rows-stand",
    "Its rows stand, and it will be tried again.",
    capture && !failedPage && !reasons[0]?.remedy ? remedy : undefined,
  );
}
