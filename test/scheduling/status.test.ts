import { expect, it } from "vitest";
import { statusOf } from "../../shared/app/status.ts";
import { backlogOf } from "../../shared/scheduling/backlog.ts";
import { dispatch } from "../../shared/scheduling/dispatch.ts";
import { beat } from "../../shared/store/heartbeat.ts";
import { wakeHost } from "../../shared/store/hosts.ts";
import { underLease } from "../../shared/store/lease.ts";
import { HOOK, priced } from "../copying/stores.ts";
import { HOUR } from "../support/clock.ts";
import { cards } from "../support/teas.ts";
import { withWatch } from "../support/world.ts";

const saying = (...texts: string[]) =>
  texts.map((text) => expect.objectContaining({ evidence: expect.stringContaining(text) }));

it("finds work that nobody does, counts it while it is queued, and clears when it is done", async () => {
  const { world, clock, runOnce } = await withWatch();
  await runOnce();
  expect(await statusOf(world)).toMatchObject({ backlog: { pages: 0, lagMs: 0 }, problems: [] });
  clock.advance(4 * HOUR);
  const late = await statusOf(world);
  expect(late.backlog).toMatchObject({ hosts: 1, pages: 1, laggingHost: "shop.example" });
  expect(late.backlog.lagMs / HOUR).toBeCloseTo(3, 0);
  expect(late.problems).toEqual(saying("no scheduler runs", "behind schedule"));
  expect((await statusOf(world, { maxLagMs: 5 * HOUR })).problems).toEqual([]);

  await dispatch(world, { send: async () => {} }, { dueByMs: clock.nowMs() });
  expect(await backlogOf(world)).toMatchObject({ pages: 1, lagMs: late.backlog.lagMs, unclaimedMs: 0 });
  clock.advance(HOUR);
  await runOnce();
  expect((await statusOf(world)).problems).toEqual([]);
});

it("knows a scheduler by its beat and its process, and minds a stack's silence with nothing due", async () => {
  const { world, clock } = await withWatch();
  const queues = { depths: async () => [], redrive: async () => ({ sentBack: 0, dropped: 0 }) };
  const on = (isAlive: boolean) => ({ ...world, processes: { self: 7, isAlive: () => isAlive } });
  await beat(on(true));
  expect((await statusOf(on(true))).scheduler.state).toBe("running");
  expect(await statusOf(on(false))).toMatchObject({ scheduler: { state: "stopped" }, problems: [] });
  clock.advance(4 * 60_000);
  expect((await statusOf({ ...world, queues })).problems).toEqual(saying("dispatcher is silent"));
});

it("lists a resting host, and takes its rest for no lag", async () => {
  const { world, clock } = await withWatch();
  const untilMs = clock.nowMs() + 3 * HOUR;
  await underLease(world, "shop.example", async ({ hostState }) => Object.assign(hostState, { retryAfterMs: untilMs }));
  clock.advance(2 * HOUR);
  const resting = { hosts: [{ host: "shop.example", untilMs, cause: "asked" }] };
  expect(await statusOf(world)).toMatchObject({ resting, backlog: { pages: 0 }, problems: [] });
  clock.advance(HOUR + 1000);
  expect(await backlogOf(world)).toMatchObject({ pages: 1, lagMs: 1000 });
});

it.each([
  [false, { waiting: 1, failed: 0 }, "Alerts are waiting"],
  [true, { waiting: 0, failed: 1 }, "could not be delivered"],
])("reports an undelivered alert (given up: %s)", async (isFinal, alerts, problem) => {
  const { world, answers, check } = await withWatch({ notify: [HOOK] });
  answers[HOOK] = { ok: false, isFinal, reason: "It is down." };
  await check(cards(priced("£4.00")));
  expect(await statusOf(world)).toMatchObject({ alerts, problems: saying(problem) });
});

it("makes no more calls for more hosts that are not due", async () => {
  const { world, clock } = await withWatch();
  const callsWith = async (hosts: number) => {
    for (let n = 0; n < hosts; n++) await wakeHost(world, `h${n}.example`, clock.nowMs() + HOUR);
    let calls = 0;
    const table = new Proxy(world.table, { get: (target, name) => ++calls && target[name] });
    expect((await statusOf({ ...world, table })).resting.isPartial).toBe(true);
    return calls;
  };
  expect(await callsWith(250)).toBe(await callsWith(750));
});
