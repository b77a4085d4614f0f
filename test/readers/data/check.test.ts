import { describe, expect, it } from "vitest";
import { checkNow } from "../../../shared/app/check.ts";
import { beforeChecking } from "../../../shared/app/explain.ts";
import { applyTeaching, proposeTeaching } from "../../../shared/app/teach.ts";
import { collect } from "../../../shared/streams.ts";
import { BACKENDS } from "../../support/backends.ts";
import { EXAMPLES, page, TEAS, WALL } from "../../support/teas.ts";
import { lines, testWorld } from "../../support/world.ts";

const teas = Object.entries(TEAS).map(([name, price], at) => ({ id: 100 + at, name, price: Number(price.slice(1)) }));
const json = (items = teas, more = {}) => JSON.stringify({ items, ...more });
const each = (change) => teas.map((tea, at) => ({ ...tea, ...change(tea, at) }));
const QUIET = { added: 0, removed: 0, changed: 0 };

async function watched(first = json(), backend?) {
  const t = testWorld(backend);
  t.pages["/"] = first;
  await t.add(EXAMPLES);
  return t;
}

const teach = async (t, request) =>
  applyTeaching(t.world, await proposeTeaching(t.world, "w", { examples: [], notRows: [], ...request }));

it.each(BACKENDS)("tells what came, went and changed, through a new shape, on %s", async (_, open) => {
  const t = await watched(json(), await open());
  const next = [...teas.slice(2), { ...teas[1], price: 3.99 }, { id: 1, name: "Keemun", price: 6 }];
  const edges = next.map(({ name, price }) => ({ node: { label: name, cost: { minor: Math.round(price * 100) } } }));
  expect(await t.check(JSON.stringify({ data: { edges } }))).toMatchObject({
    status: "repaired",
    added: 1,
    removed: 1,
    changed: 1,
  });
  expect(lines(await t.rows())).toContain("Earl Grey|3.99 GBP");
});

describe("repairs without news", () => {
  it.each([
    ["cents under the same key", json(each(({ price }) => ({ price: Math.round(price * 100) })))],
    ["two keys that swap", json(each(({ id, name }) => ({ id: name, name: `T${id}` })))],
    ["a list that is split", json(teas.slice(2), { featured: teas.slice(0, 2) })],
    [
      "one row whose price has another form",
      json(each(({ price }, at) => (at ? {} : { price: undefined, range: { min: price } }))),
    ],
    [
      "a move to XML",
      `<feed>${teas.map(({ name, price }) => `<tea cost="${price}"><n>${name}</n></tea>`).join("")}</feed>`,
    ],
    ["a move to a table", teas.map(({ name, price }) => `${name};${String(price).replace(".", ",")}\n`).join("")],
  ])("%s", async (_, next) => {
    const t = await watched();
    expect(await t.check(next)).toMatchObject({ status: "repaired", rows: 8, ...QUIET });
    expect(await t.check()).toMatchObject({ status: "ok", ...QUIET });
  });
});

describe("removes nothing", () => {
  it.each([
    ["an error", '{"error":"Rate limit"}', /Rate limit/],
    ["an error beside a part", json(teas.slice(0, 6), { errors: [{ message: "Shard down" }] }), /Shard down/],
    ["another answer", '{"message":"Back soon"}', /no list in "items"/],
    ["an empty array", json([]), /empty/],
    ["suggestions", json([], { suggestions: teas.slice(0, 3) }), /empty/],
    ["a cut body", json().slice(0, 150), /cut short/],
    ["a page", page("<h1>Oops</h1>"), /web page/],
    ["a wall", WALL, /bot check/],
  ])("for %s", async (_, next, said) => {
    const t = await watched();
    expect(await t.check(next)).toMatchObject({ status: "unavailable", rows: 8, reason: expect.stringMatching(said) });
    expect(await t.check(json())).toMatchObject({ status: "ok", ...QUIET });
  });

  it("for a row that has moved to a list that was there before", async () => {
    const t = await watched(json(teas, { featured: [{ name: "Gift box", price: 20 }] }));
    expect(await t.check(json(teas.slice(1), { featured: [teas[0]] }))).toMatchObject({
      status: "ok",
      rows: 8,
      ...QUIET,
    });
    expect(await t.check(json(teas.slice(1), { expired: [teas[0]] }))).toMatchObject({ status: "ok", removed: 1 });
  });

  it("for a table that is cut in its last cell", async () => {
    const table = `name,price\n${teas.map(({ name, price }) => `${name},${price.toFixed(2)}\n`).join("")}`;
    const t = await watched(table);
    expect(await t.check(table.replace(/(?<=Oolong,9).*/s, ""))).toMatchObject({ status: "unavailable", ...QUIET });
  });
});

