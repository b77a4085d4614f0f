import { describe, expect, it } from "vitest";
import { rollBack, unpin } from "../../shared/app/manage.ts";
import { replay } from "../../shared/app/replay.ts";
import { changePage, changesAcross, changesIn } from "../../shared/history/changes.ts";
import { recentHistories, valuesOverTime } from "../../shared/history/history.ts";
import { matchingRows, pickRow } from "../../shared/history/pick.ts";
import { selectWatches } from "../../shared/history/select.ts";
import { archivedBytes, provenanceOfChange } from "../../shared/history/source.ts";
import { chartPointsOf, trendsOf } from "../../shared/history/trend.ts";
import { collect } from "../../shared/streams.ts";
import { BACKENDS } from "../support/backends.ts";
import { listingSite } from "../support/listing-site.ts";
import { cards, EXAMPLES, TEAS, table, told } from "../support/teas.ts";
import { testWorld, withWatch } from "../support/world.ts";
import { minute, pastOf, story } from "./past.ts";

const { Sencha: _, ...WITHOUT_SENCHA } = TEAS;
const sencha = (price: string, more = {}) => cards({ ...TEAS, Sencha: price, ...more });

async function eventful(backend?) {
  const t = await withWatch({}, testWorld(backend));
  for (const page of [
    sencha("£6.50"),
    503,
    503,
    sencha("£6.50", { Oolong: "£9.00" }),
    cards({ ...WITHOUT_SENCHA, Oolong: "£9.00" }),
    sencha("£8.00"),
    sencha("£8.00"),
  ])
    await t.check(page);
  return t;
}

async function pagesOf(t, changeId: string) {
  const { watch, observation, before } = await provenanceOfChange(t.world, changeId);
  const textOf = async (one) =>
    one?.capture && Buffer.from(await archivedBytes(t.world, watch, one.capture)).toString();
  return { page: await textOf(observation), before: await textOf(before), url: observation.capture?.url };
}

it.each(BACKENDS)("tells a row's past, and pages through changes, on %s", async (_, open) => {
  const t = await eventful(await open());
  const watch = await t.watch();
  const past = await pastOf(t, "sencha");

  expect(story(past)).toEqual(["0 seen £7.50", "1 changed £6.50", "5 removed", "6 added £8.00"]);
  expect(past.gaps).toMatchObject([{ fromMs: minute(2), toMs: minute(4), status: "unavailable", checks: 2 }]);
  expect([past.fromMs, past.toMs]).toEqual([minute(0), minute(7)]);
  expect(story(await pastOf(t, "sencha", { sinceMs: minute(3), untilMs: minute(6) }))).toEqual([
    "1 changed £6.50",
    "5 removed",
  ]);

  for (const filter of [{}, { row: "sencha" }, { row: "o", kinds: ["changed"] }]) {
    const paged = [];
    for (let cursor: string | null | undefined; cursor !== null; ) {
      const page = await changePage(t.world, [watch], filter, { limit: 2, cursor });
      paged.push(...page.changes.map(({ change }) => change.id));
      cursor = page.cursor;
    }
    const ids = (await collect(changesIn(t.world, watch, filter))).map(({ id }) => id);
    expect(ids.length).toBeGreaterThan(1);
    expect(paged).toEqual(ids.sort().reverse());
  }
});

describe("changes", () => {
  it("are filtered by time, kind and row", async () => {
    const t = await eventful();
    const found = async (filter) => told(await collect(changesIn(t.world, await t.watch(), filter)));

    expect(await found({ sinceMs: minute(4), untilMs: minute(6) })).toEqual([
      "changed Oolong £9.60 £9.00",
      "removed Sencha £6.50",
    ]);
    expect(await found({ kinds: ["added", "removed"] })).toEqual(["removed Sencha £6.50", "added Sencha £8.00"]);
    expect(await found({ row: "OOL", sinceMs: minute(5) })).toEqual(["changed Oolong £9.00 £9.60"]);
    expect(await found({ row: "coffee" })).toEqual([]);
  });

  it("of several watches come in one order, and none is lost between pages where two watches tie", async () => {
    const t = await withWatch({ tags: ["tea"] });
    await t.add(EXAMPLES, { name: "v", tags: ["tea", "uk"] });
    for (const price of ["£6.50", "£7.00"]) {
      await t.check(sencha(price));
      t.clock.advance(-60_000);
      await t.check(undefined, "v");
    }
    const watches = await selectWatches(t.world, { tags: ["TEA"] });
    const all = await collect(changesAcross(t.world, watches));
    expect(all.map(({ watch, change }) => `${watch.name} ${change.after.price.text}`)).toEqual([
      "v £6.50",
      "w £6.50",
      "v £7.00",
      "w £7.00",
    ]);

    for (const filter of [{}, { row: "sencha" }]) {
      const paged = [];
      for (let cursor: string | null | undefined; cursor !== null && paged.length < 9; ) {
        const page = await changePage(t.world, watches, filter, { limit: 1, cursor });
        paged.push(page.changes[0].change.id);
        cursor = page.cursor;
      }
      expect(paged.sort()).toEqual(all.map(({ change }) => change.id).sort());
    }
    await expect(selectWatches(t.world, { tags: ["tee"] })).rejects.toThrow("The tags are tea, uk.");
  });
});

