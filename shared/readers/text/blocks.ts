import { namesOf } from "../../html/marks.ts";
import { type Page, type PageNode, shownText } from "../../html/page.ts";
import { isHiddenItself } from "../../html/regions/zones.ts";
import { styleOf } from "../../html/styles.ts";
import { once } from "../../lists.ts";
import { CELL_BORDER } from "../../rows/prose/words.ts";
import { NAMED_FOLDED } from "../../values/words/names.ts";

/** A paragraph, a heading, an item, a line or a table's row. */
export interface Block {
  text: string;
  /** The runs of text that it is made of. */
  runs: PageNode[];
  /** How many of its characters are in links to other pages. */
  linked: number;
}

const CELL = /^(td|th|dt|dd)$/;
const LONGEST_ROW = 600;
const SHORTEST_SENTENCE = 60;
/** A link to a document is part of a notice, and leads to no other reading. */
const DOCUMENT = /\.(pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|csv|zip)($|[?#])/i;

/** Passes a value down the tree: each node has its own, or else its parent's. */
export function inherited<Value>(page: Page, own: (node: PageNode) => Value | undefined): (Value | undefined)[] {
  const values: (Value | undefined)[] = [];
  for (const node of page.nodes) values.push((node.parent ? values[node.parent.order] : undefined) ?? own(node));
  return values;
}

type Stretch = Pick<PageNode, "order" | "lastOrder">;

/** Weighs some blocks, and gives the sum within any node. */
export function sumWithin(page: Page, blocks: Block[], weigh: (block: Block) => number): (node: Stretch) => number {
  const sums = new Float64Array(page.nodes.length + 1);
  for (const block of blocks) sums[(block.runs[0] as PageNode).order + 1] = weigh(block);
  for (let at = 1; at < sums.length; at++) sums[at] = (sums[at] as number) + (sums[at - 1] as number);
  return ({ order, lastOrder }) => (sums[lastOrder + 1] as number) - (sums[order] as number);
}

const controlledOn = once((page: Page) => new Set(page.nodes.flatMap((node) => node.attribute("aria-controls") ?? [])));

/** A closed tab or answer is there for whoever clicks. */
const isFolded = (page: Page, node: PageNode): boolean =>
  node.attribute("role") === "tabpanel" ||
  node.attribute("hidden") === "until-found" ||
  NAMED_FOLDED.test(namesOf(node)) ||
  controlledOn(page).has(node.attribute("id") as string);

/** The runs of text that a reader can see. A page that hides most of itself does so only until its scripts have run. */
export const shownRuns: (page: Page) => PageNode[] = once((page) => {
  const hides = (node: PageNode): boolean =>
    node.tag === "title" ||
    (node.end > node.start &&
      isHiddenItself(page, node) &&
      !isFolded(page, node) &&
      !(node.end - node.start > Math.max(LONGEST_ROW, 0.7 * page.text.length)));
  const hidden = inherited(page, (node) => hides(node) || undefined);
  return page.texts.filter(({ order }) => !hidden[order]);
});

/** The innermost cell around each node, if it is short and has one line, as those of a layout do not. */
const cellsOn = once((page: Page) => {
  const cells: (PageNode | undefined)[] = [];
  for (const node of page.nodes) {
    const isPlain = node.end - node.start <= LONGEST_ROW;
    cells.push(CELL.test(node.tag) ? (isPlain ? node : undefined) : node.parent ? cells[node.parent.order] : undefined);
  }
  return cells;
});

const linksOn = once((page: Page) =>
  inherited(page, (node) => {
    const link = node.tag === "a" ? node.attribute("href") : undefined;
    return (link !== undefined && !DOCUMENT.test(link)) || undefined;
  }),
);

const struckOn = once((page: Page) =>
  inherited(page, (node) => /^(del|s|strike)$/.test(node.tag) || styleOf(page, node).isStruck || undefined),
);

/** The address that Cloudflare's script would show in the place of a run. Its first byte is the key to the others. */
function cloakedAddress({ parent }: PageNode): string | undefined {
  const code = parent?.attribute("data-cfemail");
  if (!code) return undefined;
  const bytes = Buffer.from(code, "hex");
  return Buffer.from(bytes.subarray(1).map((byte) => byte ^ (bytes[0] as number))).toString() || undefined;
}

/** What stands between two runs of one block. Undefined if the second begins another. */
function jointOf(page: Page, last: PageNode, next: PageNode): string | undefined {
  const between = page.text.slice(last.end, next.start);
  if (!between.includes("\n")) return between.includes(" ") || between.length > 1 ? " " : "";
  const [left, right] = [cellsOn(page)[last.order], cellsOn(page)[next.order]];
  if (!left || !right || left === right || left.parent !== right.parent || right.tag === "dt") return undefined;
  if (right.tag === "dd" && left.tag === "dd") return undefined;
  // An empty cell keeps its place, since a tick means what its column does.
  return CELL_BORDER.repeat(Math.min(right.index - left.index, 20)).replaceAll("  ", " ");
}

/** Joins runs of text into blocks. `textOf` may give a run other words. */
export function blocksOf(page: Page, runs: PageNode[], textOf = (run: PageNode) => shownText(page, run)): Block[] {
  const blocks: Block[] = [];
  for (const run of runs) {
    const open = blocks.at(-1);
    const joint = open && jointOf(page, open.runs.at(-1) as PageNode, run);
    const block = open && joint !== undefined ? open : { text: "", runs: [], linked: 0 };
    if (block !== open) blocks.push(block);
    const words = cloakedAddress(run) ?? textOf(run);
    // Striking words out takes them back.
    block.text += (joint ?? "") + (struckOn(page)[run.order] ? `~~${words}~~` : words);
    block.runs.push(run);
    if (linksOn(page)[run.order]) block.linked += run.end - run.start;
  }
  return blocks;
}

export const isLinks = ({ text, linked }: Block): boolean => linked >= 0.7 * text.length;

/** A text's length, with a Chinese, Japanese or Korean character counted for the letters that it is worth. */
export const sizeOf = (text: string): number =>
  text.length + 1.5 * (text.length - text.replace(/[\u3040-\u9fff\uac00-\ud7af]+/g, "").length);

/** A block's size outside links, if that is a sentence's or more. */
export function proseIn({ text, linked }: Block): number {
  const size = sizeOf(text) * (1 - linked / text.length);
  return size >= SHORTEST_SENTENCE ? size : 0;
}

export const isTableRow = ({ text }: Pick<Block, "text">): boolean => text.includes(CELL_BORDER);
