import { describe, expect, it } from "vitest";
import { replay } from "../../shared/app/replay.ts";
import { applyTeaching, proposeTeaching } from "../../shared/app/teach.ts";
import { frame, itemOf, LAYOUTS, linkedData, newsOf, offerOf, productPage } from "../support/sitemap-shop.ts";
import { cards } from "../support/teas.ts";
import { testWorld } from "../support/world.ts";

const ITEM = itemOf(0);
const page = (change = {}, layout = LAYOUTS.usual) => productPage({ ...ITEM, ...change }, layout);

async function productWatch(first = page()) {
  const t = testWorld();
  t.pages["/"] = first;
  const { summary } = await t.add([]);
  const teach = async (correction) =>
    applyTeaching(t.world, await proposeTeaching(t.world, "w", { examples: [], notRows: [], ...correction }));
  return { ...t, summary, teach, news: async () => newsOf(await t.changes()) };
}

function variants(prices: Record<string, string>) {
  const hasVariant = Object.entries(prices).map(([size, price]) => ({
    "@type": "Product",
    name: `${ITEM.name} ${size}`,
    sku: size,
    offers: offerOf(price),
  }));
  return frame(ITEM.name, LAYOUTS.usual(ITEM), linkedData({ "@type": "ProductGroup", name: ITEM.name, hasVariant }));
}

