import { copyWatches } from "../../shared/copying/copy.ts";
import { PARTS } from "../../shared/store/addresses.ts";
import { WatchArchive } from "../../shared/store/archive.ts";
import { all } from "../../shared/store/table.ts";
import { collect } from "../../shared/streams.ts";
import { HOUR } from "../support/clock.ts";
import { cards, TEAS, table } from "../support/teas.ts";
import { testWorld, withWatch } from "../support/world.ts";

export const HOOK = "webhook:https://hooks.example/teas";
export const priced = (price: string) => ({ ...TEAS, Assam: price });

/** A watch that has seen changes, an outage and a repair. */
export async function withPast(settings = {}) {
  const store = await withWatch({ notify: [HOOK], ...settings });
  for (const page of [cards(priced("£4.00")), 503, 503, 503, table(priced("£3.80"))]) await store.check(page);
  return store;
}

/** Another store, whose clock is ahead of the first's. */
export function elsewhere(backend?) {
  const store = testWorld(backend);
  store.clock.advance(HOUR / 2);
  return store;
}

export const copy = async (from, to, options = {}, selection: object = { name: "w" }): Promise<object> =>
  (await collect(copyWatches(from.world, to.world, selection, options)))[0];

export async function contentOf({ world, watch }) {
  const { id, versions } = await watch();
  const [records, files] = [{}, {}];
  for (const part of ["rows", "changes", "checks", "history", "cookies"])
    records[part] = (await all(world.table, PARTS[part](id).partition))
      .filter(({ data }) => part !== "rows" || data.row)
      .map((item) => [item.id, item.data]);
  for (const kind of ["pages", "snapshots", "wrappers"] as const)
    for (const { name } of await collect(world.archive.list(new WatchArchive(world.archive, id).folderOf(kind))))
      files[name] = Buffer.from(await world.archive.get(name)).toString("base64");
  return { versions, records, files };
}
