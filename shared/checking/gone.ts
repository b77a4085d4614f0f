import { hostOf } from "../model/address.ts";
import type { HostState } from "../model/host-state.ts";
import type { Target } from "../model/job.ts";
import { givenUrlOf, type Watch } from "../model/watch.ts";
import type { Fetched } from "../ports/fetcher.ts";
import type { World } from "../ports/world.ts";
import { reason } from "../reasons.ts";
import { targetRecordsOf } from "../store/jobs.ts";
import { comparableLink } from "../values/link.ts";
import type { Outcome } from "./commit/commit.ts";
import { withoutRows } from "./commit/next-snapshot.ts";
import type { CheckContext } from "./read/context.ts";
import { fetchFor } from "./read/fetch.ts";
import type { FetchedPage } from "./read/pages.ts";

const SIGHTINGS = 2;
const SAMPLE = 50;

/**
 * One product that is gone is a removal once it has been seen twice. Most of them at once is an outage.
 * A page that has left its shop's sitemaps too needs no second sighting.
 */
export async function goneOutcome(
  world: World,
  { fetched, capture }: FetchedPage,
  context: CheckContext,
  hostState: HostState,
): Promise<Outcome> {
  const { watch, target, snapshot } = context;
  const gone = { checks: (target.last?.gone?.checks ?? 0) + 1, url: fetched.ok ? fetched.url : null };
  const sign = signOf(fetched, target);
  const failure = (rule: string, outlook: string): Outcome => ({
    status: "unavailable",
    reasons: [reason(rule, `${sign} ${outlook}`)],
    capture: null,
    gone,
  });
  const isUnsure = !!snapshot?.rows.length && !target.found?.isUnlisted;
  if (isUnsure && gone.checks < SIGHTINGS)
    return failure("maybe-gone", "If the next check finds the same, its row counts as removed.");
  if (isUnsure && (await isOutage(world, watch, target, hostState)))
    return failure("outage", "Other pages of this watch fail too, which is taken for an outage.");
  const reasons = [reason("gone", `${sign} Its row counts as removed.`)];
  return { status: "ok", reasons, capture, result: withoutRows(context), gone };
}

function signOf(fetched: Fetched, { url, found }: Target): string {
  if (!fetched.ok) return `The page answers ${fetched.status}.`;
  if (fetched.url !== url) return `The page now leads to ${fetched.url}.`;
  return found?.isUnlisted
    ? "The page has left the sitemaps, and shows no product."
    : "The page says that it was not found.";
}

async function isOutage(world: World, watch: Watch, target: Target, hostState: HostState): Promise<boolean> {
  const records = await targetRecordsOf(world.table, target.watchId, { limit: SAMPLE });
  const others = records.map(({ data }) => data).filter(({ id, last }) => id !== target.id && (last?.rows ?? 0) > 0);
  if (others.filter(({ last }) => last?.gone).length > others.length / 2) return true;
  const neighbours = others.filter(({ url, failures }) => !failures && hostOf(url) === hostOf(target.url));
  const [neighbour] = neighbours;
  // Pages that were not due since the last sighting say nothing about the site as it is now, so one is asked.
  if (!neighbour || neighbours.some(({ last }) => (last?.atMs ?? 0) > (target.last?.atMs ?? 0))) return false;
  const fetched = await fetchFor(
    world,
    watch,
    { url: neighbour.url, givenUrl: givenUrlOf(watch, neighbour) },
    hostState,
  );
  return !fetched.ok || comparableLink(fetched.url) !== comparableLink(neighbour.healthy?.url ?? neighbour.url);
}
