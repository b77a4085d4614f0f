import { isStriking, marksOf, namesFormerPrice, wordsOf } from "../page/marks.ts";
import { type PageNode, TEXT } from "../page/node.ts";
import type { Page } from "../page/page.ts";
import { gridAround } from "../page/tables.ts";

/** The tags open at a node, up to its record. Nodes at the same place in like records share one. */
export class Skeleton {
  readonly children = new Map<string, Skeleton>();
  /** The tags down to the outermost element that has the same text. */
  readonly path: string;
  readonly struck: boolean;
  readonly former: boolean;
  readonly hidden: boolean;
  /** Scratch space for numbering like siblings. */
  lastParent: Spot | undefined;
  seen = 0;
  private known: Set<string> | undefined;

  constructor(
    readonly parent: Skeleton | null,
    readonly tag: string,
    readonly marks: string[],
    /** It has all of its parent's text, so the two are one place for a value. */
    readonly joined: boolean,
  ) {
    this.path = !parent ? "" : joined || tag === TEXT ? parent.path : `${parent.fullPath}>${tag}`;
    this.struck = (parent?.struck ?? false) || isStriking(tag, marks);
    this.former = this.struck || (parent?.former ?? false) || namesFormerPrice(marks);
    this.hidden = (parent?.hidden ?? false) || marks.includes("[hidden]");
  }

  get fullPath(): string {
    return this.parent ? `${this.parent.fullPath}>${this.tag}` : "";
  }

  child(tag: string, marks: string[], joined: boolean): Skeleton {
    const key = `${joined ? "=" : ""}${tag}${marks.join("")}`;
    if (!this.children.has(key)) this.children.set(key, new Skeleton(this, tag, marks, joined));
    return this.children.get(key) as Skeleton;
  }

  get features(): Set<string> {
    this.known ??= this.describe();
    return this.known;
  }

  private describe(): Set<string> {
    const features = new Set([`path ${this.path.slice(1) || "record"}`]);
    if (this.struck) features.add("struck");
    if (this.hidden) features.add("hidden");
    // A piece of an element's own text is described as the element is, since it may be all of it in the next row.
    let relation = "is";
    for (let at = this.tag === TEXT ? (this.parent as Skeleton) : this; at.parent; at = at.parent) {
      for (const name of [at.tag, ...at.marks]) {
        features.add(`in ${name}`);
        if (relation) features.add(`${relation} ${name}`);
      }
      for (const mark of at.marks) for (const word of wordsOf(mark)) features.add(`named ${word}`);
      if (!at.joined) relation = relation === "is" ? "under" : "";
    }
    return features;
  }
}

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

const NO_MARKS: string[] = [];
const NO_VALUES = new Set(["script", "style", "br", "hr", "svg", "template", "link"]);

export const newSkeleton = (): Skeleton => new Skeleton(null, "", NO_MARKS, false);

/** Records that are compared with each other should share `skeleton`, which saves describing each anew. */
export function recordAt(page: Page, root: PageNode, skeleton: Skeleton): PageRecord {
  const spots: Spot[] = [];
  const visit = (spot: Spot, children: PageNode[]): void => {
    spots.push(spot);
    for (const node of children) {
      const joined = node.start === spot.node.start && node.end === spot.node.end && node.end > node.start;
      if ((joined && node.tag === TEXT) || NO_VALUES.has(node.tag)) continue;
      if (joined) spot.holdsText = false;
      const marks = node.attributesTo > node.attributesFrom ? marksOf(node) : NO_MARKS;
      const own = spot.skeleton.child(node.tag, marks, joined);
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
