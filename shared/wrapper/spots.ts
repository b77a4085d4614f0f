import { lookOf } from "../page/marks.ts";
import { type PageNode, TEXT } from "../page/node.ts";
import type { Page } from "../page/page.ts";
import { gridAround } from "../page/tables.ts";
import { Skeleton } from "./skeleton.ts";

/** A place in a record where a value may stand. */
export interface Spot {
  node: PageNode;
  parent: Spot | null;
  skeleton: Skeleton;
  /** Its number among siblings with the same tag and marks, from 1. */
  ordinal: number;
  /** It has text, and no child has all of it. */
  holdsText: boolean;
}

/** The part of a page that gives one row: an element, a run of siblings, or the whole page. */
export interface PageRecord {
  page: Page;
  root: PageNode;
  /** In document order, the root first. */
  spots: Spot[];
}

const NO_VALUES = new Set(["script", "style", "br", "hr", "svg", "template", "link"]);

/** Records that are compared with each other should share `skeleton`, which saves describing each anew. */
export function recordAt(page: Page, root: PageNode, skeleton: Skeleton): PageRecord {
  const spots: Spot[] = [];
  const visit = (spot: Spot, children: PageNode[]): void => {
    spots.push(spot);
    for (const node of children) {
      const joined = node.start === spot.node.start && node.end === spot.node.end && node.end > node.start;
      if ((joined && node.tag === TEXT) || NO_VALUES.has(node.tag)) continue;
      if (joined) spot.holdsText = false;
      const own = skeletonBelow(spot.skeleton, node, joined);
      own.seen = own.lastParent === spot ? own.seen + 1 : 1;
      own.lastParent = spot;
      visit({ node, parent: spot, skeleton: own, ordinal: own.seen, holdsText: node.end > node.start }, node.children);
    }
  };
  const borrowed = gridAround(page, root)?.borrowedBy.get(root);
  const top: Spot = { node: root, parent: null, skeleton, ordinal: 1, holdsText: root.end > root.start };
  visit(top, borrowed ? [...borrowed, ...root.children] : root.children);
  return { page, root, spots };
}

function skeletonBelow(parent: Skeleton, node: PageNode, joined: boolean): Skeleton {
  const look = node.attributesTo > node.attributesFrom ? node.tag + lookOf(node) : node.tag;
  const key = joined ? `=${look}` : look;
  let skeleton = parent.children.get(key);
  if (!skeleton) {
    skeleton = new Skeleton(parent.vocabulary, parent, node.tag, parent.vocabulary.marksOf(look, node), joined);
    parent.children.set(key, skeleton);
  }
  return skeleton;
}

/** The outermost spot with the same text. */
export function outermost(spot: Spot): Spot {
  let top = spot;
  while (top.skeleton.joined && top.parent) top = top.parent;
  return top;
}

/**
 * The classes that show a value, as `.stars-4` does, and so change with it. Numbered classes that name places,
 * as `.col-1` and `.col-2` do, are told from them by all standing in one record.
 */
export function gradedMarks(records: PageRecord[]): Set<string> {
  const families = new Map<string, { all: Set<string>; together: number }>();
  for (const { spots } of records) {
    const own = [...new Set(spots.flatMap(({ skeleton }) => skeleton.marks))].filter((mark) =>
      /^\.\D+[-_]\d{1,2}$/.test(mark),
    );
    for (const mark of own) {
      const stem = mark.replace(/\d+$/, "");
      const family = families.get(stem) ?? { all: new Set(), together: 0 };
      families.set(stem, {
        all: family.all.add(mark),
        together: Math.max(family.together, own.filter((other) => other.startsWith(stem)).length),
      });
    }
  }
  return new Set(
    [...families.values()].flatMap(({ all, together }) => (all.size > together || all.size === 1 ? [...all] : [])),
  );
}
