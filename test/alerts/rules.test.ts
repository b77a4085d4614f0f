import { describe, expect, it } from "vitest";
import { newsOf } from "../../shared/alerts/messages/lines.ts";
import { applyRule } from "../../shared/alerts/rules/apply.ts";

import { parseRule } from "../../shared/alerts/rules/parse.ts";
import { everyChange } from "../../shared/alerts/rules/rule.ts";
import { parseMoney } from "../../shared/values/money.ts";

const text = (name) => ({ name, type: "text" });
const money = (name) => ({ name, type: "money" });
const WORDS = {
  fields: [text("name"), money("price"), text("stock"), text("living area"), { name: "link", type: "link" }],
  prices: ["price"],
  key: ["name"],
  ignore: [],
  newOnly: false,
  silenceIsStock: true,
  isUntyped: false,
};

function rowOf(state) {
  if (state === null) return null;
  const { price = "£10", ...rest } = typeof state === "string" ? { price: state } : state;
  return { name: "Oolong tea", stock: null, "living area": null, price: price && parseMoney(price), ...rest };
}

/** Takes one row through its states, a check apart, and gives the checks at which the rule fires. */
function firings(rule, states, words = {}) {
  const parsed = parseRule(rule, { ...WORDS, ...words });
  let marks = {};
  return states.flatMap((state, atMs) => {
    const [before, after] = [rowOf(states[Math.max(0, atMs - 1)]), rowOf(state)];
    const kind = before ? (after ? "changed" : "removed") : "added";
    const differences = JSON.stringify(before) === JSON.stringify(after) ? [] : [{ kind, rowId: "r", before, after }];
    const rows = after ? [{ id: "r", row: after }] : [];
    const earlier = states.slice(0, atMs).map(rowOf).filter(Boolean);
    const past = {
      away: before ? undefined : earlier.at(-1),
      prices: new Map([["price", earlier.flatMap(({ price }) => price ?? [])]]),
    };
    const result = applyRule(parsed, marks, { differences, rows, pasts: new Map([["r", past]]), atMs, calmMs: 3 });
    marks = JSON.parse(JSON.stringify(result.marks));
    return result.hits.map(() => atMs);
  });
}

const stocks = (...texts) => texts.map((stock) => ({ stock }));
const areas = (...texts) => texts.flatMap((area) => [null, { "living area": area }, null, null, null, null]);

