import type { Page, Span } from "../../page/page.ts";
import { nextPageOf } from "../../web/next-page.ts";
import type { Standard } from "../judge.ts";
import { hostOf } from "../records.ts";
import { templateLink } from "./template.ts";

/** The way to a page of a list. */
export interface Link {
  url: string;
  /** No page led to it, so it may well be past the end. */
  isGuess?: boolean;
  /** It may be the first page again under its number, since sites count from 0 or from 1. */
  isTrial?: boolean;
}

export interface Position {
  /** The address of the list, and those that were asked for since, in order. */
  asked: string[];
  page: Page;
  /** Where the page has its rows, if they were found. */
  rows?: Span | undefined;
}

/** Where a list goes on. A page that followed this one before is tried too, so that a lost pager loses no rows. */
export function linkAfter({ asked, page, rows }: Position, { watch, snapshot }: Standard): Link | undefined {
  const [listUrl, url] = [asked[0], asked.at(-1)] as [string, string];
  const knownUrl = snapshot?.pages?.[asked.length]?.url;
  if (watch.pageTemplate) return templateLink(watch.pageTemplate, listUrl, url, knownUrl);
  const isNew = (next: string | undefined): next is string =>
    !!next &&
    next !== page.url &&
    !asked.includes(next) &&
    [listUrl, page.url ?? url].some((own) => hostOf(own) === hostOf(next));
  const linked = nextPageOf(page, rows);
  if (isNew(linked)) return { url: linked };
  return isNew(knownUrl) ? { url: knownUrl, isGuess: true } : undefined;
}
