import { expect, it } from "vitest";
import { pickingOn } from "../../support/picking.ts";
import { page } from "../../support/teas.ts";

const [FEES, RETURNS, NOTICE] = ["Delivery costs £3.", "Return it within 30 days.", "We are closed on Monday."];
const pointedAt = (html: string, typed: string) => {
  const picking = pickingOn(html, "text");
  picking.act({ do: "add", at: { typed } });
  return picking;
};

it.each([
  ["an id", `<div id="fees"><p>${FEES}</p></div><div><p>${RETURNS}</p></div>`, [FEES]],
  ["a class", `<p id="row_8" class="css-1x9k2 fees">${FEES}</p><p>${RETURNS}</p>`, [FEES]],
  [
    "its heading",
    `<section><h2>Fees (UK)</h2><p>${FEES}</p></section><section><h2>Returns</h2><p>${RETURNS}</p></section>`,
    ["Fees (UK)", FEES],
  ],
  [
    "the heading before it",
    `<h1>Terms</h1><h2>Fees</h2><p>${FEES}</p><h3>Islands</h3><p>More.</p><h2>Returns</h2><p>${RETURNS}</p>`,
    ["Fees", FEES, "Islands", "More."],
  ],
])("names the part that is clicked by %s, so that a part before it changes nothing", (_, body, blocks) => {
  const { table, preview } = pointedAt(page(body), FEES);
  expect(table()).toEqual(blocks);
  expect(preview().region.select).not.toMatch(/css-|row_/);
  expect(table(page(`<div><p>${NOTICE}</p></div><section><p>${NOTICE}</p></section>${body}`))).toEqual(blocks);
});

it("widens and narrows the part, and goes back to the main text", () => {
  const { act, table, preview } = pointedAt(
    page(`<div id="terms"><p class="fees">${FEES}</p><p>${RETURNS}</p></div><p>${NOTICE}</p>`),
    FEES,
  );
  act({ do: "select", selector: preview().region.wider });
  expect([table(), preview().region]).toEqual([
    [FEES, RETURNS],
    { select: "#terms", narrower: "p.fees", wider: "main" },
  ]);
  act({ do: "clear" });
  expect(table()).toEqual([FEES, RETURNS, NOTICE]);
});

it("refuses a selector that names nothing, and a click in plain text", () => {
  const { act } = pickingOn(page(`<p>${FEES}</p>`), "text");
  expect(() => act({ do: "select", selector: "#none" })).toThrow("is not on the page");
  expect(() => act({ do: "select", selector: "p >" })).toThrow("is not a CSS selector");
  expect(() => pointedAt(`${FEES}\n\n${RETURNS}\n`, FEES)).toThrow("watched whole");
});
