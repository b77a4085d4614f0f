import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { deliverPending } from "../../shared/alerts/outbox/deliver.ts";
import { namedChannels } from "../../shared/alerts/outbox/named-channels.ts";
import { addChannel, editChannel } from "../../shared/app/channels.ts";
import { checkNow } from "../../shared/app/check.ts";
import { statusOf } from "../../shared/app/status.ts";
import { envSecrets } from "../../shared/backends/local/env-secrets.ts";
import { abandonCopies, alertsLeftAt } from "../../shared/copying/copy.ts";
import { fillJar } from "../../shared/store/jar.ts";
import { setPaused } from "../../shared/store/jobs.ts";
import { updateWatch } from "../../shared/store/watches.ts";
import { collect } from "../../shared/streams.ts";
import { onStandIns } from "../support/backends.ts";
import { HOUR } from "../support/clock.ts";
import { dieAtCall } from "../support/dying.ts";
import { generatedShop } from "../support/sitemap-shop.ts";
import { cards, table, told } from "../support/teas.ts";
import { ORIGIN, withWatch } from "../support/world.ts";
import { contentOf, copy, elsewhere, HOOK, priced, withPast } from "./stores.ts";

const refusal = (text: string) => ({ refusal: { message: expect.stringContaining(text) } });

async function stack() {
  const backend = await onStandIns();
  const store = elsewhere(backend);
  Object.assign(store.world, { secrets: backend.secrets });
  return { ...store, parameters: backend.parameters };
}

/** Runs `act` once, just before the store first lists that part. */
function before(store, part: string, act) {
  const { table } = store.world;
  store.world.table = {
    ...table,
    async *list(partition, range) {
      if (partition.startsWith(part)) {
        store.world.table = table;
        await act();
      }
      yield* table.list(partition, range);
    },
  };
}

it("moves a watch to a stack and back, whole, and tells only real changes at each stop", async () => {
  const [laptop, cloud] = [await withPast(), await stack()];
  await fillJar(laptop.world.table, (await laptop.watch()).id, ORIGIN, [{ key: "sid", value: "1" }]);

  expect(await copy(laptop, cloud, { move: true })).toMatchObject({ checkedAt: "destination", hasCookies: true });
  const content = await contentOf(laptop);
  expect(Object.values<object[]>(content.records).every(({ length }) => length > 0)).toBe(true);
  expect(await contentOf(cloud)).toEqual(content);
  const marks = await collect(cloud.world.table.list(`alerts#${(await cloud.watch()).id}`));
  expect(marks.map(({ data, due }) => [data, due])).toEqual(Array(2).fill([{ kind: "alert" }, undefined]));
  cloud.pages["/"] = table(priced("£3.60"));
  expect(await cloud.runOnce()).toMatchObject([{ status: "ok", added: 0, removed: 0, changed: 1 }]);
  expect(cloud.sent.map(({ event }) => event)).toEqual(["changes"]);
  expect(cloud.notices).toEqual([]);
  laptop.clock.advance(2 * HOUR);
  expect(await laptop.runOnce()).toEqual([]);

  expect(await copy(cloud, laptop, { move: true })).toMatchObject({ checkedAt: "destination" });
  expect(await contentOf(laptop)).toEqual(await contentOf(cloud));
  laptop.pages["/"] = table(priced("£3.60"));
  expect(await laptop.runOnce()).toMatchObject([{ status: "ok", changed: 0 }]);
  expect(told(await laptop.changes()).at(-1)).toBe("changed Assam £3.80 £3.60");
}, 30_000);

it("leaves a backup paused, writes only what is new, and restores only running watches as running", async () => {
  const [laptop, backup, fresh] = [await withWatch(), elsewhere(), elsewhere()];
  await withWatch({ name: "x" }, laptop);
  await setPaused(laptop.world, "x", true);
  expect(await copy(laptop, backup, {}, { all: true })).toMatchObject({ checkedAt: "source" });
  backup.clock.advance(9 * HOUR);
  expect(await backup.runOnce()).toEqual([]);
  expect(await copy(laptop, backup)).toMatchObject({ records: 0, files: 0 });
  await laptop.check(cards(priced("£4.00")));
  // The head, the row, the change, the check and the observation; the page and the snapshot.
  expect(await copy(laptop, backup)).toMatchObject({ records: 5, files: 2 });

  await copy(backup, fresh, { resume: true }, { all: true });
  expect([(await fresh.watch()).paused, (await fresh.watch("x")).paused]).toEqual([false, true]);
  await fresh.check(cards(priced("£3.00")));
  await copy(fresh, backup);
  expect(await contentOf(backup)).toEqual(await contentOf(fresh));
});

