import { BELIEVED, type Check } from "../model/check.ts";
import type { Job, Target } from "../model/job.ts";
import type { HealthEvent } from "../model/message.ts";
import { beginsNewTerms } from "../model/terms.ts";
import type { Watch } from "../model/watch.ts";
import { type Reason, reason } from "../reasons.ts";
import { counted } from "../text.ts";
import { DAY_MS } from "../time.ts";
import { explain } from "./summary.ts";

/** The incidents that a watch's owner has been told of, and that have not ended. */
export interface Incidents {
  /** Some of the targets that broke. None when no breakage is open. */
  broken: string[];
  brokenAtMs?: number | undefined;
  /** Many pages are broken, and not only an odd one. */
  isWidespread?: boolean | undefined;
  /** How many pages are unavailable. `rest` are those that an outage of most has left behind. */
  outage: "none" | "some" | "most" | "rest";
  /** Some values have been unsure for several checks. */
  isPartial?: boolean | undefined;
  /** When the last check was made that believed what had lasted. */
  believedAtMs?: number | undefined;
  wrapperVersion: number;
}

export interface Notice {
  event: HealthEvent;
  reasons: Reason[];
}

/** One failed fetch is weather. This many running are an incident. */
export const FAILURES_TO_ANNOUNCE = 3;
const MOST_BROKEN = 50;
const MANY_BROKEN = 10;
/** A redesign reaches a shop's pages within this time. Breakage that spreads later is another incident. */
const SPREADS_WITHIN_MS = DAY_MS;

export const NO_INCIDENTS: Incidents = { broken: [], outage: "none", wrapperVersion: 1 };

export const isBelieving = (check: Check | null): boolean => !!check?.reasons.some(({ rule }) => rule === BELIEVED);

const checksOf = (targets: Target[]): Check[] => targets.flatMap(({ last }) => last ?? []);

/** How a watch's jobs stand. */
export interface JobsNow {
  /** The targets that are failing, partial, or were just repaired, out of `count`. */
  notable: Target[];
  count: number;
  finder: Job | undefined;
}

export function turn(told: Incidents, watch: Watch, jobs: JobsNow, nowMs: number): [Incidents, Notice[]] {
  const { notable } = jobs;
  const failing = notable.filter(({ failures }) => failures > 0);
  // A broken page that stops answering has not been fixed.
  const broken = failing.filter(({ id, last }) => last?.status === "broken" || told.broken.includes(id));
  const away = failing.filter(({ id, last }) => last?.status === "unavailable" && !told.broken.includes(id));
  const outage = outageOf(told, away, jobs);
  const wrapperVersion = broken.length ? told.wrapperVersion : watch.wrapperVersion;
  const notices: Notice[] = [];
  const tell = (event: HealthEvent, reasons: Reason[]): void => {
    notices.push({
      event,
      reasons: reasons.length ? reasons : [reason("recovered", "The watch is read rightly again.")],
    });
  };
  const brokenAtMs = broken.length ? (told.brokenAtMs ?? nowMs) : undefined;
  const isWidespread = broken.length >= MANY_BROKEN / (told.isWidespread ? 2 : 1);
  const hasSpread = isWidespread && !told.isWidespread && nowMs - (brokenAtMs as number) > SPREADS_WITHIN_MS;
  if (hasSpread || (broken.length && !told.broken.length)) tell("broken", explain(watch, checksOf(broken)));
  const partial = notable.filter(({ last }) => (last?.partials ?? 0) >= (told.isPartial ? 1 : FAILURES_TO_ANNOUNCE));
  const isPartial = partial.length > 0 || undefined;
  if (isPartial && !told.isPartial) tell("partial", explain(watch, checksOf(partial)));
  const restarted = checksOf(notable).filter(beginsNewTerms);
  if (told.isPartial && !isPartial && !failing.length) tell("recovered", explain(watch, restarted));
  const believed = checksOf(notable).filter((check) => isBelieving(check) && check.atMs > (told.believedAtMs ?? 0));
  if (believed.length) tell("believed", explain(watch, believed));
  const hasEnded = outage !== told.outage && told.outage !== "rest" && (outage === "none" || outage === "rest");
  if (told.wrapperVersion < wrapperVersion && watch.versions[wrapperVersion - 1]?.origin === "repaired")
    tell("repaired", explain(watch, checksOf(notable.filter(({ last }) => last?.status === "repaired"))));
  else if (!broken.length && !believed.length && (hasEnded || told.broken.length))
    tell("recovered", whatIsLeft(watch, failing));
  if (outage !== told.outage && (outage === "some" || outage === "most"))
    tell("unavailable", whyAway(watch, away, jobs));
  return [
    {
      broken: broken.slice(0, MOST_BROKEN).map(({ id }) => id),
      brokenAtMs,
      isWidespread,
      outage,
      isPartial,
      believedAtMs: believed.length ? Math.max(...believed.map(({ atMs }) => atMs)) : told.believedAtMs,
      wrapperVersion,
    },
    notices,
  ];
}

const isDown = (job: Job | undefined): job is Job => (job?.failures ?? 0) >= FAILURES_TO_ANNOUNCE;

function whyAway(watch: Watch, away: Target[], { finder }: JobsNow): Reason[] {
  if (isDown(finder))
    return [reason("search-failed", `The shop's ${watch.finder} cannot be read.`), ...(finder.last?.reasons ?? [])];
  return explain(watch, checksOf(away.toSorted((a, b) => b.failures - a.failures)));
}

function whatIsLeft({ name }: Watch, { length }: Target[]): Reason[] {
  const evidence = `The watch is read rightly again, but for ${counted(length, "page")} whose last check failed.`;
  return length ? [reason("recovered", evidence, { do: "show", watch: name })] : [];
}

function outageOf({ outage }: Incidents, away: Target[], { count, finder }: JobsNow): Incidents["outage"] {
  const down = away.filter(isDown);
  const isMost = away.length * 2 > count && (down.length > 0 || outage === "most");
  if (isMost || isDown(finder)) return "most";
  // A shop always has some dead pages, and nobody chose them.
  if (!down.length || finder) return "none";
  return outage === "most" || outage === "rest" ? "rest" : "some";
}
