import { readFile } from "node:fs/promises";
import type { Page } from "playwright-core";
import readXlsxFile from "read-excel-file/node";
import { describe, expect, it } from "vitest";
import { readProducts, requireCatalog } from "../../shared/app/catalog.ts";
import { addChannel } from "../../shared/app/channels.ts";
import { listLinks } from "../../shared/app/links.ts";
import { catalogAddress } from "../../shared/store/catalog.ts";
import { setPaused } from "../../shared/store/jobs.ts";
import { barcode, HOOK, listPage, productPage, retailer } from "../support/retailer.ts";
import { describeInBrowser, onEachStore, openConsole, violationsOf } from "./harness.ts";

const PATIENTLY = { timeout: 15_000 };

const SHEET = `SKU,Name,Price,Net,A,B
K1,Steel kettle,40,25,https://a.example/a/k,https://b.example/b/k
T1,Glass teapot,20,9,https://a.example/a/t,https://b.example/b/t
M1,Weiß mug <img src=x>,8,3,https://a.example/a/m,`;

function shops(backend?) {
  const t = retailer(backend);
  Object.assign(t.pages, {
    "/a/k": productPage({ name: "Steel kettle", gtin: barcode(1), price: 38 }),
    "/b/k": productPage({ name: "Steel kettle", gtin: barcode(1), price: 30, isSoldOut: true }),
    "/a/t": productPage({ name: "Glass teapot", gtin: barcode(2), price: 22 }),
    "/b/t": productPage({ name: "Glass teapot", gtin: barcode(2), price: 15 }),
    "/a/m": productPage({ name: "Weiß mug", price: 9 }),
  });
  return t;
}

const DEPOT = [
  ["Kestrel Brew Scale with Timer", "€61.00"],
  ["Norrland Batch Brewer Thermal", "€190.00"],
  ["Brume Gooseneck Kettle Pro", "€99.00"],
  ["Paper Filters", "€4.00"],
  ["Bamboo Stirrer", "€3.00"],
];

/** Three products that a shop's list names a little otherwise. */
async function withProposals(backend?) {
  const t = retailer(backend);
  t.pages["/"] = listPage(DEPOT);
  await t.add(
    DEPOT.slice(0, 2).map(([name, price]) => ({ name, price })),
    { name: "depot" },
  );
  await t.load("SKU,Name,Price\nS1,Kestrel Brew Scale,69\nB1,Norrland Batch Brewer,209\nK1,Brume Gooseneck Kettle,119");
  return t;
}

/** Time passes whenever the clock is read, so all work seems slow. */
function slowed(world, stepMs: number) {
  let reads = 0;
  return { ...world, clock: { ...world.clock, nowMs: () => world.clock.nowMs() + stepMs * reads++ } };
}

const fileOf = (text: string) => ({ name: "products.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
const names = (page: Page) => page.locator(".matrix tbody .name").allInnerTexts();
const lineOf = async (page: Page, name: string) =>
  (await page.getByRole("row", { name }).innerText()).replace(/\s+/g, " ");
const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name });

