import { expect, it } from "vitest";
import { wrapperOf } from "../../shared/store/archive.ts";
import { CatalogueShop } from "../support/catalogue-shop.ts";
import { reply } from "../support/server.ts";
import { card, cards, linesOf, page as pageOf, product, TEAS } from "../support/teas.ts";
import { lines } from "../support/world.ts";
import { describeInBrowser, violationsOf } from "./harness.ts";
import {
  clickText,
  consoleWithSite,
  framed,
  litIn,
  openAddress,
  pickText,
  stepping,
  tableOn,
} from "./picker-support.ts";

const save = (page, name = "Start watching") =>
  Promise.all([page.waitForURL(/\/watches\//), page.getByRole("button", { name }).click()]);

describeInBrowser("adding a watch in the console", () => {
  it("suggests a shop's rows, lights them up, and saves them with one more click", async () => {
    const { console, site, rows, watch } = await consoleWithSite({ "/teas": cards() });
    const page = await console.visit("/add");
    expect(await violationsOf(page)).toEqual([]);
    await openAddress(page, `${site.origin}/teas`);

    expect(await tableOn(page)).toEqual(linesOf());
    expect(await litIn(page)).toEqual([Object.keys(TEAS), Object.values(TEAS)]);
    await page.getByLabel("Alert me when").selectOption("The price drops by 10%");
    await page.getByRole("button", { name: "Type an address" }).click();
    await page.getByLabel("Send it to").fill(`webhook:${site.origin}/hook`);
    await page.getByRole("button", { name: "price", exact: true }).click();
    expect(await violationsOf(page)).toEqual([]);
    await save(page);

    expect(lines(await rows("loose-teas")).sort()).toEqual(linesOf().sort());
    expect((await watch("loose-teas")).settings).toMatchObject({
      when: ["price down 10%"],
      notify: [`webhook:${site.origin}/hook`],
    });
    expect(site.requests.filter(({ path }) => path === "/teas")).toHaveLength(1);
  });

  it("drops, adds and renames columns and strikes a row out, and the next check keeps to that", async () => {
    const advert = card("Gift voucher", "£25.00");
    const test = await consoleWithSite({ "/teas": cards(TEAS, advert) });
    const page = await test.console.visit("/add");
    await openAddress(page, `${test.site.origin}/teas`);

    await clickText(page, "£7.50");
    await stepping(page, () => page.getByRole("button", { name: "Drop" }).click());
    expect((await tableOn(page))[0]).toBe("Assam");
    await pickText(page, "£7.50");
    await page.getByRole("button", { name: "price", exact: true }).click();
    await page.getByLabel("Name of the column").fill("cost");
    await stepping(page, () => page.keyboard.press("Enter"));
    await stepping(page, () => page.getByRole("button", { name: "Strike out row 1", exact: true }).click());
    await page.getByRole("button", { name: "Undo" }).click();
    await stepping(page, () => page.getByRole("button", { name: "Strike out row 9" }).click());
    expect(await tableOn(page)).toEqual(linesOf());
    await save(page);

    test.pages["/teas"] = cards({ ...TEAS, Assam: "£3.80" }, card("Gift voucher", "£20.00"));
    expect(await test.check(undefined, "loose-teas")).toMatchObject({ status: "ok", rows: 8, changed: 1 });
    const { fields } = await wrapperOf(test.world, await test.watch("loose-teas"));
    expect(fields.map(({ name }) => name)).toEqual(["name", "cost"]);
  });

  it("takes the part of a link's text that is dragged over", async () => {
    const html = cards().replaceAll(
      "<button>Add to basket</button>",
      '<a href="/weights"><span>100 g</span><span> net</span></a>',
    );
    const { console, site } = await consoleWithSite({ "/teas": html });
    const page = await console.visit("/add");
    await openAddress(page, `${site.origin}/teas`);
    const { x, y, width, height } = await framed(page).getByText("100 g net").first().boundingBox();

    // Playwright's own dragging never returns over a frame without scripts.
    const input = await page.context().newCDPSession(page);
    const mouse = (type, at: number) =>
      input.send("Input.dispatchMouseEvent", {
        type,
        x: at,
        y: y + height / 2,
        button: "left",
        buttons: 1,
        clickCount: 1,
      });
    await mouse("mousePressed", x + 1);
    for (const at of [x + width / 2, x + width - 1]) await mouse("mouseMoved", at);
    await stepping(page, () => mouse("mouseReleased", x + width - 1));

    expect(await tableOn(page)).toEqual(linesOf().map((line) => `${line}|100 g net`));
  });

  it("is used by keyboard alone, with typed values for clicks", async () => {
    const { console, site, rows } = await consoleWithSite({ "/sencha": product("Sencha", "£7.50") });
    const page = await console.visit("/add");
    await openAddress(page, `${site.origin}/sencha`);
    const tabTo = async (selector: string) => {
      for (let presses = 0; presses < 60 && !(await page.locator(`${selector}:focus`).count()); presses++)
        await page.keyboard.press("Tab");
    };

    await tabTo('button:text-is("One item")');
    await stepping(page, () => page.keyboard.press("Enter"));
    await tabTo("[aria-label^='Or type']");
    await page.keyboard.type("sent within two days.");
    await stepping(page, () => page.keyboard.press("Enter"));
    await tabTo(".save-form input");
    await Promise.all([page.waitForURL(/\/watches\//), page.keyboard.press("Enter")]);

    expect(lines(await rows("sencha"))).toEqual(["Sencha|£7.50|Sent within two days."]);
  });

  it("takes the price that is clicked on a product's page", async () => {
    const offer = (price: string) =>
      pageOf(
        `<h1>Sencha</h1><p class="price">£7.50</p><button>Add to basket</button><p>Members <b class="club">${price}</b></p>`,
      );
    const test = await consoleWithSite({ "/sencha": offer("£6.75") });
    const page = await test.console.visit("/add");
    await openAddress(page, `${test.site.origin}/sencha`);
    expect((await tableOn(page))[0]).toMatch(/^Sencha\|£7.50/);

    await pickText(page, "£6.75");
    expect((await tableOn(page))[0]).toMatch(/^Sencha\|£6.75/);
    await save(page);

    test.pages["/sencha"] = offer("£6.00");
    expect(await test.check(undefined, "sencha")).toMatchObject({ status: "ok", changed: 1 });
    expect((await test.rows("sencha"))[0].price.amount).toBe("6.00");
  });

  it("opens a whole shop, and leaves its pages to the scheduler", async () => {
    const test = await consoleWithSite({ "/sencha": product("Sencha", "£7.50"), "/assam": product("Assam", "£4.20") });
    const entries = ["/sencha", "/assam"].map((path) => `<url><loc>${test.site.origin}${path}</loc></url>`);
    test.pages["/sitemap.xml"] = reply(200, { "content-type": "text/xml" }, `<urlset>${entries.join("")}</urlset>`);
    const page = await test.console.visit("/add");
    await openAddress(page, `${test.site.origin}/sencha`);

    await page.getByRole("button", { name: "Whole shop" }).click();
    await page.getByLabel("Name", { exact: true }).fill("shop");
    await save(page, "Watch the shop");

    expect((await test.watch("shop")).site).toMatchObject({ memory: { listed: 2 } });
    expect(test.site.requests.map(({ path }) => path)).not.toContain("/assam");

    await page.getByText("0 of 2 pages read").waitFor();
    await page.getByText("Each product's page is read, since no public catalogue was found.").waitFor();
    await page.getByText("Every day", { exact: true }).waitFor();
    await test.check(undefined, "shop");
    await page.getByRole("link", { name: "Assam", exact: true }).waitFor();
    expect(await page.getByText("Reading the shop").count()).toBe(0);
  });

  it("opens a whole shop from its catalogue, and says so", async () => {
    const shop = new CatalogueShop("Shopify", 6);
    const paths = [
      "/products.json?limit=250&page=1",
      "/products.json?limit=250&page=2",
      ...shop.products.map(shop.pathOf),
    ];
    const test = await consoleWithSite(Object.fromEntries(paths.map((path) => [path, shop.listener])));
    const page = await test.console.visit("/add");
    await openAddress(page, `${test.site.origin}/products/item-0`);

    await page.getByRole("button", { name: "Whole shop" }).click();
    await page.getByRole("heading", { name: "6 products found" }).waitFor();
    await page.getByLabel("Name", { exact: true }).fill("shop");
    await save(page, "Watch the shop");

    await page.getByText("6 products are read from the shop's Shopify catalogue").waitFor();
    test.site.requests.length = 0;
    await test.runOnce();
    await page.getByRole("link", { name: shop.products[5].title, exact: true }).waitFor();
    expect(test.site.requests).toEqual([]);
  });

  it("offers to render a page that has no list, and keeps that setting", async () => {
    const test = await consoleWithSite({ "/teas": pageOf("<div id=app></div>"), "/rendered": cards() });
    const { fetcher } = test.world;
    test.world.fetcher = {
      fetchPage: (request, hostState) =>
        fetcher.fetchPage(request.render ? { ...request, url: `${test.site.origin}/rendered` } : request, hostState),
    };
    const page = await test.console.visit("/add");
    await openAddress(page, `${test.site.origin}/teas`);

    await page.getByRole("button", { name: "Render with a browser" }).click();
    await page.getByRole("heading", { name: "8 rows" }).waitFor();
    await save(page);

    expect((await test.watch("loose-teas")).settings).toMatchObject({ render: true, maxLoads: 10 });
  });
});