it.each([
  ["new", [null, "£5", "£4", null], [1]],
  ["a removed row", [null, "£5", "£4", null], [3]],
  ["changed", [null, "£5", "£4", null], [2]],
  ["Stock changes", ["£5", "£4", { price: "£4", stock: "Low" }], [2]],
  ["price below 20", ["£25", "£20", "£18", "£19", "£18.50", "£17", "£26", "£19"], [2, 5, 7]],
  ["price<=20", ["£25", "£20"], [1]],
  ["price drops below £19,99", [null, "£19.98"], [1]],
  ["price under 1,000", ["£1200", "£999"], [1]],
  ["price under 250k", ["£260,000", "£249,000"], [1]],
  ["price above 20", ["£15", "£21", "£22", "£10", "£30"], [1, 4]],
  ["price down 10%", ["£4.20", "£3.78", "£3.70"], [1]],
  ["price down by 10 %", ["£100", "£96", "£92", "£89", "£85", "£120", "£107"], [3, 6]],
  ["price down 10%", ["£100", { price: null }, "£80"], [2]],
  ["when it gets cheaper", ["£5", "£6", "£5.99"], [2]],
  ["The price drops by 10%", ["£5", "£4.90", "£4"], [2]],
  ["it is back in stock", stocks("Sold out", "In stock"), [1]],
  ["new if name contains ‘oolong’", [null, "£5"], [1]],
  ["new if name contains „green“ or «oolong tea»", [null, "£5"], [1]],
  ["new if living area at least 50 m²", areas("73,5 qm", "49 qm", "60 sq. m", "500 sq ft"), [1, 13]],
  ["new if living area at least 50 m²", areas("600 sq ft", "530 sq ft", "2 beds, 1,200 ft²", "600 km"), [1, 13]],
  ["new if living area below 600 sq ft", areas("50 m²", "60 m²"), [1]],
  ["price drops", ["£5", "£6", "£5.99"], [2]],
  ["price up 50%", ["£4", "£5", "£6"], [2]],
  ["lowest price", ["£10", "£12", "£11", "£10", "£9", "£15", "£9.50", null, "£8"], [4, 8]],
  ["lowest so far", [null, "£10", "£9"], [2]],
  ["price lowest ever", ["£10", { price: null }, "£9"], [2]],
  ["back in stock", stocks("In stock", "Sold out", "Pre-order", "In stock", "Only 2 left"), [3]],
  ["stock is back in stock", stocks("Ausverkauft", null), [1]],
  ["back in stock", stocks("0 in stock", "10 in stock"), [1]],
  ["back in stock", stocks("Reserved", "Preserved"), [1]],
  ["back in stock", stocks("true", "No", "false", "Yes"), [3]],
  ["sold out", stocks(null, "Currently unavailable"), [1]],
  ["stock is sold out", stocks(null, "Currently unavailable", "Sold Out"), [1]],
  ["stock is in stock", stocks("OutOfStock", "LimitedAvailability"), [1]],
  ["not in stock", stocks("InStock", "SoldOut"), [1]],
  ["price down if not sold out", ["£5", { price: "£4", stock: "Sold out" }, "£3"], [2]],
  ["price between £10 and £20 and in stock", ["£25", "£20", "£9", "£10"], [1, 3]],
  ["new if living area is 80", areas("80 m²", "180 m²"), [1]],
  ["new if living area at least 800 sq ft", areas("2 beds, 900 sq ft", "700 sq ft"), [1]],
  ["new if living area is not empty", areas("80 m²", null), [1]],
  ["new if name contains tea", [null, { name: "White apple" }, null, { name: "Greentea" }], [3]],
  ["new if name contains 128gb", [null, { name: "Phone (128 GB)" }], [1]],
  ["price below 20 and in stock", [{ price: "£25" }, { stock: "Sold out" }, { stock: null }], [2]],
  ["price down if name contains OOLONG or sencha", ["£5", "£4"], [1]],
  ["price down if name excludes oolong", ["£5", "£4"], []],
  ['new if name contains "salt and pepper"', [null, { name: "Salt and Pepper" }, null, { name: "Salt" }], [1]],
  ["new with living_area > 80", areas("89 m²", "79,5 m²", "1.200 m²", "n/a"), [1, 13]],
  ["new where living area at least 80 m2", areas("2 rooms · 89 m²", "90 ft² · 8 m²"), [1]],
])("%s, over %j", (rule, states, expected) => {
  expect(firings(rule, states)).toEqual(expected);
});

it.each([
  ["price below 20", ["below 20", "when price dropped below 20", "price is lower than 20", "< 20"]],
  ["price at most 20", ["price ≤ 20", "price up to 20", "price is 20 or less", "price is not above 20"]],
  ["price down 10%", ["down 10%", "price drop > 10%", "price decreases by more than 10%", "price has dropped 10%"]],
  ["price up", ["price increase", "price went up"]],
  ["lowest price", ["all-time low", "lowest-price"]],
  ["back in stock", ["in stock again", "restock", "is back in stock"]],
  ["sold out", ["goes out of stock", "out-of-stock"]],
  ["removed", ["product removed", "deleted"]],
  ["changed", ["any field changed", "has changed"]],
  ["new if living area above 80", ["new listing when living area is greater than 80"]],
  ["new if living area at least 80", ["new if living area is 80 or more"]],
  ["new if name is not tea", ["new if name != tea"]],
  ["new if name contains tea or mate", ["new if name contains tea, mate"]],
  ["new if name contains tea and name excludes green", ["new if name contains tea but name not contains green"]],
])("reads other wordings as %s", (usual, others) => {
  for (const text of others) expect(parseRule(text, WORDS)).toEqual({ ...parseRule(usual, WORDS), text });
});

it("takes stock for an offer's availability", () => {
  const words = { ...WORDS, fields: [text("name"), text("availability")] };
  expect(parseRule("stock changed", words).trigger).toMatchObject({ fields: [{ name: "availability" }] });
});

it("takes an offer that does not say for unknown, and remembers what it said last", () => {
  const states = stocks(null, "InStock", "OutOfStock", null, "PreOrder", null, "LimitedAvailability");
  expect(firings("back in stock", states, { silenceIsStock: false })).toEqual([6]);
});

it.each([
  ["price below 20 EUR", ["£25", "£15", "€15"], [2]],
  ["price below $20", ["$25", "$15", "£5"], [1]],
  ["price below 20", ["£25", "€19"], []],
  ["price down 10%", ["£25", "€19", "€10"], [2]],
  ["lowest price", ["£25", "€19", "£24"], [2]],
])("never compares two currencies: %s", (rule, states, expected) => {
  expect(firings(rule, states)).toEqual(expected);
});

