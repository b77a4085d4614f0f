import { expect, it } from "vitest";
import { reply } from "../support/server.ts";
import { cards, EXAMPLES, linesOf, page as pageOf, TEAS, table, told, WALL } from "../support/teas.ts";
import { lines } from "../support/world.ts";
import { describeInBrowser, violationsOf } from "./harness.ts";
import { consoleWithSite, litIn, pickText, tableOn } from "./picker-support.ts";

const scaled = (price: string, by: number) => `£${(Number(price.slice(1)) * by).toFixed(2)}`;

/** Two prices for each tea, and neither is the known one: no repair can tell which is meant. */
const tiers = (stock = TEAS) =>
  pageOf(
    `<h1>Loose teas</h1><section>${Object.entries(stock)
      .map(
        ([name, price]) =>
          `<article><h3>${name}</h3><div><i>${scaled(price, 0.9)}</i></div><div><u>${scaled(price, 1.1)}</u></div></article>`,
      )
      .join("")}</section>`,
  );

async function watchedShop() {
  const test = await consoleWithSite({ "/": cards() });
  await test.add(EXAMPLES, { urls: [`${test.site.origin}/`] });
  const serve = (page) => {
    test.pages["/"] = page;
    return test.check();
  };
  return { ...test, serve };
}

const framesOn = async (page, count: number) =>
  page
    .locator(".page-pane[data-ready]")
    .nth(count - 1)
    .waitFor();

describeInBrowser("a breakage in the console", () => {
  it("shows both pages, is fixed by two clicks, and its gap is replayed", async () => {
    const { console, serve, rows, changes, check } = await watchedShop();
    expect((await serve(tiers())).status).toBe("broken");
    const later = { ...TEAS, Assam: "£3.00" };
    await serve(tiers(later));
    const page = await console.visit("/watches/w/fix");
    await framesOn(page, 2);

    expect(await page.locator(".reason").textContent()).toContain("8 of 8 known rows are on the page");
    expect(await page.locator(".recall-bars li").last().textContent()).toContain(
      "8 of 8 known rows on the page, 0 read",
    );
    expect((await litIn(page, 0))[0]).toEqual(Object.entries(TEAS).flat());
    expect((await litIn(page, 1))[1].sort()).toEqual(Object.keys(TEAS).sort());
    expect(await violationsOf(page)).toEqual([]);

    await page.getByRole("button", { name: "Teach by clicking" }).click();
    await page.locator(".workbench [data-ready]").waitFor();
    await pickText(page, "Sencha");
    await Promise.all([page.waitForEvent("dialog").then((one) => one.dismiss()), page.getByText("Cancel").click()]);
    await pickText(page, "£8.25");
    const fixed = Object.entries(later).map(([name, price]) => `${name}|${scaled(price, 1.1)}`);
    expect(await tableOn(page)).toEqual(fixed);
    expect(await violationsOf(page)).toEqual([]);
    await page.getByRole("button", { name: "Save as a new version" }).click();
    await page.getByRole("button", { name: "Replay the gap" }).click();
    await page.getByText("Read 2 of 2 archived pages").waitFor();

    expect(lines(await rows()).sort()).toEqual(fixed.sort());
    expect(told(await changes()).filter((one) => one.includes("Assam"))).toEqual([
      "changed Assam £4.20 £4.62",
      "changed Assam £4.62 £3.30",
    ]);
    expect(await check()).toMatchObject({ status: "ok", changed: 0 });
  });

  it("shows a breakage that repaired itself, and rolls it back", async () => {
    const { console, serve, watch, rows } = await watchedShop();
    expect((await serve(table())).status).toBe("repaired");
    const page = await console.visit("/watches/w/fix");
    await framesOn(page, 2);

    expect((await litIn(page, 1))[1].sort()).toEqual(Object.keys(TEAS).sort());
    await page.getByRole("button", { name: "Roll back to version 1" }).click();
    await page.getByRole("button", { name: "Pinned: allow repairs" }).waitFor();
    await page.getByText("The check found it broken.").waitFor();
    await page.getByRole("definition").getByText("No repair was tried, because version 1 is pinned").waitFor();

    expect(await watch()).toMatchObject({ wrapperVersion: 1, pinned: true });
    expect(lines(await rows()).sort()).toEqual(linesOf().sort());
  });

  it("says why the pages of an outage cannot be replayed", async () => {
    const { console, serve } = await watchedShop();
    for (const answer of [WALL, cards()]) await serve(answer);
    const page = await console.visit("/watches/w/fix");
    await page.getByRole("button", { name: "Replay the gap" }).click();
    await page.getByText(/Read 0 of 1 archived page\. 1 page could not be read\. The page is a bot check\./).waitFor();
  });

  it("shows an outage, and checks again", async () => {
    const { console, serve, pages } = await watchedShop();
    await serve(reply(500));
    const page = await console.visit("/watches/w/fix");
    await page.getByText("The site sent none.").waitFor();
    expect(await page.locator(".reason").textContent()).toContain("500");
    expect(await violationsOf(page)).toEqual([]);

    pages["/"] = cards();
    await page.getByRole("button", { name: "Check again" }).click();

    await page.getByRole("heading", { name: "The page was unavailable" }).waitFor();
    expect(await page.locator(".notice").textContent()).toBe("The check passed, with 8 rows.");
  });
});
