import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { DAY } from "../support/clock.ts";
import { cards, page as shopPage, TEAS } from "../support/teas.ts";
import { testWorld, withWatch } from "../support/world.ts";
import { describeInBrowser, onEachStore, openConsole, violationsOf } from "./harness.ts";
import { litIn } from "./picker-support.ts";

const clubbed = (price: string, club: string) =>
  cards({ ...TEAS, Sencha: `${price}</p><p>Kettle &lt;b&gt;Circle ${club}` });

/** The texts that are lit in the archived page: the others', and the value's. */
async function marksOn(page: Page): Promise<string[][]> {
  await page.locator(".page-pane[data-ready]").waitFor();
  const [others, , own] = await litIn(page);
  return [others, own];
}

const senchaOn = (page: Page) => page.getByRole("row").filter({ hasText: "Sencha" });

describeInBrowser("showing why", () => {
  onEachStore("opens a price on its archived page, with the other amounts and their roles", async (backend) => {
    const t = await withWatch({}, testWorld(backend));
    await t.check(cards({ ...TEAS, Sencha: "<del>£7.50</del> £6.00 <small>Save £1.50</small>" }));
    t.pages["/"] = 500;
    const page = await (await openConsole(t.world)).visit("/watches/w");
    await senchaOn(page).getByRole("link", { name: "£6.00" }).press("Enter");
    expect(await marksOn(page)).toEqual([["£7.50", "£1.50"], ["£6.00"]]);
    expect(await page.locator(".amounts .badge").allInnerTexts()).toEqual(["Former price", "Price", "Saving"]);
    expect(await violationsOf(page)).toEqual([]);
    await page.getByRole("link", { name: "Its history" }).click();
    await page.locator(".stat", { hasText: "Highest" }).getByRole("link").click();
    expect(await marksOn(page)).toEqual([[], ["£7.50"]]);
    await page.keyboard.press("Escape");
    await page.locator("dialog .steps").waitFor({ state: "attached" });
  });

  onEachStore("settles a doubt with one click, for later checks too", async (backend) => {
    const t = await withWatch({}, testWorld(backend));
    await t.check(clubbed("£7.00", "£6.00"));
    const page = await (await openConsole(t.world)).visit("/watches/w", { viewport: { width: 390, height: 800 } });
    await senchaOn(page).getByRole("link", { name: "Unsure", exact: true }).click();
    expect(await marksOn(page)).toEqual([["£6.00"], ["£7.00"]]);
    expect(await page.locator(".amounts").innerText()).toContain("<b>Circle");
    expect(await violationsOf(page)).toEqual([]);
    await page.getByRole("button", { name: "Watch this: £6.00" }).click();
    await senchaOn(page).getByRole("link", { name: "£6.00", exact: true }).waitFor();
    await page.getByText("Healthy").waitFor();
    expect(await t.check(clubbed("£7.00", "£5.00"))).toMatchObject({ status: "ok", changed: 1 });
  });

  it("does not settle on a page that has changed since, and offers to check it", async () => {
    const t = await withWatch();
    await t.check(clubbed("£7.00", "£6.00"));
    t.pages["/"] = clubbed("£9.00", "£8.00");
    const page = await (await openConsole(t.world)).visit("/");
    await page.getByRole("link", { name: "Settle it" }).click();
    await page.getByRole("button", { name: "Watch this: £7.00" }).click();
    await page.getByRole("alert").getByRole("button", { name: "Check it now" }).click();
    await page.getByRole("button", { name: "Watch this: £9.00" }).click();
    await page.getByText("Settled.").waitFor();
    expect((await t.rows())[2].price.text).toBe("£9.00");
  });

  onEachStore("breaks the chart's line at new terms, which are accepted there", async (backend) => {
    const t = testWorld(backend);
    const nextDay = (price: string): void => {
      t.clock.advance(DAY);
      t.pages["/"] = shopPage(`<h1>Tea club</h1><p class="price">${price}</p><button>Add to basket</button>`);
    };
    nextDay("£24.00 per month");
    await t.add([]);
    nextDay("£6.00 per week");
    await t.check();
    t.clock.advance(DAY);
    const page = await (await openConsole(t.world)).visit("/watches/w");
    await page.locator(".chart .terms").getByText("Other unit or period").waitFor();
    expect(await violationsOf(page)).toEqual([]);
    await page.getByRole("button", { name: "Accept the new terms" }).click();
    await page.locator(".timeline").getByText("New terms").waitFor();
    expect((await page.locator(".steps").getAttribute("d"))?.match(/[MV]/g)).toEqual(["M", "M"]);
    expect(await page.locator(".stat-value").allInnerTexts()).toEqual(["£6.00", "£6.00", "£6.00"]);
    expect([await page.locator(".percent").count(), await t.changes()]).toEqual([0, []]);
  });
});
