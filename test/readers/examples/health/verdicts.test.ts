import { describe, expect, it } from "vitest";
import { lines, testWorld } from "../../../support/world.ts";
import { card, cards, each, page, TEA_LINES, TEAS, teaExamples } from "../fixtures.ts";

async function watching(html, examples = teaExamples(1, 4)) {
  const kit = testWorld();
  kit.pages["/"] = html;
  await kit.add(examples);
  return kit;
}

const NEWCOMERS = [
  ["Lapsang", "£6.30"],
  ["Gunpowder", "£3.10"],
  ["Matcha", "£18.00"],
  ["Ceylon", "£4.40"],
  ["White Peony", "£9.90"],
  ["Chai", "£5.00"],
];
const priced = (price) => TEAS.map(([name]) => [name, price]);
const asLines = (teas) => teas.map((tea) => tea.join("|"));
const withSide = (main, side = TEAS.slice(0, 4)) =>
  page(`<main>${main}</main><div class="seen"><div>${cards(side)}</div></div>`);

describe("news", () => {
  it.each([
    ["every row is replaced", NEWCOMERS, { added: 6, removed: 6, changed: 0 }],
    [
      "every price moves",
      TEAS.map(([name], index) => [name, NEWCOMERS[index][1]]),
      { added: 0, removed: 0, changed: 6 },
    ],
    ["the rows are reordered", TEAS.toReversed(), { added: 0, removed: 0, changed: 0 }],
    ["a row goes, and lingers in a side list", TEAS.slice(1), { added: 0, removed: 1, changed: 0 }],
    [
      "a row gives way to one with a longer name",
      TEAS.with(0, ["Assam Gold", "£5.00"]),
      { added: 1, removed: 1, changed: 0 },
    ],
  ])("is no alarm when %s", async (_, teas, counts) => {
    const kit = await watching(withSide(cards()));
    expect(await kit.check(withSide(cards(teas)))).toMatchObject({ status: "ok", ...counts });
    expect(lines(await kit.rows())).toEqual(asLines(teas));
  });

  it("is no alarm when a row sells out, a sale starts, or a banner stands in the list", async () => {
    const kit = await watching(page(cards()));
    const teas = TEAS.with(0, ["Assam", "Sold out"]).with(2, ["Sencha", "<del>£7.50</del> <ins>£6.00</ins>"]);
    const banner = '<li class="note"><h3>Brew better</h3><p>Free delivery on all orders over £30.00</p></li></ul>';
    expect(await kit.check(page(cards(teas).replace("</ul>", banner)))).toMatchObject({ status: "ok", changed: 2 });
    expect(lines(await kit.rows())).toEqual(TEA_LINES.with(0, "Assam|").with(2, "Sencha|£6.00"));
  });
});

describe("no usable page", () => {
  const whole = withSide(cards());

  it.each([
    ["an error status", 503, /503/],
    [
      "a bot wall",
      "<h1>Eén moment</h1><ul><li>Zet cookies aan</li><li>Zet scripts aan</li><li>Probeer opnieuw</li></ul>",
      /no list like the old one, and none of the known rows/,
    ],
    ["an empty body", "", /no text/],
    ["a body that is cut short", whole.slice(0, whole.indexOf("Rooibos")), /cut short.*4 of 6 rows/],
    ["a list that was not rendered, beside a side list", withSide('<ul class="grid"></ul>'), /missing/],
    ["placeholders for prices", withSide(cards(priced("{{ price }}"))), /placeholders/],
    ["prices that are all zero", withSide(cards(priced("£0.00"))), /placeholders/],
  ])("is %s: no row changes, and the watch recovers by itself", async (_, answer, reason) => {
    const kit = await watching(whole);
    expect(await kit.check(answer)).toMatchObject({
      status: "unavailable",
      rows: 6,
      removed: 0,
      changed: 0,
      reason: expect.stringMatching(reason),
    });
    expect(await kit.check(whole)).toMatchObject({ status: "ok", added: 0, changed: 0 });
    expect(await kit.changes()).toEqual([]);
  });
});

