import { describe, expect, it } from "vitest";
import { extract, learn } from "../../../shared/app/library.ts";
import { readerFor } from "../../../shared/readers/readers.ts";
import { cards, EXAMPLES, linesOf, only, page, TEAS } from "../../support/teas.ts";
import { lines } from "../../support/world.ts";

const url = "https://shop.example/api";
const text = (source) => (typeof source === "string" ? source : JSON.stringify(source));
const stored = (wrapper) => JSON.parse(JSON.stringify(wrapper));
const rowsOf = (source, examples = [], other = source) =>
  extract(stored(learn(text(source), examples, { url })), text(other), { url });
const read = (...given) => lines(rowsOf(...given));
const teas = Object.entries(TEAS).map(([name, price], at) => ({ id: 100 + at, name, price: Number(price.slice(1)) }));

describe("with examples", () => {
  it("finds cents, and the currency beside them", () => {
    const source = {
      meta: { currency: "gbp" },
      items: teas.map(({ name, price }) => ({ t: name, p: Math.round(price * 100) })),
    };
    expect(rowsOf(source, EXAMPLES)[0]).toEqual({
      name: "Assam",
      price: { text: "4.20 GBP", amount: "4.20", currency: "GBP" },
    });
  });

  it("reads rows inside rows, even if each example is a first one", () => {
    const sized = (title, price) => ({
      title,
      variants: [
        { size: "Bag", price },
        { size: "Tin", price: price + 5 },
      ],
    });
    const examples = [{ name: "Assam", size: "Bag", price: "4" }];
    expect(read([sized("Assam", 4), sized("Sencha", 7)], examples)).toEqual([
      "Assam|Bag|4",
      "Assam|Tin|9",
      "Sencha|Bag|7",
      "Sencha|Tin|12",
    ]);
  });

  it("reads rows that are keyed by ids, or by names", () => {
    const byId = (from) => ({ teas: Object.fromEntries(teas.map(({ id, ...tea }) => [id + from, tea])) });
    expect(read(byId(0), EXAMPLES, byId(50))).toHaveLength(8);
    expect(read({ base: "EUR", rates: { USD: 1.1, GBP: 0.85, CHF: 0.94 } }, [{ code: "GBP", rate: "0.85" }])).toEqual([
      "USD|1.1",
      "GBP|0.85",
      "CHF|0.94",
    ]);
  });

  it("takes a value from another list by its id", () => {
    const source = {
      teas: teas.map(({ id, name }) => ({ id, name })),
      prices: teas.toReversed().map(({ id, price }) => ({ teaId: id, amount: price })),
    };
    expect(read(source, EXAMPLES).slice(0, 2)).toEqual(["Assam|4.2 GBP", "Earl Grey|4.8 GBP"]);
  });

  it("finds an entry by its name, wherever it stands", () => {
    const offer = (name, ...params) =>
      `<offer><name>${name}</name>${params.map(([key, value]) => `<param name="${key}">${value}</param>`).join("")}</offer>`;
    const xml = `<shop>${offer("Assam", ["Weight", "100 g"])}${offer("Sencha", ["Origin", "Japan"], ["Weight", "50 g"])}${offer("Matcha", ["Origin", "Uji"])}</shop>`;
    expect(read(xml, [{ name: "Assam", pack: "100 g" }])).toEqual(["Assam|100 g", "Sencha|50 g", "Matcha|"]);
  });

  it("gives text without tags and entities, and links from slugs", () => {
    const source = [
      { title: "<b>Salt</b> &amp; pepper", slug: "salt" },
      { title: "&lt;p&gt;List&lt;T&gt;&lt;br&gt;", slug: "list" },
      { title: "Map<K> & R&D", slug: "map" },
    ];
    const rows = read(source, [{ name: "Salt & pepper", link: "https://shop.example/p/salt" }]);
    expect([rows[0], rows[2]]).toEqual([
      "Salt & pepper|https://shop.example/p/salt",
      "Map<K> & R&D|https://shop.example/p/map",
    ]);
  });

  it("refuses links that only one example's id would make", () => {
    const examples = teas
      .slice(0, 2)
      .map(({ id, name }) => ({ name, link: `https://shop.example/${name.length}x/${id}` }));
    expect(() => learn(text(teas), examples, { url })).toThrow(/the link .* is not in/);
  });

  it("keeps lists that will not merge as patterns of their own, and passes over adverts", () => {
    const source = {
      top: teas.slice(0, 2),
      rest: [
        { name: "Join our club", banner: "x.png" },
        ...teas.slice(2).map(({ name, price }) => ({ name, cost: price, stars: 1, origin: "x" })),
      ],
    };
    expect(read(source, EXAMPLES)).toHaveLength(8);
  });

  it("tells the price from its former price and from a sale that is over", () => {
    const item = (name, more = "") => `<item><title>${name}</title><g:price>9.00 GBP</g:price>${more}</item>`;
    const feed = (...items) => `<rss><channel>${items.join("")}</channel></rss>`;
    const sale = "<g:sale_price>7.00 GBP</g:sale_price>";
    const over = `${sale}<g:sale_price_effective_date>2001-01-01T00:00Z/2001-02-01T00:00Z</g:sale_price_effective_date>`;
    const later = feed(
      item("Assam", sale),
      item("Sencha", over),
      item("Matcha", "<g:member_sale_price>5 GBP</g:member_sale_price>"),
    );
    expect(read(feed(item("Assam"), item("Sencha")), [{ name: "Assam", price: "£9" }], later)).toEqual([
      "Assam|7.00 GBP",
      "Sencha|9.00 GBP",
      "Matcha|9.00 GBP",
    ]);
    const priced = (price) => [{ name: "Assam", regular_price: 9, price }];
    expect(read(priced(9), [{ name: "Assam", price: "9" }], priced(7))).toEqual(["Assam|7"]);
  });

  it("reads a flag as stock", () => {
    const source = teas.slice(0, 2).map((tea, at) => ({ ...tea, soldOut: !at }));
    expect(read(source, [{ name: "Assam", stock: "sold out" }])).toEqual(["Assam|OutOfStock", "Earl Grey|InStock"]);
  });

  it("reads a spreadsheet's scientific notation", () => {
    const table = "name,price,stock\nAssam,4.20E+00,1.2E+01\nSencha,1.2048E+03,3\n";
    expect(read(table, [{ name: "Assam", price: "4.20", stock: "12" }])).toEqual(["Assam|4.2|12", "Sencha|1204.8|3"]);
  });

  it("names the value that it cannot find", () => {
    expect(() => learn(text(teas), [{ name: "Earl Gray", price: "4.80" }])).toThrow(
      'the name "Earl Gray" is not in the data. The record has "Earl Grey".',
    );
    expect(() => learn(text(teas), [{ name: "Assam", price: "4.80" }])).toThrow(
      /is not in the record that has its other values/,
    );
  });
});

