import { marksOf } from "../page/marks.ts";
import { commonAncestor, type PageNode, tagPath } from "../page/node.ts";
import type { Page } from "../page/page.ts";
import type { Found } from "./find-records.ts";
import { listsOn, surroundingsOf } from "./lists.ts";
import { counterparts } from "./twins.ts";
import { sharedBy } from "./vote.ts";
import type { RecordShape } from "./wrapper.ts";

const MOST_MARKS = 20;

/** A mark that says where in a series an element is, and nothing of what it is. */
const isSerial = (mark: string): boolean =>
  /\d|\*|odd|even|first|last|active|current|open|hidden|^\.(in|show)$/i.test(mark);

/** Describes the records that the instances stand in, and which of the page's lists of such records are meant. */
export function learnShape(found: Found[]): RecordShape {
  const { root, list, run } = found[0] as Found;
  const pages = [...new Set(found.map(({ placement }) => placement.instance.page))];
  const lists = pages.flatMap((page) =>
    listsMeant(
      page,
      found.filter(({ placement }) => placement.instance.page === page).map((one) => one.list),
    ),
  );
  const shape: RecordShape = {
    ...(run ?? { tag: root.tag, marks: recordMarks(found) }),
    path: tagPath(list),
    within: sharedBy(lists.map(surroundingsOf)).slice(0, MOST_MARKS),
    unless: [],
  };
  const meant = new Set(lists);
  const ours = new Set([
    ...lists.flatMap((one) => [...surroundingsOf(one)]),
    ...found.flatMap((one) => one.list.children.flatMap(marksOf)),
  ]);
  const lookAlikes = pages
    .flatMap((page) => listsOn(page, shape).flat())
    .filter(({ node, fit }) => !meant.has(node) && fit >= 0.7);
  for (const { node } of lookAlikes.filter(({ node }) => node.children.length > 1 || tagPath(node) === shape.path)) {
    const around = [...surroundingsOf(node)];
    if (shape.unless.length >= MOST_MARKS || around.some((mark) => shape.unless.includes(mark))) continue;
    const isOutside = !lists.some((one) => one.contains(node)) || tagPath(node) === shape.path;
    const telling = around.filter((mark) => !ours.has(mark));
    if (isOutside && telling.length)
      shape.unless.push(telling.findLast((mark) => !isSerial(mark)) ?? (telling.at(-1) as string));
  }
  return shape;
}

/** The marks that the examples share with most of their like siblings, so not `sale` or `odd`. */
function recordMarks(found: Found[]): string[] {
  const { tag } = (found[0] as Found).root;
  const shared = sharedBy(found.map(({ root }) => marksOf(root)));
  const siblings = [...new Set(found.map(({ list }) => list))]
    .flatMap(({ children }) => children.slice(0, 200))
    .filter((node) => node.tag === tag && node.end > node.start)
    .map(marksOf);
  const counts = shared.map((mark) => siblings.filter((marks) => marks.includes(mark)).length);
  const most = Math.max(...counts);
  return shared
    .filter((mark, index) => (counts[index] as number) >= 0.8 * most && !/^\.(odd|even)$/.test(mark))
    .slice(0, MOST_MARKS);
}

/** The examples' own lists, and those that continue them: further lines of a grid, or a table for each month. */
function listsMeant(page: Page, taught: PageNode[]): PageNode[] {
  const own = [...new Set(taught)];
  const first = own[0] as PageNode;
  const shared = sharedBy(own.map(surroundingsOf)).filter((mark) => !isSerial(mark));
  const known = new Set(own.flatMap((list) => [...surroundingsOf(list)]));
  const alike = counterparts(page.root, first, page.root).filter(
    (list) => !own.includes(list) && list.end > list.start,
  );
  const forks = alike.map((list) => commonAncestor([first, list]));
  const seriesAt = new Map<PageNode, number>();
  for (const fork of forks) seriesAt.set(fork, (seriesAt.get(fork) ?? 0) + 1);
  const continues = (list: PageNode, index: number): boolean => {
    const around = surroundingsOf(list);
    const hasShared = shared.every((mark) => around.has(mark));
    if (own.length > 1) return hasShared;
    const isSeries =
      (seriesAt.get(forks[index] as PageNode) ?? 0) >= 2 &&
      shared.every((mark) => around.has(mark) || !mark.startsWith("."));
    return isSeries || (hasShared && [...around].every((mark) => known.has(mark) || isSerial(mark)));
  };
  return [...own, ...alike.filter(continues)];
}
