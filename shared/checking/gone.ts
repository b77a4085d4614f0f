import { hostOf } from "../model/address.ts";
import type { HostState } from "../model/host-state.ts";
import type { Target } from "../model/job.ts";
import { givenUrlOf, type Watch } from "../model/watch.ts";
import type { Fetched } from "../ports/fetcher.ts";
import type { World } from "../ports/world.ts";
import { type Reason, reason } from "../reasons.ts";
import { targetRecordsOf } from "../store/jobs.ts";
import { comparableLink } from "../values/link.ts";
import type { Outcome } from "./commit/commit.ts";
import { withoutRows } from "./commit/next-snapshot.ts";
import type { CheckContext } from "./read/context.ts";
import { fetchFor } from "./read/fetch.ts";
import type { PageResult } from "./read/read-page.ts";
import { believed, hasLasted, lastedBy } from "./waiting.ts";

const SIGHTINGS = 2;
const SAMPLE = 50;

/**
 * One product that is gone is a removal once it has been seen twice, unless its site is down. A page that has left its
 * shop's sitemaps or catalogue too needs no second sighting.
 */
export async function goneOutcome(
  world: World,
  page: PageResult,
  context: CheckContext,
  hostState: HostState,
): Promise<Outcome> {
  const { fetched, capture } = page;
  const { watch, target, snapshot } = context;
  const nowMs = world.clock.nowMs();
  const gone = { checks: (target.last?.gone?.checks ?? 0) + 1, url: fetched.ok ? fetched.url : null };
  const lasting = lastedBy(target, "no-rows", nowMs);
  const sign = signOf(fetched, target);
  const failure = (rule: string, outlook: string): Outcome => ({
    ...{ status: "unavailable", capture: null, gone, lasting },
    reasons: [reason(rule, `${sign} ${outlook}`)],
  });
  const removal = (why: Reason): Outcome => ({
    status: "ok",
    reasons: [why],
    capture,
    result: withoutRows(context),
    gone,
  });
  const removed = reason("gone", `${sign} Its row counts as removed.`);
  if (!snapshot?.rows.length || target.found?.isUnlisted) return removal(removed);
  if (gone.checks < SIGHTINGS)
    return failure("maybe-gone", "If the next check finds the same and the site is up, its row counts as removed.");
  const outage = await outageAround(world, watch, target, page, hostState);
  if (outage === "others")
    return failure("outage", "Other pages of this watch fail too, which is taken for an outage.");
  if (!outage) return removal(removed);
  if (hasLasted(lasting, nowMs)) return removal(believed(reason("gone", sign)));
  const cause = outage === "home" ? "The site's home page fails too" : "That page is only a notice";
  return failure("outage", `${cause}, which is taken for an outage for three days.`);
}

function signOf(fetched: Fetched, { url, found }: Target): string {
  if (!fetched.ok) return `The page answers ${fetched.status}.`;
  if (fetched.url !== url) return `The page now leads to ${fetched.url}.`;
  return found?.isUnlisted
    ? "The shop no longer lists the page, and it shows no product."
    : "The page says that it was not found.";
}

/** What shows the site to be down: the watch's other pages, a notice in this one's place or, without others, its home page. */
async function outageAround(
  world: World,
  watch: Watch,
  target: Target,
  { fetched: own, reading }: PageResult,
  hostState: HostState,
): Promise<"others" | "home" | "notice" | undefined> {
  const records = await targetRecordsOf(world.table, target.watchId, { limit: SAMPLE });
  const others = records.map(({ data }) => data).filter(({ id, last }) => id !== target.id && (last?.rows ?? 0) > 0);
  const neighbours = others.filter(({ url, failures }) => !failures && hostOf(url) === hostOf(target.url));
  const [neighbour] = neighbours;
  const fetch = (url: string): Promise<Fetched> =>
    fetchFor(world, watch, { url, givenUrl: givenUrlOf(watch, neighbour ?? target) }, hostState);
  if (others.filter(({ last }) => last?.gone).length > others.length / 2) return "others";
  // Shops send the address of what they no longer sell to their home page.
  if (
    own.ok &&
    reading.subject === "notice" &&
    own.url !== target.url &&
    (!neighbour || new URL(own.url).pathname !== "/")
  )
    return "notice";
  if (!neighbour) {
    // A site that says 410 means it.
    if (own.ok || own.status === 410) return undefined;
    const url = new URL("/", target.url).href;
    const home = url === target.url ? undefined : await fetch(url);
    return home && !home.ok && home.failure !== "robots" ? "home" : undefined;
  }
  // Pages that were not due since the last sighting say nothing about the site as it is now, so one is asked.
  if (neighbours.some(({ last }) => (last?.atMs ?? 0) > (target.last?.atMs ?? 0))) return undefined;
  const fetched = await fetch(neighbour.url);
  const isUp = fetched.ok && comparableLink(fetched.url) === comparableLink(neighbour.healthy?.url ?? neighbour.url);
  return isUp ? undefined : "others";
}
