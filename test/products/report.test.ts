import readXlsxFile from "read-excel-file/node";
import { describe, expect, it } from "vitest";
import { useOwnShop } from "../../shared/app/catalog.ts";
import { answerLinks, listLinks } from "../../shared/app/links.ts";
import { fileOfReport, notesOf } from "../../shared/app/report.ts";
import { rowHistory } from "../../shared/history/history.ts";
import { setPaused } from "../../shared/store/jobs.ts";
import { DAY_MS } from "../../shared/time.ts";
import { barcode, listPage, productPage, retailer } from "../support/retailer.ts";

const SHEET = `SKU,Name,EAN,Price,Cost,MAP,A,B,C
K1,Steel kettle,${barcode(1)},40,25,36,https://a.example/a/k,https://b.example/b/k,https://c.example/c/k`;
const kettle = (price, more = {}) => productPage({ name: "Steel kettle", gtin: barcode(1), price, ...more });
const ECB = (day, rate) =>
  `<Envelope><Cube><Cube time='${day}'><Cube currency='GBP' rate='${rate}'/></Cube></Cube></Envelope>`;
const ECB_PATH = "/stats/eurofxref/eurofxref-daily.xml";

async function kettles(a = kettle(38), b = kettle(35), c = kettle(44), sheet = SHEET) {
  const t = retailer();
  Object.assign(t.pages, { "/a/k": a, "/b/k": b, "/c/k": c });
  await t.load(sheet);
  const line = async (options?) => (await t.report(options)).lines[0];
  return { ...t, line, notes: async (options?) => notesOf(await t.report(options), t.world.wording).join("\n") };
}

describe("a report", () => {
  it("gives the lowest price, the rank, the gap, the margins and each shop's index", async () => {
    const { lines, shops } = await (await kettles()).report();
    expect(lines).toMatchObject([
      {
        ...{ sku: "K1", lowest: { amount: "35.00", currency: "EUR" }, lowestAt: "https://b.example/b/k", rank: 3 },
        ...{ gap: { amount: "5.00" }, gapPercent: 12.5, marginPercent: 37.5, marginAtLowestPercent: 28.6 },
        ...{ undercut: true, belowMap: true },
      },
    ]);
    expect(shops.map(({ index }) => index)).toEqual([95, 87.5, 110]);
  });

  it.each([
    ["sold-out", (t) => Object.assign(t.pages, { "/b/k": kettle(35, { isSoldOut: true }) })],
    ["stale", (t) => Object.assign(t.pages, { "/b/k": 503 })],
    ["paused", (t) => setPaused(t.world, "b.example", true)],
    ["unsure", (t) => Object.assign(t.pages, { "/b/k": kettle(30, { currency: "GBP" }) })],
  ])("never lets a price win that is %s, and counts it", async (standing, change) => {
    const t = await kettles();
    await change(t);
    await t.round("b.example");
    expect(await t.line()).toMatchObject({
      lowest: { amount: "38.00" },
      belowMap: false,
      offers: [{}, {}, { standing }],
    });
    expect(await t.notes()).toContain("Left out 1 offer");
  });

  it("counts every product in its headline when only some are shown", async () => {
    const t = await kettles();
    const report = await t.report();
    const page = await fileOfReport({ ...report, allLines: report.lines, lines: [] }, "html", t.world.wording);
    expect(String(page)).toContain("Undercut on 1 of 1 product");
  });

  it("takes a price for stale once its checks have stopped", async () => {
    const t = await kettles();
    t.clock.advance(2 * DAY_MS);
    expect(await t.line()).toMatchObject({ lowest: null, undercut: false });
  });

  it("shows a page that gives no offer, with the reason", async () => {
    const t = await kettles(500, "<html><body><h1>About us</h1></body></html>");
    expect((await t.line()).offers.map(({ standing }) => standing)).toEqual(["current", "unavailable", "no-offer"]);
  });

  it("says what changed since yesterday, and what that did to our position", async () => {
    const t = await kettles(kettle(41), kettle(42));
    t.pages["/a/k"] = kettle(39);
    await t.round("a.example");
    expect((await t.report()).changes).toMatchObject([
      { shop: "a.example", event: "down", percent: -4.9, position: "now undercut" },
    ]);
    t.clock.advance(DAY_MS);
    await t.round("a.example", "b.example", "c.example");
    await t.load(SHEET.replace(",40,", ",39,"));
    expect((await t.report()).changes).toMatchObject([{ shop: null, event: "down", position: "no longer undercut" }]);
  });

  it("keeps a page's text as text in every file", async () => {
    const name = '=HYPERLINK("x")<script>alert(1)</script>';
    const t = await kettles(
      undefined,
      undefined,
      undefined,
      SHEET.replace("Steel kettle", `"${name.replaceAll('"', '""')}"`),
    );
    const file = async (format) => Buffer.from(await fileOfReport(await t.report(), format, t.world.wording));
    expect(String(await file("html"))).not.toContain("<script");
    expect(String(await file("csv"))).toContain(`"'=HYPERLINK`);
    const [products] = await readXlsxFile(await file("xlsx"));
    expect(products.data[1].slice(0, 4)).toEqual(["K1", name, 40, 35]);
  });
});

