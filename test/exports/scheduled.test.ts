import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { applyEdit, planEdit } from "../../shared/app/edit.ts";
import { removeWatch } from "../../shared/app/manage.ts";
import {
  compareExport,
  listExports,
  pauseExport,
  removeExport,
  runExport,
  setExport,
} from "../../shared/app/scheduled-exports.ts";
import { statusOf } from "../../shared/app/status.ts";
import { folderDestination } from "../../shared/backends/local/folder-destination.ts";
import { copyWatches } from "../../shared/copying/copy.ts";
import { copyExports } from "../../shared/copying/copy-exports.ts";
import { runScheduler } from "../../shared/scheduling/scheduler.ts";
import { exportAddress } from "../../shared/store/exports.ts";
import { update } from "../../shared/store/table.ts";
import { collect } from "../../shared/streams.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../shared/time.ts";
import { BACKENDS } from "../support/backends.ts";
import { cards, TEAS } from "../support/teas.ts";
import { refusalOf, temporaryFolder, testWorld, withWatch } from "../support/world.ts";

/** It is midnight, and `nightly` is due at 06:00. */
async function scheduled(choices = {}, backend?) {
  const [t, folder] = [await withWatch({}, testWorld(backend)), temporaryFolder()];
  t.world.destinationAt = async (place) => folderDestination(place);
  const typed = { all: true, out: "all.csv", at: "06:00", timezone: "UTC", ...choices };
  if (!/^-$|:/.test(typed.out)) typed.out = join(folder, typed.out);
  await setExport(t.world, "nightly", typed);
  return {
    ...{ ...t, folder, typed },
    file: join(folder, "all.csv"),
    async after(ms) {
      t.clock.advance(ms);
      await t.runOnce();
    },
    listed: async () => (await listExports(t.world))[0],
    problems: async () => (await statusOf(t.world)).problems.filter(({ rule }) => rule.startsWith("export")),
    alter: (more) =>
      update(t.world.table, exportAddress("nightly"), (old, due) => ({ data: { ...old, ...more }, due })),
  };
}

describe.each(BACKENDS)("a scheduled export on %s", (_, open) => {
  it("is written at its time with what that run found, and missed times are made up once", async () => {
    const t = await scheduled({ out: "all-{date}.csv" }, await open());
    await t.after(5 * HOUR_MS);
    expect(readdirSync(t.folder)).toEqual([]);

    t.pages["/"] = cards({ ...TEAS, Sencha: "£6.50" });
    await t.after(HOUR_MS);
    expect(readFileSync(join(t.folder, "all-2030-01-01.csv"), "utf8")).toContain("w,Sencha,6.50,GBP");

    t.clock.advance(4 * DAY_MS);
    expect(await t.problems()).toMatchObject([{ rule: "export-late" }]);
    await t.after(HOUR_MS);
    expect(readdirSync(t.folder)).toEqual(["all-2030-01-01.csv", "all-2030-01-05.csv"]);
    expect(await t.listed()).toMatchObject({ nextMs: Date.UTC(2030, 0, 6, 6), lastWrittenMs: t.clock.nowMs() });
  });

  it("tells of a failure once, shows it, tries again, and tells when it is over", async () => {
    const t = await scheduled({}, await open());
    writeFileSync(t.file, "my notes");
    await t.after(6 * HOUR_MS);
    await t.after(5 * MINUTE_MS);
    expect(t.notices).toMatchObject([{ text: expect.stringContaining('"wrapwatch exports run nightly --force"') }]);
    expect(await t.listed()).toMatchObject({ failures: 2, nextMs: t.clock.nowMs() + 10 * MINUTE_MS });
    expect([await t.problems(), readFileSync(t.file, "utf8")]).toMatchObject([[{ rule: "export-failed" }], "my notes"]);

    rmSync(t.file);
    await t.after(10 * MINUTE_MS);
    expect(t.notices.slice(1)).toMatchObject([{ subject: "The export nightly has recovered" }]);
    expect([await t.problems(), readdirSync(t.folder)]).toEqual([[], ["all.csv"]]);
  });

  it("stands by in a backup, and replaces its own file once it is restored", async () => {
    const [t, backup, restored] = [await scheduled(), testWorld(await open()), testWorld()];
    await t.after(6 * HOUR_MS);
    for (const [from, to, resume] of [
      [t, backup, false],
      [backup, restored, true],
    ]) {
      await collect(copyWatches(from.world, to.world, { all: true }, { resume }));
      expect(await copyExports(from.world, to.world, { resume })).toEqual({ copied: 1, started: +resume, notes: [] });
    }
    restored.world.destinationAt = t.world.destinationAt;

    expect(await listExports(backup.world)).toMatchObject([{ paused: true, nextMs: null }]);
    expect(await runExport(restored.world, "nightly")).toMatchObject({ records: 8, error: null });
    expect((await copyExports(backup.world, restored.world, {})).notes).toMatchObject([{ rule: "export-ahead" }]);
  });
});

