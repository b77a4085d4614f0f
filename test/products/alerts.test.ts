import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { editCatalog, reportScheduleOf } from "../../shared/app/catalog.ts";
import { checkNow } from "../../shared/app/check.ts";
import { exportCatalog, folderDestination } from "../../shared/app/exports.ts";
import { copyCatalog, copyWatches } from "../../shared/app/operations.ts";
import { collect } from "../../shared/streams.ts";
import { DAY_MS, HOUR_MS } from "../../shared/time.ts";
import { BACKENDS } from "../support/backends.ts";
import { dieAtCall } from "../support/dying.ts";
import { HOOK, productPage, retailer } from "../support/retailer.ts";
import { refusalOf, temporaryFolder } from "../support/world.ts";

const SHEET = "SKU,Name,Price,MAP,A,B\nK1,Steel kettle,40,36,https://a.example/a,https://b.example/b";
const kettle = (price, more = {}) => productPage({ name: "Steel kettle", price, ...more });
const SOLD_OUT = kettle(45, { isSoldOut: true });

async function ruled(when, { a = 45, b = 45, backend = undefined, ...choices } = {}) {
  const t = retailer(backend);
  const show = (pages) => {
    for (const [shop, page] of Object.entries(pages))
      t.pages[`/${shop}`] = typeof page === "number" && page < 400 ? kettle(page) : page;
  };
  show({ a, b });
  await t.load(SHEET, { when: [when].flat(), notify: [HOOK], ...choices });
  return {
    ...t,
    show,
    /** For each step, the shops that an alert named. */
    async told(...steps) {
      const told = [];
      for (const pages of steps) {
        show(pages);
        told.push((await t.round("a.example", "b.example")).map(({ url }) => url.at(-1)).join());
      }
      return told;
    },
  };
}

describe("a rule across shops", () => {
  it.each([
    ["undercut", [{ a: 40 }, { a: 39 }, { a: 38 }, { b: 39 }, { a: 41 }, { a: 39 }], ["", "a", "", "b", "", "a"]],
    ["undercut by 5%", [{ a: 38.01 }, { a: 38 }, { a: 30 }], ["", "a", ""]],
    ["undercut by 3 EUR", [{ a: 38 }, { a: 37 }], ["", "a"]],
    ["below map", [{ a: 36 }, { a: 35 }, { a: 34 }, { b: 35 }], ["", "a", "", "b"]],
    ["no longer cheapest", [{ a: 39 }, { b: 38 }, { a: 45, b: 45 }, { b: 39 }], ["a", "", "", "b"]],
    [
      "only seller in stock",
      [{ a: SOLD_OUT }, { b: SOLD_OUT }, {}, { a: 45 }, { a: SOLD_OUT }],
      ["", "b", "", "", "a"],
    ],
    ["cheapest below 30", [{ a: 30 }, { a: 29 }, { b: 28 }], ["", "a", ""]],
  ])("%s fires once each time that it comes true", async (rule, steps, expected) => {
    expect(await (await ruled(rule)).told(...steps)).toEqual(expected);
  });

  it("is silent on how things stood at the import, through an outage, and on a sold-out price", async () => {
    const t = await ruled("undercut", { a: 30 });
    expect(t.sent).toEqual([]);
    expect(await t.told({ b: 44 }, { a: 503, b: 43 }, { a: 29 }, { b: kettle(20, { isSoldOut: true }) })).toEqual([
      "",
      "",
      "",
      "",
    ]);
  });

  it("fires when we raise our own price", async () => {
    const t = await ruled("undercut", { a: 42 });
    await t.load(SHEET.replace(",40,", ",43,"));
    expect(t.sent).toMatchObject([{ lines: [{ moves: [{ field: "our price" }], rules: ["undercut"] }] }]);
  });

  it("does not fire for a move of the exchange rate alone", async () => {
    const rates = (GBP) => ({ source: "ours", day: null, perUnit: { EUR: "1", GBP } });
    const t = await ruled("undercut", { a: kettle(34, { currency: "GBP" }), rates: rates("0.84") });
    await editCatalog(t.world, { rates: rates("0.86") });
    expect(await t.told({ b: 44 }, { a: kettle(30, { currency: "GBP" }) })).toEqual(["", "a"]);
  });

  it("is told once, wherever its worker dies", async () => {
    for (let fatal = 1, hasDied = true; hasDied; fatal += 2) {
      const t = await ruled("undercut");
      t.show({ a: 39 });
      await checkNow(t.world, "a.example");
      const revive = dieAtCall(t.world, fatal);
      await t.round().catch(() => {});
      hasDied = revive();
      await t.round();
      expect(new Set(t.sent.map(({ id }) => id)).size).toBe(1);
    }
  }, 120_000);

  it("serves someone who wants one product from any of several shops", async () => {
    const t = retailer();
    Object.assign(t.pages, { "/a": kettle(320), "/b": kettle(310) });
    await t.add([], {
      urls: ["https://a.example/a", "https://b.example/b"],
      when: ["cheapest below 300"],
      notify: [HOOK],
    });
    const counts = [];
    for (const pages of [{ "/a": kettle(305) }, { "/a": kettle(299) }, { "/b": kettle(280) }]) {
      Object.assign(t.pages, pages);
      counts.push((await t.round("w")).length);
    }
    expect(counts).toEqual([0, 1, 0]);
  });

  it("is refused where it cannot fire", async () => {
    const t = await ruled("undercut");
    expect(await refusalOf(editCatalog(t.world, { when: ["price down"] }))).toContain("The rules across shops are");
    expect(await refusalOf(t.add([], { urls: ["https://a.example/a"], when: ["undercut"] }))).toContain("catalog edit");
  });
});