describe("like with like", () => {
  it("converts only when asked, and keeps the original and the rate beside the amount", async () => {
    const t = await kettles(kettle(28, { currency: "GBP" }));
    t.pages[ECB_PATH] = ECB("2030-01-01", "0.84");
    expect(await t.line()).toMatchObject({ lowest: { amount: "35.00" } });
    expect(await t.notes()).toMatch(/1 offer: in another currency.*--currency/);
    expect(t.requests.join()).not.toContain("ecb");
    const { lowest, offers } = await t.line({ currency: "EUR" });
    expect([lowest.amount, offers[0]]).toMatchObject([
      "33.33",
      { price: { amount: "28.00", currency: "GBP" }, rate: "1.19048" },
    ]);
    expect(await t.line({ currency: "GBP" })).toMatchObject({
      price: { amount: "33.60" },
      stated: { amount: "40" },
      rank: 3,
    });
    expect((await t.rows("a.example"))[0].price).toMatchObject({ amount: "28.00", currency: "GBP" });
  });

  it("uses the last rates through an outage, but none over a week old", async () => {
    const t = await kettles(kettle(28, { currency: "GBP" }));
    t.pages[ECB_PATH] = [ECB("2030-01-01", "0.84"), 503];
    await t.report({ currency: "EUR" });
    await t.round();
    await t.round();
    expect(await t.notes({ currency: "EUR" })).toContain("for 2030-01-01");
    t.clock.advance(8 * DAY_MS);
    expect(await t.notes({ currency: "EUR" })).toContain("Nothing was converted");
  });

  it("compares packs by their unit price", async () => {
    const pack = (name, price) => productPage({ name, price });
    const sheet = SHEET.replace(`Steel kettle,${barcode(1)}`, "Roast beans 1 kg,");
    const t = await kettles(
      pack("Roast beans 250 g", 11),
      pack("Roast beans 2 x 1 kg", 76),
      pack("Roast beans", 41),
      sheet,
    );
    const { offers } = await t.line();
    expect(offers.map(({ comparable }) => comparable.amount)).toEqual(["38.00", "41.00", "44.00"]);
    expect(offers[0].notes).toEqual(["2000 g, scaled to 1000 g"]);
  });

  it("lets a used offer win only for a used product", async () => {
    const used = kettle(20, { itemCondition: "https://schema.org/UsedCondition" });
    expect(await (await kettles(kettle(38), used)).line()).toMatchObject({
      lowest: { amount: "38.00" },
      offers: [{}, {}, { standing: "other-terms", notes: ["used"] }],
    });
    const sheet = SHEET.replace("Steel kettle", "Steel kettle (pre-owned)");
    expect(await (await kettles(kettle(38), used, kettle(44), sheet)).line()).toMatchObject({
      lowest: { amount: "20.00" },
    });
  });

  it("takes it for no drop when only a used offer is left", async () => {
    const t = await kettles();
    t.pages["/b/k"] = kettle(20, { itemCondition: "https://schema.org/UsedCondition" });
    await t.round("b.example");
    await t.round("b.example");
    expect((await t.line()).offers.at(-1)).toMatchObject({ price: { amount: "35.00" }, standing: "unsure" });
  });

  it("marks a price without tax, which does not win", async () => {
    const t = await kettles(kettle(38), kettle(33, { note: "excl. VAT" }));
    expect(await t.line()).toMatchObject({
      lowest: { amount: "38.00" },
      offers: [{}, {}, { standing: "other-terms", notes: ["without tax"] }],
    });
  });
});

