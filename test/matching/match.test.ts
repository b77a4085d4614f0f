import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { type Item, matchItems } from "../../shared/matching/match.ts";
import { APART, LIKELY, OPEN, SURE } from "./cases.ts";

const [GTIN, OTHER_GTIN] = ["036000291452", "4006381333931"];
const ALL = [...SURE, ...LIKELY, ...OPEN, ...APART];
const named = (...names: string[]): Item[] => names.map((name) => ({ name }));

/** Such as "0=1" for a sure link, and "0~1" for a likely one. */
const links = (left: Item[], right: Item[]): string[] =>
  matchItems(left, right)
    .map(({ left, right, sure }) => `${left}${sure ? "=" : "~"}${right}`)
    .sort();

describe("a pair, alone and among many others", () => {
  const together = links(
    ALL.map(([left]) => left),
    ALL.map(([, right]) => right),
  );
  const verdicts = (pair: [Item, Item]) => {
    const at = ALL.indexOf(pair);
    const verdict = (all: string[], at: number) =>
      all.includes(`${at}=${at}`) ? "sure" : all.includes(`${at}~${at}`) ? "likely" : "apart";
    return [verdict(links([pair[0]], [pair[1]]), 0), verdict(together, at)];
  };
  const titled = (pairs: [Item, Item][]) => pairs.map((pair) => [`${pair[0].name} <> ${pair[1].name}`, pair] as const);

  it.each(titled(SURE))("is sure: %s", (_, pair) => expect(verdicts(pair)).toEqual(["sure", "sure"]));
  it.each(titled(LIKELY))("is linked: %s", (_, pair) => expect(verdicts(pair)).not.toContain("apart"));
  it.each(titled(OPEN))("is not sure: %s", (_, pair) => expect(verdicts(pair)).not.toContain("sure"));
  it.each(titled(APART))("is apart: %s", (_, pair) => expect(verdicts(pair)).toEqual(["apart", "apart"]));

  it("is never sure of an item of another pair", () => {
    expect(together.filter((link) => link.includes("=") && new Set(link.split("=")).size > 1)).toEqual([]);
  });
});

describe("a GTIN", () => {
  it("links in any spelling, whatever the names", () => {
    expect(matchItems([{ name: "Kettle", gtin: GTIN }], [{ name: "Wasserkocher", gtin: `0 ${GTIN}` }])).toEqual([
      { left: 0, right: 0, score: 1, sure: true },
    ]);
  });

  it("parts two items of one name", () => {
    const name = "Oakhurst Walnut Side Table";
    expect(links([{ name, gtin: GTIN }], [{ name, gtin: OTHER_GTIN }])).toEqual([]);
  });

  it.each(["2001234567893", "0000000000000", "4006381333930"])("counts for nothing if it is %s", (gtin) => {
    expect(links([{ name: "Kettle", gtin }], [{ name: "Garden hose", gtin }])).toEqual([]);
  });

  it.each(["Fizzo Cola 24 x 330ml", "Fizzo Cola 500ml", "Fizzo Cola 330ml sample"])("is only likely for %s", (name) => {
    expect(links([{ name: "Fizzo Cola 330ml", gtin: GTIN }], [{ name, gtin: GTIN }])).toEqual(["0~0"]);
  });

  it("is not sure when a shop puts it on every size", () => {
    const sizes = ["S", "M", "L"].map((size) => ({ name: `Northway Polo - ${size}`, gtin: GTIN }));
    expect(links([{ name: "Northway Polo", gtin: GTIN }], sizes)).toEqual(["0~0", "0~1", "0~2"]);
  });
});

describe("among variants", () => {
  it.each([
    ["Black", "Silver"],
    ["64GB", "128GB"],
    ["Sage", "Rust"],
  ])("is sure of neither %s nor %s when the item does not say", (...variants) => {
    const shop = named(...variants.map((variant) => `Kestrel NW-A306X player - ${variant}`));
    expect(links(named("Kestrel NW-A306X player"), shop)).toEqual(["0~0", "0~1"]);
    expect(links(shop, named("Kestrel NW-A306X player"))).toEqual(["0~0", "1~0"]);
  });

  it("is sure of none of two items with one name and two GTINs", () => {
    const name = "Oakhurst Walnut Side Table";
    const shop = [GTIN, OTHER_GTIN].map((gtin) => ({ name, gtin }));
    expect(links([{ name }], shop)).toEqual(["0~0", "0~1"]);
  });

  it("finds each its own in a range of many", () => {
    const range = ["Black", "Navy", "Red", "Green", "White"].flatMap((colour) =>
      ["XS", "S", "M", "L", "XL", "XXL"].map((size) => [colour, size]),
    );
    const ours = named(...range.map(([colour, size]) => `NORTHWAY HARBOUR POLO ${colour} ${size}`));
    const theirs = named(...range.map(([colour, size]) => `Northway Harbour Polo - ${size} / ${colour}`));
    expect(links(ours, theirs)).toEqual(range.map((_, at) => `${at}=${at}`).sort());
  });

  it("is sure of one product in several shops", () => {
    const shops = named(
      "Torvik DHP484Z Combi Drill 18V",
      "Torvik DHP484Z Akku-Schlagbohrschrauber",
      "TORVIK DHP 484 Z",
    );
    expect(links(named("Torvik DHP484Z"), shops)).toEqual(["0=0", "0=1", "0=2"]);
  });
});

describe("any two tables", () => {
  const item = fc.oneof(fc.constantFrom(...ALL.flat()), fc.record({ name: fc.string({ unit: "grapheme" }) }));
  const table = fc.array(item, { maxLength: 12 });
  const check = (property: fc.IProperty<[Item[], Item[]]>) => fc.assert(property, { seed: 1, numRuns: 60 });

  it("give the same links whichever is on the left", () => {
    const flipped = (link: string) => link.replace(/(\d+)(.)(\d+)/, "$3$2$1");
    check(fc.property(table, table, (a, b) => void expect(links(b, a).map(flipped).sort()).toEqual(links(a, b))));
  });

  it("give each pair once when they are one table", () => {
    const items = named("Oakhurst Walnut Side Table", "Garden hose", "OAKHURST walnut side table");
    expect(links(items, items)).toEqual(["0=2"]);
  });

  it("give nothing for no items, or for names without words", () => {
    expect(links([], named("Kettle"))).toEqual([]);
    expect(links(named("", "-", "!"), named("", "-", "!"))).toEqual([]);
  });
});