it("moves a shop with the history of a product that it has retired", async () => {
  const [source, destination] = [generatedShop(6), generatedShop(6)];
  await source.add();
  for (const shop of [source, destination]) {
    shop.items.delete(4);
    shop.publish();
  }
  await source.check();
  await source.check();
  await copy(source, destination, { move: true });
  expect(await contentOf(destination)).toEqual(await contentOf(source));

  destination.change(1, { price: "9.99" });
  destination.publish();
  destination.clock.advance(HOUR);
  await destination.runOnce();
  expect((await destination.changes()).map(({ kind, key }) => `${kind} ${key}`)).toEqual([
    "removed SKU-4",
    "changed SKU-1",
  ]);
});

it("leaves the destination its own waiting alert when a watch comes back", async () => {
  const [laptop, other] = [await withWatch({ notify: [HOOK] }), elsewhere()];
  laptop.pages["/"] = cards(priced("£4.00"));
  await checkNow(laptop.world, "w");
  await copy(laptop, other, { move: true });
  await other.check(cards(priced("£3.00")));
  await copy(other, laptop, { move: true });
  await deliverPending(laptop.world);
  expect([laptop.sent.length, other.sent.length]).toEqual([1, 1]);
});

it("keeps a copy of a copy up to date", async () => {
  const [first, second, third] = [await withWatch(), elsewhere(), elsewhere()];
  for (const price of ["£1.10", "£1.20", "£1.30"]) {
    await first.check(cards(priced(price)));
    await copy(first, second);
    await copy(second, third);
  }
  expect(await contentOf(third)).toEqual(await contentOf(first));
});

it.each(["rows", "changes", "checks", "history"])(
  "is as of one check, with another before it reads %s",
  async (part) => {
    const [source, destination] = [await withWatch(), elsewhere()];
    await source.check(cards(priced("£4.00")));
    const { records } = await contentOf(source);
    const { Sencha: _, ...later } = { ...priced("£3.70"), Keemun: "£6.10" };
    before(source, part, () => source.check(cards(later)));

    await copy(source, destination);

    expect(await source.changes()).toHaveLength(4);
    expect((await contentOf(destination)).records).toEqual(records);
    expect(await destination.check(cards(later))).toMatchObject({ added: 1, removed: 1, changed: 1 });
    expect(await destination.rows()).toEqual(await source.rows());
  },
);

it("takes an edit, and in a move a check, that came while it was copying", async () => {
  const [source, destination] = [await withWatch(), elsewhere()];
  const { id } = await source.watch();
  before(source, "rows", () =>
    updateWatch(source.world.table, id, (watch) => ({ ...watch, settings: { ...watch.settings, maxPages: 7 } })),
  );
  await copy(source, destination);
  expect((await destination.watch()).settings.maxPages).toBe(7);
  before(source, "history", () => source.check(cards(priced("£4.00"))));
  await copy(source, destination, { move: true });
  expect(told(await destination.changes())).toEqual(["changed Assam £4.20 £4.00"]);
});

it("sends an alert once, from the source, wherever the check that raised it died", async () => {
  for (let call = 1, died = true; died; call++) {
    const [source, destination] = [await withWatch({ notify: [HOOK] }), elsewhere()];
    source.pages["/"] = destination.pages["/"] = cards(priced("£4.00"));
    const revive = dieAtCall(source.world, call);
    await checkNow(source.world, "w").catch(() => {});
    died = revive();
    source.clock.advance(HOUR / 4);
    await copy(source, destination, { move: true });
    const left = await alertsLeftAt(source.world);
    await destination.runOnce();
    await deliverPending(source.world);

    expect(told(await destination.changes())).toEqual(["changed Assam £4.20 £4.00"]);
    expect([source.sent.length, destination.sent.length]).toEqual(left ? [1, 0] : [0, 1]);
  }
}, 60_000);