describe("a redesign", () => {
  const cheaper = TEAS.with(2, ["Sencha", "£5.95"]);
  const tiles = (teas, price = (text) => text) =>
    `<div class="x1">${each((name, text) => `<article class="x2"><div class="x3">${price(text)}</div><div class="x4">${name}</div></article>`, teas)}</div>`;
  const feature = (name, price) =>
    `<li class="pick"><figure><b>${price}</b><figcaption>${name}</figcaption></figure></li>`;

  it.each([
    [
      "classes are renamed",
      page(cards(cheaper).replaceAll(/class="(\w+)"/g, (_, name) => `class="q${name.length}${name[0]}"`)),
    ],
    ["the list is rebuilt", page(tiles(cheaper))],
    [
      "half the rows get a new layout",
      page(cards(cheaper, (name, price, index) => (index % 2 ? card : feature)(name, price))),
    ],
    [
      "stale copies of every row sit in a carousel",
      page(`<div class="carousel">${cards(TEAS, feature)}</div>${tiles(cheaper)}`),
    ],
    ["the rows become lines of text", page(`<p>${cheaper.map((tea) => tea.join(" – ")).join("<br>")}</p>`)],
  ])("is repaired when %s, and the price drop in the same release is reported once", async (_, html) => {
    const kit = await watching(page(cards()));
    expect(await kit.check(html)).toMatchObject({ status: "repaired", added: 0, removed: 0, changed: 1 });
    expect(await kit.check(html)).toMatchObject({ status: "ok", changed: 0 });
    expect([lines(await kit.rows()), (await kit.changes()).length]).toEqual([asLines(cheaper), 1]);
  });

  it("gives its evidence", async () => {
    const kit = await watching(page(cards()));
    expect((await kit.check(page(tiles(TEAS.slice(1))))).reason).toMatch(
      /^5 of 6 known rows are on the page; the wrapper found 0\. .* that it was not taught\.$/,
    );
  });

  it("changes no data by itself when keys and prices are spelled anew", async () => {
    const kit = await watching(page(cards()));
    const respelled = TEAS.map(([name, price]) => [name.toUpperCase(), `${price.slice(1).replace(".", ",")} GBP`]);
    expect(await kit.check(page(tiles(respelled)))).toMatchObject({
      status: "repaired",
      added: 0,
      removed: 0,
      changed: 0,
    });
  });

  it("does not read the old price, struck through beside the new one", async () => {
    const kit = await watching(page(cards()));
    await kit.check(page(tiles(TEAS, (old) => `<del>${old}</del> <span>£${(old.slice(1) - 1).toFixed(2)}</span>`)));
    expect(lines(await kit.rows())).toEqual(TEAS.map(([name, old]) => `${name}|£${(old.slice(1) - 1).toFixed(2)}`));
  });

  it("is repaired once under an A/B test", async () => {
    const kit = await watching(page(cards()));
    const statuses = [];
    for (const html of [tiles(TEAS), cards(), tiles(TEAS), cards()])
      statuses.push((await kit.check(page(html))).status);
    expect([statuses, (await kit.watch()).versions.length]).toEqual([["repaired", "ok", "ok", "ok"], 2]);
  });

  it("takes a list with no known row only if its fields clearly fit the history, and else offers it", async () => {
    const [clear, unclear] = [await watching(page(cards())), await watching(page(cards()))];
    expect(await clear.check(page(tiles(NEWCOMERS)))).toMatchObject({ status: "repaired", added: 6, removed: 6 });
    const twoPrices = page(tiles(NEWCOMERS, (price) => `<p>${price}</p><p>${price.replace(/0$/, "5")}</p>`));
    expect(await unclear.check(twoPrices)).toMatchObject({
      status: "broken",
      rows: 6,
      reason: expect.stringMatching(/"price" could be .* main list has 6 records .*wrapwatch teach/),
    });
  });
});

