import { childToward, commonAncestor, lineage, type Page, type PageNode, TEXT } from "../../../html/page.ts";
import { isCell } from "../../../html/tables.ts";
import { median, once, sumBy } from "../../../lists.ts";
import type { Placement } from "./place.ts";

const classesOf = once((node: PageNode) =>
  (node.attribute("class") ?? "").replace(/\d+/g, "0").split(/\s+/).filter(Boolean),
);

/** Whether two elements could come from one line of a template. */
export function areAlike(a: PageNode, b: PageNode): boolean {
  if (a.tag !== b.tag) return false;
  const [ours, theirs] = [classesOf(a), classesOf(b)];
  const shared = ours.filter((name) => theirs.includes(name)).length;
  return a.tag === "tr" || a.tag === "li" || shared * 2 >= Math.min(ours.length, theirs.length);
}

/** The nodes that stand to `other` as `node` stands to its ancestor `top`. */
export function counterparts(top: PageNode, node: PageNode, other: PageNode, pinned?: Set<PageNode>): PageNode[] {
  let found = [other];
  for (const step of lineage(node)
    .slice(0, node.depth - top.depth)
    .reverse()) {
    const fits = (child: PageNode): boolean =>
      areAlike(step, child) && (!pinned?.has(step) || child.index === step.index);
    found = found.flatMap(({ children }) => children.filter(fits));
  }
  return found;
}

/** How many of the nodes have a counterpart of the same make under `other`. */
export function echoes(page: Page, top: PageNode, nodes: PageNode[], other: PageNode): number {
  const hasDigits = ({ start, end }: PageNode): boolean =>
    end - start < 30 && /^\D{0,5}\d[^\p{L}]*\D{0,6}$/u.test(page.text.slice(start, end));
  const fits = (node: PageNode, twin: PageNode): boolean =>
    node.end === node.start ||
    (twin.end > twin.start &&
      (!hasDigits(node) || /\d/.test(page.text.slice(twin.start, twin.end)) || classesOf(twin).length > 0));
  return nodes.filter((node) => counterparts(top, node, other).some((twin) => fits(node, twin))).length;
}

/** Other elements, at the same place in their own surroundings, that are built like a placement's core. */
export const twinsOf: (placement: Placement) => PageNode[] = once(({ core, nodes, instance: { page } }) => {
  const holders = [
    ...new Set(nodes.map((node) => (node.tag === TEXT && node.parent !== core ? (node.parent as PageNode) : node))),
  ];
  const isTwin = (other: PageNode): boolean =>
    other !== core && echoes(page, core, holders, other) * 3 >= holders.length * 2;
  const pinned = new Set(lineage(core).filter((node) => isCell(node) && !isGridCell(node, core, isTwin)));
  return counterparts(page.root, core, page.root, pinned).filter(isTwin);
});

/** A table's cells are its fields, unless each holds a whole product, as in a catalogue laid out by a table. */
function isGridCell(cell: PageNode, core: PageNode, isTwin: (other: PageNode) => boolean): boolean {
  const pieces = (node: PageNode): number => (node.tag === TEXT ? 1 : sumBy(node.children, pieces));
  const filled = (cell.parent as PageNode).children.filter((other) => other !== cell && other.end > other.start);
  return pieces(cell) > 1 && filled.every((other) => counterparts(cell, core, other).some(isTwin));
}

/** The widest element around `core` that holds none of `others`, nor two of them where they stand. */
export function widestAlone(core: PageNode, twins: PageNode[], others: PageNode[]): PageNode | undefined {
  const meetings = [...twins, ...others]
    .filter((other) => !core.contains(other))
    .map((other) => commonAncestor([core, other]));
  const deepest = meetings.reduce((a, b) => (b.depth > a.depth ? b : a), meetings[0] as PageNode);
  if (!deepest) return undefined;
  // A card that is alone in the last line of a grid is no wider than those in the full lines.
  const depths = twins.slice(1).map((twin, index) => commonAncestor([twin, twins[index] as PageNode]).depth);
  const usual = median(depths) ?? 0;
  const parent = lineage(core).find(({ depth }) => depth === Math.min(Math.max(deepest.depth, usual), core.depth - 1));
  return parent && childToward(parent, core);
}
