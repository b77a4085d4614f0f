import { describe, expect, it } from "vitest";
import { readOffers } from "../../../shared/app/library.ts";
import { amounts, CARDS, H1, html, marked, metas, offer, offersOn, product, script, URL } from "./pages.ts";

const scope = (type, inner, more = "") => `<div itemscope itemtype="https://schema.org/${type}" ${more}>${inner}</div>`;
const microdata = (inner) =>
  scope("Product", `<h1 itemprop="name">Copper Kettle</h1>${scope("Offer", inner, 'itemprop="offers"')}`);
const PRICE = '<meta itemprop="price" content="31.50"><meta itemprop="priceCurrency" content="GBP">';
const specification = (price, rest = {}) => ({
  "@type": "UnitPriceSpecification",
  price,
  priceCurrency: "GBP",
  ...rest,
});

describe("JSON-LD", () => {
  it("gives every field of an offer", () => {
    const json = product({
      brand: { "@type": "Brand", name: "Hob &amp; Co" },
      sku: 7041,
      gtin13: "4006381333931",
      offers: offer(31.5, { availability: "https://schema.org/InStock" }),
    });
    expect(marked(json)).toEqual([
      {
        name: "Copper Kettle",
        brand: "Hob & Co",
        sku: "7041",
        gtin: "4006381333931",
        price: { text: "31.50 GBP", amount: "31.50", currency: "GBP" },
        listPrice: null,
        availability: "InStock",
        url: URL,
        source: "json-ld",
      },
    ]);
  });

  const sound = JSON.stringify(product({ description: "DESCRIPTION", offers: offer("31.50") }));
  it.each([
    ["raw control characters and a closing semicolon", `${sound.replace("DESCRIPTION", "One.\n\tTwo.")};`],
    ["a CDATA wrapper", `//<![CDATA[\n${sound}\n//]]>`],
    ["a trailing comma", sound.replace(/}$/, ",}")],
    ["escaped quotes", sound.replaceAll('"', "&quot;")],
    ["two objects in one block", `{"@type":"WebSite"}\n${sound}`],
    ["an unquoted decimal comma", sound.replace('"31.50"', "31,50")],
  ])("is read despite %s", (_, json) => expect(amounts(marked(json))).toEqual(["31.50"]));

  it("takes no price from a block that is cut inside the number", () => {
    const cut = '{"@type":"Product","name":"Copper Kettle","sku":"K1","brand":{"name":"Hob"},"offers":{"price":31';
    expect(amounts(marked(cut))).toEqual([null]);
  });

  it("follows references, in either direction", () => {
    const sale = offer("31.50", { "@id": "#offer" });
    expect(amounts(marked({ "@graph": [product({ offers: { "@id": "#offer" } }), sale] }))).toEqual(["31.50"]);
    expect(amounts(marked({ ...sale, itemOffered: product() }))).toEqual(["31.50"]);
  });

  it.each([
    ["34.0000", "34.00"],
    [19.989999999999998, "19.99"],
    ["1,299.00", "1299.00"],
    ["0.00", null],
    ["on request", null],
  ])("reads the price %s as %s", (price, amount) => {
    expect(amounts(marked(product({ sku: "K1", offers: offer(price) })))).toEqual([amount]);
  });

  it("takes the sale price though the list price comes first", () => {
    const priceSpecification = [
      specification("40.00", { priceType: "https://schema.org/ListPrice" }),
      specification("31.50"),
    ];
    expect(marked(product({ offers: { "@type": "Offer", priceSpecification } }))).toMatchObject([
      { price: { amount: "31.50" }, listPrice: { amount: "40.00" } },
    ]);
  });

  it.each([
    { priceComponentType: "https://schema.org/Installment" },
    { validForMemberTier: { name: "Gold" } },
    { eligibleQuantity: { minValue: 10 } },
    { referenceQuantity: { value: 1, unitCode: "KGM" } },
    { "@type": "DeliveryChargeSpecification" },
  ])("passes over a price with %j", (rest) => {
    const priceSpecification = [specification("5.00", rest), specification("31.50")];
    expect(amounts(marked(product({ offers: { "@type": "Offer", priceSpecification } })))).toEqual(["31.50"]);
  });

  it.each([
    [{ RegularPrice: "31.50" }, undefined],
    [{ MSRP: "45.00", RegularPrice: "31.50" }, "45.00"],
    [{ RegularPrice: "40.00", SalePrice: "31.50" }, "40.00"],
    [{ MaximumRetailPrice: "45.00", "": "31.50" }, "45.00"],
  ])("tells the price that is paid among %j", (prices, listed) => {
    const priceSpecification = Object.entries(prices).map(([priceType, price]) => specification(price, { priceType }));
    const [{ price, listPrice }] = marked(product({ sku: "K1", offers: { "@type": "Offer", priceSpecification } }));
    expect([price?.amount, listPrice?.amount]).toEqual(["31.50", listed]);
  });

  it.each([
    { businessFunction: "http://purl.org/goodrelations/v1#LeaseOut" },
    { businessFunction: { "@id": "http://purl.org/goodrelations/v1#Buy" } },
    { "@type": "OfferForLease" },
    { "@type": "Demand" },
    { validForMemberTier: { name: "Gold" } },
  ])("takes an offer with %j only if there is no other", (rest) => {
    const sale = offer("31.50", { businessFunction: "http://purl.org/goodrelations/v1#Sell" });
    expect(amounts(marked(product({ offers: [offer("5.00", rest), sale] })))).toEqual(["31.50"]);
    expect(amounts(marked(product({ offers: offer("5.00", rest) })))).toEqual(["5.00"]);
  });

  it.each(["DietarySupplement", "Drug", "Motorcycle", "ProductCollection"])("reads a %s as a product", (type) => {
    expect(amounts(marked(product({ "@type": type, offers: offer("31.50") })))).toEqual(["31.50"]);
  });

  it("reads a GTIN from a Digital Link", () => {
    const json = product({ gtin: "https://id.example/01/04006381333931/21/7", offers: offer("31.50") });
    expect(marked(json)).toMatchObject([{ gtin: "04006381333931" }]);
  });

  it("picks the product that the page is about", () => {
    const other = product({ name: "Kettle Descaler", offers: offer("3.00") });
    expect(amounts(marked([other, product({ offers: offer("31.50"), isRelatedTo: other })]))).toEqual(["31.50"]);
  });

  it("is not misled by a review widget's copy of the product", () => {
    expect(amounts(marked([product({ aggregateRating: {} }), product({ offers: offer("31.50") })]))).toEqual(["31.50"]);
  });
});