it("believes an empty list after three days, and an error never", async () => {
  for (const [answer, removed] of [
    [json([]), 8],
    ['{"error":"Down"}', 0],
  ]) {
    const t = await watched();
    for (let day = 0; day < 5; day++) {
      await t.check(answer);
      t.clock.advance(86_400_000);
    }
    expect(await t.changes()).toHaveLength(removed);
  }
});

it("lets a sale on everything through, and not another currency or tax", async () => {
  const t = await watched(json(teas, { currency: "GBP", taxIncluded: true }));
  const times = (rate) => each(({ price }) => ({ price: Math.round(price * rate * 100) / 100 }));
  expect(await t.check(json(times(1.17), { currency: "EUR", taxIncluded: true }))).toMatchObject({
    status: "partial",
    ...QUIET,
  });
  expect(await t.check(json(times(1 / 1.2), { currency: "GBP", taxIncluded: false }))).toMatchObject({
    status: "partial",
    ...QUIET,
  });
  const sale = times(0.5).map((tea, at) => ({ ...tea, old_price: teas[at].price }));
  expect(await t.check(json(sale, { currency: "GBP", taxIncluded: true }))).toMatchObject({ status: "ok", changed: 8 });
});

it.each([0, 420])("keeps a price that turns to %d unsure, until it is accepted", async (price) => {
  const t = await watched();
  expect(await t.check(json(each((_, at) => (at ? {} : { price }))))).toMatchObject({
    status: "partial",
    unsure: 1,
    ...QUIET,
  });
  await teach(t, { accept: true });
  expect(await t.check()).toMatchObject({ status: "ok" });
  expect(lines(await t.rows())).toContain(`Assam|${price} GBP`);
});

it("is taught another price, and a record that is no row, without news", async () => {
  const t = await watched(json(each(({ price }) => ({ tin: price + 10 }))));
  await teach(t, { examples: [{ Name: "Assam", price: "14.20" }], notRows: [{ name: "Matcha" }] });
  expect(await t.check()).toMatchObject({ status: "ok", rows: 7, ...QUIET });
  expect(lines(await t.rows())).toContain("Sencha|17.5 GBP");
  expect(await t.changes()).toEqual([]);
});

it("follows one thing as one row", async () => {
  const t = testWorld();
  t.pages["/"] = '{"quote":{"symbol":"TEA","last":41.5,"previous":40}}';
  await t.add([{ value: "41.5" }]);
  expect(await t.check('{"quote":{"symbol":"TEA","last":42,"previous":41.5}}')).toMatchObject({
    status: "ok",
    ...QUIET,
    changed: 1,
  });
});

it("repairs the data of a page that shows nothing", async () => {
  const shell = (data) =>
    `<!doctype html><html><body><div id="root"></div><script>window.state = ${data}</script></body></html>`;
  const t = await watched(shell(json()));
  expect(await t.check(shell(JSON.stringify({ search: { hits: teas } })))).toMatchObject({
    status: "repaired",
    ...QUIET,
  });
});

it("explains which amount of a record is its price", async () => {
  const t = await watched();
  const explain = await beforeChecking(t.world, "w");
  t.pages["/"] = json(each((_, at) => (at === 3 ? { salePrice: 5, shippingPrice: 2 } : {})));
  const [explanation] = await collect(explain((await checkNow(t.world, "w")).checks));
  expect(explanation.amounts.slice(0, 3).map(({ text, role, why }) => [text, role, why])).toEqual([
    ["5 GBP", "price", "it stands in salePrice"],
    [String(teas[3].price), "not read", "it stands in price"],
    ["2", "not read", "it stands in shippingPrice"],
  ]);
});
