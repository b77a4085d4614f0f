import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { applyEdit, planEdit } from "../../shared/app/edit.ts";
import { removeWatch, rollBack, unpin } from "../../shared/app/manage.ts";
import { replay } from "../../shared/app/replay.ts";
import { folderDestination } from "../../shared/backends/local/folder-destination.ts";
import { exportDaily } from "../../shared/exports/daily.ts";
import { exportPartitions } from "../../shared/exports/partitions.ts";
import { recentChecks } from "../../shared/history/changes.ts";
import { sweep } from "../../shared/retention/sweep.ts";
import { DAY_MS } from "../../shared/time.ts";
import { blocksOf } from "../docs/pages.ts";
import { HOUR } from "../support/clock.ts";
import { cards, EXAMPLES, only, pathOf, product, TEAS, table, WALL } from "../support/teas.ts";
import { detailWatch, listingWatch } from "../support/watches.ts";
import { temporaryFolder } from "../support/world.ts";
import { duck } from "./duck.ts";

const MANUAL_SQL = blocksOf("docs/reference/exports.md", "sql");

const sencha = (price) => ({ ...TEAS, Sencha: `£${price}` });

/** A test world, whose clock starts on 1 January, with a folder that it exports to and DuckDB on that folder. */
async function exporting(start = listingWatch()) {
  const t = await start;
  const folder = temporaryFolder();
  const real = folderDestination(folder);
  const writes = [];
  const write = (name, bytes) => real.write(name, bytes).finally(() => writes.push(name));
  const destination = { ...real, write };
  const sql = await duck(folder);
  const from = (name) => `FROM read_parquet('${name}/*/*/*.parquet', hive_partitioning = true)`;
  return {
    ...t,
    folder,
    destination,
    writes,
    sql,
    from,
    daily: (hasTime = () => true) => exportDaily(t.world, destination, hasTime),
    /** Checks once on each of as many days, and stops on the day after. */
    async days(...pages) {
      for (const page of pages) {
        await t.check(page);
        t.clock.advance(DAY_MS);
      }
    },
    changed: async () =>
      (
        await sql(`SELECT day(day) || ' ' || title || ' ' || after_price::DECIMAL(9,2) ${from("changes")} ORDER BY 1`)
      ).flat(),
    stood: async (title = "Sencha") =>
      (
        await sql(
          `SELECT day(day) || ' ' || price::DECIMAL(9,2) || ' ' || status ${from("snapshots")} WHERE title = '${title}' ORDER BY 1`,
        )
      ).flat(),
    manifest: async () => JSON.parse(await real.read(`manifests/${(await t.watch()).id}.json`)),
  };
}

const rename = async (t, name) => applyEdit(t.world, await planEdit(t.world, await t.watch(), { name }));

const pence = (values) => values.reduce((sum, value) => sum + Math.round(Number(value?.amount ?? 0) * 100), 0);

it("gives DuckDB the same totals as the store, for watches with different fields", async () => {
  const t = await exporting();
  await t.add(
    EXAMPLES.map(({ name, price }) => ({ tea: name, cost: price })),
    { name: "other" },
  );
  const stocks = [
    sencha("5.95"),
    { ...sencha("6.10"), Chai: "£2.05" },
    only("Assam", "Oolong", "Matcha", "Rooibos", "Sencha"),
  ];
  for (const stock of stocks) {
    t.clock.advance(DAY_MS);
    await t.check(cards(stock));
    await t.check(undefined, "other");
  }
  for (const name of ["w", "other"]) await exportPartitions(t.world, await t.watch(name), t.destination);

  for (const [name, field] of [
    ["w", "price"],
    ["other", "cost"],
  ]) {
    const [changes, rows] = [await t.changes(name), await t.rows(name)];
    const totals =
      "count(*)::INT, count(DISTINCT change_id)::INT, (sum(before_price) * 100)::INT, (sum(after_price) * 100)::INT";
    expect(changes).toHaveLength(8);
    expect(await t.sql(`SELECT ${totals} ${t.from("changes")} WHERE watch = '${name}'`)).toEqual([
      [8, 8, pence(changes.map(({ before }) => before?.[field])), pence(changes.map(({ after }) => after?.[field]))],
    ]);
    expect(
      await t.sql(
        `SELECT count(*)::INT, (sum(price) * 100)::INT ${t.from("snapshots")} WHERE watch = '${name}' AND day = '2030-01-04'`,
      ),
    ).toEqual([[rows.length, pence(rows.map((row) => row[field]))]]);
  }
});

