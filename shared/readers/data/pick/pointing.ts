// From a click in the tree, or a typed value, to a record and the place in it.

import { leadsTo, pathOfItem, pathOfValue, sharedSteps, valueOnPath } from "../../../data/branches.ts";
import { isOwnLabel, type Leaf, leavesOf, ownLeavesOf, plainOf, valueAt } from "../../../data/leaves.ts";
import { type Item, isInList, type List, listsIn } from "../../../data/lists.ts";
import { InputError } from "../../../errors.ts";
import { maxBy, spread } from "../../../lists.ts";
import type { DataPath, Pointer } from "../../../model/picker.ts";
import { quoted } from "../../../text.ts";
import { inferType } from "../../../values/infer.ts";
import type { FieldType } from "../../../values/value.ts";
import type { Document } from "../extract.ts";
import { matcherOf, type Spelling } from "../values.ts";

/** The value that a user means. A typed one also says how it is to be read, as "4.20" does of 420. */
export interface Meant {
  path: DataPath;
  spelling?: Spelling | undefined;
  type?: FieldType | undefined;
}

const MOST_SEARCHED = 2000;
const SAMPLE = 200;

/** A typed value is looked for in these records first. */
export function meantBy(document: Document, pointer: Pointer, type: FieldType | undefined, items: Item[]): Meant {
  if ("typed" in pointer) return typedIn(document, pointer.typed.trim(), type, items);
  if (!("path" in pointer)) throw new InputError("Click a value in the data.");
  const value = valueOnPath(document.data, pointer.path);
  if (value === undefined || value === null || value === "")
    throw new InputError("There is no value at that place. Click the same member in a record that has one.");
  return { path: pointer.path, type };
}

function typedIn({ data, base }: Document, typed: string, given: FieldType | undefined, items: Item[]): Meant {
  const type = given ?? inferType("", [typed]);
  // "4.20" may be a price in cents, which only a price is looked for as.
  const types = given || type !== "number" ? [type] : ([type, "money"] as const);
  const lists = [items, ...listsIn(data).map((list) => list.items)];
  for (const own of lists)
    for (const as of types) {
      const matches = matcherOf(typed, as, base);
      for (const item of own.slice(0, MOST_SEARCHED)) {
        const leaf = ownLeavesOf(item).find(({ value }) => matches(value));
        const isPlain = as === "number" && !given;
        if (leaf)
          return { path: pathOfValue(item, leaf), spelling: matches(leaf.value), type: isPlain ? undefined : as };
      }
    }
  throw new InputError(`${quoted(typed)} is not in the data. Type a whole value, as the data has it.`);
}

/** The record that has the value, in itself or around it. */
export function leafAmong(items: Item[], path: DataPath): { item: Item; leaf: Leaf } | undefined {
  const item = maxBy(items, (one) => sharedSteps(pathOfItem(one), path));
  const isThere = (leaf: Leaf): boolean => String(pathOfValue(item as Item, leaf)) === String(path);
  const leaves = item ? leavesOf(item).filter((leaf) => !(leaf.up && leaf.isOneOfMany) && isThere(leaf)) : [];
  const sample = spread(items, SAMPLE);
  const leaf = maxBy(leaves, (one) => worthOf(one, sample));
  return item && leaf && { item, leaf };
}

/** One entry of several is known by its label, not by its place, unless that label is this record's own. */
function worthOf(leaf: Leaf, sample: Item[]): number {
  const filled = sample.filter((item) => plainOf(valueAt(item, leaf)) !== undefined).length;
  const labels = leaf.path.filter((step) => typeof step === "object" && "where" in step).length;
  if (isOwnLabel(leaf)) return -1;
  const isShared = leaf.isOneOfMany && filled >= Math.min(2, sample.length);
  return filled + labels * (isShared ? SAMPLE : 0.1);
}

/** The innermost list of several records around a value. Failing that a list of one, or the thing that holds it. */
export function listAround({ data }: Document, path: DataPath): List {
  const around = listsIn(data).flatMap((list) => {
    const item = list.path.length <= path.length && list.items.find((one) => leadsTo(pathOfItem(one), path));
    return item ? { list, item } : [];
  });
  const best = maxBy(around, ({ list, item }) => {
    const isRecord = typeof item.value === "object";
    const isListed = item.isListed && isInList(item, data);
    const rank = isListed ? (isRecord ? 2 : 1) + Number(list.items.length > 1) : 0;
    return 100 * rank + list.path.length;
  });
  if (!best) throw new InputError("That value is in no record. Click another.");
  return best.list;
}
