import { expect, it } from "vitest";
import { addWatch } from "../../shared/app/add.ts";
import { importCatalog, readNewPages, readProductSheet } from "../../shared/app/import-catalog.ts";
import { reportOf } from "../../shared/app/report.ts";
import { generatedShop } from "../readers/examples/health/generated-shop.ts";
import { fetcherFor } from "../support/fetcher.ts";
import { barcode, listPage, productPage } from "../support/retailer.ts";
import { startServer } from "../support/server.ts";
import { SETTINGS, testWorld } from "../support/world.ts";

const BRANDS = ["Brewell", "Ostrava", "Kilnworth", "Marlow", "Tessin", "Yarrow"];
const KINDS = ["kettle", "toaster", "blender", "grinder", "steamer"];
const POUNDS_A_EURO = 0.8;

/** Amounts are in cents, or pence. The third shop sells in pounds, and the last is one list without barcodes. */
function generated() {
  const { chance, between, pick } = generatedShop(19).dice;
  return Array.from({ length: 300 }, (_, at) => {
    const [brand, price] = [pick(BRANDS), between(400, 4000) * 5];
    const offers = [0, 1, 2, 3, 4].map((shop) => {
      const cents = Math.round((price * between(88, 115)) / 500) * 5;
      return chance(0.7) && { cents, isSoldOut: shop < 4 && chance(0.1) };
    });
    const name = `${brand} ${brand.slice(0, 2).toUpperCase()}-${1000 + 7 * at} ${pick(KINDS)}`;
    return { sku: `P${at}`, name, gtin: barcode(at), price, map: Math.round(price * 0.92), offers };
  });
}

it("takes a sheet of 300 products and five shops to the report that they were generated from", async () => {
  const products = generated();
  const t = testWorld();
  const answerOf = (shop, path) => {
    if (path === "/rates.xml")
      return `<Envelope><Cube><Cube time='2030-01-01'><Cube currency='GBP' rate='${POUNDS_A_EURO}'/></Cube></Cube></Envelope>`;
    const title = ({ name }) => name.replace(/^(\S+) (\S+) (\S+)$/, "Electric $3 $1 $2");
    if (path === "/all")
      return listPage(
        products
          .filter(({ offers }) => offers[4])
          .map((one) => [title(one), `€${(one.offers[4].cents / 100).toFixed(2)}`]),
      );
    const { name, gtin, offers } = products[Number(/^\/p\/(\d+)$/.exec(path)?.[1])] ?? {};
    const { cents, isSoldOut } = offers?.[shop] ?? {};
    return (
      name &&
      productPage({
        name,
        gtin,
        isSoldOut,
        price: (cents / 100) * (shop === 2 ? POUNDS_A_EURO : 1),
        currency: shop === 2 ? "GBP" : "EUR",
      })
    );
  };
  const shops = await Promise.all(
    [0, 1, 2, 3, 4].map((shop) =>
      startServer((request, response) => {
        const page = answerOf(shop, request.url);
        response.writeHead(page ? 200 : 404, { "content-type": "text/html; charset=utf-8" }).end(page);
      }),
    ),
  );
  t.world.fetcher = fetcherFor(shops[0], { clock: t.clock });
  const euros = (cents) => (cents / 100).toFixed(2);
  const rows = products.map(({ sku, name, gtin, price, map, offers }, at) => [
    ...[sku, name, gtin, euros(price).replace(".", ","), euros(map).replace(".", ",")],
    ...shops.slice(0, 4).map(({ origin }, shop) => (offers[shop] ? `${origin}/p/${at}` : "")),
  ]);
  const csv = [
    "Our range",
    "",
    "SKU;Name;EAN;Price (EUR);MAP;One;Two;Three;Four",
    ...rows.map((cells) => cells.join(";")),
  ].join("\r\n");

  const sheet = await readProductSheet(Buffer.from(csv), "range.csv");
  const imported = await importCatalog(t.world, { sheet, choices: {}, settings: { delay: "0s" } });
  expect(await readNewPages(t.world, imported)).toEqual({ left: 0, failed: 0 });
  await addWatch(t.world, { name: "five", urls: [`${shops[4].origin}/all`], teaching: {}, settings: SETTINGS });
  const report = await reportOf(t.world, imported.catalog, { currency: "EUR", rates: `${shops[0].origin}/rates.xml` });

  const expected = products.map(({ sku, price, map, offers }) => {
    const buyable = offers.filter((one) => one && !one.isSoldOut).map(({ cents }) => cents);
    const lowest = Math.min(...buyable);
    return {
      ...{ sku, price: euros(price), lowest: buyable.length ? euros(lowest) : undefined },
      ...{
        rank: 1 + buyable.filter((cents) => cents < price).length,
        undercut: lowest < price,
        belowMap: lowest < map,
      },
      offers: offers
        .flatMap((one, shop) => (one ? `${new URL(shops[shop].origin).host} ${euros(one.cents)}` : []))
        .sort(),
    };
  });
  const reported = report.lines.map(({ sku, price, lowest, rank, undercut, belowMap, offers }) => ({
    ...{ sku, price: price.amount, lowest: lowest?.amount, rank, undercut, belowMap },
    offers: offers.map(({ shop, comparable }) => `${shop} ${comparable.amount}`).sort(),
  }));
  expect(reported).toEqual(expected);
  const soldOut = products.flatMap(({ offers }) => offers).filter((one) => one?.isSoldOut).length;
  expect(report.remarks[0].evidence).toBe(`Left out ${soldOut} offers: sold out.`);
}, 300_000);