describe("a product's page", () => {
  it("is watched for its offers when no example is given, and a listing for its rows", async () => {
    const t = await productWatch();
    expect(await t.rows()).toMatchObject([
      { sku: "SKU-0", price: { amount: "12.00", currency: "GBP" }, availability: "InStock" },
    ]);
    expect((await (await productWatch(cards())).watch()).reader).toBe("examples");
  });

  it("reports a sale and its end", async () => {
    const t = await productWatch();
    await t.check(page({ price: "9.00", was: "12.00" }));
    await t.check(page());
    expect(await t.news()).toEqual([
      "changed SKU-0: 12.00 InStock > 9.00 InStock",
      "changed SKU-0: 9.00 InStock > 12.00 InStock",
    ]);
  });

  const plain = (stock: string, head = "") =>
    frame(ITEM.name, `<h1>${ITEM.name}</h1><p class="price">£12.00</p>${stock}`, head);
  const BUTTON = "<button>Add to basket</button>";

  it.each(["<p>Sold out</p>", "<button disabled>Add to basket</button>"])(
    "is back in stock when %s gives way to a button that works",
    async (soldOut) => {
      const t = await productWatch(plain(BUTTON));
      for (const stock of [soldOut, soldOut, BUTTON, BUTTON]) await t.check(plain(stock));
      expect(await t.changes()).toMatchObject([
        { after: { availability: "OutOfStock" } },
        { after: { availability: "InStock" } },
      ]);
    },
  );

  it("keeps the stock that only its markup told, when that is dropped", async () => {
    const data = linkedData({ "@type": "Product", name: ITEM.name, offers: offerOf("12.00") });
    const t = await productWatch(plain(BUTTON, data));
    await t.check(plain(BUTTON));
    expect([await t.rows(), await t.news()]).toMatchObject([[{ availability: "InStock" }], []]);
  });

  it("takes no fee for a price that has gone", async () => {
    const t = await productWatch(plain(BUTTON));
    const withFee = (line: string) => frame(ITEM.name, `<h1>${ITEM.name}</h1><p>${line}</p><p>Gift wrap £3.00</p>`);
    expect(await t.check(withFee("Ask us"))).toMatchObject({ changed: 0, status: "broken" });
    for (const _ of [1, 2]) await t.check(withFee("Sold out"));
    expect(await t.changes()).toMatchObject([{ after: { price: null, availability: "OutOfStock" } }]);
  });

  it("knows the last variant left by its address", async () => {
    const linked = (...prices: string[]) => {
      const offers = prices.map((price) => ({ ...offerOf(price), url: `/?variant=${price.slice(0, 2)}` }));
      return plain(BUTTON, linkedData({ "@type": "Product", name: ITEM.name, sku: "K", offers }));
    };
    const t = await productWatch(linked("12.00", "15.00"));
    await t.check(linked("12.00"));
    expect(await t.changes()).toMatchObject([{ kind: "removed", before: { price: { amount: "15.00" } } }]);
  });

  it("takes no apology for another product", async () => {
    const t = await productWatch();
    await t.check(frame("Harbour", "<h1>What a pity</h1><p>This product is no longer available.</p>"));
    expect([await t.rows(), await t.news()]).toMatchObject([[{ sku: "SKU-0" }], []]);
  });

  it("follows each variant, in whatever order they come", async () => {
    const t = await productWatch(variants({ S: "12.00", M: "13.00", L: "14.00" }));
    await t.check(variants({ XL: "16.00", L: "14.50", S: "12.00" }));
    expect(await t.news()).toEqual([
      "added XL: none > 16.00 InStock",
      "changed L: 14.00 InStock > 14.50 InStock",
      "removed M: 13.00 InStock > none",
    ]);
  });

  it("sells out with all its variants, rather than lose them", async () => {
    const t = await productWatch(variants({ S: "12.00", M: "13.00" }));
    const data = linkedData({ "@type": "Product", name: ITEM.name });
    await t.check(
      frame(ITEM.name, `<div class="product"><h1>${ITEM.name}</h1><p class="stock">Sold out</p></div>`, data),
    );
    expect(await t.news()).toEqual([
      "changed M: 13.00 InStock > - OutOfStock",
      "changed S: 12.00 InStock > - OutOfStock",
    ]);
  });

  it("has no news when markup that alone gave a sold-out product's price is dropped", async () => {
    const layout = (item) =>
      `<div class="product"><h1>${item.name}</h1><p class="stock">Sold out</p><p>SKU: ${item.sku}</p></div>`;
    const t = await productWatch(page({ soldOut: true }, layout));
    expect(await t.check(page({ soldOut: true, markup: false }, layout))).toMatchObject({ status: "ok", changed: 0 });
  });

  it("is broken when its variants can no longer be told apart", async () => {
    const t = await productWatch(variants({ S: "12.00", M: "13.00" }));
    expect(await t.check(page({ markup: false }))).toMatchObject({ status: "broken", rows: 2, removed: 0 });
  });

  it.each([
    ["a bot wall", frame("Just a moment", "<h1>Checking your browser</h1>")],
    ["a page that is cut short", page({ markup: false }).replace(/2\.00<\/span>.*/s, "")],
    ["a template that was not filled", page({ price: "0.00" })],
    ["a price that has not loaded", page({ markup: false }).replace("£12.00", "")],
    ["an error", 500],
  ])("keeps its offer through %s", async (_, answer) => {
    const t = await productWatch();
    expect(["broken", "unavailable"]).toContain((await t.check(answer)).status);
    expect(await t.check(page())).toMatchObject({ status: "ok", rows: 1 });
    expect(await t.news()).toEqual([]);
  });

  it("does not believe cents that the markup gives as pounds", async () => {
    const t = await productWatch();
    await t.check(page({ markup: "1200" }));
    expect(await t.news()).toEqual([]);
  });

  it("is removed once it has been missing twice", async () => {
    const t = await productWatch();
    expect(await t.check(404)).toMatchObject({ status: "unavailable", removed: 0 });
    expect(await t.check(404)).toMatchObject({ status: "ok", removed: 1 });
    expect(await t.check(page())).toMatchObject({ status: "ok", added: 1 });
  });

  it("without markup is followed while its price keeps its place", async () => {
    const t = await productWatch(page({ markup: false }));
    expect(await t.check(page({ markup: false, price: "11.00" }))).toMatchObject({ status: "ok", changed: 1 });
  });

  it("is unsure, until taught, when nothing vouches for a new price in a new place", async () => {
    const t = await productWatch();
    const layout = (item) => `${LAYOUTS.redesigned(item)}<aside>Gift wrap is £4.77</aside>`;
    const summary = await t.check(page({ markup: false, price: "11.00" }, layout));
    expect(summary).toMatchObject({ status: "partial", changed: 0, reason: expect.stringContaining("is not where") });
    await t.teach({ examples: [{ price: "£11.00" }] });
    expect(await t.check(page({ markup: false, price: "10.00" }, layout))).toMatchObject({ status: "ok" });
    expect(await t.news()).toEqual([
      "changed SKU-0: 11.00 InStock > 10.00 InStock",
      "changed SKU-0: 12.00 InStock > 11.00 InStock",
    ]);
  });

  it("has its gap filled in from the archive once it is taught", async () => {
    const t = await productWatch();
    const layout = (item) => `${LAYOUTS.redesigned(item)}<aside>Gift wrap is £4.77</aside>`;
    for (const price of ["11.00", "9.00", "10.00"]) await t.check(page({ markup: false, price }, layout));
    await t.teach({ examples: [{ price: "£10.00" }] });
    await replay(t.world, "w");
    expect((await t.changes()).map(({ after }) => after.price.amount)).toEqual(["11.00", "9.00", "10.00"]);
  });

  it("can be declared gone by its owner, but not while it has an offer", async () => {
    const t = await productWatch();
    await expect(t.teach({ empty: true })).rejects.toThrow("still has an offer");
    await t.check(frame("Not found", "<h1>We could not find that</h1>"));
    await t.teach({ empty: true });
    expect(await t.check()).toMatchObject({ status: "ok", rows: 0 });
  });
});
