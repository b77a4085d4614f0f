import type { Page } from "../../../html/page.ts";
import { lineage, type PageNode, TEXT } from "../../../html/page.ts";
import { gridAround, isCell } from "../../../html/tables.ts";
import { maxBy, spread, sumBy, tally } from "../../../lists.ts";
import { newSkeleton, type PageRecord, recordAt } from "../contexts/spots.ts";
import { isAside } from "../locate/place.ts";
import { type Cell, type Column, cellsOf, columnsOf } from "./columns.ts";

/** Records that repeat on a page. */
export interface Repeat {
  roots: PageNode[];
  /** A sample of them. */
  records: PageRecord[];
  merit: number;
}

const MOST_WEIGHED = 16;
const SAMPLE = 40;

/** The page's lists, the likeliest main one first. */
export function repeatsOn(page: Page): Repeat[] {
  const hasSiblings = (members: PageNode[]): boolean =>
    new Set(members.map(({ parent }) => parent)).size < members.length;
  const groups = likeElements(page).filter(hasSiblings).map(withFollowers);
  const promise = (roots: PageNode[]): number =>
    sumBy(roots, ({ start, end }) => Math.sqrt(Math.min(400, end - start))) * prominence(roots[0] as PageNode);
  return groups
    .map((roots) => ({ roots, promise: promise(roots) }))
    .sort((a, b) => b.promise - a.promise)
    .slice(0, MOST_WEIGHED)
    .map(({ roots }) => weighed(page, roots))
    .filter(({ merit }) => merit > 0)
    .sort((a, b) => b.merit - a.merit);
}

/** Groups of elements at the same path, with the same tag and leading class. */
export function likeElements(page: Page): PageNode[][] {
  const classes = page.nodes.map((node) =>
    (node.attribute("class") ?? "").split(/\s+/).filter((name) => name && !/\d{2}|odd|even/.test(name)),
  );
  const uses = tally(classes.flat());
  const places = new Map<string, number>();
  const placeOf: number[] = [0];
  const groups: PageNode[][] = [];
  for (const node of page.nodes) {
    if (!node.parent || node.tag === TEXT) continue;
    const name = node.tag === "tr" ? "" : (maxBy(classes[node.order] ?? [], (one) => uses.get(one) as number) ?? "");
    const key = `${placeOf[node.parent.order]} ${node.tag}.${name}`;
    if (!places.has(key)) places.set(key, places.size + 1);
    const place = places.get(key) as number;
    placeOf[node.order] = place;
    if (node.end === node.start || gridAround(page, node)?.headersOf.has(node) === false) continue;
    groups[place] ??= [];
    groups[place].push(node);
  }
  return groups.flatMap((members) => [alternateRows(members) ?? members]);
}

/** Table rows that come in pairs or threes: the first of each has a class, or a number of cells, of its own. */
function alternateRows(members: PageNode[]): PageNode[] | undefined {
  const kinds = new Map<string, PageNode[]>();
  for (const row of members[0]?.tag === "tr" ? members : []) {
    const kind = `${row.children.length} ${row.attribute("class") ?? ""}`;
    if (!kinds.has(kind)) kinds.set(kind, []);
    kinds.get(kind)?.push(row);
  }
  const [heads = [], tails = []] = [...kinds.values()].filter(({ length }) => length >= members.length / 5);
  const isParted = heads.slice(1).every((head, index) => head.index - (heads[index] as PageNode).index > 1);
  return heads.length >= 3 &&
    isParted &&
    Math.abs(heads.length - tails.length) <= 1 &&
    isSecondLine(tails[0], heads[0]) &&
    !heads[0]?.children.some((cell) => cell.attribute("rowspan"))
    ? heads
    : undefined;
}

/** A second line has fewer filled cells than the first. The stripes of a plain table have as many. */
function isSecondLine(tail: PageNode | undefined, head: PageNode | undefined): boolean {
  const filled = (row: PageNode | undefined): number =>
    row?.children.filter(({ start, end }) => end > start).length ?? 0;
  return filled(tail) !== filled(head) && Math.min(filled(tail), filled(head)) <= 2;
}

/** Where other siblings follow each member, as `dd` follows `dt`, they belong to its record. */
function withFollowers(members: PageNode[]): PageNode[] {
  const gaps = members
    .slice(1)
    .map((next, index) => (next.parent === members[index]?.parent ? next.index - members[index].index : 0));
  const usual = gaps.toSorted((a, b) => a - b)[gaps.length >> 2] ?? 0;
  if (usual < 2 || usual > 8) return members;
  return members.map((member, index) => {
    const list = member.parent as PageNode;
    const run = list.children.slice(member.index, member.index + Math.min(gaps[index] || usual, usual + 2));
    const end = run.findLast((node) => node.end > node.start)?.end ?? member.end;
    return end === member.end ? member : list.part(run, member.start, end);
  });
}

