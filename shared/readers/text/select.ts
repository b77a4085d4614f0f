import { compile } from "css-select";
import { InputError } from "../../errors.ts";
import { type Page, type PageNode, shownText } from "../../html/page.ts";
import { ADAPTER } from "../../html/styles.ts";
import { groupedBy } from "../../lists.ts";
import { WHOLE_PAGE } from "../../model/reader.ts";
import { quoted } from "../../text.ts";
import { type Block, blocksOf, inherited, shownRuns } from "./blocks.ts";

export function matcherOf(page: Page, selector: string): (node: PageNode) => boolean {
  try {
    if (/[>+~,]\s*$/.test(selector)) throw new Error("it stops short");
    return compile<PageNode, PageNode>(selector, { adapter: { ...ADAPTER, getText: (node) => shownText(page, node) } });
  } catch (error) {
    const why = /^\(?\//.test(selector) ? "XPath is not read" : (error as Error).message;
    throw new InputError(
      `${quoted(selector)} is not a CSS selector (${why}). Write one such as "#fees" or "main .notice".`,
    );
  }
}

/** For each node, the match that it is in. */
function matchesOn(page: Page, selector: string): (PageNode | undefined)[] {
  const matches = matcherOf(page, selector);
  return inherited(page, (node) => (ADAPTER.isTag(node) && matches(node) ? node : undefined));
}

/** The blocks in what a selector matches, each once. Undefined if it matches nothing. */
export function selectedBlocksOn(page: Page, selector: string, exclude?: string): Block[] | undefined {
  const excluded = exclude ? matchesOn(page, exclude) : [];
  const isKept = ({ order }: PageNode): boolean => !excluded[order];
  if (selector === WHOLE_PAGE) return blocksOf(page, shownRuns(page).filter(isKept));
  const within = matchesOn(page, selector);
  if (!within.some(Boolean)) return undefined;
  const titles = page.texts.filter(({ order }) => within[order]?.tag === "title");
  const runs = [...titles, ...shownRuns(page).filter(({ order }) => within[order])].filter(isKept);
  const byMatch = groupedBy(runs, ({ order }) => String(within[order]?.order));
  return [...byMatch.values()].flatMap((own) => blocksOf(page, own));
}
