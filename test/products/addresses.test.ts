import { describe, expect, it } from "vitest";
import { answerLinks, listLinks } from "../../shared/app/links.ts";
import { barcode, HOOK, productPage, retailer } from "../support/retailer.ts";

const SHEET = `SKU,Name,EAN,Price,A\nK1,Steel kettle,${barcode(1)},40,https://a.example/k`;

async function loaded(pages, sheet = SHEET, choices = {}) {
  const t = retailer();
  Object.assign(t.pages, pages);
  await t.load(sheet, choices);
  const standings = async () => (await t.report()).lines.flatMap(({ offers }) => offers.map((one) => one.standing));
  return { ...t, standings };
}

describe("an address of the sheet", () => {
  it.each([
    ["another name", productPage({ name: "Descaler", price: 3 })],
    ["another barcode", productPage({ name: "Steel kettle", gtin: barcode(2), price: 3 })],
    ["a redirect to a like name", { redirect: "/t" }],
  ])("counts only after a yes if it has %s", async (_, page) => {
    const t = await loaded({ "/k": page, "/t": productPage({ name: "Steel toaster", price: 3 }) });
    expect((await t.report()).lines).toMatchObject([{ lowest: null, offers: [{ standing: "other-product" }] }]);
    const [{ id }] = await listLinks(t.world, undefined);
    await answerLinks(t.world, [id], true);
    expect(await t.standings()).toEqual(["current"]);
  });

  it("raises no alert when the shop gives it to another product", async () => {
    const kettle = productPage({ name: "Steel kettle", price: 45 });
    const t = await loaded({ "/k": kettle }, SHEET, { when: ["undercut"], notify: [HOOK] });
    t.pages["/k"] = productPage({ name: "Descaler", price: 3 });
    expect([...(await t.round("a.example")), ...(await t.round("a.example"))]).toEqual([]);
  });

  it("is trusted in a shop that names most things otherwise", async () => {
    const names = Object.entries({ Kettle: "Wasserkocher", Iron: "Bügeleisen", Scales: "Waage" });
    const t = await loaded(
      Object.fromEntries(names.map(([ours, name]) => [`/${ours}`, productPage({ name, price: 30 })])),
      `Name,Price,A\n${names.map(([ours]) => `${ours},40,https://a.example/${ours}`).join("\n")}`,
    );
    expect(await t.standings()).toEqual(["current", "current", "current"]);
  });

  describe("with variants", () => {
    const variants = ["S", "42"].map((name, at) => ({ name, sku: `V${at}`, price: 20 + at }));
    const pages = { "/k": productPage({ name: "Shirt", variants }) };

    it.each([
      ["Men's shirt", "Notes", "", "unclear-variant"],
      ["Shirt", "Stock", "42", "unclear-variant"],
      ["Shirt", "Size", "42", "current"],
    ])("is, for %s with %s %s, %s", async (name, header, value, standing) => {
      const t = await loaded(pages, `Name,${header},Price,A\n${name},${value},40,https://a.example/k`);
      expect(await t.standings()).toEqual([standing]);
    });

    it("is asked about if the shop has our size only in another colour", async () => {
      const blue = variants.map((one) => ({ ...one, name: `Blue ${one.name}` }));
      const page = productPage({ name: "Shirt", variants: blue });
      const t = await loaded({ "/k": page }, "Name,Price,A\nShirt Green 42,40,https://a.example/k");
      expect(await t.standings()).toEqual(["other-product"]);
    });

    it("takes a no to one for no yes to the other", async () => {
      const t = await loaded(pages, "Name,Price,A\nShirt,40,https://a.example/k");
      const [{ id }] = await listLinks(t.world, undefined);
      await answerLinks(t.world, [id], false);
      expect(await t.standings()).toEqual(["unclear-variant"]);
    });
  });

  it("that is the owner's own keeps a watch of that shop out of the report", async () => {
    const pages = { "/own": productPage({ name: "Steel kettle", gtin: barcode(1), price: 39 }) };
    const t = await loaded(pages, `Name,EAN,Price,Our page\nSteel kettle,${barcode(1)},40,https://me.example/own`);
    await t.add([], { urls: ["https://me.example/own"] });
    expect(await t.standings()).toEqual([]);
  });
});
