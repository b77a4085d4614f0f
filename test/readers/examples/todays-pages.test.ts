import { describe, expect, it } from "vitest";
import { extract, learn } from "../../../shared/app/library.ts";
import { card, cards, EXAMPLES, linesOf, only, page, pathOf, product, TEAS } from "../../support/teas.ts";
import { lines, ORIGIN, testWorld, withWatch } from "../../support/world.ts";

const url = `${ORIGIN}/`;
const NAMES = Object.keys(TEAS);
const each = (row, stock = TEAS) =>
  Object.entries(stock)
    .map(([name, price], at) => row(name, price, at))
    .join("");
const listOf = (row, stock = TEAS) => page(`<h1>Loose teas</h1><ul class="grid">${each(row, stock)}</ul>`);
const read = (html, examples = EXAMPLES, other = html) =>
  lines(extract(learn(html, examples, { url }), other, { url }));
const OTHERS = { "Gift box": "£2.40", Strainer: "£3.10", Teapot: "£19.00", Timer: "£6.50" };

describe("examples that are on the page are never refused:", () => {
  it("a price in pieces that are hidden from screen readers, before a percentage", () => {
    const html = listOf(
      (name, price) =>
        `<li><h2>${name}</h2><div><span aria-label="Now"><span aria-hidden="true">£</span><span aria-hidden="true">${Math.round(Number(price.slice(1)) * 100)}</span></span><span>25% off</span></div></li>`,
    );
    expect(read(html, [{ name: "Earl Grey", price: "£480" }])).toContain("Matcha|£1525");
  });

  it("values that a link's summary repeats", () => {
    const html = listOf(
      (name, price) =>
        `<li><a href="${pathOf(name)}" aria-label="${name}, ${price}"><span class="sr">${name}, ${price}, in stock</span></a><div><p>${name}</p><p>${price}</p></div></li>`,
    );
    expect(read(html)).toEqual(linesOf());
  });

  it("a summary that is the only place where the name stands", () => {
    const html = listOf(
      (name, price) =>
        `<li><a href="${pathOf(name)}">${name}, ${price}, loose</a><p aria-hidden="true">${price}</p></li>`,
    );
    expect(read(html)).toEqual(linesOf());
  });

  it("rows in declarative shadow roots, beside a template that is not shown", () => {
    const html = listOf(
      (name, price) =>
        `<x-card><template shadowrootmode="open"><h2>${name}</h2><template><p>£0.00</p></template><p>${price}</p></template></x-card>`,
    );
    expect(read(html)).toEqual(linesOf());
  });

  it("a small number that stands in many places", () => {
    const facts = (at) => [1 + (at % 3), 1 + (at % 2), 1 + (at % 4)];
    const html = listOf((name, _, at) => {
      const [beds, baths, photos] = facts(at);
      return `<li><div><i>1</i> / <i>${photos}</i>${"<b>1</b><b>2</b><b>3</b>".repeat(3)}</div><h2>${name}</h2><div><p><span>${beds}</span> beds</p><p><span>${baths}</span> baths</p></div></li>`;
    });
    const examples = [0, 1, 5].map((at) => ({ name: NAMES[at], beds: String(facts(at)[0]) }));
    expect(read(html, examples)).toEqual(NAMES.map((name, at) => `${name}|${facts(at)[0]}`));
  });
});