describe("other syntaxes", () => {
  it("reads Microdata beside a JSON-LD block that is broken", () => {
    const head = script('{"@type": "BreadcrumbList", "position": {{ n }}, "name": ') + script("");
    expect(offersOn(microdata(PRICE), head)).toMatchObject([{ price: { amount: "31.50" }, source: "microdata" }]);
  });

  it("reads a price that is formatted for people", () => {
    expect(offersOn(microdata('<meta itemprop="price" content="2.150,40 €">'))).toMatchObject([
      { price: { amount: "2150.40", currency: "EUR" } },
    ]);
  });

  it("follows itemref", () => {
    const body = `${scope("Product", H1, 'itemref="sale"')}<div id="sale">${scope("Offer", PRICE, 'itemprop="offers"')}</div>`;
    expect(amounts(offersOn(body))).toEqual(["31.50"]);
  });

  it("reads RDFa", () => {
    const body = `<div vocab="https://schema.org/" typeof="Product"><h1 property="name">Copper Kettle</h1>
      <p property="offers" typeof="Offer"><span property="price" content="31.50"></span>
      <link property="availability" href="https://schema.org/BackOrder"></p></div>`;
    expect(offersOn(body)).toMatchObject([{ price: { amount: "31.50" }, availability: "BackOrder", source: "rdfa" }]);
  });

  it("reads GoodRelations, without its delivery charge", () => {
    const charge = (type, amount) =>
      `<p rel="gr:hasPriceSpecification"><span typeof="gr:${type}Specification"><i property="gr:hasCurrency" content="CHF"></i>
      <i property="gr:hasCurrencyValue" content="${amount}"></i></span></p>`;
    const body = `${H1}<div typeof="gr:Offering">${charge("DeliveryCharge", "7.00")}${charge("UnitPrice", "31.50")}</div>`;
    expect(offersOn(body)).toMatchObject([{ price: { amount: "31.50", currency: "CHF" }, source: "goodrelations" }]);
  });

  it.each([
    '<i property="gr:isListPrice" content="true"></i>',
    '<b rel="gr:hasEligibleQuantity"><b typeof="gr:QuantitativeValueInteger"><i property="gr:hasMinValueInteger" content="6"></i></b></b>',
  ])("passes over a price in GoodRelations with %s", (terms) => {
    const price = (amount, more = "") =>
      `<p rel="gr:hasPriceSpecification"><span typeof="gr:UnitPriceSpecification">${more}
      <i property="gr:hasCurrencyValue" content="${amount}"></i></span></p>`;
    const body = `${H1}<div typeof="gr:Offering">${price("40.00", terms)}${price("31.50")}</div>`;
    expect(amounts(offersOn(body))).toEqual(["31.50"]);
  });

  it.each([
    '<div class="h-product"><h1 class="p-name">Copper Kettle</h1><data class="p-price" value="£31.50">cheap</data></div>',
    '<div class="hproduct"><h1 class="fn">Copper Kettle</h1><span class="price">£31.50</span></div>',
  ])("reads a microformat", (body) => {
    expect(offersOn(`<p>Free gift over £90.00</p>${body}`)).toMatchObject([
      { name: "Copper Kettle", price: { amount: "31.50", currency: "GBP" }, source: "microformat" },
    ]);
  });

  it("reads Open Graph", () => {
    const head = metas({
      "product:price:amount": "40",
      "product:price:currency": "GBP",
      "product:sale_price:amount": "31.50",
    });
    expect(offersOn(H1, head)).toMatchObject([
      { name: "Copper Kettle", price: { amount: "31.50" }, listPrice: { amount: "40" }, source: "open-graph" },
    ]);
  });

  it("takes the stock from Open Graph where JSON-LD has only the price", () => {
    const head = script(product({ offers: offer("31.50") })) + metas({ "product:availability": "oos" });
    expect(offersOn(H1, head)).toMatchObject([{ availability: "OutOfStock", source: "json-ld" }]);
  });

  it("gives one offer for one price written two ways", () => {
    expect(amounts(offersOn(microdata(PRICE), script(product({ offers: offer(31.5) }))))).toEqual(["31.50"]);
  });
});

