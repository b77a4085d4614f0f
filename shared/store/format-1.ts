import type { Access } from "../model/access.ts";
import type { Capture, Check } from "../model/check.ts";
import {
  AWAITING_CHECK,
  type FoundEntry,
  type Job,
  type JobState,
  SCHEDULED,
  type Target,
  type Waiting,
  withProgress,
} from "../model/job.ts";
import type { PageNotes } from "../model/reading.ts";
import { withSecretsIn } from "../model/secrets.ts";
import type { Settings } from "../model/settings.ts";
import type { Snapshot } from "../model/snapshot.ts";
import { settingsFrom } from "../model/typed-settings.ts";
import { WATCH_FORMAT, type Watch } from "../model/watch.ts";
import type { WrapperVersion } from "../model/wrapper-version.ts";
import type { Reason } from "../reasons.ts";

// What format 1 stored, and each record of it in today's shape. Nothing else in the program knows these shapes.

export interface Watch1 extends Omit<Watch, "format" | "reader" | "finder" | "site" | "settings" | "versions"> {
  format: 1;
  schedule: { everyMs: number } | { cron: string; timeZone: string };
  delayMs: number;
  ignoreRobots: boolean;
  access?: Access;
  render?: { maxLoads: number };
  maxPages: number;
  pageTemplate?: string;
  newOnly: boolean;
  ignore: string[];
  sitemap?: { match: string[] };
  notify?: string[];
  when?: string[];
  tags?: string[];
  keepMs?: number;
  readsOffers?: boolean;
  versions: (Omit<WrapperVersion, "examplePages"> & { lessons?: { capture: Capture }[] })[];
  lessonFailedAtMs?: number;
  shop?: { url: string; listed: number; shrunkAtMs?: number; terms?: string; unread: string[]; version?: number };
}

export interface Target1 extends Omit<Target, "last" | "state" | "empty" | "found"> {
  last: Check1 | null;
  awaitsRepair?: boolean;
  awaitsCheck?: boolean;
  gone?: Check["gone"];
  empty?: unknown;
  cursor?: string;
  attempts?: number;
  entry?: FoundEntry;
  unfinished?: { before: string | null; isNews: boolean; written?: string };
}

export type Check1 = Omit<Check, "reasons"> & { reason: string | null };

export interface Snapshot1 extends Omit<Snapshot, "format" | "method" | "memory"> {
  format: 1;
  memory: { fields: object };
  pattern: number;
  offer?: { source: string; isWrapped: boolean; places: number[] };
}

/** A shop's sitemaps were the target with this id. */
export const SITEMAPS_ID = "000000";

export function watchFrom1(old: Watch1): Watch {
  const { id, name, createdAtMs, key, paused, wrapperVersion, pinned, shop } = old;
  const { repairingUntilMs, repairingProcess, repairFailedAtMs, repairsBegun } = old;
  const { url = "", version = 0, terms, ...memory } = shop ?? {};
  return {
    ...{ format: WATCH_FORMAT, id, name, createdAtMs },
    reader: old.readsOffers ? "offers" : "examples",
    finder: shop ? "sitemaps" : "addresses",
    site: shop ? { url, memory: terms ? { ...memory, terms } : null, version } : null,
    key,
    settings: settingsFrom1(old),
    paused,
    targetCount: old.targetCount - (shop ? 1 : 0),
    versions: old.versions.map(({ lessons, ...rest }) => ({
      ...rest,
      examplePages: lessons?.map(({ capture }) => capture),
    })),
    ...{ wrapperVersion, pinned, repairingUntilMs, repairingProcess, repairFailedAtMs, repairsBegun },
    learningFailedAtMs: old.lessonFailedAtMs,
  };
}

/** The values are not checked again: what was stored keeps working, even if it would be refused today. */
function settingsFrom1(old: Watch1): Settings {
  const { schedule, access, render, sitemap, delayMs, ignoreRobots, maxPages, pageTemplate, newOnly, ignore, keepMs } =
    old;
  const usual = settingsFrom({});
  return {
    ...usual,
    ...("everyMs" in schedule ? schedule : { cron: schedule.cron, timezone: schedule.timeZone }),
    ...access,
    ...(render && { render: true, maxLoads: render.maxLoads }),
    ...(sitemap && { sitemap: true, match: sitemap.match }),
    ...{ delayMs, ignoreRobots, maxPages, pageTemplate, newOnly, ignore, keepMs },
    ...{ headers: access?.headers ?? [], notify: old.notify ?? [], when: old.when ?? [], tags: old.tags ?? [] },
  };
}

/** A list that was half read is begun again, so its cursor is dropped. */
export function targetFrom1(old: Target1): Target {
  const { watchId, id, url, healthy, failures, nextCheckMs, last, gone, unfinished, attempts } = old;
  const waiting: Waiting = old.awaitsRepair
    ? { is: "awaiting-repair", isSecondTry: !!old.awaitsCheck }
    : old.awaitsCheck
      ? AWAITING_CHECK
      : SCHEDULED;
  const state: JobState = unfinished
    ? {
        is: "writing",
        before: unfinished.before,
        isTurn: unfinished.isNews,
        written: unfinished.written ?? "",
        waiting,
      }
    : waiting;
  const job = { watchId, url, last: last && { ...withReasons(last), gone }, failures, nextCheckMs, state };
  return withProgress({ ...job, id, healthy, empty: old.empty ?? null, found: old.entry ?? null }, { attempts });
}

export function finderJobFrom1(old: Target1): Job {
  const { watchId, url, last, failures, nextCheckMs, state } = targetFrom1(old);
  return { watchId, url, last: last && { ...last, targetId: null }, failures, nextCheckMs, state };
}

/** For a check, or its turn in the history. A reason was one text, of no rule. */
export const withReasons = <Old extends { reason: string | null }>({
  reason: text,
  ...rest
}: Old): Omit<Old, "reason"> & { reasons: Reason[] } => ({
  ...rest,
  reasons: text ? [{ rule: "unnamed", evidence: text }] : [],
});

/** A snapshot of offers had a memory of its own, beside a listing's memory without fields. */
export function snapshotFrom1({ pattern, offer, memory, ...rest }: Snapshot1): Snapshot {
  const notes: PageNotes = Object.keys(memory.fields).length
    ? { memory, method: String(pattern) }
    : {
        memory: offer ?? null,
        method: String([offer?.source, offer?.isWrapped, offer?.places]),
        isGuess: offer?.source === "visible" || undefined,
      };
  return { ...rest, ...notes, format: WATCH_FORMAT };
}

/** The text that began the print by which `copy` knew a state of this watch. */
export function printStartOf1(old: Watch1): string {
  const { paused, repairingUntilMs, repairingProcess, repairFailedAtMs, lessonFailedAtMs, ...terms } = old;
  const named = { ...terms, ...withSecretsIn("env", { access: old.access, notify: old.notify }) };
  return JSON.stringify(named) + (old.shop ? `targets ${SITEMAPS_ID} ${old.shop.url}\n` : "");
}
