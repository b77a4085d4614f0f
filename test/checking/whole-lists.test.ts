import { describe, expect, it } from "vitest";
import { generatedShop } from "../readers/examples/health/generated-shop.ts";
import { DAY } from "../support/clock.ts";
import { listingSite, tea } from "../support/listing-site.ts";
import { card, cards, EXAMPLES, linesOf, only, page, TEAS, told } from "../support/teas.ts";
import { lines, ORIGIN, testWorld, withWatch } from "../support/world.ts";

const COFFEES = { Mocha: "£6.10", Java: "£6.20", Kona: "£9.30", Bourbon: "£7.40" };
const COFFEE_CARDS = Object.entries(COFFEES)
  .map(([name, price]) => card(name, price))
  .join("");
const below = (more: string, stock = TEAS) => cards(stock).replace("</main>", `${more}</main>`);
const QUIET = { added: 0, removed: 0, changed: 0 };
const events = (t) => t.notices.map(({ event }) => event);

describe("rows that are not the list's", () => {
  it.each([
    [
      "under words for looser matches",
      below(`<h3>Results matching fewer words</h3><ul class="grid">${COFFEE_CARDS}</ul>`),
    ],
    ["after such words within the list", cards(TEAS, `<li>Results matching fewer words</li>${COFFEE_CARDS}`)],
    ["under a new heading in no table", below(`<h3>Zorp blik</h3><ul class="grid">${COFFEE_CARDS}</ul>`)],
  ])("are left out %s", async (_, html) => {
    const t = await withWatch();
    for (let round = 0; round < 2; round++)
      expect(await t.check(html)).toMatchObject({ status: "ok", rows: 8, ...QUIET });
  });

  it("are not those under a heading that calls them new", async () => {
    const t = await withWatch();
    expect(await t.check(below(`<h3>New in</h3><ul class="grid">${COFFEE_CARDS}</ul>`))).toMatchObject({ added: 4 });
  });

  it("are those that take the place of all under a heading of their own", async () => {
    const t = await withWatch();
    expect(await t.check(cards(COFFEES).replace("<ul", "<h2>Zorp blik</h2><ul"))).toMatchObject({
      status: "unavailable",
    });
  });

  it("are those of a parent category, but not those of the same list at a new address", async () => {
    const t = await withWatch();
    t.pages["/all"] = cards({ ...TEAS, ...COFFEES }).replace("Loose teas", "Teas and coffees");
    t.pages["/new"] = cards({ ...TEAS, ...COFFEES });
    expect(await t.check({ redirect: "/all" })).toMatchObject({ status: "unavailable", ...QUIET });
    expect(await t.check({ redirect: "/new" })).toMatchObject({ status: "ok", added: 4 });
  });
});

describe("rows that have not left", () => {
  it("stand behind a button that loads more, and are no news when they are back", async () => {
    const t = await withWatch();
    const cut = below("<button>Load more</button>", only("Assam", "Earl Grey", "Sencha", "Jasmine Pearls"));
    expect(await t.check(cut)).toMatchObject({ ...QUIET, reason: expect.stringContaining("only its start is read") });
    expect(await t.check(cards())).toMatchObject({ rows: 8, ...QUIET });
  });

  it("are still counted by a page that has been cut short", async () => {
    const counted = (stock) => cards(stock).replace("<ul", "<p>8 teas</p><ul");
    const t = await withWatch({}, testWorld(), counted(TEAS));
    for (const stock of [only("Assam", "Earl Grey", "Sencha"), only("Assam", "Earl Grey", "Sencha"), TEAS])
      expect(await t.check(counted(stock))).toMatchObject({ status: "ok", ...QUIET });
  });

  it("stand in another block of the page, at the price that they have there", async () => {
    const t = await withWatch();
    const { Sencha: _, ...rest } = TEAS;
    const html = below("<h2>Deals</h2><div><h4>Sencha</h4> <del>£7.50</del> <b>£5.00</b></div>", rest);
    for (const shown of [html, html, cards()]) expect(await t.check(shown)).toMatchObject({ status: "ok", rows: 8 });
    expect(told(await t.changes())).toEqual(["changed Sencha £7.50 £5.00", "changed Sencha £5.00 £7.50"]);
  });

  it("have gained an advert in their name", async () => {
    const t = await withWatch();
    const html = cards().replace("Sencha</h2>", "Sencha - 30% OFF</h2>").replace("£7.50", "£5.25");
    expect(await t.check(html)).toMatchObject({ ...QUIET, changed: 1 });
  });

  it("are missed by a reading of pages that are each a new draw", async () => {
    const t = await listingSite(24);
    await t.add();
    const all = [...t.shop.stock];
    const { shuffled } = generatedShop(1).dice;
    for (let round = 0; round < 3; round++) {
      const drawn = shuffled(all.toSpliced(3, 2));
      t.shop.stock = [...drawn, ...drawn.slice(0, 2)];
      expect(await t.check()).toMatchObject({ ...QUIET, rows: 24, reason: expect.stringContaining("shuffles") });
    }
  });
});