describe("with none", () => {
  it("proposes the variants of a shop's catalogue", () => {
    const variant = (id, title, price, compare_at_price = null) => ({
      id,
      title,
      price,
      compare_at_price,
      available: id > 1,
      updated_at: "x",
    });
    const products = [
      {
        id: 9,
        title: "Assam tea",
        handle: "assam",
        variants: [variant(1, "Bag", "4.20", "5.00"), variant(2, "Tin", "9.00", "9.00")],
      },
      { id: 8, title: "Sencha tea", handle: "sencha", variants: [variant(3, "Default Title", "7.50")] },
    ];
    expect(read({ products })).toEqual([
      "Assam tea|Bag|4.20|5.00|OutOfStock|https://shop.example/products/assam|1",
      "Assam tea|Tin|9.00||InStock|https://shop.example/products/assam|2",
      "Sencha tea||7.50||InStock|https://shop.example/products/sencha|3",
    ]);
  });

  it("passes over filters, and prices that are not everyone's", () => {
    const facets = Array.from({ length: 30 }, (_, at) => ({ name: `Origin ${at}`, count: at }));
    const hits = teas.map(({ name, price }) => ({
      name,
      prices: { employeePrice: 1, currentPrice: Math.round(price * 100), currency_minor_unit: 2 },
    }));
    expect(read({ facets, hits })[0]).toMatch(/^Assam\|4\.20/);
  });

  it.each([
    ["a saving up to a former price", { price: 50, oldPrice: 57, sale: 7 }, "50|57"],
    ["a saving with its percentage", { price: { amount: 50 }, sale: { amount: 7, percentage: 12 } }, "50|"],
    ["a sale's price with its percentage", { price: { amount: 50 }, sale: { amount: 40, percentage: 20 } }, "40|50"],
    ["a price with tax", { price: 10, price_excl: 10, price_incl: 12.1 }, "12.1"],
  ])("tells %s from the price", (_, prices, shown) => {
    expect(read(teas.map(({ name }) => ({ name, prices })))[0]).toBe(`Assam|${shown}`);
  });

  it("proposes a row's own day, and what rows without an address belong to", () => {
    const tastings = teas.map(({ name }, at) => ({ name, updated: "2026-01-01", dates: { start: `2026-03-1${at}` } }));
    expect(read({ fair: { title: { english: "Spring fair" }, tastings } })[0]).toBe("Assam|2026-03-10|Spring fair");
  });

  it("refuses an error", () => {
    expect(() => learn('{"error":{"message":"Key needed","code":401}}')).toThrow(
      'The answer is an error: "Key needed".',
    );
  });
});

