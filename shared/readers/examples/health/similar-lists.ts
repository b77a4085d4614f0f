import { firstHeading, titleOf } from "../../../html/outline.ts";
import type { Page } from "../../../html/page.ts";
import { lineage, type PageNode } from "../../../html/page.ts";
import { maxBy, median, spread, tally } from "../../../lists.ts";
import { resemblance } from "../../../rows/spelling.ts";
import { type Field, type Row, textOf } from "../../../values/value.ts";
import { likeElements, prominence, type Repeat, repeatsOn } from "../suggest/main-list.ts";
import { contextsOf, type Wrapper } from "../wrapper/wrapper.ts";
import { couldBeRow } from "./likeness.ts";
import { namingFields, sightingsOf, wasAside } from "./presence.ts";
import type { Known, View } from "./view.ts";

/** The elements that hold known rows, one each. Their parents are the page's lists. */
export type Holders = Map<PageNode, Row | undefined>;

/** Finding a row costs a pass over the page, so a long list is repaired from a part of its rows. */
const MOST_ANCHORS = 400;

interface Group {
  holders: Holders;
  rows: Set<Row | undefined>;
  merit: number;
}

/** Finds the list through the known rows that are still in it: by their keys or, failing that, by another field. */
export function holdersOfKnownRows(view: View, known: Known): Holders {
  const { page, layout, missing } = view;
  const sought = [...new Set([...spread(known.rows, MOST_ANCHORS), ...spread(missing, MOST_ANCHORS / 4)])];
  const groups = likeElements(page);
  let best: Holders = new Map();
  const [key = [], second, ...others] = namingFields(layout, known.rows);
  // A card may link to other rows, its variants, so two names together are surer than the key alone.
  for (const fields of second ? [[...key, ...second], key, second, ...others] : [key]) {
    if (best.size >= 0.4 * sought.length) break;
    const named = rowsByNode(view, sought, fields);
    const found = cover(groups.flatMap((roots) => groupOf(roots, named, known) ?? []));
    if (found.size > best.size) best = found;
  }
  return best;
}

/** For each node, the known rows that are named within it. Rows of one name count as the first of them. */
function rowsByNode({ page, wrapper }: View, rows: Row[], fields: Field[]): Map<PageNode, Row[]> {
  const isCut = (field: Field): boolean => contextsOf(wrapper, field).some(({ cut }) => cut);
  const named = new Map<PageNode, Row[]>();
  const byName = new Map(rows.toReversed().map((row) => [fields.map(({ name }) => textOf(row[name])).join("\n"), row]));
  const sample = spread([...byName.values()], 30);
  const reach = (field: Field, whole: boolean): number =>
    sample.filter((row) => sightingsOf(page, row, [field], { whole }).length > 0).length;
  // Where names stand whole, one that is a part of a longer text belongs to another row: "Tray" in "Tray XL".
  const inParts = new Set(
    fields.filter(
      (field) => isCut(field) || reach(field, false) > Math.max(2 * reach(field, true), 0.6 * sample.length),
    ),
  );
  for (const row of byName.values()) {
    const around = (field: Field): Set<PageNode> =>
      new Set(sightingsOf(page, row, [field], { whole: !inParts.has(field), limit: 2000 }).flatMap(lineage));
    const [first, ...others] = fields.filter(({ name }) => row[name]).map(around);
    for (const node of first ?? []) {
      if (!others.every((nodes) => nodes.has(node))) continue;
      if (!named.has(node)) named.set(node, []);
      named.get(node)?.push(row);
    }
  }
  return named;
}

