import { describe, expect, it } from "vitest";
import { removeWatch } from "../../shared/app/manage.ts";
import { repairWatch } from "../../shared/checking/repair.ts";
import { withProgress } from "../../shared/model/job.ts";
import { WatchArchive } from "../../shared/store/archive.ts";
import { setPaused, targetRecordsOf, updateJob } from "../../shared/store/jobs.ts";
import { updateWatch } from "../../shared/store/watches.ts";
import { HOUR, MINUTE } from "../support/clock.ts";
import { cards, EXAMPLES, TEAS, told } from "../support/teas.ts";
import { testWorld } from "../support/world.ts";
import { memoryStore } from "./memory-store.ts";
import { simulatedStack } from "./stack.ts";

const NEWER = { format: 3 };

const UPGRADES = {
  watch: ({ table }, watch) => updateWatch(table, watch.id, (old) => ({ ...old, ...NEWER })),
  async wrapper({ table }, watch, files) {
    const hash = await files.putWrapper({ ...(await files.wrapper(watch)), ...NEWER });
    await updateWatch(table, watch.id, (old) => ({ ...old, versions: [{ ...old.versions[0], hash }] }));
  },
  async snapshot({ table }, _watch, files, record) {
    const snapshot = await files.putSnapshot({ ...(await files.snapshot(record.data.last.snapshot)), ...NEWER });
    await updateJob(table, record, (target) => ({ ...target, last: { ...target.last, snapshot } }));
  },
  async cursor({ table }, _watch, files, record) {
    const cursor = await files.putJson("cursors", NEWER);
    await updateJob(table, record, (target) => withProgress(target, { cursor }));
  },
};

/** Two watches of one host, both due and changed. A part of the one that is due first is of a newer format. */
async function upgraded(upgrade) {
  const store = memoryStore();
  const t = testWorld(store);
  t.pages["/"] = cards();
  const { watch } = await t.add(EXAMPLES);
  t.clock.advance(1);
  await t.add(EXAMPLES, { name: "other" });
  const [record] = await targetRecordsOf(store.table, watch.id);
  await upgrade(t.world, watch, new WatchArchive(store.archive, watch.id), record);
  t.pages["/"] = cards({ ...TEAS, Sencha: "£5.95" });
  t.clock.advance(HOUR);
  return { ...t, id: watch.id, stored: () => [...store.contents()].filter(([key]) => key.includes(watch.id)) };
}

describe("data of a newer format is refused, untouched,", () => {
  it.each(Object.entries(UPGRADES))("in a %s, while the host's other watches go on", async (_name, upgrade) => {
    const t = await upgraded(upgrade);
    const before = t.stored();
    const stack = simulatedStack(t.world);
    await stack.runFor(10 * MINUTE);

    expect(stack.errors[0].message).toContain("newer wrapwatch");
    expect(t.stored()).toEqual(before);
    expect(told(await t.changes("other"))).toEqual(["changed Sencha £7.50 £5.95"]);
  });

  it.each([
    ["check", (t) => t.check()],
    ["pause", (t) => setPaused(t.world, "w", true)],
    ["removal", (t) => removeWatch(t.world, "w")],
    ["repair", (t) => repairWatch(t.world, { watchId: t.id, wrapperVersion: 1 })],
  ])("by a %s", async (_name, act) => {
    const t = await upgraded(UPGRADES.watch);
    const before = t.stored();

    await expect(act(t)).rejects.toThrow("newer wrapwatch");
    expect(t.stored()).toEqual(before);
  });
});
