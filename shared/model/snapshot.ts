import type { Reason } from "../reasons.ts";
import type { Difference, Tracked } from "../rows/diff.ts";
import { isMoney } from "../values/value.ts";
import type { OwnPage } from "./follow.ts";
import type { PageNotes } from "./reading.ts";
import type { PageTerms, PriceTerms } from "./terms.ts";
import type { WATCH_FORMAT } from "./watch.ts";

export interface Listed extends Tracked {
  /** The page of the list that it was on, counted from 0 and absent for the first. */
  page?: number | undefined;
  /** The last reading of a list of several pages did not find it. If the next does not either, it is removed. */
  missed?: boolean | undefined;
  /** In a list that is shuffled between its pages, how many readings running have not found it. */
  misses?: number | undefined;
  /** The last reading met its key on two pages, and took them for one row that changed meanwhile. */
  doubled?: boolean | undefined;
  /** It stood in a list of several pages more than once, as a sponsored row does, so its place says nothing. */
  repeated?: boolean | undefined;
  /** A correction read it from a page older than the last check, so its history has a gap until the next. */
  isOld?: boolean | undefined;
  /** The fields whose values stand as they were last known. */
  unsure?: string[] | undefined;
  /** What its prices are quoted on, by their fields. */
  terms?: Record<string, PriceTerms> | undefined;
  /** The page that it links to, in a watch that follows its rows. */
  own?: OwnPage | undefined;
}

/** The rows of a healthy check, with what their page was like. */
export interface Snapshot extends PageNotes {
  format: typeof WATCH_FORMAT;
  rows: Listed[];
  /** The ids of the rows whose difference from the snapshot before is reported. */
  news: string[];
  wrapperVersion: number;
  /** The `RULES_VERSION` that read them. Absent for the first. */
  rules?: number | undefined;
  terms?: PageTerms | undefined;
  /** Since when the page, or some of its prices, have been quoted on other terms than these rows. */
  switchedAtMs?: number | undefined;
  /** The ids of the rows whose history begins anew here, on other terms. */
  restarted?: string[] | undefined;
  /** The ids of the rows that a correction altered. */
  corrected?: string[] | undefined;
  /** The fields that tick by themselves. */
  quiet?: string[] | undefined;
  /** The fields that come from the rows' own pages, and the id of the `Following` that read them. */
  followed?: { id: string; fields: string[] } | undefined;
  /** For a list of several pages, the address of each and what it was like. */
  pages?: { url: string; memory: unknown }[] | undefined;
  /** How many pages were read, if the list may go on after them. */
  cutAfter?: number | undefined;
  /** How many rows may never have been read, since others stood on two pages in their place. */
  unseen?: number | undefined;
  /** Its last page links to one past the end. */
  overruns?: boolean | undefined;
  /** Hashes of every key that was listed while the watch reported only new rows. */
  seen?: string[] | undefined;
}

/** What a row's prices are quoted on, where a note on the whole page stands in for one at the price. */
export function termsOfRow({ row, terms }: Listed, { terms: page }: Snapshot): Listed["terms"] {
  if (!page?.tax) return terms;
  const prices = Object.keys(row).filter((name) => isMoney(row[name]));
  return Object.fromEntries(prices.map((name) => [name, { ...terms?.[name], tax: terms?.[name]?.tax ?? page.tax }]));
}

/** The snapshot that a check leaves, and how it differs from the one before. */
export interface NextSnapshot {
  before: Snapshot | undefined;
  snapshot: Omit<Snapshot, "news">;
  differences: Difference[];
  /** The differences that another of the watch's addresses has already reported. */
  echoes?: Difference[];
  /** The pages that rows link to, by row, where no column says so. They are for alerts, and are not stored. */
  links?: Record<string, string> | undefined;
  /** Why values are unsure. */
  doubts: Reason[];
  remark?: Reason | undefined;
}
