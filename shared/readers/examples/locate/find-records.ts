import { childToward, lineage, type PageNode, shownText, TEXT } from "../../../html/page.ts";
import { maxBy, sharedBy } from "../../../lists.ts";
import { formOf } from "../contexts/features.ts";
import { headMarksOf, runsIn } from "../match/lists.ts";
import type { RecordShape } from "../wrapper/wrapper.ts";
import type { Occurrence } from "./locate.ts";
import type { Placement } from "./place.ts";
import { areAlike, echoes, twinsOf, widestAlone } from "./twins.ts";

export type RunShape = Pick<RecordShape, "tag" | "marks" | "run">;

/** The record that an instance stands in. */
export interface FoundRecord {
  placement: Placement;
  root: PageNode;
  list: PageNode;
  /** For a record with no element of its own. */
  run?: RunShape | undefined;
}

/** Finds each placement's record, or undefined where nothing like it stands beside it. */
export function findRecords(placements: Placement[]): (FoundRecord | undefined)[] {
  const runs = new Map<PageNode, RunShape>();
  for (const placement of placements) {
    const { core } = placement;
    if (runs.has(core)) continue;
    const together = placements.filter((other) => other.core === core && !isSameRow(other, placement));
    const run = together.length || repeats(placement) ? runShapeOf([placement, ...together]) : undefined;
    if (run) runs.set(core, run);
  }
  return placements.map((placement) => {
    if (runs.has(placement.core)) return inRun(placement, placement.core, runs.get(placement.core) as RunShape);
    const others = placements.filter(
      (other) => other.instance.page === placement.instance.page && !isSameRow(other, placement),
    );
    const root = widestAlone(
      placement.core,
      twinsOf(placement),
      others.map(({ nodes }) => nodes[0] as PageNode),
    );
    const list = root?.parent;
    if (!root || !list) return undefined;
    const run = runs.get(list);
    return (run && inRun(placement, list, run)) || { placement, root, list };
  });
}

/** In a list of one row, nothing shows where the record ends but the tags that lists are made of. */
export function loneRecord(placement: Placement): FoundRecord | undefined {
  const around = lineage(placement.core).slice(0, 4);
  const root =
    around.find(({ tag }) => tag === "li" || tag === "tr") ??
    around.find(({ tag }) => tag === "article") ??
    placement.core;
  return root.parent ? { placement, root, list: root.parent } : undefined;
}

function isSameRow(a: Placement, b: Placement): boolean {
  const [ours, theirs] = [a.group[0] as Occurrence, b.group[0] as Occurrence];
  return a === b || (ours.node === theirs.node && ours.start === theirs.start && a.core === b.core);
}

export function standsIn(root: PageNode, { node, attribute, start, end }: Occurrence): boolean {
  return attribute ? root.contains(node) : root.start <= start && end <= root.end;
}

function inRun(placement: Placement, list: PageNode, run: RunShape): FoundRecord | undefined {
  const root = runsIn(placement.instance.page, list, run).find((part) =>
    placement.group.every((one) => standsIn(part, one)),
  );
  return root && { placement, root, list, run };
}

function stretchOf({ core, nodes }: Placement): PageNode[] {
  const indexes = nodes.filter((node) => node !== core).map((node) => childToward(core, node).index);
  return indexes.length === nodes.length ? core.children.slice(Math.min(...indexes), Math.max(...indexes) + 1) : [];
}

