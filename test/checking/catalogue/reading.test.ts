import { describe, expect, it } from "vitest";
import { productOf } from "../../support/catalogue-shop.ts";
import {
  addedShop,
  catalogueWatch,
  expectTold,
  PLATFORMS,
  reprice,
  restore,
  withdraw,
} from "../../support/catalogue-watch.ts";
import { DAY } from "../../support/clock.ts";

describe.each(PLATFORMS)("a shop with a %s catalogue", (platform) => {
  const added = addedShop(platform);

  it("is added in a few requests, and takes as few when every price changes", { timeout: 120_000 }, async () => {
    const t = await catalogueWatch(platform, 510);
    const { summary, warning } = await t.add();
    expect(summary).toMatchObject({ status: "ok", rows: 714, added: 0 });
    expect(warning).toBeUndefined();
    const requests = platform === "Shopify" ? 8 : 16;
    expect(t.asked()).toHaveLength(requests);
    expect((await t.source()).why).toBe(
      `510 products are read from the shop's ${platform} catalogue, which agreed with 3 pages.`,
    );
    reprice(t.shop.products);
    expect(await t.round()).toMatchObject({ status: "ok", changed: 714 });
    expect(t.asked().filter((path) => path !== "/sitemap.xml").length).toBeLessThanOrEqual(requests);
    await expectTold(t, 714);
  });

  it("gives variants, list prices, stock and the currency", async () => {
    const t = await added(5, {}, ({ products: [first, , , , sized] }) => {
      first.title = "Salt & Pepper <3";
      Object.assign(first.variants[0], { cents: 950, was: 1200 });
      sized.variants[1].soldOut = true;
    });
    const rows = await t.rows();
    expect(rows.find(({ sku }) => sku === "SKU-0")).toMatchObject({
      name: "Salt & Pepper <3",
      price: { amount: "9.50", currency: "GBP" },
      listPrice: { amount: "12.00", currency: "GBP" },
    });
    expect(rows.find(({ sku }) => sku === "SKU-4-1")).toMatchObject({
      ...{ name: "Ember Satchel No. 104, Extra Large", listPrice: null, availability: "OutOfStock" },
    });
    t.shop.products[1].variants[0].was = 5000;
    expect(await t.round()).toMatchObject({ changed: 1 });
  });

  it("reads each page once at leisure for its barcode, which is no news", async () => {
    const t = await added(40);
    const [refs, pages] = [await t.refs(), t.pagesAsked()];
    await t.round(19 * 60_000);
    expect(t.pagesAsked().length).toBeLessThanOrEqual(23);
    pages.push(...t.pagesAsked());
    await t.round();
    expect(new Set([...pages, ...t.pagesAsked()]).size).toBe(40);
    expect([...pages, ...t.pagesAsked()]).toHaveLength(40);
    const gtins = t.shop.products.flatMap(({ variants }) => variants.map(({ gtin }) => gtin));
    expect((await t.rows()).map(({ gtin }) => gtin).sort()).toEqual(gtins);
    await t.round();
    expect(t.pagesAsked()).toHaveLength(3);
    expect(await t.refs()).toEqual(refs);
    await expectTold(t, 0);
  });

  it("tells nothing of a barcode that is learned as its price changes", async () => {
    const t = await added(3);
    reprice([t.shop.products[0]]);
    await t.round();
    expect((await t.changes()).map(({ after }) => after.gtin)).toEqual([null]);
    await t.round();
    expect((await t.rows()).every(({ gtin }) => gtin)).toBe(true);
    await expectTold(t, 1);
  });

  it("tells what comes and goes, and follows what is renamed", async () => {
    const t = await added();
    const refs = await t.refs();
    Object.assign(t.shop.products[9], { handle: "quite-other", title: "Quite Another Thing" });
    t.shop.products[9].variants[0].cents++;
    await t.round();
    await expectTold(t, 1);
    expect(await t.refs()).toEqual(refs);
    const [gone] = t.shop.products.splice(3, 1, productOf(50));
    const variant = t.shop.products[4].variants.pop();
    await t.round();
    await expectTold(t, 3);
    await t.round();
    t.shop.products[3] = gone;
    t.shop.products[4].variants.push(variant);
    await t.round();
    await expectTold(t, 3);
    expect(await t.refs()).toEqual(refs);
  });

  it("keeps to --match and --max-pages", async () => {
    const matched = await added(30, { match: ["*/item-1*"] });
    expect((await matched.watch()).targetCount).toBe(11);
    expect(matched.pagesAsked()).toHaveLength(3);
    await matched.edit({ match: ["*/item-2*"] });
    await matched.round();
    expect(await matched.changes()).toEqual([]);
    const cut = await added(30, { maxPages: 7 });
    expect((await cut.round()).reason).toContain("goes on after 7 products");
    expect((await cut.watch()).targetCount).toBe(7);
  });

  it("is read by its pages where --match names those of another market", async () => {
    const t = await added(6, { match: ["/de/*"] }, (shop) =>
      shop.otherPaths.push(...shop.products.map((one) => `/de${shop.pathOf(one)}`)),
    );
    expect(await t.source()).toMatchObject({ kind: "pages", why: expect.stringContaining("none of them") });
    reprice([t.shop.products[0]]);
    await t.round();
    await expectTold(t, 1);
  });

  it("is read by its pages where robots.txt forbids the catalogue", async () => {
    const t = await added(6, {}, (shop) =>
      Object.assign(shop, { robots: "Disallow: /products.json\nDisallow: /wp-json/" }),
    );
    expect(t.asked().filter((path) => /json/.test(path))).toEqual([]);
    expect(await t.source()).toMatchObject({ kind: "pages", why: expect.stringContaining("robots.txt") });
    await expectTold(t, 0);
  });

  it("goes over to its pages and back, and tells only what changed at those moments", async () => {
    const t = await added(20, {}, (shop) => {
      shop.products[4].variants[2].was = 9000;
      shop.otherPaths.push(`/fr${shop.pathOf(shop.products[0])}`);
    });
    const refs = await t.refs();
    withdraw(t.shop);
    reprice([t.shop.products[1], t.shop.products[9]]);
    t.shop.products[2].variants[0].soldOut = true;
    expect(await t.round()).toMatchObject({ status: "ok", reason: expect.stringContaining("cannot be read now") });
    await expectTold(t, 5);
    restore(t.shop);
    reprice([t.shop.products[3], t.shop.products[19]]);
    await t.round();
    await expectTold(t, 4);
    expect(await t.refs()).toEqual(refs);
    reprice(t.shop.products);
    await t.round();
    expect(t.pagesAsked()).toHaveLength(3);
    await expectTold(t, 28);
  });

  it("is turned off and on by its owner, and is left alone otherwise", async () => {
    const t = await added(20, { source: "pages" });
    expect(t.asked().filter((path) => /json/.test(path))).toEqual([]);
    const refs = await t.refs();
    await t.edit({ source: false });
    await t.round();
    expect(t.asked().filter((path) => /json/.test(path))).toEqual([]);
    await t.edit({ source: "catalogue" });
    t.shop.products.push(productOf(50));
    reprice([t.shop.products[0]]);
    await t.round();
    expect(t.pagesAsked().length).toBeLessThanOrEqual(4);
    await expectTold(t, 2);
    await t.edit({ source: "pages" });
    reprice([t.shop.products[1]]);
    await t.round();
    expect(t.pagesAsked()).toHaveLength(21);
    await expectTold(t, 1);
    expect(await t.refs()).toEqual(expect.arrayContaining(refs));
  });

  it("reads pages past the catalogue's cap", { timeout: 60_000 }, async () => {
    const size = platform === "Shopify" ? 250 : 100;
    const isPast = ({ searchParams }) => searchParams.get("page") === "2" && !searchParams.has("type");
    const t = await added(size + 6, {}, (shop) =>
      Object.assign(shop, { intercept: (url) => (isPast(url) ? 400 : undefined) }),
    );
    expect(t.pagesAsked()).toHaveLength(9);
    expect((await t.source()).why).toContain("Pages are read for what it does not give.");
    reprice([t.shop.products[0], t.shop.products[size + 1]]);
    await t.round(0);
    await expectTold(t, 2);
  });

  it("finds within a day a product that only the sitemaps have, which is no news at first", async () => {
    const t = await added(10, {}, (shop) => shop.freeze().pop());
    await t.round(DAY);
    await expectTold(t, 0);
    t.shop.products.push(productOf(50));
    await t.round(DAY);
    await expectTold(t, 1);
    expect(t.asked()).not.toContain("/about");
  });

  it("learns a currency late as no news", async () => {
    const t = await added(10, {}, (shop) => Object.assign(shop, { pages: "empty" }));
    expect((await t.source()).why).toContain("no page could be compared with");
    t.shop.pages = "variants";
    reprice([t.shop.products[0]]);
    await t.round();
    await expectTold(t, 1);
    expect(new Set((await t.rows()).map(({ price }) => price.currency))).toEqual(new Set(["GBP"]));
  });

  it("holds variants as unsure where pages do not show them, and gives them up in the end", async () => {
    const t = await added(5, {}, (shop) => Object.assign(shop, { pages: "whole" }));
    const refs = await t.refs();
    withdraw(t.shop);
    expect(await t.round()).toMatchObject({ status: "partial", unsure: 3, rows: 7 });
    restore(t.shop);
    t.shop.products[4].variants[1].cents++;
    expect((await t.round()).rows).toBe(7);
    await expectTold(t, 1);
    expect(await t.refs()).toEqual(refs);
    withdraw(t.shop);
    for (let round = 0; round < 10; round++) await t.round();
    expect(await t.round()).toMatchObject({ status: "ok", rows: 5 });
    restore(t.shop);
    await t.round();
    await expectTold(t, 0);
  });

  it("is read by its pages where its address names one sitemap, unless its owner wants the catalogue", async () => {
    const t = await catalogueWatch(platform, 6);
    await t.add({}, "/sitemap.xml");
    expect(t.asked().filter((path) => /json/.test(path))).toEqual([]);
    expect(await t.source()).toEqual({ kind: "pages", why: expect.stringContaining("names one sitemap") });
    await t.edit({ source: "catalogue" });
    expect((await t.source()).why).toContain("until the next check");
    await t.round();
    expect((await t.source()).kind).toBe("catalogue");
    await expectTold(t, 0);
  });
});
