import { marksOf } from "../../../html/marks.ts";
import { commonAncestor, lineage, type Page, type PageNode, shownText, tagPath } from "../../../html/page.ts";
import { gridAround } from "../../../html/tables.ts";
import { sharedBy, tally } from "../../../lists.ts";
import type { FoundRecord } from "../locate/find-records.ts";
import { isAside } from "../locate/place.ts";
import { counterparts } from "../locate/twins.ts";
import { listsOn, sectionOf, surroundingsOf } from "../match/lists.ts";
import type { RecordShape } from "../wrapper/wrapper.ts";

const MOST_MARKS = 20;

/** A mark that says where in a series an element is, and nothing of what it is. */
const isSerial = (mark: string): boolean =>
  /\d|\*|odd|even(?!t)|first|last|active|current|open|hidden|^\.(in|show)$/i.test(mark);

const firstClass = (node: PageNode): string | undefined => node.attribute("class")?.trim().split(/\s/, 1)[0];

/** Describes the records that the instances stand in, and which of the page's lists of such records are meant. */
export function learnShape(found: FoundRecord[]): RecordShape {
  const { root, run } = found[0] as FoundRecord;
  const pages = [...new Set(found.map(({ placement }) => placement.instance.page))];
  const lists = pages.flatMap((page) =>
    listsMeant(
      page,
      root,
      found.filter(({ placement }) => placement.instance.page === page).map((one) => one.list),
    ),
  );
  const shape: RecordShape = {
    ...(run ?? { tag: root.tag, marks: recordMarks(found, lists) }),
    paths: [...new Set(lists.map((list) => tagPath(list)))],
    within: sharedBy(lists.map(surroundingsOf)).slice(0, MOST_MARKS),
    unless: [],
  };
  const { placement, list } = found[0] as FoundRecord;
  const { page } = placement.instance;
  const section = found.length > 1 && found.every((one) => one.list === list) ? sectionOf(page, list) : "";
  if (section && listsOn(page, shape)[0]?.some(({ node }) => sectionOf(page, node) !== section))
    shape.section = section;
  const meant = new Set(lists);
  const ours = new Set([
    ...lists.flatMap((one) => [...surroundingsOf(one)]),
    ...found.flatMap((one) => one.list.children.flatMap(marksOf)),
  ]);
  const lookAlikes = pages.flatMap((page) => listsOn(page, shape).flat()).filter(({ node }) => !meant.has(node));
  for (const { node } of lookAlikes.filter(
    ({ node }) => node.children.length > 1 || shape.paths.includes(tagPath(node)),
  )) {
    const around = [...surroundingsOf(node)];
    if (shape.unless.length >= MOST_MARKS || around.some((mark) => shape.unless.includes(mark))) continue;
    const isOutside = !lists.some((one) => one.contains(node)) || shape.paths.includes(tagPath(node));
    const telling = around.filter((mark) => !ours.has(mark));
    if (isOutside && telling.length)
      shape.unless.push(telling.findLast((mark) => !isSerial(mark)) ?? (telling.at(-1) as string));
  }
  return shape;
}

/** The marks that the examples share with most of their like siblings, so not `sale` or `odd`. */
function recordMarks(found: FoundRecord[], lists: PageNode[]): string[] {
  const { tag } = (found[0] as FoundRecord).root;
  const shared = sharedBy(found.map(({ root }) => marksOf(root)));
  const siblings = lists
    .flatMap(({ children }) => children.slice(0, 200))
    .filter((node) => node.tag === tag && node.end > node.start)
    .map(marksOf);
  const counts = shared.map((mark) => siblings.filter((marks) => marks.includes(mark)).length);
  const most = Math.max(...counts);
  return shared
    .filter((mark, index) => (counts[index] as number) >= 0.8 * most && !/odd|even(?!t)/i.test(mark))
    .slice(0, MOST_MARKS);
}

/** The examples' own lists, and those that continue them: further lines of a grid, or a table for each month. */
function listsMeant(page: Page, record: PageNode, taught: PageNode[]): PageNode[] {
  const [tag, className] = [
    record.children[0] && record.tag === "#part" ? record.children[0].tag : record.tag,
    firstClass(record),
  ];
  const own = [...new Set(taught)];
  const first = own[0] as PageNode;
  const shared = sharedBy(own.map(surroundingsOf)).filter((mark) => !isSerial(mark));
  const known = new Set(own.flatMap((list) => [...surroundingsOf(list)]));
  const region = commonAncestor(own);
  const holdsAlike = (node: PageNode): boolean =>
    node.children.some((child) => child.tag === tag && firstClass(child) === className);
  const cousins =
    className && own.length > 1
      ? page.nodes.filter((node) => node.depth === first.depth && region.contains(node) && holdsAlike(node))
      : [];
  const alike = [...new Set([...counterparts(page.root, first, page.root), ...cousins])].filter(
    (list) => !own.includes(list) && list.end > list.start,
  );
  const forks = alike.map((list) => commonAncestor([first, list]));
  const holdsSuch = (list: PageNode): boolean =>
    list.children.some((child) => child.tag === tag && child.end > child.start);
  const seriesAt = tally(forks);
  const continues = (list: PageNode, index: number): boolean => {
    const around = surroundingsOf(list);
    const hasShared = shared.every((mark) => around.has(mark));
    // Examples from several sections say that the list is the run of sections, whatever each one looks like.
    if (own.length > 1) return hasShared || (region.contains(list) && !isAside(list) && holdsSuch(list));
    const isSeries =
      (seriesAt.get(forks[index] as PageNode) ?? 0) >= 2 &&
      shared.every((mark) => around.has(mark) || !mark.startsWith("."));
    return isSeries || (hasShared && [...around].every((mark) => known.has(mark) || isSerial(mark)));
  };
  return [...new Set([...own, ...alike.filter(continues), ...tablesLike(page, first)])];
}

/** Tables with the same column headers go on with the list, unless they repeat its rows, as a "top five" does. */
function tablesLike(page: Page, list: PageNode): PageNode[] {
  const headersOf = ({ children }: PageNode): string => {
    const row = children.at(-1);
    return (row && gridAround(page, row)?.headersOf.get(row)?.join("|")) || "";
  };
  const headers = headersOf(list);
  if (!headers) return [];
  const namesIn = ({ children }: PageNode): string[] =>
    children
      .slice(1)
      .flatMap((row) => row.children.map((cell) => shownText(page, cell)))
      .filter((text) => /\p{L}{4}/u.test(text));
  const counts = tally(namesIn(list));
  const isFresh = (other: PageNode): boolean =>
    namesIn(other).filter((name) => counts.get(name) === 1).length < 0.5 * (other.children.length - 1);
  const content = lineage(list).find(({ tag }) => tag === "main") ?? page.root;
  return page.nodes.filter(
    (node) =>
      node.tag === "tbody" && content.contains(node) && headersOf(node) === headers && isFresh(node) && !isAside(node),
  );
}
