import { lineage, type PageNode } from "../../page/node.ts";
import { type Page, type Span, shownText, textIndexAt } from "../../page/page.ts";

/** How many runs of text after the last row a pager may stand. */
const REACH = 40;

const isControl = (node: PageNode): boolean =>
  node.tag === "a" || node.tag === "button" || node.attribute("onclick") !== undefined;

/** Whether a first page's rows are followed by numbered controls. It matters where they have no address to follow. */
export function hasNumberedControls(page: Page, rows: Span): boolean {
  const from = textIndexAt(page, rows.end);
  const texts = page.texts.slice(from, from + REACH).filter((node) => /[\p{L}\p{N}]/u.test(shownText(page, node)));
  const reads = (node: PageNode | undefined, number: string): boolean =>
    !!node && shownText(page, node).trim() === number;
  return texts.some(
    (node, at) => reads(texts[at - 1], "1") && reads(node, "2") && lineage(node).slice(0, 4).some(isControl),
  );
}
