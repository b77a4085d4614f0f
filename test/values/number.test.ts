import { describe, expect, it } from "vitest";
import { findNumbers, readNumberColumn } from "../../shared/values/number.ts";

describe("findNumbers", () => {
  it.each([
    ["108565km / 1.6 l", ["108565", "1.6"]],
    ["1 250 000,5 and 12 34", ["1 250 000,5", "12", "34"]],
    ["2017 150", ["2017", "150"]],
    ["-3 °C, 10-20", ["-3", "10", "20"]],
    ["15.08.2017", ["15", "08", "2017"]],
  ])("finds the numbers of %j", (text, expected) => {
    expect(findNumbers(text).map(({ start, end }) => text.slice(start, end))).toEqual(expected);
  });
});

describe("readNumberColumn", () => {
  const values = (texts: (string | null)[], language?: string) =>
    readNumberColumn(texts, { language }).map((quantity) => quantity?.value ?? null);

  it("reads the first number of each text", () => {
    expect(values(["2,842 ratings", "1.2k", "45m", "none", null])).toEqual([2842, 1200, 45, null, null]);
  });

  it("settles 1.299 by its column, then by the language", () => {
    expect(values(["1.299", "4,5"], "en")).toEqual([1299, 4.5]);
    expect(values(["1.299"], "de")).toEqual([1299]);
    expect(values(["1.299"])).toEqual([1.299]);
  });
});
