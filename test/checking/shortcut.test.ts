import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { targetRecordsOf } from "../../shared/store/jobs.ts";
import { updateWatch } from "../../shared/store/watches.ts";
import { DAY, HOUR, MINUTE } from "../support/clock.ts";
import { testWorld } from "../support/world.ts";
import { KINDS, restlessSite } from "./restless-site.ts";

const [FIRST, LAST] = (process.env.SEEDS ?? "1-6").split("-").map(Number);

/** A watch on a restless site. Without `keepsShortcuts`, each is lost on its way to the store. */
async function watching(kind, state = {}, keepsShortcuts = true) {
  const t = testWorld();
  const site = {
    price: "£4.20",
    stock: "In stock",
    script: "",
    code: "C-5A",
    banner: "Free post",
    validators: false,
    ...state,
  };
  site.saleEndMs = t.clock.nowMs() + 30 * HOUR;
  const [{ table }, fetchPage, counts] = [t.world, restlessSite(kind, site), { reads: 0, fetches: 0 }];
  const forgetful = (item) => (item.data?.shortcut ? { ...item, data: { ...item.data, shortcut: undefined } } : item);
  Object.assign(t.world, {
    fetcher: { fetchPage: (request) => ++counts.fetches && fetchPage(request) },
    pool: { run: () => void counts.reads++ },
    table: keepsShortcuts ? table : { ...table, put: (item, ...rest) => table.put(forgetful(item), ...rest) },
  });
  await t.add(undefined, { teaching: KINDS[kind].teaching, when: ["any change"] });
  const edit = async (change) => updateWatch(table, (await t.watch()).id, (watch) => ({ ...watch, ...change(watch) }));
  /** Whether the next check reads a page. */
  async function reads() {
    const before = counts.reads;
    await t.check();
    return counts.reads > before;
  }
  return { ...t, site, counts, edit, reads };
}

/** Checks until nothing more is learned, by the wrapper or for the shortcut. */
async function settled(kind, state = {}) {
  const t = await watching(kind, state);
  for (let check = 0; check < 3; check++) await t.check();
  return t;
}

const VARIANTS = 'var p = {"title":"Assam","variants":[{"title":"Tin","price":420,"available":false}]};';

describe.each(Object.keys(KINDS))("a watch of %s", (kind) => {
  it("reads no page that differs only in its tokens", async () => {
    expect(await (await settled(kind)).reads()).toBe(false);
  });

  it("opens no file when the site says that nothing is modified", async () => {
    const t = await settled(kind, { validators: true });
    const get = vi.spyOn(t.world.archive, "get");

    expect([await t.reads(), get.mock.calls]).toEqual([false, []]);
  });

  const move = fc.oneof(
    { weight: 1, arbitrary: fc.constant({}) },
    fc.record({ price: fc.constantFrom("£4.20", "£3.80", "£420.00", "€4.20") }),
    fc.record({ stock: fc.constantFrom("In stock", "Sold out") }),
    fc.record({ script: fc.constantFrom("", "var n = 1;", "</script><h1>Closed</h1><script>") }),
    fc.record({ script: fc.constant(VARIANTS) }),
    fc.record({ style: fc.constantFrom("text-decoration: line-through", "display: none") }),
    fc.record({ code: fc.constantFrom("C-5A", "C-9Z") }),
    fc.record({ banner: fc.constantFrom("Free post", "No results found", "Now £1.00") }),
    fc.record({ fault: fc.constantFrom(500, 404, "wall", "cut", "moved") }),
    fc.record({ validators: fc.boolean() }),
    fc.record({ ignore: fc.constantFrom([], ["price"]) }),
  );
  /** Before each move the site is left alone for long enough to have a shortcut. */
  const quiet = Array(3).fill([{}, MINUTE]);
  const life = fc
    .array(fc.tuple(move, fc.constantFrom(MINUTE, HOUR, 6 * HOUR, 20 * HOUR)), { minLength: 8, maxLength: 8 })
    .map((moves) => moves.flatMap((one) => [...quiet, one]));

  it("ends each check on the short way as it would on the long", async () => {
    let saved = 0;
    for (let seed = FIRST; seed <= LAST; seed++) {
      const state = seed % 3 ? {} : { style: "--seed: TOKEN" };
      const twins = [await watching(kind, state), await watching(kind, state, false)];
      for (const [{ ignore, ...change }, waitMs] of fc.sample(life, { seed, numRuns: 1 })[0]) {
        const ends = [];
        for (const t of twins) {
          Object.assign(t.site, { fault: undefined, script: "" }, state, change);
          if (ignore) await t.edit(({ settings }) => ({ settings: { ...settings, ignore } }));
          t.clock.advance(waitMs);
          await t.check();
          const { id } = await t.watch();
          const [{ data }] = await targetRecordsOf(t.world.table, id);
          // A snapshot's hash covers the ids of its alerts, which hold the watch's.
          const stands = { ...data, last: { ...data.last, snapshot: 0 }, shortcut: 0 };
          const all = [
            stands,
            await t.rows(),
            await t.changes(),
            t.notices.map(({ id, ...rest }) => rest),
            t.counts.fetches,
          ];
          ends.push(JSON.parse(JSON.stringify(all).replaceAll(id, "")));
        }
        expect(ends[0], `seed ${seed}`).toEqual(ends[1]);
      }
      saved += twins[1].counts.reads - twins[0].counts.reads;
    }
    expect(saved).toBeGreaterThan(LAST - FIRST);
  }, 900_000);
});

