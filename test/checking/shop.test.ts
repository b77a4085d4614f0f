import { describe, expect, it } from "vitest";
import { textOfReasons } from "../../cli/wording/command-line.ts";
import { applyEdit, planEdit } from "../../shared/app/edit.ts";
import { applyTeaching, proposeTeaching } from "../../shared/app/teach.ts";
import { dispatch } from "../../shared/scheduling/dispatch.ts";
import { workHost } from "../../shared/scheduling/worker.ts";
import { jobOf, targetRecordsOf } from "../../shared/store/jobs.ts";
import { DAY, HOUR } from "../support/clock.ts";
import { frame, generatedShop, itemOf, LAYOUTS, pathOf, productPage, urlset } from "../support/sitemap-shop.ts";
import { events } from "../support/watches.ts";
import { ORIGIN } from "../support/world.ts";

const paths = ({ requests }) => requests.map((url) => new URL(url).pathname);
const range = (from, count, step = 1) => Array.from({ length: count }, (_, at) => from + at * step);

async function addedShop(size = 12) {
  const shop = generatedShop(size);
  await shop.add();
  return shop;
}

describe("a whole shop", () => {
  it("of 2,000 products gives exactly its new, repriced, sold-out and deleted ones", { timeout: 240_000 }, async () => {
    const shop = generatedShop(2000);
    const { summary, survey } = await shop.add();
    expect(summary).toMatchObject({ status: "ok", rows: 2000, added: 0 });
    expect(survey).toEqual({ pages: 2002, read: 2002, withOffers: 2000, failing: 0 });
    const expected = [];
    for (const n of range(2000, 30)) {
      shop.items.set(n, itemOf(n));
      expected.push(`added SKU-${n}: none > ${itemOf(n).price} InStock`);
    }
    for (const [at, n] of range(1, 60, 31).entries()) {
      // Every other one is repriced without a word from its sitemap.
      shop.change(n, { price: "9.99", was: itemOf(n).price, ...(at % 2 && { lastmod: "2030-01-01" }) });
      expected.push(`changed SKU-${n}: ${itemOf(n).price} InStock > 9.99 InStock`);
    }
    for (const n of range(2, 40, 31)) {
      shop.change(n, { soldOut: true });
      expected.push(`changed SKU-${n}: ${itemOf(n).price} InStock > ${itemOf(n).price} OutOfStock`);
    }
    for (const n of range(3, 25, 31)) {
      shop.items.delete(n);
      expected.push(`removed SKU-${n}: ${itemOf(n).price} InStock > none`);
    }
    shop.publish();
    shop.clock.advance(HOUR);
    const checks = await shop.runOnce();
    expect(new Set(checks.map(({ status }) => status))).toEqual(new Set(["ok"]));
    expect(await shop.news()).toEqual(expected.sort());
    expect(await shop.rows()).toHaveLength(2005);
  });

  it("checks first what is new or has a later lastmod", async () => {
    const shop = await addedShop(30);
    shop.change(17, { lastmod: "2030-01-01" });
    shop.items.set(40, itemOf(40));
    shop.publish();
    await shop.check();
    expect(
      paths(shop)
        .filter((path) => path.startsWith("/products"))
        .slice(0, 2)
        .sort(),
    ).toEqual([pathOf(17), pathOf(40)]);
  });

  it("rarely revisits a page without offers, unless its lastmod moves", async () => {
    const shop = await addedShop(2);
    shop.requests.length = 0;
    for (let day = 0; day < 20; day++) {
      shop.clock.advance(DAY);
      await shop.runOnce();
    }
    expect(paths(shop).filter((path) => path === "/about")).toHaveLength(1);
    shop.pages["/about"] = productPage(itemOf(50));
    shop.pages["/pages.xml"] = urlset([["/about", "2030-01-21"]]);
    expect(await shop.check()).toMatchObject({ status: "ok", added: 1 });
  });

  it("is not hurried by sitemaps that stamp every page with the time of their making", async () => {
    const shop = generatedShop(1);
    const stamped = (lastmod) => urlset(range(0, 30).map((n) => [`/news/${n}`, lastmod]));
    shop.pages["/pages.xml"] = stamped("2030-01-01");
    await shop.add();
    shop.pages["/pages.xml"] = stamped("2030-01-02");
    await shop.check();
    expect(paths(shop).filter((path) => path.startsWith("/news"))).toEqual([]);
  });

  it("keeps a product that leaves the sitemaps and is still for sale", async () => {
    const shop = await addedShop();
    const page = productPage({ ...itemOf(4), soldOut: true });
    shop.items.delete(4);
    shop.publish();
    shop.pages[pathOf(4)] = page;
    await shop.check();
    await shop.check();
    expect(await shop.news()).toEqual(["changed SKU-4: 16.28 InStock > 16.28 OutOfStock"]);
  });

  it.each([
    ["answers 404", 404],
    ["leads to the home page", { redirect: "/about" }],
    ["says that it is not found", frame("Not found", "<h1>We could not find that</h1>")],
  ])("retires an unlisted product whose page %s, and takes it up again if it comes back", async (_, answer) => {
    const shop = await addedShop();
    shop.items.delete(4);
    shop.publish();
    shop.pages[pathOf(4)] = answer;
    expect(await shop.check()).toMatchObject({ status: "ok", rows: 11, removed: 1 });
    await shop.check();
    expect(paths(shop)).not.toContain(pathOf(4));
    shop.items.set(4, itemOf(4));
    shop.publish();
    expect(await shop.check()).toMatchObject({ status: "ok", rows: 12, added: 1 });
    expect(await shop.rows()).toHaveLength(12);
  });

  it.each([
    ["fails", "/odd.xml", 503, "/odd.xml"],
    ["is a bot wall", "/odd.xml", frame("Just a moment", "<h1>Checking your browser</h1>"), "/odd.xml"],
    ["is cut short", "/odd.xml", urlset([[pathOf(1)], [pathOf(3)]]).slice(0, -30), "/odd.xml"],
    ["shrinks abruptly", "/index.xml", urlset([[pathOf(1)]]), "down from 14"],
    ["is empty", "/index.xml", urlset([]), "none of its pages"],
  ])("retires nothing, and says so, when a sitemap %s", async (_, path, answer, reason) => {
    const shop = await addedShop();
    Object.assign(shop.pages, { [path]: answer, [pathOf(5)]: 404 });
    await shop.check();
    expect(await shop.news()).toEqual([]);
    expect(await targetRecordsOf(shop.world.table, (await shop.watch()).id)).toHaveLength(14);
    const search = await jobOf(shop.world, await shop.watch(), null);
    expect(textOfReasons(...search.last.reasons)).toContain(reason);
  });

  it.each(["check", "runOnce"])("follows a product to a new address without news, by %s", async (way) => {
    const shop = await addedShop(4);
    const rename = (price) => {
      shop.pages["/odd.xml"] = urlset([[pathOf(1)], ["/products/renamed"]]);
      shop.pages[pathOf(3)] = { redirect: "/products/renamed" };
      shop.pages["/products/renamed"] = productPage({ ...itemOf(3), price });
      shop.clock.advance(HOUR);
      return shop[way]();
    };
    await rename("15.21");
    await rename("9.00");
    expect(await shop.news()).toEqual(["changed SKU-3: 15.21 InStock > 9.00 InStock"]);
    shop.pages["/pages.xml"] = urlset([[pathOf(3)]]);
    shop.pages[pathOf(3)] = productPage(itemOf(8));
    expect(await shop.check()).toMatchObject({ status: "ok", rows: 5, added: 1 });
  });

  it("removes a listed product whose page says twice that it was not found", async () => {
    const shop = await addedShop(4);
    shop.pages[pathOf(3)] = "<h1>Page not found</h1>";
    expect(await shop.check()).toMatchObject({ status: "unavailable", removed: 0 });
    expect(await shop.check()).toMatchObject({ status: "ok", rows: 3, removed: 1 });
  });

  it("takes the pages of a sitemap that failed at first for no news", async () => {
    const shop = generatedShop(6);
    shop.pages["/odd.xml"] = 500;
    expect((await shop.add()).summary).toMatchObject({ rows: 3, reason: expect.stringContaining("/odd.xml") });
    shop.items.set(10, itemOf(10));
    shop.publish();
    expect(await shop.check()).toMatchObject({ rows: 7, added: 1 });
  });

  it("follows an edit of its globs without reporting what that brings or drops", async () => {
    const shop = generatedShop(12);
    expect((await shop.add({ match: ["/products/1*"] })).summary.rows).toBe(3);
    const watch = await shop.watch();
    const settings = { ...watch.settings, sitemap: true, match: ["/products/{2,3,10}"] };
    await applyEdit(shop.world, await planEdit(shop.world, watch, { settings }));
    expect(await shop.check()).toMatchObject({ status: "ok", rows: 3, added: 0, removed: 0 });
    expect((await shop.rows()).map(({ sku }) => sku).sort()).toEqual(["SKU-10", "SKU-2", "SKU-3"]);
  });

  it("stores nothing when there is no sitemap, or nothing fits the globs", async () => {
    const shop = generatedShop(2);
    await expect(shop.add({ match: ["/shoes/*"] })).rejects.toThrow("None of the 4 pages");
    delete shop.pages["/robots.txt"];
    await expect(shop.add()).rejects.toThrow("names no sitemap");
    await expect(shop.watch()).rejects.toThrow("no watch named");
  });

  it("carries on after an interruption without reading a page twice", async () => {
    const shop = generatedShop(50);
    const onPage = (done) => {
      if (done === 25) throw new Error("Interrupted");
    };
    await expect(shop.add({}, { onPage })).rejects.toThrow("Interrupted");
    expect((await shop.add()).summary).toMatchObject({ status: "ok", rows: 50, added: 0 });
    const products = paths(shop).filter((path) => path.startsWith("/products/"));
    expect(products).toHaveLength(50);
    await expect(shop.add()).rejects.toThrow("already a watch");
  });

  it("takes the settings that are given when it carries on", async () => {
    const shop = generatedShop(30);
    const onPage = () => {
      throw new Error("Interrupted");
    };
    await expect(shop.add({}, { onPage })).rejects.toThrow("Interrupted");
    await expect(shop.add({ when: ["size below 3"] })).rejects.toThrow("size");
    const { watch, summary } = await shop.add({ everyMs: 2 * HOUR, when: ["price down"] });
    expect([watch.settings.everyMs, watch.settings.when, summary.rows]).toEqual([2 * HOUR, ["price down"], 30]);
  });

  it("reads its sitemaps over several shifts when a worker has time for only one file", async () => {
    const shop = await addedShop(4);
    shop.items.set(7, itemOf(7));
    shop.publish();
    const { world, clock } = shop;
    const { fetcher } = world;
    world.fetcher = { fetchPage: (...args) => clock.sleep(60_000).then(() => fetcher.fetchPage(...args)) };
    clock.advance(HOUR);
    shop.requests.length = 0;
    const send = async ([message]) => workHost(world, message, { repairs: { send }, endMs: clock.nowMs() + 100_000 });
    while (await dispatch(world, { send }, { dueByMs: clock.nowMs() }));
    expect(paths(shop).filter((path) => path.endsWith(".xml"))).toHaveLength(4);
    expect(await shop.news()).toEqual(["added SKU-7: none > 19.49 InStock"]);
  });
});

