import type { Reason } from "../reasons.ts";
import type { Difference } from "../rows/diff.ts";
import { SIGNED_OUT } from "./terms.ts";

export type Status = "ok" | "repaired" | "partial" | "broken" | "unavailable";

/** Every value that stands is the page's. */
export const isHealthy = (status: Status | null | undefined): boolean => status === "ok" || status === "repaired";

/** The rows were read, though some values may be unsure and stand as they were last known. */
export const hasRows = (status: Status | null | undefined): boolean => isHealthy(status) || status === "partial";

/** The rule of the reason with which a check takes for true what was long in doubt. */
export const BELIEVED = "believed";

/** The rule of a check that failed for want of a file in the archive. */
export const FILE_LOST = "file-lost";

/** What a site sent to tell this version of a page from others. */
export interface Validators {
  etag?: string | undefined;
  lastModified?: string | undefined;
  /** When the site last sent the whole page. */
  sentMs?: number | undefined;
  /** A hash of the access that it was fetched with. */
  terms?: string | undefined;
}

/** A fetched page in the archive. */
export interface Capture {
  hash: string;
  url: string;
  /** The address that was asked for, if it redirected. */
  askedUrl?: string | undefined;
  charset?: string | undefined;
  currency?: string | undefined;
  /** From its Link header. */
  next?: string | undefined;
  validators?: Validators | undefined;
  atMs: number;
}

export interface Recall {
  /** The rows of the last healthy check. */
  known: number;
  /** Those of them that are on the page. */
  present: number;
  /** Those of them that the wrapper returned. */
  found: number;
}

export interface Check {
  /** Sorts by time. */
  id: string;
  /** Null for a finder's search. */
  targetId: string | null;
  url: string;
  atMs: number;
  status: Status;
  /** Why it failed or, if it is healthy, what its owner should know. */
  reasons: Reason[];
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
  /** How many checks running have found a product's page gone, and the address that it led to instead. */
  gone?: { checks: number; url: string | null } | undefined;
  /** What the checks running up to this one have shown, and is believed if it lasts. */
  lasting?: { shows: "no-rows" | "short"; sinceMs: number; checks: number } | undefined;
  /** It is a correction, and this version had misread its page. */
  withdraws?: number | undefined;
  /** That version could not read this page, but the values that it had given still stood on it, in another place. */
  isOnNewLayout?: boolean | undefined;
  wrapperVersion: number;
  /** The rows that stand after it. */
  snapshot: string | null;
  rows: number;
  /** How many of them have an unsure value, and how many checks running have been `partial`. Absent for none. */
  unsure?: number | undefined;
  partials?: number | undefined;
  /** The alert for some new row waits for that row's own page. */
  awaits?: boolean | undefined;
  added: number;
  removed: number;
  changed: number;
}

export interface Change extends Difference {
  id: string;
  at: string;
  key: string;
  url: string;
  /** The place among its check's changes. */
  order: number;
}

export const isOfTerms = (rule = ""): boolean => rule.startsWith("other-") || rule === SIGNED_OUT;

/** Its page was on other terms, and left all rows as they were. */
export const isOnOtherTerms = ({ status, reasons, rows, unsure, added, removed }: Check): boolean =>
  status === "partial" && unsure === rows && !added && !removed && isOfTerms(reasons[0]?.rule);

export const askedUrlOf = ({ askedUrl, url }: Capture): string => askedUrl ?? url;

export const capturesOf = ({ capture, pages }: Pick<Check, "capture" | "pages">): Capture[] =>
  pages ?? (capture ? [capture] : []);
