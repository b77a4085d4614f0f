import type { Page } from "../../../html/page.ts";
import { firstPageOf, lastPageNumberOf } from "../../../html/pager/extent.ts";
import { nextPageOf } from "../../../html/pager/next-page.ts";
import type { Extent } from "../../../model/picker.ts";
import { seemsToGoOn, spanOf } from "../health/more-rows.ts";
import type { Match } from "../match/match-page.ts";

/** By the same signs as a check goes by. */
export function extentOf(page: Page, matches: Match[]): Extent {
  if (!matches.length) return {};
  const hasMorePages = !!nextPageOf(page, spanOf(matches));
  return {
    hasMorePages,
    hasScriptPager: !hasMorePages && seemsToGoOn({ page, matches }),
    firstPage: firstPageOf(page),
    lastPageNumber: hasMorePages ? lastPageNumberOf(page) : undefined,
  };
}
