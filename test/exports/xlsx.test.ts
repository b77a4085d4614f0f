import { buffer } from "node:stream/consumers";
import { strFromU8, unzipSync } from "fflate";
import readWorkbook from "read-excel-file/node";
import { describe, expect, it } from "vitest";
import { column } from "../../shared/exports/formats/columns.ts";
import { SHEET_LIMITS, xlsxBytes } from "../../shared/exports/formats/xlsx.ts";

const fileOf = (type, cells, mostRows?) =>
  buffer(xlsxBytes([column("value", (cell) => cell, type)], cells, () => {}, mostRows));

const sheetsOf = async (...args: Parameters<typeof fileOf>) =>
  (await readWorkbook(await fileOf(...args), { trim: false })).map(({ data }) => data.flat());

const markupOf = async (type, cells) => strFromU8(unzipSync(await fileOf(type, cells))["xl/worksheets/sheet1.xml"]);

describe("a workbook", () => {
  it("keeps text as text, whatever it looks like", async () => {
    const texts = ["0012345678905", "=1+1", "@SUM(A1)", "12E5", "10-12", " <b>&amp;</b> ", "two\nlines", "茶 🍵"];

    expect(await sheetsOf("text", texts)).toEqual([["value", ...texts]]);
    expect(await markupOf("text", texts)).not.toContain("<f>");
  });

  it("escapes what XML cannot hold, and what looks escaped", async () => {
    expect(await markupOf("text", ["a\u0001b\r\ud800_x0041_"])).toContain(">a_x0001_b_x000D__xD800__x005F_x0041_<");
  });

  it("has amounts as numbers, but for one that Excel would round", async () => {
    const amounts = ["4.80", "-0.5", "1299", "1234567890123.45", "1234567890123.456"];

    expect(await sheetsOf("decimal", amounts)).toEqual([["value", 4.8, -0.5, 1299, 1234567890123.45, amounts[4]]]);
    expect(await sheetsOf("number", [0, 1.5, 1e21])).toEqual([["value", 0, 1.5, 1e21]]);
  });

  it("has times as dates", async () => {
    const [[, date]] = await sheetsOf("time", ["2030-03-31T01:30:15.000Z"]);

    expect(date.getTime()).toBeCloseTo(Date.UTC(2030, 2, 31, 1, 30, 15), -1);
  });

  it("goes on in further sheets, each with the headings", async () => {
    const numbers = Array.from({ length: 600 }, (_, at) => at);
    const sheets = await sheetsOf("number", numbers, 151);

    expect(sheets.map((cells) => [cells[0], cells.length])).toEqual(Array(4).fill(["value", 151]));
    expect(sheets.flatMap((cells) => cells.slice(1))).toEqual(numbers);
  });

  it("has its headings when there are no records", async () => {
    expect(await sheetsOf("text", [])).toEqual([["value"]]);
  });

  it("names columns past Z, and refuses more than a sheet has", async () => {
    const wide = (length) => {
      const columns = Array.from({ length }, (_, at) => column(`c${at}`, () => at, "number"));
      return buffer(xlsxBytes(columns, [0], () => {}));
    };

    expect((await readWorkbook(await wide(710)))[0].data[1]).toEqual([...Array(710).keys()]);
    await expect(wide(SHEET_LIMITS.columns + 1)).rejects.toThrow("There are 16385 columns");
  });

  it("refuses a text that no cell holds, and cuts none", async () => {
    const longest = "x".repeat(SHEET_LIMITS.characters);

    expect(await sheetsOf("text", [longest])).toEqual([["value", longest]]);
    await expect(fileOf("text", ["a", `${longest}x`])).rejects.toThrow('The "value" of record 2 has 32768 characters');
  });

  it("gives its first bytes long before its last record is read", async () => {
    let read = 0;
    function* many() {
      while (read < 1e6) yield `row ${read++}`;
    }
    let size = 0;
    for await (const { length } of xlsxBytes([column("value", String)], many(), () => {})) {
      size += length;
      if (size > 10_000) break;
    }

    expect(read).toBeLessThan(20_000);
  });
});