describe("a row", () => {
  it("is picked by its name in any case, by words of it, or by its id, also after it has gone", async () => {
    const t = await withWatch();
    await t.check(cards({ ...WITHOUT_SENCHA, "Assam Crème": "£5.00" }));
    const watch = await t.watch();
    const titles = async (typed) => (await matchingRows(t.world, watch, typed)).map(({ title }) => title).sort();

    expect(await Promise.all(["assam", "grey  EARL", "creme", "sench", "ass"].map(titles))).toEqual([
      ["Assam"],
      ["Earl Grey"],
      ["Assam Crème"],
      ["Sencha"],
      ["Assam", "Assam Crème"],
    ]);
    const refusal = await pickRow(t.world, watch, "ass").catch(({ message }) => message);
    expect(await titles(/(\S+) {2}Assam Crème/.exec(refusal)[1])).toEqual(["Assam Crème"]);
    await expect(pickRow(t.world, watch, undefined)).rejects.toThrow("has had 9 rows");
    await expect(pickRow(t.world, watch, "coffee")).rejects.toThrow("No row");
  });

  it("has no observation for a field that is ignored", async () => {
    const t = await withWatch({ ignore: ["price"] });
    await t.check(sencha("£6.50"));

    expect(story(await pastOf(t, "sencha"))).toEqual(["0 seen £7.50"]);
  });

  it("is among every row's values over time, with its baseline", async () => {
    const t = await eventful();
    const all = await collect(valuesOverTime(t.world, await t.watch()));

    expect(all.filter(({ kind }) => kind === "seen")).toHaveLength(8);
    expect(all.flatMap(({ changeId }) => changeId ?? []).sort()).toEqual(
      (await t.changes()).map(({ id }) => id).sort(),
    );
    expect(
      await collect(valuesOverTime(t.world, await t.watch(), { sinceMs: minute(5), untilMs: minute(6) })),
    ).toMatchObject([{ key: "Sencha", row: null }]);
  });
});

describe("a trend", () => {
  it("has holes where checks failed and while the row was gone", async () => {
    const t = await eventful();
    const past = await pastOf(t, "sencha");

    expect(chartPointsOf(past, "price", "GBP").map(({ size }) => size)).toEqual([7.5, 6.5, null, 6.5, null, 8]);
    const trend = {
      lowest: { size: 6.5, atMs: minute(1) },
      highest: { size: 8 },
      samples: [7.5, 6.5, null, null, 6.5, null, 8],
    };
    expect(trendsOf(past, "price", 7)).toMatchObject([trend]);
    expect(await recentHistories(t.world, await t.watch(), [past.ref])).toEqual([past]);
  });

  const pastWith = (...prices: [number, string, string][]) => ({
    observations: prices.map(([atMs, amount, currency]) => ({
      atMs,
      row: { price: { text: amount, amount, currency } },
    })),
    gaps: [],
    fromMs: 0,
    toMs: 100,
  });

  it("keeps currencies apart", () => {
    expect(trendsOf(pastWith([0, "10", "EUR"], [25, "12", "EUR"], [50, "2", "KWD"]), "price", 4)).toMatchObject([
      { currency: "KWD", lowest: { size: 2 }, highest: { size: 2 }, samples: [null, null, 2, 2] },
      { currency: "EUR", lowest: { size: 10 }, highest: { size: 12 }, samples: [10, 12, null, null] },
    ]);
  });

  it("shows a sale that is shorter than a sample", () => {
    const [{ samples }] = trendsOf(pastWith([0, "10", "EUR"], [30, "5", "EUR"], [31, "10", "EUR"]), "price", 4);

    expect(samples).toEqual([10, 5, 10, 10]);
  });
});

describe("the source of a change", () => {
  it("is the very page, and the one that gave the value before", async () => {
    const t = await eventful();
    const [changed] = await t.changes();

    expect(await pagesOf(t, changed.id)).toMatchObject({ page: sencha("£6.50"), before: cards() });
    await expect(provenanceOfChange(t.world, changed.id.replace(/-0/, "-1"))).rejects.toThrow("There is no change");
    await expect(provenanceOfChange(t.world, changed.id.slice(0, 30))).rejects.toThrow("not a change's id");
  });

  it("is the page of the list that the row was on, then and before", async () => {
    const t = await listingSite();
    await t.add();
    const [[name, old]] = t.shop.stock.splice(7, 1);
    t.shop.stock.splice(14, 0, [name, "£9.99"]);
    await t.check();
    const [change, other] = await t.changes();
    const { page, before, url } = await pagesOf(t, change.id);

    expect([url.slice(-6), other]).toEqual(["page=3", undefined]);
    expect(page).toContain(`${name}</h2><p class="price">£9.99`);
    expect(before).toContain(`${name}</h2><p class="price">${old}`);
  });

  it("follows a replay, as the history does", async () => {
    const t = await withWatch();
    await rollBack(t.world, "w", 1);
    const pages = [
      table({ ...TEAS, Sencha: "£5.95" }),
      table({ ...TEAS, Sencha: "£6.50" }),
      table({ ...TEAS, Sencha: "£6.50", Oolong: "£8.90" }),
    ];
    for (const page of pages.slice(0, 2)) await t.check(page);
    await unpin(t.world, "w");
    await t.check(pages[2]);
    expect(story(await pastOf(t, "sencha"))).toEqual(["0 seen £7.50", "3 changed £6.50"]);
    await replay(t.world, "w");

    expect(story(await pastOf(t, "sencha"))).toEqual(["0 seen £7.50", "1 changed £5.95", "2 changed £6.50"]);
    expect(await Promise.all((await t.changes()).map(({ id }) => pagesOf(t, id)))).toMatchObject([
      { page: pages[0], before: cards() },
      { page: pages[1], before: pages[0] },
      { page: pages[2], before: cards() },
    ]);
  });
});
