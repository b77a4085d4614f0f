import { expect, it } from "vitest";
import { exampleOf, filledIn, valuesIn } from "../../console/client/settings/named-values.ts";
import { parseInlineExamples } from "../../shared/files/inline.ts";

it("keeps a value's semicolons and equals signs, in the form and for the server", () => {
  const values = [
    { name: "terms", value: "bills extra; pets=no" },
    { name: "floor", value: "2" },
  ];
  expect(valuesIn(exampleOf(values))).toEqual(values);
  expect(parseInlineExamples([exampleOf(values)])).toEqual([{ terms: "bills extra; pets=no", floor: "2" }]);
});

it("drops empty lines, and leaves what it cannot split as it is", () => {
  expect(["=", "=;a=1", "a=1; b=2", "a=x; y", "a=1\na=2"].map(filledIn)).toEqual([
    "",
    "a=1",
    "a=1; b=2",
    "a=x; y",
    "a=1\na=2",
  ]);
});
