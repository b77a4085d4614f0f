import { pageOf } from "../../html/encode.ts";
import { outlineKept, outlineOf } from "../../html/outline.ts";
import { sharedBy, spread } from "../../lists.ts";
import type { Following } from "../../model/follow.ts";
import type { RawPage } from "../../model/reader.ts";
import { isData } from "../../readers/any-page.ts";

const OUTLINE_SAMPLE = 100;

/** What pages have in common, by which a new layout is noticed on a page of which nothing is known. */
export const outlineOfPages = (pages: RawPage[]): number[] =>
  pages.length && !pages.some(isData)
    ? spread(sharedBy(pages.map((page) => outlineOf(pageOf(page), []))), OUTLINE_SAMPLE)
    : [];

export const isBuiltOtherwise = (page: RawPage, { outline }: Following): boolean =>
  outline.length > 0 && (isData(page) || outlineKept(pageOf(page), outline) < 0.9);
