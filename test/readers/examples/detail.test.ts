import { describe, expect, it } from "vitest";
import { extract, learn } from "../../../shared/app/library.ts";
import { cards, linesOf, page, TEAS, url } from "./fixtures.ts";

const product = (name, price, facts) =>
  page(`<main><h1>${name}</h1><div class="buy">${price.startsWith("<") ? price : `<span class="amount">${price}</span>`}</div>
    <table>${Object.entries(facts)
      .map(([label, value]) => `<tr><th>${label}</th><td>${value}</td></tr>`)
      .join("")}</table></main>
    <section><h2>Others bought</h2>${cards()}</section>`);

const origins = ["India", "Blend", "Japan"];
const taught = origins.map((origin, index) =>
  product(...TEAS[index], { Weight: "100 g", Origin: origin, Harvest: `Spring ${2020 + index}` }),
);
const examples = origins.map((origin, index) => ({ name: TEAS[index][0], price: TEAS[index][1], origin }));

describe.each([1, 2, 3])("detail pages taught from %i", (count) => {
  const read = (html) =>
    linesOf(extract(learn(taught.slice(0, count), examples.slice(0, count), { url }), html, { url }));

  it("give one row a page, and none of the related products", () => {
    expect(read(product("Oolong", "£9.60", { Weight: "50 g", Origin: "Taiwan", Harvest: "May" }))).toEqual([
      "Oolong|£9.60|Taiwan",
    ]);
  });

  it("follow a label when lines come and go around it", () => {
    expect(
      read(product("Oolong", "£9.60", { Leaf: "Rolled", Weight: "50 g", Harvest: "May", Origin: "Taiwan" })),
    ).toEqual(["Oolong|£9.60|Taiwan"]);
  });

  it("give null when the label is missing, not the line that took its place", () => {
    expect(read(product("Oolong", "£9.60", { Weight: "50 g", Harvest: "May" }))).toEqual(["Oolong|£9.60|"]);
  });

  it("give the sale price, and no related product's when there is no price", () => {
    const priced = (price) => read(product("Oolong", price, { Origin: "Taiwan" }));
    expect([
      priced('<del><span class="amount">£9.60</span></del> <ins>£7.00</ins>'),
      priced("<b>Sold out</b>"),
    ]).toEqual([["Oolong|£7.00|Taiwan"], ["Oolong||Taiwan"]]);
  });
});

it("finds each example's page, in whatever order they are given", () => {
  const wrapper = learn(taught, examples.toReversed(), { url });
  expect(linesOf(taught.flatMap((html) => extract(wrapper, html)))).toEqual(linesOf(examples));
});
