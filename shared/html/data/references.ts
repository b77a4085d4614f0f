// Data whose parts refer to each other, put together again.

import { isMembers, type Members } from "../../json.ts";

const WRAPPERS = /^(Shallow)?(Reactive|Ref)$/;

/** Nuxt's table: one array, in which every member of an object or array is the index of its value. Parts may be shared. */
export function fromTable(table: unknown[]): unknown {
  const made = table.map((entry) => (Array.isArray(entry) ? [] : isMembers(entry) ? Object.create(null) : entry));
  const at = (index: unknown): unknown => {
    const entry = table[index as number];
    const isWrapper = Array.isArray(entry) && WRAPPERS.test(String(entry[0]));
    return typeof index === "number" ? made[isWrapper ? entry[1] : index] : undefined;
  };
  for (const [index, entry] of table.entries())
    if (entry && typeof entry === "object")
      for (const [name, member] of Object.entries(entry)) made[index][name] = at(member);
  return at(0);
}

/** In a normalised cache, `{ "__ref": "Variant:7" }` stands for the cache's member of that name. */
export function followed(value: unknown, cache: Members | undefined): unknown {
  const name = isMembers(value) ? (value.__ref ?? (value.type === "id" ? value.id : undefined)) : undefined;
  return typeof name === "string" && cache && Object.hasOwn(cache, name) ? cache[name] : value;
}

export const isCache = (members: Members): boolean =>
  Object.keys(members).some((name) => name === "ROOT_QUERY" || /^[A-Z]\w+:./.test(name));
