import { describe, expect, it } from "vitest";
import { parseInlineExamples } from "../../shared/files/inline.ts";

describe("parseInlineExamples", () => {
  it("gives every example the same keys", () => {
    expect(parseInlineExamples(["name=Soda; old price = 0.75 EUR;", "name=Tea"])).toEqual([
      { name: "Soda", "old price": "0.75 EUR" },
      { name: "Tea", "old price": "" },
    ]);
  });

  it.each([
    ["Salt; pepper", "Salt; pepper"],
    ["/a;jsessionid=1?x=1&amp;y=2", "/a;jsessionid=1?x=1&amp;y=2"],
    ["/a?x=1\\;y=2", "/a?x=1;y=2"],
  ])("keeps %j as one value", (typed, value) => {
    expect(parseInlineExamples([`a=${typed};b=1`])).toEqual([{ a: value, b: "1" }]);
  });

  it.each([
    ["Soda", /no field name/],
    ["https://shop.example/?a=1", /no field name/],
    ["name=a;name=b", /two columns/],
    ["name=", /no value/],
    ["__proto__=a", /reserved/],
  ])("refuses %j", (spec, message) => expect(() => parseInlineExamples([spec])).toThrow(message));
});
