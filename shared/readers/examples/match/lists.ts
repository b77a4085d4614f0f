import { marksOf } from "../../../html/marks.ts";
import { lineage, type Page, type PageNode, shownText, TEXT, tagPath } from "../../../html/page.ts";
import { isBesideContent, tabOf, titleOver } from "../../../html/regions/sections.ts";
import { maxBy, once } from "../../../lists.ts";
import { formOf } from "../contexts/features.ts";
import type { RecordShape } from "../wrapper/wrapper.ts";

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
export function listsOn(page: Page, shape: RecordShape, mayHaveMoved = false): List[][] {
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
  if (!tiers.size && mayHaveMoved && marks.some((mark) => mark[0] === ".")) return [elsewhere(page, holders, shape)];
  return [...tiers]
    .sort(([a], [b]) => b - a)
    .map(([, lists]) => {
      const own = shape.section ? lists.filter(({ node }) => sectionOf(page, node) === shape.section) : [];
      return own.length ? own : lists;
    });
}

/** The longest list of the very same records, in a container that is not the learned one. */
function elsewhere(page: Page, holders: Set<PageNode>, { marks, unless }: RecordShape): List[] {
  const sizeOf = ({ children }: PageNode): number =>
    children.filter((one) => marks.every((mark) => marksOf(one).includes(mark))).length;
  const open = [...holders].filter(
    (node) => sizeOf(node) && !unless.some((mark) => surroundingsOf(node).has(mark)) && !isBesideContent(page, node),
  );
  const node = maxBy(open, sizeOf);
  return node ? [{ node, fit: LEAST_FIT }] : [];
}

/** Headings that differ only in a date, a number or a letter are those of one list in parts. */
const IN_SERIES =
  /\d+|\b(jan|feb|mar|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz]|mon|tue|wed|thu|fri|sat|sun)(uary|ruary|ch|il|e|y|ust|tember|ober|ember|day|sday|nesday|rsday|urday)?\b|\b\p{L}\b/giu;

/** What tells a list from like ones: its tab or, for a table, its heading. */
export const sectionOf = (page: Page, list: PageNode): string =>
  tabOf(list) ??
  (list.tag === "tbody"
    ? titleOver(page, list)
        .replace(IN_SERIES, "")
        .replace(/\P{L}+/gu, " ")
        .trim()
        .toLowerCase()
    : "");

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

/** What may tell the first element of a run from the others, where classes do not. */
export function headMarksOf(page: Page, node: PageNode): string[] {
  const inner = page.nodes.slice(node.order + 1, Math.min(node.lastOrder + 1, node.order + 30));
  return [
    ...marksOf(node),
    ...inner.flatMap((below) => [below.tag, ...marksOf(below)]).map((mark) => `:has(${mark})`),
    `:children(${node.children.length})`,
    `:form(${formOf(shownText(page, node).slice(0, 100))})`,
  ];
}

const isBlank = (node: PageNode): boolean => node.end === node.start && /^(br|hr|script|style)$/.test(node.tag);

/** Splits a list's content into records that have no element of their own. */
export function runsIn(page: Page, list: PageNode, shape: Pick<RecordShape, "tag" | "marks" | "run">): PageNode[] {
  const { run } = shape;
  if (run?.by === "text") return stretchesIn(page, list, run.separator);
  const isHead = (node: PageNode): boolean => {
    if (node.tag !== shape.tag) return false;
    const marks = shape.marks.length ? headMarksOf(page, node) : [];
    return shape.marks.every((mark) => marks.includes(mark));
  };
  const groups: PageNode[][] = run?.by === "element" ? [[]] : [];
  let separators = 0;
  for (const node of list.children) {
    const last = groups.at(-1);
    separators = run?.by === "element" && node.tag === run.tag ? separators + 1 : 0;
    if (run?.by === "element" && separators >= run.times) groups.push([]);
    else if (run?.by === "head" && isHead(node)) groups.push([node]);
    else if (run?.by === "count" && (last?.length ?? run.size) >= run.size) {
      if (isHead(node)) groups.push([node]);
    } else if (!isBlank(node) && last && (run?.by !== "head" || belongs(node, last, run.size))) last.push(node);
  }
  return groups.flatMap((group) => partOf(list, group) ?? []);
}

function belongs(node: PageNode, run: PageNode[], size: number): boolean {
  const isLike = (member: PageNode): boolean =>
    member.tag === node.tag && member.attribute("class") === node.attribute("class");
  const isNext = node.index - (run.at(-1) as PageNode).index <= 3;
  return isNext && (run.length < size || node.end === node.start || node.tag === TEXT || run.slice(1).some(isLike));
}

function partOf(list: PageNode, group: PageNode[]): PageNode | undefined {
  const filled = group.filter(({ start, end }) => end > start);
  const [first, last] = [filled[0], filled.at(-1)];
  return first && last ? list.part(group, first.start, last.end) : undefined;
}

function stretchesIn(page: Page, list: PageNode, separator: string): PageNode[] {
  const parts: PageNode[] = [];
  for (const node of list.children.filter(({ tag }) => tag === TEXT)) {
    let at = node.start;
    for (const piece of page.text.slice(node.start, node.end).split(separator)) {
      const start = at + piece.length - piece.trimStart().length;
      if (piece.trim()) parts.push(node.part([], start, start + piece.trim().length));
      at += piece.length + separator.length;
    }
  }
  return parts;
}
