import type { Page } from "../html/page.ts";
import { hostOf, type Target, type Watch } from "../model/records.ts";
import type { Fetched, HostState } from "../ports/fetcher.ts";
import type { World } from "../ports/world.ts";
import { fingerprint } from "../rows/key.ts";
import { targetRecordsOf } from "../store/table.ts";
import { comparableLink } from "../values/link.ts";
import { reported } from "./advance.ts";
import type { Outcome } from "./commit.ts";
import { fetchFor } from "./fetch-for.ts";
import type { CheckContext } from "./judge.ts";
import type { PageResult } from "./look.ts";
import type { FetchedPage } from "./sources.ts";

const SIGHTINGS = 2;
const SAMPLE = 50;

/** Whether a product's page answers 404 or 410, or now leads to a page about something else. */
export function isGone({ fetched, judgement }: PageResult, target: Target, { snapshot }: CheckContext): boolean {
  if (!snapshot) return false;
  if (!fetched.ok) return isMissing(fetched);
  if (comparableLink(fetched.url) === comparableLink(target.healthy?.url ?? target.url) || !judgement) return false;
  if (!snapshot.rows.length)
    return !!target.gone?.url && comparableLink(target.gone.url) === comparableLink(fetched.url);
  const { view, finding } = judgement;
  const isSame = view.survivors.some(
    ({ old, row }) => fingerprint(old, view.layout.key) === fingerprint(row, view.layout.key),
  );
  if (view.rows.length) return !isSame;
  return finding?.kind === "unusable" && isOrdinaryPage(view.page);
}

export const isMissing = ({ status }: Fetched & { ok: false }): boolean => status === 404 || status === 410;

/** A category still has the shop's pages about it. A login or a bot wall is an outage, and has little at all. */
export const isOrdinaryPage = ({ nodes }: Page): boolean =>
  nodes.filter(({ tag }) => tag === "a").length >= 3 && !nodes.some((node) => node.attribute("type") === "password");

/**
 * One product that is gone is a removal once it has been seen twice. Most of them at once is an outage.
 * A page that has left its shop's sitemaps too needs no second sighting.
 */
export async function goneOutcome(
  world: World,
  { fetched, capture }: FetchedPage,
  target: Target,
  standard: CheckContext,
  hostState: HostState,
): Promise<Outcome> {
  const { watch, snapshot } = standard;
  const gone = { checks: (target.gone?.checks ?? 0) + 1, url: fetched.ok ? fetched.url : null };
  const sign = signOf(fetched, target);
  const failure = (reason: string): Outcome => ({
    status: "unavailable",
    reason: `${sign} ${reason}`,
    capture: null,
    notes: { gone },
  });
  const listed = snapshot?.rows ?? [];
  const isUnsure = listed.length > 0 && !target.entry?.isUnlisted;
  if (isUnsure && gone.checks < SIGHTINGS)
    return failure("If the next check finds the same, its row counts as removed.");
  if (isUnsure && (await isOutage(world, watch, target, hostState)))
    return failure("Other pages of this watch fail too, which is taken for an outage.");
  const differences = listed.map(({ id, row }) => ({ kind: "removed" as const, rowId: id, before: row, after: null }));
  const result = snapshot && {
    before: snapshot,
    snapshot: { ...snapshot, rows: [], wrapperVersion: watch.wrapperVersion },
    differences: reported(differences, standard),
  };
  return { status: "ok", reason: `${sign} Its row counts as removed.`, capture, result, notes: { gone } };
}

function signOf(fetched: Fetched, { url, entry }: Target): string {
  if (!fetched.ok) return `The page answers ${fetched.status}.`;
  if (fetched.url !== url) return `The page now leads to ${fetched.url}.`;
  return entry?.isUnlisted
    ? "The page has left the sitemaps, and shows no product."
    : "The page says that it was not found.";
}

async function isOutage(world: World, watch: Watch, target: Target, hostState: HostState): Promise<boolean> {
  const heads = await targetRecordsOf(world.table, target.watchId, { limit: SAMPLE });
  const others = heads.map(({ data }) => data).filter(({ id, last }) => id !== target.id && (last?.rows ?? 0) > 0);
  if (others.filter(({ gone }) => gone).length > others.length / 2) return true;
  const witnesses = others.filter(({ url, failures }) => !failures && hostOf(url) === hostOf(target.url));
  const [witness] = witnesses;
  // Pages that were not due since the last sighting say nothing about the site as it is now, so one is asked.
  if (!witness || witnesses.some(({ last }) => (last?.atMs ?? 0) > (target.last?.atMs ?? 0))) return false;
  const fetched = await fetchFor(
    world,
    watch,
    { url: witness.url, givenUrl: watch.shop?.url ?? witness.url },
    hostState,
  );
  return !fetched.ok || comparableLink(fetched.url) !== comparableLink(witness.healthy?.url ?? witness.url);
}
