import type { Page } from "../page/page.ts";

/** The absolute address of the page that continues this page's list, if it has one. */
export function nextPageOf(page: Page): string | undefined {
  const link = page.nodes.find((node) => /(^|\s)next(\s|$)/i.test(node.attribute("rel") ?? ""))?.attribute("href");
  return link && URL.canParse(link, page.base ?? undefined) ? new URL(link, page.base ?? undefined).href : undefined;
}
