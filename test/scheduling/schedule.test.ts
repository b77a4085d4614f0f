import { describe, expect, it } from "vitest";
import { overviewOf } from "../../shared/history/overview.ts";
import { nextRunMs } from "../../shared/model/schedule.ts";
import { settingsFrom } from "../../shared/model/typed-settings.ts";
import { runScheduler } from "../../shared/scheduling/scheduler.ts";
import { setPaused } from "../../shared/store/jobs.ts";
import { parseDuration } from "../../shared/time.ts";
import { HOUR, MINUTE } from "../support/clock.ts";
import { cards, priceless, TEAS, table, told } from "../support/teas.ts";
import { events, listingWatch, statuses } from "../support/watches.ts";

function runsAfter(schedule, start: string, count: number) {
  let atMs = Date.parse(start);
  return Array.from({ length: count }, () => {
    atMs = nextRunMs(schedule, atMs);
    return new Date(atMs).toISOString().slice(5, 16);
  });
}

/** Moves the clock to the watch's next check and runs it. Gives the minutes that were waited. */
async function runNext(t) {
  const waitMs = (await overviewOf(t.world, await t.watch())).nextCheckMs - t.clock.nowMs();
  t.clock.advance(waitMs);
  expect(await t.runOnce()).toHaveLength(1);
  return waitMs / MINUTE;
}

describe("a schedule", () => {
  it.each([
    ["90s", 90_000],
    ["1h 30m", 5_400_000],
    ["1.5d", 129_600_000],
    ["0", 0],
  ])("reads the duration %s", (text, ms) => expect(parseDuration(text, "--every")).toBe(ms));

  it.each(["6", "soon", "-1h", "10ms", "400d"])("refuses the interval %s", (text) =>
    expect(() => settingsFrom({ every: text })).toThrow(/^every /),
  );

  it.each([
    ["* * *", "UTC", "is not a cron schedule"],
    ["61 * * * *", "UTC", "is not a cron schedule"],
    ["0 0 31 2 *", "UTC", "never comes due"],
    ["0 7 * * *", "Mars/Olympus", "is not a time zone"],
  ])("refuses %s in %s", (cron, zone, message) =>
    expect(() => settingsFrom({ cron: cron, timezone: zone })).toThrow(message),
  );

  it("keeps to local time across a clock change", () => {
    const schedule = settingsFrom({ cron: "30 7 * * *", timezone: "Europe/Paris" });
    expect(runsAfter(schedule, "2030-03-29T12:00Z", 3)).toEqual(["03-30T06:30", "03-31T05:30", "04-01T05:30"]);
  });

  it("runs once on the nights when its time is skipped or comes twice", () => {
    const schedule = settingsFrom({ cron: "30 2 * * *", timezone: "Europe/Paris" });
    expect(runsAfter(schedule, "2030-03-30T12:00Z", 2)).toEqual(["03-31T01:00", "04-01T00:30"]);
    expect(runsAfter(schedule, "2030-10-26T12:00Z", 2).map((at) => at.slice(0, 5))).toEqual(["10-27", "10-28"]);
  });

  it("never names a time that has passed, in the hour that comes twice", () => {
    for (const cron of ["30 2 * * *", "*/15 * * * *"]) {
      for (let atMs = Date.parse("2030-10-26T23:50Z"); atMs < Date.parse("2030-10-27T02:10Z"); atMs += 5 * MINUTE)
        expect(nextRunMs(settingsFrom({ cron: cron, timezone: "Europe/Paris" }), atMs)).toBeGreaterThan(atMs);
    }
  });
});

describe("the scheduler", () => {
  it("checks when the interval is over, and no sooner", async () => {
    const t = await listingWatch();
    t.pages["/"] = cards({ ...TEAS, Sencha: "£5.95" });
    t.clock.advance(HOUR - 1);
    expect(await t.runOnce()).toEqual([]);
    t.clock.advance(1);
    expect(await t.runOnce()).toMatchObject([{ status: "ok", rows: 8, changed: 1 }]);
    expect(told(await t.changes())).toEqual(["changed Sencha £7.50 £5.95"]);
  });

  it("follows a cron schedule in its time zone", async () => {
    const t = await listingWatch({ cron: "30 7 * * *", timezone: "Asia/Tokyo" });
    expect([await runNext(t), await runNext(t)]).toEqual([22.5 * 60, 24 * 60]);
  });

  it("runs a schedule that was slept through once", async () => {
    const t = await listingWatch();
    t.clock.advance(50.5 * HOUR);
    expect(statuses([...(await t.runOnce()), ...(await t.runOnce())])).toEqual(["ok"]);
    expect(await runNext(t)).toBe(60);
  });

  it("backs off from a site that is down, says so once, and recovers by itself", async () => {
    const t = await listingWatch();
    t.pages["/"] = 503;
    const waits = [await runNext(t), await runNext(t)];
    expect(events(t)).toEqual([]);
    for (let count = 0; count < 5; count++) waits.push(await runNext(t));
    t.pages["/"] = cards();
    waits.push(await runNext(t), await runNext(t));

    expect(waits).toEqual([60, 5, 10, 20, 40, 60, 60, 60, 60]);
    expect(events(t)).toEqual(["unavailable", "recovered"]);
    expect(await t.changes()).toEqual([]);
  });

  it("backs off from a broken watch, and repairs it when the site allows", async () => {
    const t = await listingWatch();
    t.pages["/"] = priceless();
    expect([await runNext(t), await runNext(t), await runNext(t)]).toEqual([60, 5, 10]);
    t.pages["/"] = table();
    await runNext(t);
    expect(events(t)).toEqual(["broken", "repaired"]);
  });

  it("leaves a paused watch alone, and checks it as soon as it is resumed", async () => {
    const t = await listingWatch();
    await setPaused(t.world, "w", true);
    t.clock.advance(5 * HOUR);
    expect(await t.runOnce()).toEqual([]);
    await setPaused(t.world, "w", false);
    expect(statuses(await t.runOnce())).toEqual(["ok"]);
  });

  it("goes on until it is stopped", async () => {
    const t = await listingWatch({ everyMs: MINUTE });
    const [stopping, checks, faults] = [new AbortController(), [], []];
    const onCheck = (_watch, check) => checks.push(check) === 3 && stopping.abort();
    await runScheduler(t.world, { once: false, signal: stopping.signal, onCheck, onFault: (one) => faults.push(one) });
    expect([statuses(checks), faults]).toEqual([["ok", "ok", "ok"], []]);
  });

  it("ends a single run although a check takes longer than the interval", async () => {
    const t = await listingWatch({ everyMs: 1000 });
    const { put } = t.world.table;
    t.world.table.put = (item, condition) => {
      t.clock.advance(2000);
      return put(item, condition);
    };
    t.clock.advance(1000);
    expect(await t.runOnce()).toHaveLength(1);
  });
});
