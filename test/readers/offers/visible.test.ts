import { describe, expect, it } from "vitest";
import { extract, learn, readOffers } from "../../../shared/app/library.ts";
import { encode } from "../../../shared/html/encode.ts";
import { readProduct, shownPrice } from "../../../shared/readers/offers/product/product.ts";
import {
  amounts,
  BUTTON,
  CARDS,
  card,
  H1,
  html,
  marked,
  metas,
  offer,
  offersOn,
  product,
  script,
  URL,
} from "./pages.ts";

describe("a page without markup", () => {
  it.each([
    ["alone", "<p>£31.50</p>"],
    ["after a struck price", "<p><del>£40.00</del> <ins>£31.50</ins></p>"],
    ["after a price that a style sheet strikes", '<p><span class="a">£40.00</span> <span class="b">£31.50</span></p>'],
    ["after a regular price", "<p>Regular price: £40.00</p><p>Special price: £31.50</p>"],
    ["between a former price and a saving", "<p>Was £40.00</p><p>£31.50</p><p>You save £8.50</p>"],
    ["before a discount", "<p>£ 31.50 -21%</p>"],
    ["after an instalment", '<p class="price">£10.50/month</p><p class="price">£31.50</p>'],
    ["after a delivery charge", "<p>Delivery: £4.95</p><p>£31.50</p>"],
    ["before a delivery charge", "<p>£31.50 Delivery: £4.95</p>"],
    ["with free delivery", "<p>£31.50 + free delivery</p>"],
    ["after the price without tax", '<p class="price">£26.25 ex VAT</p><p class="price">£31.50 inc VAT</p>'],
    ["before the price without tax", '<p class="price">£31.50 (ex VAT £26.25)</p>'],
    ["with a price per measure", "<p><span>£31.50</span> <span>£15.75 / kg</span></p>"],
    ["after a hidden one", '<p class="price" hidden>£29.00</p><p class="price">£31.50</p>'],
    ["with its cents apart", '<p class="price">£31<sup>50</sup></p>'],
    ["in a table", "<table><tr><td>RRP:</td><td>£40.00</td></tr><tr><td>Price:</td><td>£31.50</td></tr></table>"],
    ["after its maker's link", '<div><a href="/hob">Hob and Company</a><p class="price">£31.50</p></div>'],
  ])("gives the price %s", (_, body) => {
    for (const rest of ["", BUTTON + CARDS])
      expect(offersOn(H1 + body + rest)).toMatchObject([
        { price: { amount: "31.50", currency: "GBP" }, source: "visible" },
      ]);
  });

  it("gives the name, codes, brand, list price and stock", () => {
    const body = `${H1}<p>Brand: Hob</p><p><s>£40.00</s> £31.50</p><p>In stock</p><p>SKU: KT-100</p><p>EAN 4006381333931</p>`;
    expect(offersOn(body)).toMatchObject([
      {
        name: "Copper Kettle",
        brand: "Hob",
        sku: "KT-100",
        gtin: "4006381333931",
        listPrice: { text: "£40.00" },
        availability: "InStock",
      },
    ]);
  });

  it("takes a code that both the address and the page give", () => {
    const page = html(`${H1}<p>£31.50</p><dl><dt>Our own word</dt><dd>884213</dd></dl>`);
    expect(readOffers(page, { url: "https://shop.example/kettle/884213" })).toMatchObject([{ sku: "884213" }]);
  });

  it.each([
    ["an h2", "<h2>Copper Kettle</h2>", "Brookside"],
    ["an h2 below the shop's name", "<h1>Brookside</h1><h2>Copper Kettle</h2>", undefined],
    ["the second h1", `<h1>Kitchen</h1>${H1}`, "Brookside"],
  ])("finds the name in %s", (_, heading, title) => {
    expect(offersOn(`${heading}<p>£31.50</p>`, "", title)).toMatchObject([{ name: "Copper Kettle" }]);
  });

  it.each([
    "Out of stock",
    "Derzeit nicht verfügbar.",
    "Rupture de stock",
    "Agotado",
    "Esaurito",
    "Нет в наличии",
    "在庫切れ",
  ])("gives an offer without a price when it says %s", (line) =>
    expect(offersOn(`${H1}<p>${line}</p>${CARDS}`)).toMatchObject([{ price: null, availability: "OutOfStock" }]),
  );

  it.each([
    "<select><option>Small</option><option>Large (sold out)</option></select>",
    "<p>We will write if it is out of stock</p>",
    '<p style="display:none">Sold out</p>',
    '<span class="badge">Sold out</span>',
  ])("is not sold out by %s", (line) => {
    expect(offersOn(`${H1}<p>£31.50</p>${line}${BUTTON}`)).toMatchObject([{ availability: "InStock" }]);
  });

  it.each(["Buy 10 or more for £28.00", "Estimate £30.00 - £50.00", "Now: (£4.00 / 100 ml)"])(
    "takes no price from %s",
    (line) => {
      expect(amounts(offersOn(`${H1}<p>SKU: K100</p><p>${line}</p>${BUTTON}`))).toEqual([null]);
    },
  );

  it("reads a bare number after a caption, on a page that is tagged as an article", () => {
    expect(offersOn(`${H1}<p>Price: 31</p><p>On back-order</p>`, metas({ "og:type": "article" }))).toMatchObject([
      { price: { amount: "31", currency: "GBP" }, availability: "BackOrder" },
    ]);
  });

  it("does not take a model's name for a sum", () => {
    expect(amounts(offersOn(`<h1>Kettle TL205 Copper</h1><p>EC-TL205B</p><p>£31.50</p>`))).toEqual(["31.50"]);
  });
});

