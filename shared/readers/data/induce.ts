// From located examples to patterns: one for each list that is needed to cover them.

import { valueAt } from "../../data/leaves.ts";
import { type Item, itemsAt } from "../../data/lists.ts";
import { isMembers } from "../../json.ts";
import { maxBy, sharedBy, shareOf, spread, sumBy } from "../../lists.ts";
import { type Field, isFigure } from "../../values/value.ts";
import { cellOf, noneText } from "./extract.ts";
import type { Candidate, Located, Wanted } from "./locate.ts";
import { isAside, roleOfPath } from "./names.ts";
import { costOf, directSources, joinedSources, sourceText, valuePath } from "./sources.ts";
import type { DataPattern, Source } from "./wrapper.ts";

export interface Induction {
  fields: Field[];
  located: Located;
  /** The examples are rows of an earlier check, so their values may have changed since. */
  areOld?: boolean;
  /** What counts against a source beside its usual cost. Infinity rules it out. */
  bias?(source: Source, field: Field): number;
}

/** An example in its record, with the sources of each of its values by their texts. */
export interface Placed extends Candidate {
  example: number;
  sources: Map<Field, Map<string, Source>>;
}

export interface Fit {
  pattern: DataPattern;
  placed: Placed[];
  /** For each of those, the fields whose values the pattern does not give. */
  misses: Field[][];
  cost: number;
}

const MOST_LISTS = 24;
const MOST_MEMBERS = 12;
/** A source that gives one more example's value outweighs any cost. */
const VOTE = 100;
const COSTS = {
  contradiction: 40,
  empty: 6,
  alternative: 12,
  depth: 0.1,
  aside: 8,
  unlisted: 3,
  byName: 1.5,
  offers: -12,
  shared: 2,
  oneEntry: 40,
};
const PLACEHOLDER = /^(?:0|-1|false|null|none|n\/?a|-+|default title)$/i;

function placedIn(candidate: Candidate, example: number, { located, bias }: Induction): Placed {
  const sourcesOf = (wanted: Wanted): [Field, Map<string, Source>] => {
    const isAllowed = (source: Source): boolean => bias?.(source, wanted.field) !== Infinity;
    const direct = directSources(candidate.item, wanted).filter(isAllowed);
    const isOwn = direct.some(({ up }) => !up);
    const all = isOwn ? direct : [...direct, ...joinedSources(candidate.item, wanted, located).filter(isAllowed)];
    return [wanted.field, new Map(all.map((source) => [sourceText(source), source]))];
  };
  return { ...candidate, example, sources: new Map(located.wanted[example]?.map(sourcesOf)) };
}

const foundIn = ({ sources }: Placed): number => [...sources.values()].filter(({ size }) => size).length;

/** A field's sources, the best first. `options` has each example's likeliest records. */
function ranked(field: Field, options: Placed[][], sample: Candidate[], { bias }: Induction): [Source, number][] {
  const votes = new Map<string, [Source, number]>();
  for (const records of options)
    for (const [text, source] of new Map(records.flatMap(({ sources }) => [...(sources.get(field) ?? [])])))
      votes.set(text, [source, (votes.get(text)?.[1] ?? 0) + 1]);
  const without = options.flatMap(([first]) => (first && !first.sources.has(field) ? first : []));
  // A link is made from an id only in one way for all rows, and that way has no other id in it.
  const having = options.filter(([first]) => first?.sources.has(field)).length;
  const isGeneral = ([{ template }, count]: [Source, number]): boolean =>
    !template || (having > 1 ? count * 2 > having : !/\d{3}|\w-\w.*-/.test(template.replace(/^.*?\/\/[^/]*/, "")));
  const costed = [...votes.values()].filter(isGeneral).map(([source, count]): [Source, number, number] => {
    const plainIn = ({ item, document }: Candidate): string =>
      noneText(cellOf(item, source, document.data)?.plain ?? "");
    const cost =
      costOf(source, field) +
      (bias?.(source, field) ?? 0) +
      COSTS.contradiction * without.map(plainIn).filter((text) => text && !PLACEHOLDER.test(text)).length +
      (without.length ? 0 : (COSTS.empty / count) * shareOf(sample, (one) => !plainIn(one)));
    const none = [...new Set(without.map(plainIn).filter((text) => PLACEHOLDER.test(text)))];
    return [none.length ? { ...source, none } : source, cost, count];
  });
  return costed.sort((a, b) => a[1] - b[1] - VOTE * (a[2] - b[2])).map(([source, cost]) => [source, cost]);
}

/** Whether the first of these sources that has a value gives the example's. */
function gives(sources: Source[], field: Field, { item, document, sources: own }: Placed): boolean {
  const used = sources.find((source) => cellOf(item, source, document.data));
  return !own.has(field) || (!!used && !!own.get(field)?.has(sourceText(used)));
}

/** Adds sources for as long as each gives more examples their values. */
function withAlternatives(field: Field, [best, ...others]: Source[], placed: Placed[], areOld: boolean): Source[] {
  let sources = best ? [best] : [];
  const score = (some: Source[]): number => placed.filter((one) => gives(some, field, one)).length;
  for (const other of others.slice(0, 20)) {
    if (score(sources) === placed.length) break;
    // An old value that stands before the usual place is where it went when it changed.
    const orders = [[...sources, other], ...(areOld ? [] : [[other, ...sources]])];
    sources = maxBy([sources, ...orders], score) as Source[];
  }
  return sources;
}

