import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { commandLine } from "../support/command.ts";

const THEIRS = JSON.stringify([
  { id: 7, name: "Fizzo Cola 6x0,33l", price: { amount: "3.10" } },
  { id: 8, name: "Wasserkocher wei\ufffd", gtin: 36000291452 },
  { id: 9, name: "Fizzo Cola 24 x 330 ml" },
]);

function match(ours: string, ...options: string[]) {
  const { folder, run } = commandLine();
  writeFileSync(join(folder, "ours.csv"), ours);
  writeFileSync(join(folder, "theirs.json"), THEIRS);
  return run("match", "ours.csv", "theirs.json", ...options);
}

it("links a sheet as it was saved to a file of JSON, by their ids", async () => {
  const sheet =
    "Sortiment 2026\n\nArtikelnummer;Bezeichnung;Marke;EAN\n007;Cola 6 x 330 ml;Fizzo;\nK1;Kettle;;0036000291452\n";

  const { status, out } = await match(sheet, "--format", "jsonl");

  expect(JSON.parse(`[${out.trim().replaceAll("\n", ",")}]`)).toEqual([
    { left: "007", right: 7, score: expect.any(Number), sure: true },
    { left: "K1", right: 8, score: 1, sure: true },
  ]);
  expect(status).toBe(0);
});

it("names rows without ids by their lines, and says which barcode it cannot use", async () => {
  const { out, err } = await match("name,gtin\nKettle,3.6E+10\nFizzo Cola 6 x 330ml,\n", "--format", "csv");

  expect(out).toMatch(/^left,right,score,sure,left_name,right_name\r?\n3,7,/);
  expect(err).toContain("ours.csv, line 2: the barcode is wrong");
});

it.each([
  ["id,name\n1,Cola\n1,Kettle\n", 'line 3: the id "1" is used twice'],
  ["id,name\n1,Cola\n,Kettle\n", "line 3: the id is missing"],
  ["id,name\n1,Cola 1,5 l\n2,Kettle\n", "line 2: the row has more cells than the header"],
  ["id,price\n1,2.50\n", "no column holds names or barcodes"],
  ["id,name\n", "there are no products in it"],
])("refuses %j", async (sheet, message) => {
  const { status, err } = await match(sheet);

  expect(err).toContain(message);
  expect(status).toBe(2);
});
