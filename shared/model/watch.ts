import type { Columns } from "./columns.ts";
import type { Following } from "./follow.ts";
import type { ReaderName } from "./reader.ts";
import { withSecretsIn } from "./secrets.ts";
import type { Settings } from "./settings.ts";
import type { Source } from "./source.ts";
import type { WrapperVersion } from "./wrapper-version.ts";

/** The format of a watch's records in the table, and of its snapshots and cursors in the archive. */
export const WATCH_FORMAT = 2;

export interface Watch {
  format: typeof WATCH_FORMAT;
  id: string;
  name: string;
  createdAtMs: number;
  /** What turns its pages into rows. */
  reader: ReaderName;
  /** Where its targets come from. */
  finder: FinderName;
  /** Null where its owner gives the addresses. */
  site: Site | null;
  key: string[];
  /** Absent until its owner renames or drops one. */
  columns?: Columns | undefined;
  settings: Settings;
  paused: boolean;
  /** Its latest pauses, oldest first. Absent until it has had one. */
  pauses?: Pause[] | undefined;
  targetCount: number;
  /** Every version, oldest first, so that version n is at index n - 1. */
  versions: WrapperVersion[];
  /** The version in use. */
  wrapperVersion: number;
  /** Set by a rollback: the version in use is not replaced by a repair. */
  pinned: boolean;
  /** Absent unless it adds fields from each row's own page. */
  follow?: Following | undefined;
  /** Its owner has taken its login or cookies away, so being signed out is only other terms. */
  isGuest?: boolean | undefined;
  /** The similar page that its wrapper was learned from, if not its own. */
  learnedFrom?: string | undefined;
  /** A repair is claimed until then. */
  repairingUntilMs?: number | undefined;
  repairingProcess?: number | undefined;
  repairFailedAtMs?: number | undefined;
  /** Repairs that began and never ended. */
  repairsBegun?: number | undefined;
  /** When a check last failed to learn from its own page. */
  learningFailedAtMs?: number | undefined;
}

export interface Pause {
  fromMs: number;
  /** Null while it lasts. */
  toMs: number | null;
}

const MOST_PAUSES = 20;

/** A watch's pauses once it is, or is not, paused from now on. */
export function pausesAfter(watch: Watch, paused: boolean, nowMs: number): Watch["pauses"] {
  if (paused === watch.paused) return watch.pauses;
  if (paused) return [...(watch.pauses ?? []), { fromMs: nowMs, toMs: null }].slice(-MOST_PAUSES);
  return watch.pauses?.map(({ fromMs, toMs }) => ({ fromMs, toMs: toMs ?? nowMs }));
}

/** Where a finder looks for a watch's targets. */
export interface Site {
  /** The address that its owner gave. */
  url: string;
  /** What the finder keeps from one search to the next. Null before the first. */
  memory: unknown;
  /** The version of the finder's job that this was written from, so that a held-up worker cannot undo a later one. */
  version: number;
  /** Where the last search found that rows are to be read, and why. */
  source?: Source | undefined;
}

export const versionInUse = ({ versions, wrapperVersion }: Watch): WrapperVersion =>
  versions[wrapperVersion - 1] as WrapperVersion;

/** A shop counts even while it has one page, so that its output keeps its form when it gains another. */
export const hasManyTargets = ({ site, targetCount }: Pick<Watch, "site" | "targetCount">): boolean =>
  !!site || targetCount > 1;

/** The address that a page's credentials were given for. A sitemap may name another scheme or host. */
export const givenUrlOf = ({ site }: Watch, { url }: { url: string }): string => site?.url ?? url;

/** With `addresses`, the owner gives the targets and nothing is searched. */
export type FinderName = "addresses" | "sitemaps";

/** A watch without what changes when it is paused, a repair is tried, or its secrets are kept in another place. */
export function essenceOf(watch: Watch): string {
  const { paused, pauses, repairingUntilMs, repairingProcess, repairFailedAtMs, learningFailedAtMs, ...rest } = watch;
  return JSON.stringify({ ...rest, settings: withSecretsIn("env", watch.settings) });
}
