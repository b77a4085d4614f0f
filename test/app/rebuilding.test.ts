// biome-ignore-all lint/suspicious/noTemplateCurlyInString: references to secrets are written so.
import { describe, expect, it } from "vitest";
import { addWatch } from "../../shared/app/add.ts";
import { applyEdit, planEdit } from "../../shared/app/edit.ts";
import { rollBack } from "../../shared/app/manage.ts";
import { applyTeaching, proposeTeaching } from "../../shared/app/teach.ts";
import { writeWatchFile } from "../../shared/app/write-watch-file.ts";
import { settingsFrom } from "../../shared/model/typed-settings.ts";
import { fillJar } from "../../shared/store/jar.ts";
import { BACKENDS } from "../support/backends.ts";
import { FLAT_EXAMPLES, flat, flatsWorld, listOf, noResults, redesignedFlat } from "../support/flats.ts";
import { generatedShop, itemOf, LAYOUTS, productPage } from "../support/sitemap-shop.ts";
import {
  card,
  cards,
  EXAMPLES,
  linesOf,
  page,
  pathOf,
  priceless,
  product,
  redesignedProduct,
  TEAS,
  table,
  WALL,
} from "../support/teas.ts";
import { apply } from "../support/watch-files.ts";
import { detailWatch, listingWatch } from "../support/watches.ts";
import { lines, ORIGIN, SETTINGS, testWorld, withWatch } from "../support/world.ts";

const DEARER = Object.fromEntries(Object.keys(TEAS).map((name, at) => [name, `£${21 + at}.10`]));
/** None of the rows that were taught is left. */
const LATER = { Chai: "£6.10", Keemun: "£9.90", Hojicha: "£8.15", "White Peony": "£14.00", Ceylon: "£5.35" };

const textOf = async ({ world }) => (await writeWatchFile(world)).text;
const teach = async ({ world }, correction) =>
  applyTeaching(world, await proposeTeaching(world, "w", { examples: [], notRows: [], ...correction }));
const edit = async (t, changes) => applyEdit(t.world, await planEdit(t.world, await t.watch(), changes));

/** Applies a store's file to an empty one, whose site has these pages. It must change nothing where it came from. */
async function rebuilt(t, pages, fresh = testWorld()) {
  const text = await textOf(t);
  expect(await apply(t, text)).toEqual(["unchanged"]);
  Object.assign(fresh.pages, pages);
  return { ...fresh, text, said: await apply(fresh, text) };
}

async function rowsRebuilt(t, pages, empty?) {
  const fresh = await rebuilt(t, pages, empty);
  expect([fresh.said, await apply(fresh, fresh.text)]).toEqual([["create"], ["unchanged"]]);
  expect(await textOf(fresh)).toBe(fresh.text);
  return lines(await fresh.rows()).sort();
}

async function refusalOn(t, pages) {
  const fresh = await rebuilt(t, pages);
  await expect(fresh.watch()).rejects.toThrow("no watch");
  return fresh.said[1];
}

