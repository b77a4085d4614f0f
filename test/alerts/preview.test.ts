import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { editCatalog, requireCatalog } from "../../shared/app/catalog.ts";
import { addChannel } from "../../shared/app/channels.ts";
import { audienceOf, previewCatalogRules, previewRules, unheardWatches } from "../../shared/app/rules.ts";
import { HOUR_MS } from "../../shared/time.ts";
import { barcode, HOOK, productPage, retailer } from "../support/retailer.ts";
import { testWorld } from "../support/world.ts";

const TEAS = ["Sencha", "Assam", "Oolong"];
const STEADY = ["Rooibos", "Darjeeling", "Matcha", "Chamomile", "Peppermint", "Jasmine", "Ceylon"];
const RULES = [
  ["price down 10%", "price up 20%"],
  ["price below 9", "lowest price"],
  ["back in stock", 'sold out if name contains "sencha" or "assam"'],
  ["new", "removed", '"sold out" appears', '"Oolong" disappears'],
  [],
];

type Tea = { price: number; isOut: boolean } | null;

const card = (name, { price, isOut }) =>
  `<li class="tea"><h2>${name}</h2><p class="price">£${price.toFixed(2)}</p><p class="stock">${isOut ? "Sold out" : "In stock"}</p></li>`;
const pageOf = (teas: Tea[]) =>
  `<html lang="en"><body><h1>Teas</h1><ul>${[
    ...STEADY.map((name, at) => card(name, { price: 11 + at, isOut: false })),
    ...teas.map((tea, at) => (tea ? card(TEAS[at], tea) : "")),
  ].join("")}</ul></body></html>`;
const EXAMPLES = [
  { name: "Rooibos", price: "£11.00", stock: "In stock" },
  { name: "Darjeeling", price: "£12.00", stock: "In stock" },
];
const FIRST: Tea[] = TEAS.map(() => ({ price: 10, isOut: false }));

const printed = (lines) => lines.map(({ at, ...line }) => `${at} ${JSON.stringify(line)}`).sort();

/** Hourly checks of a watch for each set of rules, which must have sent just what their previews say. */
async function expectPreviewsToHold(life: Tea[][]) {
  const t = testWorld();
  const startMs = t.clock.nowMs();
  t.pages["/"] = pageOf(FIRST);
  for (const [at, when] of RULES.entries())
    await t.add(EXAMPLES, { name: `w${at}`, key: ["name"], when, notify: [HOOK] });
  for (const teas of life) {
    t.clock.advance(HOUR_MS - RULES.length * 60_000);
    for (const at of RULES.keys()) await t.check(pageOf(teas), `w${at}`);
  }
  for (const [at, when] of RULES.entries()) {
    const sent = t.sent.filter(({ event, watches }) => event === "changes" && watches[0] === `w${at}`);
    const { lines } = await previewRules(t.world, await t.watch(`w${at}`), when, startMs);
    expect(printed(lines)).toEqual(printed(sent.flatMap((one) => one.lines.map((line) => ({ ...line, at: one.at })))));
  }
  return t;
}

describe("a preview of rules", () => {
  it("is what was sent, whatever the rows did", { timeout: 120_000 }, async () => {
    const tea = fc.option(fc.record({ price: fc.constantFrom(8, 8.5, 9.5, 10, 12), isOut: fc.boolean() }));
    const life = fc.array(fc.tuple(tea, tea, tea), { minLength: 8, maxLength: 10 });
    await fc.assert(
      fc.asyncProperty(life, async (days) => {
        expect((await expectPreviewsToHold(days)).sent.length).toBeGreaterThan(5);
      }),
      { numRuns: 4, seed: 21, endOnFailure: true },
    );
  });

  it("holds a row that goes back and forth, and tells it at the quiet check where it rests", async () => {
    const at = (price) => [{ price, isOut: false }, ...FIRST.slice(1)];
    const t = await expectPreviewsToHold([8, 10, 8, 10, 8, 10, 10, 10, 10, 10, 10].map(at));
    expect(t.sent.filter(({ watches }) => watches[0] === "w4")).toHaveLength(4);
  });

  it("goes by the history before the period, and by none after the check", async () => {
    const t = testWorld();
    t.pages["/"] = pageOf(FIRST);
    await t.add(EXAMPLES, { key: ["name"] });
    let sinceMs = 0;
    for (const price of [8, 10, 9, 7.5, 7]) {
      if (price === 9) sinceMs = t.clock.nowMs() + 1;
      await t.check(pageOf([{ price, isOut: false }, ...FIRST.slice(1)]));
    }
    const { lines } = await previewRules(t.world, await t.watch(), ["lowest price"], sinceMs);
    expect(lines.map(({ moves }) => moves[0]?.after)).toEqual(["£7.00", "£7.50"]);
    await expect(previewRules(t.world, await t.watch(), ["price below 9 EUR"], 0)).rejects.toThrow("would never fire");
    await expect(previewRules(t.world, await t.watch(), ["weight below 9"], 0)).rejects.toThrow("no field");
  });

  it("is what the rules across shops sent", async () => {
    const t = retailer();
    const kettle = (price) =>
      productPage({ name: "Steel kettle", gtin: barcode(1), price: price || 45, isSoldOut: !price });
    Object.assign(t.pages, { "/a/k": kettle(42), "/b/k": kettle(44) });
    await t.load(`SKU,Name,Price,MAP,A,B\nK1,Steel kettle,40,36,https://a.example/a/k,https://b.example/b/k`);
    const when = ["undercut by 5%", "below map", "no longer cheapest", "only seller in stock", "cheapest below 35"];
    await editCatalog(t.world, { when, notify: [HOOK] });
    const sent = [];
    for (const [a, b] of [
      [39, 44],
      [37, 44],
      [37, 34],
      [41, 33],
      [37, 45],
      [0, 45],
      [0, 0],
      [30, 0],
    ]) {
      Object.assign(t.pages, { "/a/k": kettle(a), "/b/k": kettle(b) });
      sent.push(...(await t.round("a.example", "b.example")));
    }
    const { lines } = await previewCatalogRules(t.world, await requireCatalog(t.world.table), 0);
    expect(new Set(sent.flatMap(({ rules }) => rules))).toEqual(new Set(when));
    expect(lines.reverse().map(({ at: _at, ...line }) => line)).toEqual(sent);
  });
});

it("says who hears of a watch and why, and which watches nobody hears of", async () => {
  const t = testWorld();
  t.world.defaultChannels = [];
  t.pages["/"] = pageOf(FIRST);
  await addChannel(t.world, "phone", { address: "ntfy:phone", isDefault: true });
  await addChannel(t.world, "morning", { address: "ntfy:morning", tags: ["tea"], digest: "hourly" });
  await t.add(EXAMPLES, { name: "quiet" });
  await t.add(EXAMPLES, { name: "ruled", when: ["new"] });
  expect(await unheardWatches(t.world)).toEqual(["quiet"]);
  expect(await audienceOf(t.world, { when: ["new"], notify: [], tags: ["tea"] })).toEqual({
    rows: [
      { channel: "morning", because: "follows", digest: { every: "hourly" } },
      { channel: "phone", because: "default", digest: null },
    ],
    health: ["morning", "phone"],
  });
  expect((await audienceOf(t.world, { when: [], notify: ["gone", "webhook:half"], tags: [] })).rows).toEqual([]);
});
