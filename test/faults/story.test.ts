import { beforeAll, describe, expect, it } from "vitest";
import { applyEdit, planEdit } from "../../shared/app/edit.ts";
import { removeWatch } from "../../shared/app/manage.ts";
import { describeTable } from "../backends/contract.ts";
import { DAY, HOUR, MINUTE } from "../support/clock.ts";
import { dueIn, memoryStore } from "./memory-store.ts";
import { outcomeOf } from "./outcome.ts";
import { type Call, EXHAUSTIVE, InjectedFault, simulatedStack } from "./stack.ts";
import { addWatches, DAYS, NAMES, storyOn } from "./story.ts";

const SEED = Number(process.env.WRAPWATCH_SEED ?? 1);
/** Long enough for a lost message, a lease and a host's longest sleep to run out one after another. */
const WORKING_MS = 100 * MINUTE;
const LAST = DAYS.length - 1;
const LIMIT = { timeout: EXHAUSTIVE ? 4 * HOUR : 2 * MINUTE };

/** Of the run without faults, by day: the store and the deliveries at its start, its calls, and its outcome. */
const sound = [];

function seeded(seed: number) {
  let state = Math.imul(seed, 0x9e3779b1);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (state >>> 8) / 2 ** 24;
  };
}

/** Takes the story up at the start of `first`, as the run without faults left it. */
function retell(first: number, options = {}, workingMs = WORKING_MS) {
  const store = sound[first].store.copy();
  const t = storyOn(store);
  t.sent.push(...sound[first].deliveries);
  const [startMs, stack] = [t.clock.nowMs(), simulatedStack(t.world, options)];
  const nextDueMs = () => store.index().find(({ partition }) => partition.startsWith("host#"))?.atMs ?? Infinity;
  const deliveries = () => [...t.sent, ...t.notices];
  const work = (ms = workingMs) => stack.runFor(ms, nextDueMs);
  return {
    ...t,
    ...{ store, stack, work, deliveries },
    outcome: async () => ({ ...(await outcomeOf(t.world, NAMES, deliveries())), errors: stack.errors }),
    async live(day: number) {
      t.clock.advance(startMs + day * 1.5 * DAY - t.clock.nowMs());
      t.show(day);
      await work();
      // A repair that dies after its commit leaves the rest to the host's next waking.
      if ([...store.contents().values()].some(({ json }) => json?.includes('"is":"writing"')))
        await work(HOUR + MINUTE);
    },
  };
}

beforeAll(async () => {
  const store = memoryStore();
  await addWatches(storyOn(store));
  sound[1] = { store, deliveries: [] };
  for (let day = 1; day <= LAST; day++) {
    const calls = [];
    const run = retell(day, { intercept: (call) => calls.push(call) && call.run() });
    await run.live(day);
    Object.assign(sound[day], { calls, outcome: await run.outcome(), timeouts: run.stack.timeouts });
    sound[day + 1] = { store: run.store, deliveries: run.deliveries() };
  }
});

describeTable(() => memoryStore().table);

it("without faults, has all that it is meant to try", () => {
  const { list, paged, w: shop, heard, errors } = sound[LAST].outcome;
  const kinds = ({ changes }) => changes.map(({ key, kind }) => `${key} ${kind}`);
  const days = sound.slice(1, -1);

  expect([errors, days.flatMap(({ timeouts }) => timeouts)]).toEqual([[], []]);
  expect(list.wrappers).toEqual(["added", "repaired"]);
  expect(heard.told.filter((one) => one.startsWith("default")).map((one) => one.split(" ")[2])).toEqual([
    "repaired",
    "broken",
    "recovered",
  ]);
  expect(paged.changes.map(({ kind }) => kind).sort()).toEqual(["added", "changed", "changed", "removed"]);
  expect(days.every(({ calls }) => calls.some(({ at }) => at.startsWith("cursors/")))).toBe(true);
  expect(kinds(shop).filter((one) => one.startsWith("SKU-1"))).toEqual([
    "SKU-1 removed",
    "SKU-1 added",
    "SKU-1 removed",
  ]);
  expect(sound[2].calls.some(({ name, at }) => name === "delete" && at.startsWith("targets#"))).toBe(true);
  expect(shop.alerts).toHaveLength(6);
});

const isStorage = ({ name }: Call) => name !== "fetch";
const isWrite = (call: Call) => call.isWrite;
const isWorker = ({ role }: Call) => role !== "dispatch";

const FAULTS = {
  fails: () => Promise.reject(new InjectedFault()),
  loseAnswer: ({ run }: Call) => run().then(FAULTS.fails),
  die: ({ run, abandon }: Call) => run().then(() => abandon()),
  /** The SDK's second attempt fails its condition if another write has come between the two. */
  seemRefused: ({ run }: Call) => run().then((result) => (result === true ? false : result)),
};

/** Tells the story once for each call that `fits`, or for a seeded sample of them, with `fault` in that call's place. */
async function atEveryCall(fits, sample: number, fault, verify) {
  const places = sound.flatMap(({ calls = [] }, day) => calls.flatMap((call, at) => (fits(call) ? { day, at } : [])));
  const random = seeded(SEED + places.length + sample);
  const chosen = EXHAUSTIVE
    ? places
    : Array.from({ length: sample }, () => places[Math.floor(random() * places.length)]);
  for (const { day, at } of chosen) {
    let count = 0;
    const run = retell(day, { intercept: (call) => (count++ === at ? fault(call, run) : call.run()) });
    const { role, name, at: where } = sound[day].calls[at];
    await run.live(day);
    expect(count).toBeGreaterThan(at);
    await verify(run, day, `day ${day}, call ${at}: ${role} ${name} ${where}`);
  }
  if (EXHAUSTIVE) process.stderr.write(`${chosen.length} runs: ${expect.getState().currentTestName}\n`);
}

