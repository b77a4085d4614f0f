import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { openDatabase } from "../../shared/backends/local/database.ts";
import { sqliteTable } from "../../shared/backends/local/sqlite-table.ts";
import { temporaryFolder } from "../support/world.ts";

function opened() {
  const db = openDatabase(join(temporaryFolder(), "test.db"));
  onTestFinished(() => void db.close());
  const table = sqliteTable(db);
  const put = (id: string, data: unknown = 1) => table.put({ partition: "p", id, version: 1, data }, { versionIs: 0 });
  return { db, table, put };
}

it("commits the writes of one turn together, each under its own condition", async () => {
  const { db, put } = opened();
  const exec = vi.spyOn(db, "exec");

  expect(await Promise.all([put("a"), put("b"), put("a")])).toEqual([true, true, false]);
  expect(exec.mock.calls.flat()).toEqual(["PRAGMA synchronous = FULL", "BEGIN IMMEDIATE", "COMMIT"]);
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