describeInBrowser("Products", () => {
  onEachStore("imports a sheet with a corrected column, and shows where the owner stands", async (backend) => {
    const t = shops(backend);
    const page = await (await openConsole(t.world)).visit("/products");
    await page.getByRole("link", { name: "Import your products" }).click();
    await page.getByLabel("Choose a spreadsheet").setInputFiles(fileOf(SHEET));
    await page.getByLabel("Net is taken for").selectOption("cost");
    await page.getByLabel("Currency of your prices").fill("EUR");
    await page.reload();
    await page.getByText("a.example (3 pages), b.example (2 pages)").waitFor();
    expect([await violationsOf(page), await readProducts(t.world.table)]).toEqual([[], []]);
    await button(page, "Import 3 products").click();
    await expect
      .poll(() => lineOf(page, "Glass teapot"), PATIENTLY)
      .toMatch(/€20.00 55.0% €15.00 b.example \+25.0% €22.00 €15.00/);
    await expect
      .poll(() => lineOf(page, "Steel kettle"), PATIENTLY)
      .toMatch(/€38.00 a.example \+5.0% .* €30.00 sold out/);
    expect([await page.locator("main img").count(), await violationsOf(page)]).toEqual([0, []]);
  });

  it("says why a sheet is refused, takes the owner's word on its columns, and undoes an import", async () => {
    const t = shops();
    await t.load(SHEET);
    const before = await readProducts(t.world.table);
    const page = await (await openConsole(t.world)).visit("/products/import");
    await page.getByLabel("Choose a spreadsheet").setInputFiles(fileOf("Thing,Price\nSteel kettle,44\n"));
    expect(await page.getByRole("alert").innerText()).toContain("no column names the products");
    await page.getByLabel("Thing is taken for").selectOption("name");
    await page.getByText("2 of those are not in it").waitFor();
    await button(page, "Import 1 product").click();
    await expect.poll(() => names(page), PATIENTLY).toEqual(["Steel kettle"]);
    await button(page, "Undo the import").click();
    await expect.poll(() => names(page), PATIENTLY).toHaveLength(3);
    expect([await readProducts(t.world.table), (await t.watch("a.example")).paused]).toEqual([before, false]);
  });

  it("takes a sheet that is given to Add a watch", async () => {
    const page = await (await openConsole(shops().world)).visit("/add");
    await page.locator("input[type=file]").first().setInputFiles(fileOf(SHEET));
    await button(page, "Import 3 products").waitFor();
  });

  it("takes the products from a watch of the owner's shop, and says what to do once that has gone", async () => {
    const t = retailer();
    t.pages["/"] = listPage(DEPOT);
    await t.add(
      DEPOT.slice(0, 2).map(([name, price]) => ({ name, price })),
      { name: "ours" },
    );
    const { visit, call } = await openConsole(t.world);
    const page = await visit("/products/import");
    await page.getByLabel("Your shop").selectOption("ours");
    await button(page, "Use its rows").click();
    await expect.poll(() => names(page), PATIENTLY).toHaveLength(DEPOT.length);
    await call("/watches/ours", undefined, "DELETE");
    await page.reload();
    expect(await page.getByRole("alert").innerText()).toContain("has been removed");
    await page.getByRole("link", { name: "Rules and settings" }).click();
    await button(page, "Remove").click();
    await button(page, "Delete them").click();
    await page.getByText("No product is in two shops yet").waitFor();
  });

  onEachStore("brings removed products back with their answers, rules and report", async (backend) => {
    const t = await withProposals(backend);
    await addChannel(t.world, "phone", { address: HOOK });
    const { visit, call } = await openConsole(t.world);
    await call("/catalog", { when: ["undercut"], report: { at: "07:30", notify: ["phone"] } }, "PATCH");
    const page = await visit("/products/matches");
    await Promise.all([page.waitForResponse(/answers/), button(page, "The same").click()]);
    const state = async () => ({
      catalog: await requireCatalog(t.world.table),
      products: await readProducts(t.world.table),
      answers: (await call("/matches/answers")).body,
      report: (await t.world.table.get(catalogAddress("report"))).due,
    });
    await expect.poll(async () => JSON.stringify((await state()).answers), PATIENTLY).toContain("depot");
    const before = await state();
    await page.goto(new URL("/products/settings", page.url()).href);
    await page.getByRole("button", { name: "Remove", exact: true }).click();
    await button(page, "Delete them").click();
    await page.getByText("No product is in two shops yet").waitFor();
    await button(page, "Undo").click();
    await expect.poll(() => names(page), PATIENTLY).toHaveLength(3);
    expect(await state()).toEqual(before);
  });

  it("puts no removed products over those that were imported since", async () => {
    const t = shops();
    await t.load(SHEET);
    const { call } = await openConsole(t.world);
    await call("/catalog", undefined, "DELETE");
    await t.load("Name,Price\nSpoon,2");
    expect((await call("/catalog/restore", {})).body.error).toContain("imported since");
    expect(await readProducts(t.world.table)).toHaveLength(1);
  });

  it("converts at rates that are typed, and sends the report on chosen days", async () => {
    const t = shops();
    await t.load("Name,Price,A\nSteel kettle,£40,https://a.example/a/k");
    await addChannel(t.world, "phone", { address: HOOK });
    const page = await (await openConsole(t.world)).visit("/products");
    await page.getByRole("link", { name: "Convert currencies" }).click();
    await page.getByLabel("Prices in other currencies").selectOption("own");
    await page.getByLabel("Your rates").fill("gbp = 1\nEUR 1,25");
    await page.getByLabel("Send a report").check();
    await page.getByRole("group", { name: "Send the report to" }).getByRole("checkbox").check();
    await page.getByLabel("Send it", { exact: true }).selectOption("Every Friday");
    await button(page, "Save changes").click();
    await page.getByText("Saved.", { exact: true }).waitFor();
    expect((await requireCatalog(t.world.table)).schedule.cron).toBe("0 8 * * 5");
    expect([await page.getByLabel("Your rates").inputValue(), await violationsOf(page)]).toEqual([
      "GBP 1\nEUR 1.25",
      [],
    ]);
    await page.getByRole("main").getByRole("link", { name: "Products" }).click();
    await expect.poll(() => lineOf(page, "Steel kettle"), PATIENTLY).toContain("£30.40");
  });

  it("sorts and filters, keeps both over a reload, and downloads what it shows", async () => {
    const t = shops();
    await t.load(SHEET);
    const page = await (await openConsole(t.world)).visit("/products");
    await page.getByLabel("Search products").fill("weiss");
    await expect.poll(() => names(page), PATIENTLY).toEqual(["Weiß mug <img src=x>"]);
    await page.getByLabel("Search products").fill("");
    await button(page, "Undercut (2)").click();
    await button(page, "Gap").click();
    await expect.poll(() => names(page), PATIENTLY).toEqual(["Glass teapot", "Steel kettle"]);
    await page.reload();
    await button(page, "Download").click();
    const saved = async (label: string) =>
      (await Promise.all([page.waitForEvent("download"), page.getByLabel(label).click()]))[0].path();
    expect(await readFile(await saved("Download CSV"), "utf8")).toMatch(
      /^[^\n]+\nT1,[^\n]+\nK1,[^\n]+sold-out[^\n]+\n$/,
    );
    const sheet = JSON.stringify(await readXlsxFile(await readFile(await saved("Download Workbook"))));
    expect(sheet.match(/"[TKM]1"/g)?.slice(0, 3)).toEqual(['"T1"', '"K1"', '"T1"']);
  });

  it("charts a product over all shops, and parts an offer from it until that is undone", async () => {
    const t = shops();
    await t.load(SHEET);
    t.pages["/b/t"] = productPage({ name: "Glass teapot", gtin: barcode(2), price: 14 });
    await t.round("a.example", "b.example");
    const page = await (await openConsole(t.world)).visit("/products");
    await page.getByRole("cell", { name: "€20.00" }).click();
    const chart = page.getByRole("slider");
    expect(await chart.getAttribute("aria-valuetext")).toMatch(/a.example \D*22.00.*b.example \D*14.00/);
    expect(await page.locator("line.level").count()).toBe(1);
    await page.getByLabel("Not this product, at b.example").click();
    await page.locator(".stat", { hasText: "Cheapest" }).getByText("€22.00").waitFor();
    await button(page, "Undo").click();
    await page.locator(".stat", { hasText: "Cheapest" }).getByText("€14.00").waitFor();
  });

  onEachStore("has likely matches answered by keyboard, and counts only a yes", async (backend) => {
    const t = await withProposals(backend);
    const page = await (await openConsole(t.world)).visit("/products");
    await page.getByRole("link", { name: "Review" }).click();
    await page.getByText("3 left").waitFor();
    const first = await page.locator(".pair-names td").first().innerText();
    expect(await violationsOf(page)).toEqual([]);
    for (const key of "nuyns") await page.keyboard.press(key);
    await page.getByText("1 match skipped").waitFor();
    await page.getByRole("link", { name: "See the products" }).click();
    await page.getByText("1 likely match waits").waitFor();
    await expect
      .poll(
        () =>
          page
            .locator(".matrix tr", { has: page.locator(".gap-figure") })
            .locator(".name")
            .allInnerTexts(),
        PATIENTLY,
      )
      .toEqual([first]);
    expect((await listLinks(t.world, undefined)).map(({ by }) => by)).toEqual(["owner", "name"]);

    await page.getByRole("link", { name: "Your answers on matches" }).click();
    await page
      .getByRole("listitem")
      .filter({ hasText: "Different" })
      .getByRole("button", { name: "Take back" })
      .click();
    await page.getByText("Taken back.").waitFor();
    await button(page, "To review").click();
    await page.getByText("2 left").waitFor();
  });

  it("asks again about an answer that was not saved", async () => {
    const page = await (await openConsole((await withProposals()).world)).visit("/products/matches");
    await page.getByText("3 left").waitFor();
    await page.context().setOffline(true);
    await page.keyboard.press("y");
    expect(await page.getByRole("alert").innerText()).toContain("was not saved");
    await page.getByText("3 left").waitFor();
  });

  it("leads from Compare's address to the same product, where a paused shop is not the cheapest", async () => {
    const t = shops();
    await t.load(SHEET);
    await setPaused(t.world, "b.example", true);
    const page = await (await openConsole(t.world)).visit(`/compare?search=teapot&product=0${barcode(2)}`);
    const offers = await page.getByRole("list", { name: "Offers" }).innerText();
    expect(offers).toMatch(/^a.example\s+Cheapest.*b.example\s+paused/s);
    expect([new URL(page.url()).pathname, await names(page)]).toEqual(["/products", ["Glass teapot"]]);
  });

  onEachStore("builds a rule across shops, shows what it would have sent, and then sends", async (backend) => {
    const t = shops(backend);
    await t.load(SHEET);
    await addChannel(t.world, "phone", { address: HOOK });
    t.pages["/a/k"] = productPage({ name: "Steel kettle", gtin: barcode(1), price: 35 });
    await t.round("a.example");
    // A new rule also tells of a move within the last hour.
    await t.round();
    const page = await (await openConsole(t.world)).visit("/products/settings");
    await page.getByText("Nobody is told of your competitors' moves").waitFor();
    await button(page, "Add a rule").click();
    await page.getByLabel("Percent").fill("10");
    await page.getByText("this rule would have told of 1 change").waitFor();
    await page.getByRole("checkbox", { name: "phone" }).check();
    await page.getByLabel("Send a report").check();
    await page.getByRole("group", { name: "Send the report to" }).getByRole("checkbox").check();
    await page.getByLabel("Time of day").fill("07:30");
    await button(page, "Save changes").click();
    await page.getByText("Saved.", { exact: true }).waitFor();
    expect(await requireCatalog(t.world.table)).toMatchObject({
      currency: "EUR",
      schedule: { cron: "30 7 * * *", channels: ["phone"] },
    });
    t.pages["/a/t"] = productPage({ name: "Glass teapot", gtin: barcode(2), price: 17 });
    expect(await t.round("a.example")).toMatchObject([{ rules: ["undercut by 10%"] }]);
  });
});

