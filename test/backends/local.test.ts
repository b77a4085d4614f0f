import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Database from "libsql";
import { afterAll, expect, it } from "vitest";
import { openDatabase } from "../../shared/backends/local/database.ts";
import { openLocal } from "../../shared/backends/local/open.ts";
import { sqliteTable } from "../../shared/backends/local/sqlite-table.ts";
import { InputError } from "../../shared/errors.ts";
import { collect } from "../../shared/streams.ts";
import { describeArchive, describeTable, numbered } from "./contract.ts";

const root = mkdtempSync(join(tmpdir(), "wrapwatch-local-"));
const home = join(root, "not yet", "home");
const backend = openLocal(home);
afterAll(() => {
  backend.close();
  rmSync(root, { recursive: true, force: true });
});

describeTable(() => backend.table);
describeArchive(() => backend.archive);

function folder(name: string): string {
  mkdirSync(join(root, name));
  return join(root, name);
}

it.skipIf(process.platform === "win32")(
  "keeps a WAL database and its files private, and leaves no drafts",
  async () => {
    await backend.archive.put("pages/private/a", Uint8Array.of(1));
    const names = readdirSync(home, { recursive: true, encoding: "utf8" });

    expect(names).toContain("wrapwatch.db-wal");
    expect([".", ...names].filter((name) => statSync(join(home, name)).mode & 0o077)).toEqual([]);
    expect(names.filter((name) => name.endsWith(".tmp"))).toEqual([]);
  },
);

it("stays usable after a write that fails", async () => {
  const item = { partition: "p", id: "a", version: 1, data: 1 };

  await expect(backend.table.put({ ...item, data: 1n }, { versionIs: 0 })).rejects.toThrow();
  expect(await backend.table.put(item, { versionIs: 0 })).toBe(true);
});

it("writes nothing of a batch that does not fit, and goes on once there is room", async () => {
  const db = openDatabase(join(folder("full"), "wrapwatch.db"));
  const table = sqliteTable(db);
  const writes = numbered(50).map((id) => ({
    item: { partition: "p", id, version: 1, data: "x".repeat(4000) },
    condition: { versionIs: 0 },
  }));
  db.exec("PRAGMA max_page_count = 20");
  await expect(table.putEach(writes)).rejects.toThrow("disk is full");
  expect(await collect(table.list("p"))).toEqual([]);

  db.exec("PRAGMA max_page_count = 1000");
  await table.putEach(writes);
  expect(await collect(table.list("p"))).toHaveLength(50);
  db.close();
});

it("removes the draft of a killed process, and not one that is being written", async () => {
  await backend.archive.put("pages/drafts/a", Uint8Array.of(1));
  const drafts = join(home, "archive", "pages", "drafts");
  const [old, fresh] = [`.${randomUUID()}.tmp`, `.${randomUUID()}.tmp`];
  for (const name of [old, fresh]) writeFileSync(join(drafts, name), "");
  utimesSync(join(drafts, old), 0, 0);
  await collect(backend.archive.list("pages/drafts/"));

  expect(readdirSync(drafts).sort()).toEqual([fresh, "a"]);
});

it("refuses a store from a newer version, and leaves it untouched", () => {
  const newer = folder("newer");
  const file = join(newer, "wrapwatch.db");
  new Database(file).exec("CREATE TABLE future (a); PRAGMA user_version = 3");
  const before = readFileSync(file);

  expect(() => openLocal(newer)).toThrow(InputError);
  expect(() => openLocal(newer)).toThrow("upgrade wrapwatch");
  expect(readFileSync(file).equals(before)).toBe(true);
  expect(readdirSync(newer)).toEqual(["wrapwatch.db"]);
});

it("says what is wrong with a home that cannot be used", () => {
  const foreign = folder("foreign");
  const file = join(foreign, "wrapwatch.db");
  writeFileSync(file, "someone's notes\n".repeat(100));

  expect(() => openLocal(file)).toThrow(InputError);
  expect(() => openLocal(file)).toThrow(/a file, not a folder.*WRAPWATCH_HOME/);
  expect(() => openLocal(join(file, "below"))).toThrow("a part of that path is a file");
  expect(() => openLocal(foreign)).toThrow("wrapwatch.db in it is not a database");
});

it("loses no write when two processes create a store at once and race in it", async () => {
  const homes = numbered(20).map((name) => join(root, "raced", name));
  const script = new URL("counter-process.ts", import.meta.url);
  const children = [1, 2].map(() => fork(script, ["25", ...homes], { execArgv: ["--import", "tsx"] }));
  const exits = Promise.all(children.map(async (child) => (await once(child, "exit"))[0]));
  for (const _home of homes) {
    await Promise.all(children.map((child) => once(child, "message")));
    for (const child of children) child.send("go");
  }

  expect(await exits).toEqual([0, 0]);
  for (const raced of homes) {
    const { table, close } = openLocal(raced);
    expect(await table.get({ partition: "shared", id: "counter" })).toMatchObject({ version: 50 });
    close();
  }
});