it.each([
  ["a day has passed", (t) => t.clock.advance(DAY)],
  ["a setting has changed", (t) => t.edit(({ settings }) => ({ settings: { ...settings, maxPages: 7 } }))],
  [
    "the wrapper is another",
    (t) => t.edit(({ versions }) => ({ versions: [...versions, versions[0]], wrapperVersion: 2 })),
  ],
  ["the page shows other text", (t) => Object.assign(t.site, { banner: "Closed on Monday" })],
])("takes the long way once %s", async (_, happen) => {
  const t = await settled("listing");

  await happen(t);

  expect(await t.reads()).toBe(true);
});

it("takes the long way in a new release", async () => {
  const t = await settled("listing");
  const [watch, [{ data }]] = [await t.watch(), await targetRecordsOf(t.world.table, (await t.watch()).id)];
  const basisIn = async (VERSION) => {
    vi.resetModules();
    if (VERSION) vi.doMock("../../shared/version.ts", () => ({ VERSION }));
    const { basisOf } = await import("../../shared/checking/shortcut/basis.ts");
    vi.doUnmock("../../shared/version.ts");
    vi.resetModules();
    return basisOf(watch, data);
  };

  expect(await basisIn(undefined)).toBe(data.shortcut.basis);
  expect(await basisIn("99.0.0")).not.toBe(data.shortcut.basis);
});

it("sees a sale end by its date, though the bytes are the same", async () => {
  const t = await watching("data");
  t.clock.advance(20 * HOUR);
  for (let check = 0; check < 2; check++) await t.check();
  t.clock.advance(11 * HOUR);

  expect(await t.check()).toMatchObject({ changed: 1 });
});

it("sees a script of tokens come to say that a product is sold out", async () => {
  const t = await settled("quietOffers");
  t.site.script = VARIANTS;

  expect(await t.check()).toMatchObject({ changed: 1 });
  expect(await t.rows()).toMatchObject([{ availability: "OutOfStock" }]);
});

it("stops making prints of a page that never repeats", async () => {
  const t = await watching("listing");
  const get = vi.spyOn(t.world.archive, "get");
  for (let check = 0; check < 6; check++) {
    t.site.banner = `Tip ${check}`;
    await t.check();
  }

  expect(get.mock.calls.filter(([name]) => name.startsWith("pages/"))).toHaveLength(1);
});