it("writes the manifest last, and doubles nothing when it is run again", async () => {
  const t = await exporting();
  await t.days(cards(sencha("5.95")));
  expect(await t.daily()).toEqual({ exported: 1, left: 0 });
  expect(t.writes.map((name) => name.split("/")[0])).toEqual(["changes", "snapshots", "watches", "manifests"]);

  expect([await t.daily(), t.writes.length]).toEqual([{ exported: 0, left: 0 }, 4]);
  rmSync(join(t.folder, "manifests"), { recursive: true });
  await t.daily();
  expect([await t.changed(), await t.stood()]).toEqual([["1 Sencha 5.95"], ["1 5.95 ok"]]);
});

it("completes today's files at the next run, and leaves the others alone", async () => {
  const t = await exporting();
  const run = async () => (await exportPartitions(t.world, await t.watch(), t.destination)).files;
  await t.days(cards(sencha("5.95")));
  await t.check(cards(sencha("6.00")));
  expect([await run(), await run()]).toEqual([4, 0]);

  await t.check(cards(sencha("6.50")));
  expect([await run(), await t.stood()]).toEqual([2, ["1 5.95 ok", "2 6.50 ok"]]);
  expect(await t.changed()).toEqual(["1 Sencha 5.95", "2 Sencha 6.00", "2 Sencha 6.50"]);
});

describe("a missed day", () => {
  it("gets its own changes, rows and health", async () => {
    const t = await exporting();
    await t.days(cards());
    await t.daily();
    await t.days(cards(sencha("5.95")), WALL, cards(sencha("6.50")), cards(sencha("6.50")));
    await t.check(cards(sencha("9.00")));
    await t.daily();

    expect(await t.changed()).toEqual(["2 Sencha 5.95", "4 Sencha 6.50"]);
    expect(await t.stood()).toEqual(["1 7.50 ok", "2 5.95 ok", "3 5.95 unavailable", "4 6.50 ok", "5 6.50 ok"]);
  });

  it("gets the rows of each of many pages, under the ids that their changes have", async () => {
    const t = await exporting(detailWatch());
    await t.check();
    t.clock.advance(DAY_MS);
    await t.daily();
    for (const price of ["£5.95", "£6.50"]) {
      t.pages[pathOf("Sencha")] = product("Sencha", price);
      await t.days(undefined);
    }
    await t.daily();

    expect(await t.stood()).toEqual(["1 7.50 ok", "2 5.95 ok", "3 6.50 ok"]);
    expect(await t.stood("Oolong")).toEqual(["1 9.60 ok", "2 9.60 ok", "3 9.60 ok"]);
    expect(
      await t.sql(`SELECT DISTINCT title ${t.from("snapshots")} WHERE row_id IN (SELECT row_id ${t.from("changes")})`),
    ).toEqual([["Sencha"]]);
  });

  it("gets its rows from the history, if a sweep has taken them from the archive", async () => {
    const t = await exporting();
    await t.days(cards());
    await t.daily();
    await t.days(cards({ ...only("Assam", "Oolong", "Matcha", "Rooibos", "Darjeeling"), Sencha: "£5.95" }));
    const [{ snapshot }] = await recentChecks(t.world, await t.watch(), 1);
    await t.days(cards(sencha("6.50")));
    await sweep(t.world);
    await t.world.archive.delete([`snapshots/${(await t.watch()).id}/${snapshot}.gz`]);
    await t.daily();

    expect(await t.stood()).toEqual(["1 7.50 ok", "2 5.95 ok", "3 6.50 ok"]);
    expect(await t.stood("Earl Grey")).toEqual(["1 4.80 ok", "3 4.80 ok"]);
  });
});