describe("a value that flaps", () => {
  const flapping = ["£9", "£8", "£9", "£8", "£9", "£8", "£9"];

  it("is told three times, and again where it comes to rest if that is news", () => {
    expect(firings("any change", [...flapping, "£9", "£9", "£9", "£9"])).toEqual([1, 2, 3, 9]);
    expect(firings("any change", [...flapping, "£8", "£8", "£8", "£8", "£8"])).toEqual([1, 2, 3]);
  });

  it("is told at once when it takes a third value", () => {
    expect(firings("price below 8.50", [...flapping, "£7"])).toEqual([1, 3, 7]);
  });

  it("is damped while another field changes at every check", () => {
    const states = flapping.map((price, at) => ({ price, stock: `${at + 1} left` }));
    expect(firings("price changed", states)).toEqual([1, 2, 3]);
  });

  it("is not one that changes slowly", () => {
    const slow = flapping.flatMap((price) => [price, price, price]);
    expect(firings("price changed", slow)).toHaveLength(6);
  });
});

it("takes price for the only current price, whatever it is called", () => {
  const words = { ...WORDS, fields: [text("name"), money("cost"), money("was")], prices: ["cost"] };
  expect(parseRule("price down", words).trigger).toMatchObject({ field: "cost" });
  expect(() => parseRule("price down", { ...words, prices: ["cost", "was"] })).toThrow("could be cost or was");
});

it.each([
  ["cost below 5", {}, 'no field "cost". The fields are name, price'],
  ["new if colour is red", {}, 'no field "colour"'],
  ["price below cheap", {}, "not an amount"],
  ["price below 20%", {}, "not an amount"],
  ["price below 20 or new", {}, "a rule of its own"],
  ["price below 5 or back in stock", {}, 'each of "price below 5" and "back in stock"'],
  ["new if name contains tea or price below 5", {}, "joins texts, not conditions"],
  ["new if name contains tea but not green", {}, "is not understood"],
  ["price below 1.299", {}, "could be 1299 or 1.299"],
  ["price down 5", {}, "is not understood"],
  ["", {}, "is not understood"],
  ["price is 20", {}, "compared with below"],
  ["new and removed", {}, "two things"],
  ["link above 3", {}, "is a link"],
  ["lowest name", {}, "not a price"],
  ["removed", { newOnly: true }, "no removals"],
  ["price below 5", { ignore: ["price"] }, "are ignored"],
  ["back in stock", { fields: [text("name"), money("price")] }, "No field says"],
  ["new ".repeat(200), {}, "at most 500"],
])("refuses %s", (rule, words, message) => {
  expect(() => parseRule(rule, { ...WORDS, ...words })).toThrow(message);
});

it("puts the deepest cuts first, and counts what it has no room for", () => {
  const hit = (name, before, after) => ({
    difference: {
      kind: before ? "changed" : "added",
      rowId: name,
      before: before && rowOf({ name, price: before }),
      after: rowOf({ name, price: after, link: name === "deep" ? "https://shop.example/deep" : "javascript:x" }),
    },
  });
  const rises = Array.from({ length: 60 }, (_, at) => hit(`rise ${at}`, "£10", "£11"));
  const hits = [...rises, hit("new", null, "£1"), hit("slight", "£10", "£9"), hit("deep", "£7.50", "£5.95")];
  const origin = { ...WORDS, watch: "w", url: "https://shop.example/" };
  const { lines, more } = newsOf([{ rule: everyChange(WORDS), hits }], origin);
  expect([lines.slice(0, 4).map(({ title }) => title), more]).toEqual([["deep", "slight", "new", "rise 0"], 13]);
  expect(lines[0].moves).toEqual([{ field: "price", before: "£7.50", after: "£5.95", percent: -20.7 }]);
  expect([lines[0].url, lines[1].url]).toEqual(["https://shop.example/deep", origin.url]);
});

it("reads true and false by the name of their field", () => {
  const firingsOf = (name) =>
    firings("sold out", [{ [name]: "false" }, { [name]: "true" }, { [name]: "false" }], {
      fields: [text("name"), money("price"), text(name)],
    });
  expect(["available", "isOutOfStock", "sold_out", "featured"].map(firingsOf)).toEqual([[2], [1], [1], []]);
});
