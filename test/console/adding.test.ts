import { describe, expect, it } from "vitest";
import { pageOf } from "../../shared/html/encode.ts";
import { firstPageOf } from "../../shared/html/pager/extent.ts";
import { reply } from "../support/server.ts";
import { cards, only, page as pageWith, product } from "../support/teas.ts";
import { describeInBrowser, violationsOf } from "./harness.ts";
import { button, clickText, consoleWithSite, openAddress, pickText, stepping, tableOn } from "./picker-support.ts";

const followedBy = (html: string, controls: string) => html.replace("</main>", `${controls}</main>`);
const links = (...pages: number[]) =>
  `<nav class="pagination">${pages.map((n) => `<a href="/teas?page=${n}">${n}</a>`).join("")}</nav>`;
const LOAD_MORE = followedBy(cards(), "<button>Load more</button>");
const TWO_PAGES = {
  "/teas?page=1": followedBy(cards(only("Assam", "Sencha", "Oolong", "Matcha")), links(1, 2)),
  "/teas?page=2": followedBy(cards(only("Earl Grey", "Rooibos", "Darjeeling")), links(1, 2)),
};
const TEAS_WITH_WEIGHT = cards().replaceAll("<button>Add to basket</button>", "<span>Loose leaf</span>");

const save = (page) => Promise.all([page.waitForURL(/\/watches\//), button(page, "Start watching").click()]);
const headings = (page) => page.locator(".preview th .column").allInnerTexts();

async function picking(pages, path = "/teas") {
  const test = await consoleWithSite(pages);
  const page = await test.console.visit("/");
  await page.getByRole("link", { name: "Add a watch" }).first().click();
  await openAddress(page, test.site.origin + path);
  return { ...test, page };
}

/** Holds the server's answers to steps until the function that it gives is called. */
async function holdSteps(page) {
  let release: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route(/\/steps$/, (route) => held.then(() => route.continue()));
  return release;
}

describe("a list that is watched in part", () => {
  it.each([
    ["/teas?page=3&sort=a", ["?page=2&sort=a", "?sort=a", "?page=1"], "/teas?sort=a"],
    ["/teas?page=9", ["?page=8", "?page=10"], "/teas"],
    ["/teas/page/2/", ["/teas/", "/teas/page/3/"], "/teas/"],
    ["/teas?offset=20", ["?offset=0"], "/teas?offset=0"],
    ["/teas?page=1", ["/teas", "?page=2"], undefined],
    ["/teas?page=2", ["/", "/mugs?page=1", "?page=3"], undefined],
    ["/?p=4711", ["/", "?p=4710"], undefined],
  ])("knows where %s begins", (path, hrefs, first) => {
    const bytes = Buffer.from(hrefs.map((href) => `<a href="${href}">Go</a>`).join(""));
    expect(firstPageOf(pageOf({ bytes, url: `https://shop.example${path}` }))).toBe(
      first && `https://shop.example${first}`,
    );
  });

  it.each([
    ["/teas?page=2", TWO_PAGES, {}, "begins before this page"],
    ["/teas?page=1", TWO_PAGES, { maxPages: 1 }, "raise the number of pages in Settings"],
    ["/teas", { "/teas": LOAD_MORE }, {}, "only its start is read"],
    ["/teas?page=1", TWO_PAGES, {}, undefined],
  ])("is said to be, on its watch (%#)", async (path, pages, settings, words) => {
    const { console, site, runOnce } = await consoleWithSite(pages);
    const { id } = (await console.call("/picking/drafts", { url: site.origin + path })).body;
    await console.call(`/picking/drafts/${id}/watch`, { step: 0, name: "w", settings });
    await runOnce();
    const { status, shortfall } = (await console.call("/watches/w")).body;
    expect([status, shortfall?.reason]).toEqual(["ok", words && expect.stringContaining(words)]);
    expect((await console.call("/watches")).body.totals.incomplete).toBe(words ? 1 : 0);
  });
});

it("refuses the name of a shop that is still being read", async () => {
  const { console, site, pages, watch } = await consoleWithSite({ "/sencha": product("Sencha", "£7.50") });
  const url = `${site.origin}/sencha`;
  pages["/sitemap.xml"] = reply(200, { "content-type": "text/xml" }, `<urlset><url><loc>${url}</loc></url></urlset>`);
  const { id } = (await console.call("/picking/drafts", { url })).body;
  const add = (every) =>
    console.call(`/picking/drafts/${id}/watch`, { step: 0, name: "shop", settings: { sitemap: true, every } });
  expect((await add("1d")).status).toBe(201);
  const { settings } = await watch("shop");
  expect(await add("1h")).toMatchObject({ status: 409, body: { remedy: "edit-or-remove" } });
  expect((await watch("shop")).settings).toEqual(settings);
});

describeInBrowser("adding a watch, off the plain path", () => {
  it("leads from page 2 to the list's start, and makes room for a long list", async () => {
    const long = TWO_PAGES["/teas?page=1"].replace(links(1, 2), links(1, 2, 3, 80));
    const { page, watch } = await picking({ ...TWO_PAGES, "/teas?page=1": long }, "/teas?page=2");
    await page.getByLabel("Name", { exact: true }).fill("w");
    expect(await violationsOf(page)).toEqual([]);
    await button(page, "Open its start").click();
    await page.getByText("The list has at least 80 pages.").waitFor();
    await save(page);
    expect((await watch()).settings.maxPages).toBe(100);
  });

  it("says before and after saving that a list goes on by script", async () => {
    const { page } = await picking({ "/teas": LOAD_MORE });
    await page.getByText("only these rows would be watched").waitFor();
    await save(page);
    await page.getByText("Incomplete", { exact: true }).waitFor();
    await page.getByRole("link", { name: "Change how it reads" }).click();
    await page.getByLabel("Address of further pages").waitFor();
  });

  it("says so when a shop turns out to have no product", async () => {
    const about = pageWith(
      "<h1>About us</h1><p>We have blended tea in Leeds since 1921, and still pack it by hand.</p>",
    );
    const { page, pages, site, runOnce } = await picking({ "/teas": cards(), "/about": about });
    const sitemap = `<urlset><url><loc>${site.origin}/about</loc></url></urlset>`;
    pages["/sitemap.xml"] = reply(200, { "content-type": "text/xml" }, sitemap);
    for (const name of ["Whole shop", "Watch the shop"]) await button(page, name).click();
    await page.waitForURL(/\/watches\//);
    await runOnce();
    await page.getByText("No product was found on 1 page").waitFor();
  });

  it("does all that is clicked while a step is on its way, and saves the outcome", async () => {
    const { page, watch, rows } = await picking({ "/teas": TEAS_WITH_WEIGHT });
    await page.getByLabel("Alert me when").selectOption("The price drops");
    await page.getByRole("button", { name: "Type an address" }).click();
    await page.getByLabel("Send it to").fill("ntfy:my-topic");
    await button(page, "price").click();
    const release = await holdSteps(page);
    await page.getByLabel("Name of the column").fill("cost");
    await clickText(page, "Loose leaf");
    for (const row of [1, 2]) await button(page, `Strike out row ${row}`).click();
    await button(page, "Start watching").click();
    release();
    await page.waitForURL(/\/watches\//);

    const saved = await rows("loose-teas");
    expect(saved.map(({ name }) => name)).toEqual(expect.not.arrayContaining(["Assam", "Earl Grey"]));
    expect(saved).toHaveLength(6);
    expect(saved[0]).toMatchObject({ cost: { text: "£7.50" }, text: "Loose leaf" });
    expect((await watch("loose-teas")).settings.when).toEqual(["cost down"]);
  });

  it("saves neither a refused name's column nor the rows of an old address", async () => {
    const { page, site } = await picking({ "/teas": cards(), "/green": cards(only("Sencha", "Matcha", "Oolong")) });
    await button(page, "price").click();
    await page.getByLabel("Name of the column").fill("name");
    await button(page, "Start watching").click();
    await page.getByText("Nothing was saved").waitFor();

    await page.getByLabel("Address of the page").fill(`${site.origin}/green`);
    await button(page, "Start watching").click();
    await button(page, "Open the new address").click();
    await page.getByRole("heading", { name: "3 rows" }).waitFor();
  });

  it("keeps picks over a switch of kind, and asks before they are left", async () => {
    const { page } = await picking({ "/teas": TEAS_WITH_WEIGHT });
    await pickText(page, "Loose leaf");
    const [columns, table] = [await headings(page), await tableOn(page)];
    await stepping(page, () => button(page, "Product").click());
    await button(page, "List").click();
    await expect.poll(() => headings(page)).toEqual(columns);

    const moves = {
      "history.back()": "confirm",
      "document.querySelector('.brand').click()": "confirm",
    };
    for (const [move, type] of Object.entries(moves)) {
      const [dialog] = await Promise.all([
        page.waitForEvent("dialog"),
        page.evaluate(`void setTimeout(() => ${move})`),
      ]);
      expect(dialog.type()).toBe(type);
      await dialog.dismiss();
      await expect.poll(() => page.evaluate("location.pathname")).toBe("/add");
      expect(await tableOn(page)).toEqual(table);
    }
    page.on("dialog", (dialog) => dialog.accept());
    await page.evaluate("history.back()");
    await page.getByText("Watch your first page").waitFor();
  });

  it("has a button for a missing scheme, robots.txt, a taken name and a shop with no sitemap", async () => {
    const robots = reply(200, { "content-type": "text/plain" }, "User-agent: *\nDisallow: /teas");
    const test = await consoleWithSite({ "/": cards(), "/teas": cards(), "/robots.txt": robots });
    await test.add([], { urls: [`${test.site.origin}/`] });
    const page = await test.console.visit("/add");
    await page.getByLabel("Address of the page").fill(`${new URL(test.site.origin).host}/teas`);
    for (const name of [
      "Open the page",
      "Try it with http://",
      "I have permission: open it",
      "Whole shop",
      "Watch the shop",
      "Watch this page instead",
    ])
      await button(page, name).click();
    await page.getByLabel("Name", { exact: true }).fill("w");
    for (const name of ["Start watching", "Call it loose-teas"]) await button(page, name).click();
    await save(page);
    expect((await test.watch("loose-teas")).settings.ignoreRobots).toBe(true);
  });
});
