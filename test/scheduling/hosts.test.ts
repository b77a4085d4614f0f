import { expect, it } from "vitest";
import { dispatch } from "../../shared/scheduling/dispatch.ts";
import { workHost } from "../../shared/scheduling/worker.ts";
import { claimHost } from "../../shared/store/hosts.ts";
import { setPaused } from "../../shared/store/jobs.ts";
import { LEASE_MS, Lease } from "../../shared/store/lease.ts";
import { updateWatch } from "../../shared/store/watches.ts";
import { HOUR, MINUTE } from "../support/clock.ts";
import { cards, EXAMPLES, table } from "../support/teas.ts";
import { detailWatch, duringNextFetch, events, HOST, listingWatch, statuses } from "../support/watches.ts";
import { ORIGIN } from "../support/world.ts";

async function tick({ world }) {
  const messages = [];
  await dispatch(world, { send: async (sent) => void messages.push(...sent) }, { dueByMs: world.clock.nowMs() });
  return messages;
}

/** A worker whose requests for repairs are lost. */
const work = ({ world }, message) =>
  workHost(world, message, { repairs: { send: async () => {} }, endMs: world.clock.nowMs() + 5 * MINUTE });

/** Starts a worker that gets as far as its first request, and is never heard of again. */
async function workAndDie(t) {
  const [message] = await tick(t);
  await new Promise((reached, failed) => {
    const fetcher = { fetchPage: () => new Promise(() => reached("request")) };
    work({ world: { ...t.world, fetcher } }, message).then(
      () => failed(new Error("The worker fetched nothing.")),
      failed,
    );
  });
}

it("queues a host once, until its message counts as lost", async () => {
  const t = await listingWatch();
  t.clock.advance(HOUR);
  const [lost] = await tick(t);
  expect(await tick(t)).toEqual([]);
  t.clock.advance(10 * MINUTE);
  const [second] = await tick(t);

  await work(t, lost);
  expect(t.requests).toEqual([]);
  await Promise.all([work(t, second), work(t, second)]);
  expect(t.requests).toEqual([`${ORIGIN}/`]);
});

it("loses no wake-up that comes while the host is leased, although the index lags", async () => {
  const t = await listingWatch();
  await setPaused(t.world, "w", true);
  const lease = await Lease.now({ ...t.world, table: { ...t.world.table, due: async () => [] } }, HOST);
  await setPaused(t.world, "w", false);
  await lease.release();
  expect(statuses(await t.runOnce())).toEqual(["ok"]);
});

it("keeps a host awake whose only target is missing from the index just after its check", async () => {
  const t = await listingWatch();
  t.clock.advance(HOUR);
  const { due } = t.world.table;
  duringNextFetch(t, async () => Object.assign(t.world.table, { due: async () => [] }));
  await work(t, (await tick(t))[0]);
  t.world.table.due = due;
  t.clock.advance(HOUR);
  expect(statuses(await t.runOnce())).toEqual(["ok"]);
});

it("frees a lease as soon as its process has died", async () => {
  const t = await listingWatch();
  const alive = new Set([1, 2]);
  t.world.processes = { self: 1, isAlive: (id) => alive.has(id) };
  t.clock.advance(HOUR);
  await Lease.now({ ...t.world, processes: { ...t.world.processes, self: 2 } }, HOST);
  expect(await t.runOnce()).toEqual([]);
  alive.delete(2);
  expect(statuses(await t.runOnce())).toEqual(["ok"]);
});

it("lets a command go ahead of a queued message", async () => {
  const t = await listingWatch();
  t.clock.advance(HOUR);
  const message = await claimHost(t.world, HOST, t.clock.nowMs());
  await t.check();
  await work(t, message);
  expect(t.requests).toHaveLength(1);
});

it("makes a worker give way to a command, and keeps the dispatcher from taking the host back", async () => {
  const t = await detailWatch();
  t.clock.advance(HOUR);
  let [command, poll] = [undefined, undefined];
  duringNextFetch(t, async () => {
    await new Promise((waiting) => {
      const sleep = () =>
        new Promise((resolve) => {
          poll = resolve;
          waiting("asleep");
        });
      command = Lease.now({ ...t.world, clock: { ...t.clock, sleep } }, HOST);
    });
  });
  expect(await t.runOnce()).toHaveLength(1);
  poll();
  await (await command).release();
  expect(await t.runOnce()).toHaveLength(7);
});

it("stays away from a host until its Retry-After", async () => {
  const t = await listingWatch();
  const lease = await Lease.now(t.world, HOST);
  lease.hostState.retryAfterMs = t.clock.nowMs() + 3 * HOUR;
  await lease.release();
  t.clock.advance(2 * HOUR);
  expect(await tick(t)).toEqual([]);
  t.clock.advance(HOUR);
  expect(await t.runOnce()).toHaveLength(1);
});

it("gives up on a page that has killed its worker three times, and tries it again later", async () => {
  const t = await listingWatch();
  t.clock.advance(HOUR);
  for (let deaths = 0; deaths < 3; deaths++) {
    await workAndDie(t);
    t.clock.advance(LEASE_MS);
  }
  expect(await t.runOnce()).toMatchObject([
    { status: "unavailable", rows: 8, reason: "Reading the page stopped its worker 3 times." },
  ]);
  t.clock.advance(5 * MINUTE);
  expect(statuses(await t.runOnce())).toEqual(["ok"]);
});

it("repairs a watch whose request for a repair was lost", async () => {
  const t = await listingWatch();
  t.pages["/"] = table();
  t.clock.advance(HOUR);
  await work(t, (await tick(t))[0]);
  t.clock.advance(5 * MINUTE);
  expect(statuses(await t.runOnce())).toEqual(["repaired"]);
  expect(events(t)).toEqual(["repaired"]);
});

it("holds only its own watch back for a repair that died, and only until its claim ends", async () => {
  const t = await listingWatch();
  t.pages["/other"] = cards();
  t.clock.advance(1);
  await t.add(EXAMPLES, { name: "other", urls: [`${ORIGIN}/other`] });
  t.clock.advance(HOUR);
  const repairingUntilMs = t.clock.nowMs() + LEASE_MS;
  await updateWatch(t.world.table, (await t.watch()).id, (watch) => ({ ...watch, repairingUntilMs }));

  expect(await t.runOnce()).toMatchObject([{ name: "other" }]);
  t.clock.advance(LEASE_MS);
  expect(await t.runOnce()).toMatchObject([{ name: "w" }]);
});

it("lets the watches of a host take turns", async () => {
  const t = await detailWatch();
  t.pages["/"] = cards();
  t.clock.advance(MINUTE);
  await t.add(EXAMPLES, { name: "small" });
  t.clock.advance(HOUR);
  expect((await t.runOnce()).slice(0, 3).map(({ name }) => name)).toEqual(["w", "small", "w"]);
});
