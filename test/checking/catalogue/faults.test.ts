import { describe, expect, it } from "vitest";
import { CatalogueShop, CUT } from "../../support/catalogue-shop.ts";
import {
  addedShop,
  catalogueWatch,
  expectTold,
  PLATFORMS,
  reprice,
  restore,
  WALL,
  withdraw,
} from "../../support/catalogue-watch.ts";
import { DAY, HOUR } from "../../support/clock.ts";
import { frame } from "../../support/sitemap-shop.ts";

describe.each(PLATFORMS)("a %s catalogue that cannot be trusted", (platform) => {
  const added = addedShop(platform);

  it.each([
    ["an error", 500],
    ["a wall", WALL],
    ["a cut answer", '{"products":[{"id":1,"title":"Am'],
    ["an error object", '{"errors":"Try later"}'],
  ])("says so when it meets %s half way, and then reads the rest from pages", async (_, answer) => {
    const t = await added(20, {}, (shop) => Object.assign(shop, { pageSize: 10 }));
    t.shop.intercept = (url) => (t.shop.isCatalogue(url) && url.searchParams.get("page") === "2" ? answer : undefined);
    reprice([t.shop.products[0], t.shop.products[15]]);
    expect(await t.round()).toMatchObject({ status: "unavailable", reason: expect.stringContaining("catalogue") });
    expect(t.pagesAsked()).toEqual([]);
    expect(await t.round()).toMatchObject({ status: "ok" });
    await expectTold(t, 2);
    restore(t.shop);
    await t.round();
    await expectTold(t, 0);
  });

  it("removes nothing when the catalogue ends early or is empty", async () => {
    const t = await added();
    for (const length of [4, 0, 0]) {
      t.shop.freeze().length = length;
      await t.round();
      await expectTold(t, 0);
    }
  });

  it.each(["variants", "empty"])("tells nothing of a product that slips between two pages (%s)", async (pages) => {
    const t = await catalogueWatch(platform, 20);
    Object.assign(t.shop, { pageSize: 10, pages });
    const slip = (url) => {
      const isLater = Number(url.searchParams.get("page")) > 1 && !url.searchParams.has("type");
      t.shop.listed = isLater ? t.shop.products.slice(1) : undefined;
      return undefined;
    };
    t.shop.intercept = slip;
    expect((await t.add()).summary.rows).toBe(27);
    for (const intercept of [() => undefined, slip, () => undefined]) {
      Object.assign(t.shop, { intercept, listed: undefined });
      await t.round();
      await expectTold(t, 0);
    }
  });

  it("tells the pages' changes when the catalogue goes stale, and takes none back", async () => {
    const t = await added();
    t.shop.freeze();
    reprice(t.shop.products.slice(0, 15));
    await t.round();
    expect(await t.source()).toMatchObject({ kind: "pages", why: expect.stringContaining("disagrees") });
    await expectTold(t, 21);
    await t.round();
    await expectTold(t, 0);
    restore(t.shop);
    await t.round();
    expect((await t.source()).kind).toBe("catalogue");
    await expectTold(t, 0);
  });

  it("reads one product from its page where only that disagrees", async () => {
    const t = await added(30);
    await t.round();
    t.shop.freeze();
    reprice([t.shop.products[7]]);
    for (let round = 0; round < 10; round++) await t.round(0);
    await expectTold(t, 1);
    expect((await t.source()).why).toContain("For 1 more the page is read");
  });

  it("corrects, as no change, a product whose page never agreed", async () => {
    const t = await catalogueWatch(platform, 30);
    t.shop.freeze()[7].variants[0].cents += 500;
    await t.add();
    expect(await t.states()).not.toEqual(t.realStates());
    expect((await t.round()).reason).toContain("never seen to agree");
    await expectTold(t, 0);
  });

  it("tells a change that comes between the catalogue and the first reading of its page", async () => {
    const t = await added(30);
    const product = t.shop.products.find((one) => one.variants.length === 1 && !t.asked().includes(t.shop.pathOf(one)));
    t.shop.intercept = ({ pathname }) => {
      if (pathname === t.shop.pathOf(product)) product.variants[0].cents = 777;
      return undefined;
    };
    await t.round();
    await expectTold(t, 1);
  });

  it("takes the pages' prices where the catalogue has them without tax, from the start or later", async () => {
    const net = (shop) => {
      for (const one of shop.freeze().flatMap(({ variants }) => variants)) one.cents = Math.round(one.cents / 1.2);
    };
    const early = await added(10, {}, net);
    expect((await early.source()).kind).toBe("pages");
    await expectTold(early, 0);
    const late = await added(10);
    net(late.shop);
    await late.round();
    await expectTold(late, 0);
  });

  it.each([
    ["currency", { currency: "EUR" }, 1.17],
    ["tax basis", { taxNote: "excl. VAT" }, 1 / 1.2],
  ])("tells no change when the shop turns to another %s", async (_, terms, factor) => {
    for (const isStale of [false, true]) {
      const t = await added(10, {}, (shop) => Object.assign(shop, { taxNote: "incl. VAT" }));
      if (isStale) t.shop.freeze();
      Object.assign(t.shop, terms);
      for (const one of t.shop.products.flatMap(({ variants }) => variants)) one.cents = Math.round(one.cents * factor);
      expect((await t.round()).status).toBe("partial");
      await t.round();
      expect(await t.changes()).toEqual([]);
    }
  });

  it("believes no change of most prices while no page can confirm it", async () => {
    const t = await added(10);
    reprice(t.shop.products);
    t.shop.intercept = ({ pathname }) => (pathname.startsWith(t.shop.folder) ? WALL : undefined);
    for (let round = 0; round < 3; round++) expect((await t.round()).status).toBe("unavailable");
    expect(await t.changes()).toEqual([]);
    restore(t.shop);
    await t.round(6 * HOUR);
    await expectTold(t, 14);
  });

  it("goes on with its known pages when it has neither catalogue nor sitemap", async () => {
    const t = await added(6, {}, (shop) => Object.assign(shop, { hasSitemap: false }));
    withdraw(t.shop, frame("Not here", "<h1>Not here</h1>"));
    reprice([t.shop.products[0]]);
    await t.round();
    await t.round();
    await expectTold(t, 1);
    expect((await t.round()).status).toBe("unavailable");
  });

  it("asks for no page in its place until it has long answered 429", async () => {
    const t = await added();
    withdraw(t.shop, 429);
    reprice([t.shop.products[0]]);
    for (let round = 0; round < 3; round++) {
      expect(await t.round()).toMatchObject({ status: "unavailable", reason: expect.stringContaining("429") });
      expect(t.pagesAsked()).toEqual([]);
    }
    expect(await t.changes()).toEqual([]);
    for (let round = 0; round < 8; round++) await t.round();
    expect((await t.source()).kind).toBe("pages");
    await expectTold(t, 1);
  });

  it.each([
    ["an error object", '{"errors":"Try later"}'],
    ["an empty list", platform === "Shopify" ? '{"products":[]}' : "[]"],
    ["items that are no products", platform === "Shopify" ? '{"products":[null,7,{"id":{}}]}' : '[null,7,{"id":{}}]'],
    ["endless nesting", "[".repeat(200_000)],
    ["a body that breaks off", CUT],
  ])("tells only the shop's own changes while it answers %s, from the start or later", async (_, answer) => {
    const early = await added(6, {}, (shop) => withdraw(shop, answer));
    expect((await early.source()).kind).toBe("pages");
    const late = await added(6);
    withdraw(late.shop, answer);
    for (const t of [early, late]) {
      reprice([t.shop.products[0]]);
      await t.round();
      await t.round();
      await expectTold(t, 1);
      restore(t.shop);
      await t.round(DAY);
      expect((await t.source()).kind).toBe("catalogue");
      await expectTold(t, 0);
    }
  });

  it.each([
    ["a price that is no number", (text) => text.replaceAll('"price":"1', '"price":"-1')],
    ["no word on stock", (text) => text.replace(/"(available|is_in_stock)":true/g, '"$1":null')],
    ["each product twice", (text) => text.replace(/\[(\{.*\})\]/, "[$1,$1]")],
    ["links to another host", (text) => text.replaceAll("//127.0.0.1", "//localhost")],
    ["variants on another host", (text) => text.replace(/127\.0\.0\.1(?=[^"]*\?)/g, "localhost")],
    ["handles that lead elsewhere", (text) => text.replace('"item-1"', '".."')],
  ])("tells nothing of a catalogue with %s", async (_, alter) => {
    const t = await added(10);
    t.shop.intercept = (url) => (t.shop.isCatalogue(url) ? alter(t.shop.answer(url)) : undefined);
    for (let round = 0; round < 3; round++) await t.round();
    await expectTold(t, 0);
    expect(new Set((await t.rows()).map(({ url }) => new URL(url).origin))).toEqual(new Set([t.server.origin]));
    expect(t.server.requests.filter(({ headers }) => headers.host.startsWith("localhost"))).toEqual([]);
    restore(t.shop);
    await t.round();
    await expectTold(t, 0);
  });

  it.each([
    ["all of it", () => true],
    ["its second page", ({ searchParams }) => searchParams.get("page") === "2"],
    ["its variants", ({ searchParams }) => searchParams.has("type")],
  ])("tells nothing when %s comes in another currency than the pages", async (_, isAbroad) => {
    const t = await added(30, {}, (shop) => Object.assign(shop, { pageSize: 10 }));
    const abroad = Object.assign(new CatalogueShop(platform, 30), { pageSize: 10, currency: "EUR" });
    for (const one of abroad.products.flatMap(({ variants }) => variants)) one.cents = Math.round(one.cents * 1.17);
    t.shop.intercept = (url) => (t.shop.isCatalogue(url) && isAbroad(url) ? abroad.answer(url) : undefined);
    for (let round = 0; round < 2; round++) await t.round();
    await expectTold(t, 0);
    restore(t.shop);
    await t.round();
    await expectTold(t, 0);
  });
});
