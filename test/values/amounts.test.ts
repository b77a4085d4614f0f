import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { findAmounts } from "../../shared/values/amounts.ts";
import { readingsOf } from "../../shared/values/decimal.ts";
import { isFree } from "../../shared/values/price.ts";

const spans = (text: string) => findAmounts(text).map(({ start, end }) => text.slice(start, end));

describe("findAmounts", () => {
  it.each([
    ["1 349€96", "1349.96", "€"],
    ["35€ 99", "35.99", "€"],
    ["EUR 9.500.000,-", "9500000", "EUR"],
    ["€ 74 50", "74.5", "€"],
    ["€ 1.149 00", "1149", "€"],
    ["$119. 95", "119.95", "$"],
    ["₹12,50,000", "1250000", "₹"],
    ["CHF 1'299.–", "1299", "CHF"],
    ["12\u202f480,50\u00a0€", "12480.5", "€"],
    ["￥１，２００", "1200", "¥"],
    ["١٢٫٥٠ ر.س", "12.5", "ر.س"],
    ["49:90 kr", "49.9", "kr"],
    ["-$5.00", "-5", "$"],
    ["$.75", "0.75", "$"],
    ["Rs.75", "75", "Rs."],
    ["US $12.99", "12.99", "US$"],
    ["$1,190.00 AUD", "1190", "AUD"],
    ["$1.2M", "1200000", "$"],
    ["1億2000万円", "120000000", "円"],
    ["74\t50", "74.5", null],
    ["1\t299", "1299", null],
    ["€ 74\n50", "74.5", "€"],
    ["$\n12.\n99", "12.99", "$"],
  ])("reads %j as one amount", (text, value, symbol) => {
    const amounts = findAmounts(text);
    expect(amounts).toMatchObject([{ start: 0, end: text.length, symbol }]);
    expect(readingsOf(amounts[0]?.digits ?? "")[0]).toBe(value);
  });

  it.each([
    ["2 rooms 300 €", ["2", "300 €"]],
    ["£6.95 - £9.95", ["£6.95", "£9.95"]],
    ["£6.95 -£9.95", ["£6.95", "£9.95"]],
    ["10 € 12 €", ["10 €", "12 €"]],
    ["€10 €12", ["€10", "€12"]],
    ["2 $10", ["2", "$10"]],
    ["1 500 €12 500 €", ["1 500 €", "12 500 €"]],
    ["949€99\t929€95", ["949€99", "929€95"]],
    ["12.99\t15.99", ["12.99", "15.99"]],
    ["199\t149 €", ["199", "149 €"]],
    ["3\n450 €", ["3", "450 €"]],
    ["€ 300 45 m²", ["€ 300", "45"]],
    ["1.140 € 61,26 m²", ["1.140 €", "61,26"]],
    ["Size 42 € 59,95", ["42", "€ 59,95"]],
  ])("keeps the two amounts of %j apart", (text, expected) => {
    expect(spans(text)).toEqual(expected);
  });

  it.each(["20% off", "15.08.2017", "2024-02-09", "Mar 10, 2016", "3:00 p.m.", "RTX4060", "108565km", "v1.2.3"])(
    "finds none in %j",
    (text) => expect(spans(text)).toEqual([]),
  );

  it("finds a price that touches the text of a neighbouring element", () => {
    expect(spans("ab12,99 EURinkl. MwSt")).toEqual(["12,99 EUR"]);
    expect(spans("GX5 499 €")).toEqual(["499 €"]);
  });

  it.each(["TOP 10", "AMD 5600 processor", "1 CUP sugar", "5 Europe"])("sees no currency in %j", (text) => {
    expect(findAmounts(text)).toMatchObject([{ symbol: null }]);
  });

  it("gives ordered spans that do not overlap, each with a reading", () => {
    const piece = fc.constantFrom(..."1|00|25|349|.|,| |\t|\n|€|$|-|kr|USD|US |a|R|k|万|%|:|'".split("|"));
    const property = fc.property(fc.string({ unit: piece, maxLength: 14, size: "max" }), (text) => {
      let previousEnd = 0;
      for (const { start, end, digits } of findAmounts(text)) {
        expect(start >= previousEnd && end > start && end <= text.length).toBe(true);
        expect(readingsOf(digits)[0]).toMatch(/^-?\d+(\.\d+)?$/);
        previousEnd = end;
      }
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });

  it.each(["1", "1,", "111 ", "1 € ", "$", "1     ", "a1 234 "])("gets through a long run of %j", (piece) => {
    const before = process.cpuUsage();
    findAmounts(piece.repeat(50_000));
    expect(process.cpuUsage(before).user).toBeLessThan(3_000_000);
  });
});

describe("isFree", () => {
  it("takes only a whole text that says so", () => {
    expect(["Free!", " GRATIS ", "kostenlos", "Бесплатно", "無料"].every(isFree)).toBe(true);
    expect(["Free shipping", "Sugar free", ""].some(isFree)).toBe(false);
  });
});

describe("readingsOf", () => {
  it.each([
    ["1.299", ["1299", "1.299"]],
    ["12,90", ["12.9"]],
    ["0.085", ["0.085"]],
    ["1.299,00", ["1299"]],
    ["100", ["100"]],
    ["1.2.3", []],
    ["", []],
  ])("reads %j", (digits, readings) => expect(readingsOf(digits)).toEqual(readings));
});
