import type { World } from "../../../shared/app/basics.ts";
import { applyRules } from "../../../shared/app/catalog.ts";
import { importCatalog, readProductSheet } from "../../../shared/app/import-catalog.ts";
import { gtinOf } from "./gear-shops.ts";

/** Those without a barcode are named a little otherwise than in the shops, and so wait for an answer. */
const SHEET = `SKU,Name,Brand,EAN,Price (GBP),Cost,MAP
G-100,Alto Burr Grinder,Alto,${gtinOf(0)},229,150,215
G-110,Alto Hand Grinder Mini,Alto,${gtinOf(1)},79,48,
K-200,Brume Gooseneck Kettle,Brume,${gtinOf(2)},119,74,110
K-210,Brume Milk Frother,Brume,${gtinOf(3)},49,28,
M-300,Corvo Espresso Machine,Corvo,${gtinOf(4)},599,455,570
M-310,Corvo Tamper 58 mm,Corvo,${gtinOf(5)},29,13,
S-400,Kestrel Brew Scale with Timer,Kestrel,,69,41,
S-410,Kestrel Travel Press,Kestrel,${gtinOf(7)},36,19,
B-500,Norrland Batch Brewer 1.25 l,Norrland,,209,140,
B-510,Norrland Cold Brew Jug,Norrland,${gtinOf(9)},32,15,
F-600,Paper Filters No. 4,,,4.50,1.80,`;

/** The products of a shop that competes with the town's. */
export async function addCatalog(world: World): Promise<void> {
  const sheet = await readProductSheet(Buffer.from(SHEET), "products.csv");
  const choices = { when: ["undercut by 5%", "below map"], notify: ["phone"] };
  await applyRules(world, (await importCatalog(world, { sheet, choices, settings: {} })).catalog);
}
