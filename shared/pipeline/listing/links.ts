import type { Page, Span } from "../../page/page.ts";
import { nextPageOf } from "../../web/next-page.ts";
import type { Standard } from "../judge.ts";
import { hostOf } from "../records.ts";

/** The way to a page of a list. */
export interface Link {
  url: string;
  /** No page led to it, so it may well be past the end. */
  isGuess?: boolean;
  /** It may be the first page again under its number, since sites count from 0 or from 1. */
  isTrial?: boolean;
}

/** A template that begins with `?` or `&` sets its parameters in the list's address, and keeps the others. */
export function templateAddress(template: string, listUrl: string, page: number): string | undefined {
  const filled = template.replaceAll("{n}", String(page));
  if (!/^[?&]/.test(filled)) return URL.canParse(filled, listUrl) ? new URL(filled, listUrl).href : undefined;
  const url = new URL(listUrl);
  const nameOf = (pair: string): string => pair.split("=")[0] as string;
  const given = filled.slice(1).split("&");
  const kept = url.search.slice(1).split("&").filter(Boolean);
  const replaced = kept.map((pair) => given.find((one) => nameOf(one) === nameOf(pair)) ?? pair);
  url.search = [...replaced, ...given.filter((pair) => !replaced.includes(pair))].join("&");
  return url.href;
}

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
  return address ? { url: address, isGuess: true, isTrial: next === undefined } : undefined;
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
