// A seeded shop that changes while its catalogue works, fails, lags and is turned off and on.

import { expect, it } from "vitest";
import { memoryStore } from "../../faults/memory-store.ts";
import { generatedShop } from "../../readers/examples/health/generated-shop.ts";
import { type CatalogueShop, CUT, productOf } from "../../support/catalogue-shop.ts";
import { catalogueWatch, PLATFORMS, restore, WALL, withdraw } from "../../support/catalogue-watch.ts";
import { HOUR } from "../../support/clock.ts";

const [FIRST, LAST] = (process.env.SEEDS ?? "1-10").split("-").map(Number);
const STEPS = 8;

const isLater = ({ searchParams }: URL) => Number(searchParams.get("page")) > 1 && !searchParams.has("type");

const CATALOGUES: Record<string, (shop: CatalogueShop) => unknown> = {
  works: () => {},
  withdrawn: (shop) => withdraw(shop),
  walled: (shop) => withdraw(shop, WALL),
  cut: (shop) => withdraw(shop, CUT),
  stale: (shop) => shop.freeze(),
  failsHalfWay(shop) {
    shop.intercept = (url) => (shop.isCatalogue(url) && isLater(url) ? 500 : undefined);
  },
  shifts(shop) {
    shop.intercept = (url) => {
      shop.listed = isLater(url) ? shop.products.slice(1) : undefined;
      return undefined;
    };
  },
};

/** Gives what went wrong. No two variants ever have the same price, so a price says whose it is. */
async function faultsOfLife(seed: number): Promise<string[]> {
  const { chance, between, pick } = generatedShop(seed).dice;
  const t = await catalogueWatch(PLATFORMS[seed % 2], between(6, 15), memoryStore());
  const { shop } = t;
  shop.pageSize = 6;
  let [lastCents, lastProduct] = [2000, 20];
  const owners = new Map<number, number>();
  const price = (variant) => {
    variant.cents = ++lastCents;
    owners.set(variant.cents, variant.id);
  };
  const variants = () => shop.products.flatMap((product) => product.variants);
  const anyOf = (items) => items[between(0, items.length - 1)];
  const events = {
    reprice: () => price(anyOf(variants())),
    sale: () => variants().forEach(price),
    stock() {
      const variant = anyOf(variants());
      variant.soldOut = !variant.soldOut;
    },
    arrive() {
      const product = productOf(lastProduct++);
      product.variants.forEach(price);
      shop.products.splice(between(0, shop.products.length), 0, product);
    },
    leave: () => shop.products.length > 5 && shop.products.splice(between(0, shop.products.length - 1), 1),
    loseVariant: () => shop.products.find((product) => product.variants.length > 2)?.variants.pop(),
  };

  const lives = new Map<number, string[]>();
  const stateOf = (cents: number, isOut: boolean) => `${cents}${isOut ? " out" : ""}`;
  const note = () => {
    const now = new Map(variants().map(({ id, cents, soldOut }) => [id, stateOf(cents, !!soldOut)]));
    for (const id of new Set([...lives.keys(), ...now.keys()])) {
      const [life, state] = [lives.get(id) ?? ["none"], now.get(id) ?? "none"];
      lives.set(id, life.at(-1) === state ? life : [...life, state]);
    }
  };

  variants().forEach(price);
  note();
  const first = new Set(lives.keys());
  await t.add({ source: pick(["catalogue", "catalogue", "pages"]) });
  await t.round();
  const log: string[] = [];
  for (let step = 0; step < STEPS; step++) {
    if (chance(0.6)) {
      const name = pick([...Object.keys(CATALOGUES), "works", "works"]);
      CATALOGUES[name](restore(shop));
      log.push(`catalogue ${name}`);
    }
    if (chance(0.25)) {
      const source = (await t.watch()).settings.source === "pages" ? "catalogue" : "pages";
      await t.edit({ source });
      log.push(`source ${source}`);
    }
    for (let count = between(0, 3); count; count--) {
      const name = pick([...Object.keys(events), "reprice"]);
      events[name]();
      log.push(name);
    }
    note();
    const { status, added, removed, changed } = await t.round(HOUR);
    log.push(`[${status} +${added} -${removed} ~${changed}]`);
  }
  restore(shop);
  for (let round = 0; round < 3; round++) await t.round(7 * HOUR);

  // What is told of a variant may skip a state that no check saw. It may not invent one, go back, or leave a gap.
  const faults: string[] = [];
  const centsOf = (row) => Math.round(Number(row.price?.amount) * 100);
  const told = (row) => (row ? stateOf(centsOf(row), row.availability === "OutOfStock") : "none");
  const places = new Map([...lives.keys()].map((id) => [id, first.has(id) ? 1 : 0]));
  for (const { before, after } of (await t.changes()).toSorted((a, b) => (a.id < b.id ? -1 : 1))) {
    const id = owners.get(centsOf(after ?? before));
    const [life, place] = [lives.get(id) ?? [], places.get(id)];
    const next = life.indexOf(told(after), place + 1);
    if (life[place] !== told(before) || next < 0) faults.push(`told ${told(before)} > ${told(after)} of ${life}`);
    places.set(id, Math.max(next, place));
  }
  for (const [id, life] of lives)
    if (life[places.get(id)] !== life.at(-1)) faults.push(`never told the end of ${life}`);
  if (String(await t.states()) !== String(t.realStates())) faults.push("the rows are not the shop's");
  return faults.length ? [`seed ${seed}: ${faults.slice(0, 3).join("; ")}, after ${log.join(", ")}`] : [];
}

it("tells just what a shop did, wherever its rows were read", { timeout: 1_800_000 }, async () => {
  const faults = [];
  for (let seed = FIRST; seed <= LAST; seed++) faults.push(...(await faultsOfLife(seed)));
  expect(faults).toEqual([]);
});
