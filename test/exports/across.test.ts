import { text } from "node:stream/consumers";
import { describe, expect, it } from "vitest";
import { column } from "../../shared/exports/formats/columns.ts";
import { stacked } from "../../shared/exports/formats/stacked.ts";
import { exportAcross } from "../../shared/exports/stream.ts";
import { selectWatches } from "../../shared/history/select.ts";
import { BACKENDS } from "../support/backends.ts";
import { cards, TEAS } from "../support/teas.ts";
import { ORIGIN, testWorld, withWatch } from "../support/world.ts";

const COFFEES = { Arabica: "9,50 €", Robusta: "7,20 €", Liberica: "12,00 €", Excelsa: "11,40 €" };

describe.each(BACKENDS)("one export across watches on %s", (_, open) => {
  it("names each record's watch, keeps its currency, and marks rows that are old", async () => {
    const t = await withWatch({ name: "teas" }, testWorld(await open()));
    t.pages["/coffee"] = cards(COFFEES);
    const examples = ["Arabica", "Robusta"].map((bean) => ({ bean, Price: COFFEES[bean] }));
    await t.add(examples, { name: "coffees", urls: [`${ORIGIN}/coffee`] });
    await t.check(cards({ ...TEAS, Sencha: "£6.50" }), "teas");
    t.pages["/coffee"] = 503;
    await t.check(undefined, "coffees");
    const linesOf = async (data) => {
      const watches = await selectWatches(t.world, { all: true });
      const { bytes } = await exportAcross(t.world, watches, { data, format: "csv", dialect: "plain" });
      return (await text(bytes)).trim().split("\n");
    };
    const [rows, changes, prices] = [await linesOf("rows"), await linesOf("changes"), await linesOf("prices")];

    expect([rows[0], rows[1], rows[5], rows.length]).toEqual([
      "watch,bean,name,Price,Price_currency,_page,_unsure,_stale",
      `coffees,Arabica,,9.50,EUR,${ORIGIN}/coffee,,yes`,
      `teas,,Assam,4.20,GBP,${ORIGIN}/,,`,
      13,
    ]);
    expect(changes).toEqual([
      expect.stringMatching(/^watch,change_id,.*,before_bean,before_name,before_Price,.*,page$/),
      expect.stringMatching(/^teas,.*,Sencha,7.50,GBP,,Sencha,6.50,GBP,/),
    ]);
    expect([prices[0], prices.length]).toEqual([
      "watch,row_id,row_key,title,seen_at,kind,Price,Price_currency,page",
      14,
    ]);
  });
});

it("gives columns of one name and different types a column each, and converts nothing", async () => {
  const table = (...cells) => ({
    columns: cells.map(([name, type, value]) => column(name, () => value, type)),
    async *items() {
      yield {};
    },
  });
  const { columns, items } = stacked([
    table(["price", "text", "on request"], ["page", "text", "a"]),
    table(["price", "decimal", "4.20"], ["Size", "number", 2], ["size", "number", 3], ["page", "text", "b"]),
  ]);
  const records = [];
  for await (const item of items())
    records.push(Object.fromEntries(columns.map(({ name, cell }) => [name, cell(item)])));

  expect(records).toEqual([
    { price_text: "on request", price: null, Size: null, size_2: null, page: "a" },
    { price_text: null, price: "4.20", Size: 2, size_2: 3, page: "b" },
  ]);
});