describe("a scheduled export", () => {
  it("marks old rows in a watch's own file, since nobody reads its warnings", async () => {
    const t = await scheduled({ all: false, watch: "w" });
    await runExport(t.world, "nightly");
    expect(readFileSync(t.file, "utf8")).not.toContain("_stale");
    t.pages["/"] = 503;
    await t.check();
    await runExport(t.world, "nightly");
    expect(readFileSync(t.file, "utf8")).toMatch(/,_stale\r?\n.*,yes\r?\n/);
  });

  it("is unchanged by the same choices, however they are typed", async () => {
    const t = await scheduled();
    const { choices } = await t.listed();

    expect(choices).toEqual({ all: true, out: t.file, cron: "0 6 * * *", timezone: "UTC" });
    expect(await setExport(t.world, "Nightly", { ...t.typed, tag: [], force: false })).toBe("unchanged");
    const changeBy = async (name, typed) => (await compareExport(t.world, name, typed)).change;
    expect(await changeBy("nightly", choices)).toBe("unchanged");
    expect(await changeBy("nightly", { ...choices, prices: true })).toBe("changed");
    expect(await changeBy("other", { tag: ["new"], out: "." })).toBe("added");
    expect(await listExports(t.world)).toHaveLength(1);

    const ofWatch = { watch: "W", out: t.file };
    expect([await setExport(t.world, "one", ofWatch), await changeBy("one", ofWatch)]).toEqual(["added", "unchanged"]);
  });

  it.each([
    [{ watch: "w" }, "Choose one of the three"],
    [{ all: false, watch: "none" }, 'no watch named "none"'],
    [{ out: "-" }, "--out needs a folder or a file"],
    [{ out: "s3:/bucket" }, "neither a folder nor"],
    [{ since: "7d" }, "The current rows have no period"],
    [{ changes: true, since: "soon" }, "is not a time"],
    [{ cron: "0 6 * * *" }, "not both"],
    [{ timezone: "Mars/Olympus" }, "is not a time zone"],
    [{ partitioned: true }, "--partitioned writes Parquet"],
  ])("refuses %j", async (choices, message) => {
    expect(await refusalOf(scheduled(choices))).toContain(message);
  });

  it("counts its days in its own time zone", async () => {
    const days = { changes: true, since: "yesterday", until: "yesterday", out: "{date}.csv" };
    const t = await scheduled({ ...days, at: "00:30", timezone: "Asia/Tokyo" });
    await t.check(cards({ ...TEAS, Sencha: "£6.50" }));
    await t.after(16 * HOUR_MS);

    expect(readFileSync(join(t.folder, "2030-01-02.csv"), "utf8")).toContain("Sencha,6.50");
  });

  it("follows its watch through a rename, and fails when that is removed", async () => {
    const t = await scheduled({ all: false, watch: "w", out: "." });
    const watch = await t.watch();
    await applyEdit(t.world, await planEdit(t.world, watch, { name: "teas", settings: watch.settings }));
    await t.after(6 * HOUR_MS);
    expect([readdirSync(t.folder), (await t.listed()).choices.watch]).toEqual([["teas-rows.csv"], "teas"]);

    await removeWatch(t.world, "teas");
    await t.after(DAY_MS);
    expect((await t.listed()).error).toContain("There is no watch named");
  });

  it("keeps partitioned tables, and names the watches whose rows are old", async () => {
    const t = await scheduled({ partitioned: true, out: "." });
    await t.check(503);

    expect(await runExport(t.world, "nightly")).toMatchObject({ stale: ["w"], error: null });
    expect(readdirSync(t.folder)).toEqual(["manifests", "snapshots", "watches"]);
  });

  it("writes nothing while it is paused, or once it is removed", async () => {
    const t = await scheduled();
    await pauseExport(t.world, "nightly", true);
    await t.after(DAY_MS);
    await pauseExport(t.world, "nightly", false);
    expect((await t.listed()).nextMs).toBe(Date.UTC(2030, 0, 2, 6));
    await removeExport(t.world, "nightly");
    await t.after(DAY_MS);

    expect(readdirSync(t.folder)).toEqual([]);
    expect(await refusalOf(removeExport(t.world, "nightly"))).toContain("wrapwatch exports list");
  });

  it("stays due, and is no failure, when the scheduler is stopped in the middle of it", async () => {
    const [t, stopping] = [await scheduled(), new AbortController()];
    const destinationAt = async (place) => {
      stopping.abort();
      return folderDestination(place);
    };
    t.clock.advance(6 * HOUR_MS);
    const run = { once: true, signal: stopping.signal, onCheck() {}, onFault: expect.unreachable };
    await runScheduler({ ...t.world, destinationAt }, run);
    expect([readdirSync(t.folder), (await t.listed()).failures]).toEqual([[], 0]);

    await t.after(0);
    expect([readdirSync(t.folder), t.notices]).toEqual([["all.csv"], []]);
  });

  it("fails, and leaves no file, when a function's time runs out", async () => {
    const t = await scheduled();
    t.world.destinationAt = async (place) => {
      t.clock.advance(5 * MINUTE_MS);
      return folderDestination(place);
    };
    await t.after(6 * HOUR_MS);

    expect([readdirSync(t.folder), (await t.listed()).error]).toEqual([[], expect.stringContaining("did not end in")]);
  });

  it("counts as failed when its workers keep dying", async () => {
    const t = await scheduled();
    await t.alter({ begun: 2 });
    await t.after(6 * HOUR_MS);

    expect(t.notices).toMatchObject([{ text: expect.stringContaining("died 2 times") }]);
  });

  it("takes no folder on a stack, and arrives there paused", async () => {
    const [t, stack] = [await scheduled(), { ...testWorld().world, isAway: true }];

    expect(await refusalOf(compareExport(stack, "nightly", t.typed))).toContain("a stack has none");
    expect(await copyExports(t.world, stack, { move: true })).toMatchObject({ notes: [{ rule: "export-paused" }] });
    expect(await refusalOf(pauseExport(stack, "nightly", false))).toContain("a stack has none");
    expect((await t.listed()).paused).toBe(true);
  });

  it("is refused if a newer wrapwatch stored it", async () => {
    const t = await scheduled();
    await t.alter({ format: 2 });

    expect(await refusalOf(setExport(t.world, "nightly", t.typed))).toContain("newer wrapwatch");
  });
});
