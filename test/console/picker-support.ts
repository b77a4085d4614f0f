import type { Page } from "playwright-core";
import { fetcherFor } from "../support/fetcher.ts";
import { routes, startServer } from "../support/server.ts";
import { testWorld } from "../support/world.ts";
import { type Backend, openConsole } from "./harness.ts";

/**
 * A console with the real fetcher, and a site on loopback whose `pages` the test may change. Its store is SQLite, or
 * the `backend` that `onEachStore` opens.
 */
export async function consoleWithSite(pages: Parameters<typeof routes>[0], backend?: Backend) {
  const site = await startServer(routes(pages));
  const test = testWorld(backend);
  test.world.fetcher = fetcherFor(site, { clock: test.clock });
  return { ...test, pages, site, console: await openConsole(test.world) };
}

export async function openAddress(page: Page, url: string) {
  await page.getByLabel("Address of the page").fill(url);
  await page.keyboard.press("Enter");
  await page.locator(".page-pane[data-ready], .data-tree > [data-ready]").waitFor();
}

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

/** Saves what is open as the watch `w`. */
export async function saveWatch(page: Page, text = "Start watching") {
  await page.getByLabel("Name", { exact: true }).fill("w");
  await Promise.all([page.waitForURL(/\/watches\/w$/), button(page, text).click()]);
}

/** A value in the tree of data, by its member's name and its text. */
export const twig = (page: Page, text: string) =>
  page.locator(".data-tree").getByRole("button", { name: text }).first();

export const framed = (page: Page) => page.frameLocator("iframe");

/** Does something that takes a step, and waits for the table to follow. */
export async function stepping(page: Page, action: () => Promise<unknown>) {
  await Promise.all([page.waitForResponse(/\/steps$/), action()]);
  await page.locator('[aria-label="The rows"]:not([aria-busy=true])').waitFor();
}

/** Clicks on the text itself, which need not be in the middle of its element. */
export async function clickText(page: Page, text: string, nth = 0) {
  const element = framed(page).getByText(text, { exact: true }).nth(nth);
  await element.scrollIntoViewIfNeeded();
  const box = await element.boundingBox();
  await page.mouse.click(box.x + 4, box.y + box.height / 2);
}

export const pickText = (page: Page, text: string, nth = 0) => stepping(page, () => clickText(page, text, nth));

export const tableOn = (page: Page): Promise<string[]> =>
  page
    .locator(".preview tbody tr")
    .evaluateAll((rows) =>
      rows.map((row) => [...row.querySelectorAll("td:not(.strike)")].map((cell) => cell.title).join("|")),
    );

/** The text that is lit in each colour. */
export const litIn = (page: Page, frame = 0): Promise<string[][]> =>
  page.evaluate(
    (index) =>
      [...document.querySelectorAll("iframe")[index].contentWindow.CSS.highlights]
        .filter(([name]) => name !== "hover")
        .map(([, ranges]) => [...ranges].map(String)),
    frame,
  );
