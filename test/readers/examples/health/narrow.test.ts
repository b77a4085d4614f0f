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
  [`${FAR}<b>£1300</b>`, true],
  [`${FAR}<b>1.300,00 £</b>`, true],
  [`${FAR}<b>£130.00</b>`, false],
])("remembers whether a detail page repeats its price, case %#", (more, echoed) => {
  expect(remember(viewOf(product(more), wrapper, ["name"], [])).fields.price).toMatchObject({ echoed });
});
