import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import writeXlsxFile from "write-excel-file/node";
import { InputError } from "../../shared/errors.ts";
import { readExamples } from "../../shared/files/read.ts";

const read = (content: string | Buffer, fileName = "rows.csv") => readExamples(Buffer.from(content), fileName);
const DRINKS = [
  { name: "Café", price: "12,90" },
  { name: "Tea", price: "3" },
];

describe("readExamples", () => {
  it.each([
    ["commas", 'name,price\nCafé,"12,90"\nTea,3\n'],
    ["a space after each comma", 'name, price\nCafé, "12,90"\nTea, 3'],
    ["semicolons and CRLF", "name;price\r\nCafé;12,90\r\nTea;3\r\n"],
    ["tabs and CR", "name\tprice\rCafé\t12,90\rTea\t3"],
    ["bars", "name|price\nCafé|12,90\nTea|3"],
    ["a sep line", "sep=~\nname~price\nCafé~12,90\nTea~3"],
    ["UTF-8 with its mark", "\ufeffname;price\nCafé;12,90\nTea;3"],
    ["UTF-16", Buffer.from("\ufeffname\tprice\nCafé\t12,90\nTea\t3", "utf16le")],
    ["empty rows and columns", ";;;\n;name;price;\n\n;Café;12,90;\n;;;\n;Tea;3;\n"],
    ["a title and notes", "Drinks, March\nMade by:;Ann\n\nname;price\nCafé;12,90\nTea;3\n\nEnd of list"],
    ["units and a total", "name;price\n;EUR\nCafé;12,90\nTea;3\nTotal;15,90"],
    ["row numbers", ";name;price\n0;Café;12,90\n1;Tea;3"],
    ["Markdown", "Here:\n\n| name | price |\n|:--|--:|\n| **Café** | 12,90 |\n| Tea | 3 |\n"],
    ["runs of spaces", "name   price\nCafé   12,90\nTea    3"],
    ["a code fence", "```csv\nname;price\nCafé;12,90\nTea;3\n```"],
    ["JSON", '[{"name":" Café ","price":"12,90"},{"price":3,"name":"Tea"}]'],
    ["JSON Lines", '{"name":"Café","price":{"text":"12,90","amount":"12.90"},"_page":"a"}\n\n{"name":"Tea","price":3}'],
  ])("reads a table with %s", async (_, content) => {
    expect(await read(content, "-")).toEqual(DRINKS);
  });

  it("gives every example the same keys, in column order", async () => {
    const examples = await read('[{"name":"Tea","price":null},{"link":"/a"}]', "rows.json");
    expect(examples.map(Object.entries).map(String)).toEqual(["name,Tea,price,,link,", "name,,price,,link,/a"]);
  });

  it("places a value by its alignment when its row lacks another", async () => {
    expect(await read("name   size   price\nTea           3", "-")).toEqual([{ name: "Tea", size: "", price: "3" }]);
  });

  it("takes off a spreadsheet's guards, and no other apostrophe", async () => {
    expect(await read("code,name\n=\"007\",'90s hits\n'008,'=1")).toEqual([
      { code: "007", name: "'90s hits" },
      { code: "008", name: "=1" },
    ]);
  });

  it("keeps commas and quotation marks in pasted text", async () => {
    expect(await read("artist\nSmith, Ann", "-")).toEqual([{ artist: "Smith, Ann" }]);
    expect(await read('name\tprice\n"Best" tea\t3', "-")).toEqual([{ name: '"Best" tea', price: "3" }]);
  });

  it("reads a workbook's numbers and dates, past its cover sheet", async () => {
    const added = { value: new Date(Date.UTC(2024, 2, 1)), format: "dd/mm/yyyy" };
    const table = [
      ["name", "price", "added"],
      ["Tea", 0.1 + 0.2, added],
    ];
    const sheets = [
      { sheet: "Cover", data: [["Drinks"], ["Spring list"]] },
      { sheet: "Rows", data: table },
    ];
    const bytes = await writeXlsxFile(sheets).toBuffer();
    expect(await read(bytes, "rows.xlsx")).toEqual([{ name: "Tea", price: "0.3", added: "2024-03-01" }]);
  });

  it("reads back what a CSV writer writes", async () => {
    const cell = fc.string({ unit: fc.constantFrom(...'ab1 ,;|"\né'), maxLength: 8 }).map((text) => `x${text}x`);
    const rows = fc.array(fc.record({ name: cell, note: cell }, { noNullPrototype: true }), { minLength: 1 });
    const property = fc.asyncProperty(rows, fc.constantFrom(",", ";", "\t"), async (examples, delimiter) => {
      expect(await read(stringify(examples, { header: true, delimiter }))).toEqual(examples);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it.each([
    ["no header", "Tea,0.75 EUR\nSoda,1 EUR", /line 1: the header seems to be missing/],
    ["a repeated name", "name,Name\na,b", /line 1: two columns are named "Name"/],
    ["an unquoted comma", 'name,price\n"Green\ntea",3\nCafé,12,90', /line 4: the row has 3 cells and the header 2/],
    ["an unquoted comma in the only column", "artist\nSmith, Ann\nDoe, Jo", /line 2: the row has 2 cells/],
    ["a column without a name", "name,,price\nTea,big,3", /line 2: "big" is in column 2/],
    ["an open quotation mark", 'name,price\n"Tea,3\nSoda,1', /line 2: a quotation mark is not closed/],
    ["a code page", Buffer.from("name,price\nCafé,3", "latin1"), /line 2: the text is not UTF-8.*CSV UTF-8/],
    ["a rounded code", "name,ean\nTea,4.00638E+12", /line 2: a spreadsheet has put/],
    ["no rows", "name,price\n", /no example rows/],
    ["nothing", "", /nothing in it/],
    ["an old workbook", Buffer.from([0xd0, 0xcf, 0x11, 0xe0, 0]), /old \.xls/],
    ["a damaged workbook", Buffer.from("PK\x03\x04broken"), /not a readable \.xlsx/],
    ["a page", "<!doctype html><p>Tea", /HTML or XML/],
    ["a reserved name", "__proto__,price\nTea,3", /"__proto__" is reserved/],
    ["a reserved key", '{"__proto__":"Tea"}', /"__proto__" is reserved/],
    ["broken JSON", '[\n{"name":"Tea",}\n]', /line 2: this is not valid JSON/],
    ["a nested value", '[{"name":["Tea"]}]', /example 1, "name" holds a list/],
    ["a number too long for JSON", '{"id":12345678901234567890}', /more digits/],
    ["too many rows", `name\n${"Tea\n".repeat(1001)}`, /1001 example rows/],
    ["too many columns", `${Array.from({ length: 51 }, (_, i) => `c${i}`)}\nTea`, /51 columns/],
    ["too many bytes", Buffer.alloc(5 * 1024 * 1024 + 1, "a"), /over 5 MB/],
  ])("refuses a file with %s", async (_, content, message) => {
    const result = read(content);
    await expect(result).rejects.toThrow(message);
    await expect(result).rejects.toBeInstanceOf(InputError);
  });

  it("fails on odd text only with an InputError", async () => {
    const text = fc.string({ unit: fc.constantFrom(..."a1,;|\t\n\"'#-{[ ", "name", "sep=", "  "), size: "medium" });
    const property = fc.asyncProperty(text, async (content) => {
      await read(content).catch((error) => expect(error).toBeInstanceOf(InputError));
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