describe("rows are", () => {
  it("the same records in another container on page 2", () => {
    const first = page(
      `<section class="landing"><div class="hero-list"><ul class="top">${each(card)}</ul></div></section>`,
    );
    const second = page(`<div id="results"><ol class="paged">${each(card, OTHERS)}</ol></div>`);
    expect(read(first, EXAMPLES, second)).toEqual(linesOf(OTHERS));
  });

  it("not those of a footer or a carousel, where the list has none", () => {
    const none = page(
      `<h1>Loose teas</h1><ul class="grid"></ul><div class="recommended"><ol>${each(card, OTHERS)}</ol></div>`,
    );
    expect(read(cards(), EXAMPLES, none)).toEqual([]);
  });

  const tableOf = (stock) =>
    `<table><tr><th>Name</th><th>Price</th></tr>${each((name, price) => `<tr><td>${name}</td><td>${price}</td></tr>`, stock)}</table>`;

  it("not those of a like table under another heading", () => {
    const html = page(`<h1>Price list</h1><h2>Teas</h2>${tableOf(TEAS)}<h2>Accessories</h2>${tableOf(OTHERS)}`);
    expect(
      read(
        html,
        ["Assam", "Sencha", "Matcha"].map((name) => ({ name, price: TEAS[name] })),
      ),
    ).toEqual(linesOf());
  });

  it("those of all like tables, where the examples are from two", () => {
    const html = page(
      `<h2>A to M</h2>${tableOf(only("Assam", "Matcha"))}<h2>N to Z</h2>${tableOf(only("Oolong", "Sencha"))}<h2>More</h2>${tableOf(OTHERS)}`,
    );
    expect(
      read(
        html,
        ["Assam", "Sencha"].map((name) => ({ name, price: TEAS[name] })),
      ),
    ).toHaveLength(8);
  });

  it("not those of another tab", () => {
    const html = page(
      `<div><div role="tabpanel" class="pane">${tableOf(TEAS)}</div><div role="tabpanel" class="pane" hidden>${tableOf(OTHERS)}</div></div>`,
    );
    expect(read(html)).toEqual(linesOf());
  });

  it("a sponsored product in the list, and not a banner", () => {
    const row = (name, price) =>
      `<li class="card"><a href="${pathOf(name)}"><h2>${name}</h2></a><p class="price">${price}</p></li>`;
    const sponsored =
      '<li class="card sponsored"><small>Sponsored</small><a href="/ad/1"><h2>Teapot</h2></a><p class="price">£19.00</p></li>';
    const banner =
      '<li class="card"><a href="/delivery"><h2>Free delivery</h2></a><p class="price">on orders over £40.00</p></li>';
    expect(read(listOf(row), EXAMPLES, listOf(row).replace("</ul>", `${banner}${sponsored}</ul>`))).toEqual([
      ...linesOf(),
      "Teapot|£19.00",
    ]);
  });
});

