import { expect, it } from "vitest";
import { commandLine, EXAMPLE_FLAGS } from "../support/command.ts";
import { startShop } from "../support/shop.ts";
import { cards, product, TEAS } from "../support/teas.ts";

it("marks an unsure value in checks, rows and exports, explains it, and settles it with one teach", async () => {
  const [shop, { run, records }] = [await startShop(), commandLine()];
  await run("add", "teas", shop.url, ...EXAMPLE_FLAGS, "--delay", "0");
  shop.pages["/teas"] = cards({ ...TEAS, Sencha: "£7.00</p><p>Kettle Circle £6.00" });

  const checked = await run("check", "teas", "--json");
  expect([checked.status, JSON.parse(checked.out)]).toMatchObject([1, { status: "partial", unsure: 1, changed: 0 }]);
  expect((await records("rows", "teas")).filter((row) => row._unsure)).toMatchObject([
    { name: "Sencha", price: { amount: "7.50" }, _unsure: ["price"] },
  ]);
  expect((await run("rows", "teas", "--format", "csv")).out).toMatch(/_unsure[\s\S]*Sencha.*,price/);
  expect((await run("export", "teas", "--out", "-", "--format", "jsonl")).out).toContain('"_unsure":"price"');
  expect((await run("check", "teas", "--explain")).out).toMatch(/Kettle Circle £6.00 +not understood/);

  expect((await run("teach", "teas", "--accept", "--yes")).status).toBe(0);
  expect(await records("check", "teas")).toMatchObject([{ status: "ok", unsure: 0 }]);
  expect((await run("rows", "teas", "--format", "csv")).out).not.toContain("_unsure");
});

it("explains a product's amounts, and takes the meaning of a bare $ from --currency", async () => {
  const [shop, { run, records }] = [await startShop(), commandLine()];
  shop.pages["/teas"] = product("Assam", "<s>$9.00</s> $7.00").replace("en-GB", "en");
  const flags = [shop.url, "--delay", "0"];
  expect((await run("offers", ...flags, "--explain")).out).toMatch(/\$9.00 +former +it is struck through/);
  expect(await records("offers", ...flags)).toMatchObject([{ price: { currency: null } }]);
  expect(await records("offers", ...flags, "--currency", "cad")).toMatchObject([{ price: { currency: "CAD" } }]);
});