describe("markup beside the visible page", () => {
  const priced = (price, body) => marked(product({ offers: offer(price, { availability: "InStock" }) }), H1 + body);

  it.each([
    ["is struck through", "40.00", "<p><del>£40.00</del> £31.50</p>"],
    ["is stale", "35.00", "<p>£31.50</p>"],
    ["is in cents", "3150", "<p>£31.50</p>"],
    ["is zero", "0", "<p>£31.50</p>"],
    ["lacks the tax", "26.25", '<p class="price">£31.50</p><p>£26.25 ex VAT</p>'],
    ["is where the bidding began", "10.00", '<p class="price">£31.50</p><p>Starting price £10.00</p>'],
  ])("yields where its price %s", (_, price, body) => {
    expect(priced(price, body)).toMatchObject([{ price: { amount: "31.50" }, source: "visible" }]);
  });

  it.each([
    ["only other products' prices", CARDS],
    ["another currency", '<p class="price">€36.00</p>'],
    ["a small sum that it cannot place", '<p class="price">Wrapping £2.00</p>'],
  ])("stands where the page shows %s", (_, body) => {
    expect(priced("31.50", body)).toMatchObject([{ price: { amount: "31.50" }, source: "json-ld" }]);
  });

  it("yields on stock only where nothing can be bought", () => {
    expect(priced("31.50", "<p>Sold out</p><button disabled>Add to basket</button>")[0].availability).toBe(
      "OutOfStock",
    );
    expect(priced("31.50", `<p>Sold out</p>${BUTTON}`)[0].availability).toBe("InStock");
  });

  it("keeps the SKU of a product whose offers are gone", () => {
    expect(marked(product({ sku: "K1" }), `${H1}<p>Sold out</p>${CARDS}`)).toMatchObject([
      { sku: "K1", price: null, availability: "OutOfStock" },
    ]);
  });

  it("reads a product that is named like a shop's page", () => {
    expect(amounts(marked(product({ name: "Basket", offers: offer("9.00") }), "<h1>Basket</h1>"))).toEqual(["9.00"]);
  });

  it("keeps each witness apart", () => {
    const read = readProduct(encode(html(`${H1}<p>£31.50</p>`, script(product({ offers: offer("35.00") }))), URL));
    expect([read.offers, read.marked, [read.visible]].map(amounts)).toEqual([["31.50"], ["35.00"], ["31.50"]]);
  });

  it.each(["£31.50", "£31<sup>50</sup>"])("finds the text of %s, from which a wrapper can be learned", (shown) => {
    const page = html(`${H1}<p><del>£40.00</del> <b>${shown}</b></p>${CARDS}`);
    const textOf = (amount) => shownPrice(encode(page, URL), { text: "", amount, currency: "GBP" });
    expect([textOf("40.00"), textOf("11.00")]).toEqual([undefined, undefined]);
    const wrapper = learn(page, [{ name: "Copper Kettle", price: textOf("31.5") }]);
    expect(amounts(extract(wrapper, page))).toEqual(["31.50"]);
  });
});

