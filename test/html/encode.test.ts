import fc from "fast-check";
import { parse } from "parse5";
import { describe, expect, it } from "vitest";
import { encode, MAX_PAGE_BYTES, pageOf } from "../../shared/html/encode.ts";
import { hintsOf } from "../../shared/html/head.ts";
import { shownText, tagPath } from "../../shared/html/page.ts";
import { findText } from "../../shared/html/search.ts";

const placed = (html) => {
  const page = encode(html);
  return page.texts.map((node) => `${tagPath(node.parent)} ${shownText(page, node)}`);
};

describe("the tree", () => {
  it.each([
    ["<ul><li><b>a<li>b</ul>", ["ul>li>b a", "ul>li b"]],
    [
      "<table><td><span>a<td>b<tr><td>c</table>",
      ["table>tbody>tr>td>span a", "table>tbody>tr>td b", "table>tbody>tr>td c"],
    ],
    ["<dl><dt>a<dd>b<dt>c</dl>", ["dl>dt a", "dl>dd b", "dl>dt c"]],
    ["<p>a<div>b</div>", ["p a", "div b"]],
    ["<div><b><p>a</b>b</p>c</div>", ["div>b>p ab", "div c"]],
    ["<div><table><tr><td>a</div>b</td></tr></table>c</div>", ["div>table>tbody>tr>td ab", "div c"]],
    ["<table><form><tr><td>a</td></tr></form></table>", ["table>tbody>tr>td a"]],
    ["<H2>a</h3>b", ["h2 a", " b"]],
    ["<div/>a<svg><path/><title>x</title></svg>b", ["div a", "div b"]],
  ])("ends elements as a browser does in %s", (html, expected) => {
    expect(placed(html)).toEqual(expected);
  });

  it("puts text where parse5 does, for lists and tables with end tags left out at random", () => {
    const part = (tag, inner) =>
      fc.tuple(inner, fc.boolean()).map(([content, closed]) => `<${tag}>${content}${closed ? `</${tag}>` : ""}`);
    const many = (item) => fc.array(item, { minLength: 1, maxLength: 3 }).map((items) => items.join(""));
    const word = fc.constantFrom("x", "<span>y</span>", "<div>z</div>");
    const list = (inner) => many(part("li", inner)).map((items) => `<ul>${items}</ul>`);
    const table = (inner) => many(part("tr", many(part("td", inner)))).map((rows) => `<table>${rows}</table>`);
    const pathsIn = (node, path) =>
      node.value
        ? [`${path.join(">")} ${node.value}`]
        : node.childNodes.flatMap((child) => pathsIn(child, child.tagName ? [...path, child.tagName] : path));
    const property = fc.property(fc.oneof(list(word), table(word), list(table(word)), table(list(word))), (body) => {
      const html = `<html><body>${body}</body></html>`;
      expect(placed(html)).toEqual(pathsIn(parse(html), []));
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe("the visible text", () => {
  it("collapses white space, decodes entities, and marks the borders of blocks and of split digits", () => {
    expect(encode("<p> a&nbsp;&amp;\n b<!-- -->c</p><p>74<sup>50</sup></p>").text).toBe("a & bc\n74\t50");
    expect(encode("<b>€705</b><i>31 m²</i>").text).toBe("€705 31 m²");
  });

  it("leaves out scripts, styles and templates", () => {
    expect(
      encode("<script>a</script><style>b</style><template><li>c</li></template><noscript>d</noscript>e").text,
    ).toBe("e");
  });

  it("is searched across elements, case, quotes and spacing", () => {
    const page = encode("<p>Le <b>Café</b>&nbsp;d’Or!</p>");
    expect(findText(page, "cafe\u0301 D'OR", 9).map((span) => shownText(page, span))).toEqual(["Café d’Or"]);
  });
});

describe("a page", () => {
  it("is decoded by its declared encoding", () => {
    const bytes = Buffer.concat([Buffer.from('<meta charset="windows-1251"><p>'), Buffer.from([0xd7, 0xe0, 0xe9])]);
    expect(pageOf({ bytes }).text).toBe("Чай");
  });

  it("takes its base from its base element", () => {
    expect(encode('<base href="/store/">', "https://shop.example/a/b").base).toBe("https://shop.example/store/");
  });

  it("declares a currency only if it declares one", () => {
    const meta = (code) => `<meta itemprop="priceCurrency" content="${code}">`;
    expect([meta("CAD"), meta("CAD") + meta("USD")].map((html) => hintsOf(encode(html)).currency)).toEqual([
      "CAD",
      undefined,
    ]);
  });

  it("is refused, by the name of the limit, when it is too deep, too large or has too many parts", () => {
    expect(() => encode("<div>".repeat(1001))).toThrow(/limit of nesting/);
    expect(() => encode("<br>".repeat(2_000_000))).toThrow(/limit of their number/);
    expect(() => pageOf({ bytes: new Uint8Array(MAX_PAGE_BYTES + 1) })).toThrow(/limit of size/);
  });
});
