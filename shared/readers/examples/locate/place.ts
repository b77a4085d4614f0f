import { marksOf } from "../../../html/marks.ts";
import { childToward, commonAncestor, lineage, type Page, type PageNode, TEXT, tagPath } from "../../../html/page.ts";
import { gridAround, isCell } from "../../../html/tables.ts";
import { maxBy, overlap, sumBy } from "../../../lists.ts";
import { surroundingsOf } from "../match/lists.ts";
import type { Occurrence } from "./locate.ts";
import { twinsOf } from "./twins.ts";

/** A row to learn from. For each field: where its value may be, null if the row lacks it, undefined if unknown. */
export interface Instance {
  page: Page;
  values: (Occurrence[] | null | undefined)[];
}

/** One tight group of an instance's values. */
export interface Placement {
  instance: Instance;
  /** The first is the one that the others were gathered around. */
  group: Occurrence[];
  /** The nodes of those values that are the row's own, and not shared with others by `rowspan`. */
  nodes: PageNode[];
  /** The smallest element around them. */
  core: PageNode;
}

const MOST_ANCHORS = 400;
const MOST_PLACEMENTS = 8;

/** Chooses where each instance stands. The instances vote, so a main list wins over a carousel with one of them. */
export function place(instances: Instance[]): Placement[] {
  const options = instances.map((instance) =>
    placementsOf(instance).map((placement) => ({
      placement,
      around: new Set([...surroundingsOf(placement.core), tagPath(placement.core)]),
    })),
  );
  const merit = ({ placement }: (typeof options)[0][0]): number =>
    tightness(placement) + 0.35 * Math.log2(1 + twinsOf(placement).length) - (isAside(placement.core) ? 0.5 : 0);
  const likeness = (a: (typeof options)[0][0], b: typeof a): number =>
    a.placement.group[0]?.node === b.placement.group[0]?.node &&
    !a.placement.instance.values.some((v) => v?.length === 1)
      ? 0
      : overlap(a.around, b.around);
  return vote(options, merit, likeness).map(({ placement }) => placement);
}

function placementsOf(instance: Instance): Placement[] {
  const present = instance.values.filter((found): found is Occurrence[] => !!found?.length);
  const anchors = maxBy(present, (found) => -found.length) ?? [];
  const placements = anchors.slice(0, MOST_ANCHORS).map((anchor) => {
    const group = [anchor, ...present.filter((found) => found !== anchors).map((found) => nearest(anchor, found))];
    const nodes = ownNodes(instance.page, group);
    const common = commonAncestor(nodes);
    return { instance, group, nodes, core: common.tag === TEXT ? (common.parent as PageNode) : common };
  });
  const ranked = placements.sort((a, b) => tightness(b) - tightness(a));
  const tightest = looseness(maxBy(ranked, (placement) => -looseness(placement)) as Placement);
  return ranked.filter((placement) => looseness(placement) <= 60 + 30 * tightest).slice(0, MOST_PLACEMENTS);
}

function nearest(anchor: Occurrence, found: Occurrence[]): Occurrence {
  const next = found.findIndex(({ node }) => node.order >= anchor.node.order);
  const around = next < 0 ? found.slice(-4) : found.slice(Math.max(0, next - 4), next + 4);
  const closeness = (other: Occurrence): number => {
    const common = commonAncestor([anchor.node, other.node]);
    const apart = childToward(common, other.node).index - childToward(common, anchor.node).index;
    const isInside = !other.attribute && !anchor.attribute && other.start < anchor.end && anchor.start < other.end;
    const inText = other.node === anchor.node ? Math.abs(other.start - anchor.start) / 1e4 : 0;
    return (
      common.depth * 1000 +
      2 * other.quality -
      Math.min(900, Math.abs(apart)) -
      (apart < 0 ? 0.5 : 0) -
      inText -
      (isInside ? 3500 : 0)
    );
  };
  const closest = maxBy(around, closeness) as Occurrence;
  return (
    (closest.isPart && around.find((other) => heads(other, commonAncestor([anchor.node, closest.node])))) || closest
  );
}

/** Whether a value is a whole element just above a block, as a term is above a description that mentions it. */
function heads({ node, isPart, attribute }: Occurrence, common: PageNode): boolean {
  const block = common.tag === TEXT ? common.parent : common;
  const above = block?.parent?.children[block.index - 1];
  return !isPart && !attribute && !!above && above.tag !== block?.tag && above.contains(node);
}

function ownNodes(page: Page, group: Occurrence[]): PageNode[] {
  const nodes = group.map(({ node }) => node);
  const last = maxBy(nodes, ({ order }) => order) as PageNode;
  const row = lineage(last).find(isCell)?.parent;
  const borrowed = (row && gridAround(page, row)?.borrowedBy.get(row)) || [];
  return nodes.filter((node) => !borrowed.some((cell) => cell.contains(node)));
}

/** The number of nodes in the children of the core that the group reaches over. */
function looseness({ core, nodes }: Placement): number {
  const children = nodes.map((node) => childToward(core, node));
  return Math.max(...children.map(({ lastOrder }) => lastOrder)) - Math.min(...children.map(({ order }) => order)) + 1;
}

function tightness(placement: Placement): number {
  const { group } = placement;
  return sumBy(group, ({ quality }) => quality) / group.length - 0.12 * Math.log2(looseness(placement));
}

/** Whether a node is hidden, or in a part of the page that is not its content. */
export function isAside(node: PageNode): boolean {
  return lineage(node).some((at) => {
    // A short `aside` or `footer` is part of a card.
    const isFrame = /^(aside|footer)$/.test(at.tag)
      ? at.depth < 5 || at.end - at.start > 600
      : /^(nav|head|select)$/.test(at.tag);
    return isFrame || marksOf(at).includes("[hidden]");
  });
}

const SEED_VOTERS = 4;

/**
 * Lets examples settle each other's doubts: takes one option from each list, so that the options are good
 * and as alike as can be. Every list must have an option.
 */
export function vote<Option>(
  lists: Option[][],
  merit: (option: Option) => number,
  likeness: (a: Option, b: Option) => number,
): Option[] {
  const merits = new Map(lists.flat().map((option) => [option, merit(option)]));
  let best = { total: -Infinity, chosen: [] as Option[] };
  for (const [seedIndex, seeds] of lists.slice(0, SEED_VOTERS).entries()) {
    for (const seed of seeds) {
      const worth = (option: Option): number =>
        (merits.get(option) as number) + (option === seed ? 0 : likeness(seed, option));
      const chosen = lists.map((options, index) => (index === seedIndex ? seed : (maxBy(options, worth) as Option)));
      const total = sumBy(chosen, worth);
      if (total > best.total + 1e-9) best = { total, chosen };
    }
  }
  return best.chosen;
}