describe("variants", () => {
  const variant = (size, price, rest = {}) => product({ size, offers: price && offer(price), ...rest });
  const group = (...hasVariant) => product({ "@type": "ProductGroup", sku: "K", hasVariant });
  const keys = (offers) => offers.map(({ sku, gtin, name }) => sku ?? gtin ?? name);

  it("gives each of a group an offer and a name, and none the group's SKU", () => {
    const offers = marked(group(variant("1 l", "31.50"), variant("2 l", "31.50"), variant("3 l", "45.00")));
    expect(amounts(offers)).toEqual(["31.50", "31.50", "45.00"]);
    expect(keys(offers)).toEqual(["Copper Kettle, 1 l", "Copper Kettle, 2 l", "Copper Kettle, 3 l"]);
  });

  it("gathers those that stand beside their group, or beside each other", () => {
    const sizes = (rest) =>
      [1, 2].map((n) => product({ name: `Copper Kettle ${n} l`, sku: `K${n}`, offers: offer(`${n}0.00`), ...rest }));
    expect(keys(marked([{ ...group(), "@id": "#g" }, ...sizes({ isVariantOf: { "@id": "#g" } })]))).toEqual([
      "K1",
      "K2",
    ]);
    expect(keys(marked(sizes({ url: URL })))).toEqual(["K1", "K2"]);
  });

  it("keeps their keys when they sell out and lose their offers", () => {
    const offers = marked(
      group(variant("1 l", undefined, { sku: "K1" }), variant("2 l", undefined, { sku: "K2" })),
      `${H1}<p>Sold out</p>`,
    );
    expect(offers).toMatchObject(["K1", "K2"].map((sku) => ({ sku, price: null, availability: "OutOfStock" })));
  });

  it("reads the offers inside an aggregate whose own price is zero", () => {
    const inner = [offer("31.50", { sku: "K1" }), offer("45.00", { sku: "K2" })];
    expect(amounts(marked(product({ offers: { "@type": "AggregateOffer", price: "0.00", offers: inner } })))).toEqual([
      "31.50",
      "45.00",
    ]);
  });

  it("tells them apart by their links, and puts the addressed one first", () => {
    const offers = [1, 2].map((id) => offer(`${id}0.00`, { url: `${URL}?variant=${id}` }));
    const read = readOffers(html(H1, script(product({ sku: "K", offers }))), { url: `${URL}?variant=2` });
    expect(keys(read)).toEqual(["Copper Kettle (2)", "Copper Kettle (1)"]);
  });

  it("puts first the one whose price is shown", () => {
    const json = group(variant("1 l", "31.50"), variant("2 l", "45.00"));
    expect(amounts(marked(json, `${H1}<p class="price">£45.00</p>${CARDS}`))).toEqual(["45.00", "31.50"]);
  });

  it("takes the cheapest seller that has one new piece in stock", () => {
    const offers = [
      offer("35.00"),
      offer("20.00", { availability: "OutOfStock" }),
      offer("21.00", { itemCondition: "https://schema.org/UsedCondition" }),
      offer("22.00", { eligibleQuantity: { minValue: 6 } }),
      offer("31.50"),
    ];
    expect(marked(product({ sku: "K", offers }))).toMatchObject([{ sku: "K", price: { amount: "31.50" } }]);
  });
});

describe("tangled markup", () => {
  it("ends on references that circle", () => {
    const json = product({ "@id": "#p", hasVariant: { "@id": "#p" }, brand: { "@id": "#p" } });
    const sale = offer("31.50", { "@id": "#o", offers: { "@id": "#o" }, itemOffered: { "@id": "#p" } });
    expect(amounts(marked([{ ...json, offers: { "@id": "#o" } }, sale]))).toEqual(["31.50"]);
    const body = scope(
      "Product",
      H1 + scope("Offer", PRICE, 'id="o" itemprop="offers" itemref="p o"'),
      'id="p" itemprop="x" itemref="p o"',
    );
    expect(amounts(offersOn(body))).toEqual(["31.50"]);
  });

  it.each(['{"a":'.repeat(20_000), `${'{"a":'.repeat(9000)}1${"}".repeat(9000)}`, `${'{"a":['.repeat(9000)}}`])(
    "reads the rest of a page with a block that nests very deep",
    (json) => expect(amounts(offersOn(microdata(PRICE), script(json)))).toEqual(["31.50"]),
  );
});
