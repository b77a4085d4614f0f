import { isStriking, lookOf, marksOf, wordsOf } from "../../../html/marks.ts";
import { type Page, type PageNode, TEXT } from "../../../html/page.ts";
import { gridAround } from "../../../html/tables.ts";
import { copyOf } from "../../../remember.ts";
import { NAMED_FORMER } from "../../../values/words/names.ts";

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

let visits = 0;

/** Records that are compared with each other should share `skeleton`, which saves describing each anew. */
export function recordAt(page: Page, root: PageNode, skeleton: Skeleton, without?: PageNode): PageRecord {
  const spots: Spot[] = [];
  const visit = (spot: Spot, children: PageNode[]): void => {
    spots.push(spot);
    const visitId = ++visits;
    for (const node of children) {
      const joined = node.start === spot.node.start && node.end === spot.node.end && node.end > node.start;
      if ((joined && node.tag === TEXT) || NO_VALUES.has(node.tag) || node === without) continue;
      if (joined) spot.holdsText = false;
      const own = skeletonBelow(spot.skeleton, node, joined);
      own.seen = own.lastVisit === visitId ? own.seen + 1 : 1;
      own.lastVisit = visitId;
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
    skeleton = new Skeleton(parent.vocabulary, parent, copyOf(node.tag), parent.vocabulary.marksOf(look, node), joined);
    parent.children.set(copyOf(key), skeleton);
    parent.vocabulary.skeletons++;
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

/** The numbers of the features that one tag or mark gives rise to. */
interface Term {
  is: number;
  under: number;
  /** These hold for everything inside the element too. */
  inherited: number[];
  striking: boolean;
  former: boolean;
}

type Kind = "inherited" | "is" | "under" | "path" | "inmost" | "flag";

const KIND_BY_WORD = new Map<string, Kind>([
  ["in", "inherited"],
  ["named", "inherited"],
  ["is", "is"],
  ["under", "under"],
  ["path", "path"],
  ["inmost", "inmost"],
]);

/** Numbers the features of a tree of skeletons, so that each skeleton keeps its own as bits. */
export class FeatureIndex {
  skeletons = 1;
  readonly features: string[] = [];
  readonly kinds: Kind[] = [];
  private readonly ids = new Map<string, number>();
  private readonly marks = new Map<string, string[]>();
  private readonly terms = new Map<string, Term>();

  idOf(feature: string): number {
    let id = this.ids.get(feature);
    if (id === undefined) {
      id = this.features.push(feature) - 1;
      this.ids.set(feature, id);
      this.kinds.push(KIND_BY_WORD.get(feature.slice(0, feature.indexOf(" "))) ?? "flag");
    }
    return id;
  }

  /** Elements with the same look have the same marks, wherever they stand. */
  marksOf(look: string, node: PageNode): string[] {
    let marks = this.marks.get(look);
    if (!marks) {
      marks = marksOf(node).map(copyOf);
      this.marks.set(copyOf(look), marks);
    }
    return marks;
  }

  termOf(name: string): Term {
    let term = this.terms.get(name);
    if (!term) {
      const words = /^[.#[]/.test(name) ? wordsOf(name) : [];
      const inherited = [`in ${name}`, ...words.map((word) => `named ${word}`)].map((feature) => this.idOf(feature));
      term = {
        is: this.idOf(`is ${name}`),
        under: this.idOf(`under ${name}`),
        inherited,
        striking: isStriking(name),
        former: NAMED_FORMER.test(words.join(" ")),
      };
      this.terms.set(name, term);
    }
    return term;
  }
}

const NONE: number[] = [];

/** The tags open at a node, up to its record. Nodes at the same place in like records share one. */
export class Skeleton {
  /** By tag and marks. */
  readonly children = new Map<string, Skeleton>();
  readonly fullPath: string;
  /** The tags down to the outermost element that has the same text. */
  readonly path: string;
  readonly struck: boolean;
  readonly former: boolean;
  readonly hidden: boolean;
  /** Scratch space for numbering like siblings. */
  lastVisit = 0;
  seen = 0;

  /** The `is` and `under` features that the elements with this text give, and the `under` ones that hold here. */
  private readonly chain: number[];
  private readonly below: number[];
  private readonly above: number[];
  private readonly inherited: number[];
  private known: Set<string> | undefined = undefined;

  constructor(
    readonly vocabulary: FeatureIndex,
    readonly parent: Skeleton | null,
    readonly tag: string,
    readonly marks: string[],
    /** It has all of its parent's text, so the two are one place for a value. */
    readonly joined: boolean,
  ) {
    // A piece of an element's own text is described as the element is, since it may be all of it in the next row.
    const merges = !!parent && (joined || tag === TEXT);
    const own = parent && tag !== TEXT ? [vocabulary.termOf(tag), ...marks.map((mark) => vocabulary.termOf(mark))] : [];
    this.fullPath = parent ? `${parent.fullPath}>${tag}` : "";
    this.path = merges ? parent.path : this.fullPath;
    this.chain = merges ? parent.chain.slice() : [];
    this.below = merges ? parent.below.slice() : [];
    for (const { is, under } of own) {
      this.chain.push(is);
      this.below.push(under);
    }
    this.above = merges ? parent.above : (parent?.below ?? NONE);
    this.inherited = withBits(parent?.inherited ?? NONE, own);
    this.struck = !!parent?.struck || own.some(({ striking }) => striking);
    this.former = this.struck || !!parent?.former || own.some(({ former }) => former);
    this.hidden = !!parent?.hidden || marks.includes("[hidden]");
  }

  /** `id` is the feature's number in the vocabulary. */
  has(feature: string, id = this.vocabulary.idOf(feature)): boolean {
    switch (this.vocabulary.kinds[id]) {
      case "inherited":
        return (((this.inherited[id >> 4] ?? 0) >> (id & 15)) & 1) === 1;
      case "is":
        return this.chain.includes(id);
      case "under":
        return this.above.includes(id);
      case "inmost":
        return this.fullPath.length === feature.length - 6 && feature === `inmost ${this.fullPath.slice(1)}`;
      case "path":
        return this.path
          ? this.path.length === feature.length - 4 && feature === this.pathFeature
          : feature === "path record";
      default:
        return feature === "struck" ? this.struck : feature === "hidden" && this.hidden;
    }
  }

  /** All of them, which is slow: `has` asks for one. */
  get features(): Set<string> {
    if (!this.known) {
      const { features } = this.vocabulary;
      const ids = [...this.chain, ...this.above];
      for (let at: Skeleton | null = this; at?.parent; at = at.parent) {
        if (at.tag !== TEXT)
          for (const name of [at.tag, ...at.marks]) ids.push(...this.vocabulary.termOf(name).inherited);
      }
      this.known = new Set([
        this.pathFeature,
        ...(this.joined && (this.marks.length || this.tag === "a") ? [`inmost ${this.fullPath.slice(1)}`] : []),
        ...ids.map((id) => features[id] as string),
        ...["struck", "hidden"].filter((flag) => this.has(flag)),
      ]);
    }
    return this.known;
  }

  private get pathFeature(): string {
    return `path ${this.path.slice(1) || "record"}`;
  }
}

/** Sixteen bits to a word keeps every word a small integer. The parent's words are shared until one changes. */
function withBits(bits: number[], terms: Term[]): number[] {
  let words = bits;
  for (const { inherited } of terms) {
    for (const id of inherited) {
      if (((words[id >> 4] ?? 0) >> (id & 15)) & 1) continue;
      if (words === bits) words = bits.slice();
      while (words.length <= id >> 4) words.push(0);
      words[id >> 4] = (words[id >> 4] as number) | (1 << (id & 15));
    }
  }
  return words;
}

export const newSkeleton = (): Skeleton => new Skeleton(new FeatureIndex(), null, "", [], false);