describe("a shop's health", () => {
  it("is told once for an odd page, and again when breakage spreads days later", async () => {
    const shop = await addedShop(14);
    const unreadable = (n) =>
      productPage(
        { ...itemOf(n), markup: false },
        (item) => `<h1>${item.name}</h1>${["1.10", "2.20", "3.30"].map((one) => `<div><p>£${one}</p></div>`).join("")}`,
      );
    shop.pages[pathOf(0)] = unreadable(0);
    await shop.check();
    await shop.check();
    expect(events(shop)).toEqual(["broken"]);
    shop.clock.advance(2 * DAY);
    for (const n of shop.items.keys()) shop.pages[pathOf(n)] = unreadable(n);
    await shop.check();
    await shop.check();
    expect(events(shop)).toEqual(["broken", "broken"]);
  });

  it("is told when its sitemaps have failed three times running", async () => {
    const shop = await addedShop(4);
    shop.pages["/index.xml"] = 503;
    for (let round = 0; round < 4; round++) await shop.check();
    expect(events(shop)).toEqual(["unavailable"]);
  });
});

describe("markup teaches a wrapper, which", () => {
  it("covers pages without markup, whichever are read first", async () => {
    const shop = generatedShop(30);
    for (const n of range(0, 27)) shop.change(n, { markup: false });
    shop.publish(LAYOUTS.obscure);
    expect((await shop.add()).summary).toMatchObject({ status: "ok", rows: 30, added: 0 });
    const prices = (await shop.rows()).map(({ name, price }) => `${name} ${price.amount} ${price.currency}`);
    expect(prices.sort()).toEqual([...shop.items.values()].map(({ name, price }) => `${name} ${price} GBP`).sort());
    expect(await shop.news()).toEqual([]);
  });

  it.each(["usual", "obscure"])("carries on when the markup of the %s layout is dropped", async (layout) => {
    const shop = generatedShop(8);
    shop.publish(LAYOUTS[layout]);
    await shop.add();
    for (const n of shop.items.keys()) shop.change(n, { markup: false });
    shop.change(3, { price: "8.00" });
    shop.publish(LAYOUTS[layout]);
    expect(await shop.check()).toMatchObject({ status: "ok", rows: 8, added: 0, removed: 0, changed: 1 });
    expect(await shop.changes()).toMatchObject([
      { key: "SKU-3", after: { price: { amount: "8.00", currency: "GBP" } } },
    ]);
  });

  it("is learned again from the markup after a redesign", async () => {
    const shop = await addedShop(8);
    shop.publish(LAYOUTS.obscure);
    expect(await shop.check()).toMatchObject({ status: "ok", changed: 0 });
    shop.change(3, { price: "8.00", markup: false });
    shop.publish(LAYOUTS.obscure);
    expect(await shop.check()).toMatchObject({ status: "ok", changed: 1 });
  });

  it("is learned again from known prices when a redesign also drops the markup", async () => {
    const shop = await addedShop(8);
    for (const n of shop.items.keys()) shop.change(n, { markup: false, ...(n < 4 && { price: `5.0${n}` }) });
    shop.publish((item) => `${LAYOUTS.redesigned(item)}<aside>Gift wrap is £${item.sku.slice(4)}.77</aside>`);
    expect(await shop.check()).toMatchObject({ status: "repaired", rows: 8, changed: 4 });
  });

  it("is learned from known prices when a shop that never had markup is redesigned", async () => {
    const shop = generatedShop(8);
    for (const n of shop.items.keys()) shop.change(n, { markup: false });
    shop.publish();
    await shop.add();
    for (const n of range(0, 4)) shop.change(n, { price: `5.0${n}` });
    shop.publish((item) => `${LAYOUTS.redesigned(item)}<aside>Gift wrap is £${item.sku.slice(4)}.77</aside>`);
    expect(await shop.check()).toMatchObject({ status: "repaired", rows: 8, changed: 4 });
  });

  it("outweighs markup that lags behind the page", async () => {
    const shop = generatedShop(8);
    shop.publish(LAYOUTS.obscure);
    await shop.add();
    shop.change(3, { price: "8.00", markup: itemOf(3).price });
    shop.publish(LAYOUTS.obscure);
    await shop.check();
    expect(await shop.news()).toEqual(["changed SKU-3: 15.21 InStock > 8.00 InStock"]);
  });

  it("yields to the owner, whose correction is no news on any page", async () => {
    const shop = generatedShop(4);
    const withTax = (item) => `${LAYOUTS.usual(item)}<p class="gross">With tax: <b>£1${item.price}</b></p>`;
    shop.publish(withTax);
    await shop.add();
    const correction = { examples: [{ price: "£112.00" }], notRows: [], url: ORIGIN + pathOf(0) };
    await applyTeaching(shop.world, await proposeTeaching(shop.world, "w", correction));
    expect(await shop.check()).toMatchObject({ status: "ok", changed: 0 });
    expect((await shop.rows()).map(({ price }) => price.amount).sort()).toEqual([
      "112.00",
      "113.07",
      "114.14",
      "115.21",
    ]);
  });
});