describe("a list", () => {
  it.each(BACKENDS)(
    "is rebuilt on %s when its examples are gone, from a file that prices do not move",
    async (_, open) => {
      const t = await withWatch(
        settingsFrom({ cron: "0 * * * *", timezone: "Asia/Tokyo", delay: "0s" }),
        testWorld(await open()),
      );
      const text = await textOf(t);
      await t.check(cards(DEARER));
      expect(await textOf(t)).toBe(text);
      expect(await rowsRebuilt(t, { "/": cards(LATER) }, testWorld(await open()))).toEqual(linesOf(LATER).sort());
    },
  );

  it("keeps its columns as they were renamed and dropped", async () => {
    const t = testWorld();
    const linked = (stock) =>
      cards(stock).replace(/<h2>(.*?)<\/h2>/g, (_, name) => `<h2><a href="${pathOf(name)}">${name}</a></h2>`);
    t.pages["/"] = linked(TEAS);
    await t.add(
      EXAMPLES.map((row) => ({ ...row, link: ORIGIN + pathOf(row.name) })),
      { key: ["name"] },
    );
    await edit(t, { rename: { name: "tea", price: "cost" }, drop: ["link"] });
    const fresh = await rebuilt(t, { "/": linked(LATER) });
    expect((await fresh.rows())[0]).toEqual({ tea: "Chai", cost: expect.objectContaining({ amount: "6.10" }) });
    expect((await fresh.watch()).key).toEqual(["tea"]);
  });

  it("keeps what was struck out", async () => {
    const t = await listingWatch({}, cards(TEAS, card("Gift card", "£20.00")));
    await teach(t, { notRows: [{ name: "Gift card" }] });
    expect(await rowsRebuilt(t, { "/": cards(LATER, card("Gift card", "£25.00")) })).toEqual(linesOf(LATER).sort());
  });

  it("keeps a repair, which an older file does not undo, and a rollback", async () => {
    const t = await listingWatch();
    const older = await textOf(t);
    expect((await t.check(table())).status).toBe("repaired");
    expect([await apply(t, older), (await t.watch()).wrapperVersion]).toEqual([["unchanged"], 2]);
    expect(await rowsRebuilt(t, { "/": table(LATER) })).toEqual(linesOf(LATER).sort());
    const fresh = await rebuilt(t, { "/": table(LATER) });
    expect(await apply(fresh, older)).toEqual(["unchanged", expect.stringContaining("does not replace it")]);
    await rollBack(t.world, "w", 1);
    expect(await (await rebuilt(t, { "/": cards(LATER) })).watch()).toMatchObject({ pinned: true });
  });

  const half = Object.entries(LATER).map(
    ([name, price]) => `<li class="tile"><h4>${name} Gold</h4><i>${price}</i></li>`,
  );
  it.each([
    ["another layout", table(LATER)],
    ["no prices", priceless()],
    ["rows in a second layout", cards(LATER, half.join(""))],
    ["a page that scripts fill", page("<h1>Loose teas</h1><div id=app></div>")],
    ['a spare "no results" beside another layout', table(LATER).replace("<table>", "<p>No results found.</p><table>")],
  ])("is not created on %s, and its owner is told what to do", async (_, redesigned) => {
    expect(await refusalOn(await listingWatch(), { "/": redesigned })).toMatch(
      /^not created\. Its wrapper does not fit .*Replace "wrapper" with "examples"/,
    );
  });

  it("is not created where a column has another meaning, or on a wall", async () => {
    const t = await listingWatch({}, table());
    expect(await refusalOn(t, { "/": table(LATER).replace("Per 100 g", "Postage") })).toContain('"postage"');
    expect(await refusalOn(t, { "/": WALL })).toMatch(/^not created/);
  });

  it("is created beside records that it has always left out", async () => {
    const t = await listingWatch({}, cards(TEAS, half[0]));
    const fresh = await rebuilt(t, t.pages);
    expect([fresh.said, await fresh.rows()]).toEqual([["create"], await t.rows()]);
  });
});

describe("an empty search", () => {
  const WORDLESS = noResults().replace("No results found.", "Hakuna kitu hapa.");

  it.each([noResults(), WORDLESS])("is rebuilt without the page that it was learned from", async (empty) => {
    const t = flatsWorld();
    Object.assign(t.pages, { "/like": t.pages["/"], "/": empty });
    const teaching = { examples: FLAT_EXAMPLES };
    await addWatch(t.world, {
      name: "w",
      urls: [`${ORIGIN}/`],
      settings: SETTINGS,
      learnFrom: `${ORIGIN}/like`,
      teaching,
    });
    expect(await rowsRebuilt(t, { "/": empty })).toEqual([]);
    const fresh = await rebuilt(t, { "/": empty });
    expect(await fresh.check(listOf([flat(9)]))).toMatchObject({ status: "ok", added: 1 });
    expect(await refusalOn(t, { "/": table() })).toContain("does not fit");
  });

  it("is what a list becomes that says so a year later", async () => {
    expect((await rebuilt(await listingWatch(), { "/": noResults() })).said).toEqual(["create"]);
  });
});

