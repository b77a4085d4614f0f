import { describe, expect, it } from "vitest";
import writeXlsxFile from "write-excel-file/node";
import { readAddresses } from "../../shared/files/addresses.ts";

const A = "https://shop.example/a";
const B = "https://shop.example/b,2#top";
const read = (text: string, fileName = "pages.txt") => readAddresses(Buffer.from(text), fileName);

describe("readAddresses", () => {
  it.each([
    ["one a line", `${A}\r\n${B}\r\n`],
    ["comments, blank lines and repeats", `# Drinks\n\n${A}  # cheap\n#${A}/old\n${B}\n${A}`],
    ["a header", `url\n${B.replace("b,2#top", "a")}\n${B}`],
    ["a column of a table", `name,image,url\nTea,${A}.png,${A}\nSoda,${A}.png,"${B}"`],
    ["a table without a header", `Tea;${A}\nSoda;${B}`],
  ])("reads %s", async (_, text) => {
    expect(await read(text)).toEqual([A, B]);
  });

  it("reads a column of a workbook", async () => {
    const bytes = await writeXlsxFile([["Pages"], [A], [B]]).toBuffer();
    expect(await readAddresses(bytes, "pages.xlsx")).toEqual([A, B]);
  });

  it.each([
    [`${A}\n\nftp://shop.example/b`, /line 3: "ftp:.*not a web address/],
    [`shop.example/b\n${A}`, /line 1: "shop.example\/b" is not a web address/],
    [`${A}\n${A},${A}`, /line 2: .*not a web address/],
    [`old,new\n${A},${A}`, /several columns/],
    [`name,url\nTea,${A}\nSoda,${B}`, /line 3: the row has more cells/],
    [`${A},Tea\n${A},Soda`, /line 1: it is not clear where the address ends/],
    ["# nothing yet", /no addresses/],
  ])("refuses %j", async (text, message) => {
    await expect(read(text, "pages.csv")).rejects.toThrow(message);
  });
});

it("reads as many long addresses as a watch takes", async () => {
  const urls = Array.from(
    { length: 100_000 },
    (_, n) => `https://shop.example/collections/home-and-garden/products/item-${n}`,
  );
  expect(await readAddresses(Buffer.from(urls.join("\n")), "urls.txt")).toHaveLength(urls.length);
});
