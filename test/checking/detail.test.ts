import { describe, expect, it, vi } from "vitest";
import { HOUR, MINUTE } from "../support/clock.ts";
import { linesOf, page, pathOf, product, redesignedProduct, TEAS, told } from "../support/teas.ts";
import { detailWatch, events, statuses } from "../support/watches.ts";
import { lines, ORIGIN, testWorld } from "../support/world.ts";

const CUT = { ...TEAS, Oolong: "£8.90" };
const SENCHA = pathOf("Sencha");
const withoutPrice = (name: string) =>
  page(`<article><h2 class="heading">${name}</h2><p>Ask in the shop.</p></article>`);

it("reads many addresses with one wrapper", async () => {
  const t = await detailWatch();
  expect(t.added.summary).toMatchObject({ status: "ok", rows: 8, added: 0 });
  t.serve(product, CUT);
  expect(await t.check()).toMatchObject({ status: "ok", rows: 8, changed: 1 });
  expect(lines(await t.rows())).toEqual(linesOf(CUT));
  expect(await t.changes()).toMatchObject([{ kind: "changed", url: ORIGIN + pathOf("Oolong") }]);
});

it("leaves most of a long list of addresses to the scheduler, which never lists them all", async () => {
  const t = testWorld();
  const urls = Array.from({ length: 200 }, (_, index) => {
    t.pages[`/${index}`] = product(`Blend ${index}`, `£${index + 1}.50`);
    return `${ORIGIN}/${index}`;
  });
  expect(await t.add([{ name: "Blend 0", price: "£1.50" }], { urls })).toMatchObject({ unread: 147 });
  const list = vi.spyOn(t.world.table, "list");
  expect(await t.runOnce()).toHaveLength(147);
  expect(list.mock.calls.map(([partition]) => partition)).toEqual(["outlets"]);
  expect([(await t.rows()).length, await t.changes()]).toEqual([200, []]);
});

describe("a redesign of every page", () => {
  async function expectOneRepair(t) {
    expect((await t.watch()).versions.map(({ origin }) => origin)).toEqual(["added", "repaired"]);
    expect(lines(await t.rows())).toEqual(linesOf(CUT));
    expect(told(await t.changes())).toEqual(["changed Oolong £9.60 £8.90"]);
    expect([events(t), t.requests.length]).toEqual([["repaired"], 8]);
  }

  it("is repaired once by a command", async () => {
    const t = await detailWatch();
    t.serve(redesignedProduct, CUT);
    expect(await t.check()).toMatchObject({ status: "repaired", rows: 8, changed: 1 });
    await expectOneRepair(t);
  });

  it.each([1, 2])("is repaired once by a single run of the scheduler, on %i hosts", async (hosts) => {
    const t = await detailWatch((index) => `https://shop${index % hosts}.example`);
    t.serve(redesignedProduct, CUT);
    t.clock.advance(HOUR);
    expect(await t.runOnce()).toHaveLength(8);
    await expectOneRepair(t);
  });

  it("is reported for each page and announced once, when it cannot be repaired", async () => {
    const t = await detailWatch();
    t.serve(withoutPrice);
    t.clock.advance(HOUR);
    expect(statuses(await t.runOnce())).toEqual(Array(8).fill("broken"));
    expect([events(t), lines(await t.rows())]).toEqual([["broken"], linesOf()]);
  });
});

it("names the one page of many that fails, and the command that fixes it", async () => {
  const t = await detailWatch();
  t.pages[SENCHA] = withoutPrice("Sencha");
  const { reason } = await t.check();
  expect(reason).toMatch(/^On 1 of 8 pages, https:\/\/shop.example\/tea\/sencha: /);
  expect(reason).toContain(`"wrapwatch teach w --page 'https://shop.example/tea/sencha' --example ..."`);
});

describe("a product that is gone", () => {
  it.each([404, 410, { redirect: "/teas" }])(
    "is removed at the second sighting of %o, and may return",
    async (sign) => {
      const t = await detailWatch();
      t.pages["/teas"] = page('<h1>All teas</h1><a href="/green">Green</a><a href="/black">Black</a>');
      t.pages[SENCHA] = sign;
      expect(await t.check()).toMatchObject({ status: "unavailable", rows: 8, removed: 0 });
      expect(await t.check()).toMatchObject({ status: "ok", rows: 7, removed: 1 });
      expect(await t.check()).toMatchObject({ status: "ok", rows: 7, removed: 0 });
      t.serve(product);
      expect(await t.check()).toMatchObject({ status: "ok", rows: 8, added: 1 });
      expect(told(await t.changes())).toEqual(["removed Sencha £7.50", "added Sencha £7.50"]);
    },
  );

  it("is not removed after one sighting", async () => {
    const t = await detailWatch();
    t.pages[SENCHA] = [404, product("Sencha", "£7.50"), 404];
    for (let count = 0; count < 3; count++) await t.check();
    expect(await t.changes()).toEqual([]);
  });

  it("is an outage when all are gone at once", async () => {
    const t = await detailWatch();
    t.serve(() => 404);
    for (let count = 0; count < 4; count++) expect(await t.check()).toMatchObject({ status: "unavailable", rows: 8 });
    t.serve(product);
    await t.check();
    expect([events(t), await t.changes()]).toEqual([["unavailable", "recovered"], []]);
  });

  it.each([
    { rest: "gone too", answer: () => 404, status: "unavailable", news: [] },
    { rest: "there", answer: product, status: "ok", news: ["removed Sencha £7.50"] },
  ])("is judged by another page when none is due, and the rest are $rest", async ({ answer, status, news }) => {
    const t = await detailWatch();
    t.pages[SENCHA] = 404;
    t.clock.advance(HOUR);
    await t.runOnce();
    t.serve(answer);
    t.pages[SENCHA] = 404;
    t.clock.advance(5 * MINUTE);
    expect(statuses(await t.runOnce())).toEqual([status]);
    expect(told(await t.changes())).toEqual(news);
  });
});
