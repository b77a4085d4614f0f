import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { readSheet } from "read-excel-file/node";
import { describe, expect, it } from "vitest";
import { exportable, exportOf } from "../../shared/exports/stream.ts";
import { MINUTE } from "../support/clock.ts";
import { commandLine, EXAMPLE_FLAGS } from "../support/command.ts";
import { startShop } from "../support/shop.ts";
import { cards, TEAS } from "../support/teas.ts";
import { listingWatch } from "../support/watches.ts";

const START_MS = Date.UTC(2030, 0, 1);

/** Sencha is cut at 00:01 and again at 00:02, when Matcha goes. */
async function withHistory() {
  const t = await listingWatch();
  const { Matcha: _, ...rest } = TEAS;
  await t.check(cards({ ...TEAS, Sencha: "£6.50" }));
  await t.check(cards({ ...rest, Sencha: "£5.95" }));
  const records = async (data, period?) => {
    const { bytes } = await exportOf(t.world, await t.watch(), { data, period, format: "jsonl" });
    return (await text(bytes))
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  };
  return { ...t, records };
}

const pricesOf = (records, name) =>
  records
    .filter(({ title }) => title === name)
    .map(({ seen_at, kind, price }) => `${seen_at.slice(11, 16)} ${kind} ${price}`);

describe("price history", () => {
  it("begins with the baseline, and ends a row that goes", async () => {
    const prices = await (await withHistory()).records("prices");

    expect(pricesOf(prices, "Sencha")).toEqual(["00:00 seen 7.50", "00:01 changed 6.50", "00:02 changed 5.95"]);
    expect(pricesOf(prices, "Matcha")).toEqual(["00:00 seen 15.25", "00:02 removed null"]);
    expect(prices).toHaveLength(11);
  });

  it("begins a period with the prices that stood then", async () => {
    const t = await withHistory();
    const prices = await t.records("prices", { sinceMs: START_MS + 2 * MINUTE });
    const later = await t.records("prices", { sinceMs: START_MS + 3 * MINUTE });

    expect(pricesOf(prices, "Sencha")).toEqual(["00:01 changed 6.50", "00:02 changed 5.95"]);
    expect([pricesOf(later, "Assam"), pricesOf(later, "Matcha"), later.length]).toEqual([["00:00 seen 4.20"], [], 7]);
  });

  it("passes over a watch without prices, and refuses if it is the only one", async () => {
    const t = await listingWatch();
    const { watch } = await t.add([{ name: "Assam" }, { name: "Sencha" }], { name: "names" });
    const request = { data: "prices", format: "csv" };

    expect(await exportable(t.world, [watch, await t.watch()], request)).toMatchObject([{ name: "w" }]);
    await expect(exportable(t.world, [watch], request)).rejects.toThrow('"names" records no price');
  });
});

it("exports the changes of a period", async () => {
  const t = await withHistory();

  expect(await t.records("changes", { untilMs: START_MS + 2 * MINUTE })).toMatchObject([
    {
      changed_at: "2030-01-01T00:01:00.000Z",
      row_key: "Sencha",
      before_price: "7.50",
      after_price: "6.50",
      after_price_currency: "GBP",
    },
  ]);
});

describe("the command", () => {
  async function watching() {
    const [shop, cli] = [await startShop(), commandLine()];
    await cli.run("add", "teas", shop.url, ...EXAMPLE_FLAGS, "--delay", "0");
    return cli;
  }

  it("replaces its own file, and another's only by force", async () => {
    const cli = await watching();
    const file = join(cli.folder, "out", "teas-rows.csv");
    const run = (...more) => cli.run("export", "teas", "--out", "out", ...more);
    await run();
    expect(await run()).toMatchObject({ status: 0, out: expect.stringContaining("teas-rows.csv: 8 rows\n") });

    writeFileSync(file, "my notes");
    expect(await run()).toMatchObject({ status: 2, err: expect.stringContaining("changed since it was exported") });
    expect(readFileSync(file, "utf8")).toBe("my notes");
    await run("--force");
    expect(readFileSync(file, "utf8")).toContain("\r\nAssam,4.20,GBP,http://127.0.0.1");

    writeFileSync(join(cli.folder, "out", "teas-rows.jsonl"), "mine");
    expect(await run("--format", "jsonl")).toMatchObject({
      status: 2,
      err: expect.stringContaining("not exported from this store"),
    });
  });

  it("writes to standard output, and in partitions", async () => {
    const cli = await watching();
    const [piped, parted] = await Promise.all([
      cli.run("export", "teas", "--dialect", "plain", "--out", "-"),
      cli.run("export", "--all", "--partitioned", "--out", "lake"),
    ]);

    expect(piped.out).toMatch(/^name,price,price_currency,_page\nAssam,4.20,GBP,/);
    expect([parted.status, readdirSync(join(cli.folder, "lake"))]).toEqual([0, ["manifests", "snapshots", "watches"]]);
  });

  it("writes one workbook for all, now or on a schedule that it lists and removes", async () => {
    const cli = await watching();
    const added = await cli.run("exports", "add", "daily", "--all", "--prices", "--out", "daily.xlsx", "--at", "6");
    const ran = await Promise.all([
      cli.run("export", "--all", "--out", "now.xlsx"),
      cli.run("exports", "run", "daily"),
    ]);
    const rowOf = async (name) => (await readSheet(join(cli.folder, name)))[1];

    expect([added, ...ran].map(({ status }) => status)).toEqual([0, 0, 0]);
    expect((await rowOf("now.xlsx")).slice(0, 4)).toEqual(["teas", "Assam", 4.2, "GBP"]);
    expect(await rowOf("daily.xlsx")).toContainEqual(expect.any(Date));
    expect(await cli.records("exports", "list")).toMatchObject([{ name: "daily", choices: { cron: "0 6 * * *" } }]);
    expect((await cli.run("exports", "remove", "daily")).status).toBe(0);
  });

  it.each([
    [["--since", "7d"], "Give --changes or --prices"],
    [["--out", "teas.xls"], "End it in .csv or .jsonl or .parquet or .xlsx."],
    [["--out", "teas.csv", "--format", "xlsx"], "End it in .xlsx."],
    [["--out", "s3:/bucket"], "neither a folder nor"],
    [["--partitioned", "--format", "csv"], "writes Parquet"],
  ])("refuses %j before it opens the store", async (args, message) => {
    const cli = commandLine();

    expect(await cli.run("export", "teas", ...args)).toMatchObject({
      status: 2,
      err: expect.stringContaining(message),
    });
    expect(readdirSync(cli.folder)).toEqual([]);
  });
});
