import { expect, it } from "vitest";
import { proposeTeaching } from "../../../shared/app/teach.ts";
import { cards, linesOf } from "../../support/teas.ts";
import { lines, refusalOf, withWatch } from "../../support/world.ts";

const propose = (t, ...examples) => proposeTeaching(t.world, "w", { examples, notRows: [] });

it.each(["Assam", "Earl Grey", "Sencha", "Rooibos"])(
  "refuses to be taught that %s has no price, when it shows one",
  async (name) => {
    expect(await refusalOf(propose(await withWatch(), { name, price: "" }))).toMatch(
      /Example 1, field "price": it is empty, but .* the row has "£\d/,
    );
  },
);

it("is taught that a row has no price, when it shows none", async () => {
  const t = await withWatch();
  t.pages["/"] = cards().replace('<p class="price">£7.50</p>', "");
  const { preview } = await propose(t, { name: "Sencha", price: "" });
  expect(lines(preview.rows)).toEqual(linesOf().map((line) => line.replace("£7.50", "")));
});