/** The next day shows what a fault has left behind. */
async function endsAsUsual(run, day: number, place: string, seen = (outcome, _day: number) => outcome) {
  expect.soft(seen(await run.outcome(), day), place).toEqual(sound[day].outcome);
  if (day === LAST) return;
  await run.live(day + 1);
  expect.soft(seen(await run.outcome(), day + 1), `${place}, a day later`).toEqual(sound[day + 1].outcome);
}

/** For runs in which a page may truly be unavailable for a while, so that its history rightly has a gap. */
function withoutGaps(outcome, day: number) {
  for (const name of NAMES.filter((one) => String(outcome[one].turns).includes("unavailable")))
    outcome[name].turns = sound[day].outcome[name].turns;
  return outcome;
}

describe("rows, changes, history and alerts end as without faults", LIMIT, () => {
  it("when a call fails", () => atEveryCall(isStorage, 25, FAULTS.fails, endsAsUsual));

  it("when a write takes effect and its answer is lost", () =>
    atEveryCall(isWrite, 25, FAULTS.loseAnswer, endsAsUsual));

  it("when a conditional write takes effect and seems refused", () =>
    atEveryCall(({ name }) => name === "put", 20, FAULTS.seemRefused, endsAsUsual));

  // To die after a read is to die after the write before it.
  it("when a worker dies after a write", () => atEveryCall(isWrite, 30, FAULTS.die, endsAsUsual));

  it("when a worker stalls, loses its lease, and wakes after the next day's checks", () => {
    let wake: () => void;
    const stall = (call: Call) => call.abandon(new Promise<void>((resolve) => (wake = resolve))).then(call.run);
    // A deletion has no condition. See "Committing a check" in docs/how-it-works.md.
    const fits = ({ isWrite, name, at }: Call) => isWrite && !(name === "delete" && at.startsWith("targets#"));
    return atEveryCall(fits, 30, stall, async (run, day, place) => {
      const last = Math.min(day + 1, LAST);
      if (last > day) await run.live(last);
      wake();
      await new Promise(setImmediate);
      await run.work();
      expect.soft(await run.outcome(), place).toEqual(sound[last].outcome);
    });
  });

  it("when the watches are edited in mid-check", () => {
    const edit = async (call: Call, run) => {
      for (const name of NAMES) {
        const watch = await run.watch(name);
        await applyEdit(
          run.world,
          await planEdit(run.world, watch, { settings: { ...watch.settings, tags: ["edited"] } }),
        );
      }
      return call.run();
    };
    // An edit makes the sitemaps be read again, so a deleted product's 404 may come before their word on it.
    const verify = (run, day: number, place: string) => endsAsUsual(run, day, place, withoutGaps);
    return atEveryCall((call) => isWorker(call) && isWrite(call), 20, edit, verify);
  });

  it("when messages are doubled, late and out of order, the index lags, and many calls go wrong", async () => {
    for (let seed = SEED; seed < SEED + (EXHAUSTIVE ? 200 : 6); seed++) {
      const run = chaotic(seeded(seed));
      for (let day = 1; day <= LAST; day++) {
        run.allowFaults(3);
        await run.live(day);
        run.allowFaults(0);
        await run.work(3 * HOUR);
        // Three faults running on one page make it unavailable for a while.
        expect.soft(withoutGaps(await run.outcome(), day), `seed ${seed}, day ${day}`).toEqual(sound[day].outcome);
      }
    }
  });
});

function chaotic(random: () => number) {
  const one = (choices) => choices[Math.floor(random() * choices.length)];
  const shuffle = {
    delays: () => one([[0], [0, 0], [0, 2 * MINUTE], [MINUTE, 0, 20 * MINUTE], [3 * MINUTE]]),
    pick: (ready) => [...new Set([one(ready), one(ready), one(ready)])],
  };
  let [faults, index, indexedAtMs] = [0, [], 0];
  const intercept = (call: Call) =>
    faults && isStorage(call) && isWorker(call) && random() < 0.01 && faults--
      ? one(Object.values(FAULTS))(call)
      : call.run();
  const run = retell(1, { intercept, shuffle });
  run.world.table.due = async (...query) => {
    if (run.clock.nowMs() - indexedAtMs > one([0, 0, 5 * MINUTE]))
      [index, indexedAtMs] = [run.store.index(), run.clock.nowMs()];
    return dueIn(index, ...query);
  };
  return { ...run, allowFaults: (count: number) => (faults = count) };
}

it("leaves nothing of watches that are removed in mid-check", LIMIT, async () => {
  const ids = await Promise.all(NAMES.map(async (name) => (await retell(1).watch(name)).id));
  const remove = async (call: Call, run) => {
    for (const name of NAMES) await removeWatch(run.world, name);
    return call.run();
  };
  await atEveryCall(
    (call) => isWorker(call) && isWrite(call),
    50,
    remove,
    (run, _day, place) => {
      const left = [...run.store.contents().keys()].filter((key) => ids.some((id) => key.includes(id)));
      expect.soft([left, run.stack.errors], place).toEqual([[], []]);
    },
  );
});
