import { describe, expect, it } from "vitest";
import { COMMAND_LINE } from "../../cli/wording/command-line.ts";
import { planApply } from "../../shared/app/apply.ts";
import { readCatalog, readProducts, saveCatalog, useOwnShop } from "../../shared/app/catalog.ts";
import { addressesOf, applyEdit, planEdit } from "../../shared/app/edit.ts";
import { answerPairs } from "../../shared/app/links.ts";
import { filesIn, readWatchFile } from "../../shared/app/read-watch-file.ts";
import { listExports } from "../../shared/app/scheduled-exports.ts";
import { writeWatchFile } from "../../shared/app/write-watch-file.ts";
import { marketOf } from "../../shared/products/links/market.ts";
import { watchNamed } from "../../shared/store/watches.ts";
import { BACKENDS } from "../support/backends.ts";
import { listPage, productPage, retailer } from "../support/retailer.ts";
import { apply, fileIn, mistakesOf } from "../support/watch-files.ts";
import { ORIGIN, withWatch } from "../support/world.ts";

const SHEET = `SKU,Name,Price,Net,Shelf,Rival
K1,Steel Kettle 1.7 l,"29,90",18,=A1,https://a.example/a/kettle
T1,Glass Teapot,19.50,9,top,https://a.example/a/teapot
`;
const CHANNELS = 'channels: [{name: phone, address: "ntfy:my-topic"}]\n';
const CATALOG = `catalog:
  file: products.csv
  column: {Net: cost}
  currency: EUR
  rates: {EUR: 1, GBP: 0.85}
  when: [undercut]
  notify: [phone]
  delay: 0s
  report: {at: "07:30", timezone: UTC, notify: [phone], out: "s3://bucket/reports"}
`;
const LIST = '  - {name: market, url: "https://b.example/b", delay: 0s, tag: rivals}\n';
const EXPORTS =
  'exports: [{name: nightly, tag: rivals, prices: true, format: xlsx, out: "s3://bucket/data", cron: "0 6 * * *"}]\n';
const ALL = `${CATALOG}${EXPORTS}${CHANNELS}watches:\n${LIST}`;
const files = { "products.csv": SHEET };
const GOODS = ["Water boiler", "Brewing jug", "Oak tray", "Tea towel", "Sugar bowl"];

function town(backend?, dearer = 0) {
  const t = retailer(backend);
  Object.assign(t.pages, {
    "/a/kettle": productPage({ name: "Steel Kettle 1.7 l", price: 31 + dearer }),
    "/a/teapot": productPage({ name: "Glass Teapot", price: 21 + dearer }),
    "/a/pot": productPage({ name: "Glass Teapot", price: 22 + dearer }),
    "/b": listPage(GOODS.map((name, at) => [name, `€${30 + at + dearer}.00`])),
  });
  return t;
}

async function filled(backend?) {
  const t = town(backend);
  expect(await apply(t, ALL, { files })).toEqual(Array(4).fill("create"));
  return t;
}

const market = async ({ world }) => marketOf(world, await readCatalog(world.table));
const answered = async (t) =>
  (await market(t)).links
    .filter(({ by }) => by === "owner")
    .map(({ product, row }) => `${product.sku ?? product.name} = ${row.name}`);
const stepsOf = async (t, text: string, given = files, prune = false) =>
  (await planApply(t.world, await fileIn(text, given), { prune })).steps;

it.each(BACKENDS)("rebuilds the catalogue, its answers and the exports on %s", async (_, open) => {
  const t = await filled(await open());
  expect(await apply(t, ALL, { files, prune: true })).toEqual(Array(4).fill("unchanged"));
  const { products, rows } = await market(t);
  await answerPairs(t.world, [[{ id: products[0].id }, rows.find(({ name }) => name === GOODS[0]).side]], true);

  const { text, warnings } = await writeWatchFile(t.world);
  expect([warnings, await apply(t, text, { prune: true })]).toEqual([[], Array(6).fill("unchanged")]);
  const fresh = town(await open(), 5);
  expect(await apply(fresh, text)).toEqual([...Array(4).fill("create"), "update", "create"]);
  expect(await apply(fresh, text)).toEqual(Array(6).fill("unchanged"));
  expect((await writeWatchFile(fresh.world)).text).toBe(text);
  expect(await answered(fresh)).toEqual(["K1 = Water boiler"]);
  expect(await readProducts(fresh.world.table)).toMatchObject([
    { cost: { amount: "18" }, other: { Shelf: "=A1" } },
    {},
  ]);
  expect(await listExports(fresh.world)).toMatchObject([{ name: "nightly", choices: { prices: true } }]);
});

it("shows each kind of thing in its plan, channels first", async () => {
  const steps = await stepsOf(town(), ALL);
  expect(steps.map(({ kind }) => kind)).toEqual(["channel", "watch", "catalog", "export"]);
  expect(steps[2].details).toEqual(
    expect.arrayContaining(["products: 2", "shop a.example: a watch of 2 pages", "report cron: 30 7 * * *"]),
  );
});

it("carries a new sheet and new choices to the catalogue and its watches", async () => {
  const t = await filled();
  const given = { "products.csv": SHEET.replace("19.50", "18.00").replace("a/teapot", "a/pot") };
  const text = ALL.replace("  when: [undercut]\n", "  every: 2h\n");
  expect((await stepsOf(t, text, given))[2].details).toEqual([
    "products: 2 (1 repriced)",
    "shop a.example: every: 6h → 2h",
    "when: undercut → none",
  ]);
  await apply(t, text, { files: given });
  expect(await addressesOf(t.world, await t.watch("a.example"))).toEqual([
    "https://a.example/a/kettle",
    "https://a.example/a/pot",
  ]);
  expect(await apply(t, text, { files: given })).toEqual(Array(4).fill("unchanged"));
});

