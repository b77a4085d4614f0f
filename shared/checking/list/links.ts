import type { Page, Span } from "../../html/page.ts";
import { nextPageOf } from "../../html/pager/next-page.ts";
import type { CheckContext } from "../judge.ts";
import type { Link } from "./pass.ts";
import { templateLink } from "./template.ts";

export interface Position {
  /** The address of the list, and those that were asked for since, in order. */
  asked: string[];
  page: Page;
  /** Where the page has its rows, if they were found. */
  rows?: Span | undefined;
  /** It has as many rows as a page that is not the last. */
  isFull?: boolean;
}

/** Where a list goes on. The page that followed a full one before is tried too, so that a lost pager loses no rows. */
export function linkAfter(
  { asked, page, rows, isFull = true }: Position,
  { watch, snapshot }: CheckContext,
): Link | undefined {
  const [listUrl, url] = [asked[0], asked.at(-1)] as [string, string];
  const knownUrl = snapshot?.pages?.[asked.length]?.url;
  if (watch.pageTemplate) return templateLink(watch.pageTemplate, listUrl, url, knownUrl);
  const isNew = (next: string | undefined): next is string => !!next && next !== page.url && !asked.includes(next);
  const linked = nextPageOf(page, rows);
  if (isNew(linked)) return { url: linked, by: "page" };
  // Addresses that differ from pass to pass are cursors, and an old one leads to an old list or to none.
  const areSteady = asked.every((one, at) => !at || one === snapshot?.pages?.[at]?.url);
  return isFull && areSteady && isNew(knownUrl) ? { url: knownUrl, by: "memory" } : undefined;
}
