// The lists in a tree: all that lies at one path, whatever arrays and ids are on the way.

import { jsonIn } from "../html/data/stream.ts";
import { isMembers, type Members } from "../json.ts";
import { once, overlap } from "../lists.ts";
import type { Data } from "./decode.ts";

/** A member's name, or `any` member whose name begins so, where the names are ids. */
export type ListStep = string | { any: string };

export interface Item {
  value: unknown;
  parent: Item | undefined;
  /** The name of the parent's member that it is, or is in. */
  key: string | undefined;
  /** It is one of an array's entries, or stands under an id. */
  isListed: boolean;
  /** Its place, if it is an array's entry. */
  index?: number | undefined;
}

export interface List {
  path: ListStep[];
  items: Item[];
}

/** Parts that are shared can make far more paths than a tree has parts. The deepest are then not searched. */
const MOST = { lists: 20_000, items: 4_000_000, steps: 24 };

const isPart = (value: unknown): value is object => !!value && typeof value === "object";

/** Servers often put JSON into a string of other JSON. */
export const unfolded = (value: unknown): unknown =>
  typeof value === "string" && /^(?:\{\s*"|\[\s*[{"])/.test(value) ? (jsonIn(value)[0] ?? value) : value;

/** An array's entries, with arrays of records joined. An inner array with plain values is itself a record. */
export function entriesOf(value: unknown, depth = 0): unknown[] {
  if (!Array.isArray(value)) return [value];
  const isInner = (entry: unknown): boolean => depth < 3 && Array.isArray(entry) && entry.every(isPart);
  return value.some(isInner) ? value.flatMap((one) => (isInner(one) ? entriesOf(one, depth + 1) : [one])) : value;
}

const TYPED_ID = /^[A-Z]\w*:(?=.)/;
const ID = /^\d+$|\d.*\d.*\d|\//;
/** A GraphQL cache names a member with the arguments that it was asked with. */
const ARGUMENTS = /(?<=^\w+)(?:\(|:\{).*$/s;

export const isId = (key: string): boolean => !ARGUMENTS.test(key) && (TYPED_ID.test(key) || ID.test(key));

/** The name by which a member is found again when its arguments have changed. */
export function lastingName(members: Members, key: string): string {
  const name = key.replace(ARGUMENTS, "()");
  return name === key || Object.keys(members).some((one) => one !== key && one.replace(ARGUMENTS, "()") === name)
    ? key
    : name;
}

export function memberOf(value: unknown, name: string): unknown {
  if (!isPart(value)) return undefined;
  if (Object.hasOwn(value, name)) return unfolded((value as Members)[name]);
  const key = name.endsWith("()") ? Object.keys(value).find((one) => one.replace(ARGUMENTS, "()") === name) : undefined;
  return key && unfolded((value as Members)[key]);
}

function addItems(items: Item[], value: unknown, parent: Item | undefined, key?: string, isUnderId = false): void {
  const isListed = isUnderId || Array.isArray(value);
  let index = Array.isArray(value) ? 0 : undefined;
  for (const entry of entriesOf(value)) {
    if (isPart(entry) || (isListed && entry !== null && entry !== undefined))
      items.push({ value: entry, parent, key, isListed, index });
    if (index !== undefined) index++;
  }
}

function stepFrom(parents: Item[], step: ListStep): Item[] {
  const items: Item[] = [];
  const seen = new Set<unknown>();
  for (const parent of parents) {
    // What several parents share is walked once, or a few references could stand for billions of items.
    if (!isMembers(parent.value) || seen.has(parent.value)) continue;
    seen.add(parent.value);
    if (typeof step === "string") addItems(items, memberOf(parent.value, step), parent, step);
    else
      for (const [key, value] of Object.entries(parent.value))
        if (key.startsWith(step.any)) addItems(items, unfolded(value), parent, key, true);
    if (items.length > MOST.items) break;
  }
  return items;
}

export function itemsAt({ root }: Data, path: ListStep[]): Item[] {
  const top: Item[] = [];
  addItems(top, root, undefined);
  return path.reduce(stepFrom, top);
}

/** Whether the members are one kind of thing by their names, as rates by currency or rows by a slug are. */
function isKeyedByName(members: Members): boolean {
  const values = Object.values(members).slice(0, 5);
  if (values.length > 2 && values.every((value) => typeof value === "number")) return true;
  const shapes = values
    .map((value) => entriesOf(value)[0])
    .map((one) => new Set(isMembers(one) ? Object.keys(one) : []));
  return shapes.length > 1 && shapes.every((shape) => shape.size && overlap(shape, shapes[0] as Set<string>) >= 0.5);
}

/** The steps that lead on from some items. A name that few of many items have is no part of their shape. */
function stepsFrom(items: Item[]): ListStep[] {
  const [names, prefixes] = [new Map<string, number>(), new Set<string>()];
  for (const { value: members } of items) {
    if (!isMembers(members)) continue;
    if (items.length <= 50 && isKeyedByName(members)) prefixes.add("");
    for (const key in members) {
      if (!isPart(unfolded(members[key]))) continue;
      const name = names.has(key) ? key : isId(key) ? undefined : lastingName(members, key);
      if (name === undefined) prefixes.add(TYPED_ID.exec(key)?.[0] ?? "");
      else names.set(name, (names.get(name) ?? 0) + 1);
    }
  }
  const usual = [...names].sort((a, b) => b[1] - a[1]).slice(0, Math.max(60, 200_000 / items.length));
  return [...usual.map(([name]) => name), ...[...prefixes].slice(0, 60).map((any) => ({ any }))];
}

function leadsBack({ value, parent }: Item): boolean {
  for (let above = parent; above; above = above.parent) if (above.value === value) return true;
  return false;
}

/** Every list, the shallowest first. */
export const listsIn: (data: Data) => List[] = once((data) => {
  const lists: List[] = [{ path: [], items: itemsAt(data, []) }];
  let count = 0;
  for (const { path, items: parents } of lists)
    for (const step of path.length < MOST.steps ? stepsFrom(parents) : []) {
      const items = stepFrom(parents, step);
      count += items.length;
      if (count > MOST.items || lists.length >= MOST.lists) return lists;
      if (!items.every(leadsBack)) lists.push({ path: [...path, step], items });
    }
  return lists;
});

export const pathText = (path: ListStep[]): string =>
  path.map((step) => (typeof step === "string" ? step : `${step.any}*`)).join(".");

/** Whether two lists are one, or one is inside the other's records. */
export const areNested = (a: ListStep[], b: ListStep[]): boolean =>
  pathText(a.slice(0, b.length)) === pathText(b.slice(0, a.length));

/** A page's scripts are in an array only for want of names, and make no list. */
export const isInList = (item: Item | undefined, data: Data): boolean =>
  !!item && ((item.isListed && !(data.format === "html" && !item.parent?.parent)) || isInList(item.parent, data));

/** A script may itself be a row, where a page has one for each. */
export const mayBeRow = (item: Item | undefined, data: Data): boolean => !!item?.isListed || isInList(item, data);
