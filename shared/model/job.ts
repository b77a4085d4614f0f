import type { Capture, Check } from "./check.ts";
import type { Listing } from "./entry.ts";
import type { Watch } from "./watch.ts";

/** What a job waits for between two checks. */
export type Waiting =
  | { is: "scheduled" }
  /** Its last page broke the wrapper. On a second try, that page was fetched at a repair's request. */
  | { is: "awaiting-repair"; isSecondTry: boolean }
  /** The wrapper has been replaced, and only a fresh fetch can settle the last check. */
  | { is: "awaiting-check" };

/** A check was begun, and has not been committed. */
interface Underway {
  is: "reading";
  /** Names what was read before a worker ran out of time. */
  cursor: string | null;
  /** Checks that began and never ended. Counted only on a host whose worker has died. */
  attempts: number;
  waiting: Waiting;
}

/** The last check is committed, and what follows from it is not all written. */
export interface Writing {
  is: "writing";
  /** The snapshot that the check differs from. */
  before: string | null;
  /** The check failed, or is the first healthy one after a failure. */
  isTurn: boolean;
  /** How far the instalments have come. */
  written: string;
  waiting: Waiting;
}

export type JobState = Waiting | Underway | Writing;

/** What is checked on a watch's schedule: each of its targets, and the search that its finder makes for them. */
export interface Job {
  watchId: string;
  url: string;
  last: Check | null;
  /** Checks running that were not healthy. */
  failures: number;
  /** Null while the watch is paused. */
  nextCheckMs: number | null;
  state: JobState;
  /** `away`: its rows were read on another machine, and its stack has yet to. `regional`: the two are shown other prices. */
  place?: "away" | "regional" | undefined;
}

/** One address of a watch, with all its pages if it is a list. */
export interface Target extends Job {
  id: string;
  /** The address that the last healthy check ended at, and its page. */
  healthy: Capture | null;
  /** What its reader keeps of a page that the owner has accepted as empty. */
  empty: unknown;
  /** The id of a correction, until what it withdraws has left the history. */
  withdrawing?: string | undefined;
  /** Null if its owner gave the address. */
  found: FoundEntry | null;
  /** Left by a check that found nothing new, and replaced by every commit. */
  shortcut?: Shortcut | undefined;
}

/** How to know, without reading them, that a target's pages would give what they last gave. */
export interface Shortcut {
  /** A hash of all else that the reading depended on. */
  basis: string;
  untilMs: number;
  /** One for each request. */
  pages: PagePrint[];
  /** The pages differ too much between fetches. It has none, and no print is made until it ends. */
  isRest?: true | undefined;
  /** It has been taken. */
  hasHeld?: true | undefined;
}

/** Without `gaps`, it is of the whole response. */
export interface PagePrint {
  hash: string;
  gaps?: string | undefined;
  signs?: number | undefined;
  /** Of a page that is no part of the list, such as the one past its end. */
  url?: string | undefined;
}

/** What a finder says of a target. */
export interface FoundEntry {
  lastmod?: string | undefined;
  /** It came after the finder's first pages, so its first rows are news. */
  isLate?: boolean | undefined;
  /** A whole search no longer finds it. */
  isUnlisted?: boolean | undefined;
  /** What the shop's catalogue says of it, and since when. */
  listing?: Listing | undefined;
  listedAtMs?: number | undefined;
}

/** The listing that stands in for a target's page, if one does. */
export const listingInUse = ({ settings }: Watch, { found }: Target): Listing | undefined =>
  settings.source === "pages" || found?.listing?.setAside ? undefined : found?.listing;

export const SCHEDULED: Waiting = { is: "scheduled" };
export const AWAITING_CHECK: Waiting = { is: "awaiting-check" };

export const isTarget = (job: Job): job is Target => "id" in job;

export const newJob = (watchId: string, url: string, nextCheckMs: number | null): Job => ({
  watchId,
  url,
  last: null,
  failures: 0,
  nextCheckMs,
  state: SCHEDULED,
});

export const newTarget = (job: Job, id: string, found: FoundEntry | null = null): Target => ({
  ...job,
  id,
  healthy: null,
  empty: null,
  found,
});

export const waitingOf = ({ state }: Job): Waiting => ("waiting" in state ? state.waiting : state);
export const awaitsRepair = (job: Job): boolean => waitingOf(job).is === "awaiting-repair";
export const awaitsCheck = (job: Job): boolean => waitingOf(job).is === "awaiting-check";
export const cursorOf = ({ state }: Job): string | null => (state.is === "reading" ? state.cursor : null);
export const attemptsOf = ({ state }: Job): number => (state.is === "reading" ? state.attempts : 0);

/** A check that is under way stays so. */
export const waitingFor = <Own extends Job>(job: Own, waiting: Waiting): Own => ({
  ...job,
  state: "waiting" in job.state ? { ...job.state, waiting } : waiting,
});

/** Notes how far a check has come. With nothing to note, the job is back to waiting. */
export function withProgress<Own extends Job>(job: Own, progress: Partial<Pick<Underway, "cursor" | "attempts">>): Own {
  const { cursor = cursorOf(job), attempts = attemptsOf(job) } = progress;
  if (job.state.is === "writing") return job;
  const waiting = waitingOf(job);
  return { ...job, state: cursor || attempts ? { is: "reading", cursor, attempts, waiting } : waiting };
}

/** A check that a repair asked for belongs to the one before it, and so goes ahead of all other work. */
export const checkDueMs = (job: Job): number | null =>
  awaitsCheck(job) && job.nextCheckMs !== null ? 0 : job.nextCheckMs;
