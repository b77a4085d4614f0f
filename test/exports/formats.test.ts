import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { column, distinctlyNamed, fieldColumns } from "../../shared/exports/formats/columns.ts";
import { encodeFile } from "../../shared/exports/formats/formats.ts";
import { highlightsOf } from "../../shared/exports/formats/highlights.ts";
import { collect } from "../../shared/streams.ts";
import { temporaryFolder } from "../support/world.ts";
import { duck } from "./duck.ts";

const FIELDS = [
  { name: "name", type: "text" },
  { name: "price", type: "money" },
  { name: "stars", type: "number" },
];
const COLUMNS = fieldColumns(FIELDS, (row) => row);
const priced = (name, amount, currency = "EUR") => ({ name, price: { text: amount, amount, currency }, stars: null });

const csv = async (rows, dialect?) =>
  Buffer.concat(await collect(encodeFile(COLUMNS, rows, { format: "csv", dialect }).bytes)).toString();
const nameCell = async (name) => Papa.parse(await csv([{ name }]), { delimiter: "," }).data[1][0];

async function written(format, rows, columns = COLUMNS) {
  const folder = temporaryFolder();
  const { bytes, counts } = encodeFile(columns, rows, { format, dialect: "plain" });
  await writeFile(join(folder, `x.${format}`), bytes);
  return { sql: await duck(folder), counts };
}

describe("CSV", () => {
  const refund = { ...priced("Café, 1 kg", "-5.50"), stars: { text: "-0.5", value: -0.5 } };

  it("has a byte order mark, and leaves negative amounts as numbers", async () => {
    expect(await csv([refund])).toBe('\ufeffname,price,price_currency,stars\r\n"Café, 1 kg",-5.50,EUR,-0.5\r\n');
  });

  it("has semicolons and decimal commas for an Excel that expects them", async () => {
    const [, row] = Papa.parse(await csv([refund], "excel-semicolon"), { delimiter: ";" }).data;

    expect(row).toEqual(["Café, 1 kg", "-5,50", "EUR", "-0,5"]);
  });

  it.each(["=1+1", "+1", "-1+1", "@SUM(A1)", "＝1", " =1", "0012345678905", "4006381333931", "12E5", "1.10", "10-12"])(
    "keeps %j as text",
    async (name) => expect(await nameCell(name)).toBe(`'${name}`),
  );

  it.each(["Tea", "0", "1200", "1.5", "ab 5,- €", "A-1 = B"])("leaves %j alone", async (name) => {
    expect(await nameCell(name)).toBe(name);
  });

  it("starts no formula, at whichever separator a spreadsheet splits it", async () => {
    const names = fc.string({ unit: fc.constantFrom(...'a=+-@;\t\r\n" 1'), maxLength: 8 });
    const property = fc.asyncProperty(names, async (name) => {
      for (const piece of (await csv([{ name }])).split(/[;\t\r\n]/)) expect(piece).not.toMatch(/^[" ]*[=+\-@]/);
    });

    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("protects a field's name too", async () => {
    const { bytes } = encodeFile([column("=A1", () => null)], [{}], { format: "csv" });

    expect(await text(bytes)).toMatch(/^\ufeff?'=A1\r\n""\r\n$/);
  });
});

describe.each([
  ["csv", "read_csv('x.csv', header = true, all_varchar = true)"],
  ["jsonl", "'x.jsonl'"],
  ["parquet", "'x.parquet'"],
])("DuckDB reads from %s", (format, source) => {
  it("every text and amount as it was", async () => {
    const names = [
      '=1 "a", b\nc',
      "0012",
      "緑茶 🍵",
      ...fc.sample(fc.string({ unit: "grapheme", minLength: 1 }), { seed: 2, numRuns: 50 }),
    ];
    const amounts = ["0.10000000", "-5.00000001", "90071992547409931.99000000", "0.00000000"];
    const rows = names.map((name, at) => priced(name, amounts[at % 4]));
    const { sql, counts } = await written(format, [...rows, { name: "none", price: null }]);

    expect(await sql(`SELECT name, price::DECIMAL(38,8)::VARCHAR, price_currency FROM ${source}`)).toEqual([
      ...rows.map(({ name, price }) => [name, price.amount, "EUR"]),
      ["none", null, null],
    ]);
    expect(counts).toEqual({ records: rows.length + 1, inexactAmounts: 0, sheets: 0 });
  });
});

describe("Parquet", () => {
  it("has its types even when it is empty", async () => {
    const { sql } = await written("parquet", [], [...COLUMNS, column("seen", () => null, "time")]);

    expect((await sql("DESCRIBE FROM 'x.parquet'")).map(([, type]) => type)).toEqual([
      "VARCHAR",
      "DECIMAL(38,8)",
      "VARCHAR",
      "DOUBLE",
      "TIMESTAMP WITH TIME ZONE",
    ]);
  });

  it("is written a row group at a time, whose statistics hide no row", async () => {
    const rows = Array.from({ length: 30_000 }, (_, at) => priced(`tea ${at}`, `${at - 100}.01`));
    const { sql } = await written("parquet", rows);

    expect(await sql("SELECT count(DISTINCT row_group_id)::INT FROM parquet_metadata('x.parquet')")).toEqual([[2]]);
    expect(await sql("SELECT count(*)::INT FROM 'x.parquet' WHERE price < 0 OR price > 29800")).toEqual([[200]]);
  });

  it("counts the amounts that it cannot hold", async () => {
    const { sql, counts } = await written("parquet", [priced("a", "19.989999999999998"), priced("b", "9".repeat(31))]);

    expect(await sql("SELECT price::VARCHAR FROM 'x.parquet'")).toEqual([["19.99000000"], [null]]);
    expect(counts.inexactAmounts).toBe(2);
  });
});

it("gives columns names that differ by more than case", () => {
  const fields = [...FIELDS, { name: "Price_Currency", type: "text" }];

  expect(distinctlyNamed(fieldColumns(fields, (row) => row)).at(-1).name).toBe("Price_Currency_2");
});

describe("a row's price", () => {
  const money = (...names) => names.map((name) => ({ name, type: "money" }));

  it.each([
    [["listPrice", "price"], "price"],
    [["old price", "shipping", "sale price"], "sale price"],
    [["was", "rent"], "rent"],
    [["rrp"], undefined],
  ])("among %j is %j", (names, expected) => {
    const row = Object.fromEntries(names.map((name) => [name, name]));

    expect(highlightsOf(money(...names)).price(row)).toBe(expected);
  });
});
