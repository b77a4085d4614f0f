import { describe, expect, it } from "vitest";
import { BACKENDS } from "../support/backends.ts";
import { ORIGIN, testWorld } from "../support/world.ts";

const HOOK = "webhook:https://hooks.example/in";
const pageOf = (body: string): string => `<html lang="en"><title>Shop</title><body><main>${body}</main></body></html>`;

describe("an alert on a flat", () => {
  const STREETS = ["Mill Lane", "Quay Road", "Abbey Walk", "Kiln Close", "Orchard Row"];
  const card = (street: string, id: number): string =>
    `<li><h2><a href="/flat/${id}">${street}</a></h2><b>£${700 + id}</b><p>${500 + id} sq ft</p></li>`;
  const flats = (count: number): string => pageOf(`<ul>${STREETS.slice(0, count).map(card).join("")}</ul>`);
  const examples = [{ title: "Mill Lane", rent: "£700", area: "500 sq ft" }];

  it.each(BACKENDS)("leads to the advert, though no column holds its link, on %s", async (_, open) => {
    const t = testWorld(await open());
    t.pages["/"] = flats(4);
    await t.add(examples, { notify: [HOOK] });
    await t.check(flats(5));
    expect(t.sent.flatMap(({ lines }) => lines.map(({ url }) => url))).toEqual([`${ORIGIN}/flat/4`]);
  });

  it("is refused where the site's unit cannot be converted to the rule's", async () => {
    const t = testWorld();
    t.pages["/"] = flats(4);
    await expect(t.add(examples, { when: ["new if area above 50 m"] })).rejects.toThrow("its unit is not");
  });
});

describe("an alert on a product", () => {
  const product = (price: string, stock = "In stock"): string =>
    pageOf(
      `<div class="box"><h1>Copper Kettle</h1><span class="price">${price}</span> <small>incl. VAT</small><p>${stock}</p><button>Add to basket</button></div>`,
    );
  const redesigned = (price: string): string =>
    pageOf(
      `<article><h1>Copper Kettle</h1><section><div><b class="now">${price}</b></div></section><div>In stock</div><button>Add to basket</button></article>`,
    );

  it("tells of a cut by a rate of tax, where the note on tax went with an earlier redesign", async () => {
    const t = testWorld();
    t.pages["/"] = product("£120.00");
    await t.add([], { notify: [HOOK], when: ["price down"] });
    expect((await t.check(redesigned("£120.00"))).status).toBe("repaired");
    expect(await t.check(redesigned("£100.00"))).toMatchObject({ status: "ok", changed: 1 });
  });

  it("says its stock in words", async () => {
    const t = testWorld();
    t.pages["/"] = product("£120.00", "Sold out");
    await t.add([], { notify: [HOOK] });
    await t.check(product("£120.00"));
    expect(t.sent.map(({ subject }) => subject)).toEqual(["w: Copper Kettle, availability out of stock → in stock"]);
  });
});
