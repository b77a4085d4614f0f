import { namesOf } from "../../html/marks.ts";
import { lineage, type Page, type PageNode } from "../../html/page.ts";
import { headingOf } from "../../html/regions/heading.ts";
import { maxBy, once } from "../../lists.ts";
import { NAMED_NOTICE } from "../../values/words/names.ts";
import { mentions } from "../../values/words/prose.ts";
import { type Block, blocksOf, inherited, isLinks, isTableRow, proseIn, shownRuns, sumWithin } from "./blocks.ts";
import { type Apart, apartOn, kindOf } from "./frame.ts";
import { maskedBlocks } from "./ticking.ts";

export interface PageBlock extends Block {
  apart?: Apart | undefined;
}

export interface MainText {
  /** All that the page shows, in its order. */
  blocks: PageBlock[];
  /** The element that holds the main text. */
  root: PageNode;
  /** The words that were masked in it. */
  masked: string[];
}

const CONTAINER = /^(html|body|div|section|article|main|form|center|font|span|table|tbody|tr|td|.+-.+)$/;
const PROSE = /^(p|h[2-6]|ul|ol|dl|pre|blockquote)$/;
/** The share of a page's text that makes an element its core. */
const CORE = 0.75;
const LINK_WEIGHT = 0.1;
/** A table's rows may have more links than prose has, and still be no menu. */
const ROW_WEIGHT = 3;

const isMainElement = (node: PageNode): boolean => node.tag === "main" || node.attribute("role") === "main";

/** The elements that hold most of the text, from the outside in. It stops where the text goes on beside one. */
function wayIn(top: PageNode, weight: (node: PageNode) => number): PageNode[] {
  const way = [top];
  for (let node = top; ; ) {
    const child = maxBy(node.children, weight);
    if (!child || !CONTAINER.test(child.tag) || weight(child) < CORE * weight(top) || !weight(child)) return way;
    const isRepeated = !!child.attribute("class") || /^(section|article)$/.test(child.tag);
    const goesOn = (other: PageNode): boolean =>
      other !== child &&
      weight(other) > 0 &&
      (PROSE.test(other.tag) || (isRepeated && kindOf(other) === kindOf(child)));
    if (node.children.some(goesOn)) return way;
    way.push(child);
    node = child;
  }
}

/** What the page calls its main content; else the smallest element that has its heading and most of its text. */
function rootOf(page: Page, blocks: Block[]): { root: PageNode; core: PageNode } {
  const weight = sumWithin(page, blocks, ({ text, linked }) => text.length - (1 - LINK_WEIGHT) * linked);
  const mains = page.nodes.filter(isMainElement);
  const main = maxBy(mains, weight);
  if (
    main &&
    (mains.length === 1 || weight(main) >= CORE * weight(page.root)) &&
    weight(main) >= 0.2 * weight(page.root)
  )
    return { root: main, core: main };
  const way = wayIn(page.root, weight);
  const heading = headingOf(page)?.node;
  const core = way.at(-1) as PageNode;
  return { root: (heading && way.findLast((node) => node.contains(heading))) || core, core };
}

const isIn = (node: PageNode | undefined, { runs }: Block): boolean => !!node?.contains(runs[0] as PageNode);

/**
 * Tells the text that stands outside the root: a notice above it, and what follows a heading there. Where the root is
 * only a guess, so is any box of plain prose beside it, and any table.
 */
function outlyingTest(page: Page, blocks: Block[], root: PageNode): (block: Block) => boolean {
  const isNotice = (node: PageNode): boolean =>
    !node.contains(root) && (node.attribute("role") === "alert" || NAMED_NOTICE.test(namesOf(node)));
  const notices = inherited(page, (node) => (node.end > node.start && isNotice(node)) || undefined);
  const written = sumWithin(page, blocks, (block) =>
    isTableRow(block) ? ROW_WEIGHT * (block.text.length - block.linked) : proseIn(block),
  );
  const linked = sumWithin(page, blocks, (block) => block.linked);
  const boxes = inherited(page, (node) =>
    node.contains(root) ? undefined : !isMainElement(root) && LINK_WEIGHT * written(node) > linked(node),
  );
  const heading = headingOf(page)?.node;
  // There the heading may be the site's name, with a motto after it.
  const isInMasthead = lineage(heading ?? page.root).some((node) => /header|masthead/.test(node.tag + namesOf(node)));
  return ({ text, runs }) => {
    const { order } = runs[0] as PageNode;
    if (boxes[order] || order > root.order) return !!boxes[order];
    const isAfterHeading = !!heading && order > heading.order;
    return !!notices[order] || (isAfterHeading && (!isInMasthead || mentions(text, "updated")));
  };
}

/** A page's blocks, with those marked that are not its main text, and with what ticks by itself masked. */
export const mainTextOf: (page: Page) => MainText = once((page) => {
  const apart = apartOn(page);
  const runsOf = (kind: Apart | undefined): PageNode[] => shownRuns(page).filter(({ order }) => apart[order] === kind);
  const { blocks: candidates, masked } = maskedBlocks(page, runsOf(undefined));
  const { root, core } = rootOf(page, candidates);
  const belongs = outlyingTest(page, candidates, root);
  const isMain = (block: Block): boolean =>
    isIn(core, block) ||
    isIn(headingOf(page)?.node, block) ||
    (!isLinks(block) && (isIn(root, block) || belongs(block)));
  const blocks: PageBlock[] = [
    ...candidates.map((block): PageBlock => (isMain(block) ? block : { ...block, apart: "frame" })),
    ...(["frame", "teaser", "comment"] as const).flatMap((kind) =>
      blocksOf(page, runsOf(kind)).map((block) => ({ ...block, apart: kind })),
    ),
  ];
  return {
    blocks: blocks.sort((a, b) => (a.runs[0] as PageNode).order - (b.runs[0] as PageNode).order),
    root,
    masked: masked.filter(({ run }) => root.contains(run)).map(({ words }) => words),
  };
});