describe("plausible rows that would be wrong", () => {
  const table = (headers, cells) =>
    page(
      `<table>${headers ? `<tr><th>${headers.join("<th>")}` : ""}${each((name, price, index) => `<tr><td>${cells(name, price, index).join("<td>")}`)}</table>`,
    );
  const trade = (index) => `£${index + 1}.15`;

  it.each([
    ["with headers", ["Tea", "Price"], ["Tea", "Trade", "Price"]],
    ["without headers", undefined, undefined],
  ])("are not read from a column that is inserted in a table %s", async (_, before, after) => {
    const kit = await watching(table(before, (name, price) => [name, price]));
    expect(await kit.check(table(after, (name, price, index) => [name, trade(index), price]))).toMatchObject({
      status: expect.stringMatching(/ok|repaired/),
      changed: 0,
    });
    expect(lines(await kit.rows())).toEqual(TEA_LINES);
  });

  it("are not read from a column that changes its meaning", async () => {
    const kit = await watching(table(["Tea", "Price"], (name, price) => [name, price]));
    expect(await kit.check(table(["Tea", "Postage"], (name, _, index) => [name, trade(index)]))).toMatchObject({
      status: "broken",
      changed: 0,
    });
  });

  it("are not read from a full price that a named sale price now undercuts", async () => {
    const kit = await watching(page(cards()));
    await kit.check(page(cards().replace("£7.50</p>", '£7.50</p><p class="sale">£6.00</p>')));
    expect(lines(await kit.rows())).toEqual(TEA_LINES.with(2, "Sencha|£6.00"));
  });

  it("are the lower of two bare amounts, where the higher was the known price", async () => {
    const kit = await watching(page(cards()));
    await kit.check(page(cards().replace("£7.50</p>", '£7.50</p><p class="z9">£6.00</p>')));
    expect(lines(await kit.rows())).toEqual(TEA_LINES.with(2, "Sencha|£6.00"));
  });

  it("are unsure where a lower amount has a caption that is not understood", async () => {
    const kit = await watching(page(cards()));
    const summary = await kit.check(page(cards().replace("£7.50</p>", "£7.50</p><p>Kettle Circle £6.00</p>")));
    expect(summary).toMatchObject({ status: "partial", unsure: 1, changed: 0 });
    expect(summary.reason).toMatch(/"Kettle Circle £6.00" stands beside "£7.50"/);
  });

  it("are flagged when every price is read a hundred times too high", async () => {
    const kit = await watching(page(cards()));
    expect(await kit.check(page(cards(TEAS.map(([name, price]) => [name, price.replace(".", "")]))))).toMatchObject({
      status: "broken",
      changed: 0,
    });
  });

  it("are flagged when a field is gone from every row", async () => {
    const kit = await watching(page(cards()));
    expect(await kit.check(page(cards().replaceAll(/<p.*?<\/p>/g, "")))).toMatchObject({
      status: "broken",
      reason: expect.stringMatching(/"price" has a value in 0 of 6 rows/),
    });
  });
});

describe("a page that only looks right", () => {
  const headed = (heading, list) => page(`<h1>${heading}</h1>${list}`).replace("<title>Teas", `<title>${heading}`);

  it.each([
    [
      "an error page that recommends products in the list's own markup",
      headed("Nicht gefunden", cards(NEWCOMERS)),
      /another page/,
    ],
    [
      "a list that is half grey boxes",
      headed("Teas", cards(TEAS.slice(0, 2)).replace("</ul>", `${'<li class="card"></li>'.repeat(4)}</ul>`)),
      /partly rendered/,
    ],
    [
      "a message in the markup of a row",
      headed("Teas", cards([["Sorry, nothing could be loaded", ""]])),
      /has only "Sorry/,
    ],
  ])("is not believed when it is %s", async (_, html, reason) => {
    const kit = await watching(headed("Teas", cards()));
    expect(await kit.check(html)).toMatchObject({
      status: "unavailable",
      removed: 0,
      reason: expect.stringMatching(reason),
    });
  });

  it("is not read from a stale carousel that has kept the old markup", async () => {
    const kit = await watching(page(cards()));
    const cheaper = TEAS.with(2, ["Sencha", "£5.95"]);
    await kit.check(
      page(
        `<div class="carousel">${cards(TEAS.slice(0, 4))}</div><div>${each((name, price) => `<article><h3>${name}</h3><b>${price}</b></article>`, cheaper)}</div>`,
      ),
    );
    expect(lines(await kit.rows())).toEqual(asLines(cheaper));
  });

  it("is flagged when every price moves and the words after it say that it is another price", async () => {
    const taxed = (factor, words) =>
      page(
        cards(
          TEAS.map(([name, price]) => [
            name,
            `<b>£${(price.slice(1) * factor).toFixed(2)}</b> <small>${words}</small>`,
          ]),
        ),
      );
    const kit = await watching(taxed(1, "inc. VAT"));
    expect(await kit.check(taxed(1 / 1.2, "ex. VAT"))).toMatchObject({
      status: "partial",
      changed: 0,
      reason: expect.stringMatching(/without tax", where it was "£4.20 with tax"/),
    });
  });

  it("is no news when a badge joins a name, or a saving stands before a price", async () => {
    const kit = await watching(page(cards()));
    const adorned = TEAS.with(0, [
      'Assam <span class="badge">New</span>',
      "<span>Save £1.00</span> <span>£4.20</span>",
    ]);
    expect(await kit.check(page(cards(adorned)))).toMatchObject({ status: "ok", added: 0, changed: 0 });
  });
});

it("does not choose between two new prices because one of them is nearer the old", async () => {
  const kit = await watching(page(cards()));
  const times = (price, factor) => `£${(Number(price.slice(1)) * factor).toFixed(2)}`;
  const tins = TEAS.map(
    ([name, price]) =>
      `<article><h2>${name}</h2><p>Pouch <b class="pouch">${times(price, 1.08)}</b></p><p>Tin <b class="tin">${times(price, 1.4)}</b></p></article>`,
  );
  expect(await kit.check(page(`<section>${tins.join("")}</section>`))).toMatchObject({ status: "broken", changed: 0 });
});
