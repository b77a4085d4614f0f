import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { diffRows } from "../../shared/rows/diff.ts";
import { inferKey, layoutOf } from "../../shared/rows/key.ts";
import { pairRows } from "../../shared/rows/pair.ts";
import { parseMoney } from "../../shared/values/money.ts";

const fields = [
  { name: "name", type: "text" },
  { name: "price", type: "money" },
  { name: "link", type: "link" },
];
const rowOf = (line) => {
  const [name, price, link] = line.split("|");
  return { name, price: parseMoney(price), link: link ? `https://shop.example${link}` : null };
};

function diff(before, after, { key = ["name"], redesigned = false } = {}) {
  const layout = layoutOf(fields, key);
  const step = (tracked, rows) =>
    diffRows(
      tracked,
      rows,
      pairRows(
        tracked.map(({ row }) => row),
        rows,
        layout,
        "key",
        redesigned,
      ),
      layout,
      redesigned,
    );
  const first = step([], before.map(rowOf));
  const { rows, differences } = step(first.rows, after.map(rowOf));
  return {
    ids: [first.rows, rows].map((list) => list.map(({ id }) => id)),
    rows,
    differences,
    told: differences.map(({ kind, before: old, after: row }) => `${kind} ${(row ?? old).name}`),
  };
}

describe("the diff", () => {
  it("sees no change in order, spacing, the spelling of a price or tracking parameters", () => {
    expect(
      diff(["Ice Tea|1 200,00 €|/a?utm_source=x", "B|€2|/b"], ["B|2,00 €|/b", "Ice  Tea|1.200 €|/a?utm_source=y"]).told,
    ).toEqual([]);
  });

  it("sees two changes when two rows swap prices", () => {
    expect(diff(["A|€1", "B|€2"], ["A|€2", "B|€1"]).told).toEqual(["changed A", "changed B"]);
  });

  it("sees a change of currency", () => {
    expect(diff(["A|€1"], ["A|£1"], { redesigned: true }).told).toEqual(["changed A"]);
  });

  it("keeps all rows that share a key, and pairs each with its own", () => {
    const { told, rows, differences } = diff(["A|€1", "A|€5"], ["A|€4", "A|€1", "A|€9"]);
    expect([told, rows.length, differences[0].before.price.amount]).toEqual([["changed A", "added A"], 3, "5"]);
  });

  it("keeps a second copy of a row, and takes it for no news", () => {
    expect(diff(["A|€1", "B|€2"], ["A|€1", "B|€2", "A|€1"])).toMatchObject({ told: [], rows: { length: 3 } });
  });

  it("tells only the change of a row whose copy comes or goes with it", () => {
    expect(diff(["A|€1", "A|€1", "B|€2"], ["A|€3", "B|€2"]).told).toEqual(["changed A"]);
    expect(diff(["A|€1", "B|€2"], ["A|€3", "A|€3", "B|€2"]).told).toEqual(["changed A"]);
  });

  it.each([["name"], ["link"]])("sees no change in a badge for what is new, by %s", (key) => {
    const after = ["Loft|€1|/1", "Attic|€2|/2", "Barn (new)|€3|/3"];
    expect(diff(["NEU Loft|€1|/1", "Attic|€2|/2", "Barn|€3|/3"], after, { key: [key] }).told).toEqual([]);
  });

  it("keeps each row's identity when all keys are respelled, and reports the real change once", () => {
    const { told, ids } = diff(["ROGLIČ|€1", "POGAČAR|€2", "NOVAK|€3"], ["Roglic|€1", "Pogacar|€7", "Novak|€3"]);
    expect([told, ids[1]]).toEqual([["changed Pogacar"], ids[0]]);
  });

  it("keeps it when links that are the key change their form", () => {
    const { told, ids } = diff(
      ["Assam|€1|/p/101", "Sencha|€2|/p/102", "Oolong|€2|/p/103"],
      ["Assam|€1|/tea/assam", "Sencha|€2|/tea/sencha", "Mate|€2|/tea/mate"],
      { key: ["link"] },
    );
    expect([told, ids[1].slice(0, 2)]).toEqual([["added Mate", "removed Oolong"], ids[0].slice(0, 2)]);
  });

  it("takes one row that comes as a like one goes for news", () => {
    const stay = ["Sencha|€2|/2", "Oolong|€3|/3", "Mate|€3|/4"];
    expect(diff(["Assam|€1|/1", ...stay], ["Assam|€1|/9", ...stay], { key: ["link"] }).told).toEqual([
      "added Assam",
      "removed Assam",
    ]);
  });

  it("turns the rows before into the rows after", () => {
    const list = fc.uniqueArray(
      fc.tuple(fc.constantFrom(..."ABCDE"), fc.integer({ min: 1, max: 3 })).map(([name, price]) => `${name}|€${price}`),
      { maxLength: 10 },
    );
    const lineOf = ({ name, price }) => `${name}|€${price.amount}`;
    const law = fc.property(list, list, (before, after) => {
      const { differences } = diff(before, after);
      const gone = differences.flatMap((one) => (one.before ? lineOf(one.before) : []));
      const come = differences.flatMap((one) => (one.after ? lineOf(one.after) : []));
      expect([...before.filter((line) => !gone.includes(line)), ...come].sort()).toEqual(after.toSorted());
    });
    fc.assert(law, { seed: 1, numRuns: 300 });
  });
});

describe("the key", () => {
  it.each([
    [["A|€1|/1", "B|€1|/2"], ["link"]],
    [["A|€1|/all", "B|€1|/all"], ["name"]],
    [["A|€1", "A|€2", "B|€3"], ["name"]],
    [
      ["A|€1|/1", "A|€2|/2", "B|€3|/1"],
      ["link", "name"],
    ],
  ])("of %j is inferred as %j", (lines, key) => {
    expect(inferKey(lines.map(rowOf), fields)).toEqual(key);
  });

  it("must be a field", () => {
    expect(() => layoutOf(fields, ["sku"])).toThrow('The key "sku" is not a field. The fields are name, price, link.');
  });
});
