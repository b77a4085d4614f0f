// The sources that would give an example's value for a record, and which of them is the likeliest.

import {
  type Leaf,
  leavesOf,
  OWN_KEY,
  ownLeavesOf,
  type Plain,
  placeText,
  plainOf,
  valueAt,
} from "../../data/leaves.ts";
import { type Item, pathText } from "../../data/lists.ts";
import { once } from "../../lists.ts";
import type { Field } from "../../values/value.ts";
import type { Located, Wanted } from "./locate.ts";
import { allWordsOf, isEarlier, roleOfName, roleOfPath, wordsOf, wordsOfPath } from "./names.ts";
import type { Matcher, Spelling } from "./values.ts";
import type { Source } from "./wrapper.ts";

const leavesAround = once(leavesOf);
const leavesIn = once(ownLeavesOf);
/** The records around a record are those around many others too. */
const spellingsBy = once((_: Matcher) => new Map<Plain, Spelling | undefined>());

export function sourceText(source: Source): string {
  const { join, isJoined, scale, template, inStock } = source;
  return [
    placeText(source),
    join && `→ ${pathText(join.list)}[${placeText({ path: join.by })}].${placeText(join)}`,
    isJoined && "(all)",
    scale && `/ ${10 ** scale}`,
    template && `in ${template}`,
    inStock !== undefined && `is ${inStock}`,
  ]
    .filter(Boolean)
    .join(" ");
}

function matching(leaves: Leaf[], { matches }: Pick<Wanted, "matches">): Source[] {
  const spellings = spellingsBy(matches);
  return leaves.flatMap(({ up, path, value }) => {
    if (!spellings.has(value)) spellings.set(value, matches(value));
    const spelling = spellings.get(value);
    const isStock = spelling?.inStock === undefined || STOCK.test(wordsOfPath(path));
    return spelling && isStock ? { up, path, ...spelling } : [];
  });
}

const STOCK = /stock|avail|sold ?out|buyable|purchas|orderable/;

/** Where a record has a value, in itself or around it. */
export function directSources(item: Item, wanted: Pick<Wanted, "matches" | "typed">): Source[] {
  const leaves = leavesAround(item);
  const arrays = wanted.typed.includes(",") ? leaves.filter(({ path }) => path.at(-1) === 1) : [];
  const joined = arrays.flatMap(({ up, path }) => {
    const place = { up, path: path.slice(0, -1) };
    const entries = (valueAt(item, place) as unknown[]).map(plainOf);
    return wanted.matches(entries.join(", ")) ? { ...place, isJoined: true } : [];
  });
  return [...matching(leaves, wanted), ...joined];
}

const ID = /(?:^| )(?:id|key|code|sku|uid|uuid|slug|ref)$/;
const MOST_JOINED = 20;

/** Where another list has a value, in a record whose id this one has. */
export function joinedSources(item: Item, wanted: Wanted, { listOf }: Located): Source[] {
  const sources: Source[] = [];
  const own = leavesIn(item).filter(({ path }) => path.length <= 4);
  for (const hit of wanted.hits.slice(0, MOST_JOINED))
    for (let other: Item | undefined = hit; other && other !== item; other = other.parent) {
      const list = listOf.get(other)?.path;
      if (!list || !other.isListed || list === listOf.get(item)?.path) continue;
      const leaves = leavesIn(other);
      for (const id of leaves.filter(
        ({ path }) => path[0] === OWN_KEY || (path.length === 1 && ID.test(wordsOfPath(path))),
      ))
        for (const { path } of own.filter(({ value }) => String(value) === String(id.value)))
          for (const found of matching(leaves, wanted))
            sources.push({ ...found, path, join: { list, by: id.path, path: found.path } });
    }
  return sources;
}

/** What counts against a source, where several give the examples' values. */
const COSTS = {
  step: 1,
  up: 3,
  join: 6,
  /** An entry other than the first, by its place. */
  place: 5,
  /** An entry by its name, in place of a step. The next record may have its entries in another order. */
  label: -4,
  spelling: 2,
  key: 2,
  /** For each word of its name that the field's has too, and that it lacks. */
  sharedWord: -3,
  otherWord: 0.3,
  notNamedAsPrice: 4,
  otherRole: 9,
};

export const valuePath = ({ path, join }: Source): Source["path"] => join?.path ?? path;

export function costOf(source: Source, { name, type }: Field): number {
  const { up = 0, join, scale, template } = source;
  const path = valuePath(source);
  const [words, wanted] = [wordsOfPath(path).split(" "), wordsOf(name).split(" ")];
  const shared = wanted.filter((word) => word && allWordsOf(path).split(" ").includes(word)).length;
  const stepCost = (step: Source["path"][number]): number =>
    typeof step === "object" && "where" in step
      ? COSTS.label
      : typeof step === "number" && path.length > 1
        ? COSTS.place
        : COSTS.step;
  return (
    path.reduce<number>((sum, step) => sum + stepCost(step), 0) +
    Math.min(up, 2) * COSTS.up +
    (join ? COSTS.join : 0) +
    (scale || template ? COSTS.spelling : 0) +
    (path[0] === OWN_KEY ? COSTS.key : 0) +
    shared * COSTS.sharedWord +
    words.filter((word) => !wanted.includes(word)).length * COSTS.otherWord +
    (type === "money" ? costAsPrice(path, name) : 0)
  );
}

/** A price and its former price are the same in every row until a sale begins. */
function costAsPrice(path: Source["path"], name: string): number {
  const [role, meant] = [roleOfPath(path), roleOfName(name)];
  if (!role) return COSTS.notNamedAsPrice;
  return isEarlier(role) !== isEarlier(meant) || (role === "other") !== (meant === "other") ? COSTS.otherRole : 0;
}