describe("a page", () => {
  const script = `<script id="__NEXT_DATA__" type="application/json">${text({ props: { teas } })}</script>`;

  it.each([[EXAMPLES], [[]]])("is read through its data where only that is whole (%#)", (examples) => {
    expect(read(page(`<div id="root"></div>${script}`), examples)).toHaveLength(8);
    expect(read(cards(only("Assam", "Earl Grey", "Rooibos"), script), examples)).toHaveLength(8);
  });

  it("is read as HTML where an example lacks a value that only the data has", () => {
    const shown = cards({ ...only("Assam", "Earl Grey", "Rooibos", "Sencha", "Oolong"), Oolong: "" }, script);
    expect(read(shown, [...EXAMPLES, { name: "Oolong", price: "" }])).toHaveLength(5);
  });

  const menu = (names) =>
    `<ul>${names.map((name) => `<li><a href="/${name}">${name}</a> to order</li>`).join("")}</ul>`;

  it("is read through its data where only that has the prices", () => {
    expect(read(page(menu(Object.keys(TEAS)) + script))[0]).toMatch(/^Assam\|4\.2/);
  });

  it("is not read through the menus in its data", () => {
    const menus = Object.keys(TEAS).map((name) => ({ name, url: `/${name}` }));
    const html = page(`<div id="root"></div><script type="application/json">${text({ menus })}</script>`);
    expect(readerFor([{ bytes: Buffer.from(html), url }], {})).not.toBe("data");
  });

  it.each([[EXAMPLES], [[]]])("is read as HTML where its list is there (%#)", (examples) => {
    expect(read(cards(TEAS, script), examples)).toEqual(linesOf());
  });
});

describe("lists that look alike", () => {
  it.each([[EXAMPLES], [[]]])("are kept apart in a cache of queries, given %j", (examples) => {
    const others = ["Mug", "Pot", "Tray"].map((name, at) => ({ id: at + 1, name, price: at + 20.5 }));
    const query = (name, items) => ({ queryKey: [name, { page: 1 }], state: { data: { items } } });
    const queries = [query("search", teas), query("picks", others)];
    expect(read({ queries }, examples)).toHaveLength(teas.length);
    expect(read({ queries }, examples, { queries: queries.toReversed() })).toHaveLength(teas.length);
  });

  it("are a feed's entries, even if it has only one", () => {
    const post = (title) => `<item><title>${title}</title><link>https://shop.example/${title}</link></item>`;
    const feed = (...titles) =>
      `<?xml version="1.0"?><rss version="2.0"><channel><title>News</title><link>https://shop.example/</link><description>From the shop</description>${titles.map(post).join("")}</channel></rss>`;
    expect(rowsOf(feed("Opening"), [], feed("Sale", "Opening")).map(({ name }) => name)).toEqual(["Sale", "Opening"]);
  });
});
