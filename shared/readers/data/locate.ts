// Finds the records that hold some rows' values.

import { type Plain, plainOf } from "../../data/leaves.ts";
import { type Item, type List, listsIn } from "../../data/lists.ts";
import { isFree } from "../../values/price.ts";
import { foldText } from "../../values/text.ts";
import { typedReadings } from "../../values/typed.ts";
import type { Example, Field } from "../../values/value.ts";
import type { Document } from "./extract.ts";
import { isAside } from "./names.ts";
import { LONGEST_FIGURE_TEXT, type Matcher, matcherOf, plainText, safelyDecoded } from "./values.ts";
import type { DataWrapper } from "./wrapper.ts";

/** One value of one example, and the records that have it among their own members. */
export interface Wanted {
  field: Field;
  typed: string;
  matches: Matcher;
  hits: Item[];
}

export interface Candidate {
  item: Item;
  document: Document;
  /** How many of the example's values are in it or around it. */
  count: number;
}

export interface Located {
  /** For each example, its values that are not empty. */
  wanted: Wanted[][];
  /** The lists with a record that may be an example, and for each example the likeliest records. */
  lists: { path: List["path"]; candidates: Candidate[][] }[];
  listOf: Map<Item, List>;
}

/** A value that stands in more records than this says nothing of which one is meant. */
const MOST_HITS = 3000;
const MOST_CANDIDATES = 6;
const LEVELS = 7;

/** Equal for a figure in units and in cents, whatever its separators. */
const digitsOf = (figure: string): string => `#${figure.replace(/\D/g, "").replace(/^0+|0+$/g, "")}`;
const endOf = (link: string): string => `/${/[\p{L}\p{N}]+(?=[^\p{L}\p{N}]*$)/u.exec(link.slice(-100))?.[0] ?? ""}`;

/** A value can match what was typed only if they share one of these. */
function printsOfTyped({ typed, field: { type } }: Wanted): string[] {
  if (type === "text") return [typed, plainText(typed)].map(foldText);
  if (type === "link")
    return (`${typed} ${safelyDecoded(typed)}`.match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => `/${word}`);
  return isFree(typed) ? [foldText(typed), "#"] : typedReadings(typed, type).map(digitsOf);
}

function printsOfValue(value: Plain, types: Set<string>, longest: number): string[] {
  const text = String(value);
  const prints = text.length <= longest ? [foldText(plainText(value))] : [];
  if (types.has("link") && text.length < 4000) prints.push(endOf(text));
  if ((types.has("money") || types.has("number")) && text.length <= LONGEST_FIGURE_TEXT)
    for (const figure of plainText(value).match(/\d+(?:[.,' ]\d+)*/g) ?? []) prints.push(digitsOf(figure));
  return prints;
}

function* plainValuesOf({ value, key, isListed }: Item): Iterable<Plain> {
  if (isListed && key !== undefined) yield key;
  for (const member of value && typeof value === "object" ? Object.values(value) : [value]) {
    const plain = member && typeof member === "object" ? undefined : plainOf(member);
    if (plain !== undefined && plain !== "") yield plain;
  }
}

function findHits(all: Wanted[], lists: List[], listOf: Map<Item, List>): void {
  const byPrint = new Map<string, Wanted[]>();
  for (const one of all)
    for (const print of new Set(printsOfTyped(one))) byPrint.set(print, [...(byPrint.get(print) ?? []), one]);
  const types = new Set(all.map(({ field }) => field.type));
  const longest = 4 * Math.max(...all.map(({ field, typed }) => (field.type === "link" ? 0 : typed.length))) + 100;
  for (const list of lists)
    for (const item of list.items)
      for (const value of plainValuesOf(item))
        for (const print of printsOfValue(value, types, longest))
          for (const { hits, matches } of byPrint.get(print) ?? [])
            if (hits.length <= MOST_HITS && hits.at(-1) !== item && matches(value)) hits.push(item);
  const above = new Set<Item>();
  for (const { hits } of all)
    for (const hit of hits) for (let at: Item | undefined = hit; at && !above.has(at); at = at.parent) above.add(at);
  for (const list of lists) for (const item of list.items) if (above.has(item)) listOf.set(item, list);
}

/** For each record on the way to one of an example's values, how many of them it could take. */
function countsOf(values: Wanted[]): Map<Item, number> {
  const telling = values.filter(({ hits }) => hits.length <= MOST_HITS);
  /** What a record has somewhere inside, and what it has outside its own lists, which their records may take. */
  const [inside, shared] = [new Map<Item, Set<Wanted>>(), new Map<Item, Set<Wanted>>()];
  const note = (map: typeof inside, item: Item, one: Wanted): unknown =>
    map.set(item, (map.get(item) ?? new Set()).add(one));
  for (const one of telling.length ? telling : values)
    for (const hit of one.hits)
      for (let [at, level, lists]: [Item | undefined, number, number] = [hit, 0, 0]; at && level < LEVELS; level++) {
        note(inside, at, one);
        if (lists < 2 && (!lists || at.isListed)) note(shared, at, one);
        lists += Number(at.isListed);
        at = at.parent;
      }
  const counts = new Map<Item, number>();
  for (const [item, own] of inside) {
    const all = new Set(own);
    for (let at = item.parent; at; at = at.parent) for (const one of shared.get(at) ?? []) all.add(one);
    // Of two that could take as many, the one that has them itself is likelier.
    counts.set(item, all.size + values.length - telling.length + own.size / 1000);
  }
  return counts;
}

export const watchesAside = ({ patterns }: DataWrapper): boolean => patterns.some(({ list }) => isAside(list));

/** A list under names that are ids may have the lists that are aside among its entries. */
function withoutAside({ path, items }: List): List {
  const isUnderAside = (item: Item | undefined): boolean =>
    !!item && (isAside([item.key ?? ""]) || isUnderAside(item.parent));
  const isByName = items.length <= 5000 && path.some((step) => typeof step !== "string");
  return { path, items: isAside(path) ? [] : isByName ? items.filter((item) => !isUnderAside(item)) : items };
}

export function locate(
  examples: Example[],
  fields: Field[],
  documents: Document[],
  { skipsAside = false } = {},
): Located {
  const base = documents[0]?.base;
  const wanted = examples.map((example) =>
    fields.flatMap((field): Wanted[] => {
      const typed = example[field.name];
      return typed ? [{ field, typed, matches: matcherOf(typed, field.type, base), hits: [] }] : [];
    }),
  );
  const listOf = new Map<Item, List>();
  const documentOfList = new Map(
    documents.flatMap((one) => listsIn(one.data).map((list) => [skipsAside ? withoutAside(list) : list, one] as const)),
  );
  findHits(wanted.flat(), [...documentOfList.keys()], listOf);
  const lists = new Map<string, Located["lists"][number]>();
  for (const [index, values] of wanted.entries())
    for (const [item, count] of [...countsOf(values)].sort((a, b) => b[1] - a[1])) {
      const list = listOf.get(item) as List;
      const name = JSON.stringify(list.path);
      const own = lists.get(name) ?? { path: list.path, candidates: examples.map(() => []) };
      const candidates = own.candidates[index] as Candidate[];
      if (candidates.length < MOST_CANDIDATES)
        candidates.push({ item, count: Math.floor(count), document: documentOfList.get(list) as Document });
      lists.set(name, own);
    }
  return { wanted, lists: [...lists.values()], listOf };
}
