import { describe, expect, it } from "vitest";
import { applyTeaching, proposeTeaching } from "../../shared/app/teach.ts";
import { BACKENDS } from "../support/backends.ts";
import { DAY } from "../support/clock.ts";
import { cards, linesOf, page, TEAS, told } from "../support/teas.ts";
import { lines, testWorld, withWatch } from "../support/world.ts";

const CHANNEL = "webhook:https://hooks.example/teas";
const events = (t) => t.notices.map(({ event }) => event);
const accept = async (t) =>
  applyTeaching(t.world, await proposeTeaching(t.world, "w", { examples: [], notRows: [], accept: true }));
const repriced = (text: (size: number) => string) =>
  cards(Object.fromEntries(Object.entries(TEAS).map(([name, price]) => [name, text(Number(price.slice(1)))])));

describe.each(BACKENDS)("on %s", (_, open) => {
  const watched = async (first = cards()) =>
    withWatch({ notify: [CHANNEL], when: ["price down 5%"] }, testWorld(await open()), first);
  const doubtful = (more = {}) => cards({ ...TEAS, Sencha: "£7.00</p><p>Kettle Circle £6.00", ...more });

  it("an unsure value stands as last known and raises no alert, while the other rows go on", async () => {
    const t = await watched();
    expect(await t.check(doubtful({ Assam: "£3.00" }))).toMatchObject({ status: "partial", unsure: 1, changed: 1 });
    expect(lines(await t.rows())).toEqual(linesOf({ ...TEAS, Assam: "£3.00" }));
    expect(t.sent).toHaveLength(1);
    expect(JSON.stringify(t.sent)).not.toContain("Sencha");
  });

  it("the owner hears once of a doubt that lasts, and accepting it settles it for later checks", async () => {
    const t = await watched();
    for (let round = 0; round < 5; round++) await t.check(doubtful());
    expect(events(t)).toEqual(["partial"]);
    await accept(t);
    expect(await t.check(doubtful({ Sencha: "£6.80</p><p>Kettle Circle £5.80" }))).toMatchObject({ status: "ok" });
    expect(lines(await t.rows())).toContain("Sencha|£6.80");
    expect(events(t)).toEqual(["partial", "recovered"]);
  });

  it("terms that last a week begin a new stretch, with no change and no drop alert", async () => {
    const t = await watched();
    const inEuros = (factor: number) => repriced((size) => `€${(size * factor).toFixed(2)}`);
    for (let day = 0; day < 7; day++) {
      expect(await t.check(inEuros(0.9))).toMatchObject({ status: "partial", changed: 0 });
      t.clock.advance(DAY);
    }
    expect(await t.check()).toMatchObject({ status: "ok", changed: 0 });
    expect([lines(await t.rows())[0], await t.changes()]).toEqual(["Assam|€3.78", []]);
    expect(t.sent.map(({ event }) => event)).toEqual(["partial", "recovered"]);
    expect(await t.check(inEuros(0.5))).toMatchObject({ status: "ok", changed: 8 });
  });
});

describe("a switch of terms", () => {
  const cheaper = repriced((size) => `£${(size * 0.8).toFixed(2)}`);
  const noted = (html: string, note: string) => html.replace("<main>", `<p>${note}</p><main>`);
  const inDollars = (factor: number) => repriced((size) => `$${(size * factor).toFixed(2)}`);

  it.each([
    ["tax", cards(), repriced((size) => `£${(size / 1.2).toFixed(2)}`)],
    ["measure", cards(), repriced((size) => `£${(size / 2).toFixed(2)} / 50 g`)],
    ["language", cards(), cheaper.replace("en-GB", "cy-GB")],
    ["country", noted(cards(), "Deliver to: Ireland"), noted(cheaper, "Deliver to: Malta")],
    ["login", noted(cards(), "Log out"), noted(cheaper, "Log in")],
    ["billing", noted(cards(), "Billed monthly"), noted(cheaper, "Billed annually")],
  ])("of %s changes no row, nor does its end", async (_, before, after) => {
    const t = await withWatch({}, testWorld(), before);
    expect(await t.check(after)).toMatchObject({ status: "partial", changed: 0 });
    expect(await t.check(before)).toMatchObject({ status: "ok", changed: 0 });
  });

  it("of one dollar for another changes no row", async () => {
    const t = testWorld();
    t.pages["/"] = inDollars(1);
    await t.add([], { currency: "USD" });
    expect((await t.rows())[0].price.currency).toBe("USD");
    expect(await t.check(noted(inDollars(1.4), "Prices in CAD"))).toMatchObject({ status: "partial", changed: 0 });
  });

  it("is not a sale on everything", async () => {
    const t = await withWatch();
    expect(await t.check(cheaper)).toMatchObject({ status: "ok", changed: 8 });
  });

  it("to being signed out is never accepted", async () => {
    const t = await withWatch({}, testWorld(), noted(cards(), "Log out"));
    for (let day = 0; day < 10; day++) {
      t.clock.advance(DAY);
      expect(await t.check(noted(cheaper, "Log in"))).toMatchObject({ status: "partial" });
    }
    expect(lines(await t.rows())).toEqual(linesOf());
  });
});

describe("a detail page's price", () => {
  const chest = (price: string) =>
    page(
      `<div><h1>Assam chest</h1><div class="box">${price}</div><p>With its stand, which is sold apart and comes in a box of its own:</p><div class="box more"><b class="sum">£90.00</b></div></div>`,
    );
  const watched = async () => {
    const t = testWorld();
    t.pages["/"] = chest('<b class="sum">£130.00</b>');
    await t.add([], { teaching: { kind: "detail", examples: [{ name: "Assam chest", price: "£130.00" }] } });
    return t;
  };

  it("is unsure when it goes without the product selling out", async () => {
    const t = await watched();
    expect(await t.check(chest("<button>See price in basket</button>"))).toMatchObject({ status: "partial" });
    expect(await t.changes()).toEqual([]);
  });

  it("is not another amount that has always had the same markup", async () => {
    const t = await watched();
    expect(await t.check(chest(""))).not.toMatchObject({ status: "ok" });
    expect(await t.changes()).toEqual([]);
  });

  it("is read in a sale that no taught page had", async () => {
    const t = await watched();
    await t.check(chest('<s><b class="sum">£130.00</b></s> <em>Today £99.00</em>'));
    expect(told(await t.changes())).toEqual(["changed Assam chest £130.00 £99.00"]);
  });
});
