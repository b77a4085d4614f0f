import { describe, expect, it } from "vitest";
import { inferType } from "../../shared/values/infer.ts";

describe("inferType", () => {
  it.each([
    ["page", ["https://shop.example/a", "", "/b", "//shop.example/c"], "link"],
    ["imageUrl", ["img/a.png", "item?id=2"], "link"],
    ["url", ["hello.com"], "text"],
    ["size", ["S/M"], "text"],
    ["value", ["0.75 EUR", "from $5", "Free"], "money"],
    ["old_price", ["5 999", "12.9"], "money"],
    ["Kaltmiete", ["950"], "money"],
    ["price", ["€ 39 99"], "money"],
    ["name", ["$25 gift card"], "text"],
    ["plan", ["Free"], "text"],
    ["votes", ["2,842", "4.5", "-3"], "number"],
    ["number of rooms", ["3"], "number"],
    ["item weight", ["3"], "number"],
    ["item", ["141007"], "text"],
    ["isbn_13", ["12345"], "text"],
    ["stock", ["007"], "text"],
    ["barcode", ["9780000000002"], "text"],
    ["area", ["60 m²"], "text"],
    ["mileage", ["96931km"], "text"],
    ["salary", ["от 300 000 до 500 000 ₸"], "text"],
    ["added", ["15.08.2017"], "text"],
    ["note", [""], "text"],
  ])("takes %s with %j for %s", (name, samples, type) => expect(inferType(name, samples)).toBe(type));
});
