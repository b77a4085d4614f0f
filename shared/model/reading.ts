import type { Reason } from "../reasons.ts";
import type { Span } from "../text.ts";
import type { Example, Money, Row } from "../values/value.ts";
import type { Recall } from "./check.ts";
import type { PageTerms, PriceTerms } from "./terms.ts";
import type { WrapperVersion } from "./wrapper-version.ts";

/** What a page is read and judged by. */
export interface ReadContext<Wrapper, Memory> {
  wrapper: Wrapper;
  version: Pick<WrapperVersion, "origin" | "captions">;
  key: string[];
  /** Absent before a target's first healthy check. */
  known?: KnownPage<Memory> | undefined;
  /** What the page before this one in its list was like, just now. */
  previous?: Memory | undefined;
  /** What the watch posts, as its owner gave it. */
  body?: string | undefined;
  /** From `Taught.empty`. */
  empty?: unknown;
  /** The watch has other pages. A single page may well be about another thing each day. */
  isOneOfMany?: boolean;
  /** Nobody chose the page, so it may have no rows at all. */
  mayBeBlank?: boolean;
  /** The owner's word stands in for the health test. */
  isVouched?: boolean;
  /** It also settles every doubt about a value. */
  isAccepted?: boolean;
  /** A repair has failed, so a column that cannot be read is to be unsure, and the others to go on. */
  isBeyondRepair?: boolean;
  /** The page has looked cut or replaced for so long that it is taken as it is. */
  isBelieved?: boolean;
  /** Each row's note is to name the page that it links to. */
  findsLinks?: boolean;
  /** The reading is to say how it came about. */
  explains?: boolean;
  /** The same of one row alone, by its place among the page's, with where its values stand. */
  explainsRow?: number | undefined;
}

/** What a reader notes of a row's values, by their fields. */
export interface RowNote {
  /** The value is only the likeliest, and why. */
  unsure?: Record<string, Reason> | undefined;
  terms?: Record<string, PriceTerms> | undefined;
  /** The address of the row's own page. */
  link?: string | undefined;
  /** The place among the known rows of the one that it continues, or -1, where the reader knows that better than the key. */
  continues?: number | undefined;
  /** It is new to the watch, but may have been on the site all along, so its coming is no news. */
  isUnseen?: boolean | undefined;
}

/** How a page's prices were decided, for a person. */
export interface Explanation {
  /** What each source gives by itself. */
  sources: { source: string; says: string }[];
  amounts: ExplainedAmount[];
  rules: string[];
  /** For one row: where each of its values stands in the page's text or, in data, its record's members. */
  places?: Record<string, Span> | undefined;
  members?: { path: string; text: string; field?: string | undefined }[] | undefined;
}

export interface ExplainedAmount {
  row?: string | undefined;
  /** With its caption. */
  text: string;
  role: string;
  why: string;
  money?: Money | undefined;
  place?: Span | undefined;
}

/** What the last healthy check left of a page. */
export interface KnownPage<Memory> extends PageNotes<Memory> {
  rows: Row[];
  /** The rows of all pages, if this is one of several. Any of them may have moved onto it. */
  wholeList?: Row[] | undefined;
  /** Where a first page was found, after any redirect. */
  url?: string | undefined;
  /** Another version of the wrapper read them. */
  isOfOtherWrapper: boolean;
  terms?: PageTerms | undefined;
}

/** What a reader notes of a page beside its rows. */
export interface PageNotes<Memory = unknown> {
  /** What the page was like, for the next health test. Null if there was nothing to remember. */
  memory: Memory | null;
  /** Names the way in which it was read. When that changes, its rows may be spelled anew. */
  method: string;
  /** Nothing but the look of the page stands behind the rows, so a new wrapper may read them better. */
  isGuess?: boolean | undefined;
}

/** Why a page's rows cannot be taken as they are. */
export interface Finding {
  /**
   * `unusable`: there is no page to read. `broken`: the wrapper does not read this page.
   * `doubtful`: the rows are believed only if a second fetch agrees. `switched`: they are quoted on other terms.
   */
  kind: "unusable" | "broken" | "doubtful" | "switched";
  reason: Reason;
  /** It may be a passing fault of the site's, so a second fetch is worth making. */
  refetch?: boolean | undefined;
}

export const NO_RESULTS = "no-results";

export const unusable = (rule: string, evidence: string): Finding => ({ kind: "unusable", reason: { rule, evidence } });

export const breakage = (rule: string, evidence: string): Finding => ({ kind: "broken", reason: { rule, evidence } });

export const doubt = (rule: string, evidence: string): Finding => ({
  kind: "doubtful",
  reason: { rule, evidence },
  refetch: true,
});

/** What a page shows, whether or not it can be trusted. */
export interface PageContent {
  rows: Row[];
  /** For a page about one thing: whether that is still the known one. Absent if the page is no ordinary page at all. */
  subject?: "same" | "other" | "none" | "notice" | "not-found" | undefined;
  recall?: Recall | undefined;
  /** Absent while the rows are the known ones. */
  terms?: PageTerms | undefined;
  explanation?: Explanation | undefined;
  /** For a later page of a list that has no rows: whether it is built like the page before, and links onward. */
  pastRows?: { isSameSite: boolean; linksOn: boolean } | undefined;
}

export interface RowsRead<Memory = unknown> extends PageContent, PageNotes<Memory> {
  /** In the order of the rows. */
  notes?: (RowNote | null)[] | undefined;
  /** The address of the list's next page. */
  next?: string | undefined;
  /** The site may not know that address, and the list may well end here. */
  isNextGuessed?: boolean | undefined;
  /** The list goes on, though no address is sure to lead on. */
  hasScriptPager?: boolean | undefined;
  /** A wrapper that was just taught reads other values than the known ones, which are still in their rows. */
  takesOtherColumn?: boolean;
  /** What its owner should know of the rows that were left out. */
  remark?: Reason | undefined;
  /** What the page could teach the wrapper, and what vouches for that: its markup, or a known value. */
  example?: { values: Example; origin: "markup" | "repaired"; isRedesign: boolean } | undefined;
}

export type Reading<Memory = unknown> =
  | (RowsRead<Memory> & { kind: "rows" })
  | (RowsRead<Memory> & Finding & { kind: "doubtful" })
  | (PageContent & Finding & { kind: "unusable" | "broken" | "switched" });

/** Puts a health test's finding and a page's rows together. `read` is not called for rows that cannot be believed. */
export function readingOf<Memory>(
  shown: PageContent,
  finding: Finding | undefined,
  read: () => Omit<RowsRead<Memory>, "rows">,
): Reading<Memory> {
  if (!finding) return { ...shown, ...read(), kind: "rows" };
  const { kind } = finding;
  return kind === "doubtful" ? { ...shown, ...read(), ...finding, kind } : { ...shown, ...finding, kind };
}
