import { describe, expect, it } from "vitest";
import { READERS, readerFor } from "../../shared/readers/readers.ts";
import { shapeOf } from "../../shared/readers/traits.ts";
import { textOf } from "../../shared/values/value.ts";
import { paragraphs, sitePage, TERMS } from "../support/prose.ts";
import { itemOf, LAYOUTS, productPage } from "../support/sitemap-shop.ts";
import { cards, EXAMPLES, page, product, TEAS, WALL } from "../support/teas.ts";
import { ORIGIN, testWorld } from "../support/world.ts";

const sold = (markup) => (price) => productPage({ ...itemOf(1), price, markup }, LAYOUTS.usual);

const teasAt = (price) => Object.entries({ ...TEAS, Assam: `£${price}` }).map(([name, price]) => ({ name, price }));
const asXml = ({ name, price }) => `<tea><name>${name}</name><price>${price}</price></tea>`;
const AS_DATA = {
  JSON: (teas) => JSON.stringify({ teas }),
  XML: (teas) => `<?xml version="1.0"?><teas>${teas.map(asXml).join("")}</teas>`,
  CSV: (teas) => `name,price\n${teas.map(({ name, price }) => `${name},${price}\n`).join("")}`,
  "a page's scripts": (teas) => page(`<div></div><script>window.state = ${JSON.stringify({ teas })}</script>`),
};

/** Every way to watch a page. Each shows one thing at the price that it is given. */
const WAYS = [
  {
    name: "a listing",
    reader: "examples",
    teaching: { examples: EXAMPLES },
    at: (price) => cards({ ...TEAS, Assam: `£${price}` }),
  },
  {
    name: "a detail page",
    reader: "examples",
    teaching: { examples: [{ name: "Assam", price: "£14.20" }] },
    at: (price) => product("Assam", `£${price}`),
  },
  { name: "offers with markup", reader: "offers", teaching: {}, at: sold(undefined) },
  { name: "offers without markup", reader: "offers", teaching: {}, at: sold(false) },
  ...Object.entries(AS_DATA).map(([name, written]) => ({
    name,
    reader: "data",
    teaching: { examples: EXAMPLES },
    at: (price) => written(teasAt(price)),
  })),

  {
    name: "prose",
    reader: "text",
    teaching: {},
    at: (price) => sitePage(paragraphs([...TERMS, `Membership costs £${price} a year, and may be ended at any time.`])),
  },
];

const raw = (html) => ({ bytes: Buffer.from(html), url: `${ORIGIN}/` });
const asStored = (value) => JSON.parse(JSON.stringify(value));

it("has a way for every reader", () => {
  expect(new Set(WAYS.map(({ reader }) => reader))).toEqual(new Set(Object.keys(READERS)));
});

describe.each(WAYS)("the reader of $name", ({ reader: name, teaching, at }) => {
  const reader = READERS[name];

  /** Everything goes through JSON, as it does through the store. */
  function learned() {
    const page = raw(at("14.20"));
    const wrapper = asStored(reader.learn([page], teaching));
    const key = reader.keyFor(reader.preview(wrapper, [page]).rows, wrapper.fields);
    const context = { wrapper, key, version: { origin: "taught" } };
    const first = reader.read(page, context);
    const known = asStored({ rows: first.rows, memory: first.memory, method: first.method, isOfOtherWrapper: false });
    return { wrapper, key, first, read: (html) => reader.read(raw(html), { ...context, known }) };
  }

  async function watched() {
    const t = testWorld();
    t.pages["/"] = at("14.20");
    await t.add([], { teaching });
    return t;
  }

  it("is chosen for its page", () => {
    expect(readerFor([raw(at("14.20"))], teaching)).toBe(name);
  });

  it("learns a wrapper whose fields are those of its rows", () => {
    const { wrapper, key, first } = learned();
    const names = wrapper.fields.map((field) => field.name);
    expect(first.kind).toBe("rows");
    expect(names).toEqual(expect.arrayContaining([...key, ...Object.keys(first.rows[0])]));
    expect(shapeOf({ reader: name }, wrapper).prices).toEqual(name === "text" ? [] : ["price"]);
    expect(reader.describe(wrapper)).toMatch(name === "text" ? /main text/ : /pattern/i);
  });

  it("gives plain data, and the same for the same page", () => {
    const { first, read } = learned();
    const again = read(at("14.20"));
    expect(structuredClone(again)).toEqual(asStored(again));
    expect(again).toEqual(read(at("14.20")));
    expect(again.rows).toEqual(first.rows);
  });

  it.each([WALL, "", "<html><body></body></html>"])("says by which rule it cannot read %j", (html) => {
    expect(learned().read(html)).toMatchObject({
      kind: expect.stringMatching(/^(unusable|broken)$/),
      reason: { rule: expect.stringMatching(/^[a-z-]+$/), evidence: expect.stringMatching(/\.$/) },
    });
  });

  it("reports a new price once", async () => {
    const t = await watched();
    expect(await t.check()).toMatchObject({ status: "ok", changed: 0 });
    expect(await t.check(at("13.10"))).toMatchObject({ status: "ok", added: 0, removed: 0, changed: 1 });
    expect(await t.check()).toMatchObject({ status: "ok", changed: 0 });
    expect((await t.changes()).map(({ after }) => textOf(after.price ?? after.text))).toEqual([
      expect.stringContaining("13.10"),
    ]);
  });

  it("keeps its rows through an outage, a wall and a page that is cut short", async () => {
    const t = await watched();
    const rows = await t.rows();
    const cheaper = at("1.10");
    for (const page of [503, WALL, cheaper.slice(0, cheaper.indexOf("£1.10") + 3)])
      expect((await t.check(page)).status).toMatch(/unavailable|broken/);
    expect(await t.rows()).toEqual(rows);
    expect(await t.check(at("14.20"))).toMatchObject({ status: "ok", added: 0, removed: 0, changed: 0 });
  });
});