it.each([
  ["a first copy", false],
  ["a later one", true],
])(
  "is never half done, wherever %s dies, and goes on when it is run again",
  async (_, isLater) => {
    for (let call = 1, died = true; died; call++) {
      const [source, backup, restored] = [await withWatch(), elsewhere(), elsewhere()];
      if (isLater) await copy(source, backup);
      const old = isLater ? (await contentOf(backup)).records : undefined;
      await source.check(cards(priced("£4.30")));
      const revive = dieAtCall(backup.world, call);
      await copy(source, backup).catch(() => {});
      died = revive();
      backup.clock.advance(HOUR);
      const whole = [old, (await contentOf(source)).records];
      const seen = (store) =>
        contentOf(store).then(
          ({ records }) => records,
          () => undefined,
        );

      expect([undefined, ...whole]).toContainEqual(await seen(backup));
      await copy(backup, restored, {}, { all: true });
      expect(whole).toContainEqual(await seen(restored));
      await source.check(cards(priced("£5.30")));
      await copy(source, backup);
      expect(await contentOf(backup)).toEqual(await contentOf(source));
      expect((await statusOf(backup.world)).copies).toEqual([]);
    }
  },
  60_000,
);

it.each(["source", "destination"])(
  "ends a move that died at any write to the %s",
  async (side) => {
    for (let call = 1, died = true; died; call++) {
      const stores = { source: await withWatch(), destination: elsewhere() };
      const { source, destination } = stores;
      const revive = dieAtCall(stores[side].world, call);
      await copy(source, destination, { move: true }).catch(() => {});
      died = revive();
      destination.clock.advance(HOUR);
      const runs = async (store) => (await store.watch().catch(() => ({ paused: true }))).paused === false;
      const isFlagged = (await statusOf(source.world)).copies.length > 0;

      expect((await runs(source)) || (await runs(destination)) || isFlagged).toBe(true);
      expect(await copy(source, destination, { move: true })).toMatchObject({ checkedAt: "destination" });
      destination.pages["/"] = cards();
      expect(await destination.runOnce()).toMatchObject([{ status: "ok", changed: 0 }]);
      expect((await statusOf(source.world)).copies).toEqual([]);
    }
  },
  60_000,
);

it("drops an interrupted copy that is abandoned", async () => {
  const [source, destination] = [await withWatch(), elsewhere()];
  const { id } = await source.watch();
  const revive = dieAtCall(destination.world, 5);
  await copy(source, destination).catch(revive);
  expect((await statusOf(destination.world)).problems).toMatchObject([
    { rule: "copy-unfinished", remedy: { watch: "w" } },
  ]);
  expect(await abandonCopies(destination.world, "W")).toEqual(["w"]);
  expect(await collect(destination.world.table.list(`rows#${id}`))).toEqual([]);
  expect((await statusOf(destination.world)).problems).toEqual([]);
});

it.each([
  ["checked", (store) => store.check(cards(priced("£9.00")))],
  ["edited", async (store) => updateWatch(store.world.table, (await store.watch()).id, (w) => ({ ...w, maxPages: 2 }))],
])("overwrites a destination that was %s only by force", async (_, moveOn) => {
  const [source, destination] = [await withWatch(), elsewhere()];
  await copy(source, destination);
  await moveOn(destination);
  const own = await contentOf(destination);
  expect(await copy(source, destination)).toMatchObject({ isAhead: true });
  await source.check(cards(priced("£4.00")));
  expect(await copy(source, destination)).toMatchObject(refusal("that the source lacks"));
  expect(await contentOf(destination)).toEqual(own);
  expect((await statusOf(destination.world)).copies).toEqual([]);

  await copy(source, destination, { force: true });
  expect((await contentOf(destination)).records).toEqual((await contentOf(source)).records);
  expect((await destination.watch()).settings.maxPages).toBe(50);
});

it("refuses a destination that is being checked, another watch of that name, and a newer format", async () => {
  const [source, running, newer] = [await withWatch(), elsewhere(), elsewhere()];
  const { id } = await source.watch();
  expect(await copy(source, running, { resume: true })).toMatchObject({ checkedAt: "both" });
  await copy(source, newer);
  await updateWatch(newer.world.table, id, (watch) => ({ ...watch, format: 3 }));
  await source.check(cards(priced("£4.00")));

  expect(await copy(source, running)).toMatchObject(refusal("is being checked at the destination"));
  expect(await copy(source, await withWatch(), { force: true })).toMatchObject(refusal("another watch named"));
  await expect(copy(source, newer, { force: true })).rejects.toThrow("newer wrapwatch");
  await expect(copy(newer, elsewhere())).rejects.toThrow("newer wrapwatch");
});