describe("a page that is not about one product", () => {
  const markedCard = (name) =>
    `<div itemscope itemtype="https://schema.org/Product"><h2><a itemprop="url" href="/p/${name}"><span itemprop="name">${name} teapot</span></a></h2>
    <p itemprop="offers" itemscope itemtype="https://schema.org/Offer">£<span itemprop="price">12.00</span></p></div>`;
  const plainCard = (tag) => (price, n) => `<div><${tag}>Pot ${n}</${tag}><p class="price">${price}</p>${BUTTON}</div>`;
  const teapot = (name) => product({ name: `${name} teapot`, offers: offer("11.00") });
  const TEAPOTS = "<h1>Teapots</h1>";

  it.each([
    ["a category", TEAPOTS + CARDS, ""],
    ["a category with a filter on stock and price", `${TEAPOTS}<p>Out of stock (2)</p><p>Up to £50.00</p>${CARDS}`, ""],
    ["a category of one card", TEAPOTS + card("Blue", "£11.00"), ""],
    ["a list of one link", `${TEAPOTS}<ul><li><a href="/p/1">Blue teapot</a> £11.00</li></ul>`, ""],
    ["cards with Microdata", TEAPOTS + markedCard("Blue") + markedCard("Green"), ""],
    ["one card with Microdata", TEAPOTS + markedCard("Blue"), ""],
    ["cards with JSON-LD", TEAPOTS + CARDS, script(["Blue", "Green", "White"].map(teapot))],
    ["one card with JSON-LD", TEAPOTS + card("Blue", "£11.00"), script(teapot("Blue"))],
    ["an ItemList", TEAPOTS, script({ "@type": "ItemList", itemListElement: [{ item: teapot("Blue") }] })],
    [
      "a category marked as a product",
      TEAPOTS + CARDS,
      script(product({ name: "Teapots", offers: { "@type": "AggregateOffer", lowPrice: 11 } })),
    ],
    ["a category tagged as a product", TEAPOTS + CARDS, metas({ "og:type": "product" })],
    ["cards without links", TEAPOTS + ["£1.00", "£2.00"].map(plainCard("h2")).join(""), ""],
    ["cards that each have an h1", ["£1.00", "£2.00", "£3.00"].map(plainCard("h1")).join(""), ""],
    ["a table of prices", `${TEAPOTS}<table><tr><td>Blue<td>£1.00<tr><td>Green<td>£2.00</table>`, ""],
    ["a search", `<h1>Search results for teapot</h1><p>Blue teapot £11.00</p>${BUTTON}`, ""],
    ["a basket", "<h1>Your basket (1)</h1><p>Copper Kettle</p><p>£31.50</p><button>Buy now</button>", ""],
    ["a login", '<h1>Sign in</h1><input name="user"><button>Go</button>', ""],
    ["a bot wall", "<h1>Just a moment...</h1>", ""],
    ["a soft 404", `<h1>Page not found</h1><p>This page is no longer available</p>${CARDS}`, ""],
    ["a page on delivery", "<h1>Getting it to you</h1><p>Standard delivery costs £3.95.</p>", ""],
    ["an article", `<h1>Why we like kettles</h1><p>${"Water boils. ".repeat(9)}Ours cost £31.50 last year.</p>`, ""],
    ["news of a sale", "<h1>Concert</h1><h2>Tickets sold out</h2><p>£31.50</p>", metas({ "og:type": "article" })],
    ["an event", "<h1>Concert</h1>", script({ "@type": "Event", name: "Concert", offers: offer("9.00") })],
    [
      "a shop's rating",
      "<h1>About us</h1>",
      script(product({ name: "Brookside", aggregateRating: { ratingValue: 5 } })),
    ],
  ])("gives no offers: %s", (_, body, head) => expect(offersOn(body, head, "Brookside")).toEqual([]));

  it("gives no offers: a home page that features a product", () => {
    const page = html(`<h1>Welcome</h1><p>Kettles from £31.50</p>${CARDS}`, script(teapot("Blue")), "Brookside");
    expect(readOffers(page, { url: "https://shop.example/" })).toEqual([]);
  });
});

it("takes no banner for the price of a page that sells nothing", () => {
  for (const tag of ["header", "div"]) {
    const page = `<body><${tag}><p>Gratis ab 50,00 €</p></${tag}><h1>Über uns</h1><p>Seit 1999.</p></body>`;
    expect(readOffers(page, { url: URL })).toEqual([]);
  }
});

it.each([
  "Ce produit n'est plus en stock",
  "No longer in stock",
  "Tillfälligt slut",
  "Ej i lager",
  "0 in stock",
  "Not currently in stock",
  "No hay en stock",
  "In stock soon",
  "Out of stock. Notify me when it is back",
  "Email me when available",
  "Currently unavailable. We don't know when or if this item will be back in stock.",
])("reads %s as sold out", (line) =>
  expect(offersOn(`${H1}<p>£31.50</p><p>${line}</p>`)).toMatchObject([{ availability: "OutOfStock" }]),
);

it.each([
  ["10 in stock", "InStock"],
  ["In stock, ships soon", "InStock"],
  ["Sold out? Notify me when available", "InStock"],
  ["This product has been discontinued", "Discontinued"],
])("reads %s, beside a button, as %s", (line, availability) => {
  expect(offersOn(`${H1}<p>£31.50</p><p>${line}</p>${BUTTON}`)).toMatchObject([{ availability }]);
});

it("takes a higher amount whose class calls it regular for the list price", () => {
  const prices = '<p><span class="regular-price">£40.00</span> <span class="current-price">£31.50</span></p>';
  expect(offersOn(H1 + prices + BUTTON)).toMatchObject([
    { price: { amount: "31.50" }, listPrice: { amount: "40.00" } },
  ]);
});

it.each(["Oops!", "We couldn't find that page", "Pagina niet gevonden"])("finds no offer under %s", (heading) => {
  expect(offersOn(`<h1>${heading}</h1><p>This product is no longer available</p>`, "", heading)).toEqual([]);
});
