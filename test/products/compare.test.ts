import { describe, expect, it } from "vitest";
import { selectWatches } from "../../shared/history/select.ts";
import { figureField } from "../../shared/history/trend.ts";
import { compare } from "../../shared/products/compare.ts";
import { wrapperOf } from "../../shared/store/archive.ts";
import { setPaused } from "../../shared/store/jobs.ts";
import { gtin14, isGlobal } from "../../shared/values/gtin.ts";
import { productPage } from "../support/retailer.ts";
import { page } from "../support/teas.ts";
import { ORIGIN, testWorld } from "../support/world.ts";

const SHOPS = {
  a: ["Assam|036000291452|£4.20|InStock", "Sencha|96385074|£7.50|InStock", "Oolong|2012345678903|£9.60|InStock"],
  b: [
    "Black tea|0036000291452|£3.90|OutOfStock",
    "SENCHA|00000096385074|£10.10|InStock",
    "Matcha|2012345678903|£8.00|InStock",
  ],
  c: ["Schwarztee|00036000291452|€1.00|InStock", "Grüntee|96385075|€2.00|InStock", "Mate|4006381333931|€3.00|InStock"],
};
const FIELDS = ["name", "gtin", "price", "availability"];

async function shops(stock = SHOPS, fields = FIELDS, t = testWorld()) {
  for (const [name, lines] of Object.entries(stock)) {
    const rows = lines.map((line) => line.split("|"));
    t.pages[`/${name}`] = page(
      `<ul>${rows.map((cells) => `<li>${cells.map((cell, at) => `<p class="${fields[at]}">${cell}</p>`).join("")}</li>`).join("")}</ul>`,
    );
    const examples = rows.map((cells) => Object.fromEntries(cells.map((cell, at) => [fields[at], cell])));
    await t.add(examples, { name, urls: [`${ORIGIN}/${name}`] });
  }
  const compared = async (options?) => compare(t.world, await selectWatches(t.world, { all: true }), options);
  return { ...t, compared };
}

const linesOf = ({ products }) =>
  products.map(
    ({ name, quotes }) =>
      `${name}: ${quotes.map(({ watch, price, isCheapest }) => `${watch} ${price.text}${isCheapest ? "*" : ""}`).join(", ")}`,
  );

it("lines up GTINs of any length, and finds the cheapest on sale within each currency", async () => {
  const comparison = await (await shops()).compared();

  expect(linesOf(comparison)).toEqual(["Assam: c €1.00, b £3.90, a £4.20*", "Sencha: a £7.50*, b £10.10"]);
  expect(comparison.uncoded).toBe(3);
});

it("finds one product in every shop by its name in one, or by its code", async () => {
  const t = await shops();

  for (const row of ["schwarz", "36000291452"])
    expect(linesOf(await t.compared({ row }))).toEqual(["Assam: c €1.00, b £3.90, a £4.20*"]);
  expect(linesOf(await t.compared({ row: "mate" }))).toEqual(["Mate: c €3.00"]);
});

it("goes by a chosen field, and passes over a price whose page is failing", async () => {
  const t = await shops();
  t.pages["/a"] = 503;
  await t.check(undefined, "a");

  expect(linesOf(await t.compared({ by: "Name" }))).toEqual(["Sencha: a £7.50, b £10.10*"]);
  await expect(t.compared({ by: "colour" })).rejects.toThrow("has no field colour, only name, gtin");
});

it("compares and charts current prices, and passes over what is sold out, whatever the fields and words", async () => {
  const stock = {
    a: ["Assam|036000291452|£9.00|£4.20|Auf Lager", "Sencha|96385074|£9.10|£7.50|Auf Lager"],
    b: ["Assam|036000291452|£5.00|£4.50|Auf Lager", "Sencha|96385074|£8.00|£7.00|Ausverkauft"],
  };
  const t = await shops(stock, ["name", "gtin", "was", "now", "stock"]);
  expect(linesOf(await t.compared())).toEqual(["Assam: a £4.20*, b £4.50", "Sencha: b £7.00, a £7.50*"]);
  const watch = await t.watch("a");
  expect(figureField(watch, (await wrapperOf(t.world, watch)).fields).name).toBe("now");
});

