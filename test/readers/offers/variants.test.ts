import { describe, expect, it } from "vitest";
import { readOffers } from "../../../shared/app/library.ts";
import { ORIGIN, testWorld } from "../../support/world.ts";
import { BUTTON, H1, html, offer, offersOn, product, script, URL } from "./pages.ts";

const linesOf = (offers) => offers.map(({ name, price, availability }) => `${name}|${price?.amount}|${availability}`);
const SIZES = [
  { id: 11, title: "Small", price: 3150, available: true },
  { id: 12, title: "Large", price: 4200, compare_at_price: 5000, available: false },
];
const BOTH = ["Copper Kettle, Small|31.50|InStock", "Copper Kettle, Large|42.00|OutOfStock"];
const withData = (data: string) => `${H1}<p class="price">£31.50</p>${BUTTON}${data}`;
const inState = (variants = SIZES) =>
  withData(
    `<script>window.state = {product: {title: 'Copper Kettle', variants: ${JSON.stringify(variants)}}};</script>`,
  );

describe("variants", () => {
  it.each([
    ["a page's state", inState()],
    ["a script of JSON", withData(`<script type="application/json">${JSON.stringify({ variants: SIZES })}</script>`)],
    ["a form's attribute", withData(`<form data-variations='${JSON.stringify(SIZES)}'></form>`)],
  ])("come from %s, with a former price for its own variant only", (_, body) => {
    const offers = offersOn(body);
    expect(linesOf(offers)).toEqual(BOTH);
    expect(offers.map(({ listPrice }) => listPrice?.amount)).toEqual([undefined, "50.00"]);
  });

  it("are parsed, and never run", () => {
    const code = "<script>var variants = [{title: (globalThis.hasRun = 'Small'), price: 3150}]</script>";
    expect(linesOf(offersOn(withData(code)))).toEqual(["Copper Kettle|31.50|InStock"]);
    expect(globalThis.hasRun).toBeUndefined();
  });

  it("are not those of another product in the data", () => {
    const other = `<script>var next = {title: "Linen Apron", variants: ${JSON.stringify(SIZES)}}</script>`;
    expect(offersOn(withData(other))).toHaveLength(1);
  });

  it("come from sizes of which one is a disabled button", () => {
    const sizes = "<div><button>S</button><button disabled>M</button></div>";
    expect(linesOf(offersOn(withData(sizes)))).toEqual([
      "Copper Kettle, S|31.50|InStock",
      "Copper Kettle, M|31.50|OutOfStock",
    ]);
  });

  it("come from options that have their own prices", () => {
    const menu = "<select><option>Small – £31.50</option><option>Large – £42.00</option></select>";
    expect(linesOf(offersOn(withData(menu)))).toEqual([BOTH[0], "Copper Kettle, Large|42.00|InStock"]);
  });

  it("are all listed for an address that names one, and only that one is watched", async () => {
    expect(readOffers(html(inState()), { url: `${URL}?variant=12` })).toHaveLength(2);
    const t = testWorld();
    t.pages["/"] = html(inState());
    await t.add([], { urls: [`${ORIGIN}/?variant=12`] });
    await t.check(html(inState([SIZES[0], { ...SIZES[1], available: true }])));
    expect(linesOf(await t.rows())).toEqual(["Copper Kettle, Large|42.00|InStock"]);
  });
});

describe("stock", () => {
  const markedAs = (state: string) => script(product({ offers: offer("31.50", { availability: state }) }));

  it.each([
    ["a working button", BUTTON, "", "InStock"],
    ["no button", "<p>SKU: K100</p>", "", null],
    ["a hidden badge", `<style>.x{display:none}</style><b class="x">Sold out</b>${BUTTON}`, "", "InStock"],
    ["a line on pick-up", `<p>Pick-up: not available</p>${BUTTON}`, "", "InStock"],
    ["coming soon", "<p>Coming soon</p>", "", "OutOfStock"],
    ["a page that sold out before its markup", "<p>Sold out</p>", markedAs("InStock"), "OutOfStock"],
    ["a page that restocked before its markup", `<p>In stock</p>${BUTTON}`, markedAs("OutOfStock"), "InStock"],
  ])("with %s", (_, body, head, availability) =>
    expect(offersOn(`${H1}<p class="price">£31.50</p>${body}`, head)).toMatchObject([{ availability }]),
  );
});

it("reads the price of a column that comes before the heading's", () => {
  const between = `<p>${"Ships from our own stores. ".repeat(70)}</p>`;
  expect(linesOf(offersOn(`<div><p class="price">£31.50</p>${BUTTON}</div>${between}${H1}`))).toEqual([
    "Copper Kettle|31.50|InStock",
  ]);
});