/** How far an element's surroundings say that it is the page's content. */
export function prominence(node: PageNode): number {
  const names = lineage(node)
    .filter(({ depth }) => depth > 2)
    .map((at) => `${at.tag} ${at.attribute("class") ?? ""} ${at.attribute("id") ?? ""}`);
  const isChrome = names.some((name) =>
    /^header |(^|[ _-])(menu|nav|navbar|navigation|footer|megamenu|filters?|facets?|carousel|slider|swiper)( |$)/i.test(
      name,
    ),
  );
  return (isAside(node) ? 0.1 : isChrome ? 0.4 : 1) * (names.some((name) => name.startsWith("main ")) ? 1.3 : 1);
}

/** Whether the records are sections, each with a list of priced things, or a table of its own length. */
function holdsLists(records: PageRecord[]): boolean {
  const prices = columnsOf(records, "money")
    .flatMap(cellsOf)
    .filter(({ bare, spot }) => !bare && !spot.skeleton.former);
  const isSection = (record: PageRecord): boolean => {
    const own = prices.filter((cell) => cell.record === record);
    const amountsAt = ({ spot }: Cell): number =>
      new Set(own.filter((cell) => cell.spot.skeleton === spot.skeleton).map(({ text }) => text)).size;
    return own.some((cell) => amountsAt(cell) >= 3) && record.root.tag !== "tr";
  };
  const isTable = ({ root, spots }: PageRecord): boolean =>
    root.tag === "table" && spots.filter(({ node }) => node.tag === "tr").length > 2;
  const areTables =
    records.every(isTable) && new Set(records.map(({ spots }) => spots.length)).size * 2 > records.length;
  return areTables || records.filter(isSection).length * 2 > records.length;
}

/** A box around nearly all of a page is its content, whatever it is called. */
function isFrame(node: PageNode): boolean {
  const [{ end }] = lineage(node).slice(-1) as [PageNode];
  const isNamed = /(^|\s)(site-|page-|main-)?(footer|menu|navbar|navigation)(\s|$)/.test(
    `${node.attribute("class")} ${node.attribute("id")}`,
  );
  const isMasthead = node.tag === "header" && node.parent?.tag === "body";
  return (
    /^(nav|select)$/.test(node.tag) ||
    isMasthead ||
    (node.tag === "footer" && node.depth < 6) ||
    (isNamed && /footer|nav/.test(`${node.attribute("class")} ${node.attribute("id")}`) && node.end - node.start < end)
  );
}

function weighed(page: Page, roots: PageNode[]): Repeat {
  const skeleton = newSkeleton();
  const records = spread(roots, SAMPLE)
    .filter(({ order, lastOrder }) => lastOrder - order < 3000)
    .map((root) => recordAt(page, root, skeleton));
  const varies = ({ cells }: Column): boolean =>
    cells.size >= records.length * 0.6 && new Set([...cells.values()].map(({ text }) => text)).size > 1;
  const texts = columnsOf(records, "text").filter(varies);
  const first = (column: Column) => [...column.cells.values()][0]?.spot;
  const unlinked = texts.filter((column) => !first(column)?.skeleton.has("in a")).length;
  // The same place over and over in one record is a list within it, not so many fields.
  const fields = new Set(
    texts.map((column) => (first(column)?.skeleton.has("in td") ? column : first(column)?.skeleton)),
  ).size;
  const hasPrice = columnsOf(records, "money").some(
    (column) => varies(column) && [...column.cells.values()].some(({ bare }) => !bare),
  );
  const hasImage = columnsOf(records, "link", "src").some(varies);
  const length = sumBy(records, ({ root }) => Math.min(300, root.end - root.start)) / (records.length || 1);
  const isField = isCell(roots[0] as PageNode) && fields < 2;
  const richness =
    Math.min(fields, 6) ** 1.2 *
    length ** 0.4 *
    (hasPrice ? 3 : 1) *
    (hasImage ? 1.3 : 1) *
    (holdsLists(records) ? 0.2 : 1) *
    (unlinked || hasPrice || hasImage ? 1 : 0.25);
  const isMenu = !hasPrice && lineage(roots[0] as PageNode).some(isFrame);
  // Prices outweigh what the names of the boxes around a list suggest.
  const place = prominence(roots[0] as PageNode) ** (hasPrice ? 0.5 : 1);
  return { roots, records, merit: isField || isMenu ? 0 : Math.min(roots.length, 150) ** 0.7 * richness * place };
}
