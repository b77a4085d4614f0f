import { nextRunMs, type Schedule } from "../model/schedule.ts";
import type { Fetching, Settings } from "../model/settings.ts";
import type { World } from "../ports/world.ts";
import { type Reason, reason } from "../reasons.ts";
import { hostStateOf } from "../store/hosts.ts";
import { formatDuration, HOUR_MS, MINUTE_MS } from "../time.ts";
import { crawlDelayMs as crawlDelayOf } from "../web/fetch/robots-rules.ts";

export interface Pace {
  delayMs: number;
  crawlDelayMs?: number | undefined;
  /** To one host, in one round of checks. */
  requests: number;
  everyMs: number;
}

/** Enough to meet the shortest gap of an ordinary cron schedule. */
const RUNS_AHEAD = 24;

/** Says so when the pauses between a round's requests alone take longer than the time between rounds. */
export function paceWarning({ delayMs, crawlDelayMs = 0, requests, everyMs }: Pace): Reason | undefined {
  const pauseMs = Math.max(delayMs, crawlDelayMs);
  const roundMs = pauseMs * requests;
  if (roundMs <= everyMs) return undefined;
  const isSites = crawlDelayMs >= delayMs;
  const evidence =
    `The pace cannot keep up with a check every ${formatDuration(everyMs)}: with ${isSites ? "the site's Crawl-delay" : "a delay"} ` +
    `of ${formatDuration(pauseMs)}, ${requests === 1 ? "1 request takes" : `${requests} requests take`} ${roundedUp(roundMs)}. ` +
    "Checks will come late.";
  return reason("pace", evidence, { do: "slow-down", every: roundedUp(roundMs), mayShortenDelay: !isSites });
}

/** The warning for the slowest of a watch's hosts, by the `Crawl-delay` that each was last seen to ask for. */
export async function paceWarningFor(
  world: World,
  settings: Settings,
  requestsByHost: Map<string, number>,
): Promise<Reason | undefined> {
  const { delayMs, ignoreRobots } = settings;
  const everyMs = shortestGapMs(settings, world.clock.nowMs());
  let slowest = { delayMs, crawlDelayMs: 0, requests: 0, everyMs };
  const roundMs = (pace: typeof slowest): number => Math.max(delayMs, pace.crawlDelayMs) * pace.requests;
  for (const [host, requests] of requestsByHost) {
    const crawlDelayMs = ignoreRobots ? 0 : await crawlDelayOn(world, host);
    const pace = { delayMs, crawlDelayMs, requests, everyMs };
    if (roundMs(pace) > roundMs(slowest)) slowest = pace;
  }
  return paceWarning(slowest);
}

/** The pause before each request to a host. */
export async function pauseOn(world: World, { delayMs, ignoreRobots }: Fetching, host: string): Promise<number> {
  return Math.max(delayMs, ignoreRobots ? 0 : await crawlDelayOn(world, host));
}

async function crawlDelayOn(world: World, host: string): Promise<number> {
  const { robots = {} } = await hostStateOf(world, host);
  return Math.max(0, ...Object.values(robots).map(({ text }) => crawlDelayOf(text)));
}

function shortestGapMs(schedule: Schedule, nowMs: number): number {
  let atMs = nextRunMs(schedule, nowMs);
  let gapMs = Infinity;
  for (let run = 0; run < RUNS_AHEAD; run++) {
    const nextMs = nextRunMs(schedule, atMs);
    gapMs = Math.min(gapMs, nextMs - atMs);
    atMs = nextMs;
  }
  return gapMs;
}

function roundedUp(ms: number): string {
  const unitMs = [HOUR_MS, MINUTE_MS].find((size) => ms > 3 * size) ?? 1000;
  return formatDuration(Math.ceil(ms / unitMs) * unitMs);
}