it("takes in a check that commits after the export, with a time before midnight", async () => {
  const t = await exporting();
  t.clock.advance(DAY_MS - HOUR);
  const { put } = t.world.archive;
  t.world.archive = {
    ...t.world.archive,
    async put(name, bytes) {
      if (name.startsWith("snapshots/")) {
        t.clock.advance(2 * HOUR);
        await t.daily();
        expect(await t.stood()).toEqual(["1 7.50 ok"]);
      }
      await put(name, bytes);
    },
  };
  await t.check(cards(sencha("5.95")));
  t.clock.advance(DAY_MS);
  await t.daily();

  expect([await t.changed(), await t.stood()]).toEqual([["1 Sencha 5.95"], ["1 5.95 ok", "2 5.95 ok"]]);
});

describe("a replay into past days", () => {
  async function replayedLongAfter() {
    const t = await exporting();
    await t.days(cards(sencha("7.00")), cards(sencha("6.80")));
    await rollBack(t.world, "w", 1);
    await t.days(table(sencha("5.95")));
    await unpin(t.world, "w");
    await t.days(table(sencha("5.95")));
    t.clock.advance(10 * DAY_MS);
    await t.daily();
    expect(await t.changed()).toEqual(["1 Sencha 7.00", "2 Sencha 6.80", "4 Sencha 5.95"]);
    await replay(t.world, "w");
    t.clock.advance(DAY_MS);
    return t;
  }
  const MOVED = ["1 Sencha 7.00", "2 Sencha 6.80", "3 Sencha 5.95"];

  it("moves the change to its day at the next run", async () => {
    const t = await replayedLongAfter();
    await t.daily();

    expect([await t.changed(), Object.keys((await t.manifest()).changes).length]).toEqual([MOVED, 3]);
  });

  it("is reached in turns when the history is too long for one run", async () => {
    const t = await replayedLongAfter();
    const seen = [];
    for (let run = 0; run < 3; run++) {
      await exportPartitions(t.world, await t.watch(), t.destination, { mostAudited: 1 });
      seen.push((await t.changed()).at(-1));
    }

    expect([seen, await t.changed()]).toEqual([["4 Sencha 5.95", "4 Sencha 5.95", "3 Sencha 5.95"], MOVED]);
  });
});

it("keeps one history through a rename, and keeps the files of a removed watch", async () => {
  const t = await exporting();
  await t.days(cards(sencha("5.95")));
  await t.daily();
  await t.days(cards(sencha("6.50")));
  await rename(t, "teas");
  await t.daily();
  await removeWatch(t.world, "teas");
  t.clock.advance(DAY_MS);
  await t.daily();

  expect(
    await t.sql(
      `SELECT c.watch, w.watch FROM (${t.from("changes")}) c JOIN 'watches/*.parquet' w USING (watch_id) ORDER BY day`,
    ),
  ).toEqual([
    ["w", "teas"],
    ["teas", "teas"],
  ]);
});

it("deletes nothing of a watch that is removed while it is exported", async () => {
  const t = await exporting();
  await t.days(cards(sencha("5.95")));
  await t.daily();
  t.clock.advance(DAY_MS);
  const { list } = t.world.table;
  t.world.table = {
    ...t.world.table,
    async *list(partition, range) {
      if (partition.startsWith("changes#") && range?.between) await removeWatch(t.world, "w");
      yield* list(partition, range);
    },
  };

  expect([await t.daily(), await t.changed()]).toEqual([{ exported: 0, left: 0 }, ["1 Sencha 5.95"]]);
});

