import { expect } from "vitest";
import { addWatch } from "../../shared/app/add.ts";
import { applyEdit, planEdit } from "../../shared/app/edit.ts";
import { listedRows } from "../../shared/history/rows.ts";
import { sourceOf } from "../../shared/model/source.ts";
import { settingsAfter, settingsFrom } from "../../shared/model/typed-settings.ts";
import { collect } from "../../shared/streams.ts";
import { CatalogueShop, type Platform, type Product } from "./catalogue-shop.ts";
import { HOUR } from "./clock.ts";
import { fetcherFor } from "./fetcher.ts";
import { startServer } from "./server.ts";
import { inWords, testWorld } from "./world.ts";

export const PLATFORMS: Platform[] = ["Shopify", "WooCommerce"];

const stateOf = (amount: string | undefined, isOut: boolean) => `${amount}${isOut ? " out" : ""}`;
const stateOfRow = (row) => (row ? stateOf(row.price?.amount, row.availability === "OutOfStock") : "none");

/** The price and stock of each variant, by its id. */
const statesOf = (products: Product[]): Map<number, string> =>
  new Map(
    products.flatMap(({ variants }) =>
      variants.map((one) => [one.id, stateOf((one.cents / 100).toFixed(2), !!one.soldOut)]),
    ),
  );

function changesBetween(before: Map<number, string>, after: Map<number, string>): string[] {
  const pairs = [...new Set([...before.keys(), ...after.keys()])].map((id) => [before.get(id), after.get(id)]);
  return pairs.flatMap(([was = "none", is = "none"]) => (was === is ? [] : `${was} > ${is}`)).sort();
}

/** The real core and fetcher, and a loopback shop with a catalogue. */
export async function catalogueWatch(platform: Platform, size: number, backend?) {
  const t = testWorld(backend);
  const shop = new CatalogueShop(platform, size);
  const server = await startServer(shop.listener);
  t.world.fetcher = fetcherFor(server, { clock: t.clock });
  const told = new Set<string>();
  let states = new Map<number, string>();
  const asked = () => server.requests.map(({ path }) => path);
  return {
    ...{ ...t, shop, server, asked },
    pagesAsked: () => asked().filter((path) => path.startsWith(shop.folder)),
    async add(typed = {}, path = "/") {
      states = statesOf(shop.products);
      const settings = settingsFrom({ sitemap: true, every: "1h", delay: "0s", ...typed });
      return inWords(await addWatch(t.world, { name: "w", urls: [server.origin + path], teaching: {}, settings }));
    },
    async edit(typed) {
      const watch = await t.watch();
      await applyEdit(t.world, await planEdit(t.world, watch, { settings: settingsAfter(watch.settings, typed) }));
    },
    /** Checks after so long, and counts requests anew. */
    round(afterMs = HOUR) {
      server.requests.length = 0;
      t.clock.advance(afterMs);
      return t.check();
    },
    source: async () => sourceOf(await t.watch()),
    /** What has been reported since this was last asked, and what the shop has really changed meanwhile. */
    async news() {
      const fresh = (await t.changes()).filter(({ id }) => !told.has(id) && told.add(id));
      const real = changesBetween(states, statesOf(shop.products));
      states = statesOf(shop.products);
      return { told: fresh.map(({ before, after }) => `${stateOfRow(before)} > ${stateOfRow(after)}`).sort(), real };
    },
    states: async () => (await t.rows()).map(stateOfRow).sort(),
    realStates: () => [...statesOf(shop.products).values()].sort(),
    refs: async () => (await collect(listedRows(t.world, await t.watch()))).map(({ ref }) => ref).sort(),
  };
}

/** Gives a function that makes a shop of so many products, prepares it and adds its watch. */
export const addedShop =
  (platform: Platform, backend?) =>
  async (size = 20, typed = {}, prepare = (_shop: CatalogueShop) => {}) => {
    const t = await catalogueWatch(platform, size, backend);
    prepare(t.shop);
    await t.add(typed);
    return t;
  };

export const WALL = "<html><head><title>Just a moment...</title></head><body>Checking your browser.</body></html>";

export function reprice(products: Product[]) {
  for (const variant of products.flatMap(({ variants }) => variants)) variant.cents += 37;
}

export function withdraw(shop: CatalogueShop, answer: number | string = 404) {
  shop.intercept = (url) => (shop.isCatalogue(url) ? answer : undefined);
}

export const restore = (shop: CatalogueShop) => Object.assign(shop, { intercept: () => undefined, listed: undefined });

/** Exactly the shop's changes have been told, so many of them, and the rows are the shop's. */
export async function expectTold(t, count: number) {
  const { told, real } = await t.news();
  expect(told).toEqual(real);
  expect(told).toHaveLength(count);
  expect(await t.states()).toEqual(t.realStates());
}
