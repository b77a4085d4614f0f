import { describe, expect, it } from "vitest";
import { pageOf as parse } from "../../../shared/html/encode.ts";
import { examplesPicker } from "../../../shared/readers/examples/picker.ts";
import { OutsideRows } from "../../../shared/readers/fields/picked.ts";
import { pickingOn, rawOf } from "../../support/picking.ts";
import { card, cards, linesOf, page as pageOf, TEAS } from "../../support/teas.ts";

function picking(html: string, kind?) {
  const page = parse(rawOf(html));
  const own = pickingOn(html, kind ?? examplesPicker.start(rawOf(html), undefined).kind);
  return {
    ...own,
    page,
    tableOf: own.table,
    /** A click on the nth place that has the text. */
    at(text: string, nth = 0) {
      const start = page.text.split(text, nth + 1).join(text).length;
      return { start, end: start };
    },
  };
}

const listed = (row: (name: string, price: string, index: number) => string) =>
  pageOf(
    `<ul>${Object.entries(TEAS)
      .map(([name, price], index) => `<li class="card">${row(name, price, index)}</li>`)
      .join("")}</ul>`,
  );

describe("picking a column", () => {
  it.each([
    [0, "£1.00"],
    [1, "£2.00"],
  ])("takes the very element where a text stands twice (%i)", (nth, later) => {
    const shop = (own?: string, members?: string) =>
      listed(
        (name, price) => `<h2>${name}</h2><p class="all">${own ?? price}</p><p class="club">${members ?? price}</p>`,
      );
    const { act, at, keepOnly, tableOf } = picking(shop());
    keepOnly("name");
    act({ do: "add", at: at("£7.50", nth) });
    expect(tableOf(shop("£1.00", "£2.00"))[2]).toBe(`Sencha|${later}`);
  });

  it.each([
    [0, "£1.00"],
    [1, "£2.00"],
  ])("does so for a product's price too (%i)", (nth, later) => {
    const shop = (own: string, members: string) =>
      pageOf(
        `<h1>Sencha</h1><p class="price">${own}</p><button>Add to basket</button><div><b class="club">${members}</b></div>`,
      );
    const { act, at, tableOf } = picking(shop("£7.50", "£7.50"), "offers");
    act({ do: "correct", column: "price", at: at("£7.50", nth) });
    expect(tableOf(shop("£1.00", "£2.00"))[0]).toContain(`Sencha|${later}`);
  });

  it("takes a whole price from a click on its cents", () => {
    const { act, at, keepOnly, table } = picking(
      listed((name, _, n) => `<h2>${name}</h2><p>1 ${n}49<sup>€9${n}</sup></p>`),
    );
    keepOnly("name");
    act({ do: "add", at: at("€92") });
    expect(table()[0]).toBe("Assam|1 049€90");
  });

  it("takes the part of a text that was dragged over", () => {
    const { act, at, keepOnly, table } = picking(
      listed((name, _, n) => `<h2>${name}</h2><p>${n + 1}00 g · from estate ${n}</p>`),
    );
    keepOnly("name");
    const { start } = at("300 g");
    act({ do: "add", at: { start, end: start + 5 } });
    expect(table().slice(0, 2)).toEqual(["Assam|100 g", "Earl Grey|200 g"]);
  });

  it("takes a link from its text, and a picture's real address", () => {
    const { act, at, keepOnly, table, page } = picking(
      listed((name, _, n) => `<img src="/blank.gif" data-src="/${n}.jpg"><h2><a href="/tea/${n}">${name}</a></h2>`),
    );
    keepOnly("name");
    const element = page.nodes.find(({ tag }) => tag === "img").order;
    act({ do: "add", at: at("Sencha"), type: "link" }, { do: "add", at: { element } });
    expect(table()[1]).toBe("Earl Grey|https://shop.example/tea/1|https://shop.example/1.jpg");
  });

  it("keeps the full prices when a reduced one is clicked", () => {
    const sale = (name, price, n) =>
      `<h2>${name}</h2><p class="a">${price}</p>${n % 4 ? "" : `<div><em>£1.0${n}</em></div>`}`;
    const { act, at, keepOnly, table } = picking(listed(sale));
    keepOnly("name", "price");
    act({ do: "correct", column: "price", at: at("£1.00") });
    expect(table().slice(3, 6)).toEqual(["Jasmine Pearls|£12.00", "Rooibos|£1.04", "Darjeeling|£8.40"]);
  });

  it("finds rows that have no element of their own from two clicks in one of them", () => {
    const flat = Object.entries(TEAS).map(([name, price]) => `<div>${name}</div><div>${price}</div>`);
    const { act, at, keepOnly, table } = picking(pageOf(`<section>${flat.join("")}</section>`));
    keepOnly();
    act({ do: "add", at: at("Sencha") }, { do: "add", at: at("£7.50") });
    expect(table()).toEqual(linesOf());
  });

  it("builds one item from nothing", () => {
    const book = (title, by) =>
      pageOf(`<h1>${title}</h1><dl><dt>Pages</dt><dd>212</dd><dt>Publisher</dt><dd>${by}</dd></dl>`);
    const { act, at, names, tableOf } = picking(book("On Tea", "Leaf Press"), "detail");
    act({ do: "add", at: at("On Tea") }, { do: "add", at: at("Leaf Press") });
    expect(names()).toEqual(["name", "publisher"]);
    expect(tableOf(book("On Pots", "Clay House"))).toEqual(["On Pots|Clay House"]);
  });

  it("reads a column as another type", () => {
    const { act, table, names } = picking(listed((name, _, n) => `<h2>${name}</h2><p>${n + 2} reviews</p>`));
    act({ do: "retype", column: names()[1], type: "number" });
    expect(table()[0]).toBe("Assam|2");
  });

  it("refuses a value outside the rows, and takes its list on request", () => {
    const pots = ["Iron pot", "Clay pot", "Glass pot"].map((name, n) => `<tr><td>${name}</td><td>£2${n}.00</td></tr>`);
    const { act, at, table } = picking(cards().replace("</main>", `<table>${pots.join("")}</table></main>`));
    expect(() => act({ do: "add", at: at("Clay pot") })).toThrow(OutsideRows);
    act({ do: "list", at: at("Clay pot") });
    expect(table()).toEqual(["Iron pot|£20.00", "Clay pot|£21.00", "Glass pot|£22.00"]);
  });

  it.each([
    [{ do: "add", at: { typed: "Senchu" } }, 'The nearest text is "Sencha"'],
    [{ do: "add", at: { typed: "Sencha" } }, 'in the column "name" already'],
    [{ do: "add", at: { start: 9000, end: 9001 } }, "no text at that place"],
    [{ do: "add", at: { element: 9000 } }, "at that place"],
    [{ do: "correct", column: "price", at: { typed: "Sencha" } }, "No rule was found"],
    [{ do: "correct", column: "size", at: { typed: "Sencha" } }, 'no column "size"'],
    [{ do: "rename", column: "price", to: "name" }, "reserved or taken"],
    [{ do: "strike", row: 8 }, "no row 9"],
  ])("says what is wrong with %j", (action, message) => {
    expect(() => picking(cards()).act(action)).toThrow(message);
  });
});