/** Whether the siblings that hold a row's values come again and again within its core. */
function repeats(placement: Placement): boolean {
  const {
    core,
    nodes,
    instance: { page },
  } = placement;
  const stretch = stretchOf(placement);
  const hasFigures = (node: PageNode): boolean => /\d/.test(shownText(page, node));
  const isEcho = (member: PageNode, other: PageNode | undefined): boolean => {
    const held = nodes.filter((node) => member.contains(node));
    if (!other || !areAlike(member, other)) return false;
    if (member.tag === TEXT) return !held.length || !hasFigures(member) || hasFigures(other);
    return echoes(page, member, held, other) * 2 >= held.length;
  };
  let count = 0;
  for (let at = 0; stretch.length && at < core.children.length; at++) {
    if (!stretch.every((member, offset) => isEcho(member, core.children[at + offset]))) continue;
    count++;
    at += stretch.length - 1;
  }
  const [first, last] = [stretch[0], stretch.at(-1)];
  const isVaried =
    !!first &&
    !!last &&
    (!areAlike(first, last) ||
      first === last ||
      first.children.length !== last.children.length ||
      formOf(shownText(page, first)) !== formOf(shownText(page, last)));
  // Where many elements are built like the core, it is the record, and what repeats inside it is its fields.
  return count >= (first?.tag === last?.tag ? 3 : 2) && isVaried && count > twinsOf(placement).length;
}

/** The first way of splitting the core that puts each placement into a record of its own. */
function runShapeOf(placements: Placement[]): RunShape | undefined {
  const {
    core,
    instance: { page },
  } = placements[0] as Placement;
  const splits = (shape: RunShape): boolean => {
    const parts = runsIn(page, core, shape);
    const homes = placements.map(({ group }) => parts.find((part) => group.every((one) => standsIn(part, one))));
    return (
      parts.length > 1 &&
      !homes.includes(undefined) &&
      new Set(homes).size * 2 > placements.length &&
      (placements.length > 3 || new Set(homes).size === placements.length)
    );
  };
  return runShapesFor(placements).find(splits);
}

function runShapesFor(placements: Placement[]): RunShape[] {
  const {
    core,
    group,
    instance: { page },
  } = placements[0] as Placement;
  const stretches = placements.map(stretchOf).filter(({ length }) => length > 0);
  const heads = stretches.map(([head]) => head as PageNode);
  const tag = heads[0]?.tag;
  if (!tag) return [];
  const isParted = (by: string): boolean =>
    heads.every(
      ({ index }) => core.children.slice(Math.max(0, index - 3), index).some((node) => node.tag === by) || index < 3,
    );
  const separated = [
    ["br", 1],
    ["hr", 1],
    ["br", 2],
  ] as const;
  const bySeparator = separated
    .filter(([by]) => isParted(by))
    .map(([by, times]): RunShape => ({ tag: by, marks: [], run: { by: "element", tag: by, times } }));
  const tails = stretches.flatMap((stretch) => stretch.slice(1)).filter((node) => node.tag === tag);
  const tailMarks = new Set(tails.flatMap((node) => headMarksOf(page, node)));
  const telling = sharedBy(heads.map((head) => headMarksOf(page, head))).filter((mark) => !tailMarks.has(mark));
  const siblings = core.children
    .filter((node) => node.tag === tag)
    .slice(0, 400)
    .map((node) => headMarksOf(page, node));
  const reach = (mark: string): number => siblings.filter((marks) => marks.includes(mark)).length;
  // Of the marks that tell a head from the rest of its run, most are on about as many elements as there are rows.
  const counts = telling.map(reach);
  const usual = counts.toSorted(
    (a, b) => counts.filter((n) => n === b).length - counts.filter((n) => n === a).length || b - a,
  )[0];
  const widest = maxBy(
    telling.filter((mark) => reach(mark) <= 1.2 * (usual ?? 0)),
    (mark) => reach(mark) + (mark.startsWith(":") ? 0 : 0.5),
  );
  const marks = tails.length && widest ? [widest] : [];
  const size = Math.max(...stretches.map(({ length }) => length));
  const byHead: RunShape[] = tails.length && !marks.length ? [] : [{ tag, marks, run: { by: "head", size } }];

  const byCount = [size, size + 1, size + 2].map(
    (each): RunShape => ({ tag, marks: [], run: { by: "count", size: each } }),
  );
  const end = Math.max(...group.map((one) => one.end));
  const separator = /[;|•·,/]/.exec(page.text.slice(end, end + 20))?.[0] ?? ";";
  const byText: RunShape = { tag: TEXT, marks: [], run: { by: "text", separator } };
  return [...bySeparator, ...(tag === TEXT ? [byText, ...byHead] : byHead), ...byCount];
}
