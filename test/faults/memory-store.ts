import { boundsOf } from "../../shared/backends/names/id-bounds.ts";
import type { Archive, Due, Table } from "../../shared/ports/storage.ts";

interface Stored {
  id: string;
  version: number;
  json: string;
  due?: Due;
}

/** The ports in memory, so that a story can be copied at any point and told thousands of times. */
export function memoryStore(partitions = new Map<string, Map<string, Stored>>(), files = new Map()) {
  const partitionOf = (name: string) => partitions.get(name) ?? partitions.set(name, new Map()).get(name);
  const itemOf = (partition: string, { id, version, json, due }: Stored) => ({
    ...{ partition, id, version, data: JSON.parse(json) },
    ...(due && { due: { ...due } }),
  });
  const put: Table["put"] = async ({ partition, id, version, data, due }, condition) => {
    const stored = partitionOf(partition).get(id)?.version ?? 0;
    const holds = "versionIs" in condition ? stored === condition.versionIs : stored < condition.versionBelow;
    if (holds) partitionOf(partition).set(id, { id, version, json: JSON.stringify(data ?? null), due });
    return holds;
  };
  /** Every entry of the due index, earliest first. */
  const index = () => {
    const entries = [];
    for (const [partition, records] of partitions)
      for (const { id, due } of records.values()) if (due) entries.push({ partition, id, ...due });
    return entries.sort((a, b) => a.atMs - b.atMs);
  };
  const table: Table = {
    async get({ partition, id }) {
      const stored = partitionOf(partition).get(id);
      return stored && itemOf(partition, stored);
    },
    put,
    async putEach(writes) {
      for (const { item, condition } of writes) await put(item, condition);
    },
    async delete(addresses) {
      for (const { partition, id } of addresses) partitionOf(partition).delete(id);
    },
    async *list(partition, range = {}) {
      const [from, to] = boundsOf(range);
      const found = [...partitionOf(partition).values()].filter(
        ({ id }) => id >= from && id <= to && id !== range.after,
      );
      found.sort((a, b) => (a.id < b.id !== !!range.descending ? -1 : 1));
      for (const stored of found.slice(0, range.limit)) yield itemOf(partition, stored);
    },
    due: async (lane, untilMs, limit) => dueIn(index(), lane, untilMs, limit),
  };
  const namesIn = (folder: string) => [...files.keys()].filter((name) => name.startsWith(folder));
  const archive: Pick<Archive, "put" | "get" | "deleteFolder"> = {
    put: async (name, bytes) => void files.set(name, bytes),
    get: async (name) => files.get(name),
    async deleteFolder(folder) {
      for (const name of namesIn(folder)) files.delete(name);
    },
  };
  return {
    table,
    archive,
    index,
    /** Every record's address and every file's name, each with its content. */
    contents: () =>
      new Map([
        ...[...partitions].flatMap(([name, records]) => [...records].map(([id, one]) => [`${name} ${id}`, one])),
        ...files,
      ]),
    copy: () =>
      memoryStore(new Map([...partitions].map(([name, records]) => [name, new Map(records)])), new Map(files)),
  };
}

export const dueIn = (index, lane: string, untilMs: number, limit: number) =>
  index
    .filter((entry) => entry.lane === lane && entry.atMs <= untilMs)
    .slice(0, limit)
    .map(({ partition, id, atMs }) => ({ partition, id, atMs }));
