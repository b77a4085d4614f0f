import fc from "fast-check";
import { parse } from "parse5";
import { describe, expect, it } from "vitest";
import { pageOf } from "../../shared/html/encode.ts";
import { relayedCss } from "../../shared/html/inert/css.ts";
import { inertMarkup } from "../../shared/html/inert/markup.ts";

const relay = (address: string, _base, kind: string) => `${kind}:${address}`;

function* nodesIn(node) {
  yield node;
  for (const child of node.childNodes ?? []) yield* nodesIn(child);
}

function inert(html: string) {
  const raw = { bytes: Buffer.from(html), url: "https://shop.example/" };
  const page = pageOf(raw);
  return { page, nodes: [...nodesIn(parse(inertMarkup(raw, () => "0")))] };
}

describe("a relayed style sheet", () => {
  it.each([
    ["@import 'a.css' print;", '@import url("style:a.css") print;'],
    ['@import url(a.css);b{content:"x"}', '@import url("style:a.css");b{content:"x"}'],
    ['b{background:URL( "a b.png" )}', 'b{background:url("file:a b.png")}'],
    ["b{background:url(a\\).png)}", 'b{background:url("file:a).png")}'],
    ['b{background:image-set("a.png" 1x)}', 'b{background:image-set(url("file:a.png") 1x)}'],
    ['b{content:"url(a)";fill:url(#c)}/* url(b) */', 'b{content:"url(a)";fill:url("#c")} '],
    ["b{{color:red;background:url(a", 'b{{color:red;background:url("file:a")'],
  ])("turns %s into %s", (css, expected) => {
    expect(relayedCss(css, undefined, relay)).toBe(expected);
  });

  it("takes a font of megabytes that is written into it", () => {
    const font = `data:font/woff2;base64,${"A".repeat(12_000_000)}`;
    for (const quote of ['"', ""])
      expect(relayedCss(`b{src:url(${quote}${font}${quote})}`, undefined, () => "1")).toBe('b{src:url("1")}');
  });
});

describe("inert markup", () => {
  const tags =
    "svg math style title table td select option noscript template textarea xmp p a form script img desc".split(" ");
  const pieces = [
    ...tags.flatMap((tag) => [`<${tag} onclick=x src=x>`, `</${tag}>`]),
    "<!--",
    "-->",
    "<![CDATA[",
    '"',
    "&lt;script&gt;",
    "tea ",
    "<b title='</style><img src=x>'>",
  ];
  const soup = fc.array(fc.constantFrom(...pieces), { maxLength: 25 }).map((all) => all.join(""));

  it("has nothing that acts, as a browser parses it", () => {
    const property = fc.property(soup, (html) => {
      for (const { tagName, attrs = [] } of inert(html).nodes) {
        expect(["script", "form", "math", "template", "noscript"]).not.toContain(tagName);
        expect(attrs.filter(({ name }) => name === "onclick" || name === "src")).toEqual([]);
      }
    });
    fc.assert(property, { seed: 7, numRuns: 1500 });
  });

  it("tells the offset of each run of text, and keeps the spaces between elements", () => {
    const { page, nodes } = inert("<p><b>Earl</b> <i>Grey &amp; co</i><p>4<sup>80</sup>");
    const runs = nodes.flatMap(({ nodeName, data }, at) =>
      nodeName === "#comment" ? [[Number(data), nodes[at + 1].value]] : [],
    );
    expect(runs.map(([start, text]) => page.text.slice(start, start + text.length))).toEqual([
      "Earl",
      "Grey & co",
      "4",
      "80",
    ]);
    expect(nodes.map(({ value = "" }) => value).join("")).toBe("Earl Grey & co480");
  });
});
