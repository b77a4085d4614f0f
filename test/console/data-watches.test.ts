import { describe, expect, it } from "vitest";
import { addPicked, openPage } from "../../console/server/picking/add-picked.ts";
import { takeStep, viewOfStep } from "../../console/server/picking/draft.ts";
import { openForTeaching } from "../../console/server/picking/teach-picked.ts";
import { cards, EXAMPLES, page as pageOf, TEAS } from "../support/teas.ts";
import { lines, SETTINGS, testWorld } from "../support/world.ts";
import { describeInBrowser, violationsOf } from "./harness.ts";
import { consoleWithSite, framed, openAddress, stepping, tableOn } from "./picker-support.ts";

const teas = Object.entries(TEAS).map(([name, price], at) => ({ id: 100 + at, name, price }));
const json = (items: object[] = teas, more = {}) => JSON.stringify({ items, ...more });
const clause = (at: number) =>
  `<h2>Clause ${at}</h2><p>Tea of grade ${at} that reaches you damaged may be sent back within ${at + 10} days, and we will pay for its way home. Please keep the tin and its seal, since the carrier asks to see both before it settles.</p>`;
const TERMS = pageOf(`<h1>Terms of sale</h1>${[1, 2, 3, 4, 5, 6].map(clause).join("")}`);
const MARKUP = "</pre><img src=x><script>alert(1)</script>";

async function opened(answer: string) {
  const test = testWorld();
  test.pages["/"] = answer;
  return { ...test, draft: await openPage(test.world, "shop.example", SETTINGS) };
}

describe("data in the console", () => {
  it.each([
    json([{ ...teas[0], note: MARKUP }, ...teas.slice(1)]),
    `<rss><channel>${teas.map(({ name }) => `<item><title>${name}</title><x><![CDATA[${MARKUP}]]></x></item>`).join("")}</channel></rss>`,
    `name,price,note\n${teas.map(({ name, price }) => `${name},${price},${MARKUP}\n`).join("")}`,
  ])("is saved as it was previewed, and shown as text (%#)", async (answer) => {
    const { world, draft, rows, check } = await opened(answer);
    expect(viewOfStep(draft, 0)).toMatchObject({ kind: "data", total: 8, isPreviewOnly: true });
    expect(draft.shown.markup).toContain("&lt;/pre&gt;&lt;img");
    expect(draft.shown.markup).not.toMatch(/<(?:img|script|item)/);
    await addPicked(world, draft, 0, "w", SETTINGS);
    expect(lines(await rows())[0]).toMatch(/^Assam/);
    expect(await check()).toMatchObject({ status: "ok", rows: 8, changed: 0 });
  });

  it("refuses clicks, and being read as a page", async () => {
    const { draft } = await opened(json());
    expect(() => takeStep(draft, 0, { do: "add", at: { element: 1 } })).toThrow("cannot be corrected by clicking");
    expect(() => takeStep(draft, 0, { do: "start", kind: "listing" })).toThrow("not a web page");
  });

  it("can be left for the page that carries it", async () => {
    const script = `<script type="application/json">${json()}</script>`;
    const { draft } = await opened(cards({ Assam: TEAS.Assam, Sencha: TEAS.Sencha, Oolong: TEAS.Oolong }, script));
    expect(viewOfStep(draft, 0)).toMatchObject({ kind: "data", total: 8 });
    expect(takeStep(draft, 0, { do: "start", kind: "listing" })).toMatchObject({ total: 3, isPreviewOnly: false });
  });

  it("is not opened for teaching", async () => {
    const test = testWorld();
    test.pages["/"] = json();
    await test.add(EXAMPLES);
    await expect(openForTeaching(test.world, "w")).rejects.toThrow("cannot be taught by clicking");
  });
});

describeInBrowser("a watch that is not taught by clicking", () => {
  it("is added from JSON with the columns that are wanted", async () => {
    const { console, site, check } = await consoleWithSite({
      "/": json(teas.slice(0, 5), { next: "/more" }),
      "/more": json(teas.slice(5)),
    });
    const page = await console.visit("/add");
    await openAddress(page, site.origin);
    expect(await framed(page).locator("pre").textContent()).toContain('\n      "name": "Assam",\n');
    expect(await page.locator(".advice").textContent()).toContain("Read as JSON.");
    await page.getByText("further pages are watched too").waitFor();
    await page.getByRole("button", { name: /^id/ }).click();
    await stepping(page, () => page.getByRole("button", { name: "Drop" }).click());
    expect((await tableOn(page))[0]).toBe("Assam|£4.20");
    expect(await violationsOf(page)).toEqual([]);
    await page.getByLabel("Name", { exact: true }).fill("w");
    await page.getByRole("button", { name: "Start watching" }).click();
    await page.waitForURL(/watches\/w/);
    expect(await check()).toMatchObject({ status: "ok", rows: 8 });
  });

  it("is added from prose, and is accepted when it has become another text", async () => {
    const { console, site, pages, check, rows } = await consoleWithSite({ "/": TERMS });
    const page = await console.visit("/add");
    await openAddress(page, site.origin);
    expect(await tableOn(page)).toContain("Clause 6");
    expect(await violationsOf(page)).toEqual([]);
    await page.getByLabel("Name", { exact: true }).fill("w");
    await page.getByRole("button", { name: "Start watching" }).click();
    await page.waitForURL(/watches\/w/);
    pages["/"] = "<html><title>Notice</title><body><h1>Notice</h1><p>All sales are final.</p></body></html>";
    expect((await check()).status).toBe("unavailable");
    await page.goto(`${console.origin}/watches/w/fix`);
    await page.locator(".page-pane[data-ready]").nth(1).waitFor();
    expect(await page.locator(".notice code").textContent()).toBe("wrapwatch teach w --select CSS");
    await page.getByRole("button", { name: "Accept", exact: true }).click();
    await page.getByText("The page was accepted as it is read.").first().waitFor();
    expect(lines(await rows())).toContain("All sales are final.");
  });

  it("shows both answers of a breakage, and says how to teach it", async () => {
    const { console, site, pages, add, check } = await consoleWithSite({ "/": json() });
    await add(EXAMPLES, { urls: [`${site.origin}/`] });
    pages["/"] = json(teas.map(({ name }) => ({ name, note: MARKUP })));
    expect((await check()).status).toBe("broken");
    const page = await console.visit("/watches/w");
    await page.getByRole("link", { name: "Assam", exact: true }).waitFor();
    await page.locator('a[href="/watches/w/fix"]').first().click();
    await page.locator(".page-pane[data-ready]").nth(1).waitFor();
    expect(await page.locator(".notice code").textContent()).toBe("wrapwatch teach w --example ...");
    expect(await page.frameLocator("iframe >> nth=1").locator("pre").textContent()).toContain(MARKUP);
    expect(await page.getByRole("button", { name: /clicking/ }).count()).toBe(0);
    expect(await page.getByText("None of the known rows").count()).toBe(0);
    expect(await violationsOf(page)).toEqual([]);
  });
});
