import type { Validators } from "../ports/fetcher.ts";
import type { Address } from "../ports/storage.ts";
import type { EmptyPage } from "../readers/examples/health/empty.ts";
import type { Memory } from "../readers/examples/health/memory.ts";
import type { Recall } from "../readers/examples/health/presence.ts";
import type { OfferMemory } from "../readers/offers/health/memory.ts";
import type { Difference, Tracked } from "../rows/diff.ts";
import type { Schedule } from "./schedule.ts";

/** The format of the records in the table and of the JSON files in the archive. */
export const STORE_FORMAT = 1;

export type Status = "ok" | "repaired" | "broken" | "unavailable";

export const isHealthy = (status: Status | null): boolean => status === "ok" || status === "repaired";

/** How a site is entered. Each value may hold references to secrets, and none holds a secret itself. */
export interface Access {
  /** Each is `Name: value`. */
  headers?: string[] | undefined;
  /** `user:password`. */
  basicAuth?: string | undefined;
  proxy?: string | undefined;
}

/** How a watch's pages are fetched. */
export interface Fetching {
  delayMs: number;
  ignoreRobots: boolean;
  access?: Access | undefined;
  render?: { maxLoads: number } | undefined;
}

/** What the owner of a watch chooses, and may change without losing its history. */
export interface Settings extends Fetching {
  schedule: Schedule;
  maxPages: number;
  /** The address of page `{n}`, for a list whose pages have no links to each other. */
  pageTemplate?: string | undefined;
  /** A row is reported when its key is first seen, and never as removed. */
  newOnly: boolean;
  /** Fields that are kept up to date, and whose changes are not reported. */
  ignore: string[];
  /** For a whole shop: globs of the sitemaps' pages to watch. With none, all are. */
  sitemap?: { match: string[] } | undefined;
  /** The channels that hear of its rows, as the owner gave them. */
  notify?: string[] | undefined;
  /** Alert rules, as the owner gave them. With none, every change is told. */
  when?: string[] | undefined;
  /** In lower case. */
  tags?: string[] | undefined;
  /** How long its archived pages are kept. Without it, for ever. */
  keepMs?: number | undefined;
}

export interface Watch extends Settings {
  format: typeof STORE_FORMAT;
  id: string;
  name: string;
  createdAtMs: number;
  key: string[];
  /** Its rows are the offers of product pages, read without examples. */
  readsOffers?: boolean | undefined;
  paused: boolean;
  targetCount: number;
  /** Every version, oldest first, so that version n is at index n - 1. */
  versions: WrapperVersion[];
  /** The version in use. */
  wrapperVersion: number;
  /** Set by a rollback: the version in use is not replaced by a repair. */
  pinned: boolean;
  /** A repair is claimed until then. */
  repairingUntilMs?: number | undefined;
  repairingProcess?: number | undefined;
  repairFailedAtMs?: number | undefined;
  /** Repairs that began and never ended. */
  repairsBegun?: number | undefined;
  lessonFailedAtMs?: number | undefined;
  shop?: Shop | undefined;
}

/** What is known of a whole shop's sitemaps. */
export interface Shop {
  /** The address that its owner gave. */
  url: string;
  /** How many of its pages the sitemaps had when they were last believed. */
  listed: number;
  /** Since when they have had far fewer. */
  shrunkAtMs?: number | undefined;
  /** The settings under which its pages were chosen. Absent before the first read. */
  terms?: string | undefined;
  /** Sitemaps that have failed ever since then. Their pages will be no news when they come. */
  unread: string[];
  /** The version of the sitemaps' head that this was written from, so that a held-up reader cannot undo a later one. */
  version?: number | undefined;
}

/** In a shop, the target that stands for its sitemaps. It has no rows. */
export const SITEMAPS_ID = "000000";

export const pageCountOf = ({ shop, targetCount }: Watch): number => targetCount - (shop ? 1 : 0);

export const isSitemaps = ({ shop }: Watch, { id }: Pick<Target, "id">): boolean => !!shop && id === SITEMAPS_ID;

export interface WrapperVersion {
  hash: string;
  atMs: number;
  origin: "added" | "repaired" | "taught" | "markup";
  /** For offers, the pages that it was learned from, in the order of its examples. */
  lessons?: { capture: Capture }[] | undefined;
  /** By field, the header or label that it stood under where this version was verified or taught. */
  captions?: Record<string, string[]> | undefined;
}

/** A fetched page in the archive. */
export interface Capture {
  hash: string;
  url: string;
  /** The address that was asked for, if it redirected. */
  askedUrl?: string | undefined;
  charset?: string | undefined;
  validators?: Validators | undefined;
  atMs: number;
}

export interface Listed extends Tracked {
  /** The page of the list that it was on, counted from 0 and absent for the first. */
  page?: number | undefined;
  /** The last pass over a list of several pages did not find it. If the next does not either, it is removed. */
  missed?: boolean | undefined;
  /** The last pass met its key on two pages, and took them for one row that changed meanwhile. */
  doubled?: boolean | undefined;
}

