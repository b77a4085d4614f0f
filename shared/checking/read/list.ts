import { groupedBy, once } from "../../lists.ts";
import { templateAddress } from "../../model/address.ts";
import type { Capture, Check } from "../../model/check.ts";
import type { OwnPageResult } from "../../model/follow.ts";
import type { PageNotes, RowsRead } from "../../model/reading.ts";
import type { Listed, Snapshot } from "../../model/snapshot.ts";
import type { Watch } from "../../model/watch.ts";
import type { Reason } from "../../reasons.ts";
import type { Row } from "../../values/value.ts";

/** The way to a page of a list. */
export interface Link {
  url: string;
  /** What led to it: the owner, a link on the page before, its reader's guess, the watch's template, or the last check. */
  by: "owner" | "page" | "guess" | "template" | "memory";
  /** It may be the first page again under its number, since sites count from 0 or from 1. */
  isTrial?: boolean;
}

/** A target's pages as far as they have been read. Plain JSON, so that a long listing can be saved half read. */
export interface ListProgress {
  parts: ListPage[];
  captures: Capture[];
  remarks: Reason[];
  next: Link | undefined;
  /** `closed`: the list ends there. `open`: a further page was missing. `cut`: further pages were not asked for. */
  end?: "closed" | "open" | "cut";
  /** The last page links to one past the end. */
  overruns?: boolean | undefined;
  /** The rows that it lacks have been missing for days, and need no second look. */
  isBelieved?: boolean | undefined;
  /** The terms that the pages are on count from now on. */
  acceptsTerms?: boolean | undefined;
  /** What came of the rows' own pages that were asked for, by their addresses. */
  ownPages?: Record<string, OwnPageResult> | undefined;
  /** How the wrapper of those pages was repaired meanwhile. */
  ownPagesRepair?: Reason | undefined;
}

/** The share of a usual page below which a page is short, and above which it is a copy. */
export const NEARLY_ALL = 0.8;

export const listFrom = (url: string): ListProgress => ({
  parts: [],
  captures: [],
  remarks: [],
  next: { url, by: "owner" },
});

/** Whether the last page read has clearly fewer rows than a full one. */
export function isShort(parts: ListPage[], snapshot: Snapshot | undefined): boolean {
  const known = snapshot?.pages ? rowsOnPage(snapshot, 0).length : 0;
  return (parts.at(-1) as ListPage).rows.length < NEARLY_ALL * Math.max((parts[0] as ListPage).rows.length, known);
}

const foundByPage = once(({ rows }: Snapshot) =>
  groupedBy(
    rows.filter(({ missed }) => !missed),
    ({ page = 0 }) => String(page),
  ),
);

/** The known rows that the last check found on one page of a list. */
export const rowsOnPage = (snapshot: Snapshot, index: number): Listed[] =>
  foundByPage(snapshot).get(String(index)) ?? [];

/** The template's address after `url`, or else the first that may follow the list's own address. */
export function templateLink(template: string, listUrl: string, url: string, knownUrl?: string): Link | undefined {
  const numberIn = (address = ""): number | undefined =>
    address
      .match(/\d{1,9}/g)
      ?.map(Number)
      .find((page) => templateAddress(template, listUrl, page) === address);
  const current = numberIn(url);
  const next = current === undefined ? numberIn(knownUrl) : current + 1;
  const address = templateAddress(template, listUrl, next ?? 1);
  return address ? { url: address, by: "template", isTrial: next === undefined } : undefined;
}

/** What one trusted page adds to its target. */
export interface ListPage
  extends Pick<Link, "url" | "by">,
    PageNotes,
    Pick<RowsRead, "notes" | "terms" | "takesOtherColumn" | "hasScriptPager"> {
  rows: Row[];
}

export interface Position {
  /** The address of the list, and those that were asked for since, in order. */
  asked: string[];
  /** Where the last of them ended, and the next page that it links to. */
  url: string;
  next: string | undefined;
  isNextGuessed?: boolean | undefined;
  /** It has as many rows as a page that is not the last. */
  isFull?: boolean;
}

/** Where a list goes on. The page that followed a full one before is tried too, so that a lost pager loses no rows. */
export function linkAfter(
  { asked, url, next, isNextGuessed, isFull = true }: Position,
  { watch: { settings }, snapshot }: { watch: Watch; snapshot: Snapshot | undefined },
): Link | undefined {
  const knownUrl = snapshot?.pages?.[asked.length]?.url;
  if (settings.pageTemplate)
    return templateLink(settings.pageTemplate, asked[0] as string, asked.at(-1) as string, knownUrl);
  const isNew = (one: string | undefined): one is string => !!one && one !== url && !asked.includes(one);
  if (isNew(next)) return { url: next, by: isNextGuessed ? "guess" : "page" };
  // Addresses that differ from check to check are cursors, and an old one leads to an old list or to none.
  const areSteady = asked.every((one, at) => !at || one === snapshot?.pages?.[at]?.url);
  return isFull && areSteady && isNew(knownUrl) ? { url: knownUrl, by: "memory" } : undefined;
}

export const pagesOfList = ({ captures }: ListProgress): Pick<Check, "capture" | "pages"> => ({
  capture: captures[0] ?? null,
  pages: captures.length > 1 ? captures : undefined,
});
