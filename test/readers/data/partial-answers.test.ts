import { describe, expect, it } from "vitest";
import { lines, testWorld } from "../../support/world.ts";

const NAMES = ["Assam", "Sencha", "Keemun", "Matcha", "Oolong", "Rooibos", "Thé vert"];
const teas = NAMES.map((name, at) => ({ id: 100 + at, name, price: 4.99 + at, available: at !== 2 }));
const json = (items = teas, more = {}) => JSON.stringify({ items, ...more });
const withOne = (change) => teas.map((tea, at) => (at === 3 ? change(tea) : tea));
const csv = (items = teas) => `name,price\n${items.map(({ name, price }) => `${name},${price}\n`).join("")}`;
const jsonLines = (items) => items.map((item) => JSON.stringify(item)).join("\n");
const QUIET = { added: 0, removed: 0, changed: 0 };
const EXAMPLE = { name: "Assam", price: "4.99" };

async function watched(first = json(), examples = [EXAMPLE]) {
  const t = testWorld();
  t.pages["/"] = first;
  await t.add(examples);
  return t;
}

describe("an answer that has failed in part", () => {
  const most = teas.slice(0, 5);

  it.each([
    ["a search that timed out", json(), json(most, { timed_out: true })],
    ["a failed shard", json(), json(most, { _shards: { total: 5, failed: 1 } })],
    ["a flag among what it says of itself", json(), json(most, { meta: { incompleteResults: true } })],
    ["a warning", json(), json(most, { warnings: ["The results are incomplete"] })],
    ["a null for a record", json(), json(withOne(() => null))],
    ["an error for a record", json(), json(withOne(({ id }) => ({ id, error: "Lookup failed" })))],
    ["a record without its name", json(), json(withOne((tea) => ({ ...tea, name: null })))],
    ["an error after its last line", jsonLines(teas), jsonLines([...most, { error: "Aborted" }])],
    ["an error after a table", csv(), `${csv(most)}Fatal error: out of memory\n`],
  ])("removes no row for %s", async (_, first, next) => {
    const t = await watched(first);
    expect(await t.check(next)).toMatchObject({ status: "unavailable", ...QUIET });
  });

  it("believes empty entries that last", async () => {
    const t = await watched();
    await t.check(json(withOne(() => null)));
    for (let day = 0; day < 4; day++) {
      t.clock.advance(86_400_000);
      await t.check();
    }
    expect(await t.rows()).toHaveLength(teas.length - 1);
  });

  it("reports a removal from a list that always has an empty entry", async () => {
    const t = await watched(json([...teas, null], { timed_out: false }));
    expect(await t.check(json([...teas.slice(1), null]))).toMatchObject({ status: "ok", removed: 1 });
  });

  it.each([
    ["a null beside an error", null, { errors: [{ message: "No prices just now" }] }],
    ["-1", -1, {}],
  ])("keeps the known price for %s", async (_, price, more) => {
    const t = await watched();
    const items = withOne((tea) => ({ ...tea, price }));
    expect(await t.check(json(items, more))).toMatchObject({ status: "partial", ...QUIET });
  });
});

describe("another spelling is no change", () => {
  it.each([
    ["single precision", json(), json(teas.map((tea) => ({ ...tea, price: Math.fround(tea.price) })))],
    ["Windows-1252", csv(), Buffer.from(csv(), "latin1")],
    ["comments around JSON", json(), `/* made today */\n// by us\n${json()}\n<!-- cached -->`],
    ["a Markdown fence", json(), `\`\`\`json\n${json()}\n\`\`\`\n`],
  ])("%s", async (_, first, next) => {
    const t = await watched(first);
    expect(await t.check(next)).toMatchObject({ status: "ok", ...QUIET });
  });

  it("a flag of stock as a letter", async () => {
    const t = await watched(json(), [{ ...EXAMPLE, stock: "in stock" }]);
    const lettered = teas.map((tea) => ({ ...tea, available: tea.available ? "Y" : "N" }));
    expect(await t.check(json(lettered))).toMatchObject({ status: "ok", ...QUIET });
  });

  it("the same moment in another zone", async () => {
    const at = (time) => json(teas.map((tea) => ({ ...tea, time })));
    const t = await watched(at("2029-05-01T10:00:00Z"), [{ ...EXAMPLE, time: "2029-05-01T10:00:00Z" }]);
    expect(await t.check(at("Tue, 01 May 2029 12:00:00 +0200"))).toMatchObject({ status: "ok", ...QUIET });
    expect(await t.check(at("2029-05-01T10:00:00+02:00"))).toMatchObject({ changed: teas.length });
  });
});

it.each([
  [{ label: "Spring" }, "Matcha|6.5"],
  [{ active: false }, "Matcha|7.99"],
  [{ code: "SPRING" }, "Matcha|7.99"],
  [{ ends_at: "2001-01-01" }, "Matcha|7.99"],
])("reads the price in a promotion with %j as %s", async (terms, line) => {
  const t = await watched();
  await t.check(json(withOne((tea) => ({ ...tea, promotion: { price: 6.5, ...terms } }))));
  expect(lines(await t.rows())).toContain(line);
});

it("does not miss the second entry of a feed that began with one", async () => {
  const entry = (n) => `<item><title>Post ${n}</title><link>/n/${n}</link><guid>n${n}</guid></item>`;
  const feed = (...posts) =>
    `<rss><channel><title>News</title><link>https://shop.example</link>${posts.map(entry).join("")}</channel></rss>`;
  const t = await watched(feed(1), []);
  const { status, added } = await t.check(feed(1, 2));
  expect(status === "broken" || added === 1).toBe(true);
});