it("starts no watch whose secrets the destination cannot read, and renames them when asked", async () => {
  const [laptop, cloud] = [await withWatch(), await stack()];
  Object.assign(laptop.world, { secrets: envSecrets({ KEY: "k" }) });
  const access = { headers: [`X-Key: \${env:KEY}`] };
  await updateWatch(laptop.world.table, (await laptop.watch()).id, (watch) => ({
    ...watch,
    settings: { ...watch.settings, ...access },
  }));
  expect(await copy(laptop, cloud)).toMatchObject({
    notes: [{ evidence: expect.stringContaining("cannot be read on a stack") }],
  });
  expect(await copy(laptop, cloud, { move: true })).toMatchObject(refusal("cannot be read on a stack"));
  expect(await copy(laptop, cloud, { move: true, secretsIn: "ssm" })).toMatchObject(refusal("is not set"));
  expect((await laptop.watch()).paused).toBe(false);

  cloud.parameters.set("/wrapwatch/secrets/KEY", "k");
  await copy(laptop, cloud, { move: true, secretsIn: "ssm" });
  expect((await cloud.watch()).settings).toMatchObject({ headers: [`X-Key: \${ssm:/wrapwatch/secrets/KEY}`] });
  expect(await copy(cloud, laptop, { move: true })).toMatchObject(refusal("is for a stack"));
  await copy(cloud, laptop, { move: true, secretsIn: "env" });
  expect(await laptop.watch()).toMatchObject({ settings: access, paused: false });
}, 30_000);

it("brings the channels that a watch uses, and changes no other watch's", async () => {
  const [source, backup, shared] = [await withWatch(), elsewhere(), await withWatch({ name: "theirs" })];
  await addChannel(source.world, "me", { address: HOOK, all: true });
  await addChannel(source.world, "ops", { address: `${HOOK}/ops`, isDefault: true });
  await addChannel(source.world, "unused", { address: `${HOOK}/unused` });
  await addChannel(shared.world, "ops", { address: `${HOOK}/theirs` });
  await copy(source, backup);
  await editChannel(source.world, "me", { address: `${HOOK}/new` });
  await copy(source, backup);

  expect(await namedChannels(backup.world)).toMatchObject([{ address: `${HOOK}/new`, all: true }, { name: "ops" }]);
  expect(await copy(source, shared)).toMatchObject({ notes: { length: 2 } });
  expect(await namedChannels(shared.world)).toMatchObject([{ all: false }, { address: `${HOOK}/theirs` }]);
});

it("takes files that a sweep has set aside, names damaged ones, and can leave cookies", async () => {
  const [source, destination] = [await withWatch(), elsewhere()];
  const { id } = await source.watch();
  const { archive } = source.world;
  const { files } = await contentOf(source);
  const [{ name }] = await collect(archive.list(`pages/${id}/`));
  await archive.move(name, `aside/${name}`);
  await archive.put(`pages/${id}/00.gz`, gzipSync("rot"));
  await fillJar(source.world.table, id, ORIGIN, []);

  expect(await copy(source, destination, { withoutCookies: true })).toMatchObject({ damaged: [`pages/${id}/00.gz`] });
  const copied = await contentOf(destination);
  expect(copied.files).toEqual(files);
  expect(copied.records).toMatchObject({ cookies: [] });
});

it("keeps a value unsure that a check settles while it is copying", async () => {
  const [source, destination] = [await withWatch(), elsewhere()];
  expect(await source.check(cards(priced("£4.00</p><p>Kettle Circle £3.00")))).toMatchObject({ unsure: 1 });
  const { records } = await contentOf(source);
  before(source, "rows", () => source.check(cards(priced("£3.70"))));

  await copy(source, destination);

  expect(told(await source.changes())).toEqual(["changed Assam £4.20 £3.70"]);
  expect((await contentOf(destination)).records).toEqual(records);
});