it("says in its plan that a shop has left the sheet", async () => {
  const given = { "products.csv": SHEET.replaceAll("a.example", "c.example") };

  expect((await stepsOf(await filled(), ALL, given))[2].details).toContain(
    "shop a.example: its pages are no longer checked",
  );
});

it("takes a listed shop's pages from the sheet, but for one that its owner has dropped", async () => {
  const t = await filled();
  await applyEdit(
    t.world,
    await planEdit(t.world, await t.watch("a.example"), { name: "alpha", urls: ["https://a.example/a/kettle"] }),
  );
  const written = await writeWatchFile(t.world, { beside: true });
  const given = Object.fromEntries(written.files);
  expect(written.text).toContain("- name: alpha\n    shop: a.example\n    every");
  expect(await apply(t, written.text, { files: given })).toEqual(Array(5).fill("unchanged"));

  given["products.json"] = given["products.json"].replace("a/kettle", "a/pot");
  await apply(t, written.text, { files: given });
  expect(await addressesOf(t.world, await t.watch("alpha"))).toEqual(["https://a.example/a/pot"]);
  expect(await t.changes("alpha")).toEqual([]);
  expect(await apply(t, written.text, { files: given })).toEqual(Array(5).fill("unchanged"));
});

it("rebuilds a catalogue of the owner's own shop, with answers on rows that have no link", async () => {
  const plain = (names) => listPage(names.map((name, at) => [name, `€${20 + at}.00`])).replace(/<\/?a\b.*?>/g, "");
  const [t, fresh] = [town(), town()];
  for (const one of [t, fresh]) one.pages["/own"] = plain(["Kettle", "Teapot", "Caddy", "Strainer"]);
  await apply(t, `catalog: {watch: own}\nwatches:\n${LIST}  - {name: own, url: "https://own.example/own", delay: 0s}`);
  const { products, rows } = await market(t);
  const sides = [
    { id: products.find(({ name }) => name === "Teapot").id },
    rows.find(({ name }) => name === GOODS[1]).side,
  ];
  await answerPairs(t.world, [sides], true);
  const { text } = await writeWatchFile(t.world);
  await apply(fresh, text);
  expect(await answered(fresh)).toEqual(["Teapot = Brewing jug"]);
  await apply(fresh, text.replace("same:", "different:"));
  expect(await answered(fresh)).toEqual([]);
  expect((await apply(fresh, text.replace("name: Teapot", "name: Urn"))).join()).toContain('"Urn" is not there now');
  expect(await apply(fresh, "links: []\nwatches: []", { prune: true })).toEqual(["remove", "unchanged", "remove"]);
  await expect(fresh.watch("own")).resolves.toBeDefined();
});

describe("pruning", () => {
  const doomed = async (t, text: string) =>
    (await stepsOf(t, text, files, true)).flatMap(({ action, name }) => (action === "remove" ? name : []));

  it("spares the catalogue's watches for as long as it stays", async () => {
    const t = await filled();
    expect(await doomed(t, "watches: []")).toEqual(["market"]);
    expect(await doomed(t, "exports: []")).toEqual(["nightly"]);
    await expect(doomed(t, "channels: []")).rejects.toThrow('the catalogue names the channel "phone"');
    await expect(doomed(t, 'watches: []\nexports: [{name: e, watch: market, out: "s3://bucket/x"}]')).rejects.toThrow(
      "would be removed",
    );
    await expect(doomed(t, `watches: []\n${EXPORTS.replace("nightly", "new")}`)).rejects.toThrow('the tag "rivals"');
    const nothing = "watches: []\ncatalog: false\nchannels: []\nexports: []";
    expect(await apply(t, nothing, { prune: true })).toEqual(Array(5).fill("remove"));
    expect((await writeWatchFile(t.world)).text).toMatch(/format: 1\nwatches: \[\]\n$/);
  });
});

it("tells the mistakes of every kind by their lines", async () => {
  const text = `catalog:
  file: none.csv
  when: [cheap]
  rates: {EUR: 2}
  report: {at: noon, notify: phone}
links:
  - same: [{product: K1}]
exports:
  - {name: e, all: maybe}
watches:
  - {name: w, url: "https://a.example/", wrapper: w.json}
files:
  w.json: "{}"
`;
  expect(await mistakesOf(text)).toEqual(
    [
      "2: Cannot read none.csv",
      "3: ",
      "4: Give each currency",
      "5: ",
      '7: "same" takes a list of two',
      '9: "all" takes true or false',
      '9: This export needs an "out"',
      "11: w.json is not a wrapper",
    ].map((start) => expect.stringContaining(`line ${start}`)),
  );
});

it("writes to no place unless its host allows that", async () => {
  const reading = readWatchFile({ name: "-", bytes: Buffer.from(ALL), wording: COMMAND_LINE, read: filesIn(files) });
  await expect(reading).rejects.toMatchObject({ mistakes: [{ line: 9 }, { line: 10 }] });
});

it("warns of a key in any address that a watch file spells out", async () => {
  const t = await withWatch();
  const watch = await watchNamed(t.world.table, "w");
  await applyEdit(t.world, await planEdit(t.world, watch, { urls: [`${ORIGIN}/?appid=0a1b2c`] }));
  await useOwnShop(t.world, "w", {});
  await saveCatalog(t.world, { rates: "https://rates.example/latest?access_key=0a1b2c" });

  expect((await writeWatchFile(t.world)).warnings).toEqual([
    expect.stringMatching(/^"w": an address of it seems to hold a key/),
    expect.stringMatching(/rates seems to hold a key/),
  ]);
});
