import { text } from "node:stream/consumers";
import { expect, it } from "vitest";
import { folderDestination } from "../../shared/backends/local/folder-destination.ts";
import { barcodeFields, barcodeOf } from "../../shared/exports/formats/barcode.ts";
import { encodeFile } from "../../shared/exports/formats/formats.ts";
import { highlightsOf } from "../../shared/exports/formats/highlights.ts";
import { dayFile, TABLES } from "../../shared/exports/formats/tables.ts";
import { exportPartitions } from "../../shared/exports/partitions.ts";
import { exportOf } from "../../shared/exports/stream.ts";
import { blocksOf } from "../docs/pages.ts";
import { temporaryFolder, testWorld } from "../support/world.ts";
import { duck } from "./duck.ts";

const GOODS = [
  ["Tissues", "036000291452", "£2.10"],
  ["Marker", "4006381333931", "£1.35"],
  ["Handbook", "0306406152", "£24.00"],
  ["Loose tea", "2012345678903", "£4.80"],
  ["Misprint", "4006381333932", "£3.15"],
];
const CODES = ["00036000291452", "04006381333931", "09780306406157", null, null];

const pageOf = (goods) =>
  `<html lang="en"><body><h1>Goods</h1><ul>${goods
    .map(([name, code, price]) => `<li><h2>${name}</h2><p class="code">${code}</p><b>${price}</b></li>`)
    .join("")}</ul></body></html>`;

/** The tissues have gone, and the marker is cheaper. */
async function withBarcodes() {
  const t = testWorld();
  t.pages["/"] = pageOf(GOODS);
  await t.add(GOODS.slice(0, 2).map(([name, barcode, price]) => ({ name, barcode, price })));
  await t.check(pageOf([["Marker", "4006381333931", "£1.20"], ...GOODS.slice(2)]));
  return t;
}

const textFields = (...names) => names.map((name) => ({ name, type: "text" }));

it("knows a barcode field by its usual names", () => {
  const usual = textFields("gtin13", "EAN", "upc_a", "ISBN-10", "janCode", "Bar code", "product ean", "eancode");
  expect(barcodeFields([...usual, ...textFields("mean", "cleaner", "january", "sku")])).toEqual(usual);
});

it("takes the first field that holds a barcode, with or without its label", () => {
  const fields = textFields("upc", "ean");
  expect(barcodeOf({ upc: "n/a", ean: "EAN: 4 006381 333931" }, fields)).toBe("04006381333931");
  expect(barcodeOf({ upc: "ISBN-10 0-306-40615-2" }, fields)).toBe("09780306406157");
  expect(barcodeOf({ upc: { text: "36000291452", value: 36000291452 } }, fields)).toBe("00036000291452");
});

it("ends rows, changes and prices with it, protected from a spreadsheet", async () => {
  const t = await withBarcodes();
  const lastCells = async (data, dialect?) => {
    const { bytes } = await exportOf(t.world, await t.watch(), { data, format: "csv", dialect });
    return (await text(bytes)).split(/\r?\n/).flatMap((line) => (line ? line.split(",").at(-1) : []));
  };

  expect(await lastCells("rows")).toEqual(["gtin14", `'${CODES[1]}`, `'${CODES[2]}`, "", ""]);
  expect((await lastCells("changes", "plain")).sort()).toEqual([CODES[0], CODES[1], "gtin14"]);
  expect((await lastCells("prices", "plain")).filter((cell) => cell === CODES[0])).toHaveLength(2);
});

it("has it in the tables, which are read beside files that lack it", async () => {
  const t = await withBarcodes();
  const folder = temporaryFolder();
  const destination = folderDestination(folder);
  await exportPartitions(t.world, await t.watch(), destination);
  const owner = { id: "old", name: "old", highlights: highlightsOf(textFields("name")) };
  const record = { owner, rowId: "1", key: "Ink", page: "", row: { name: "Ink" }, status: "ok" };
  const { bytes } = encodeFile(TABLES.snapshots.slice(0, -1), [record], { format: "parquet" });
  await destination.write(dayFile("snapshots", "2029-12-31", "old"), bytes);
  const views = blocksOf("docs/reference/exports.md", "sql")[0].replaceAll("'lake/", "'");
  const [asBefore, byName] = [await duck(folder), await duck(folder)];
  await asBefore(views);
  await byName(views.replaceAll("hive_types", "union_by_name = true, hive_types"));

  expect(await asBefore("FROM snapshots")).toHaveLength(5);
  expect(await byName("SELECT title, gtin14 FROM snapshots WHERE title < 'Mi' ORDER BY 1")).toEqual([
    ["Handbook", CODES[2]],
    ["Ink", null],
    ["Loose tea", null],
    ["Marker", CODES[1]],
  ]);
  expect((await byName("SELECT gtin14 FROM changes ORDER BY 1")).flat()).toEqual(CODES.slice(0, 2));
});
