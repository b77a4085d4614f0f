import { describe, expect, it } from "vitest";
import { extract, learn } from "../../../shared/app/library.ts";
import { each, linesOf, page, TEA_LINES, url } from "./fixtures.ts";

const menu = `<div><ul>${Array.from({ length: 30 }, (_, index) => `<li><a href="/c/${index}">Category number ${index}</a></li>`).join("")}</ul></div>`;
const shop = page(
  `${menu}<ul>${each((name, price, index) => `<li><img src="/i/${index}.jpg"><h2><a href="/tea/${index}">${name}</a></h2><p>Code: T${index}x</p><p>${index === 2 ? "<s>£9.00</s> " : ""}<b>${price}</b></p><button>Add</button></li>`)}</ul>`,
);

describe("with no examples", () => {
  it("finds the main list beside a longer menu, and names its columns", () => {
    const rows = extract(learn(shop, [], { url }), shop, { url });
    expect(Object.keys(rows[0])).toEqual(["name", "price", "old_price", "link", "image", "code"]);
    expect(linesOf(rows).slice(1, 3)).toEqual([
      "Earl Grey|£4.80||https://shop.example/tea/1|https://shop.example/i/1.jpg|T1x",
      "Sencha|£7.50|£9.00|https://shop.example/tea/2|https://shop.example/i/2.jpg|T2x",
    ]);
  });

  it("names a table's columns by its headers, in their order", () => {
    const html = page(
      `<table><tr><th>In stock<th>Tea<th>Price per tin${each((name, price, index) => `<tr><td>${index * 3}<td>${name}<td>${price}`)}</table>`,
    );
    expect(learn(html).fields.map(({ name, type }) => `${name} ${type}`)).toEqual([
      "in_stock number",
      "tea text",
      "price_per_tin money",
    ]);
  });

  it("gives no column a number for its name, nor the name of a style", () => {
    const lines = (n) =>
      `<p class="color-muted">Garden ${"ABCDEFGH"[n]}</p><p class="color-base">Picked by ${"STUVWXYZ"[n]}</p><p class="card__leaf-type">Leaf ${"IJKLMNOP"[n]}</p><p>${n + 2} comments</p>`;
    const html = page(`<ul>${each((name, price, n) => `<li><h2>${name}</h2><b>${price}</b>${lines(n)}</li>`)}</ul>`);
    expect(learn(html).fields.map(({ name }) => name)).toEqual([
      "name",
      "price",
      "text",
      "details",
      "leaf_type",
      "comments",
    ]);
  });

  it.each([
    ["a list each", "</dl><dl>"],
    ["one list", ""],
  ])("names values by the captions below them, in %s", (_, between) => {
    const facts = (price, n) =>
      `<dl><dd>${price}</dd><dt>Per tin</dt>${between}<dd>${50 + n} g</dd><dt>Weight</dt>${between}<dd>${n + 2}</dd><dt>Brews</dt></dl>`;
    const row = (name, price, n) => `<li><h2>${name}</h2>${facts(price, n)}<p>Garden ${"ABCDEFGH"[n]}</p></li>`;
    const { fields } = learn(page(`<ul>${each(row)}</ul>`));
    expect(fields.map(({ name }) => name)).toEqual(["name", "price", "weight", "brews", "text"]);
  });

  it("lets columns be renamed and dropped", () => {
    const rows = extract(
      learn(shop, [], { url, rename: { name: "tea" }, drop: ["old_price", "link", "image", "code"] }),
      shop,
    );
    expect([Object.keys(rows[0]), linesOf(rows)]).toEqual([["tea", "price"], TEA_LINES]);
  });

  it("says which columns there are when an unknown one is dropped", () => {
    expect(() => learn(shop, [], { drop: ["colour"] })).toThrow(/no column "colour". The columns are name, price/);
  });

  it("asks for an example when the page has no list", () => {
    expect(() => learn("<p>Closed today.</p>")).toThrow("No list was found on the page. Give a row as an example.");
  });
});

it.each([
  ["lines between breaks", `<p>${each((name, price) => `${name} – ${price}<br>`)}</p>`],
  [
    "two table rows to a record",
    `<table>${each((name, price) => `<tr class="top"><td></td><td>${name}</td></tr><tr><td><b>${price}</b></td><td>a tin</td></tr>`)}</table>`,
  ],
])("finds a list of %s with no examples", (_, body) => {
  expect(linesOf(extract(learn(page(body)), page(body)))).toEqual(TEA_LINES);
});

it("proposes the title and price of detail pages with no examples", () => {
  const product = (name, price) => page(`<h1>${name}</h1><p>Delivery £2.95</p><p class="now">${price}</p>`);
  const wrapper = learn([product("Assam", "£4.20"), product("Sencha", "£7.50")]);
  expect(linesOf(extract(wrapper, product("Oolong", "£9.60")))).toEqual(["Oolong|£9.60"]);
});