describe("the routes of products and rules", () => {
  const ROUTES = [
    ...[
      "matrix",
      "matrix/file",
      "matrix/product",
      "matches",
      "matches/answers",
      "catalog",
      "catalog/import",
      "unheard",
    ].map((path) => ["GET", path]),
    ...["matrix/refresh", "matches/answers", "audience", "watches/w/preview", "channels/c/restore"].map((path) => [
      "POST",
      path,
    ]),
    ...["shop", "preview", "sheets", "sheets/1/preview", "sheets/1/import", "import/undo", "restore"].map((path) => [
      "POST",
      `catalog/${path}`,
    ]),
    ["PATCH", "catalog"],
    ["DELETE", "catalog"],
    ["PATCH", "channels/c"],
  ];

  it("need the token, and refuse other origins", async () => {
    const { origin, token } = await openConsole(retailer().world);
    for (const [method, path] of ROUTES) {
      const statusWith = async (headers) => (await fetch(`${origin}/api/${path}`, { method, headers })).status;
      const foreign = { authorization: `Bearer ${token}`, origin: "https://other.example" };
      expect([path, await statusWith({}), await statusWith(foreign)]).toEqual([path, 401, 403]);
    }
  });

  it("say what is wrong with bad input, and take a sheet that is larger than other bodies", async () => {
    const t = shops();
    await t.load(SHEET);
    const { call, origin, token } = await openConsole(t.world);
    const errorOf = async (...args: Parameters<typeof call>) => (await call(...args)).body.error;
    expect(await errorOf("/matrix?sort=constructor")).toContain("Give name, price");
    expect(await errorOf("/matrix/product?id=none")).toContain("no longer");
    expect(await errorOf("/catalog", { when: ["price down"] }, "PATCH")).toContain("The rules across shops are");
    expect(await errorOf("/catalog", { currency: "pounds" }, "PATCH")).toMatch(/^The currency/);
    expect(await errorOf("/catalog", { rates: "GBP 0.85" }, "PATCH")).toContain("which currency the rates are for");
    expect(await errorOf("/catalog", { rates: "" }, "PATCH")).toMatch(/^Your rates/);
    expect(await errorOf("/catalog/restore", {})).toContain("no longer held");
    expect(await errorOf("/catalog/sheets/1/preview", {})).toContain("Choose the file again");
    expect(await errorOf("/catalog/import/undo", {})).toContain("no import to undo");
    const send = (path: string, body: BodyInit) =>
      fetch(`${origin}/api${path}`, { method: "POST", headers: { authorization: `Bearer ${token}` }, body });
    const large = `Name,Price,Note\n${[...Array(3000).keys()].map((n) => `Mug ${n},5,${"x".repeat(400)}`).join("\n")}`;
    const { id } = await (await send("/catalog/sheets?name=large.csv", large)).json();
    expect((await call(`/catalog/sheets/${id}/preview`, {})).body.plan).toMatchObject({ products: 3000, removed: 3 });
    expect((await send("/catalog/sheets?name=empty.csv", new Uint8Array([0x50, 0x4b, 3, 4]))).status).toBe(400);
    expect((await send("/matches/answers", large)).status).toBe(413);
  });

  it("show a slow matrix while the next is made", async () => {
    const t = shops();
    await t.load(SHEET);
    const { call } = await openConsole(slowed(t.world, 1000));
    const lowest = async () => (await call("/matrix?search=kettle")).body.lines[0].lowest.amount;
    await lowest();
    t.pages["/a/k"] = productPage({ name: "Steel kettle", gtin: barcode(1), price: 35 });
    await t.round("a.example");
    expect(await lowest()).toBe("38.00");
    await expect.poll(lowest, PATIENTLY).toBe("35.00");
  });

  it("keep a matrix that is slow to make, and still show an answer at once", async () => {
    const t = await withProposals();
    const { call } = await openConsole(slowed(t.world, 100));
    const { asOf } = (await call("/matrix")).body;
    expect((await call("/matrix?sort=gap")).body).toMatchObject({ asOf, proposed: 3 });
    const [{ left, right }] = (await call("/matches")).body.pairs;
    await call("/matches/answers", { pairs: [[left.side, right.side]], isSame: true });
    expect((await call("/matrix")).body).toMatchObject({ proposed: 2, counts: { undercut: 1 } });
  });
});
