import { marksOf } from "../page/marks.ts";
import { type PageNode, TEXT } from "../page/node.ts";
import { type Page, shownText } from "../page/page.ts";
import { formOf } from "./features.ts";
import type { RecordShape } from "./wrapper.ts";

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
