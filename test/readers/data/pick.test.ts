import { describe, expect, it } from "vitest";
import { branchAt, valueOnPath } from "../../../shared/data/branches.ts";
import { dataOf } from "../../../shared/data/decode.ts";
import { dataReader } from "../../../shared/readers/data/reader.ts";
import { OutsideRows } from "../../../shared/readers/fields/picked.ts";
import { pickingOn, rawOf } from "../../support/picking.ts";
import { page, TEAS } from "../../support/teas.ts";

const teas = Object.entries(TEAS).map(([name, price], n) => ({ name, price: Number(price.slice(1)), n }));
const json = (record, more = {}) => JSON.stringify({ shop: "Leeds", items: teas.map(record), ...more });
const PLAIN = json(({ name, price, n }) => ({ name, price, meta: { sortKey: `k${n}` } }));
const click = (...path) => ({ do: "add", at: { path } }) as const;
const correct = (column, ...path) => ({ do: "correct", column, at: { path } }) as const;

describe("a click in data", () => {
  it("adds a member that was not suggested, and one from around the records", () => {
    const { act, names, table } = pickingOn(PLAIN);
    act(click("items", 3, "meta", "sortKey"), click("shop"));
    expect([names(), table()[1]]).toEqual([["name", "price", "sort_key", "shop"], "Earl Grey|4.8|k1|Leeds"]);
  });

  it("knows an entry by its label, wherever it stands", () => {
    const specs = (n) => [
      { name: "Origin", value: `Hill ${n}` },
      { name: "Grade", value: `G${n}` },
    ];
    const { act, keepOnly, table } = pickingOn(
      json(({ name, n }) => ({ name, specs: n % 2 ? specs(n).reverse() : specs(n) })),
    );
    keepOnly("name");
    act(click("items", 1, "specs", 0, "value"));
    expect(table().slice(0, 2)).toEqual(["Assam|G0", "Earl Grey|G1"]);
  });

  it("takes no entry's own name for its label", () => {
    const { act, keepOnly, table } = pickingOn(
      json(({ name, n }) => ({ name, sellers: [{ name: `Shop ${n}`, city: `Town ${n}` }] })),
    );
    act({ do: "list", at: { path: ["items", 0] } });
    keepOnly("name");
    act(click("items", 1, "sellers", 0, "name"), click("items", 1, "sellers", 0, "city"));
    expect(table()[2]).toBe("Sencha|Shop 2|Town 2");
  });

  it("takes the very member that is clicked, though another has the same values today", () => {
    const record = (cut) => (tea) => ({ name: tea.name, price: tea.price, clubPrice: tea.price - cut });
    const { act, table, keepOnly } = pickingOn(json(record(0)));
    keepOnly("name", "price");
    act(correct("price", "items", 0, "clubPrice"));
    expect(table(json(record(1)))[2]).toBe("Sencha|6.5");
  });

  it("reads a price with its sale, and lights the amount that counts", () => {
    const text = json(({ name, price, n }) => ({ name, price, sale_price: n === 1 ? 3 : null }));
    const { act, keepOnly, table, preview } = pickingOn(text);
    keepOnly("name");
    act(click("items", 0, "price"));
    expect([table()[1], preview().rows[1].paths[1]]).toEqual(["Earl Grey|3", ["items", 1, "sale_price"]]);
  });

  it("takes a typed price to say that the data has cents", () => {
    const { act, table } = pickingOn(json(({ name, price }) => ({ name, price: Math.round(price * 100) })));
    act({ do: "correct", column: "price", at: { typed: "4.20" } });
    expect(table()[2]).toBe("Sencha|7.50");
  });

  it("offers another list, and takes it", () => {
    const shops = ["York", "Hull", "Bath"].map((name) => ({ name, phone: `0${name.length}12` }));
    const { act, table } = pickingOn(json(({ name, price }) => ({ name, price }), { shops }));
    expect(() => act(click("shops", 1, "name"))).toThrow(OutsideRows);
    act({ do: "list", at: { path: ["shops", 1] } });
    expect(table()).toEqual(["York", "Hull", "Bath"]);
  });

  it("keeps a record struck out when the column that named it is dropped", () => {
    const { act, table } = pickingOn(PLAIN);
    act(click("items", 0, "meta", "sortKey"), { do: "strike", row: 0 }, { do: "drop", column: "name" });
    expect([table().length, table()[0]]).toEqual([7, "4.8|k1"]);
  });

  it("begins again once every column is dropped", () => {
    const { act, keepOnly, table } = pickingOn(PLAIN);
    keepOnly();
    expect(table()).toEqual([]);
    act(click("items", 2, "meta", "sortKey"));
    expect(table()).toHaveLength(8);
  });

  it.each([
    [click("items", 0, "name"), 'in the column "name" already'],
    [click("items", 99, "name"), "no value at that place"],
    [click("constructor"), "no value at that place"],
    [correct("price", "items", 0, "name"), "cannot be read as a price"],
    [{ do: "retype", column: "name", type: "money" }, "can be read as a price"],
    [{ do: "add", at: { typed: "Mate" } }, "is not in the data"],
    [{ do: "add", at: { element: 1 } }, "Click a value in the data"],
  ])("says why it is refused (%#)", (action, words) => {
    expect(() => pickingOn(PLAIN).act(action)).toThrow(words);
  });
});

it.each([
  ["JSON at the top", JSON.stringify(teas.map(({ name, price }) => ({ name, price })))],
  [
    "records under ids",
    JSON.stringify(Object.fromEntries(teas.map(({ name, price, n }) => [900 + n, { name, price }]))),
  ],
  [
    "XML",
    `<feed>${teas.map(({ name, price }) => `<tea><name lang="en">${name}</name><price>${price}</price></tea>`).join("")}</feed>`,
  ],
  ["a table", `name,price\n${teas.map(({ name, price }) => `${name},${price}\n`).join("")}`],
  ["a page's script", page(`<script id="state" type="application/json">${PLAIN}</script>`)],
])("has for each cell of %s a path that the tree shows, and a click there gives the column back", (_, text) => {
  const { act, keepOnly, preview, table } = pickingOn(text, "data");
  keepOnly("name", "price");
  const [before, paths, data] = [table(), preview().rows[2].paths, dataOf(rawOf(text))];
  expect(paths.map((path) => String(valueOnPath(data, path)))).toEqual(["Sencha", "7.5"]);
  for (const path of paths)
    for (const [at, step] of path.entries())
      expect(branchAt(data, path.slice(0, at), 50).twigs.map((twig) => twig.step)).toContain(step);
  keepOnly();
  act(...paths.map((path) => click(...path)));
  expect(table()).toEqual(before);
});

it("mends a wrapper whose list has moved, with one click for the names and one for the price", () => {
  const old = json(({ name, price, n }) => ({ name, price, sku: `T-${n}` }));
  const { state } = pickingOn(old);
  const known = dataReader.preview(state.wrapper, [rawOf(old)]).rows;
  const hits = teas.map(({ name, price, n }) => ({ label: name, ref: { code: `T-${n}` }, p: Math.round(price * 100) }));
  const { act, table } = pickingOn(JSON.stringify({ result: { hits } }), "data", { state, known });
  act(correct("name", "result", "hits", 1, "label"));
  expect(table()[0]).toBe("Assam||T-0");
  act(correct("price", "result", "hits", 1, "p"));
  expect(table()[0]).toBe("Assam|4.20|T-0");
});
