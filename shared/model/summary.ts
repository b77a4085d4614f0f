import { type Check, isHealthy, isSitemaps, pageCountOf, type Status, type Watch } from "./records.ts";

/** The checks of a watch's targets, taken together. */
export interface Summary {
  /** The worst of them. Null before any. */
  status: Status | null;
  rows: number;
  added: number;
  removed: number;
  changed: number;
  reason: string | null;
}

const WORST_FIRST: Status[] = ["broken", "unavailable", "repaired", "ok"];

export function summarise(watch: Watch, checks: Check[]): Summary {
  const status = WORST_FIRST.find((one) => checks.some((check) => check.status === one)) ?? null;
  const sum = (count: "rows" | "added" | "removed" | "changed"): number =>
    checks.reduce((total, check) => total + check[count], 0);
  const reason = explain(
    watch,
    checks.filter((check) => check.status === status && check.reason),
  );
  return { status, rows: sum("rows"), added: sum("added"), removed: sum("removed"), changed: sum("changed"), reason };
}

/** Says how many of a watch's pages share a verdict, and explains the first of them. */
export function explain(watch: Watch, checks: Check[]): string | null {
  const [check] = checks;
  if (!check?.reason) return null;
  const share = `On ${checks.length} of ${pageCountOf(watch)} pages, ${checks.length > 1 ? "such as " : ""}${check.url}: `;
  return (
    (watch.targetCount > 1 && !isSitemaps(watch, { id: check.targetId }) ? share : "") + explainCheck(watch, check)
  );
}

/** The reason for a verdict with its evidence, what was tried, and the command that mends it. */
export function explainCheck(watch: Watch, check: Check): string {
  const tried =
    check.tried &&
    `A repair was tried: ${check.tried}.`.replace(
      "A repair was tried: nothing, because",
      "No repair was tried, because",
    );
  return [check.reason, tried, isHealthy(check.status) ? undefined : remedy(watch, check)].filter(Boolean).join(" ");
}

function remedy(
  { name, pinned, targetCount, readsOffers, render }: Watch,
  { status, capture, url, failedPage }: Check,
): string {
  const teach = `wrapwatch teach ${name}${targetCount > 1 ? ` --page '${url.replaceAll("'", "%27")}'` : ""}`;
  const give = readsOffers
    ? `its price with "${teach} --example 'price=...'"`
    : `a row of it with "${teach} --example ..."`;
  if (status === "unavailable") {
    const accept = readsOffers ? "accept that the product is gone" : "accept an empty list";
    const scripts = render ? "" : ` If scripts now build it, use "wrapwatch edit ${name} --render".`;
    const hint =
      capture && !failedPage
        ? ` If the page is right, give ${give}, or ${accept} with "${teach} --empty".${scripts}`
        : "";
    return `Its rows stand, and it will be tried again.${hint}`;
  }
  const unpin = pinned ? `, or allow repairs with "wrapwatch rollback ${name} --unpin"` : "";
  return `Its rows stand. Look at the page as it is now, and give ${give}${unpin}.`;
}
