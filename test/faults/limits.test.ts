import { S3Client } from "@aws-sdk/client-s3";
import { describe, expect, it, onTestFinished } from "vitest";
import { createCourier } from "../../shared/alerts/channels/courier.ts";
import { CHANNEL_STATES, hostOfChannel } from "../../shared/alerts/outbox/outbox.ts";
import { applyEdit, planEdit } from "../../shared/app/edit.ts";
import { removeWatch } from "../../shared/app/manage.ts";
import { dynamoTable } from "../../shared/backends/aws/dynamo-table.ts";
import { s3Archive } from "../../shared/backends/aws/s3-archive.ts";
import { cursorOf } from "../../shared/model/job.ts";
import { changesOf, historyOf, rowsOf } from "../../shared/store/addresses.ts";
import { hostAddress } from "../../shared/store/hosts.ts";
import { eachJob, targetRecordsOf } from "../../shared/store/jobs.ts";
import { all } from "../../shared/store/table.ts";
import { collect } from "../../shared/streams.ts";
import { DAY, HOUR, MINUTE } from "../support/clock.ts";
import { generatedShop, pathOf, urlset } from "../support/sitemap-shop.ts";
import { startStandIns } from "../support/stand-ins.ts";
import { cards, EXAMPLES, linesOf, TEAS, table } from "../support/teas.ts";
import { events, listingWatch } from "../support/watches.ts";
import { DEFAULT_CHANNEL, lines, testWorld } from "../support/world.ts";
import { memoryStore } from "./memory-store.ts";
import { type Call, EXHAUSTIVE, InjectedFault, simulatedStack } from "./stack.ts";
import { CHANNEL } from "./story.ts";
import { strictDynamo } from "./strict-dynamo.ts";

const DAILY = { everyMs: DAY };

async function strictStore() {
  const standIns = await startStandIns();
  const [{ client, seen }, s3] = [strictDynamo(standIns.clientConfig), new S3Client(standIns.clientConfig)];
  onTestFinished(() => {
    for (const one of [client, s3]) one.destroy();
    return standIns.close();
  });
  const archive = s3Archive(s3, standIns.settings.bucket);
  return { table: dynamoTable(client, standIns.settings.table, archive), archive, seen };
}

/** Each call takes the time that `msOf` gives it. */
const timed = (t, msOf: (call: Call) => number) => (call: Call) => {
  t.clock.advance(msOf(call));
  return call.run();
};

it("keeps 100 kB fields whole through DynamoDB's limits in bytes, and tells of them within those of SNS", async () => {
  const store = await strictStore();
  const t = testWorld(store);
  const published = [];
  const publish = async (publication) => void published.push(publication);
  t.world.courier = createCourier({ publish, allowPrivate: [], clock: t.clock });
  const long = (n: number) => `${String.fromCodePoint(0x4e00 + n).repeat(33_334)}${n}`;
  const stock = (price: string) => ({
    ...TEAS,
    ...Object.fromEntries(Array.from({ length: 14 }, (_, n) => [long(n) + (n ? "" : long(n)), price])),
  });
  t.pages["/"] = cards(stock("£5.00"));
  await t.add(EXAMPLES, { notify: [DEFAULT_CHANNEL], key: ["name"] });

  expect(await t.check(cards(stock("£5.50")))).toMatchObject({ status: "ok", rows: 22, changed: 14 });
  const { id } = await t.watch();
  const stored = lines((await all(store.table, rowsOf(id))).map(({ data }) => data.row));
  expect(stored.sort().join() === linesOf(stock("£5.50")).sort().join()).toBe(true);
  const changed = (await t.changes()).map(({ after }) => after.name);
  expect(changed.join() === Object.keys(stock("")).slice(8).join()).toBe(true);
  expect(published).toHaveLength(1);
  expect(published[0].subject.length).toBeLessThan(100);
  expect(Buffer.byteLength(JSON.stringify(published[0]))).toBeLessThan(256 * 1024);
  await removeWatch(t.world, "w");
  for (const partitionOf of [rowsOf, changesOf, historyOf]) expect(await all(store.table, partitionOf(id))).toEqual([]);
  const { largestItem, overflows, cutPages, throttled, unprocessed } = store.seen;
  expect(largestItem).toBeGreaterThan(300_000);
  expect(Math.min(overflows, cutPages, throttled, unprocessed)).toBeGreaterThan(0);
});

