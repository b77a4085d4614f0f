import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { removeWatch } from "../../shared/app/manage.ts";
import { PARTS } from "../../shared/store/addresses.ts";
import { fillJar } from "../../shared/store/jar.ts";
import { collect } from "../../shared/streams.ts";
import { copy, elsewhere, HOOK, priced } from "../copying/stores.ts";
import { cards } from "../support/teas.ts";
import { ORIGIN, testWorld, withWatch } from "../support/world.ts";

/** Partitions, and lanes of the due index, that belong to no one watch. */
const OF_THE_STORE = ["channels", "scheduler", "sweep", "host#", "hosts#", "held#", "work#"];
const OF_THE_STORE_BY_CONSTANT = [
  "ACCOUNTS",
  "CATALOG",
  "NAMES",
  "CHANNEL_STATES",
  "DIGESTS",
  "EXPORTED",
  "EXPORTS",
  "FAILURES",
];

it("lists every partition that the core spells, so that copy and discard meet it", () => {
  const folder = new URL("../../shared/", import.meta.url);
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".ts"));
  const code = files.map((name) => readFileSync(new URL(name, folder), "utf8")).join("\n");
  const spellings = code.matchAll(/`([\w-]+#)\$\{|partition: (?:["`]([^"`$]+)|([A-Z_]+)\b)/g);
  const spelled = new Set([...spellings].map((match) => match[1] ?? match[2] ?? match[3]));
  const listed = Object.values(PARTS).map((placeOf) => placeOf("").partition);

  expect([...spelled].sort()).toEqual(
    [...listed.filter((name) => name.endsWith("#")), ...OF_THE_STORE, ...OF_THE_STORE_BY_CONSTANT].sort(),
  );
});

it("leaves no record of a removed watch in any partition that was written", async () => {
  const store = testWorld();
  const { table } = store.world;
  const written = new Set<string>();
  store.world.table = {
    ...table,
    put: (item, condition) => written.add(item.partition) && table.put(item, condition),
    putEach(writes) {
      for (const { item } of writes) written.add(item.partition);
      return table.putEach(writes);
    },
  };
  store.answers[HOOK] = { ok: false, isFinal: true, reason: "Gone." };
  const { id } = await (await withWatch({ notify: [HOOK] }, store)).watch();
  await fillJar(store.world.table, id, ORIGIN, []);
  await store.check(cards(priced("£4.00")));
  await copy(store, elsewhere());
  const holding = async () => {
    const items = (await Promise.all([...written].map((partition) => collect(table.list(partition))))).flat();
    return new Set(items.filter((item) => JSON.stringify(item).includes(id)).map(({ partition }) => partition));
  };
  expect((await holding()).size).toBe(10);

  await removeWatch(store.world, "w");

  expect([...(await holding())]).toEqual([]);
});
