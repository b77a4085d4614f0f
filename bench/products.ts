// The console's Products with a catalogue of 10,000, beside a baseline that makes the report for each request.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Matches, MatrixPage } from "../console/server/products/matrix-routes.ts";
import { startConsole } from "../console/server/start.ts";
import { importCatalog, readProductSheet } from "../shared/app/import-catalog.ts";
import { reportOf, requireCatalog } from "../shared/app/report.ts";
import { openLocal } from "../shared/backends/local/open.ts";
import { systemClock } from "../shared/ports/system-clock.ts";
import type { World } from "../shared/ports/world.ts";
import { gtin14 } from "../shared/values/gtin.ts";
import { asOffer, asProduct, goodsOf } from "./tools/goods.ts";
import { expectCount, type Figures, timed } from "./tools/measure.ts";
import { storeWatch } from "./tools/stored-watch.ts";

const PRODUCTS = 10_000;
/** Each has a page for every product. The last gives no barcodes, so its names must be matched. */
const SHOPS = ["north", "south", "west"];

const priceOf = (n: number): number => 10 + ((n * 7919) % 900);
const barcodeOf = (n: number): string =>
  [..."0123456789"].map((digit) => `40063${String(n).padStart(7, "0")}${digit}`).find(gtin14) as string;

async function build(world: World): Promise<Figures> {
  const goods = goodsOf(PRODUCTS);
  for (const [at, shop] of SHOPS.entries()) {
    const [urls, names] = [
      goods.map((_, n) => `https://${shop}.example/${n}`),
      goods.map((good) => asOffer(good).name),
    ];
    await storeWatch(world, shop, urls, PRODUCTS, (n, isCut) => {
      const amount = (priceOf(n) * (isCut ? 0.8 : 0.97 + ((n + at) % 7) / 50)).toFixed(2);
      const [price, gtin] = [
        { text: `£${amount}`, amount, currency: "GBP" },
        shop === SHOPS.at(-1) ? null : barcodeOf(n),
      ];
      return { name: names[n] as string, price, gtin, availability: "InStock", url: urls[n] as string };
    });
  }
  const lines = goods
    .map(asProduct)
    .map(({ name, brand, model }, n) => [`S${n}`, name, brand, model, barcodeOf(n), priceOf(n)].join());
  const bytes = Buffer.from(["SKU,Name,Brand,MPN,EAN,Price (GBP)", ...lines].join("\n"));
  const load = async (): Promise<unknown> =>
    importCatalog(world, { sheet: await readProductSheet(bytes, "products.csv"), choices: {}, settings: {} });
  return { "import the sheet": await timed(load) };
}

async function measure(world: World): Promise<Figures> {
  const { origin, token, close } = await startConsole(world, { port: 0, onFault: console.error });
  const figures: Figures = {};
  const step = async <Answer>(name: string, path: string, body?: unknown): Promise<Answer> => {
    const request = {
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${token}` },
      body: JSON.stringify(body),
    };
    let [text, isOk] = ["", false];
    figures[name] = await timed(async () => {
      const response = await fetch(`${origin}/api${path}`, request);
      [text, isOk] = [await response.text(), response.ok];
    });
    if (!isOk) throw new Error(`${path}: ${text}`);
    return JSON.parse(path.includes("/file") ? "null" : text);
  };
  await step("start", "/channels");
  const { total, lines, proposed } = await step<MatrixPage>("open Products", "/matrix");
  expectCount("products", total, PRODUCTS);
  await step("sort by gap", "/matrix?sort=gap&order=desc");
  await step("a page deep in that order", "/matrix?sort=gap&order=desc&offset=7000");
  await step("sort by name", "/matrix?sort=name");
  await step("first search", "/matrix?search=black");
  await step("a further search, filtered and sorted", "/matrix?search=blue&only=undercut&sort=at:west.example");
  await step("open a product", `/matrix/product?id=${lines[0]?.id}`);
  await step("download all as CSV", "/matrix/file");
  const [pair] = (await step<Matches>("open the matches", "/matches?limit=200")).pairs;
  await step("answer one", "/matches/answers", { pairs: [[pair?.left.side, pair?.right.side]], isSame: false });
  expectCount("proposals", (await step<MatrixPage>("Products after answers", "/matrix")).proposed, proposed - 1);
  await step("preview a rule across shops", "/catalog/preview", { when: ["undercut by 10%"] });
  await step("preview another", "/catalog/preview", { when: ["undercut by 5%"] });
  await step("preview a shop's rule", "/watches/north/preview", { when: ["price down 10%"] });
  await close();
  const { start: _start, ...steps } = figures;
  const peak = Math.round(process.resourceUsage().maxRSS / 1000);
  const baseline = await timed(async () => reportOf(world, await requireCatalog(world.table)));
  return { ...steps, "baseline: the report, for each request": baseline, "likely matches": proposed, "peak MB": peak };
}

const [home, job] = process.argv.slice(2);
if (home) {
  const world = { ...openLocal(home), clock: systemClock } as unknown as World;
  console.log(JSON.stringify(await (job === "build" ? build : measure)(world)));
} else {
  const folder = mkdtempSync(join(tmpdir(), "wrapwatch-bench-"));
  const run = (name: string): Figures =>
    JSON.parse(execFileSync(process.execPath, [import.meta.filename, folder, name]).toString());
  try {
    console.log(`CPU ms for a request to the console, on SQLite, with ${PRODUCTS} products in ${SHOPS.length} shops`);
    console.table({ ...run("build"), ...run("measure") });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
