// Data as a person sees it: a tree that is opened a branch at a time, in which each value has one path.

import { isMembers } from "../json.ts";
import type { Branch, DataPath, Twig } from "../model/picker.ts";
import type { Data } from "./decode.ts";
import { OWN_KEY, outer, type Place, type Step, stepInto } from "./leaves.ts";
import { entriesOf, type Item, lastingName, memberOf } from "./lists.ts";
import { OWN_TEXT, RAGGED } from "./tree.ts";

const LONGEST_SHOWN = 200;
/** The members by which a closed record is known. */
const TELLING = /name|title/i;

function stepsIn(value: unknown): DataPath {
  if (Array.isArray(value)) return [...entriesOf(value).keys()];
  return isMembers(value) ? Object.keys(value).flatMap((key) => (key === RAGGED ? [] : lastingName(value, key))) : [];
}

const childOf = (value: unknown, step: string | number): unknown =>
  typeof step === "number" ? entriesOf(value)[step] : memberOf(value, step);

export const valueOnPath = ({ root }: Data, path: DataPath): unknown => path.reduce(childOf, root);

function twigOf(step: string | number, value: unknown): Twig {
  if (!value || typeof value !== "object") return { step, text: String(value ?? null).slice(0, LONGEST_SHOWN) };
  if (Array.isArray(value)) {
    const entries = entriesOf(value);
    return { step, text: "", size: entries.length, list: typeof entries[0] === "object" ? "records" : "values" };
  }
  const texts = Object.entries(value).filter(([, own]) => typeof own === "string");
  const [, text = ""] = texts.find(([key]) => TELLING.test(key)) ?? [];
  return { step, text: text.slice(0, LONGEST_SHOWN), size: stepsIn(value).length };
}

/** Some of what stands under a path. */
export function branchAt(data: Data, path: DataPath, most: number): Branch {
  const value = valueOnPath(data, path);
  const [steps, entries] = [stepsIn(value), entriesOf(value)];
  const twigs = steps
    .slice(0, most)
    .map((step) => twigOf(step, typeof step === "number" ? entries[step] : memberOf(value, step)));
  return { twigs, total: steps.length };
}

export function pathOfItem({ parent, key, index }: Item): DataPath {
  const around = parent ? pathOfItem(parent) : [];
  const name = key !== undefined && isMembers(parent?.value) ? [lastingName(parent.value, key)] : [];
  return [...around, ...name, ...(index === undefined ? [] : [index])];
}

/** What a step that means the same in every record comes to in this value. */
function stepsTaken(value: unknown, step: Step): DataPath {
  const isArray = Array.isArray(value);
  if (typeof step === "number") return isArray ? [step] : [];
  if (typeof step === "object" && "where" in step) return isArray ? [value.indexOf(stepInto(value, step))] : [];
  const members = isArray ? value[0] : value;
  const key = typeof step === "string" ? step : stepsIn(members).find((one) => String(one).startsWith(step.any));
  return [...(isArray ? [0] : []), key ?? ""];
}

/** The path of the plain value that a record has at a place. */
export function pathOfValue(item: Item, { up, path: steps }: Place): DataPath {
  const from = outer(item, up) as Item;
  const path = pathOfItem(from);
  if (steps[0] === OWN_KEY) return path;
  let { value } = from;
  for (const step of steps) {
    path.push(...stepsTaken(value, step));
    value = stepInto(value, step);
  }
  if (Array.isArray(value)) path.push(0);
  return isMembers(Array.isArray(value) ? value[0] : value) ? [...path, OWN_TEXT] : path;
}

/** How many steps two paths begin with alike. */
export function sharedSteps(a: DataPath, b: DataPath): number {
  const at = a.findIndex((step, index) => step !== b[index]);
  return at < 0 ? a.length : at;
}

export const leadsTo = (start: DataPath, path: DataPath): boolean => sharedSteps(start, path) === start.length;
