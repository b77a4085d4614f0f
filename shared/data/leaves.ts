// The plain values in and around a record, by paths that mean the same in the other records of its list.

import { isMembers, type Members } from "../json.ts";
import { type Item, isId, lastingName, memberOf, unfolded } from "./lists.ts";
import { OWN_TEXT, RAGGED } from "./tree.ts";

/** A member; an array's entry by its place, or by a member of it; or the first member under an id. */
export type Step = string | number | { where: string; is: string } | { any: string };

/** Stands for the id that a record is listed under. */
export const OWN_KEY = "#key";

export interface Place {
  /** How many of the records around it to go out. */
  up?: number | undefined;
  path: Step[];
}

export type Plain = string | number | boolean;

export interface Leaf extends Place {
  value: Plain;
  /** Its path leads into an array that has other entries too. */
  isOneOfMany?: boolean;
}

const isPlain = (value: unknown): value is Plain =>
  typeof value === "string" || typeof value === "number" || typeof value === "boolean";

/** In XML one element and an array of them are the same thing, and so are its text and an element with attributes. */
const firstOf = (value: unknown): unknown => (Array.isArray(value) ? value[0] : value);
const asArray = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);

export function plainOf(value: unknown): Plain | undefined {
  const one = firstOf(value);
  const plain = isMembers(one) ? one[OWN_TEXT] : one;
  return isPlain(plain) ? plain : undefined;
}

export function stepInto(value: unknown, step: Step): unknown {
  if (typeof step === "string") return memberOf(firstOf(value), step);
  if (typeof step === "number") return asArray(value)[step];
  if ("where" in step) return asArray(value).find((entry) => plainOf(memberOf(entry, step.where)) === step.is);
  const members = firstOf(value);
  return isMembers(members) ? Object.entries(members).find(([key]) => key.startsWith(step.any))?.[1] : undefined;
}

export function outer(item: Item, up = 0): Item | undefined {
  let at: Item | undefined = item;
  for (let level = 0; level < up; level++) at = at?.parent;
  return at;
}

/** Undefined where the record has no such member, and null where it says that there is no value. */
export function valueAt(item: Item, { up, path }: Place): unknown {
  const from = outer(item, up);
  if (path[0] === OWN_KEY) return from?.key;
  let value = from?.value;
  for (let at = 0; at < path.length && value !== undefined && value !== null; at++)
    value = stepInto(value, path[at] as Step);
  return value;
}

/** What names an entry such as `{ name: "Weight", value: "2 kg" }`. */
const NAME = /^@?(?:name|label|key|rel|\w+(?:Name|_name))$/;
/** What tells an entry from those beside it, and says nothing of a lone one. */
const KIND = /^@?(?:type|kind|code|title|lang|locale|currency|\w+(?:Type|Code|_type|_code))$/;
const MOST = { own: 1500, outer: 400, depth: 7, places: 12, labelled: 80 };

function labelsOf(entry: unknown, entries: unknown[]): Step[] {
  if (!isMembers(entry) || entries.length > MOST.labelled) return [];
  const isOnly = (key: string): boolean => entries.every((one) => one === entry || memberOf(one, key) !== entry[key]);
  return Object.entries(entry).flatMap(([where, is]) =>
    typeof is === "string" &&
    is &&
    is.length <= 60 &&
    (NAME.test(where) || (entries.length > 1 && KIND.test(where))) &&
    isOnly(where)
      ? { where, is }
      : [],
  );
}

function* partsOf(value: unknown, isRecord: boolean): Iterable<[Step[], unknown]> {
  if (Array.isArray(value))
    for (const [at, entry] of value.slice(0, MOST.labelled).entries()) {
      if (at < MOST.places || isRecord) yield [at || isRecord || Array.isArray(entry) ? [at] : [], entry];
      for (const label of labelsOf(entry, value)) yield [[label], entry];
    }
  else yield* membersOf(value as Members, isRecord);
}

function* membersOf(members: Members, isRecord: boolean): Iterable<[Step[], unknown]> {
  let count = 0;
  for (const key in members) {
    const value = unfolded(members[key]);
    if (key === OWN_TEXT || key === RAGGED) continue;
    if (++count > MOST.own) return;
    if (!isId(key) || (isRecord && isPlain(value))) yield [[lastingName(members, key)], value];
    else if (count === 1 && !isRecord) yield [[{ any: "" }], value];
    // A lone element may have others of its name beside it in the next record.
    if (isMembers(value) && Object.keys(value).some((name) => name.startsWith("@")))
      for (const label of labelsOf(value, [value])) yield [[key, label], value];
  }
}

/** The nearest first. `without` is the member that the way out came through. */
function leavesUnder(top: unknown, up: number | undefined, without?: string): Leaf[] {
  const leaves: Leaf[] = [];
  const most = up ? MOST.outer : MOST.own;
  const open: [Step[], unknown, boolean][] = [[[], top, false]];
  for (const [path, value, isOneOfMany] of open) {
    const plain = Array.isArray(value) ? undefined : plainOf(value);
    if (plain !== undefined && leaves.push({ up, path, value: plain, isOneOfMany }) >= most) break;
    if (!value || typeof value !== "object" || path.length >= MOST.depth || open.length > 3 * most) continue;
    for (const [steps, part] of partsOf(value, value === top))
      if (part !== top && !(value === top && steps[0] === without))
        open.push([
          [...path, ...steps],
          part,
          isOneOfMany || (value !== top && Array.isArray(value) && value.length > 1),
        ]);
  }
  return leaves;
}

const keyLeaf = ({ key, isListed, parent }: Item, up?: number): Leaf[] =>
  key !== undefined && isListed && parent ? [{ up, path: [OWN_KEY], value: key }] : [];

export const ownLeavesOf = (item: Item): Leaf[] => [...leavesUnder(item.value, undefined), ...keyLeaf(item)];

/** The record's own, then those of the records around it. */
export function leavesOf(item: Item): Leaf[] {
  const leaves = ownLeavesOf(item);
  for (let [inner, up] = [item, 1]; inner.parent; [inner, up] = [inner.parent, up + 1])
    leaves.push(...leavesUnder(inner.parent.value, up, inner.key), ...keyLeaf(inner.parent, up));
  return leaves;
}

/** `genres[name=Jazz].name` says nothing. */
export const isOwnLabel = ({ path }: Place): boolean =>
  path.some((step) => typeof step === "object" && "where" in step && step.where === path.at(-1));

export function placeText({ up = 0, path }: Place): string {
  const steps = path.map((step) => {
    if (typeof step !== "object") return typeof step === "string" ? `.${step}` : `[${step}]`;
    return "where" in step ? `[${step.where}=${step.is}]` : ".*";
  });
  return "../".repeat(up) + (steps.join("").replace(/^\./, "") || ".");
}
