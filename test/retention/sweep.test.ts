import { createHash } from "node:crypto";
import { describe, expect, it } from "vitest";
import { rollBack, unpin } from "../../shared/app/manage.ts";
import { replay } from "../../shared/app/replay.ts";
import { saveCursor } from "../../shared/checking/cursor.ts";
import { listFrom } from "../../shared/checking/read/list.ts";
import { newJob, withProgress } from "../../shared/model/job.ts";
import { ABSENT } from "../../shared/ports/storage.ts";
import { NeededFiles } from "../../shared/retention/marks.ts";
import { sweep, sweepDue } from "../../shared/retention/sweep.ts";
import { WatchArchive } from "../../shared/store/archive.ts";
import { jobRecord, targetRecordsOf } from "../../shared/store/jobs.ts";
import { updateWatch } from "../../shared/store/watches.ts";
import { collect } from "../../shared/streams.ts";
import { pastOf, story } from "../history/past.ts";
import { BACKENDS, onStandIns } from "../support/backends.ts";
import { DAY, HOUR } from "../support/clock.ts";
import { cards, EXAMPLES, TEAS, table } from "../support/teas.ts";
import { ORIGIN, testWorld } from "../support/world.ts";

const hashOf = (page: string) => createHash("sha256").update(page).digest("hex");
const sencha = (price: string) => cards({ ...TEAS, Sencha: price });
const noisy = (page: string, n: number) => `${page}<!-- ${n} -->`;

/** A watch whose archive dates its files by the test's clock. */
async function swept(backend?, settings = {}) {
  const t = testWorld(backend);
  const { archive } = t.world;
  const times = new Map();
  const stamp = (name) => times.set(name, t.clock.nowMs());
  t.world.archive = {
    ...archive,
    put: (name, bytes) => stamp(name) && archive.put(name, bytes),
    move: (from, to) => stamp(to) && archive.move(from, to),
    async *list(folder, after) {
      for await (const file of archive.list(folder, after)) yield { ...file, writtenAtMs: times.get(file.name) };
    },
  };
  t.pages["/"] = cards();
  await t.add(EXAMPLES, settings);
  const files = new WatchArchive(t.world.archive, (await t.watch()).id);
  const nextDay = () => {
    t.clock.advance(DAY);
    return sweep(t.world, { budgetMs: HOUR });
  };
  return {
    ...t,
    files,
    /** Also leaves the page in the archive, as a check does that loses its race. */
    async check(page, name = "w") {
      const archive = new WatchArchive(t.world.archive, (await t.watch(name)).id);
      await archive.putPage({ hash: hashOf(page) }, Buffer.from(page));
      return t.check(page, name);
    },
    nextDay,
    twoDays: async () => [await nextDay(), await nextDay()],
    has: (...pages) => Promise.all(pages.map(async (page) => !!(await files.find("pages", hashOf(page))))),
  };
}

it.each(BACKENDS)(
  "deletes the pages that changed no row, and keeps those of changes and failures, on %s",
  async (_, open) => {
    const t = await swept(await open());
    const pages = [noisy(cards(), 1), sencha("£6.50"), noisy(sencha("£6.50"), 2), noisy(sencha("£6.50"), 3)];
    for (const page of pages) await t.check(page);
    await rollBack(t.world, "w", 1);
    await t.check(table());

    expect(await t.nextDay()).toMatchObject({
      isDone: true,
      faults: [],
      setAside: { files: 3 },
      deleted: { files: 0 },
    });
    expect(await t.has(...pages)).toEqual([true, true, true, true]);
    expect(await t.nextDay()).toMatchObject({ setAside: { files: 0 }, deleted: { files: 3 } });
    expect(await t.has(cards(), ...pages, table())).toEqual([true, false, true, false, false, true]);
  },
);

