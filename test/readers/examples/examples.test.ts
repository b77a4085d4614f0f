import { describe, expect, it } from "vitest";
import { extract, InputError, learn } from "../../../shared/app/library.ts";
import { encode } from "../../../shared/html/encode.ts";
import { correct } from "../../../shared/readers/examples/generalise/correct.ts";
import { card, cards, learned, linesOf, page, TEA_LINES, TEAS, teaExamples } from "./fixtures.ts";

const html = page(cards());

describe("examples", () => {
  it("may differ from the page in case, spacing, column order and the spelling of a price", () => {
    expect(
      learned(html, [
        { price: "4.8", name: "earl  GREY" },
        { price: "12", name: "jasminepearls" },
      ]),
    ).toEqual(TEAS.map(([name, price]) => `${price}|${name}`));
  });

  it("that are not on the page are named by row and field, with the nearest text that is", () => {
    expect(() => learn(html, [...teaExamples(0), { name: "Earl Gray", price: "£4.80" }])).toThrow(
      new InputError(
        'Example 2, field "name": "Earl Gray" is not on the page. The nearest text is "Earl Grey". Copy the value as the page shows it.',
      ),
    );
  });

  it("that mix the values of two rows are refused", () => {
    expect(() => learn(html, [...teaExamples(1, 2), { name: "Assam", price: "£8.40" }])).toThrow(/Example 3/);
  });

  it("that leave out a value which the row has are refused", () => {
    expect(() => learn(html, [...teaExamples(1, 2), { name: "Assam", price: "" }])).toThrow(InputError);
  });

  it("must have a value for every field somewhere", () => {
    expect(() => learn(html, [{ name: "Assam", colour: "" }])).toThrow(/No example has a value for "colour"/);
  });

  it("take the types that are given", () => {
    expect(extract(learn(html, teaExamples(1), { types: { price: "text" } }), html)[0]).toEqual({
      name: "Assam",
      price: "£4.20",
    });
  });
});

describe("a wrapper", () => {
  const wrapper = learn(html, teaExamples(1, 4));

  it("is plain JSON that keeps its examples", () => {
    const copy = JSON.parse(JSON.stringify(wrapper));
    expect([copy.format, copy.examples, linesOf(extract(copy, html))]).toEqual([2, teaExamples(1, 4), TEA_LINES]);
  });

  it("of a newer format, or with unknown parts, is refused", () => {
    expect(() => extract({ ...wrapper, format: 3 }, html)).toThrow(/newer wrapwatch/);
    expect(() => extract({ ...wrapper, script: "" }, html)).toThrow(/not a wrapper/);
  });
});

describe("a correction", () => {
  const corrected = (taught, correction, other = taught) =>
    linesOf(
      extract(
        correct(learn(taught, teaExamples(1, 4)), encode(taught), { examples: [], notRows: [], ...correction }, [
          "name",
        ]),
        other,
      ),
    );

  it("adds a missed row, and those like it, to the rows that were found", () => {
    const taught = page(
      `${cards(TEAS.slice(1, 5))}<div class="picks"><p><i>Assam</i> for <u>£4.20</u></p><p><i>Darjeeling</i> for <u>£8.40</u></p></div>`,
    );
    expect(corrected(taught, { examples: teaExamples(0) }).sort()).toEqual(TEA_LINES.toSorted());
  });

  it("moves a field to the right place in every row", () => {
    const members = ["£3.78", "£4.32", "£6.75", "£10.80", "£3.51", "£7.56"];
    const taught = page(
      cards(TEAS, (name, price, index) =>
        card(name, price).replace("</li>", `<p class="member">${members[index]}</p></li>`),
      ),
    );
    expect(corrected(taught, { examples: [{ name: "Sencha", price: "£6.75" }] })).toEqual(
      TEAS.map(([name], index) => `${name}|${members[index]}`),
    );
  });

  it("strikes out a record that is no row, and its like on later pages", () => {
    const withAdvert = (name) =>
      page(cards().replace("</ul>", `${card(name, "£25.00").replace("card", "card advert")}</ul>`));
    expect(corrected(withAdvert("Gift card"), { notRows: [{ name: "Gift card" }] }, withAdvert("Tea club"))).toEqual(
      TEA_LINES,
    );
  });

  it("is refused when it names no row, or no field", () => {
    expect(() => corrected(html, { notRows: [{ name: "Coffee" }] })).toThrow(/No row has name "Coffee"/);
    expect(() => corrected(html, { examples: [{ title: "Assam" }] })).toThrow(/"title" is not a field/);
  });
});