it("rebuilds detail pages, of which some are gone, and refuses them after a redesign", async () => {
  const t = await detailWatch();
  const pagesOf = (render) =>
    Object.fromEntries(
      Object.entries(DEARER)
        .slice(2)
        .map(([name, price]) => [pathOf(name), render(name, price)]),
    );
  const fresh = await rebuilt(t, pagesOf(product));
  expect(lines(await fresh.rows()).sort()).toEqual(linesOf(DEARER).slice(2).sort());
  expect(await refusalOn(t, pagesOf(redesignedProduct))).toContain("does not fit");
});

it("rebuilds data, and refuses it when a member is renamed or counts cents", async () => {
  const feed = (stock, member = "price", factor = 1) =>
    JSON.stringify({
      items: Object.entries(stock).map(([name, price]) => ({
        name,
        [member]: Math.round(price.slice(1) * factor * 100) / 100,
      })),
    });
  const t = testWorld();
  t.pages["/"] = feed(TEAS);
  await t.add([], {
    teaching: {
      examples: [
        { name: "Assam", price: "4.2" },
        { name: "Sencha", price: "7.5" },
      ],
      types: { price: "money" },
    },
  });
  expect(await rowsRebuilt(t, { "/": feed(LATER) })).toContain("Chai|6.1");
  expect(await refusalOn(t, { "/": feed(LATER, "cost") })).toContain("does not fit");
  expect(await refusalOn(t, { "/": feed(LATER, "price", 100) })).toContain("cents");
});

it("rebuilds text by its selector", async () => {
  const fees = (fee: string) =>
    page(`<p>Welcome to the shop.</p><div id="fees"><p>Postage is ${fee} a parcel.</p></div>`);
  const t = testWorld();
  t.pages["/"] = fees("£3");
  await t.add([], { teaching: { select: "#fees" } });
  expect(await rowsRebuilt(t, { "/": fees("£4") })).toEqual(["Postage is £4 a parcel."]);
  expect(await refusalOn(t, { "/": cards() })).toContain("is not on the page");
});

describe("offers", () => {
  async function offerWatch(item) {
    const t = testWorld();
    t.pages["/"] = productPage({ ...itemOf(0), ...item });
    await t.add([]);
    return t;
  }

  it("need no wrapper, and do not become a list where the page has become one", async () => {
    const t = await offerWatch({});
    await t.check(productPage({ ...itemOf(0), price: "13.00" }));
    expect(await textOf(t)).toMatch(/kind: offers\n {4}every: 1h\n {4}delay: \w+\n$/);
    expect(
      (await rowsRebuilt(t, { "/": productPage({ ...itemOf(0), price: "15.00" }, LAYOUTS.redesigned) }))[0],
    ).toContain("15.00");
    const fresh = await rebuilt(t, { "/": cards() });
    expect([(await fresh.watch()).reader, await fresh.rows(), fresh.said.join()]).toEqual([
      "offers",
      [],
      expect.stringContaining("no product"),
    ]);
  });

  it("keep their rules and what they ignore", async () => {
    const t = await offerWatch({});
    const rules = { when: ["price down 10%", "back in stock", "lowest price"], ignore: ["listPrice"] };
    await edit(t, { settings: { ...SETTINGS, ...rules } });
    expect(await (await rebuilt(t, t.pages)).watch()).toMatchObject({ settings: rules });
  });

  it("keep the price that was taught against the markup, and never fall back on that", async () => {
    const t = await offerWatch({ markup: "10.00" });
    await teach(t, { examples: [{ price: "£12.00" }] });
    const later = { ...itemOf(0), price: "18.00", markup: "15.00" };
    expect((await rowsRebuilt(t, { "/": productPage(later) }))[0]).toContain("£18.00");
    expect(await refusalOn(t, { "/": productPage(later, LAYOUTS.obscure) })).toContain("no longer where it was taught");
  });
});

it("rebuilds a whole shop with its taught price, and flags its pages where that has moved", async () => {
  const shops = [generatedShop(3), generatedShop(3), generatedShop(3)];
  const [t, later, redesigned] = shops;
  const layout = (item) => `${LAYOUTS.usual(item)}<p class="trade">Trade: <b>£${Number(item.price) - 2}</b></p>`;
  for (const shop of shops) shop.publish(shop === redesigned ? LAYOUTS.redesigned : layout);
  await t.add();
  await teach(t, { url: `${ORIGIN}/products/0`, examples: [{ price: "£10" }] });
  later.change(0, { price: "22.00" });
  later.publish(layout);
  expect((await rowsRebuilt(t, later.pages)).join()).toContain("|£20|");
  const fresh = await rebuilt(t, redesigned.pages);
  expect([await fresh.rows(), fresh.said.join()]).toEqual([
    [],
    expect.stringContaining("no longer where it was taught"),
  ]);
});

