import type Database from "libsql";
import type { Address, Condition, Item, Range, Table } from "../../ports/storage.ts";
import { boundsOf } from "../names/id-bounds.ts";
import type { Connection } from "./database.ts";
import { groupCommit } from "./group-commit.ts";

interface Row {
  pk: string;
  id: string;
  version: number;
  lane: string | null;
  due_at: number;
  data: string;
}

const SQL = {
  get: "SELECT version, lane, due_at, data FROM records WHERE pk = ? AND id = ?",
  // The condition is tested in SQL, since each result that libsql hands out holds memory until the event loop turns.
  put: `INSERT OR REPLACE INTO records (pk, id, version, lane, due_at, data) SELECT ?, ?, ?, ?, ?, ?
    WHERE coalesce((SELECT version FROM records WHERE pk = ? AND id = ?), 0) BETWEEN ? AND ?`,
  delete: "DELETE FROM records WHERE pk = ? AND id = ?",
  ascending: "SELECT * FROM records WHERE pk = ? AND id >= ? AND id <= ? AND id <> ? ORDER BY id LIMIT ?",
  descending: "SELECT * FROM records WHERE pk = ? AND id >= ? AND id <= ? AND id <> ? ORDER BY id DESC LIMIT ?",
  due: 'SELECT pk AS "partition", id, due_at AS atMs FROM records WHERE lane = ? AND due_at <= ? ORDER BY due_at LIMIT ?',
};

type Statements = Record<keyof typeof SQL, Database.Statement>;

const PAGE_SIZE = 200;

export function sqliteTable(db: Connection): Table {
  const [sql, commit] = [prepare(db), groupCommit(db)];
  sql.get.raw(true);
  return {
    get: async ({ partition, id }) => {
      const values = sql.get.get([partition, id]) as [number, string | null, number, string] | undefined;
      const [version, lane, due_at, data] = values ?? [];
      return values && toItem({ pk: partition, id, version, lane, due_at, data } as Row);
    },
    put: async (item, condition, options) => commit(() => putIf(sql, item, condition), options?.mayBeLost),
    putEach: async (writes) =>
      commit(() => {
        for (const { item, condition } of writes) putIf(sql, item, condition);
      }),
    async delete(addresses) {
      await commit(() => {
        for (const { partition, id } of addresses) sql.delete.run(partition, id);
      });
      // The database overwrites what is deleted, but its log keeps earlier pages, and cookies are logins.
      if (addresses.some(({ partition }) => partition.startsWith("cookies#")))
        db.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    },
    list: (partition, range = {}) => list(sql, partition, range),
    due: async (lane, untilMs, limit) =>
      sql.due.all(lane, untilMs, Math.min(limit, Number.MAX_SAFE_INTEGER)) as (Address & { atMs: number })[],
  };
}

function prepare(db: Connection): Statements {
  return Object.fromEntries(Object.entries(SQL).map(([name, text]) => [name, db.prepare(text)])) as Statements;
}

function putIf(sql: Statements, { partition, id, version, data, due }: Item, condition: Condition): boolean {
  const versions =
    "versionIs" in condition ? [condition.versionIs, condition.versionIs] : [0, condition.versionBelow - 1];
  const values = [partition, id, version, due?.lane ?? null, due?.atMs ?? null, JSON.stringify(data ?? null)];
  return sql.put.run(...values, partition, id, ...versions).changes > 0;
}

/** Each page is a query of its own, so no cursor is open while the caller runs. */
async function* list(sql: Statements, partition: string, range: Range): AsyncIterable<Item> {
  const page = range.descending ? sql.descending : sql.ascending;
  let { after } = range;
  for (let left = range.limit ?? Number.POSITIVE_INFINITY; left > 0; left -= PAGE_SIZE) {
    const rows = page.all(partition, ...boundsOf({ ...range, after }), after ?? "", Math.min(left, PAGE_SIZE)) as Row[];
    for (const row of rows) yield toItem(row);
    after = rows[PAGE_SIZE - 1]?.id;
    if (after === undefined) return;
  }
}

function toItem({ pk, id, version, lane, due_at, data }: Row): Item {
  return { partition: pk, id, version, data: JSON.parse(data), ...(lane !== null && { due: { lane, atMs: due_at } }) };
}
