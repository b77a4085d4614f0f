import { expect, it } from "vitest";
import { shardOfHour, wakeMissed } from "../../shared/scheduling/missed-wake-ups.ts";
import { hostAddress, hostStateOf, SHARDS } from "../../shared/store/hosts.ts";
import { setPaused, targetRecordsOf, updateJob } from "../../shared/store/jobs.ts";
import { underLease } from "../../shared/store/lease.ts";
import { type Call, simulatedStack } from "../faults/stack.ts";
import { DAY, HOUR, MINUTE } from "../support/clock.ts";
import { cards, EXAMPLES } from "../support/teas.ts";
import { detailWatch, HOST, listingWatch } from "../support/watches.ts";
import { ORIGIN } from "../support/world.ts";

const WEEKLY = { everyMs: 7 * DAY };

/** A stack that has had its second look at the new watch. `calls` has those made since. */
async function settledStack(t, answer = (call: Call) => call.run()) {
  const calls: Call[] = [];
  const stack = simulatedStack(t.world, { intercept: (call) => calls.push(call) && answer(call) });
  await stack.runFor(20 * MINUTE);
  calls.length = t.requests.length = 0;
  return { ...stack, calls, visits: () => calls.filter(({ name }) => name === "send").length };
}

/** As a writer does that dies before it wakes the host. */
async function makeDueQuietly(t) {
  const [record] = await targetRecordsOf(t.world.table, (await t.watch()).id);
  await updateJob(t.world.table, record, (job) => ({ ...job, nextCheckMs: t.clock.nowMs() }));
}

it("writes nothing for a host until its work is due, however long that is", async () => {
  const t = await listingWatch(WEEKLY);
  const stack = await settledStack(t);
  const { version } = await t.world.table.get(hostAddress(HOST));
  for (let day = 0; day < 6; day++) {
    t.clock.advance(DAY);
    await stack.tick();
    // A laptop's run also looks for missed wake-ups and for a clock that was wrong.
    await t.runOnce();
  }
  expect([stack.visits(), (await t.world.table.get(hostAddress(HOST))).version]).toEqual([0, version]);
  t.clock.advance(DAY);
  await stack.tick();
  expect(t.requests).toEqual([`${ORIGIN}/`]);
});

it("does not come back for pages that a lagging index still shows as due", async () => {
  const t = await detailWatch();
  let frozen: unknown[] | undefined;
  const stack = await settledStack(t, async (call) =>
    frozen && call.name === "due" && call.at === `work#${HOST}` ? frozen : call.run(),
  );
  t.clock.advance(HOUR);
  frozen = await t.world.table.due(`work#${HOST}`, t.clock.nowMs(), 100);
  await stack.runFor(10 * MINUTE);
  expect([t.requests.length, stack.visits()]).toEqual([8, 1]);
  frozen = undefined;
  await stack.runFor(HOUR);
  expect([t.requests.length, stack.visits()]).toEqual([16, 2]);
});

it("looks again for work that the index hid when its wake-up was spent", async () => {
  const t = await listingWatch(WEEKLY);
  t.pages["/other"] = cards();
  await t.add(EXAMPLES, { name: "other", urls: [`${ORIGIN}/other`], settings: (await t.watch()).settings });
  await setPaused(t.world, "other", true);
  const before = await t.world.table.due(`work#${HOST}`, Number.MAX_SAFE_INTEGER, 100);
  let lags = false;
  const stack = await settledStack(t, async (call) => (lags && call.at === `work#${HOST}` ? before : call.run()));

  await setPaused(t.world, "other", false);
  lags = true;
  await stack.runFor(10 * MINUTE);
  expect(t.requests).toEqual([]);
  lags = false;
  await stack.runFor(7 * MINUTE);
  expect(t.requests).toEqual([`${ORIGIN}/other`]);
});

it("finds work whose wake-up was never sent: on a stack within four hours, on a laptop at the next run", async () => {
  const t = await listingWatch(WEEKLY);
  const stack = await settledStack(t);
  await makeDueQuietly(t);
  const woken = [];
  for (let hour = 0; hour < SHARDS; hour++) {
    t.clock.advance(HOUR);
    woken.push(...(await wakeMissed(t.world, [shardOfHour(t.clock.nowMs())])));
    await stack.tick();
  }
  expect([woken, t.requests.length]).toEqual([[HOST], 1]);

  await stack.runFor(20 * MINUTE);
  await makeDueQuietly(t);
  expect(await t.runOnce()).toHaveLength(1);
});

it("does not take a host that was asked to wait for one that was missed", async () => {
  const t = await listingWatch();
  await underLease(t.world, HOST, async ({ hostState }) => {
    hostState.retryAfterMs = t.clock.nowMs() + 5 * HOUR;
  });
  t.clock.advance(2 * HOUR);
  expect(await wakeMissed(t.world)).toEqual([]);
});

it("keeps a long robots.txt out of the host's record, and writes it only when it changes", async () => {
  const t = await listingWatch(WEEKLY);
  const robots = { [ORIGIN]: { fetchedMs: t.clock.nowMs(), text: "Disallow: /basket\n".repeat(100) } };
  // As an earlier release has stored it.
  const host = await t.world.table.get(hostAddress(HOST));
  const data = { ...host.data, state: { robots } };
  await t.world.table.put({ ...host, data, version: host.version + 1 }, { versionIs: host.version });

  for (let visit = 0; visit < 3; visit++)
    await underLease(t.world, HOST, async ({ hostState }) => expect(hostState.robots).toEqual(robots));
  expect(JSON.stringify(await t.world.table.get(hostAddress(HOST))).length).toBeLessThan(500);
  expect(await t.world.table.get({ ...hostAddress(HOST), id: "/robots.txt" })).toMatchObject({ version: 1 });
  expect((await hostStateOf(t.world, HOST)).robots).toEqual(robots);
});