it("takes an ISBN and a GTIN with spaces, and no placeholder for a product's", () => {
  expect(["0-8044-2957-X", "9780804429573"].map(gtin14)).toEqual(["09780804429573", "09780804429573"]);
  expect(gtin14("4 006381-333931")).toBe("04006381333931");
  expect(["0000000000000", "412345678903", "4006381333931"].map((code) => isGlobal(gtin14(code)))).toEqual([
    false,
    false,
    true,
  ]);
});

describe("comparing", () => {
  const PLAIN = ["name", "price"];
  const MUGS = ["Tall Jug|£9.00", "Deep Bowl|£7.00"];

  it("links rows without barcodes, but no two sizes of one model", async () => {
    const t = await shops(
      {
        a: ["Brewell KX-200 kettle|£30.00", "Brewell JX-9 jug 1 l|£9.00", "Doormat|£4.00"],
        b: ["Kettle Brewell KX200|£28.00", "Brewell JX-9 jug 2 l|£12.00", "Parasol|£40.00"],
      },
      PLAIN,
    );
    expect(linesOf(await t.compared())).toEqual(["Brewell KX-200 kettle: b £28.00*, a £30.00"]);
  });

  it("goes by the name whatever a shop calls that field", async () => {
    const t = await shops({ a: ["Classic Mug|£5.00", ...MUGS] }, PLAIN);
    await shops({ b: ["Classic Mug|£4.00", "Flat Plate|£1.00", "Egg Cup|£2.00"] }, ["title", "price"], t);
    expect(linesOf(await t.compared({ by: "name" }))).toEqual(["Classic Mug: b £4.00*, a £5.00"]);
  });

  it.each([undefined, "name"])("parts two things of one name that have different barcodes, by %s", async (by) => {
    const stock = (code, other) => [
      `Classic Mug|${code}|£5.00|InStock`,
      `${other} Jug|1|£9.00|InStock`,
      `${other} Bowl|2|£3.00|InStock`,
    ];
    const t = await shops({ a: stock("036000291452", "Tall"), b: stock("4006381333931", "Wide") });
    expect(linesOf(await t.compared({ by }))).toEqual([]);
  });

  it("says why prices in a bare $ are not ranked, and ranks them once it is told the currency", async () => {
    const t = await shops(
      Object.fromEntries(
        Object.entries(SHOPS)
          .slice(0, 2)
          .map(([name, rows]) => [name, rows.map((row) => row.replace("£", "$"))]),
      ),
    );
    expect((await t.compared()).products[1].quotes.map(({ note }) => note)).toEqual([
      "currency unknown",
      "currency unknown",
    ]);
    expect(linesOf(await t.compared({ currency: "CAD" }))[1]).toBe("Sencha: a $7.50*, b $10.10");
  });

  it("never calls a paused watch's price the cheapest", async () => {
    const t = await shops();
    await setPaused(t.world, "a", true);
    expect(linesOf(await t.compared())[1]).toBe("Sencha: a £7.50, b £10.10*");
  });

  it("names two hosts of one watch apart, and takes one page in two watches for one shop", async () => {
    const t = testWorld();
    t.pages["/k"] = productPage({ name: "Kettle", gtin: "4006381333931", price: 30 });
    await t.add([], { name: "kettle", urls: ["https://a.example/k", "https://b.example/k"] });
    await t.add([], { name: "again", urls: ["https://a.example/k"] });
    const { products } = await compare(t.world, await selectWatches(t.world, { all: true }));
    expect(products[0].quotes.map(({ shop }) => shop).sort()).toEqual(["a.example", "b.example"]);
  });
});
