import type { World } from "../../shared/app/basics.ts";
import { importCatalog, readNewPages, readProductSheet } from "../../shared/app/import-catalog.ts";
import { reportOf } from "../../shared/app/report.ts";
import { printReport } from "../print/report.ts";
import { slug } from "./town/site.ts";
import { withTown } from "./town/town.ts";

const SHOPS = ["brewhouse.example", "crema-supply.example"];
const PRODUCTS = [
  ["Alto Burr Grinder", 229],
  ["Brume Milk Frother", 47],
  ["Corvo Espresso Machine", 619],
] as const;

const SHEET = [
  "Name,Price (GBP),Brewhouse,Crema Supply",
  ...PRODUCTS.map(([name, price]) =>
    [name, price, ...SHOPS.map((shop) => `https://${shop}/products/${slug(name)}`)].join(),
  ),
].join("\n");

/** Imports a retailer's sheet, reads two of the town's shops, and prints the report. */
export async function showReport(present: World): Promise<void> {
  const world = withTown(present, present.clock.nowMs());
  const sheet = await readProductSheet(Buffer.from(SHEET), "products.csv");
  const imported = await importCatalog(world, { sheet, choices: {}, settings: {} });
  await readNewPages(world, imported);
  printReport(await reportOf(world, imported.catalog));
}
