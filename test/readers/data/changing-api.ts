// A seeded API whose shape and values change, and a watch on it.

import { memoryStore } from "../../faults/memory-store.ts";
import { testWorld } from "../../support/world.ts";
import { generatedShop } from "../examples/health/generated-shop.ts";

const KEYS = {
  list: ["items", "products", "results", "hits", "r"],
  name: ["name", "title", "label", "productName", "n"],
  price: ["price", "cost", "amount", "currentPrice", "p"],
  was: ["was", "old_price", "compareAtPrice", "listPrice"],
  id: ["id", "sku", "ref"],
};
const WORDS = "Assam Sencha Oolong Rooibos Matcha Ceylon Keemun Puerh Bancha Nilgiri".split(" ");
const SHAPES = {
  nesting: [(list) => list, (list) => ({ data: list }), (list) => ({ response: { body: list, took: 12 } })],
  listing: [
    (all) => all,
    (all) => all.map((node) => ({ node })),
    (all, ids) => Object.fromEntries(all.map((one, at) => [ids[at], one])),
  ],
  spelling: [
    (cents) => cents / 100,
    (cents) => cents,
    (cents) => (cents / 100).toFixed(2),
    (cents) => `£${(cents / 100).toFixed(2)}`,
    (cents) => ({ value: cents / 100 }),
  ],
  extra: [
    () => ({}),
    ({ cents }) => ({ unit_price: cents / 40 }),
    ({ cents, was }) => ({ regular_price: (was || cents) / 100 }),
    ({ id }) => ({ rating: id % 5, related: [{ name: "Teapot", price: 30 }] }),
  ],
};

function answerOf(stock, shape) {
  const record = (one) => ({
    [shape.id]: one.id,
    [shape.name]: one.name,
    ...shape.extra(one),
    [shape.price]: shape.spelling(one.cents),
    [shape.was]: one.was ? shape.spelling(one.was) : null,
  });
  return JSON.stringify(
    shape.nesting({
      [shape.list]: shape.listing(
        stock.map(record),
        stock.map(({ id }) => id),
      ),
    }),
  );
}

/** Gives what went wrong, and how many checks were right and how many said that they could not tell. */
export async function lifeOfApi(seed, steps = 10) {
  const { chance, between, pick, shuffled } = generatedShop(seed).dice;
  let serial = 1000;
  const product = () => ({
    id: ++serial,
    name: `${pick(WORDS)} ${pick(WORDS)} no. ${serial}`,
    cents: between(300, 9000),
    was: 0,
  });
  let stock = Array.from({ length: between(4, 9) * 2 + 1 }, product);
  const choices = { ...KEYS, ...SHAPES };
  const shape = Object.fromEntries(Object.entries(choices).map(([part, all]) => [part, pick(all)]));
  const news = {
    reprice: () => Object.assign(pick(stock), { cents: between(300, 9000), was: 0 }),
    sale: () =>
      stock
        .filter(({ was }) => !was && chance(0.4))
        .map((one) => Object.assign(one, { was: one.cents, cents: Math.round(one.cents * 0.7) })),
    saleOnAll: () =>
      stock
        .filter(({ was }) => !was)
        .map((one) => Object.assign(one, { was: one.cents, cents: Math.round(one.cents * 0.9) })),
    saleEnds: () => stock.map((one) => Object.assign(one, { cents: one.was || one.cents, was: 0 })),
    come: () => stock.unshift(product()),
    go: () => stock.length > 5 && stock.splice(between(0, stock.length - 1), 1),
    shuffle: () => (stock = shuffled(stock)),
  };
  const outages = {
    error: () => '{"error":{"code":500}}',
    empty: () => answerOf([], shape),
    cut: () => answerOf(stock, shape).slice(0, -between(1, 200)),
  };
  const t = testWorld(memoryStore());
  const money = (cents) => (cents ? `£${(cents / 100).toFixed(2)}` : "");
  Object.assign(stock[0], { was: stock[0].cents + 500 });
  t.pages["/"] = answerOf(stock, shape);
  await t.add(
    stock.slice(0, 3).map(({ name, cents, was }) => ({ name, price: money(cents), was: money(was) })),
    { maxPages: 1 },
  );

  const life = { faults: [], right: 0, flagged: 0 };
  const log = [];
  const truth = () => new Map(stock.map(({ name, cents, was }) => [name, `${cents} ${was}`]));
  const centsOf = (value) => Math.round(Number(value?.amount ?? 0) * 100);
  const stored = async () =>
    new Map((await t.rows()).map(({ name, price, was }) => [name, `${centsOf(price)} ${centsOf(was)}`]));
  let known = await stored();
  for (let step = 0; step < steps && !life.faults.length; step++) {
    const outage = chance(0.15) && pick(Object.keys(outages));
    const events = outage ? [] : [pick(Object.keys(news)), pick(Object.keys(news))];
    for (const event of events) news[event]();
    const parts = outage || chance(0.5) ? [] : shuffled(Object.keys(choices)).slice(0, between(1, 4));
    for (const part of parts) shape[part] = pick(choices[part]);
    log.push([outage || [], events, parts].flat().join("+"));
    const check = await t.check(outage ? outages[outage]() : answerOf(stock, shape));
    const [now, real] = [await stored(), truth()];
    const isRead = check.status === "ok" || check.status === "repaired";
    const fault = (what) =>
      life.faults.push(`seed ${seed} (${log.join(" ")}): ${check.status}, ${what}: ${t.pages["/"].slice(0, 300)}`);
    const isAllowed = (name) =>
      (isRead ? [real] : check.status === "partial" ? [real, known] : [known]).some(
        (one) =>
          one.get(name)?.split(" ")[0] === now.get(name)?.split(" ")[0] && (!isRead || one.get(name) === now.get(name)),
      );
    const wrong = [...new Set([...now.keys(), ...known.keys(), ...real.keys()])].find(
      (name) => !isAllowed(name) && !(check.status === "partial" && !known.has(name)),
    );
    const differing = [...new Set([...known.keys(), ...real.keys()])].filter(
      (name) => known.get(name) !== real.get(name),
    );
    if (outage && isRead) fault("an outage was believed");
    else if (wrong) fault(`${wrong} is ${now.get(wrong)}, not ${real.get(wrong)}`);
    else if (isRead && check.added + check.removed + check.changed !== differing.length)
      fault(`${differing.length} changes were miscounted`);
    if (!outage) life[isRead ? "right" : "flagged"]++;
    if (!outage && !isRead && process.env.SEEDS) console.log(log.at(-1), check.reason);
    known = now;
  }
  return life;
}
