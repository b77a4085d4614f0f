import { describe, expect, it } from "vitest";
import { addPicked, namesFor, openPage } from "../../console/server/picking/add-picked.ts";
import { breakageOf } from "../../console/server/picking/breakage.ts";
import { takeStep } from "../../console/server/picking/draft.ts";
import { DraftStore } from "../../console/server/picking/draft-store.ts";
import { ASSET_LIMITS, ShownPage } from "../../console/server/picking/shown-page.ts";
import { openForTeaching, teachPicked } from "../../console/server/picking/teach-picked.ts";
import { wrapperOf } from "../../shared/store/archive.ts";
import { HOUR } from "../support/clock.ts";
import { cards, EXAMPLES, only, page, priceless, product, redesignedProduct, TEAS, WALL } from "../support/teas.ts";
import { lines, ORIGIN, SETTINGS, testWorld } from "../support/world.ts";

async function opened(html = cards()) {
  const test = testWorld();
  test.pages["/"] = html;
  return { ...test, draft: await openPage(test.world, " shop.example ", SETTINGS) };
}

async function watched(html = cards(), examples = EXAMPLES) {
  const test = testWorld();
  test.pages["/"] = html;
  await test.add(examples);
  return test;
}

describe("saving a draft", () => {
  it("stores the wrapper of the step that is named, not the latest", async () => {
    const { world, draft } = await opened();
    takeStep(draft, 0, { do: "rename", column: "price", to: "cost" });
    takeStep(draft, 1, { do: "drop", column: "cost" });
    const watch = await addPicked(world, draft, 1, "w", SETTINGS);
    expect(await wrapperOf(world, watch)).toEqual(JSON.parse(JSON.stringify(draft.steps[1].wrapper)));
    expect((await namesFor(world, draft)).page).toBe("loose-teas");
  });

  it("leaves a list of several pages to the scheduler", async () => {
    const first = cards(only("Assam", "Sencha", "Oolong")).replace(
      "</main>",
      '<a rel="next" href="/2">Next</a></main>',
    );
    const { world, draft, pages, requests, runOnce } = await opened(first);
    pages["/2"] = cards(only("Matcha", "Rooibos"));
    await addPicked(world, draft, 0, "w", SETTINGS);
    expect(requests).toHaveLength(1);
    expect(await runOnce()).toMatchObject([{ status: "ok", rows: 5, added: 0 }]);
  });

  it.each([
    [cards(), { notify: ["pager"] }, "pager"],
    [cards(), { when: ["size below 3"] }, "size"],
    [cards(), { when: ["price below $5"] }, "would never fire"],
    [page("<p>Soon</p>"), {}, "no row to watch"],
  ])("stores nothing that cannot work (%#)", async (html, settings, message) => {
    const { world, draft, watch } = await opened(html);
    await expect(addPicked(world, draft, 0, "w", { ...SETTINGS, ...settings })).rejects.toThrow(message);
    await expect(watch()).rejects.toThrow("no watch");
  });
});

it.each([
  [undefined, ["name", "price"]],
  ["money", ["name", "price", "other_price"]],
])("takes a reduced price and a full one for one column, unless told to add a price (%s)", async (type, names) => {
  const priced = (price, n) =>
    n % 3 ? `<span class="price">${price}</span>` : `<del>£19.00</del> <ins>${price}</ins>`;
  const items = Object.entries(TEAS).map(([name, price], n) => `<li><h2>${name}</h2><p>${priced(price, n)}</p></li>`);
  const { draft } = await opened(page(`<ul>${items.join("")}</ul>`));
  takeStep(draft, 0, { do: "drop", column: "old_price" });
  takeStep(draft, 1, { do: "drop", column: "price" });
  takeStep(draft, 2, { do: "add", at: { typed: TEAS.Assam } });
  const { columns, rows } = takeStep(draft, 3, { do: "add", at: { typed: TEAS.Sencha }, type });
  expect(columns.map(({ name }) => name)).toEqual(names);
  expect(rows.map(({ cells }) => cells.slice(1).join(""))).toEqual(Object.values(TEAS));
});

