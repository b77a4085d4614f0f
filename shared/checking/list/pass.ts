import { once } from "../../html/page.ts";
import { groupedBy } from "../../lists.ts";
import type { Capture, Listed, Snapshot } from "../../model/records.ts";
import type { Memory } from "../../readers/examples/health/memory.ts";
import type { Row } from "../../values/value.ts";

/** The way to a page of a list. */
export interface Link {
  url: string;
  /** What led to it: the owner, a link on the page before, the watch's template, or the last pass. */
  by: "owner" | "page" | "template" | "memory";
  /** It may be the first page again under its number, since sites count from 0 or from 1. */
  isTrial?: boolean;
}

/** What one trusted page adds to its target. */
export interface ListPage extends Pick<Link, "url" | "by"> {
  rows: Row[];
  memory: Memory;
  /** The pattern that most rows matched. */
  pattern: number;
}

/** A target's pages as far as they have been read. Plain JSON, so that a long listing can be put aside half read. */
export interface ListProgress {
  parts: ListPage[];
  captures: Capture[];
  remarks: string[];
  next: Link | undefined;
  /** `closed`: the list ends there. `open`: a further page was missing. `cut`: further pages were not asked for. */
  end?: "closed" | "open" | "cut";
  /** The last page links to one past the end. */
  overruns?: boolean | undefined;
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

/** The known rows that the last pass found on one page of a list. */
export const rowsOnPage = (snapshot: Snapshot, index: number): Listed[] =>
  foundByPage(snapshot).get(String(index)) ?? [];
