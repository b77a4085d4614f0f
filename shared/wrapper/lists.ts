import { marksOf } from "../page/marks.ts";
import { lineage, type PageNode, TEXT, tagPath } from "../page/node.ts";
import { once, type Page } from "../page/page.ts";
import { runsIn } from "./runs.ts";
import type { RecordShape } from "./wrapper.ts";

/** An element that may hold records, and how much of the learned list's surroundings it has, from 0 to 1. */
export interface List {
  node: PageNode;
  fit: number;
}

export interface Candidate {
  root: PageNode;
  /** It has the tag and marks of the records. Otherwise it merely stands among them. */
  regular: boolean;
}

const LEAST_FIT = 0.5;
const PATH_WEIGHT = 0.3;

const cachedMarks = once(marksOf);

/** The marks of an element and its ancestors. Those of `html` and `body` tell pages apart, not lists. */
export function surroundingsOf(list: PageNode): Set<string> {
  return new Set(lineage(list).flatMap((node) => (/^(html|body)$/.test(node.tag) ? [] : cachedMarks(node))));
}

/** The page's lists of such records, in tiers of equal fit, the best first. */
export function listsOn(page: Page, shape: RecordShape): List[][] {
  const holders = new Set<PageNode>();
  const marks = shape.run ? [] : shape.marks;
  for (const node of page.nodes) {
    if (node.tag !== shape.tag || !node.parent || holders.has(node.parent)) continue;
    if (hasMost(node, marks)) holders.add(node.parent);
  }
  const tiers = new Map<number, List[]>();
  for (const node of holders) {
    const fit = fitOf(node, shape);
    if (fit < LEAST_FIT) continue;
    if (!tiers.has(fit)) tiers.set(fit, []);
    tiers.get(fit)?.push({ node, fit });
  }
  return [...tiers].sort(([a], [b]) => b - a).map(([, lists]) => lists);
}

function fitOf(list: PageNode, { paths, within, unless }: RecordShape): number {
  const samePath = Number(paths.includes(tagPath(list)));
  if (!within.length && !samePath) return 0;
  const around = surroundingsOf(list);
  if (unless.some((mark) => around.has(mark))) return 0;
  const share = within.length ? within.filter((mark) => around.has(mark)).length / within.length : 1;
  return Math.round(100 * (PATH_WEIGHT * samePath + (1 - PATH_WEIGHT) * share)) / 100;
}

function hasMost(node: PageNode, wanted: string[]): boolean {
  if (!wanted.length) return true;
  const classes = node.attribute("class") ?? "";
  const isPossible = (mark: string): boolean => mark[0] !== "." || classes.includes(mark.slice(1).replace("*", ""));
  if (wanted.filter(isPossible).length * 2 < wanted.length) return false;
  const marks = marksOf(node);
  return wanted.filter((mark) => marks.includes(mark)).length * 2 >= wanted.length;
}

export function candidatesIn(page: Page, list: PageNode, shape: RecordShape): Candidate[] {
  const runs = shape.run ? runsIn(page, list, shape) : [];
  const inRuns = new Set(runs.flatMap(({ children }) => children));
  const elements = list.children.filter(
    (node) =>
      node.tag !== TEXT &&
      node.tag !== "script" &&
      !inRuns.has(node) &&
      (node.end > node.start || node.children.length > 0),
  );
  const isRegular = (root: PageNode): boolean => !shape.run && root.tag === shape.tag && hasMost(root, shape.marks);
  return [
    ...runs.map((root) => ({ root, regular: true })),
    ...elements.map((root) => ({ root, regular: isRegular(root) })),
  ];
}
