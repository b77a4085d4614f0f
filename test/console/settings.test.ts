import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { localSecrets } from "../../shared/backends/local/kept-secrets.ts";
import { fetcherFor } from "../support/fetcher.ts";
import { cards, TEAS } from "../support/teas.ts";
import { ORIGIN, temporaryFolder, testWorld, withWatch } from "../support/world.ts";
import { liveWorld } from "../web/live-world.ts";
import { EMAIL, PASSWORD, startTradeShop } from "../web/login/trade-shop.ts";
import { type Backend, describeInBrowser, onEachStore, openConsole, violationsOf } from "./harness.ts";

async function save(page: Page): Promise<void> {
  await page.getByRole("button", { name: "Save changes" }).click();
  await page.getByText("Not saved yet").waitFor({ state: "detached" });
}

const entry = (page: Page, name: string) => page.getByRole("group", { name, exact: true });

/** A guest's watch on a shop whose members pay less. */
async function tradeWatch(backend?: Backend) {
  const [t, shop, home] = [testWorld(backend), await startTradeShop(), temporaryFolder()];
  Object.assign(t.world, {
    fetcher: fetcherFor(shop, { clock: t.clock }),
    secrets: backend?.secrets ?? localSecrets({}, home),
  });
  await t.add(
    [
      { name: "Sencha", price: "£14.50" },
      { name: "Oolong", price: "£17.50" },
    ],
    { urls: [`${shop.origin}/teas`] },
  );
  const { call, visit } = await openConsole(t.world);
  return { t, shop, home, call, page: await visit("/watches/w/settings") };
}

async function giveLogin(page: Page, origin: string, password: string): Promise<void> {
  await page.getByLabel("Sign in", { exact: true }).selectOption("form");
  await page.getByLabel("Login page").fill(`${origin}/login`);
  await entry(page, "field 1").getByLabel("Value").fill(EMAIL);
  await entry(page, "field 2").getByLabel("Value").fill(password);
}