it("finds new rows below a pinned one in a list that is cut", async () => {
  const t = await listingSite(30);
  await t.add({ maxPages: 2, newOnly: true });
  t.shop.stock.splice(1, 0, ...Array.from({ length: 15 }, (_, n) => tea(40 + n)));
  expect(await t.check()).toMatchObject({ added: 11, removed: 0 });
});

describe("what has lasted three days", () => {
  const lived = async (t, html?) => {
    const statuses = [];
    for (let day = 0; day < 5; day++) {
      statuses.push((await t.check(html)).status);
      t.clock.advance(DAY);
    }
    expect(statuses).toEqual(["unavailable", "unavailable", "unavailable", "ok", "ok"]);
    expect(events(t)).toEqual(["unavailable", "believed"]);
  };

  it.each([
    ["an empty list", cards({})],
    ["suggestions in place of results", cards(COFFEES).replace("<ul", "<p>No results.</p><ul")],
    ["a list that is not found", 404],
  ])("is believed of %s, with one notice", async (_, html) => {
    const t = await withWatch();
    await lived(t, html);
    expect([await t.rows(), (await t.changes()).length]).toEqual([[], 8]);
    expect(await t.check(cards())).toMatchObject({ status: "ok", added: 8 });
  });

  it.each([404, "empty"])("is believed of a list that shrank to one full page, past which is %s", async (pastEnd) => {
    const t = await listingSite(18);
    await t.add();
    Object.assign(t.shop, { stock: t.shop.stock.slice(0, 6), pager: () => "", pastEnd });
    await lived(t);
    expect(lines(await t.rows())).toEqual(t.lines());
  });

  it("is not believed of a wall", async () => {
    const t = await withWatch();
    for (let day = 0; day < 9; day++) t.clock.advance(DAY, await t.check(page("<h1>Back shortly</h1>")));
    expect(lines(await t.rows())).toEqual(linesOf());
  });
});

it("tells once of a row that two addresses find, and without waiting longer than the watch does", async () => {
  const t = testWorld();
  const both = (stock) => Object.assign(t.pages, { "/a": cards(stock), "/b": cards({ ...stock, ...COFFEES }) });
  both(TEAS);
  await t.add(EXAMPLES, {
    urls: [`${ORIGIN}/a`, `${ORIGIN}/b`],
    everyMs: 120_000,
    notify: ["webhook:https://hooks.example/teas"],
  });
  for (const stock of [{ ...TEAS, Puerh: "£9.00" }, { ...TEAS, Puerh: "£8.00" }, TEAS]) {
    both(stock);
    t.clock.advance(120_000);
    await t.check();
  }
  expect(told(await t.changes())).toEqual(["added Puerh £9.00", "changed Puerh £9.00 £8.00", "removed Puerh £8.00"]);
  expect(t.sent.map((message) => message.lines.length)).toEqual([1, 1, 1]);
});