/** The rows of a healthy check, with what their page was like. */
export interface Snapshot {
  format: typeof STORE_FORMAT;
  rows: Listed[];
  /** The ids of the rows whose difference from the snapshot before is reported. */
  news: string[];
  memory: Memory;
  wrapperVersion: number;
  /** The pattern that most rows matched. */
  pattern: number;
  /** For a list of several pages, the address of each and what it was like. */
  pages?: { url: string; memory: Memory }[] | undefined;
  /** How many pages were read, if the list may go on after them. */
  cutAfter?: number | undefined;
  /** Its last page links to one past the end. */
  overruns?: boolean | undefined;
  offer?: OfferMemory | undefined;
  /** Hashes of every key that was listed while the watch reported only new rows. */
  seen?: string[] | undefined;
}

export interface Check {
  /** Sorts by time. */
  id: string;
  targetId: string;
  url: string;
  atMs: number;
  status: Status;
  reason: string | null;
  /** What a repair tried, when it failed. */
  tried?: string | undefined;
  /**
   * The page that decided it: of a list of several, the first, or the one that failed. If it found the rows of the check
   * before, this and `pages` may be the earlier pages that those were read from.
   */
  capture: Capture | null;
  /** All pages of a list of several, if all arrived. */
  pages?: Capture[] | undefined;
  /** A digest of the validators of the pages that it read and did not archive. */
  unarchived?: string | undefined;
  /** How many pages were read before the one that failed. */
  failedPage?: number | undefined;
  /** Absent when no page came, or no row was known. Of a failed check, it is about the page that failed. */
  recall?: Recall | undefined;
  wrapperVersion: number;
  /** The rows that stand after it. */
  snapshot: string | null;
  rows: number;
  added: number;
  removed: number;
  changed: number;
}

/** A target's head. Moving it to its next version is what commits a check. */
export interface Target {
  watchId: string;
  id: string;
  url: string;
  last: Check | null;
  /** The address that the last healthy check ended at, and its page. */
  healthy: Capture | null;
  /** Checks running that were not healthy. */
  failures: number;
  /** Null while the watch is paused. */
  nextCheckMs: number | null;
  /** The last check's page broke the wrapper, and no repair has been tried on it yet. */
  awaitsRepair?: boolean | undefined;
  /** The wrapper has been replaced since, and only a fresh fetch can settle the last check. */
  awaitsCheck?: boolean | undefined;
  /** Checks running that found a product's page gone, and the address that it led to instead. */
  gone?: { checks: number; url: string | null } | undefined;
  /** What the page looks like when its list is truly empty. */
  empty?: EmptyPage | undefined;
  /** Names the part of a long listing that was read before its worker ran out of time. */
  cursor?: string | undefined;
  /** Checks that began and never ended. Counted only on a host whose worker has died. */
  attempts?: number | undefined;
  /** What a shop's sitemaps say of it. */
  entry?: ShopEntry | undefined;
  /** The last check's differences from this snapshot are not all written yet. */
  unfinished?:
    | { before: string | null; isNews: boolean /** How far the instalments have come. */; written?: string }
    | undefined;
}

export interface ShopEntry {
  lastmod?: string | undefined;
  /** It came after the shop's first pages, so its first rows are news. */
  isLate?: boolean | undefined;
  /** Sitemaps that were read whole no longer have it. */
  isUnlisted?: boolean | undefined;
}

export interface Change extends Difference {
  id: string;
  at: string;
  key: string;
  url: string;
  /** The place among its check's changes. */
  order: number;
}

/** A row in the table. A removed one leaves a tombstone, so that a late writer cannot bring it back. */
export interface StoredRow {
  url: string;
  row: Tracked["row"] | null;
}

export const NAMES = "names";
export const targetsOf = (watchId: string): string => `targets#${watchId}`;
export const rowsOf = (watchId: string): string => `rows#${watchId}`;
export const changesOf = (watchId: string): string => `changes#${watchId}`;
export const checksOf = (watchId: string): string => `checks#${watchId}`;
export const watchAddress = (watchId: string): Address => ({ partition: `watch#${watchId}`, id: "watch" });
export const healthAddress = (watchId: string): Address => ({ partition: `watch#${watchId}`, id: "health" });
export const targetAddress = ({ watchId, id }: Pick<Target, "watchId" | "id">): Address => ({
  partition: targetsOf(watchId),
  id,
});

export const hostOf = (url: string): string => new URL(url).hostname;
/** The lane of the due index that holds a host's work. */
export const laneOf = (host: string): string => `work#${host}`;

export const capturesOf = ({ capture, pages }: Pick<Check, "capture" | "pages">): Capture[] =>
  pages ?? (capture ? [capture] : []);
