import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { wrapped } from "../../cli/print/wrap.ts";
import { commandLine, EXAMPLE_FLAGS } from "../support/command.ts";
import { startShop } from "../support/shop.ts";
import { cards, TEAS, WALL } from "../support/teas.ts";

async function learned(stock = TEAS) {
  const cli = commandLine();
  writeFileSync(join(cli.folder, "teas.html"), cards(stock));
  expect(await cli.run("learn", "teas.html", ...EXAMPLE_FLAGS, "--out", "teas.json")).toMatchObject({
    status: 0,
    out: expect.stringContaining(`Found ${Object.keys(stock).length} rows`),
  });
  return cli;
}

it("extracts from files and addresses, past a page without rows", async () => {
  const [shop, { run, folder }] = [await startShop(), await learned()];
  writeFileSync(join(folder, "wall.html"), WALL);
  const pages = ["teas.html", "wall.html", shop.url];
  const { status, out, err } = await run("extract", "teas.json", ...pages, "--delay", "0", "--format", "json");
  const rows = JSON.parse(out);

  expect([status, err, rows.length]).toEqual([1, expect.stringContaining("wall.html: The page is a bot check"), 16]);
  expect(rows[8]).toEqual({
    name: "Assam",
    price: { text: "£4.20", amount: "4.20", currency: "GBP" },
    _page: shop.url,
  });
});

it("does not write a wrapper over the page", async () => {
  const { run, folder } = await learned();
  expect(await run("learn", "teas.html", "--out", "teas.html")).toMatchObject({ status: 2 });
  expect(readFileSync(join(folder, "teas.html"), "utf8")).toBe(cards());
});

it("keeps a page's control characters and formulas as text", async () => {
  const { run } = await learned({ ...TEAS, "Red\u001b[31m\u009b tea\u202e": "£1.10", "=SUM(A1:A9)": "£2.20" });
  const printed = async (format) => (await run("extract", "teas.json", "teas.html", "--format", format)).out;
  const [table, json, csv] = [await printed("table"), await printed("json"), await printed("csv")];

  for (const text of [table, json, csv]) {
    expect(text).toContain("[31m");
    expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  }
  expect(JSON.parse(json).at(-1).name).toBe("=SUM(A1:A9)");
  expect(csv).toMatch(/^name,price,price_currency\nAssam,4.20,GBP\n.*\n'=SUM\(A1:A9\),2.20,GBP\n$/s);
});

it("wraps between words, keeping the indent, and a command in one piece", () => {
  expect(wrapped('short\n  one two three four "wrapwatch show teas" five', 16).split("\n")).toEqual([
    "short",
    "  one two three",
    "  four",
    '  "wrapwatch show teas"',
    "  five",
  ]);
});
