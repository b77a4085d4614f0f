import type { HealthEvent } from "../model/message.ts";
import { type Check, SITEMAPS_ID, type Target, type Watch } from "../model/records.ts";
import { explain } from "../model/summary.ts";
import { counted } from "../text.ts";
import { DAY_MS } from "../time.ts";

/** The incidents that a watch's owner has been told of, and that have not ended. */
export interface Incidents {
  /** Some of the targets that broke. None when no breakage is open. */
  broken: string[];
  brokenAtMs?: number | undefined;
  /** Many pages are broken, and not only an odd one. */
  isWidespread?: boolean | undefined;
  /** How many pages are unavailable. `rest` are those that an outage of most has left behind. */
  outage: "none" | "some" | "most" | "rest";
  wrapperVersion: number;
}

export interface Notice {
  event: HealthEvent;
  reason: string;
}

/** One failed fetch is weather. This many running are an incident. */
export const FAILURES_TO_ANNOUNCE = 3;
const MOST_BROKEN = 50;
const MANY_BROKEN = 10;
/** A redesign reaches a shop's pages within this time. Breakage that spreads later is another incident. */
const SPREADS_WITHIN_MS = DAY_MS;

export const NO_INCIDENTS: Incidents = { broken: [], outage: "none", wrapperVersion: 1 };

const checksOf = (targets: Target[]): Check[] => targets.flatMap(({ last }) => last ?? []);

/** `notable` are the targets that are failing or were just repaired, out of `count`. */
export function turn(
  told: Incidents,
  watch: Watch,
  notable: Target[],
  count: number,
  nowMs: number,
): [Incidents, Notice[]] {
  const failing = notable.filter(({ failures }) => failures > 0);
  // A broken page that stops answering has not been mended.
  const broken = failing.filter(({ id, last }) => last?.status === "broken" || told.broken.includes(id));
  const away = failing.filter(({ id, last }) => last?.status === "unavailable" && !told.broken.includes(id));
  const outage = outageOf(told, watch, away, count);
  const wrapperVersion = broken.length ? told.wrapperVersion : watch.wrapperVersion;
  const notices: Notice[] = [];
  const tell = (event: HealthEvent, reason: string | null): void => {
    notices.push({ event, reason: reason ?? "The watch is read rightly again." });
  };
  const brokenAtMs = broken.length ? (told.brokenAtMs ?? nowMs) : undefined;
  const isWidespread = broken.length >= MANY_BROKEN / (told.isWidespread ? 2 : 1);
  const hasSpread = isWidespread && !told.isWidespread && nowMs - (brokenAtMs as number) > SPREADS_WITHIN_MS;
  if (hasSpread || (broken.length && !told.broken.length)) tell("broken", explain(watch, checksOf(broken)));
  const hasEnded = outage !== told.outage && told.outage !== "rest" && (outage === "none" || outage === "rest");
  if (told.wrapperVersion < wrapperVersion && watch.versions[wrapperVersion - 1]?.origin === "repaired")
    tell("repaired", explain(watch, checksOf(notable.filter(({ last }) => last?.status === "repaired"))));
  else if (hasEnded || (told.broken.length && !broken.length)) tell("recovered", whatIsLeft(watch, failing));
  if (outage !== told.outage && (outage === "some" || outage === "most")) tell("unavailable", whyAway(watch, away));
  return [
    { broken: broken.slice(0, MOST_BROKEN).map(({ id }) => id), brokenAtMs, isWidespread, outage, wrapperVersion },
    notices,
  ];
}

function outageOf({ outage }: Incidents, watch: Watch, away: Target[], count: number): Incidents["outage"] {
  const down = away.filter(({ failures }) => failures >= FAILURES_TO_ANNOUNCE);
  const isMost = away.length * 2 > count && (down.length > 0 || outage === "most");
  if (isMost || sitemapsAmong(watch, down)) return "most";
  // A shop always has some dead pages, and nobody chose them.
  if (!down.length || watch.sitemap) return "none";
  return outage === "most" || outage === "rest" ? "rest" : "some";
}

const sitemapsAmong = (watch: Watch, targets: Target[]): Target | undefined =>
  watch.sitemap && targets.find(({ id }) => id === SITEMAPS_ID);

function whyAway(watch: Watch, away: Target[]): string | null {
  const sitemaps = sitemapsAmong(watch, away);
  if (sitemaps) return `The shop's sitemaps cannot be read. ${sitemaps.last?.reason ?? ""}`.trim();
  return explain(watch, checksOf(away.toSorted((a, b) => b.failures - a.failures)));
}

const whatIsLeft = ({ name }: Watch, failing: Target[]): string | null =>
  failing.length
    ? `The watch is read rightly again, but for ${counted(failing.length, "page")} whose last check failed. "wrapwatch show ${name}" says why.`
    : null;
