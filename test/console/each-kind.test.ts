import { expect } from "vitest";
import { paragraphs, sitePage, TERMS } from "../support/prose.ts";
import { reply } from "../support/server.ts";
import { cards, only, pathOf, product, TEAS } from "../support/teas.ts";
import { lines } from "../support/world.ts";
import { describeInBrowser, onEachStore, violationsOf } from "./harness.ts";
import {
  button,
  consoleWithSite,
  openAddress,
  pickText,
  saveWatch,
  stepping,
  tableOn,
  twig,
} from "./picker-support.ts";

const forSale = (name: string, price: string) =>
  product(name, price).replace("</div>", "<button>Add to basket</button></div>");
const productPages = () =>
  Object.fromEntries(Object.entries(TEAS).map(([name, price]) => [pathOf(name), forSale(name, price)]));
const findings = (page) => page.getByLabel("What will be watched").innerText();

async function adding(pages, backend) {
  const test = await consoleWithSite(pages, backend);
  const page = await test.console.visit("/add");
  /** Reads what is due, changes the site, checks from the screen, and gives the text of the one change. */
  async function firstChange(change: object): Promise<string> {
    await test.runOnce();
    Object.assign(test.pages, change);
    test.clock.advance(60_000);
    await page.getByRole("button", { name: "Check now" }).click();
    await expect
      .poll(async () => (await test.console.call("/watches/w/check")).body.run?.state, { timeout: 30_000 })
      .toBe("done");
    expect(await test.changes()).toHaveLength(1);
    await page.getByLabel("Parts of this watch").getByRole("link", { name: "Changes" }).click();
    return (await page.locator(".change").first().innerText()).replace(/\s+/g, " ");
  }
  return { ...test, page, firstChange };
}

describeInBrowser("from pasting to the first change", () => {
  onEachStore("a list", async (backend) => {
    const first = cards(only("Assam", "Sencha", "Oolong")).replace(
      "</main>",
      '<a rel="next" href="/2">Next</a></main>',
    );
    const { page, site, firstChange } = await adding({ "/": first, "/2": cards(only("Matcha", "Rooibos")) }, backend);
    await openAddress(page, site.origin);
    expect(await findings(page)).toMatch(/A list\. 3 rows here, with 2 columns\. Its further pages are watched too/);
    await saveWatch(page);
    expect(await firstChange({ "/2": cards({ Matcha: "£13.00", Rooibos: "£3.90" }) })).toMatch(
      /Matcha.*£15.25.*£13.00/,
    );
  });

  onEachStore("a product", async (backend) => {
    const { page, site, firstChange } = await adding(productPages(), backend);
    await openAddress(page, `${site.origin}/tea/sencha`);
    expect(await findings(page)).toMatch(/A product\. The price and stock of 1 offer/);
    await saveWatch(page);
    expect(await firstChange({ "/tea/sencha": forSale("Sencha", "£6.90") })).toMatch(/Sencha.*£7.50.*£6.90/);
  });

  onEachStore("a whole shop", async (backend) => {
    const { page, pages, site, firstChange, rows } = await adding(productPages(), backend);
    const entries = ["/about", ...Object.keys(pages)].map((path) => `<url><loc>${site.origin}${path}</loc></url>`);
    pages["/sitemap.xml"] = reply(200, { "content-type": "text/xml" }, `<urlset>${entries.join("")}</urlset>`);
    await openAddress(page, `${site.origin}/tea/sencha`);
    await button(page, "Whole shop").click();
    await page.getByRole("heading", { name: "9 pages found" }).waitFor();
    const asked = site.requests.length;
    await page.getByLabel("Only paths like").fill("/tea/*");
    await page.getByRole("heading", { name: "8 of 9 pages match" }).waitFor();
    expect([site.requests.length, await violationsOf(page)]).toEqual([asked, []]);
    await saveWatch(page, "Watch the shop");
    expect(await firstChange({ "/tea/oolong": forSale("Oolong", "£8.00") })).toMatch(/Oolong.*£9.60.*£8.00/);
    expect(await rows()).toHaveLength(8);
  });

  onEachStore("data, with a member that is picked by keyboard", async (backend) => {
    const json = (lot: string) =>
      JSON.stringify({
        items: Object.entries(TEAS).map(([name, price], at) => ({ name, price, meta: { rank: at ? "L2" : lot } })),
      });
    const { page, site, firstChange } = await adding({ "/": json("L0") }, backend);
    await openAddress(page, site.origin);
    expect(await findings(page)).toMatch(/Data\. 8 rows here, with 2 columns/);
    await twig(page, "price £4.20").focus();
    for (const key of ["ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
    await twig(page, "rank L0").waitFor();
    await page.keyboard.press("ArrowDown");
    await stepping(page, () => page.keyboard.press("Enter"));
    expect([(await tableOn(page))[2], await violationsOf(page)]).toEqual(["Sencha|£7.50|L2", []]);
    await saveWatch(page);
    expect(await firstChange({ "/": json("L9") })).toMatch(/Assam.*L0.*L9/);
  });

  onEachStore("one part of a text", async (backend) => {
    const terms = (fee: string, days: string) =>
      sitePage(
        `${paragraphs(TERMS).replace("30 days", days)}<div id="fees"><p class="post">Delivery costs ${fee} a parcel.</p><p>Islands pay double.</p></div>`,
      );
    const { page, site, firstChange } = await adding({ "/": terms("£3", "30 days") }, backend);
    await openAddress(page, site.origin);
    expect(await findings(page)).toMatch(/Text\. \d+ blocks of its main text.*of the site's frame/s);
    await pickText(page, "Delivery costs £3 a parcel.");
    await stepping(page, () => button(page, "Wider").click());
    expect(await tableOn(page)).toEqual(["Delivery costs £3 a parcel.", "Islands pay double."]);
    expect([await page.getByLabel("CSS selector").inputValue(), await violationsOf(page)]).toEqual(["#fees", []]);
    await saveWatch(page);
    expect(await firstChange({ "/": terms("£4", "14 days") })).toMatch(/£3.*£4/);
  });

  onEachStore("many addresses, of which the first is dead", async (backend) => {
    const { page, site, firstChange, rows } = await adding(productPages(), backend);
    const paths = ["/tea/gone", "/tea/assam", "/tea/sencha", "/tea/oolong", "/tea/assam"];
    await openAddress(page, paths.map((path) => site.origin + path).join("\n"));
    expect(await findings(page)).toMatch(/A product\..*each of 4 addresses/);
    await page.getByText("2 of 3 other addresses tried can be read").waitFor();
    expect(await violationsOf(page)).toEqual([]);
    await button(page, `Show ${site.origin}/tea/oolong`).click();
    await expect.poll(() => tableOn(page), { timeout: 15_000 }).toEqual([expect.stringMatching(/^Oolong\|£9.60/)]);
    await saveWatch(page);
    expect(await firstChange({ "/tea/sencha": forSale("Sencha", "£6.90") })).toMatch(/Sencha.*£7.50.*£6.90/);
    expect(lines(await rows()).map((line) => line.split("|")[0])).toEqual(["Assam", "Sencha", "Oolong"]);
  });
});
