import { describe, expect, it, vi } from "vitest";
import { checkJob } from "../../shared/checking/check.ts";
import { setPaused, targetRecordsOf } from "../../shared/store/jobs.ts";
import { HOUR } from "../support/clock.ts";
import { cards, linesOf, only, TEAS, table, told, WALL } from "../support/teas.ts";
import { duringNextFetch, listingWatch, statuses } from "../support/watches.ts";
import { lines } from "../support/world.ts";

const { Assam: _, ...REST } = TEAS;
const LATER = { ...REST, Sencha: "£5.95", Lapsang: "£6.30" };
const NEWS = ["changed Sencha £7.50 £5.95", "added Lapsang £6.30", "removed Assam £4.20"];

it("commits one of two racing checks", async () => {
  const t = await listingWatch();
  t.pages["/"] = cards(LATER);
  const watch = await t.watch();
  const [record] = await targetRecordsOf(t.world.table, watch.id);
  const results = await Promise.all([1, 2].map(() => checkJob(t.world, watch, record, {})));
  expect(results.filter(Boolean)).toHaveLength(1);
  expect(told(await t.changes())).toEqual(NEWS);
});

it("commits nothing for a watch that is paused in mid-check", async () => {
  const t = await listingWatch();
  t.pages["/"] = cards(LATER);
  t.clock.advance(HOUR);
  duringNextFetch(t, () => setPaused(t.world, "w", true));
  expect(await t.runOnce()).toEqual([]);
  expect([t.requests.length, await t.changes()]).toEqual([1, []]);
});

it("archives nothing for a page that has not changed", async () => {
  const t = await listingWatch();
  const put = vi.spyOn(t.world.archive, "put");
  expect(await t.check()).toEqual({ status: "ok", rows: 8, added: 0, removed: 0, changed: 0, unsure: 0, reason: null });
  expect(put).not.toHaveBeenCalled();
});

it.each([503, WALL])("changes no row when there is no usable page", async (page) => {
  const t = await listingWatch();
  expect(await t.check(page)).toMatchObject({ status: "unavailable", rows: 8, removed: 0 });
  expect([lines(await t.rows()), await t.changes()]).toEqual([linesOf(), []]);
});

describe("a second fetch", () => {
  const few = only("Assam", "Sencha", "Oolong");
  const hundredfold = Object.fromEntries(Object.entries(TEAS).map(([name, price]) => [name, price.replace(".", "")]));

  it("confirms a mass removal", async () => {
    const t = await listingWatch();
    const reason = expect.stringContaining("A second fetch confirmed it.");
    expect(await t.check(cards(few))).toMatchObject({ status: "ok", rows: 3, removed: 5, reason });
    expect(t.requests).toHaveLength(2);
  });

  it.each([
    ["a mass removal", few],
    ["a hundredfold move", { ...TEAS, Sencha: "£750.00" }],
    ["a hundredfold move of every price", hundredfold],
  ])("dismisses %s that has passed", async (_name, stock) => {
    const t = await listingWatch();
    await t.check([cards(stock), cards()]);
    expect([lines(await t.rows()), await t.changes()]).toEqual([linesOf(), []]);
  });

  it("confirms a hundredfold move", async () => {
    const t = await listingWatch();
    expect(await t.check(cards({ ...TEAS, Sencha: "£750.00" }))).toMatchObject({ status: "ok", changed: 1 });
    expect(t.requests).toHaveLength(2);
  });

  it.each([
    ["other rows", few, only("Rooibos", "Matcha", "Darjeeling")],
    ["another leap", { ...TEAS, Sencha: "£750.00" }, { ...TEAS, Oolong: "£960.00" }],
  ])("believes neither fetch when the second has %s", async (_name, first, second) => {
    const t = await listingWatch();
    const reason = expect.stringContaining("Two fetches disagreed");
    expect(await t.check([cards(first), cards(second)])).toMatchObject({ status: "unavailable", rows: 8, reason });
  });

  it("follows a repair within the same single run", async () => {
    const t = await listingWatch();
    t.pages["/"] = table(only("Assam", "Sencha", "Oolong", "Matcha"));
    t.clock.advance(HOUR);
    duringNextFetch(t, async () => t.clock.advance(1000));
    expect(statuses(await t.runOnce())).toEqual(["repaired"]);
    expect(await t.rows()).toHaveLength(4);
  });
});