describe("a watch", () => {
  it.each([
    '<del>£4.20</del> <b class="cut">£3.00</b>',
    '</span></p><div class="sale"><span>Was £4.20</span> <strong>Now £3.00</strong></div><p><span>',
  ])("of a detail page reads a sale that no taught page had: %s", async (sale) => {
    const t = testWorld();
    t.pages["/"] = product("Assam", "£4.20");
    await t.add([{ name: "Assam", price: "£4.20" }]);
    expect(await t.check(product("Assam", sale))).toMatchObject({
      status: expect.stringMatching(/ok|repaired/),
      changed: 1,
    });
    expect(lines(await t.rows())).toEqual(["Assam|£3.00"]);
  });

  it("takes every price changing at once for news, even to each other's", async () => {
    const t = await withWatch();
    const prices = Object.values(TEAS);
    const moved = Object.fromEntries(NAMES.map((name, at) => [name, prices[(at + 1) % prices.length]]));
    expect(await t.check(cards(moved))).toMatchObject({ status: "ok", changed: 8 });
    const tripled = Object.fromEntries(NAMES.map((name, at) => [name, `£${at * 3 + 20}.00`]));
    expect(await t.check(cards(tripled))).toMatchObject({ status: "ok", changed: 8 });
  });

  it("is not repaired with a rank in its names", async () => {
    const t = await withWatch();
    const ranked = page(
      `<h1>Loose teas</h1><div>${each((name, price, at) => `<article><h3>${at + 1}. ${name}</h3><b>${price}</b></article>`, { ...TEAS, ...OTHERS })}</div>`,
    );
    expect(await t.check(ranked)).toMatchObject({ status: "repaired", added: 4, removed: 0, changed: 0 });
    expect(lines(await t.rows())).toEqual(linesOf({ ...TEAS, ...OTHERS }));
  });

  it("is not repaired without the rows of a rarer layout", async () => {
    const t = await withWatch();
    const row = (name, price, at) =>
      at % 6 === 3
        ? `<figure><em>Our pick</em><p>${price}</p><figcaption>${name}</figcaption></figure>`
        : `<article><h3>${name}</h3><b>${price}</b></article>`;
    const all = { ...TEAS, ...OTHERS };
    expect(await t.check(page(`<h1>Loose teas</h1><div>${each(row, all)}</div>`))).toMatchObject({
      status: "repaired",
      removed: 0,
    });
    expect(lines(await t.rows())).toEqual(linesOf(all));
  });

  it("keeps a row's texts apart when a former price pushes them down", async () => {
    const line = (text, more = "") => `<div class="a"><span class="b${more}">${text}</span></div>`;
    const html = (cut?) =>
      listOf(
        (name, price, at) =>
          `<li>${cut && at % 4 === 1 ? line(cut) + line(price, " c") : line(price)}${line(name)}${line(at % 2 ? "Leeds" : "York")}</li>`,
      );
    const t = testWorld();
    t.pages["/"] = html();
    await t.add([0, 1, 4].map((at) => ({ name: NAMES[at], price: TEAS[NAMES[at]], town: at % 2 ? "Leeds" : "York" })));
    expect(await t.check(html("£3.50"))).toMatchObject({ status: "ok", added: 0, removed: 0, changed: 2 });
    expect(lines(await t.rows())[1]).toBe("Earl Grey|£3.50|Leeds");
  });
});

describe("with no examples,", () => {
  const suggested = (html) => extract(learn(html, [], { url }), html, { url });

  it.each([
    (price) => `<div class="x"><span class="y">£20.00</span><span class="z">${price}</span><i>Sale</i></div>`,
    (price) => `<div class="deal"><b>Now ${price}</b><small>Was £20.00</small></div>`,
    (price) => `<div><s>£20.00</s><strong>${price}</strong></div>`,
  ])("sale and ordinary prices share one column: %#", (sale) => {
    const rows = suggested(
      listOf((name, price, at) => `<li><h2>${name}</h2>${at % 2 ? sale(price) : `<p class="plain">${price}</p>`}</li>`),
    );
    expect(Object.keys(rows[0])).toEqual(["name", "price", "old_price"]);
    expect(lines(rows)).toEqual(linesOf().map((line, at) => `${line}|${at % 2 ? "£20.00" : ""}`));
  });

  it("columns have names that a person would give, and halves of a price are none", () => {
    const [row] = suggested(
      listOf(
        (name, price, at) =>
          `<li><h2>${name}</h2><p><span>£</span><span>${price.slice(1, -3)}</span><sup>${price.slice(-2)}</sup></p><p class="a">${at % 3 ? "In stock" : "Sold out"}</p><p class="b">${at + 2} hours ago</p><p class="c">${at * 7 + 3} views</p><p class="d">4.${at} out of 5</p><p class="e">${50 + at} m²</p><p class="f">-1${at}%</p></li>`,
      ),
    );
    expect(Object.keys(row)).toEqual(["name", "price", "stock", "age", "views", "rating", "area", "discount"]);
  });

  it("a footer or a menu is never the main list", () => {
    const links = each((name) => `<li><a href="${pathOf(name)}">${name}</a> <span>All about ${name}</span></li>`);
    for (const frame of [
      `<footer><ul>${links}</ul></footer>`,
      `<div class="site-footer"><ul>${links}</ul></div>`,
      `<header><ul class="menu">${links}</ul></header>`,
    ])
      expect(() =>
        suggested(`<html><body><main><h1>Hello</h1><p>A word on tea.</p></main>${frame}</body></html>`),
      ).toThrow("No list");
  });
});
