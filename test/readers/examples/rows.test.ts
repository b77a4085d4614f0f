import { describe, expect, it } from "vitest";
import { extract, learn } from "../../../shared/app/library.ts";
import { card, cards, each, learned, linesOf, page, TEA_LINES, TEAS, teaExamples } from "./fixtures.ts";

describe("the coffee machine of Habegger and Quafafou", () => {
  const html = `<html><body><h1>Coffee Machine Prices</h1><table>
    <tr><td>Coffee</td><td>0.40 EUR (2.96 F)</td></tr>
    <tr><td>Soda</td><td>0.75 EUR (4.92 F)</td></tr>
    <tr><td colspan="2"><hr></td></tr>
    <tr><td><a href="cakes.html">Cake</a></td><td>0.50 EUR (3.28 F)</td></tr></table></body></html>`;
  const wrapper = () =>
    learn(html, [
      { food: "Coffee", euros: "0.40", francs: "2.96" },
      { food: "Soda", euros: "0.75", francs: "4.92" },
    ]);

  it("gives all three rows from two examples", () => {
    expect(linesOf(extract(wrapper(), html))).toEqual(["Coffee|0.40|2.96", "Soda|0.75|4.92", "Cake|0.50|3.28"]);
  });

  it("learns the text on the values' borders as delimiters", () => {
    const [{ cut }] = wrapper().patterns[0].values.francs;
    expect([cut.before, cut.after]).toEqual([expect.stringMatching(/EUR \($/), " F)"]);
  });
});

describe("every row", () => {
  it.each([
    ["cards", cards()],
    [
      "lines of a grid",
      `<div>${[0, 5].map((from) => `<div class="line">${each((name, price) => `<div class="tile"><h3>${name}</h3><b>${price}</b></div>`, TEAS.slice(from, from + 5))}</div>`).join("")}</div>`,
    ],
    [
      "a table without classes",
      `<table><tr><td>Tea</td><td>Price</td></tr>${each((name, price) => `<tr><td>${name}<td>${price}`)}</table>`,
    ],
    [
      "a table of products, three to a line",
      `<table>${[0, 3].map((from) => `<tr>${each((name, price) => `<td><b>${name}</b><br>${price}</td>`, TEAS.slice(from, from + 3))}</tr>`).join("")}</table>`,
    ],
    ["terms and definitions", `<dl>${each((name, price) => `<dt>${name}</dt><dd>${price}</dd>`)}</dl>`],
    [
      "two table rows to a record",
      `<table>${each((name, price) => `<tr><td colspan="2">${name}</td></tr><tr><td>100 g</td><td>${price}</td></tr>`)}</table>`,
    ],
    ["paragraphs in turn", `<div>${each((name, price) => `<p>${name}</p><p>${price}</p>`)}</div>`],
    ["lines between breaks", `<p>Open - from 8</p><p>${TEAS.map((tea) => tea.join(" - ")).join("<br>")}</p>`],
    ["preformatted lines", `<pre>${each((name, price) => `${name.padEnd(20)}${price}`)}</pre>`],
    ["one run of text", `<p>${TEAS.map((tea) => tea.join(" ")).join("; ")}</p>`],
    [
      "a table for each section",
      [0, 3]
        .map(
          (from) =>
            `<h2>Shelf ${from}</h2><table><tr><th>Tea<th>Price${each((name, price) => `<tr><td>${name}<td>${price}`, TEAS.slice(from, from + 3))}</table>`,
        )
        .join(""),
    ],
  ])("of %s is found, the first and last too", (_, body) => {
    expect(learned(page(body))).toEqual(TEA_LINES);
  });

  it("is found from a single example", () => {
    expect(learned(page(cards()), teaExamples(2))).toEqual(TEA_LINES);
  });

  it("is found in a sponsored layout that shares some markup with the examples", () => {
    const sponsored = (name, price) =>
      `<li class="promoted"><small>Sponsored</small><div><h2 class="name">${name}</h2><p class="price">${price}</p></div></li>`;
    const second = page(cards(TEAS, (name, price, index) => (index === 3 ? sponsored : card)(name, price)));
    expect(learned(page(cards()), undefined, second)).toEqual(TEA_LINES);
  });

  it("is found in a sponsored layout that shares none, where each field has its like", () => {
    const sponsored = (name, price) =>
      `<li class="x"><figure><em>${price}</em><figcaption>${name}</figcaption></figure></li>`;
    expect(learned(page(cards(TEAS, (name, price, index) => (index % 3 ? card : sponsored)(name, price))))).toEqual(
      TEA_LINES,
    );
  });

  it("takes a value from a cell that spans several rows", () => {
    const html = page(`<table><tr><th>Shelf<th>Tea<th>Price
      <tr><td rowspan="3">Black<td>Assam<td>£4.20<tr><td>Earl Grey<td>£4.80<tr><td>Darjeeling<td>£8.40
      <tr><td rowspan="2">Green<td>Sencha<td>£7.50<tr><td>Jasmine<td>£12.00</table>`);
    const examples = [
      { shelf: "Black", name: "Earl Grey", price: "£4.80" },
      { shelf: "Green", name: "Sencha", price: "£7.50" },
    ];
    expect(learned(html, examples)).toEqual([
      "Black|Assam|£4.20",
      "Black|Earl Grey|£4.80",
      "Black|Darjeeling|£8.40",
      "Green|Sencha|£7.50",
      "Green|Jasmine|£12.00",
    ]);
  });
});

describe("only rows", () => {
  const others = [
    ["Earl Grey", "£4.80"],
    ["Teapot", "£19.00"],
  ];

  it("leaves out a look-alike side list, though it holds an example", () => {
    expect(learned(page(`<div class="recent">${cards(others)}</div><div class="results">${cards()}</div>`))).toEqual(
      TEA_LINES,
    );
  });

  it("does not promote the side list when the main one is missing", () => {
    const withList = (list) => page(`<div class="recent">${cards(others)}</div><div class="results">${list}</div>`);
    expect(learned(withList(cards()), undefined, withList(""))).toEqual([]);
  });

  it.each([
    ["by its caption", "<tr><td>Total<td>£99.00"],
    ["by its sum", "<tr><td>Alles zusammen<td>£40.80"],
    ["in the table's foot", "<tfoot><tr><td>Average<td>£6.80"],
  ])("leaves out headers, section headings and a total row known %s", (_, last) => {
    const body = `<table><thead><tr><td>Tea<td>Price</thead><tbody><tr><td colspan="2">Loose leaf</td></tr>${each((name, price) => `<tr><td>${name}<td>${price}`)}${last}</table>`;
    expect(learned(page(body))).toEqual(TEA_LINES);
  });

  it("leaves out another relation that is mixed into the list", () => {
    const talks = [
      ["Ash", "On Kettles", "Brew Days", "2019"],
      ["Birch, Elm", "Leaves, Whole and Broken", "Tea Forum", "2020"],
      ["Cedar", "Water", "Brew Days", "2021"],
      ["Fir", "Steeping Times", "Tea Forum", "2022"],
    ];
    const items = talks.map(([who, title, venue, year]) => `<li>${who}: ${title}. ${venue} ${year}: 10-19</li>`);
    items.splice(2, 0, "<li>Oak (Ed.): The Pot Book, second edition</li>");
    const examples = [1, 2].map((index) =>
      Object.fromEntries(["who", "title", "venue", "year"].map((name, at) => [name, talks[index][at]])),
    );
    expect(learned(page(`<ul>${items.join("")}</ul>`), examples)).toEqual(talks.map((talk) => talk.join("|")));
  });
});

describe("a table", () => {
  const teas = (cells = (name, price) => `<td>${name}<td>100 g<td>${price}`) =>
    `<table><tr><th>Tea<th>Weight<th>Price${each((name, price, index) => `<tr>${cells(name, price, index)}`)}</table>`;

  it("keeps a row in which one cell runs across two columns", () => {
    const spanning = (name, price, index) =>
      index === 2 ? `<td colspan="2">${name}<td>${price}` : `<td>${name}<td>100 g<td>${price}`;
    expect(learned(page(teas(spanning)))).toEqual(TEA_LINES);
  });

  it("is not joined by another that has other headers", () => {
    expect(
      learned(
        page(
          `${teas()}<table><tr><th>Service<th>Days<th>Charge<tr><td>Post<td>3<td>£2.00<tr><td>Courier<td>1<td>£6.00</table>`,
        ),
      ),
    ).toEqual(TEA_LINES);
  });
});

it("learns a list that has only one row so far, when it is told that it is a list", () => {
  const wrapper = learn(page(cards(TEAS.slice(0, 1))), teaExamples(0), { kind: "listing" });
  expect(linesOf(extract(wrapper, page(cards())))).toEqual(TEA_LINES);
});
