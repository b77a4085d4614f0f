import { lineage, type PageNode } from "../page/node.ts";
import type { Page } from "../page/page.ts";
import { resemblance } from "../rows/spelling.ts";
import { type Field, type Row, textOf } from "../values/value.ts";
import { likeElements, repeatsOn, standing, withFollowers } from "../wrapper/main-list.ts";
import { newSkeleton, recordAt } from "../wrapper/spots.ts";
import { maxBy, spread } from "../wrapper/vote.ts";
import type { Wrapper } from "../wrapper/wrapper.ts";
import { couldBeRow } from "./likeness.ts";
import { placeOnPage, titleOf } from "./outline.ts";
import { namingFields, sightingsOf, wasAside } from "./presence.ts";
import type { Known, View } from "./view.ts";

/** Records of one layout, each with the known row that it holds, if any. */
export type Members = Map<PageNode, Row | undefined>;

/** Finding a row costs a pass over the page, so a long list is repaired from a part of its rows. */
const MOST_ANCHORS = 400;

interface Group {
  members: Members;
  rows: Set<Row>;
  merit: number;
}

/** The page's records, by layout, as found through the known rows that are still there. */
export function recordsOfKnownRows(view: View, known: Known): Members[] {
  const sought = [...new Set([...spread(known.rows, MOST_ANCHORS), ...spread(view.missing, MOST_ANCHORS / 4)])];
  const all = likeElements(view.page).map(withFollowers);
  const ways = namingFields(view.layout, known.rows).map((fields) => () => groupsBy(fields, all, sought, view, known));
  let groups: Group[] = [];
  for (const way of ways) {
    const reached = (list: Group[]): number => new Set(list.flatMap(({ rows }) => [...rows])).size;
    const next = reached(groups) < 0.3 * sought.length ? way() : groups;
    if (reached(next) > reached(groups)) groups = next;
  }
  const main = groups[0];
  if (!main) return [];
  const lists = new Set(groups.flatMap(({ members }) => [...members.keys()].map(listOf)));
  const taken = groups.flatMap(({ members }) => [...members.keys()]);
  const starts = new Set(taken.map(({ start }) => start));
  // Rows that are new, in a layout that is new, are known only by standing in the list and looking the part.
  const strangers = all
    .map((roots) => roots.filter((root) => lists.has(listOf(root)) && !starts.has(root.start)))
    .filter((roots) => roots.length > 0 && !taken.some((root) => root.contains(roots[0] as PageNode)))
    .map((roots) =>
      roots.filter(
        (root) =>
          !known.memory.leftOut.includes(placeOnPage(root)) && looksThePart(view.page, root, view.wrapper, known),
      ),
    );
  return [...groups.map(({ members }) => members), ...strangers.filter(({ length }) => length > 0).map(unknownRows)];
}

const listOf = (root: PageNode): PageNode => root.parent as PageNode;
export const unknownRows = (roots: PageNode[]): Members => new Map(roots.map((root) => [root, undefined]));

function looksThePart(page: Page, root: PageNode, wrapper: Wrapper, known: Known): boolean {
  return root.lastOrder - root.order < 3000 && couldBeRow(recordAt(page, root, newSkeleton()), wrapper, known.rows);
}

/** The group that holds the most known rows, one to a member; then others, for the rows that it lacks. */
function groupsBy(fields: Field[], all: PageNode[][], sought: Row[], view: View, known: Known): Group[] {
  const held = rowsByNode(view.page, sought, fields);
  const candidates = all.flatMap((roots) => groupOf(roots, held, fields, known) ?? []);
  const chosen: Group[] = [];
  const covered = new Set<Row>();
  for (;;) {
    const fresh = ({ rows }: Group): number => [...rows].filter((row) => !covered.has(row)).length;
    const open = candidates.filter(
      (group) => fresh(group) > 0 && (!chosen.length || continues(group, chosen, fresh(group))),
    );
    const best = maxBy(open, (group) => group.merit * fresh(group));
    if (!best) return chosen;
    chosen.push(best);
    for (const row of best.rows) covered.add(row);
  }
}

