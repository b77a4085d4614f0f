import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, it, onTestFinished, vi } from "vitest";
import { openDatabase } from "../../shared/backends/local/database.ts";
import { sqliteTable } from "../../shared/backends/local/sqlite-table.ts";
import { temporaryFolder } from "../support/world.ts";

function opened() {
  const file = join(temporaryFolder(), "test.db");
  const db = openDatabase(file);
  onTestFinished(() => void db.close());
  const table = sqliteTable(db);
  const put = (id: string, data: unknown = 1) => table.put({ partition: "p", id, version: 1, data }, { versionIs: 0 });
  return { file, db, table, put };
}

it("commits the writes of one turn together, each under its own condition", async () => {
  const { db, put } = opened();
  const exec = vi.spyOn(db, "exec");

  expect(await Promise.all([put("a"), put("b"), put("a")])).toEqual([true, true, false]);
  expect(exec.mock.calls.flat().filter((sql) => !sql.includes("busy_timeout"))).toEqual([
    "PRAGMA synchronous = FULL",
    "BEGIN IMMEDIATE",
    "COMMIT",
  ]);
});

it("leaves out the flush only where every write of the turn may be lost", async () => {
  const { db, table, put } = opened();
  const exec = vi.spyOn(db, "exec");
  const fleeting = (id) =>
    table.put({ partition: "p", id, version: 1, data: 1 }, { versionIs: 0 }, { mayBeLost: true });

  await Promise.all([fleeting("a"), fleeting("b")]);
  await Promise.all([fleeting("c"), put("d"), fleeting("e")]);

  expect(exec.mock.calls.join().match(/NORMAL|FULL/g)).toEqual(["NORMAL", "FULL"]);
});

it("reports no write as done if its group fails, and goes on afterwards", async () => {
  const { table, put } = opened();
  const results = await Promise.allSettled([put("a"), put("b", 1n)]);

  expect(results.map(({ status }) => status)).toEqual(["rejected", "rejected"]);
  expect(await table.get({ partition: "p", id: "a" })).toBeUndefined();
  expect(await put("a")).toBe(true);
});

it("leaves the thread free while another connection has the lock, and keeps the order of the writes", async () => {
  const { file, table, put } = opened();
  const other = openDatabase(file);
  onTestFinished(() => void other.close());
  other.exec("BEGIN IMMEDIATE");

  const first = put("a", "first");
  await setTimeout(20);
  const second = put("a", "second");
  expect(await table.get({ partition: "p", id: "a" })).toBeUndefined();
  other.exec("COMMIT");

  expect(await Promise.all([first, second])).toEqual([true, false]);
});