describe.each(BACKENDS)("the catalogue on %s", (_, open) => {
  const daily = (more) => reportScheduleOf({ at: "07:30", timezone: "UTC", notify: [HOOK], ...more }, undefined);

  it("alerts, and sends one report a day, from the scheduler", async () => {
    const t = await ruled("undercut", { backend: await open() });
    const folder = temporaryFolder();
    t.world.destinationAt = async (place) => folderDestination(place);
    await editCatalog(t.world, { schedule: daily({ out: [folder] }) });
    t.show({ a: 39 });
    for (const hours of [7, 1, 1]) {
      t.clock.advance(hours * HOUR_MS);
      await t.runOnce();
    }
    expect(t.sent).toMatchObject([
      { event: "changes" },
      { event: "report", subject: "Undercut on 1 of 1 product", lines: [{ rules: ["newly undercut"] }] },
    ]);
    const names = ["report-2030-01-01.html", "report-2030-01-01.xlsx"];
    expect([t.sent[1].attachments.map(({ name }) => name).sort(), readdirSync(folder)]).toEqual([names, names]);
    t.clock.advance(5 * DAY_MS);
    await t.runOnce();
    expect(t.sent).toHaveLength(3);
  });

  it("goes over with a move, and only one side then reports", async () => {
    const [from, to] = [await ruled("undercut", { a: 39 }), retailer(await open())];
    await editCatalog(from.world, { schedule: daily() });
    await collect(copyWatches(from.world, to.world, { all: true }, { move: true }));
    await copyCatalog(from.world, to.world, { move: true });
    Object.assign(to.pages, from.pages);
    expect((await to.report()).lines).toMatchObject([{ lowest: { amount: "39.00" } }]);
    for (const side of [from, to]) {
      side.clock.advance(8 * HOUR_MS);
      await side.runOnce();
    }
    expect([from.sent, to.sent]).toMatchObject([[], [{ event: "report" }]]);
  });
});

it("tells the owner when a report cannot be written", async () => {
  const t = await ruled("undercut");
  await editCatalog(t.world, {
    schedule: reportScheduleOf({ at: "1", timezone: "UTC", out: ["/reports"] }, undefined),
  });
  t.clock.advance(2 * HOUR_MS);
  await t.runOnce();
  expect(t.notices).toMatchObject([{ text: expect.stringContaining("could not be written to /reports") }]);
});

it("backs a catalogue up paused, and replaces no other", async () => {
  const [ours, backup, other] = [await ruled("undercut"), retailer(), await ruled("undercut")];
  expect(await copyCatalog(ours.world, backup.world, {})).toMatchObject({ hasCatalog: true, isPaused: true });
  expect(await refusalOf(copyCatalog(ours.world, other.world, {}))).toContain("a catalogue of its own");
});

it("exports a day's products and offers once", async () => {
  const [t, folder] = [await ruled("undercut"), temporaryFolder()];
  const exported = () => exportCatalog(t.world, folderDestination(folder), t.clock.nowMs(), true);
  expect([await exported(), await exported()]).toEqual([true, false]);
  const { asyncBufferFromFile, parquetReadObjects } = await import("hyparquet");
  const offers = await parquetReadObjects({
    file: await asyncBufferFromFile(`${folder}/offers/day=2030-01-01/data.parquet`),
  });
  expect(offers.map(({ sku, shop, price }) => [sku, shop, Math.round(price)])).toEqual([
    ["K1", "a.example", 45],
    ["K1", "b.example", 45],
  ]);
});
