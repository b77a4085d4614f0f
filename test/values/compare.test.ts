import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { comparable } from "../../shared/values/compare.ts";
import { comparableLink, resolveLink } from "../../shared/values/link.ts";
import { comparableText, foldText } from "../../shared/values/text.ts";

describe("resolveLink", () => {
  it("resolves against the base, and without one keeps a relative link", () => {
    expect(resolveLink(" ../a b?x=1 ", "https://shop.example/list/all")).toBe("https://shop.example/a%20b?x=1");
    expect(resolveLink("mailto:a@shop.example", undefined)).toBe("mailto:a@shop.example");
    expect(resolveLink("item?id=1", undefined)).toBe("item?id=1");
  });

  it.each(["", "#", "javascript:void(0)", "Java\nScript:go()", "data:image/gif;base64,AA", "http://"])(
    "gives null for %j",
    (href) => {
      expect(resolveLink(href, "https://shop.example/")).toBeNull();
      expect(resolveLink(href, undefined)).toBeNull();
    },
  );
});

describe("comparableLink", () => {
  it.each([
    "http://www.shop.example/a~b/?y=2&x=1",
    "https://shop.example/a%7eb?x=1&utm_source=mail&y=2&gclid=3",
    "https://shop.example/a~b;jsessionid=F00?PHPSESSID=1&x=1&y=2",
  ])("sees no change in %s", (link) => {
    expect(comparableLink(link)).toBe(comparableLink("https://shop.example/a~b?x=1&y=2"));
  });

  it("keeps whatever may identify a row", () => {
    const links = ["/a", "/A", "/a#2", "/a?ref=2", "/a?sid=2", "/a/b", "/a%2Fb", "/a?q=%E0", "/a?q=%E1"];
    expect(new Set(links.map(comparableLink)).size).toBe(links.length);
  });
});

describe("text", () => {
  it("folds case, spacing, quotes, dashes and ellipses", () => {
    expect(foldText("“Ann’s”\u00a0Caf\u00ade\u0301 – ＸＬ…")).toBe(foldText('"ann\'s" café - xl...'));
  });

  it("keeps case for the diff", () => {
    expect(comparableText("Green\u200b tea\n")).toBe("Greentea");
  });

  it("treats ASCII alike with and without other characters beside it", () => {
    const property = fc.property(fc.string({ unit: "binary-ascii" }), (text) => {
      expect(foldText(`${text}ж`)).toBe(`${foldText(text)}ж`);
      expect(comparableText(`${text}ж`)).toBe(`${comparableText(text)}ж`);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("comparable", () => {
  const money = (amount: string, currency: string | null) => comparable({ text: amount, amount, currency }, "money");

  it("compares money by amount and currency", () => {
    expect(money("10.00", "EUR")).toBe(money("10", "EUR"));
    expect(new Set([money("10", "EUR"), money("100", "EUR"), money("10", "USD"), money("10", null)]).size).toBe(4);
  });

  it("compares numbers by value, and tells zero from nothing", () => {
    expect(comparable({ text: "0.0", value: 0 }, "number")).toBe("0");
    expect(comparable(null, "number")).toBe("");
  });
});

it.each([
  ["/t/7?page=2", "/t/7", true],
  ["/tea/earl-grey?page=2", "/tea/earl-grey?page=3", true],
  ["/index.php?page=2", "/index.php?page=3", false],
  ["/show-item.php?page=2", "/show-item.php?page=3", false],
])("the page number in %s and %s is noise: %s", (a, b, isNoise) => {
  const [first, second] = [a, b].map((path) => comparable(`https://shop.example${path}`, "link"));
  expect(first === second).toBe(isNoise);
});