/** Like elements, if most of those that name a row name just one. Each is widened as far as it stays alone. */
function groupOf(roots: PageNode[], named: Map<PageNode, Row[]>, known: Known): Group | undefined {
  const single = roots.filter((root) => named.get(root)?.length === 1);
  const mixed = roots.filter((root) => (named.get(root)?.length ?? 0) > 1);
  if (
    !single.length ||
    mixed.length > 0.3 * single.length ||
    single.filter((root) => wasAside(root, known)).length > 0.5 * single.length
  )
    return undefined;
  // Like siblings are other rows, unless the name is always in the same one of them: then they are other fields.
  const { index } = single[0] as PageNode;
  const isField = single.length > 2 && single.filter((root) => root.index === index).length >= 0.9 * single.length;
  const members = tally((isField ? roots.filter((root) => root.index === index) : roots).flatMap(lineage));
  const rowOf = (root: PageNode): Row => named.get(root)?.[0] as Row;
  const copies = Math.round(single.length / new Set(single.map(rowOf)).size);
  const widest = (root: PageNode): PageNode => {
    let node = root;
    while (
      node.parent &&
      node.depth > 2 &&
      named.get(node.parent)?.length === 1 &&
      (members.get(node.parent) as number) <= copies
    )
      node = node.parent;
    return node;
  };
  const widened = single.map(widest);
  // An element that is alone in the last line of a grid is no wider than those in the full lines.
  const depth = median(widened.map((node) => node.depth)) as number;
  const holders: Holders = new Map(
    single.map((root) => [lineage(root).find((node) => node.depth === depth) ?? root, rowOf(root)]),
  );
  const rows = new Set(holders.values());
  const size = Math.min(1, roots.length / Math.max(1, 0.5 * known.rows.length)) ** 0.3;
  // A list that has every known row and no other may be a stale copy.
  const hasNews = single.length < roots.length || rows.size < known.rows.length;
  const first = single[0] as PageNode;
  return { holders, rows, merit: prominence(first) * size * (hasNews ? 1 : 0.9) * (1 - depth / 1000) };
}

/** The group with the most known rows; then others, for the rows that it lacks. */
function cover(candidates: Group[]): Holders {
  const holders: Holders = new Map();
  for (;;) {
    const covered = new Set(holders.values());
    const fresh = ({ rows }: Group): number => [...rows].filter((row) => !covered.has(row)).length;
    const open = candidates.filter(
      (group) => fresh(group) > 0 && (!holders.size || continues(group, [...holders.keys()], fresh(group))),
    );
    const best = maxBy(open, (group) => group.merit * fresh(group));
    if (!best) return holders;
    for (const [node, row] of best.holders) holders.set(node, row);
  }
}

/** A further layout stands in the same list, or is a list of rows that the others do not have. Copies are neither. */
function continues({ holders, rows }: Group, taken: PageNode[], fresh: number): boolean {
  const roots = [...holders.keys()];
  const first = roots[0] as PageNode;
  if (taken.some((root) => root !== first && (root.contains(first) || first.contains(root)))) return false;
  const lists = new Set(taken.map(({ parent }) => parent));
  if (roots.some(({ parent }) => lists.has(parent))) return true;
  const isBefore = taken.some(({ order }) => first.order < order);
  return (
    fresh === rows.size &&
    prominence(first) >= prominence(taken[0] as PageNode) &&
    (isBefore || fresh >= 0.3 * taken.length)
  );
}

/** The page's main list, if the page still has its title, and the list is about as long as the known one and new. */
export function listInPlace(page: Page, wrapper: Wrapper, known: Known): Repeat | undefined {
  const { rows, memory } = known;
  const [old, now] =
    memory.heading && firstHeading(page) ? [memory.heading, firstHeading(page)] : [memory.title, titleOf(page)];
  const isSamePage = !old || resemblance(old, now) >= 0.5 || resemblance(memory.title, titleOf(page)) >= 0.75;
  const main = isSamePage ? repeatsOn(page).find(({ roots }) => !wasAside(roots[0] as PageNode, known)) : undefined;
  const shown = { ...wrapper, fields: wrapper.fields.filter(({ type }) => type !== "link") };
  return main && main.roots.length >= Math.max(2, 0.5 * rows.length) && fits(main, shown, known) ? main : undefined;
}

/** With no known row to go by, a list is taken only if its records clearly have every field. */
export function listThatFits(page: Page, wrapper: Wrapper, known: Known): PageNode[] | undefined {
  const main = known.rows.length ? listInPlace(page, wrapper, known) : undefined;
  return main && fits(main, wrapper, known) ? main.roots : undefined;
}

function fits({ records }: Repeat, wrapper: Wrapper, known: Known): boolean {
  return records.filter((record) => couldBeRow(record, wrapper, known)).length >= 0.7 * records.length;
}