/** A further layout stands in the same list, or is a list of rows that the others do not have. Copies are neither. */
function continues({ members, rows }: Group, chosen: Group[], fresh: number): boolean {
  const roots = [...members.keys()];
  const taken = chosen.flatMap((group) => [...group.members.keys()]);
  const first = roots[0] as PageNode;
  if (taken.some((root) => root.contains(first) || first.contains(root))) return false;
  const lists = new Set(taken.map(listOf));
  if (roots.some((root) => lists.has(listOf(root)))) return true;
  const start = Math.min(...[...lists].map(({ order }) => order));
  const isBefore = first.order < Math.max(...taken.map(({ order }) => order)) || first.order < start;
  return fresh === rows.size && standing(first) >= 1 && (isBefore || fresh >= 0.3 * taken.length);
}

/** For each node, the known rows that are named within it. */
function rowsByNode(page: Page, rows: Row[], fields: Field[]): Map<PageNode, Row[]> {
  const held = new Map<PageNode, Row[]>();
  for (const row of rows) {
    const around = (field: Field): Set<PageNode> => {
      const whole = sightingsOf(page, row, [field], 0.5, 2000);
      return new Set((whole.length ? whole : sightingsOf(page, row, [field], 0.3)).flatMap(lineage));
    };
    const [first, ...others] = fields.filter(({ name }) => row[name]).map(around);
    for (const node of first ?? []) {
      if (!others.every((nodes) => nodes.has(node))) continue;
      if (!held.has(node)) held.set(node, []);
      held.get(node)?.push(row);
    }
  }
  return held;
}

function groupOf(roots: PageNode[], held: Map<PageNode, Row[]>, fields: Field[], known: Known): Group | undefined {
  const members: Members = new Map();
  const rows = new Set<Row>();
  let mixed = 0;
  for (const root of roots) {
    const named = [...new Set((root.tag === "#part" ? root.children : [root]).flatMap((node) => held.get(node) ?? []))];
    const names = new Set(named.map((row) => fields.map(({ name }) => textOf(row[name])).join()));
    if (names.size > 1) mixed++;
    members.set(root, names.size === 1 ? (named.find((row) => !rows.has(row)) ?? named[0]) : undefined);
    if (names.size === 1) for (const row of named) rows.add(row);
  }
  const holders = roots.filter((root) => members.get(root));
  const first = holders[0];
  if (!first || mixed > 0.3 * holders.length || holders.every((root) => wasAside(root, known))) return undefined;
  // Of elements that nest, the widest that holds one row is the record. One that holds much more is the list.
  const length = holders.reduce((sum, { start, end }) => sum + end - start, 0) / holders.length;
  const size = Math.min(1, roots.length / Math.max(1, 0.5 * known.rows.length)) ** 0.3;
  const hasNews = holders.length < roots.length || rows.size < known.rows.length;
  return {
    members,
    rows,
    merit: standing(first) * size * (hasNews ? 1 : 0.9) * (1 + 0.02 * Math.log2(1 + length) - first.depth / 1000),
  };
}

/**
 * With no known row to go by: the page's main list, if the page still has its title, and the list is about as long
 * as the known one, has every field, and is not one that stood beside it.
 */
export function listThatFits(page: Page, wrapper: Wrapper, known: Known): PageNode[] | undefined {
  const [main] = repeatsOn(page);
  if (!main || main.roots.length < 0.5 * known.rows.length) return undefined;
  const first = main.roots[0] as PageNode;
  const isSamePage = !known.memory.title || resemblance(titleOf(page), known.memory.title) >= 0.5;
  const fitting = main.records.filter((record) => couldBeRow(record, wrapper, known.rows));
  return isSamePage && !wasAside(first, known) && fitting.length >= 0.7 * main.records.length ? main.roots : undefined;
}
