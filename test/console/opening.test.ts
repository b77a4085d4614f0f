import { text as textOf } from "node:stream/consumers";
import { describe, expect, it, onTestFinished } from "vitest";
import { lazyFetcher, systemClock } from "../../shared/app/network.ts";
import { readPasted } from "../../shared/app/pasted.ts";
import { localSecrets } from "../../shared/backends/local/kept-secrets.ts";
import { HOUR } from "../support/clock.ts";
import { flat, listOf, pageOfFlat } from "../support/flats.ts";
import { reply, routes, startServer } from "../support/server.ts";
import { cards, linesOf, page as pageOf, pathOf, product, TEAS } from "../support/teas.ts";
import { lines, temporaryFolder } from "../support/world.ts";
import { EMAIL, PASSWORD, startTradeShop } from "../web/login/trade-shop.ts";
import { describeInBrowser, onEachStore, violationsOf } from "./harness.ts";
import { button, consoleWithSite, openAddress, pickText, saveWatch, stepping, tableOn } from "./picker-support.ts";

const [A, B] = ["https://a.example/tea", "https://b.example/mug"];
const WITH_LEAF = cards().replaceAll("<button>Add to basket</button>", "<span>Loose leaf</span>");

describe("what is pasted", () => {
  it.each([
    ["x", `${A}\n\n${B}\n${A}`, 2, 0],
    ["x", "a.example/tea, b.example/mug", 2, 0],
    ["x", `Name\tLink\nTea\t${A}\nMug\t${B}`, 2, 0],
    ["x.csv", `SKU,Name,Price,URL\n1,Tea,4.20,${A}\n2,Mug,9.00,${B}`, 2, 2],
    ["x.csv", `SKU,Name,Price,Shop A,Shop B\n1,Tea,4.20,${A},${B}`, 0, 1],
    ["x", "SKU\tName\tPrice\n1\tTea\t4.20", 0, 1],
  ])("is told to be addresses, products or both (%#)", async (name, text, addresses, products) => {
    expect(await readPasted(Buffer.from(text), name)).toEqual({ urls: [A, B].slice(0, addresses), products });
  });

  it.each([
    [`${A}\nsee the other one\n${B}`, "line 2"],
    [`${A}\nhttps://me:secret@b.example/`, "holds a password"],
    ["a few\nwords", "no addresses"],
    ["", "no addresses"],
  ])("is refused with its fault (%#)", async (text, words) => {
    await expect(readPasted(Buffer.from(text), "x")).rejects.toThrow(words);
  });
});

describe("the routes for adding", () => {
  it("want the token and the console's own origin, and fetch nothing without", async () => {
    const { console, site } = await consoleWithSite({ "/": cards() });
    const { id } = (await console.call("/picking/drafts", { url: site.origin })).body;
    const asked = site.requests.length;
    const own = ["?steps=[0]", "/branch?path=[]&most=5", "/others?step=0", "/shop"].map((rest) => [
      "GET",
      `drafts/${id}${rest}`,
    ]);
    for (const [method, path] of [...own, ["POST", "lists?name=x"]]) {
      const statusWith = async (headers) =>
        (await fetch(`${console.origin}/api/picking/${path}`, { method, headers })).status;
      expect(await statusWith({})).toBe(401);
      expect(await statusWith({ authorization: `Bearer ${console.token}`, origin: site.origin })).toBe(403);
    }
    expect(site.requests).toHaveLength(asked);
    for (const rest of ["?steps=x", "?steps=[9]", "/branch?path={}&most=5", "/others?step=-1"])
      expect((await console.call(`/picking/drafts/${id}${rest}`)).status).toBe(400);
  });

  it("warn of a schedule that the pace cannot keep", async () => {
    const { console, site } = await consoleWithSite({ "/0": cards() });
    const body = Array.from({ length: 100 }, (_, n) => `${site.origin}/${n}`).join("\n");
    const address = `${console.origin}/api/picking/lists?name=x&token=${console.token}`;
    const { list } = await (await fetch(address, { method: "POST", body })).json();
    const { id } = (await console.call("/picking/drafts", { list: list.id })).body;
    const saved = await console.call(`/picking/drafts/${id}/watch`, { step: 0, name: "w", settings: { every: "1m" } });
    expect(saved.body.warning).toMatch(/100 requests take.*Check every/);
  });

  it("take a list of over a megabyte, and send no secret to a list of two sites", async () => {
    const { console, site, world } = await consoleWithSite({});
    const other = await startServer(routes({}));
    onTestFinished(other.close);
    world.secrets = localSecrets({ KEY: "open sesame" }, temporaryFolder());
    const urls = Array.from({ length: 20_000 }, (_, n) => `${(n % 2 ? site : other).origin}/${"long-".repeat(8)}${n}`);
    const address = `${console.origin}/api/picking/lists?name=x&token=${console.token}`;
    const { list } = await (await fetch(address, { method: "POST", body: urls.join("\n") })).json();
    expect(list).toMatchObject({ count: 20_000, sites: 2 });
    const { body } = await console.call("/picking/drafts", {
      list: list.id,
      settings: { header: [`X-Key: \${env:KEY}`] },
    });
    expect([body.error, site.requests, other.requests]).toEqual([expect.stringContaining("one origin only"), [], []]);
  });
});

