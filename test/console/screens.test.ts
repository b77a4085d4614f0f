import { readFile } from "node:fs/promises";
import { expect, it } from "vitest";
import { testWorld } from "../support/world.ts";
import { describeInBrowser, openConsole, violationsOf } from "./harness.ts";
import { EXAMPLES, listing, teaWorld } from "./teas.ts";

const PATIENTLY = { timeout: 15_000 };

describeInBrowser("the console's screens", () => {
  it("shows a price drop in the chart, and a gap where checks failed", async () => {
    const page = await (await openConsole((await teaWorld()).world)).visit();
    await page.getByRole("link", { name: "teas", exact: true }).first().click();
    expect(await page.getByRole("row", { name: /Sencha/ }).innerText()).toMatch(/£6\.00.*down.*20%.*was £7\.50/s);
    await page.getByRole("link", { name: "Sencha", exact: true }).click();

    const path = await page.locator("path.steps").getAttribute("d");
    const [, high, low, after] = /^M\S+ ([\d.]+)H[\d.]+V([\d.]+)H[\d.]+M\S+ ([\d.]+)H[\d.]+$/.exec(path ?? "") ?? [];
    expect(Number(low) - Number(high)).toBeGreaterThan(100);
    expect(after).toBe(low);
    expect(await page.locator("rect.gap").count()).toBe(1);

    const chart = page.getByRole("slider");
    for (const [key, text] of [
      ["Home", "£7.50"],
      ["ArrowRight", "£6.00"],
      ["ArrowRight", "Checks failed"],
    ]) {
      await chart.press(key);
      await expect.poll(() => chart.getAttribute("aria-valuetext"), PATIENTLY).toContain(text);
    }
    await chart.press("Escape");
    await page.waitForURL(/teas$/);
    expect(await page.evaluate("document.activeElement.textContent")).toBe("Sencha");
  });

  it("sorts and searches, keeps both over a reload, and downloads", async () => {
    const page = await (await openConsole((await teaWorld()).world)).visit("/watches/teas");
    const names = () => page.getByRole("rowheader").allInnerTexts();
    await page.getByRole("button", { name: "Price", exact: true }).click();
    await page.getByLabel("Search rows").fill("oo");
    await expect.poll(names, PATIENTLY).toEqual(["Rooibos", "Oolong"]);
    await page.reload();
    await expect.poll(names, PATIENTLY).toEqual(["Rooibos", "Oolong"]);
    await page.getByRole("button", { name: "Download" }).click();
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      page.getByLabel("Download matching rows").click(),
    ]);
    expect(await readFile(await file.path(), "utf8")).toMatch(/^[^\n]+\nRooibos,[^\n]+\nOolong,9.60,GBP[^\n]+\n$/);
  });

  it("checks now and shows the result without a reload", async () => {
    const t = await teaWorld();
    const page = await (await openConsole(t.world)).visit("/watches/teas");
    t.pages["/"] = listing({ Sencha: "£5.00", Assam: "£4.62", Oolong: "£9.60" });
    t.clock.advance(60_000);
    await page.getByRole("button", { name: "Check now" }).click();
    await page.getByText("Checked teas: 1 changed.").waitFor();
    await page.getByRole("cell", { name: "£5.00" }).waitFor();
    await page.getByRole("button", { name: "Pause" }).click();
    await page.getByRole("button", { name: "Resume" }).waitFor();
    expect((await t.watch("teas")).paused).toBe(true);
  });

  it("adds a channel, explains a wrong setting, and saves an alert", async () => {
    const t = await teaWorld();
    const page = await (await openConsole(t.world)).visit("/alerts");
    await page.getByRole("button", { name: "Add a channel" }).click();
    await page.getByLabel("Name", { exact: true }).fill("phone");
    await page.getByLabel("Address").fill("my-topic");
    await page.keyboard.press("Enter");
    await page.getByText("ntfy:my-topic", { exact: true }).waitFor();

    await page.goto(new URL("/watches/teas/settings", page.url()).href);
    await page.getByRole("button", { name: "Add a rule" }).click();
    await page.getByLabel("Percent").fill("10");
    await page.getByRole("checkbox", { name: "phone" }).check();
    await page.getByLabel("Pause between requests").fill("slow");
    await page.getByRole("button", { name: "Save changes" }).click();
    expect(await page.getByRole("alert").innerText()).toContain('The pause between requests "slow" is not a duration');
    await page.getByLabel("Pause between requests").fill("2s");
    await page.keyboard.press("Enter");
    await page.getByText("Saved teas.").waitFor();
    expect((await t.watch("teas")).settings).toMatchObject({
      when: ["price down 10%"],
      notify: ["phone"],
      delayMs: 2000,
    });
  });

  it("asks before unsaved settings are left, and follows an edit that is made elsewhere", async () => {
    const t = await teaWorld();
    const { visit, call } = await openConsole(t.world);
    const page = await visit("/watches/teas/settings");
    await page.getByLabel("Tags").fill("kitchen");
    await page.getByRole("link", { name: "Checks" }).click();
    await call("/watches/teas", { settings: { every: "12h" } }, "PATCH");
    await page.evaluate("dispatchEvent(new Event('focus'))");
    await expect.poll(() => page.getByLabel("Schedule").inputValue(), PATIENTLY).toBe("12h");
    await page.getByRole("button", { name: "Save changes" }).click();
    await page.getByText("Saved teas.").waitFor();
    expect((await call("/watches/teas")).body.settings).toMatchObject({ tag: ["kitchen"], every: "12h" });
  });

  it("goes back from the second page of rows to the first", async () => {
    const t = testWorld();
    t.pages["/"] = listing(Object.fromEntries([...Array(60).keys()].map((n) => [`Blend ${n}`, `£${n + 1}.00`])));
    await t.add(EXAMPLES);
    const page = await (await openConsole(t.world)).visit("/watches/w");
    await page.getByLabel("Next page").click();
    await page.getByText("51–65 of 65").waitFor();
    await page.goBack();
    await page.getByText("1–50 of 65").waitFor();
  });

  it("breaks no price on a phone", async () => {
    const t = testWorld();
    t.pages["/"] = listing({ Teapot: "£11,499.00" });
    await t.add(EXAMPLES);
    await t.check(listing({ Teapot: "£11,299.00" }));
    const page = await (await openConsole(t.world)).visit("/watches/w", { viewport: { width: 390, height: 800 } });
    await page.getByRole("link", { name: "Teapot", exact: true }).click();
    await page.locator(".stat-value").first().waitFor();
    const lineCounts = await page.getByText(/^£11,\d99\.00$/).evaluateAll((prices) =>
      prices.map((price) => {
        const range = document.createRange();
        range.selectNodeContents(price);
        return range.getClientRects().length;
      }),
    );
    expect([lineCounts.length > 3, Math.max(...lineCounts)]).toEqual([true, 1]);
  });

  it("keeps a page's text as text", async () => {
    const t = testWorld();
    t.pages["/"] = listing();
    await t.add(EXAMPLES, { name: "thé.1" });
    await t.check(listing({ "&lt;img src=x onerror=alert(1)&gt;": "£1.00" }), "thé.1");
    const page = await (await openConsole(t.world)).visit("/watches/thé.1");
    await page.getByRole("link", { name: "<img src=x onerror=alert(1)>", exact: true }).click();
    await page.getByRole("heading", { name: "<img src=x onerror=alert(1)>" }).waitFor();
    expect(await page.locator("main img, dialog img").count()).toBe(0);
  });

  it("asks for the token, keeps it out of the address and of cookies, and welcomes a new user", async () => {
    const { visit, url } = await openConsole(testWorld().world);
    const page = await visit("/?token=wrong");
    await page.getByLabel("Address or token").fill(url);
    expect(await violationsOf(page)).toEqual([]);
    await page.keyboard.press("Enter");
    await page.getByText("Watch your first page").waitFor();
    expect([new URL(page.url()).search, await page.context().cookies()]).toEqual(["", []]);
    expect(await violationsOf(page)).toEqual([]);
  });

  it("says so when its server has gone", async () => {
    const page = await (await openConsole((await teaWorld()).world)).visit("/watches/teas");
    await page.getByRole("rowheader").first().waitFor();
    await page.context().setOffline(true);
    await page.getByRole("link", { name: "Checks" }).click();
    expect(await page.getByRole("alert").first().innerText()).toContain("does not answer");
  });
});