describe("with many watches", () => {
  async function three() {
    const t = await exporting();
    for (const name of ["x", "y"]) await t.add(EXAMPLES, { name });
    for (const price of ["5.95", "6.50", "7.00"]) {
      for (const name of ["w", "x", "y"]) await t.check(cards(sencha(price)), name);
      t.clock.advance(DAY_MS);
    }
    return t;
  }

  it("goes on where a run that had no time stopped", async () => {
    const t = await three();
    const results = [];
    while (results.at(-1)?.left !== 0 && results.length < 20) {
      const most = t.writes.length + 2;
      results.push(await t.daily(() => t.writes.length < most));
    }
    const days = t.writes.filter((name) => name.includes("day="));

    expect([results[0].left, results.at(-1).left]).toEqual([3, 0]);
    expect([(await t.changed()).length, days.length, new Set(days).size]).toEqual([9, 12, 12]);
  });

  it("fails if the last run of the day has not caught up", async () => {
    const t = await three();
    t.clock.advance(23 * HOUR);

    await expect(t.daily(() => false)).rejects.toThrow("not enough to export every watch");
  });

  it.each([
    ['{"format":2}', "newer wrapwatch"],
    ["{", "is damaged"],
  ])("leaves the manifest %s untouched, and exports the other watches", async (content, message) => {
    const t = await three();
    const name = `manifests/${(await t.watch()).id}.json`;
    await t.destination.write(name, [Buffer.from(content)]);

    await expect(t.daily()).rejects.toThrow(new RegExp(`"w" was not exported: .*${message}`));
    expect([await t.destination.read(name), (await t.changed()).length]).toEqual([content, 6]);
  });
});

it("lets a query skip other watches' files, and keeps an id that looks like a number", async () => {
  const t = await exporting();
  await t.days(cards(sencha("5.95")));
  await t.daily();
  const day = join(t.folder, "changes", "day=2030-01-01");
  renameSync(join(day, `watch_id=${(await t.watch()).id}`), join(day, "watch_id=1234567890123456"));
  await t.destination.write("changes/day=2030-01-01/watch_id=9234567890123456/data.parquet", [
    Buffer.from("unreadable"),
  ]);
  await t.sql(MANUAL_SQL[0].replaceAll("'lake/", `'`));

  expect(await t.sql("SELECT watch_id FROM changes WHERE watch_id = '1234567890123456'")).toEqual([
    ["1234567890123456"],
  ]);
  await expect(t.sql("SELECT title FROM changes")).rejects.toThrow(/9234567890123456/);
});

it("answers queries through the manual's views", async () => {
  const t = await exporting();
  await t.days(cards(sencha("5.95")));
  await t.daily();
  await t.days(cards({ ...sencha("6.50"), Chai: "£2.05" }));
  await rename(t, "teas");
  await t.daily();
  const [views, ...shown] = MANUAL_SQL;
  const queries = [
    "SELECT day, title, before_price, after_price, after_currency FROM changes WHERE after_price < before_price",
    ...shown,
    "SELECT watch, currency, count(*), min(price), max(price) FROM snapshots WHERE day = '2030-01-02' GROUP BY ALL",
    "SELECT title, json_extract_string(after_fields, '$.price.text') FROM changes WHERE kind = 'added'",
  ];
  await t.sql(views.replaceAll("'lake/", `'`));
  const answers = [];
  for (const query of queries) answers.push((await t.sql(query)).map((row) => row.join("|").replace(/000000\b/g, "")));

  expect(answers).toEqual([
    ["2030-01-01|Sencha|7.50|5.95|GBP"],
    ["2030-01-01|5.95|GBP", "2030-01-02|6.50|GBP"],
    ["teas|GBP|9|2.05|15.25"],
    ["Chai|£2.05"],
  ]);
});
