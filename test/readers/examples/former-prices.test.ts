import { expect, it } from "vitest";
import { frame } from "../../support/sitemap-shop.ts";
import { cards, priceless, TEAS, table } from "../../support/teas.ts";
import { lines, testWorld } from "../../support/world.ts";

const NAMES = ["listing_price", "washer_price", "old_price", "was", "compare_at"];

/** What a watch makes of a price cut, of pages that have lost prices, and of a redesign. */
async function verdictsWith(column: string) {
  const t = testWorld();
  t.pages["/"] = cards();
  await t.add(["Earl Grey", "Rooibos"].map((name) => ({ name, [column]: TEAS[name] })));
  const halfPriced = cards().replace(/<p class="price">£[1-7].*?<\/p>/g, "");
  const verdicts = [];
  for (const html of [cards({ ...TEAS, Assam: "£3.00" }), priceless(), halfPriced, table()])
    verdicts.push([(await t.check(html)).status, lines(await t.rows())]);
  return verdicts;
}

it.each(NAMES)("judges a column named %s as it does any other", async (name) => {
  const verdicts = await verdictsWith(name);
  expect(verdicts).toEqual(await verdictsWith("price"));
  expect(verdicts.map(([status]) => status)).toEqual(["ok", "broken", expect.any(String), "repaired"]);
});

it.each(["old_price", "b"])("lets a struck price named %s go when the sale ends", async (name) => {
  const onSale = cards().replace(/<p class="price">/g, '<del>£20.00</del><p class="price">');
  const t = testWorld();
  t.pages["/"] = onSale;
  await t.add(["Earl Grey", "Rooibos"].map((tea) => ({ name: tea, price: TEAS[tea], [name]: "£20.00" })));
  expect(await t.check(cards())).toMatchObject({ status: "ok", changed: 8 });
});

const SALE = "Vorher 19,90 € jetzt 9,90 €";

it("reads a former price's caption alike in a listing and on a product's page", async () => {
  const euros = Object.fromEntries(
    Object.entries(TEAS).map(([name, price]) => [name, `${price.slice(1).replace(".", ",")} €`]),
  );
  const list = testWorld();
  list.pages["/"] = cards({ ...euros, Assam: "19,90 €" });
  await list.add(["Earl Grey", "Rooibos"].map((name) => ({ name, price: euros[name] })));
  await list.check(cards({ ...euros, Assam: SALE }));

  const single = testWorld();
  single.pages["/"] = frame("Assam", `<h1>Assam</h1><p class="price">${SALE}</p><button>In den Warenkorb</button>`);
  await single.add([], { teaching: {} });

  for (const t of [list, single]) expect((await t.rows())[0].price.amount).toBe("9.90");
});