describeInBrowser("a watch's settings", () => {
  onEachStore("take a login, whose password is never shown again", async (backend) => {
    const { t, shop, call, page } = await tradeWatch(backend);
    await giveLogin(page, shop.origin, PASSWORD);
    expect(await violationsOf(page)).toEqual([]);
    await save(page);
    await entry(page, "field 2").getByText("Saved").waitFor();
    expect(JSON.stringify([await call("/watches/w"), await t.watch(), await page.content()])).not.toContain("c0rrect");
    await t.check();
    expect(shop.passwords).toEqual([PASSWORD]);
    await page.getByRole("link", { name: "Rows" }).click();
    await page.reload();
    await page.getByRole("link", { name: "See the terms" }).click();
    await page.getByRole("button", { name: "Accept the new terms" }).click();
    await page.getByRole("link", { name: "£4.50", exact: true }).waitFor();
  });

  it("lead from a refused password to a new one, and forget the old a day later", async () => {
    const { t, shop, home, call, page } = await tradeWatch();
    await giveLogin(page, shop.origin, "mistyped");
    await save(page);
    expect((await t.check()).status).toBe("unavailable");
    const [old] = readdirSync(join(home, "secrets"));
    utimesSync(join(home, "secrets", old), 0, 0);
    await page.reload();
    await page.getByRole("button", { name: "Try the login again" }).waitFor();
    await page.getByRole("button", { name: "Change Password" }).click();
    await entry(page, "field 2").getByLabel("Value").fill(PASSWORD);
    await save(page);
    await t.check();
    expect(shop.passwords).toEqual(["mistyped", PASSWORD]);
    expect(readdirSync(join(home, "secrets"))).toEqual([old, `${old}_2`]);
    for (const name of [old, `${old}_2`]) utimesSync(join(home, "secrets", name), 0, 0);
    await call("/watches/w", { paused: true }, "PATCH");
    expect(readdirSync(join(home, "secrets"))).toEqual([`${old}_2`]);
  });

  it("take a browser's cookies, and forget them", async () => {
    const { t, shop, call, page } = await tradeWatch();
    const id = shop.signInByHand();
    const buffer = Buffer.from(`127.0.0.1\tFALSE\t/\tFALSE\t0\tsid\t${id}\n`);
    await page
      .getByLabel("Cookies from a browser")
      .setInputFiles({ name: "cookies.txt", mimeType: "text/plain", buffer });
    await save(page);
    await t.check();
    expect(shop.requests.at(-1).headers.cookie).toContain(id);
    await page.getByLabel("Forget the cookies").check();
    await save(page);
    expect((await call("/watches/w/setup")).body.hasCookies).toBe(false);
  });

  it("send headers and a body with their secrets, and ask before those go to another site", async () => {
    const t = await liveWorld({ "/": cards() });
    t.world.secrets = localSecrets({}, temporaryFolder());
    await t.watchPath();
    const page = await (await openConsole(t.world)).visit("/watches/w/settings");
    await page.getByRole("button", { name: "Add a header" }).click();
    await page.getByLabel("Header", { exact: true }).fill("Authorization");
    await page.getByLabel("Send a POST request").check();
    await page.getByLabel("Body", { exact: true }).fill(`{"apiKey": "\${secret}"}`);
    await page.getByLabel("The body's secret").fill("k-4815162342");
    await page.getByRole("button", { name: "Save changes" }).click();
    await page.getByRole("alert").getByText('Fill in or remove the header "Authorization"').waitFor();
    await entry(page, "header 1").getByLabel("Value").fill("Bearer t-1123581321");
    await save(page);
    await t.check();
    expect(t.site.requests.at(-1)).toMatchObject({
      headers: { authorization: "Bearer t-1123581321", "content-length": "26" },
    });
    await page.getByLabel("Addresses").fill(t.site.origin.replace("127.0.0.1", "localhost"));
    await page.getByRole("button", { name: "Save changes" }).click();
    await page.getByRole("button", { name: "Use them there too" }).click();
    await page.getByText("Not saved yet").waitFor({ state: "detached" });
    await page.getByLabel("Send a POST request").uncheck();
    await save(page);
    const { body, method, headers } = (await t.watch()).settings;
    expect([body, method, headers]).toEqual([
      undefined,
      undefined,
      [expect.stringMatching(/^Authorization: Bearer \$\{env:KEPT_/)],
    ]);
  });

  it("turn a channel into a digest, and say so at once", async () => {
    const t = await withWatch();
    const { call, visit } = await openConsole(t.world);
    await call("/channels", { name: "team", address: "webhook:https://hooks.example/a" });
    await call("/watches/w", { settings: { notify: ["team"] } }, "PATCH");
    const page = await visit("/watches/w/settings");
    await page.getByRole("button", { name: "Digest and address of team" }).click();
    await page.locator("dialog select").selectOption("hourly");
    await page.getByRole("button", { name: "Save the channel" }).click();
    await page.getByText("team in its hourly digest").waitFor();
  });

  it("show steps as they were typed at the command line, and put them in order", async () => {
    const t = await withWatch();
    const { call, visit } = await openConsole(t.world);
    const step = [`click 'Say "yes"'`, 'choose "GBP" in "Currency"'];
    await call("/watches/w", { settings: { render: true, step } }, "PATCH");
    const page = await visit("/watches/w/settings", { viewport: { width: 390, height: 800 } });
    await page.getByRole("button", { name: "Move step 2 up" }).click();
    await page.getByRole("button", { name: "Add a step" }).click();
    await entry(page, "step 3").getByLabel("Do").selectOption("fill");
    await entry(page, "step 3").getByLabel("Field").fill("Postcode");
    await entry(page, "step 3").getByLabel("Value").fill("N1 9GU");
    await page.getByLabel("Currency", { exact: true }).selectOption("CAD");
    expect(await violationsOf(page)).toEqual([]);
    expect(await page.evaluate("document.documentElement.scrollWidth > innerWidth")).toBe(false);
    await save(page);
    expect((await t.watch()).settings).toMatchObject({
      steps: [step[1], String.raw`click "Say \"yes\""`, 'fill "Postcode" with "N1 9GU"'],
      currency: "CAD",
    });
  });

  onEachStore("rename and drop columns and add an address, with no change, and undo it", async (backend) => {
    const t = testWorld(backend);
    t.pages["/"] = t.pages["/more"] = JSON.stringify(
      Object.entries(TEAS).map(([name, price], at) => ({ name, price, bin: `B${at}` })),
    );
    await t.add([{ name: "Assam", price: "£4.20", bin: "B0" }], { key: ["name"], when: ["price down 10%"] });
    const page = await (await openConsole(t.world)).visit("/watches/w/settings");
    await page.getByLabel("Name of price").fill("cost");
    await page.getByRole("button", { name: "Drop bin" }).click();
    await page.getByLabel("Addresses").fill(`${ORIGIN}/\n${ORIGIN}/more`);
    await save(page);
    await page.getByRole("button", { name: "Restore bin" }).waitFor();
    expect(await t.check()).toMatchObject({ status: "ok", rows: 16, added: 0, changed: 0 });
    expect([Object.keys((await t.rows())[0]), (await t.watch()).settings.when]).toEqual([
      ["name", "cost"],
      ["cost down 10%"],
    ]);
    await page.getByRole("button", { name: "Undo" }).click();
    await page.getByLabel("Name of bin").waitFor();
    expect(await t.check()).toMatchObject({ status: "ok", rows: 8, changed: 0 });
    expect([Object.keys((await t.rows())[0]), (await t.watch()).settings.when]).toEqual([
      ["name", "price", "bin"],
      ["price down 10%"],
    ]);
    await entry(page, "Column bin").getByLabel("Key").check();
    await entry(page, "Column name").getByLabel("Key").uncheck();
    await save(page);
    expect((await t.watch()).key).toEqual(["bin"]);
  });
});
