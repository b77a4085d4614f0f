import { expect, it } from "vitest";
import { encode } from "../../../../shared/html/encode.ts";
import { remember } from "../../../../shared/readers/examples/health/memory.ts";
import { viewOf } from "../../../../shared/readers/examples/health/view.ts";
import { wrapperFrom } from "../../../../shared/readers/examples/learn.ts";
import { page } from "../../../support/teas.ts";

const FAR = `<p>${"Picked by hand in the second flush. ".repeat(5)}</p>`;

const product = (more: string) =>
  encode(page(`<div><h1>Assam chest</h1><p class="price">£1,300.00</p>${more}</div>`), "https://shop.example/assam");

const wrapper = wrapperFrom([product("")], { examples: [{ name: "Assam chest", price: "£1,300.00" }] });

it.each([
  [`${FAR}<b>£1300</b>`, { echoed: true, undercut: false }],
  [`${FAR}<b>1.300,00 £</b>`, { echoed: true, undercut: false }],
  [`${FAR}<b>£130.00</b>`, { echoed: false, undercut: false }],
  ["<p><b>£990.00</b></p>", { echoed: false, undercut: true }],
  ["<p><del>£990.00</del></p>", { echoed: false, undercut: false }],
  [`${FAR}<p><b>£990.00</b></p>`, { echoed: false, undercut: false }],
])("remembers what else a detail page has of prices, case %#", (more, expected) => {
  expect(remember(viewOf(product(more), wrapper, ["name"], [])).fields.price).toMatchObject(expected);
});