describe("a row that was struck out", () => {
  it("stays out when the column that named it is renamed or dropped", () => {
    const { act, table } = picking(cards(TEAS, card("Voucher", "£25.00")));
    act({ do: "strike", row: 8 }, { do: "rename", column: "name", to: "tea" });
    expect(table()).toEqual(linesOf());
    act({ do: "drop", column: "tea" });
    expect(table()).toEqual(Object.values(TEAS));
  });
});

describe.each([
  ['<span class="price">£19.00</span> <em class="sale">@</em>'],
  ['<span class="a">£19.00</span> <b class="b">@</b>'],
  ['<span class="price regular-price">£19.00</span> <span class="price promo">@</span>'],
])("an old price that only a class marks (%#)", (sale) => {
  const html = listed(
    (name, price, n) => `<h2>${name}</h2><p>${(n % 3 ? '<span class="price">@</span>' : sale).replace("@", price)}</p>`,
  );

  it("leaves one column, when a reduced price is clicked and then a plain one", () => {
    const { act, at, keepOnly, table } = picking(html);
    keepOnly("name");
    act({ do: "add", at: at(TEAS.Assam) }, { do: "add", at: at(TEAS.Sencha) });
    expect(table()).toEqual(linesOf());
  });
});

it("takes a reduced price into the column that a plain one began", () => {
  const { act, at, keepOnly, table } = picking(
    listed(
      (name, price, n) =>
        `<h2>${name}</h2><p><span class="a">${n % 3 ? price : "£19.00"}</span>${n % 3 ? "" : ` <b>${price}</b>`}</p>`,
    ),
  );
  keepOnly("name");
  act({ do: "add", at: at(TEAS.Sencha) }, { do: "add", at: at(TEAS.Assam) });
  expect(table()).toEqual(linesOf());
});