function fitOf({ path, candidates }: Located["lists"][number], open: number[], induction: Induction): Fit | undefined {
  const { fields, areOld = false } = induction;
  const options = open.flatMap((example) => {
    const records = (candidates[example] ?? []).map((one) => placedIn(one, example, induction));
    const most = Math.max(...records.map(foundIn));
    const isEnough = most * 2 >= (induction.located.wanted[example]?.length ?? 0) || (areOld && most > 0);
    return isEnough ? [records.filter((one) => foundIn(one) === most)] : [];
  });
  const document = options[0]?.[0]?.document;
  if (!document) return undefined;
  const items = itemsAt(document.data, path);
  const sample = spread(items, 30).map((item) => ({ item, document, count: 0 }));
  const ranks = new Map(fields.map((field) => [field, ranked(field, options, sample, induction)]));
  const bestOf = (field: Field): Source[] => (ranks.get(field) ?? []).map(([source]) => source);
  const agreeing = (one: Placed): number =>
    fields.filter((field) => gives(bestOf(field).slice(0, 1), field, one)).length;
  const chosen = options.map((records) => maxBy(records, agreeing) as Placed);
  const placed = chosen.filter((one, at) => chosen.findIndex(({ item }) => item === one.item) === at);
  const values = Object.fromEntries(
    fields.map((field) => [field.name, withAlternatives(field, bestOf(field), placed, areOld)]),
  );
  const own = fields.filter(({ name }) => values[name]?.[0] && !values[name][0].up);
  if (!own.length) return undefined;
  const pattern = { list: path, members: membersOf(placed.map(({ item }) => item)), values };
  const cost =
    sumBy(fields, (field) => ranks.get(field)?.[0]?.[1] ?? 0) +
    COSTS.alternative * sumBy(Object.values(values), ({ length }) => Math.max(0, length - 1)) +
    costOfList(pattern, items, own, fields);
  const misses = placed.map((one) => fields.filter((field) => !gives(values[field.name] ?? [], field, one)));
  return { pattern, placed, misses, cost };
}

function costOfList({ list, values }: DataPattern, items: Item[], own: Field[], fields: Field[]): number {
  const isListed = items.some((item) => item.isListed);
  // A price and a name of their own make the entries of an inner list rows, though each example be a first one.
  const areOffers =
    isListed &&
    own.length < fields.length &&
    own.some(({ type }) => type === "text") &&
    own.some((field) => isFigure(field) && roleOfPath(valuePath(values[field.name]?.[0] as Source)));
  const last = list.at(-1);
  return (
    list.length * COSTS.depth +
    (isAside(list) ? COSTS.aside : 0) +
    (isListed ? 0 : COSTS.unlisted) +
    list.filter((step) => typeof step !== "string").length * COSTS.byName +
    // A cache has all that the page knows of, and the list that refers to it only what was asked for.
    (typeof last === "object" && last.any ? COSTS.shared : 0) +
    (readsOneEntry(
      items[0] as Item,
      fields.map(({ name }) => values[name]?.[0]),
    )
      ? COSTS.oneEntry
      : 0) +
    (areOffers ? COSTS.offers : 0) -
    Math.log10(items.length) / 4
  );
}

/** Whether all values come from one entry of an inner list, which is then the list that is meant. */
function readsOneEntry(item: Item, sources: (Source | undefined)[]): boolean {
  const [first, ...others] = sources.filter((source) => source !== undefined);
  const isShared = (length: number): boolean =>
    others.every(({ up, path }) => !up && String(path.slice(0, length)) === String(first?.path.slice(0, length)));
  return !!first?.path.some(
    (_, at) => isShared(at + 1) && Array.isArray(valueAt(item, { path: first.path.slice(0, at + 1) })),
  );
}

export const membersOf = (items: Item[]): string[] =>
  spread(sharedBy(items.map(({ value }) => (isMembers(value) ? Object.keys(value) : []))), MOST_MEMBERS);

/** The ways to read the examples that are still `open`, each by one list. */
export function fitsFor(open: number[], induction: Induction): Fit[] {
  const worth = ({ candidates, path }: Located["lists"][number]): number =>
    sumBy(open, (example) => candidates[example]?.[0]?.count ?? 0) +
    new Set(open.map((example) => candidates[example]?.[0]?.item)).size -
    path.length / 100;
  const lists = induction.located.lists.toSorted((a, b) => worth(b) - worth(a)).slice(0, MOST_LISTS);
  return lists.flatMap((list) => fitOf(list, open, induction) ?? []);
}

/** The examples that a fit reads rightly. */
export const explainedBy = ({ placed, misses }: Fit): number[] =>
  placed.flatMap(({ example }, at) => (misses[at]?.length ? [] : example));

export const bestFit = (fits: Fit[], count: (fit: Fit) => number): Fit | undefined =>
  maxBy(fits, (fit) => count(fit) * 1e4 - fit.cost);
