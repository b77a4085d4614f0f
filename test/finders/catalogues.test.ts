import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { SHOPIFY } from "../../shared/finders/catalogues/shopify.ts";
import { WOOCOMMERCE } from "../../shared/finders/catalogues/woocommerce.ts";

const CATALOGUE = new URL("https://shop.example/products.json");

const VARIANT = { id: 11, title: "Default Title", sku: "", price: "1800", compare_at_price: "0", available: true };
const SHOPIFY_ITEM = { id: 1, handle: "thé-vert", title: "Thé vert", vendor: "Harbour", variants: [VARIANT] };
const PRICES = { price: "950", regular_price: "1200", currency_code: "GBP", currency_minor_unit: 2 };
const WOO_ITEM = {
  ...{ id: 1, name: "Salt &#038; <b>Pepper</b>", permalink: "https://shop.example/product/salt/", sku: "S1" },
  ...{ type: "simple", on_sale: true, is_in_stock: true, is_on_backorder: false, prices: PRICES },
};

describe("Shopify's catalogue", () => {
  const offersOf = (...variants) =>
    SHOPIFY.productOf({ ...SHOPIFY_ITEM, variants: variants.map((one) => ({ ...VARIANT, ...one })) }, CATALOGUE).offers;

  it("gives a product without options one offer, at its page", () => {
    const url = "https://shop.example/products/th%C3%A9-vert";
    expect(offersOf({})).toEqual([
      { name: "Thé vert", sku: null, price: "1800", listPrice: null, availability: "InStock", url },
    ]);
  });

  it("gives no SKU that variants share, and no price of nought", () => {
    expect(offersOf({ title: "Tin", sku: "T" }, { id: 12, title: "Sample", sku: "T", price: "0.00" })).toMatchObject([
      { name: "Thé vert, Tin", sku: null, url: expect.stringContaining("?variant=11") },
      { name: "Thé vert, Sample", sku: null, price: null },
    ]);
  });

  it("leaves a product to its page if one of its variants cannot be read", () => {
    expect(offersOf({}, { id: 12, price: "18,00" })).toBeUndefined();
  });
});

describe("WooCommerce's catalogue", () => {
  const offersOf = (item, prices = {}) =>
    WOOCOMMERCE.productOf({ ...WOO_ITEM, ...item, prices: { ...PRICES, ...prices } }, CATALOGUE).offers;

  it.each([
    [0, "950"],
    [2, "9.50"],
    [4, "0.0950"],
  ])("counts in units of %i places", (places, price) => {
    expect(offersOf({}, { currency_minor_unit: places })).toMatchObject([{ name: "Salt & Pepper", price }]);
  });

  it("has a list price only in a sale, and tells a back order", () => {
    expect(offersOf({})).toMatchObject([{ listPrice: "12.00", availability: "InStock" }]);
    expect(offersOf({ on_sale: false, is_on_backorder: true })).toMatchObject([
      { listPrice: null, availability: "BackOrder" },
    ]);
  });

  it("leaves to its page a product that shows only the lowest price of its parts", () => {
    expect(offersOf({ type: "grouped" })).toBeUndefined();
  });
});

it.each([
  [SHOPIFY, SHOPIFY_ITEM, VARIANT, (part) => ({ variants: [part] })],
  [WOOCOMMERCE, WOO_ITEM, PRICES, (part) => ({ prices: part })],
])("gives decimals and web addresses or nothing, whatever a member holds (%#)", (platform, item, part, holding) => {
  const altered = (sound) => fc.dictionary(fc.constantFrom(...Object.keys(sound)), fc.jsonValue(), { maxKeys: 1 });
  const holds = fc.property(altered(item), altered(part), (outer, inner) => {
    const product = platform.productOf({ ...item, ...holding({ ...part, ...inner }), ...outer }, CATALOGUE);
    for (const { price, listPrice, url } of product?.offers ?? []) {
      expect(`${price ?? 1} ${listPrice ?? 1}`).toMatch(/^\d+(\.\d+)? \d+(\.\d+)?$/);
      expect(new URL(url).origin).toBe(CATALOGUE.origin);
    }
  });
  fc.assert(holds, { seed: 1, numRuns: 1000 });
});