describe("a check with more changes than one invocation can write", () => {
  const stockOf = (count: number, pence: number) =>
    Object.fromEntries(Array.from({ length: count }, (_, n) => [`Blend ${n + 1000}`, `£${10 + (n % 80)}.${pence}`]));

  async function repriced(store, count: number, writeMs: number) {
    const { putEach } = store.table;
    const t = testWorld(store);
    // The first rows are in the snapshot. Their records would double the time that this takes.
    const isBulk = ({ item }) => /^(rows|history)#/.test(item.partition);
    t.world.table = { ...store.table, putEach: (writes) => putEach(writes.filter((write) => !isBulk(write))) };
    t.pages["/"] = cards(stockOf(count, 10));
    const examples = [1, 3].map((n) => ({ name: `Blend ${n + 1000}`, price: `£${10 + n}.10` }));
    await t.add(examples, { ...DAILY, notify: [CHANNEL], key: ["name"] });
    t.pages["/"] = cards(stockOf(count, 60));
    t.clock.advance(DAY);
    const written = { count: 0 };
    t.world.table = {
      ...store.table,
      putEach(writes) {
        written.count += writes.filter(({ item }) => !/^(outlets|alerts#)/.test(item.partition)).length;
        t.clock.advance(writes.length * writeMs);
        return putEach(writes);
      },
    };
    return { ...t, written };
  }

  async function expectWhole(t, count: number) {
    const { id } = await t.watch();
    const rows = lines((await all(t.world.table, rowsOf(id))).map(({ data }) => data.row));
    expect(rows.sort().join() === linesOf(stockOf(count, 60)).sort().join()).toBe(true);
    expect((await all(t.world.table, changesOf(id))).length).toBe(count);
    expect((await all(t.world.table, historyOf(id), { prefix: "o-" })).length).toBe(count);
    expect(t.sent.map(({ lines, more }) => lines.length + more)).toEqual([count]);
  }

  // The stand-in takes minutes over the 150,000 writes.
  it("hands its host back in time, and makes each write once", { timeout: EXHAUSTIVE ? HOUR : MINUTE }, async () => {
    const [store, count, writeMs] = EXHAUSTIVE ? [await strictStore(), 50_000, 5] : [memoryStore(), 8000, 25];
    const t = await repriced(store, count, writeMs);
    const stack = simulatedStack(t.world, { splits: false });
    const isUnfinished = async () =>
      (await targetRecordsOf(store.table, (await t.watch()).id))[0].data.state.is === "writing";
    let turns = 0;
    do await stack.tick();
    while (++turns < 9 && (await isUnfinished()));
    await stack.runFor(2 * MINUTE);

    expect({ turns, timeouts: stack.timeouts, errors: stack.errors }).toEqual({ turns: 3, timeouts: [], errors: [] });
    expect(t.written.count).toBe(3 * count + 1);
    await expectWhole(t, count);
  });

  it("gets on although every worker fails, and the watch is edited in between", async () => {
    const t = await repriced(memoryStore(), 1200, 0);
    let batches = 0;
    const intercept = (call: Call) =>
      call.name === "putEach" && ++batches % 2 === 0 && batches < 8 ? Promise.reject(new InjectedFault()) : call.run();
    const stack = simulatedStack(t.world, { intercept, splits: false });
    await stack.tick();
    const watch = await t.watch();
    await applyEdit(t.world, await planEdit(t.world, watch, { key: ["name", "price"] }));
    await stack.runFor(10 * MINUTE);

    expect(t.written.count).toBeLessThan(4 * 1200 + 1000);
    await expectWhole(t, 1200);
  });
});

describe("before its deadline, a worker hands back", () => {
  it("a shop whose every sitemap takes as long as it may", async () => {
    const t = generatedShop(4, memoryStore());
    await t.add(DAILY);
    t.change(1, { price: "9.99" });
    t.publish();
    t.clock.advance(DAY);
    const msOf = ({ name, at }: Call) => (name === "fetch" && at.endsWith(".xml") ? 110_000 : 0);
    const stack = simulatedStack(t.world, { intercept: timed(t, msOf) });
    t.requests.length = 0;
    await stack.runFor(30 * MINUTE);

    expect(stack.timeouts).toEqual([]);
    expect(t.requests.filter((url) => url.endsWith(".xml"))).toHaveLength(4);
    expect(await t.news()).toEqual(["changed SKU-1: 13.07 InStock > 9.99 InStock"]);
  });

  it("a shop with more new pages than it has time to store", async () => {
    const t = generatedShop(2, memoryStore());
    await t.add(DAILY);
    t.pages["/pages.xml"] = urlset(Array.from({ length: 3000 }, (_, n) => [pathOf(n + 10)]));
    t.clock.advance(DAY);
    const intercept = timed(t, ({ name }) => (name === "put" ? 100 : 0));
    const stack = simulatedStack(t.world, { intercept });
    await stack.tick();

    const records = await collect(eachJob(t.world.table, await t.watch()));
    expect([stack.timeouts, records.length, !!cursorOf(records[0].data)]).toEqual([[], 2005, true]);
    await t.runOnce();
    expect((await t.watch()).targetCount).toBe(3002);
  });

  it("a channel that takes as long as it may over each message", async () => {
    const t = testWorld(memoryStore());
    const names = Array.from({ length: 20 }, (_, n) => `w${n}`);
    t.pages["/"] = cards();
    for (const name of names) await t.add(EXAMPLES, { name, notify: [CHANNEL] });
    t.pages["/"] = cards({ ...TEAS, Sencha: "£5.95" });
    t.clock.advance(HOUR);
    const stack = simulatedStack(t.world, { intercept: timed(t, ({ name }) => (name === "deliver" ? 20_000 : 0)) });
    await stack.runFor(20 * MINUTE);

    expect(stack.timeouts).toEqual([]);
    expect(t.sent.map(({ watches }) => watches[0]).sort()).toEqual(names.sort());
  });
});

it("announces a breakage whose repair always times out, and repairs it once it no longer does", async () => {
  const t = await listingWatch();
  t.pages["/"] = table();
  t.clock.advance(HOUR);
  let isSlow = true;
  const intercept = (call: Call) =>
    isSlow && call.role === "repair" && call.at.startsWith("pages/") ? call.abandon() : call.run();
  const stack = simulatedStack(t.world, { intercept });
  await stack.runFor(HOUR);
  expect(events(t)).toEqual(["broken"]);
  expect(JSON.stringify(t.notices)).toContain("runs out of time or memory");

  isSlow = false;
  await stack.runFor(2 * HOUR);
  expect([events(t), stack.errors]).toEqual([["broken", "repaired"], []]);
});

it("delivers an alert that the index shows only ten minutes after it was written", async () => {
  const t = await listingWatch({ notify: [CHANNEL], ...DAILY });
  t.pages["/"] = cards({ ...TEAS, Sencha: "£5.95" });
  t.clock.advance(DAY);
  const shownMs = t.clock.nowMs() + 10 * MINUTE;
  const intercept = async (call: Call) =>
    call.name === "due" && call.at.includes("channel/") && t.clock.nowMs() < shownMs ? [] : call.run();
  const stack = simulatedStack(t.world, { intercept });
  await stack.runFor(HOUR);
  expect(t.sent).toHaveLength(1);

  const [{ id }] = await all(t.world.table, CHANNEL_STATES);
  expect((await t.world.table.get(hostAddress(hostOfChannel(id)))).due, "then the channel rests").toBeUndefined();
});
