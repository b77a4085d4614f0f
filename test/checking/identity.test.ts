import { describe, expect, it } from "vitest";
import { isSameProduct } from "../../shared/rows/identity.ts";
import { titleOfRow } from "../../shared/values/roles.ts";
import { BACKENDS } from "../support/backends.ts";
import { DAY } from "../support/clock.ts";
import { generatedShop, itemOf, newsOf, pathOf, productPage, urlset } from "../support/sitemap-shop.ts";
import { cards, EXAMPLES, page, TEAS } from "../support/teas.ts";
import { ORIGIN, refusalOf, testWorld, withWatch } from "../support/world.ts";

const HOOK = "webhook:https://hooks.example/teas";
const subjects = (t) => t.sent.filter(({ event }) => event === "changes").map(({ subject }) => subject);

it.each([
  [{ name: "Phone 15", sku: "A" }, { name: "Phone 15", sku: "B" }, true],
  [{ name: "Phone 15", sku: "A", url: `${ORIGIN}/a` }, { name: "Handset", sku: "A", url: `${ORIGIN}/b` }, true],
  [{ name: "Phone 15", sku: "A" }, { name: "Phone 15 (30% off)", sku: "B" }, true],
  [{ name: "Steel Kettle" }, { name: "Steel Kettle with Filter" }, true],
  [{ name: "Phone 15", sku: "A" }, { name: "Phone 15 Pro", sku: "B" }, false],
  [{ name: "Phone", sku: "A", url: `${ORIGIN}/a` }, { name: "Phone", sku: "B", url: `${ORIGIN}/b` }, false],
  [{ name: "Dark Bar - 70%" }, { name: "Dark Bar - 85%" }, false],
])("%o and %o are one product: %s", (old, row, isSame) => expect(isSameProduct(old, row)).toBe(isSame));

it("calls a row by its name, whatever comes first", () =>
  expect(titleOfRow({ brand: "Fernway", name: "Drill" })).toBe("Drill"));

describe("a watch of one product", () => {
  async function watched() {
    const t = testWorld();
    Object.assign(t.pages, { "/": cards(), "/p": productPage(itemOf(0)) });
    await t.add([], { urls: [`${ORIGIN}/p`] });
    const statuses = async (count: number, restMs = 0) => {
      const all = [];
      for (let round = 0; round < count; round++) t.clock.advance(restMs, all.push((await t.check()).status));
      return all.join(" ");
    };
    return { ...t, statuses, news: async () => newsOf(await t.changes()) };
  }
  const GONE = ["removed SKU-0: 12.00 InStock > none"];

  it.each([
    ["is not found", () => 404],
    [
      "leads to its successor",
      (t) =>
        Object.assign(t.pages, { "/q": productPage({ ...itemOf(77), name: "Amber Kettle No. 200" }) }) && {
          redirect: "/q",
        },
    ],
  ])("is gone when its page %s while the site is up", async (_, answer) => {
    const t = await watched();
    t.pages["/p"] = answer(t);
    expect([await t.statuses(3), await t.news()]).toEqual(["unavailable ok ok", GONE]);
  });

  it.each([
    ["the whole site is not found", { "/": 404, "/p": 404 }],
    ["it leads to a notice", { "/p": { redirect: "/soon" }, "/soon": page("<h1>We are updating the shop</h1>") }],
  ])("loses nothing for three days when %s", async (_, pages) => {
    const t = await watched();
    Object.assign(t.pages, pages);
    expect([await t.statuses(3, DAY), await t.news()]).toEqual(["unavailable unavailable unavailable", []]);
    expect([await t.statuses(2), await t.news()]).toEqual(["ok ok", GONE]);
  });
});

describe.each(BACKENDS)("on %s", (_, open) => {
  it.each([8, 60])("a shop of %i that moves without redirects keeps its rows and history", async (size) => {
    const shop = generatedShop(size, await open());
    await shop.add();
    shop.change(3, { price: "8.00" });
    shop.publish();
    const numbers = [...shop.items.keys()];
    for (const n of numbers) Object.assign(shop.pages, { [`/shop/${n}`]: shop.pages[pathOf(n)], [pathOf(n)]: 404 });
    Object.assign(shop.pages, { "/even.xml": urlset(numbers.map((n) => [`/shop/${n}`])), "/odd.xml": urlset([]) });
    expect(await shop.check()).toMatchObject({ status: "ok", rows: size, added: 0, removed: 0, changed: 1 });
    await shop.check();
    expect(await shop.news()).toEqual(["changed SKU-3: 15.21 InStock > 8.00 InStock"]);
  });

  it("a row that comes back is measured from its last known price, and from all that it has had", async () => {
    const t = await withWatch({ notify: [HOOK], when: ["price down 10%", "lowest price"] }, testWorld(await open()));
    const { Sencha: _sencha, ...rest } = TEAS;
    for (const stock of [
      rest,
      { ...TEAS, Sencha: "£7.90" },
      rest,
      { ...TEAS, Sencha: "£7.60" },
      rest,
      { ...TEAS, Sencha: "£3.80" },
    ])
      t.clock.advance(40 * DAY, await t.check(cards(stock)));
    expect(subjects(t)).toEqual(["w: Sencha, price £7.60 → £3.80 (-50%)"]);
  });
});

it("refuses a rule in a currency that the rows do not have", async () => {
  const t = testWorld();
  t.pages["/"] = cards();
  expect(await refusalOf(t.add(EXAMPLES, { when: ["price below $5"] }))).toMatch(/would never fire.*"£4.20"/);
});

it("does not call a watch recovered that comes back from an outage broken", async () => {
  const t = await withWatch();
  for (const answer of [503, 503, 503, cards().replace(/<p class="price">.*?<\/p>/g, "")]) await t.check(answer);
  expect(t.notices.map(({ event }) => event)).toEqual(["unavailable", "broken"]);
});

it("reads a count that gives way to Sold out as a change", async () => {
  const show = (left: string) =>
    page(`<div><h1>Winter Concert</h1><p class="left">${left}</p><p>Doors open at seven.</p></div>`);
  const t = testWorld();
  t.pages["/"] = show("Tickets left: <b>12</b>");
  await t.add([], { teaching: { kind: "detail", examples: [{ left: "12" }] } });
  expect(await t.check(show("Sold out"))).toMatchObject({ status: "ok", changed: 1 });
  expect(await t.check(show("Sold out"))).toMatchObject({ status: "ok", changed: 0 });
  expect(await t.check(show("Tickets left: <b>3</b>"))).toMatchObject({ status: "ok", changed: 1 });
});

it("repairs a list that is redesigned into two tables whole, or not at all", async () => {
  const stock = Array.from({ length: 400 }, (_, n) => [itemOf(n).name, `£${itemOf(n).price}`]);
  const t = testWorld();
  t.pages["/"] = cards(Object.fromEntries(stock));
  await t.add([1, 3].map((n) => ({ name: stock[n][0], price: stock[n][1] })));
  const tableOf = (rows) =>
    `<table>${rows.map(([name, price]) => `<tr><td>${name}</td><td>${price}</td></tr>`).join("")}</table>`;
  const summary = await t.check(
    page(
      `<h1>Loose teas</h1><h2>Older</h2>${tableOf(stock.slice(0, 200))}<section><h2>Newer</h2>${tableOf(stock.slice(200))}</section>`,
    ),
  );
  expect(summary).toMatchObject({ rows: 400, removed: 0 });
});
