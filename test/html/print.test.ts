import fc from "fast-check";
import { expect, it } from "vitest";
import { encode } from "../../shared/html/encode.ts";
import { hashWithout, printOf } from "../../shared/html/print.ts";

const pageWith = ([a, b, c, d, e]: string[]) =>
  `<html><head><!--${a}--><meta content="${b}"><script>${c}</script></head><body><p title='${d}' class="x">Tea</p>` +
  `<svg><script>${e}</script></svg><p>£4</p></body></html>`;

const USUAL = ["a1", "b1", "c1", "d1", "e"];
const EARLIER = pageWith(["a0", "b0", "c0", "d0", "e"]);

function printAfter(read = (_page) => {}) {
  const page = encode(pageWith(USUAL));
  read(page);
  return printOf(page, EARLIER);
}

const fits = (print, fillings: string[]) => hashWithout(print, pageWith(fillings)) === print.hash;

it("leaves out what differs between fetches and was not read", () => {
  expect(fits(printAfter(), ["other", "", "var x = '<b>';", 'a "b"', "e"])).toBe(true);
  expect(fits(printAfter(), ["a1", "b1", "c1", "d1", "f"])).toBe(false);
});

it.each([
  ["an attribute", (page) => page.nodes.map((node) => node.attribute("content")), 1],
  ["a script", (page) => page.scripts[0].body, 2],
])("keeps %s that was read", (_, read, at) => {
  const print = printAfter(read);

  expect(fits(print, USUAL.with(0, "other"))).toBe(true);
  expect(fits(print, USUAL.with(at, "other"))).toBe(false);
});

it("does not pass over a script that has come to hold what was looked for", () => {
  const print = printAfter((page) => page.scripts.map((script) => script.shows("variants")));

  expect(fits(print, USUAL.with(2, "var at = 5"))).toBe(true);
  expect(fits(print, USUAL.with(2, "var variants = []"))).toBe(false);
});

it("is not made of a page whose whole markup was read", () => {
  expect(printAfter((page) => page.html)).toBeUndefined();
});

it("fits only pages with the same tree and text, whatever fills the gaps", () => {
  const pieces = [
    "x",
    "-",
    "--",
    ">",
    "<",
    "!",
    '"',
    "'",
    "/",
    " ",
    "</script",
    "</SCRIPT>",
    "<p>",
    "<!--",
    "\x1c",
    "\x0f",
    "script",
  ];
  const filling = fc.array(fc.constantFrom(...pieces), { maxLength: 4 }).map((parts) => parts.join(""));
  const shapeOf = ({ nodes, text, scripts }) => [nodes.map(({ tag, depth }) => tag + depth), text, scripts.length];
  const [print, shape] = [printAfter(), shapeOf(encode(pageWith(USUAL)))];
  let fitting = 0;
  const holds = fc.property(fc.nat(3), filling, (at, text) => {
    if (!fits(print, USUAL.with(at, text))) return;
    fitting++;
    expect(shapeOf(encode(pageWith(USUAL.with(at, text))))).toEqual(shape);
  });

  fc.assert(holds, { seed: 1, numRuns: 4000 });
  expect(fitting).toBeGreaterThan(1000);
});
