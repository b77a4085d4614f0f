import { comparableLink } from "../../values/link.ts";
import { CURSOR_NAME, NOT_PAGING_NAME, OFFSET_NAME, PAGE_NAME } from "./words.ts";

export type CounterKind = "page" | "offset" | "unknown" | "other";

/** A whole number in an address. */
interface Counter {
  name: string;
  kind: CounterKind;
  value: number;
  /** The address's path and parameters without it. */
  path: string;
  parameter?: string;
}

export interface PageAddress {
  /** As it is followed. */
  href: string;
  /** Equal for two addresses of one page. */
  key: string;
  path: string;
  parameters: Map<string, string>;
  counters: Map<string, Counter>;
}

/** How a counter moves from one address to another. */
export interface CounterMove {
  name: string;
  kind: CounterKind;
  /** A first page often leaves its counter out. */
  from: number | undefined;
  to: number;
  samePath: boolean;
  /** Nothing else differs. */
  alone: boolean;
}

const MAX_COUNTERS = 40;
const PATH_NUMBER = /(?<![a-z])([a-z]{0,20})[-_=/:,]?(?<![\d%]|%[\da-f])(\d{1,7})(?![\da-z])/gi;
const KIND_ORDER: CounterKind[] = ["page", "offset", "unknown", "other"];

const snakeCase = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, "_")
    .replace(/^_|_$/g, "");

const barePath = (path: string): string =>
  path
    .replace(/(?:\/index)?\.(?:s?html?|php|aspx?)$/, "")
    .replace(/[-_/,]+/g, "/")
    .replace(/(?:\/index)?\/?$/, "");

export function counterKind(name: string): CounterKind {
  const words = snakeCase(name);
  if (words === "page_id") return name.includes("_") ? "unknown" : "page";
  if (NOT_PAGING_NAME.test(words)) return "other";
  if (PAGE_NAME.test(words)) return "page";
  return OFFSET_NAME.test(words) ? "offset" : "unknown";
}

export function pageAddressOf(url: URL): PageAddress {
  const href = url.href.split("#", 1)[0] as string;
  const key = comparableLink(href);
  const { pathname, searchParams } = new URL(key.replace(/^\/\/[^/?]*/, "https://host.invalid"));
  const path = barePath(pathname);
  const parameters = new Map<string, string>();
  const counters = countersInPath(pathname);
  for (const [name, value] of searchParams) {
    if (value !== "") parameters.set(name, parameters.has(name) ? `${parameters.get(name)},${value}` : value);
    if (/^\d{1,7}$/.test(value) && counters.size < MAX_COUNTERS)
      counters.set(`?${name}`, { name, kind: counterKind(name), value: Number(value), path, parameter: name });
  }
  return { href, key, path, parameters, counters };
}

function countersInPath(path: string): Map<string, Counter> {
  const counters = new Map<string, Counter>();
  for (const { 0: whole, 1: name = "", 2: digits = "", index } of [...path.matchAll(PATH_NUMBER)].slice(-8)) {
    const kind = counterKind(name);
    const isNamed = kind === "page" || kind === "offset";
    const end = index + whole.length;
    const before = path.slice(0, isNamed ? index : end - digits.length);
    const isSideList = /(?:comment|review)s?[-_/]$/.test(before);
    const counter = {
      name: isSideList ? `comment_${name}` : name,
      kind,
      value: Number(digits),
      path: barePath(before + path.slice(end)),
    };
    counters.set(isNamed ? name : before, counter);
  }
  return counters;
}

/** The counter that differs between the addresses. Of several, the likeliest to count pages. */
export function moveBetween(here: PageAddress, there: PageAddress): CounterMove | undefined {
  const moved = [...there.counters].filter(([id, { value }]) => here.counters.get(id)?.value !== value);
  const [first] = moved.sort(([, a], [, b]) => KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind));
  if (!first) return undefined;
  const [id, { name, kind, value, path, parameter }] = first;
  const before = here.counters.get(id);
  const samePath = path === (before ?? here).path;
  const alone = samePath && changedParameters(here, there).every((changed) => changed === parameter);
  return { name, kind, from: before?.value, to: value, samePath, alone };
}

export function changedParameters(here: PageAddress, there: PageAddress): string[] {
  const names = new Set([...here.parameters.keys(), ...there.parameters.keys()]);
  return [...names].filter((name) => here.parameters.get(name) !== there.parameters.get(name));
}

export const isPaging = ({ kind }: { kind: CounterKind }): boolean => kind === "page" || kind === "offset";

/** Whether the address carries a new bookmark into the same list. */
export function movesCursor(here: PageAddress, there: PageAddress): boolean {
  const isCursor = (name: string): boolean => CURSOR_NAME.test(snakeCase(name)) || counterKind(name) === "offset";
  return (
    here.path === there.path &&
    changedParameters(here, there).some((name) => there.parameters.has(name) && isCursor(name))
  );
}

/** Whether a page counter falls, or goes and leaves nothing in its place. */
export function leadsBack(here: PageAddress, there: PageAddress): boolean {
  const step = moveBetween(here, there);
  if (step && isPaging(step)) return step.to <= (step.from ?? 0);
  if (movesCursor(here, there)) return false;
  return [...here.counters].some(([id, counter]) => isPaging(counter) && !there.counters.has(id));
}