describe("a sweep", () => {
  it("leaves a young file, and deletes nothing that was only just set aside", async () => {
    const t = await swept();
    for (const n of [1, 2]) await t.check(noisy(cards(), n));
    expect((await sweep(t.world)).setAside.files).toBe(0);
    await t.nextDay();

    expect(await sweep(t.world)).toMatchObject({ setAside: { files: 2 }, deleted: { files: 0 } });
  });

  it("loses no page that a check takes up again just as it is set aside", async () => {
    const t = await swept();
    const page = sencha("£6.50");
    await t.files.putPage({ hash: hashOf(page) }, Buffer.from(page));
    const { move } = t.world.archive;
    t.world.archive.move = async (from, to) => {
      t.world.archive.move = move;
      await t.check(page);
      await move(from, to);
    };

    expect(await t.twoDays()).toMatchObject([
      { setAside: { files: 1 } },
      { restored: { files: 1 }, deleted: { files: 0 } },
    ]);
    expect(await t.has(page)).toEqual([true]);
  });

  it("with a keeping time, deletes the pages of values that ended before it, and no history", async () => {
    const t = await swept(undefined, { keepMs: 7 * DAY });
    const pages = [
      sencha("£6.50"),
      sencha("£6.60"),
      sencha("£6.70"),
      cards({ ...TEAS, Sencha: "£6.70", Oolong: "£9.00" }),
    ];
    for (const page of pages.slice(0, 2)) await t.check(page);
    t.clock.advance(30 * DAY);
    for (const page of [...pages.slice(2), noisy(pages[3], 1)]) await t.check(page);
    const before = story(await pastOf(t, "sencha"));

    await t.twoDays();
    expect(await t.has(cards(), ...pages)).toEqual([true, false, true, true, true]);
    t.clock.advance(30 * DAY);
    await t.twoDays();
    expect(await t.has(cards(), ...pages)).toEqual([true, false, false, true, true]);
    expect(story(await pastOf(t, "sencha"))).toEqual(before);
    expect((await t.check(sencha("£6.80"))).changed).toBe(2);
  });

  it("keeps, however old, the pages of a failing target, a cursor and a wrapper's examples", async () => {
    const t = await swept(undefined, { keepMs: DAY });
    await rollBack(t.world, "w", 1);
    await t.check(table());
    const captures = ["example", "half read", "nothing"].map((page) => ({
      hash: hashOf(page),
      url: "",
      atMs: 0,
      page,
    }));
    for (const capture of captures) await t.files.putPage(capture, Buffer.from(capture.page));
    const watch = await updateWatch(t.world.table, (await t.watch()).id, (old) => ({
      ...old,
      versions: [{ ...old.versions[0], examplePages: [captures[0]] }],
    }));
    for (const held of [[], [captures[1]]])
      await saveCursor(t.world, watch, (await targetRecordsOf(t.world.table, watch.id))[0], listFrom("/"), held);
    t.clock.advance(30 * DAY);
    await t.twoDays();

    expect(await t.has(table(), "example", "half read", "nothing")).toEqual([true, true, true, false]);
    expect(await collect(t.world.archive.list(t.files.folderOf("cursors")))).toHaveLength(1);
  });

  it("keeps a shop's half-read sitemaps", async () => {
    const t = await swept();
    const watch = await updateWatch(t.world.table, (await t.watch()).id, (old) => ({ ...old, site: { url: ORIGIN } }));
    const cursor = await t.files.putJson("cursors", { pages: [] });
    await t.world.table.put(jobRecord(withProgress(newJob(watch.id, ORIGIN, null), { cursor }), 1), ABSENT);

    expect((await t.twoDays())[1]).toMatchObject({ faults: [], deleted: { files: 0 } });
    expect(await t.files.json("cursors", cursor)).toEqual({ pages: [] });
  });

  it("leaves replay what it needs, and a replay keeps its findings once their pages have expired", async () => {
    const t = await swept();
    await rollBack(t.world, "w", 1);
    for (const price of ["£5.95", "£6.50"]) await t.check(table({ ...TEAS, Sencha: price }));
    await unpin(t.world, "w");
    for (const page of [table(), noisy(table(), 1)]) await t.check(page);
    await t.twoDays();
    expect(await replay(t.world, "w")).toMatchObject({ read: 2, changes: 3 });
    const changes = await t.changes();

    await updateWatch(t.world.table, (await t.watch()).id, (watch) => ({
      ...watch,
      settings: { ...watch.settings, keepMs: DAY },
    }));
    await t.twoDays();
    expect(await replay(t.world, "w")).toMatchObject({ pages: 2, read: 0 });
    expect(await t.changes()).toEqual(changes);
  });

  it("comes to the same end when every call is stopped at once", async () => {
    const t = await swept(undefined, { keepMs: 7 * DAY });
    const pages = [
      sencha("£6.50"),
      sencha("£6.60"),
      noisy(sencha("£6.60"), 1),
      sencha("£6.70"),
      noisy(sencha("£6.70"), 1),
    ];
    for (const [at, page] of pages.entries()) {
      if (at === 3) t.clock.advance(30 * DAY);
      await t.check(page);
    }
    let calls = 0;
    for (const _ of [1, 2]) {
      t.clock.advance(DAY);
      while (!(await sweepDue(t.world, { budgetMs: 0 })).isDone) calls++;
    }

    expect(calls).toBeGreaterThan(20);
    expect(await t.has(cards(), ...pages)).toEqual([true, false, true, false, true, false]);
  });

  it("is due once a day, and never runs twice at once", async () => {
    const t = await swept();
    expect((await Promise.all([sweep(t.world), sweep(t.world)])).filter(Boolean)).toHaveLength(1);
    expect(await sweepDue(t.world)).toBeUndefined();
    t.clock.advance(DAY);
    expect(await sweepDue(t.world)).toMatchObject({ isDone: true });
  });

  it("passes over a watch of a newer format, untouched, and sweeps the others", async () => {
    const t = await swept();
    await t.add(EXAMPLES, { name: "x" });
    for (const name of ["w", "x"]) for (const n of [1, 2]) await t.check(noisy(cards(), n), name);
    await updateWatch(t.world.table, (await t.watch()).id, (watch) => ({ ...watch, format: 3 }));

    expect((await t.twoDays())[1]).toMatchObject({ faults: [expect.stringContaining("newer")], deleted: { files: 2 } });
    expect(await t.has(noisy(cards(), 1))).toEqual([true]);
  });

  it("deletes the files of large DynamoDB records that were replaced or removed", async () => {
    const { world } = testWorld(await onStandIns());
    const large = (id, version) => ({ partition: "large", id, version, data: String(version).repeat(400_000) });
    for (const item of [large("a", 1), large("a", 2), large("b", 1)]) await world.table.put(item, { versionBelow: 3 });
    await world.table.delete([large("b", 1)]);

    expect(await sweep({ ...world, clock: { ...world.clock, nowMs: Date.now } })).toMatchObject({
      deleted: { files: 0 },
    });
    expect(await sweep({ ...world, clock: { ...world.clock, nowMs: () => Date.now() + DAY } })).toMatchObject({
      deleted: { files: 2 },
      kept: { files: 1 },
    });
    expect(await world.table.get(large("a", 2))).toEqual(large("a", 2));
  });
});

it("saves and restores marks without losing one or gaining others", () => {
  const hashes = Array.from({ length: 4000 }, (_, n) => hashOf(String(n)));
  const marks = new NeededFiles();
  for (const hash of hashes.slice(0, 2000)) marks.add(hash);
  const restored = new NeededFiles(marks.saved());

  expect(hashes.filter((hash) => restored.has(hash))).toEqual(hashes.slice(0, 2000));
});