describe("an address with several variants", () => {
  const sizes = productPage({
    name: "Wool sock",
    variants: ["S", "M", "L"].map((size, at) => ({ name: `Wool sock ${size}`, sku: `WS-${size}`, price: 5 + at })),
  });

  it("is tied to the one that the product names, or else waits for the owner's answer", async () => {
    const t = retailer();
    t.pages["/a/s"] = sizes;
    await t.load("SKU,Name,Price,A\nS1,Wool sock M,9,https://a.example/a/s\nS2,Our best sock,9,https://a.example/a/s");
    const standing = async () =>
      (await t.report()).lines.map(({ lowest, offers }) => lowest?.amount ?? offers[0].standing);
    expect(await standing()).toEqual(["6.00", "unclear-variant"]);
    const { id } = (await listLinks(t.world, undefined)).find(({ sure, right }) => !sure && right.sku === "WS-L");
    await answerLinks(t.world, [id], true);
    expect(await standing()).toEqual(["6.00", "7.00"]);
  });
});

describe("rows of other watches", () => {
  const ROWS = [
    ["Brewell KX-200 steel kettle", "€36.00"],
    ["Brewell TS-40 toaster", "€21.00"],
    ["Garden hose 20 m", "€12.00"],
  ];
  const SHORT = "SKU,Name,Brand,Price\nK1,Brewell KX-200 steel kettle,Brewell,40\nT1,Brewell TS-40 toaster,Brewell,20";
  const examples = (rows) => rows.slice(0, 2).map(([title, cost]) => ({ title, cost }));

  async function listed() {
    const t = retailer();
    t.pages["/"] = listPage(ROWS);
    await t.add(examples(ROWS));
    await t.load(SHORT);
    return { ...t, lowest: async () => (await t.report()).lines.map(({ lowest }) => lowest?.amount) };
  }

  it("are linked without barcodes", async () => expect(await (await listed()).lowest()).toEqual(["36.00", "21.00"]));

  it("keep the owner's no through a new SKU and a redesign", async () => {
    const t = await listed();
    const { id } = (await listLinks(t.world, undefined)).find(({ left }) => left.sku === "K1");
    await answerLinks(t.world, [id], false);
    await t.load(SHORT.replace("K1", "K9"));
    const table = `<html><body><h1>Everything</h1><table>${ROWS.map(([name, price]) => `<tr><td>${price}</td><td>${name}</td></tr>`).join("")}</table></body></html>`;
    expect((await t.check(table)).status).toBe("repaired");
    expect(await t.lowest()).toEqual([undefined, "21.00"]);
    await answerLinks(t.world, [id], true);
    expect(await t.lowest()).toEqual(["36.00", "21.00"]);
  });

  it("can be the catalogue themselves", async () => {
    const t = await listed();
    const own = ROWS.map(([name]) => [name, "€30.00"]);
    t.pages["/own"] = listPage(own.map(([name], at) => [name, `€${30 + at}.00`]));
    await t.add(
      [
        { title: own[0][0], cost: "€30.00" },
        { title: own[1][0], cost: "€31.00" },
      ],
      { name: "own", urls: ["https://me.example/own"] },
    );
    await useOwnShop(t.world, "own", {});
    expect((await t.report()).lines.slice(0, 2).map(({ price, undercut }) => [price.amount, undercut])).toEqual([
      ["30.00", false],
      ["31.00", true],
    ]);
  });
});

describe("importing again", () => {
  it("keeps each product and its offers' history, and reads only what is new", async () => {
    const t = await kettles();
    const before = await t.line();
    t.pages["/a/t"] = productPage({ name: "Toaster", price: 20 });
    t.requests.length = 0;
    const sheet = `${SHEET.replace(barcode(1), "4.0063E+12").replace(",40,", ",37,")}\nT1,Toaster,,22,,,https://a.example/a/t,,`;
    expect(await t.load(sheet)).toMatchObject({ products: 2, added: 1, repriced: 1, removed: 0 });
    expect(t.requests).toEqual(["https://a.example/a/t"]);
    expect(await t.line()).toMatchObject({ id: before.id, gtin14: before.gtin14, rank: 2 });
  });

  it("stops watching what the sheet has dropped, reports no change for it, and keeps its history", async () => {
    const t = await kettles();
    const { ref } = (await t.line()).offers.find(({ shop }) => shop === "a.example");
    t.pages["/a/other"] = productPage({ name: "Glass kettle", price: 5 });
    await t.load(SHEET.replace("/a/k", "/a/other").replace("https://c.example/c/k", ""));
    expect([await t.changes("a.example"), (await t.watch("c.example")).paused]).toEqual([[], true]);
    expect((await rowHistory(t.world, await t.watch("a.example"), ref)).observations).toHaveLength(1);
    await t.load(SHEET);
    expect((await t.line()).offers.map(({ standing }) => standing)).toEqual(["current", "current", "current"]);
  });
});
