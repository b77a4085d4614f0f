import { isMembers, type Members } from "../json.ts";
import { groupedBy } from "../lists.ts";
// Puts in the place of each reference what it stands for.

import { followed, isCache } from "../html/data/references.ts";

/** Calls `visit` once for each object and array. It may replace their members. */
function eachPart(root: unknown, visit: (part: Members) => void): void {
  const seen = new Set<unknown>([root]);
  for (const part of seen) {
    if (!part || typeof part !== "object") continue;
    for (const member of Object.values(part)) if (member && typeof member === "object") seen.add(member);
    visit(part as Members);
  }
}

export const MAY_HAVE_CACHE = /__ref|ROOT_QUERY|queryKey/;

const isQuery = (entry: unknown): entry is Members & { queryKey: unknown[] } =>
  isMembers(entry) && Array.isArray(entry.queryKey);

/** TanStack Query keeps the answers to all of a page's questions in one array, where they would make one list. */
function byQueryName(queries: { queryKey: unknown[] }[]): Members {
  const nameOf = ({ queryKey: [first] }: { queryKey: unknown[] }): string =>
    [first]
      .flat()
      .filter((part) => typeof part === "string")
      .join(" ")
      .replace(/[?#].*|\d+/gs, "")
      .replace(/\P{L}+/gu, " ")
      .trim() || "query";
  return Object.fromEntries(groupedBy(queries, nameOf));
}

/** For the caches of Apollo, Relay and TanStack Query. */
export function linkCaches(root: unknown): void {
  const cache: Members = Object.create(null);
  eachPart(root, (part) => {
    if (!Array.isArray(part) && (isCache(part) || "client:root" in part)) Object.assign(cache, part);
  });
  eachPart(root, (part) => {
    for (const [name, member] of Object.entries(part)) {
      if (name === "queries" && Array.isArray(member) && member.every(isQuery)) part[name] = byQueryName(member);
      if (!isMembers(member)) continue;
      const { __refs: names } = member;
      part[name] = Array.isArray(names) ? names.map((one) => cache[String(one)]) : followed(member, cache);
    }
  });
}

const REFERENCE = /^\$@?([\da-f]+)((?::[^:]+)*)$/;
const isElement = (value: unknown): value is unknown[] => Array.isArray(value) && value[0] === "$" && value.length >= 4;

/**
 * The data in a stream of server components: what each component is given. The tree of elements around it changes with
 * every release of the site's design, and is left out.
 */
export function componentData(stream: Map<string, unknown>): unknown[] {
  const resolved = (text: string): unknown => {
    const [, id, path = ""] = REFERENCE.exec(text) ?? [];
    // A price such as `$25` has its sign doubled, and a date has a mark before it.
    if (!id) return text === "$undefined" ? null : text.replace(/^\$(?:D|n|(?=\$))/, "");
    const step = (value: unknown, name: string): unknown =>
      isElement(value) && name === "props" ? value[3] : (value as Members | undefined)?.[name];
    return path.split(":").slice(1).reduce(step, stream.get(id)) ?? null;
  };
  const given: unknown[] = [];
  const values = [...stream.values()];
  eachPart(values, (part) => {
    if (isElement(part)) given.push(part[3]);
    else
      for (const [name, member] of Object.entries(part))
        if (typeof member === "string" && member.startsWith("$")) part[name] = resolved(member);
  });
  const isMarkup = (value: unknown): boolean => isElement(value) || (Array.isArray(value) && value.some(isElement));
  const props = given.filter(isMembers).map(({ children: _, ...rest }) => rest);
  eachPart(props, (part) => {
    for (const [name, member] of Object.entries(part)) if (isMarkup(member)) part[name] = null;
  });
  return [...props, ...values.filter(isMembers)];
}