describe("followed rows", () => {
  async function following() {
    const t = flatsWorld();
    await t.add(FLAT_EXAMPLES, { follow: true, followExamples: ["area=43 m²;heating=Heat pump"] });
    const later = flatsWorld(0);
    later.site.flats = [11, 12, 13].map(flat);
    later.publish();
    return { t, later };
  }

  it("are rebuilt when the example's page is gone", async () => {
    const { t, later } = await following();
    expect((await rowsRebuilt(t, later.pages))[0]).toBe(`${flat(11).title}|€1085|73 m²|District heating`);
  });

  it("are refused when their pages are redesigned", async () => {
    const { t, later } = await following();
    later.site.render = redesignedFlat;
    later.publish();
    expect(await refusalOn(t, later.pages)).toContain('Replace "follow-wrapper" with "follow-example"');
  });

  it("are taken up by a watch that did not follow", async () => {
    const { t, later } = await following();
    await later.add([11, 12].map(flat).map(({ title, rent }) => ({ title, rent: `€${rent}` })));
    expect((await apply(later, await textOf(t)))[0]).toBe("update");
    await later.check();
    expect(lines(await later.rows())[0]).toContain("73 m²");
  });
});

describe("a watch behind a login", () => {
  const order = (name: string, price: string) =>
    `<li class="card"><h2><a href="/get/${name}?grant=tok${name}9f8e7d">${name}</a></h2><span>For Annika Berg</span><p class="price">${price}</p></li>`;
  const orders = (stock) =>
    cards(
      {},
      Object.entries({ ...stock, "Loyalty-balance": "£77.00" })
        .map((row) => order(...row))
        .join(""),
    );
  const secrets = { read: async () => "hunter2hunter2" };

  it("shows none of its rows, nor the words around them, and is rebuilt all the same", async () => {
    const [t, empty] = [testWorld(), testWorld()];
    for (const { world } of [t, empty]) world.secrets = secrets;
    t.pages["/"] = orders(TEAS);
    const examples = ["Assam", "Sencha"].map((name) => ({
      name,
      price: TEAS[name],
      link: `${ORIGIN}/get/${name}?grant=tok${name}9f8e7d`,
    }));
    await t.add(examples, { basicAuth: "ann:${env:PASSWORD}" });
    await teach(t, { notRows: [{ name: "Loyalty-balance" }] });
    expect(await textOf(t)).not.toMatch(/hunter2|assam|sencha|4\.20|9f8e7d|annika|loyalty/i);
    const rows = await rowsRebuilt(t, { "/": orders(LATER) }, empty);
    expect(rows.map((line) => line.replace(/\|http.*/, ""))).toEqual(linesOf(LATER).sort());
  });

  it("is not rebuilt as a guest for lack of its cookies", async () => {
    const t = await listingWatch();
    await fillJar(t.world.table, (await t.watch()).id, ORIGIN, [{ key: "session", value: "hunter2hunter2" }]);
    const { text, warnings } = await writeWatchFile(t.world);
    expect([text.includes("hunter2"), warnings]).toEqual([false, [expect.stringContaining("w.cookies.txt")]]);
    await expect(rebuilt(t, t.pages)).rejects.toThrow(/line \d+: w: Cannot read w.cookies.txt.*as a guest/);
  });
});

it("writes a page's text as text", async () => {
  const names = ["no", "*a: #b ${env:HOME}", "it's \u202e1e3"];
  const t = testWorld();
  t.pages["/"] = cards({}, names.map((name, index) => card(name, `1${index}.90`)).join(""));
  await t.add([1, 2].map((at) => ({ name: names[at], price: `1${at}.90` })));
  expect(await textOf(t)).not.toContain("\u202e");
  expect(await rowsRebuilt(t, t.pages)).toHaveLength(3);
});
