import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { describe, expect, it, onTestFinished } from "vitest";
import { dynamoTable } from "../../shared/backends/aws/dynamo-table.ts";
import { openAws } from "../../shared/backends/aws/open.ts";
import { openDatabase } from "../../shared/backends/local/database.ts";
import { fileArchive } from "../../shared/backends/local/file-archive.ts";
import { sqliteTable } from "../../shared/backends/local/sqlite-table.ts";
import { checksIn } from "../../shared/history/changes.ts";
import { valuesOverTime } from "../../shared/history/history.ts";
import { ABSENT } from "../../shared/ports/storage.ts";
import { migrating } from "../../shared/store/migrations.ts";
import { collect } from "../../shared/streams.ts";
import { copy } from "../copying/stores.ts";
import { HOUR } from "../support/clock.ts";
import { dieAtCall } from "../support/dying.ts";
import { startStandIns } from "../support/stand-ins.ts";
import { temporaryFolder, testWorld } from "../support/world.ts";

/**
 * Stores that the release of format 1 wrote from the fixtures in test/support. Each has its records and files, what
 * that release read from them (`before`), and what it read and sent once it had gone on to check `pages` (`after`).
 */
const STORES = JSON.parse(gunzipSync(readFileSync(join(import.meta.dirname, "format-1.json.gz"))).toString());
const SHOP = STORES["a shop whose sitemaps are failing"];
const BACKED_UP = STORES["a list with a backup"];

/** The tables as they are, with no migration in front. */
const BARE = {
  async SQLite() {
    const folder = temporaryFolder();
    const db = openDatabase(join(folder, "wrapwatch.db"));
    onTestFinished(() => void db.close());
    return { table: sqliteTable(db), archive: fileArchive(folder) };
  },
  async "the AWS stand-ins"() {
    const { settings, clientConfig, close } = await startStandIns();
    const [backend, client] = [openAws(settings, clientConfig), new DynamoDBClient(clientConfig)];
    onTestFinished(async () => {
      backend.close();
      client.destroy();
      await close();
    });
    return { table: dynamoTable(client, settings.table, backend.archive), archive: backend.archive };
  },
};

async function filled(bare, { records, files }) {
  await bare.table.putEach(records.map((item) => ({ item, condition: ABSENT })));
  for (const [name, text] of Object.entries(files)) await bare.archive.put(name, gzipSync(text));
  return bare;
}

function opened(bare, { nowMs, pages }) {
  const t = testWorld(bare);
  t.world.table = migrating(bare.table, t.clock);
  t.clock.advance(nowMs - t.clock.nowMs());
  Object.assign(t.pages, pages);
  return t;
}

async function contentOf(t) {
  const watch = await t.watch();
  return {
    rows: await t.rows(),
    changes: (await t.changes()).map(({ kind, key, before, after }) => ({ kind, key, before, after })),
    statuses: (await collect(checksIn(t.world, watch))).map(({ status }) => status),
    values: (await collect(valuesOverTime(t.world, watch))).length,
  };
}

async function expectToGoOn(t, { after, subjects }) {
  for (let round = 0; round < 3; round++) {
    t.clock.advance(2 * HOUR);
    await t.runOnce();
  }
  const content = await contentOf(t);
  expect({ ...content, statuses: content.statuses.slice(-1) }).toEqual(after);
  expect([...t.notices, ...t.sent].map(({ subject }) => subject).sort()).toEqual(subjects);
}

describe.each(Object.entries(BARE))("format 1 on %s", (_backend, open) => {
  it.each(Object.entries(STORES))("opens whole, and goes on as its release would: %s", async (_name, store) => {
    const t = opened(await filled(await open(), store), store);
    expect(await contentOf(t)).toEqual(store.before);
    await expectToGoOn(t, store);
  });

  it("is taken up by a scheduler that nobody has read it before", async () => {
    await expectToGoOn(opened(await filled(await open(), SHOP), SHOP), SHOP);
  });

  it("loses nothing wherever its migration dies", async () => {
    let fatal = 0;
    for (let hasDied = true; hasDied; ) {
      const bare = await filled(await open(), SHOP);
      const dying = { ...bare };
      const revive = dieAtCall(dying, ++fatal);
      await opened(dying, SHOP)
        .watch()
        .catch((error) => expect(error.message).toBe("The process died."));
      hasDied = revive();
      await expectToGoOn(opened(bare, SHOP), SHOP);
    }
    expect(fatal).toBeGreaterThan(4);
  });

  it("is migrated once by two programs at a time", async () => {
    const bare = await filled(await open(), SHOP);
    const [one, other] = [opened(bare, SHOP), opened(bare, SHOP)];
    expect(await Promise.all([contentOf(one), contentOf(other)])).toEqual([SHOP.before, SHOP.before]);
    await expectToGoOn(one, SHOP);
  });

  it("keeps a backup up to date without force", async () => {
    const source = opened(await filled(await BARE.SQLite(), BACKED_UP), BACKED_UP);
    const backup = opened(await filled(await open(), BACKED_UP.backup), BACKED_UP);
    await source.check();
    expect(await copy(source, backup)).not.toHaveProperty("refusal");
    expect(await backup.changes()).toHaveLength(2);
  });
});

it.each(Object.entries(STORES))(
  "finds the same changes in format 1 without its snapshots: %s",
  async (_name, store) => {
    const files = Object.fromEntries(Object.entries(store.files).filter(([name]) => !name.startsWith("snapshots/")));
    const t = opened(await filled(await BARE.SQLite(), { ...store, files }), store);
    for (let round = 0; round < 3; round++) {
      t.clock.advance(2 * HOUR);
      await t.runOnce();
    }
    expect((await contentOf(t)).changes).toEqual(store.after.changes);
  },
);

it("keeps a watch's settings", async () => {
  const store = STORES["a repaired list of two pages, with a digest that waits"];
  expect((await opened(await filled(await BARE.SQLite(), store), store).watch()).settings).toMatchObject({
    cron: "0 * * * *",
    timezone: "Europe/London",
    tags: ["tea"],
    keepMs: 90 * 24 * HOUR,
    maxPages: 7,
    headers: ["X-Shop: north"],
  });
});
