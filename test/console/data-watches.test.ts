import { describe, expect, it } from "vitest";
import { addPicked, openPage } from "../../console/server/picking/add-picked.ts";
import { takeStep, viewOfStep } from "../../console/server/picking/draft.ts";
import { cards, EXAMPLES, page as pageOf, TEAS } from "../support/teas.ts";
import { lines, SETTINGS, testWorld } from "../support/world.ts";
import { describeInBrowser, violationsOf } from "./harness.ts";
import { button, consoleWithSite, litIn, pickText, stepping, twig } from "./picker-support.ts";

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
    expect(viewOfStep(draft, 0)).toMatchObject({ kind: "data", total: 8 });
    expect(draft.shown.markup).toContain("&lt;/pre&gt;&lt;img");
    expect(draft.shown.markup).not.toMatch(/<(?:img|script|item)/);
    await addPicked(world, draft, 0, "w", SETTINGS);
    expect(lines(await rows())[0]).toMatch(/^Assam/);
    expect(await check()).toMatchObject({ status: "ok", rows: 8, changed: 0 });
  });

  it("refuses being read as a page", async () => {
    const { draft } = await opened(json());
    expect(() => takeStep(draft, 0, { do: "start", kind: "listing" })).toThrow("not a web page");
  });

  it("can be left for the page that carries it", async () => {
    const script = `<script type="application/json">${json()}</script>`;
    const { draft } = await opened(cards({ Assam: TEAS.Assam, Sencha: TEAS.Sencha, Oolong: TEAS.Oolong }, script));
    expect(viewOfStep(draft, 0)).toMatchObject({ kind: "data", total: 8 });
    expect(takeStep(draft, 0, { do: "start", kind: "listing" })).toMatchObject({ total: 3 });
  });
});

describeInBrowser("data and text that have broken", () => {
  it("accepts a text that has become another", async () => {
    const { console, site, pages, add, check, rows } = await consoleWithSite({ "/": TERMS });
    await add([], { urls: [`${site.origin}/`], teaching: {} });
    pages["/"] = "<html><title>Notice</title><body><h1>Notice</h1><p>All sales are final.</p></body></html>";
    expect((await check()).status).toBe("unavailable");
    const page = await console.visit("/watches/w/fix");
    await button(page, "Accept").click();
    await page.getByText("The page was accepted as it is read.").first().waitFor();
    expect(lines(await rows())).toContain("All sales are final.");
  });

  it("teaches a text watch its part again, and reports only what changed in it", async () => {
    const terms = (name: string, fee: string) =>
      TERMS.replace("</main>", `<p class="${name}">Delivery costs ${fee}.</p></main>`);
    const { console, site, pages, add, check, rows, changes } = await consoleWithSite({ "/": terms("fees", "£3") });
    await add([], { urls: [`${site.origin}/`], teaching: { select: ".fees" } });
    pages["/"] = terms("charges", "£3");
    expect((await check()).status).toBe("broken");
    const page = await console.visit("/watches/w/fix");
    await page.locator(".page-pane[data-ready]").nth(1).waitFor();
    await expect.poll(() => litIn(page, 1)).toEqual([[], ["Delivery costs £3."]]);
    await button(page, "Teach by clicking").click();
    await page.getByText("No text is read from this page").waitFor();
    await pickText(page, "Delivery costs £3.");
    await button(page, "Save as a new version").click();
    await page.getByText("Version 2 is in use.").waitFor();
    pages["/"] = terms("charges", "£4");
    expect(await check()).toMatchObject({ status: "ok", changed: 1 });
    expect([lines(await rows()), (await changes()).length]).toEqual([["Delivery costs £4."], 1]);
  });

  it("shows both answers of a data watch, and teaches it in the tree across a reload", async () => {
    const { console, site, pages, add, check, changes } = await consoleWithSite({ "/": json() });
    await add(EXAMPLES, { urls: [`${site.origin}/`] });
    const moved = (cut: number) =>
      json(
        teas.map(({ name, price }, at) => ({ name, note: MARKUP, p: { a: 99 + at, b: Number(price.slice(1)) - cut } })),
      );
    pages["/"] = moved(1);
    expect((await check()).status).toBe("broken");
    const page = await console.visit("/watches/w/fix");
    await page.locator(".page-pane[data-ready]").nth(1).waitFor();
    expect(await page.frameLocator("iframe >> nth=1").locator("pre").textContent()).toContain(MARKUP);
    expect(await violationsOf(page)).toEqual([]);

    await button(page, "Teach by clicking").click();
    await twig(page, `note ${MARKUP}`).waitFor();
    await stepping(page, () => twig(page, "name Assam").click());
    await stepping(page, () => twig(page, "b 3.2").click());
    await page.reload();
    await twig(page, "b 3.2").waitFor();
    expect(await violationsOf(page)).toEqual([]);
    await button(page, "Save as a new version").click();
    await page.getByText("Version 2 is in use.").waitFor();
    pages["/"] = moved(2);
    expect(await check()).toMatchObject({ status: "ok", rows: 8, changed: 8 });
    expect((await changes()).at(-1).after.price).toMatchObject({ amount: "13.25", currency: "GBP" });
  });
});