describeInBrowser("opening a page", () => {
  async function adding(pages, backend?) {
    const test = await consoleWithSite(pages, backend);
    test.world.secrets = backend?.secrets ?? localSecrets({}, temporaryFolder());
    return { ...test, page: await test.console.visit("/add") };
  }

  async function fail(page, url: string) {
    await page.getByLabel("Address of the page").fill(url);
    await page.keyboard.press("Enter");
    await page.getByRole("alert").waitFor();
  }

  onEachStore("signs in as the remedy for a login page, and each check does too", async (backend) => {
    const shop = await startTradeShop({ guestsGet: "login" });
    onTestFinished(shop.close);
    const { page, check, watch } = await adding({}, backend);
    await fail(page, `${shop.origin}/teas`);
    await button(page, "Sign in").click();
    await page.getByRole("combobox", { name: "Sign in" }).selectOption("form");
    await page.getByLabel("Login page").fill(`${shop.origin}/login`);
    const value = (at: number) => page.getByRole("group", { name: `field ${at}` }).getByLabel("Value");
    await value(1).fill(EMAIL);
    await value(2).fill("a wrong one");
    await button(page, "Open it this way").click();
    expect(await page.getByRole("dialog").getByRole("alert").innerText()).toContain("refused the login");
    expect(await violationsOf(page)).toEqual([]);
    await value(2).fill(PASSWORD);
    await button(page, "Open it this way").click();
    await page.getByText("Signed in, without scripts.").waitFor();
    expect((await tableOn(page))[0]).toMatch(/^Sencha\|£4.50/);
    expect(await page.evaluate("JSON.stringify([sessionStorage, localStorage])")).not.toContain("horse");
    await saveWatch(page);

    shop.firstPrice = 3;
    expect(await check()).toMatchObject({ status: "ok", changed: 1 });
    expect(JSON.stringify(await watch())).not.toContain("horse");
  });

  it("posts a body with a key, sets the currency, and sends neither to the next site", async () => {
    const items = Object.entries(TEAS).map(([name, price]) => ({ name, price: Number(price.slice(1)) }));
    const search = async (request, response) => {
      const isRight = request.headers["x-api-key"] === "open sesame" && (await textOf(request)) === '{"q":"tea"}';
      reply(isRight ? 200 : 400, {}, isRight ? JSON.stringify({ items }) : "")(request, response);
    };
    const { page, site, console, check, rows } = await adding({ "/search": search });
    const next = await startServer(routes({ "/": cards() }));
    onTestFinished(next.close);
    async function openSearch(on) {
      await fail(on, `${site.origin}/search`);
      await on.getByRole("alert").getByRole("button", { name: "Login and other options" }).click();
      await button(on, "Add a header").click();
      await on.getByLabel("Header", { exact: true }).fill("X-Api-Key");
      await on.getByLabel("Value").fill("open sesame");
      await on.getByLabel("Send a POST request").check();
      await on.getByLabel("Body", { exact: true }).fill('{"q":"tea"}');
      await button(on, "Open it this way").click();
      await on.getByText("with 1 header, by POST").waitFor();
    }
    await openSearch(page);
    await stepping(page, () => button(page, "Strike out row 1").click());
    await button(page, "Set the currency").click();
    await page.getByRole("combobox", { name: "Currency" }).selectOption("GBP");
    await button(page, "Open it this way").click();
    await page.getByText("by POST, in GBP").waitFor();
    await saveWatch(page);
    expect(await check()).toMatchObject({ status: "ok", rows: 7 });
    expect((await rows())[0].price.currency).toBe("GBP");

    const second = await console.visit("/add");
    await openSearch(second);
    await second.getByLabel("Address of the page").fill(next.origin);
    await second.keyboard.press("Enter");
    await second.getByText("As a guest, without scripts.").waitFor();
    expect(next.requests.filter(({ headers }) => headers["x-api-key"])).toEqual([]);
  });

  it("takes cookies for a bot check, and keeps them when it is opened again after a reload", async () => {
    const wall = "<html><title>Just a moment...</title><body><h1>Verify you are human</h1></body></html>";
    const guarded = (request, response) => reply(200, {}, request.headers.cookie ? cards() : wall)(request, response);
    const { page, site, check } = await adding({ "/": guarded });
    await fail(page, site.origin);
    await button(page, "Give cookies").click();
    await page.getByLabel("Or paste a Cookie header").fill("clearance=0123456789abcdef");
    await button(page, "Open it this way").click();
    await page.getByText("With your cookies").waitFor();
    await page.reload();
    await Promise.all([page.waitForResponse(/\/drafts$/), button(page, "Open the page").click()]);
    await page.locator(".page-pane[data-ready]").waitFor();
    await saveWatch(page);
    expect(await check()).toMatchObject({ status: "ok", rows: 8 });
  });

  it("takes steps in a browser before the page is shown", async () => {
    const reveal = `document.querySelector("main").innerHTML = document.querySelector("template").innerHTML`;
    const list = /<main>(.*)<\/main>/.exec(cards())[1];
    const gated = pageOf(`<button onclick='${reveal}'>I am over 18</button><template>${list}</template>`);
    const { page, site, world, watch } = await adding({ "/": gated });
    const fetcher = await lazyFetcher({ ...process.env, WRAPWATCH_ALLOW_PRIVATE: "127.0.0.1" });
    onTestFinished(fetcher.close);
    Object.assign(world, { fetcher, clock: systemClock });
    await page.getByLabel("Address of the page").fill(site.origin);
    await button(page, "Login and other options").click();
    await page.getByLabel("Render with a browser").check();
    await button(page, "Add a step").click();
    await page.getByLabel("Button or link").fill("I am over 18");
    await button(page, "Open it this way").click();
    await page.getByText("in a browser, after 1 step").waitFor({ timeout: 60_000 });
    expect(await tableOn(page)).toEqual(linesOf());
    await saveWatch(page);
    expect((await watch()).settings.steps).toEqual(['click "I am over 18"']);
  }, 120_000);

  it("watches a search that is empty today, with the columns of one that is not", async () => {
    const none = pageOf("<h1>Search</h1><p>No results were found for your search.</p>");
    const { page, site, pages, check } = await adding({ "/search?q=tea": cards(), "/search?q=puer": none });
    await openAddress(page, `${site.origin}/search?q=tea`);
    await openAddress(page, `${site.origin}/search?q=puer`);
    await page.getByRole("heading", { name: "The list is empty today" }).waitFor();
    await saveWatch(page);
    expect(await check()).toMatchObject({ status: "ok", rows: 0 });
    pages["/search?q=puer"] = cards({ Puer: "£20.00" });
    expect(await check()).toMatchObject({ status: "ok", added: 1 });
  });

  it("saves no options that the rows were not read with", async () => {
    const { page, site, watch } = await adding({ "/": cards() });
    await openAddress(page, site.origin);
    await button(page, "Options").click();
    await page.getByRole("combobox", { name: "Currency" }).selectOption("CAD");
    await page.keyboard.press("Escape");
    for (const name of ["Start watching", "Take them back"]) await button(page, name).click();
    await saveWatch(page);
    expect((await watch()).settings.currency).toBeUndefined();
  });

  it("follows the rows to their own pages", async () => {
    const names = Object.keys(TEAS);
    const list = pageOf(
      `<ul>${names.map((name) => `<li><h2><a href="${pathOf(name)}">${name}</a></h2><p>A tin</p></li>`).join("")}</ul>`,
    );
    const own = names.map((name) => [
      pathOf(name),
      product(name, TEAS[name]).replace("</div>", "<button>Add to basket</button></div>"),
    ]);
    const { page, site, runOnce, rows } = await adding({ "/": list, ...Object.fromEntries(own) });
    await openAddress(page, site.origin);
    for (const name of ["Follow the rows", "Done"]) await button(page, name).click();
    await page.getByLabel("Alert me when").selectOption("The price drops");
    await page.getByRole("button", { name: "Type an address" }).click();
    await page.getByLabel("Send it to").fill("ntfy:my-topic");
    await saveWatch(page);
    await runOnce();
    expect((await rows()).map(({ name, price }) => `${name}|${price.text}`)).toEqual(linesOf());
  });

  it("takes the values that are named from each row's own page", async () => {
    const flats = [1, 2, 3, 4, 5].map(flat);
    const own = flats.map((one) => [`/flat/${one.id}`, pageOfFlat(one)]);
    const { page, site, runOnce, rows } = await adding({ "/": listOf(flats), ...Object.fromEntries(own) });
    await openAddress(page, site.origin);
    await button(page, "Follow the rows").click();
    for (const [name, value] of Object.entries({ area: "46 m²", "warmed by": "District heating" })) {
      await button(page, "Add a value").click();
      await page.locator(".entry:last-of-type input:focus:placeholder-shown").pressSequentially(name.slice(0, 1));
      await page.keyboard.type(name.slice(1));
      await page.getByLabel("On that page it is").last().fill(value);
    }
    expect(await violationsOf(page)).toEqual([]);
    await button(page, "Done").click();
    await saveWatch(page);
    await runOnce();
    expect((await rows()).map((row) => row["warmed by"])).toEqual(flats.map(({ heating }) => heating));
  });

  it("does not pass a login form off as a list, and begins the login with that form", async () => {
    const form = pageOf(
      '<h1>Sign in</h1><form method="post"><label>Email <input name="email" type="email"></label><label>Password <input name="password" type="password"></label><button>Sign in</button></form>',
    );
    const { page, site } = await adding({ "/": reply(302, { location: "/login" }, ""), "/login": form });
    await openAddress(page, site.origin);
    expect(await page.getByLabel("What will be watched").innerText()).toMatch(/Will watch\s+Nothing: the site sent/);
    expect(await button(page, "Start watching").isDisabled()).toBe(true);
    await button(page, "Sign in").click();
    expect(await page.getByLabel("Login page").inputValue()).toBe(`${site.origin}/login`);
  });

  it("asks before a tab with picks is closed", async () => {
    const { page, site } = await adding({ "/": WITH_LEAF });
    await openAddress(page, site.origin);
    await pickText(page, "Loose leaf");
    const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
    await dialog.dismiss();
    expect([dialog.type(), (await tableOn(page))[0]]).toEqual(["beforeunload", expect.stringContaining("Loose leaf")]);
  });

  it("shows a product's offer in plain words", async () => {
    const offer = product("Sencha", "£7.50").replace("</div>", "<button>Add to basket</button></div>");
    const { page, site } = await adding({ "/": offer });
    await openAddress(page, site.origin);
    expect(await page.locator(".preview").innerText()).toMatch(/Availability.*In stock/s);
  });

  it("keeps picks, their undoing and the form over a reload, with no request to the site", async () => {
    const { page, site, clock } = await adding({ "/": WITH_LEAF });
    await openAddress(page, site.origin);
    await pickText(page, "Loose leaf");
    await stepping(page, () => button(page, "Strike out row 1").click());
    await page.getByLabel("Name", { exact: true }).fill("mine");
    const [table, asked] = [await tableOn(page), site.requests.length];
    await page.reload();
    await page.locator(".page-pane[data-ready]").waitFor();
    expect([await tableOn(page), site.requests.length]).toEqual([table, asked]);
    expect(await page.getByLabel("Name", { exact: true }).inputValue()).toBe("mine");
    await button(page, "Undo").click();
    await page.getByRole("heading", { name: "8 rows" }).waitFor();

    clock.advance(2 * HOUR);
    await page.reload();
    await page.getByText("Your picks are no longer held").waitFor();
    expect(await page.getByLabel("Address of the page").inputValue()).toBe(`${site.origin}/`);
  });

  it("asks what a sheet with prices is, and hands one of products to their import", async () => {
    const { page, site, runOnce, rows } = await adding({
      "/a": product("Assam", "£4.20"),
      "/s": product("Sencha", "£7.50"),
    });
    const upload = (text: string) =>
      page
        .locator("input[type=file]")
        .setInputFiles({ name: "teas.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
    await upload(`SKU,Name,Price,URL\n1,Assam,4.00,${site.origin}/a\n2,Sencha,7.00,${site.origin}/s\n`);
    await page.getByText("This is a sheet of 2 products").waitFor();
    expect([site.requests, await violationsOf(page)]).toEqual([[], []]);
    await button(page, "Only watch 2 addresses").click();
    await saveWatch(page);
    await runOnce();
    expect(lines(await rows())).toEqual([expect.stringContaining("£4.20"), expect.stringContaining("£7.50")]);

    await page.getByRole("link", { name: "Add a watch" }).click();
    await upload("SKU,Name,Price\n1,Assam,4.00\n");
    await page.waitForURL(/\/products\/import/);
    await page.getByText("Assam").first().waitFor();
  });
});