describe("fixing from a draft", () => {
  it("refills the columns whose known values are still there, and leaves the price to the owner", async () => {
    const shop = (row) =>
      page(
        Object.entries(TEAS)
          .map(([name, price], n) => row(name, price, `/tea/${n}`))
          .join(""),
      );
    const { world, pages } = await watched(
      shop((name, price, link) => `<div class="c"><h2><a href="${link}">${name}</a></h2><p>${price}</p></div>`),
      [],
    );
    pages["/"] = shop(
      (name, price, link) => `<article><u>${price}</u><span>${name}</span><a href="${link}">More</a></article>`,
    );
    const draft = await openForTeaching(world, "w");
    takeStep(draft, 0, { do: "clear" });
    const { rows } = takeStep(draft, 1, { do: "correct", column: "name", at: { typed: "Sencha" } });
    expect(rows[1].cells).toEqual(["Earl Grey", "", `${ORIGIN}/tea/1`]);
  });

  it("refuses rows without their key", async () => {
    const { world, pages } = await watched();
    pages["/"] = cards({ Chai: "£7.50", Mate: "£2.00", Mint: "£2.10" });
    const draft = await openForTeaching(world, "w");
    takeStep(draft, 0, { do: "clear" });
    takeStep(draft, 1, { do: "correct", column: "price", at: { typed: "£7.50" } });
    await expect(teachPicked(world, draft, 2)).rejects.toThrow('"name" tells the rows apart');
  });

  it("refuses a page that is older than the last healthy check", async () => {
    const { world, check } = await watched();
    const draft = await openForTeaching(world, "w");
    await check(cards({ ...TEAS, Assam: "£1.00" }));
    await expect(teachPicked(world, draft, 0)).rejects.toThrow("passed a check since");
  });

  it("teaches a detail page its new layout", async () => {
    const { world, pages, rows, check } = await watched(product("Sencha", "£7.50"), [
      { name: "Sencha", price: "£7.50" },
    ]);
    pages["/"] = redesignedProduct("Sencha", "£7.90");
    const draft = await openForTeaching(world, "w");
    takeStep(draft, 0, { do: "correct", column: "name", at: { typed: "Sencha" } });
    takeStep(draft, 1, { do: "correct", column: "price", at: { typed: "7.90" } });
    await teachPicked(world, draft, 2);
    expect(await check(redesignedProduct("Sencha", "£7.00"))).toMatchObject({ status: "ok" });
    expect(lines(await rows())).toEqual(["Sencha|£7.00"]);
  });

  it("teaches a watch of offers its price", async () => {
    const offer = (price) =>
      page(`<h1>Sencha</h1><p class="price">£7.50</p><button>Add to basket</button><p>Club <b>${price}</b></p>`);
    const { world, rows, check } = await watched(offer("£6.75"), []);
    const draft = await openForTeaching(world, "w");
    takeStep(draft, 0, { do: "correct", column: "price", at: { typed: "£6.75" } });
    await teachPicked(world, draft, 1);
    await check(offer("£6.50"));
    expect((await rows())[0].price.amount).toBe("6.50");
  });
});

describe("recall", () => {
  it("is stored with each check that had a page and known rows", async () => {
    const { world, check } = await watched();
    const { Matcha: _, ...fewer } = TEAS;
    for (const html of [cards(fewer), 500, WALL, priceless(), cards(fewer)]) await check(html);
    const { points, incidents } = await breakageOf(world, "w");
    expect(points.map(({ status, recall }) => [status, ...Object.values(recall ?? {})].join(" "))).toEqual([
      "ok",
      "ok 8 7 7",
      "unavailable",
      "unavailable",
      "broken 7 7 7",
      "ok 7 7 7",
    ]);
    expect(incidents).toMatchObject([{ status: "broken", failures: 3, end: { status: "ok" } }]);
  });
});

describe("a shown page", () => {
  function shown(html: string) {
    const test = testWorld();
    const one = new ShownPage(test.world, { bytes: Buffer.from(html), url: `${ORIGIN}/` }, { givenUrl: ORIGIN });
    return { ...test, markup: one.markup, asset: (number: number) => one.asset(number) };
  }

  it("fetches only what the page names, and each once", async () => {
    const { asset, requests, markup } = shown('<img src="/a.png"><img src="/a.png#x"><img src="ftp://shop.example/b">');
    await Promise.all([0, 0, 1, 2].map(asset));
    expect(markup.match(/data-ww-src="\d"/g)).toEqual(['data-ww-src="0"', 'data-ww-src="0"']);
    expect(requests).toEqual([`${ORIGIN}/a.png`]);
  });

  it("keeps to its limits of count and size", async () => {
    const numbers = [...Array(ASSET_LIMITS.fetched + 20).keys()];
    const { asset, requests, pages } = shown(numbers.map((n) => `<img src="/${n}.png">`).join(""));
    Object.assign(pages, { "/0.png": "x".repeat(ASSET_LIMITS.bytesEach + 1), "/1.png": "x" });
    const [large, small] = await Promise.all(numbers.map(asset));
    expect([large, small.bytes.length, requests.length]).toEqual([undefined, 1, ASSET_LIMITS.fetched]);
  });

  it("stops fetching once its files are too large together", async () => {
    const numbers = [...Array(60).keys()];
    const { asset, requests, pages } = shown(numbers.map((n) => `<img src="/${n}.png">`).join(""));
    const picture = "x".repeat(ASSET_LIMITS.bytesInAll / 10);
    for (const n of numbers) pages[`/${n}.png`] = picture;
    await Promise.all(numbers.map(asset));
    expect(requests.length).toBeLessThanOrEqual(10 + ASSET_LIMITS.atOnce);
  });

  it("leaves its shelf when that is full, or after an hour's rest", () => {
    const { clock } = testWorld();
    const shelf = new DraftStore(clock, 2);
    const [a, b] = [shelf.put("a"), shelf.put("b")];
    shelf.get(a);
    const c = shelf.put("c");
    expect([a, b, c].map((id) => shelf.get(id))).toEqual(["a", undefined, "c"]);
    clock.advance(HOUR + 1);
    expect(shelf.get(a)).toBeUndefined();
  });
});
