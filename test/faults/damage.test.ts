import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { removeWatch, rollBack } from "../../shared/app/manage.ts";
import { statusOf } from "../../shared/app/status.ts";
import { applyTeaching, proposeTeaching } from "../../shared/app/teach.ts";
import { openLocal } from "../../shared/backends/local/open.ts";
import { rowsOf } from "../../shared/store/addresses.ts";
import { fillJar } from "../../shared/store/jar.ts";
import { all } from "../../shared/store/table.ts";
import { collect } from "../../shared/streams.ts";
import { copy, elsewhere, HOOK, priced } from "../copying/stores.ts";
import { BACKENDS } from "../support/backends.ts";
import { DAY, HOUR } from "../support/clock.ts";
import { dieAtCall } from "../support/dying.ts";
import { cards, EXAMPLES, linesOf, TEAS, told } from "../support/teas.ts";
import { lines, ORIGIN, temporaryFolder, testWorld, withWatch } from "../support/world.ts";

const DAMAGES = {
  lost: (archive, name) => archive.delete([name]),
  "cut short": async (archive, name) => archive.put(name, (await archive.get(name)).slice(0, 20)),
};

async function damage(t, kind: string, how = DAMAGES.lost) {
  const { id } = await t.watch();
  for (const { name } of await collect(t.world.archive.list(`${kind}/${id}/`))) await how(t.world.archive, name);
}

const problems = async (t) => (await statusOf(t.world)).problems.map(({ evidence }) => evidence).join(" ");

describe.each(BACKENDS)("on %s", (_, open) => {
  it.each(Object.entries(DAMAGES))("a snapshot that is %s ruins no backup, and is made again", async (_how, how) => {
    const [t, backup] = [await withWatch({ notify: [HOOK] }, testWorld(await open())), elsewhere()];
    await copy(t, backup);
    await t.check(cards(priced("£4.00")));
    await damage(t, "snapshots", how);
    expect((await copy(t, backup)).refusal.message).toMatch(/snapshots\/.*is lost or damaged/);
    expect(lines(await backup.rows())).toEqual(linesOf());
    expect(lines(await t.rows()).sort()).toEqual(linesOf(priced("£4.00")).sort());

    t.pages["/"] = cards(priced("£3.00"));
    t.clock.advance(HOUR);
    expect(await t.runOnce()).toMatchObject([{ status: "ok", changed: 1 }]);
    expect(told(await t.changes())).toEqual(["changed Assam £4.20 £4.00", "changed Assam £4.00 £3.00"]);
    await copy(t, backup);
    expect(lines(await backup.rows())).toEqual(linesOf(priced("£3.00")));
  });

  it("checks and alerts go on after a run with the clock a year ahead", async () => {
    const t = await withWatch({ notify: [HOOK] }, testWorld(await open()));
    const startMs = t.clock.nowMs();
    for (const [stepMs, price] of [
      [365 * DAY, "£4.00"],
      [-364 * DAY, "£3.00"],
      [2 * HOUR, "£2.00"],
    ]) {
      t.clock.advance(stepMs);
      if (stepMs < 0) expect(await problems(t)).toContain("is not being checked");
      t.pages["/"] = cards(priced(price));
      expect(await t.runOnce()).toMatchObject([{ changed: 1 }]);
    }
    const changes = await t.changes();
    expect([changes.map(({ after }) => after.price.text), t.sent.length]).toEqual([["£4.00", "£3.00", "£2.00"], 3]);
    expect(changes.every(({ at }) => Date.parse(at) < startMs + 2 * DAY)).toBe(true);
    expect(await problems(t)).toBe("");
  });
});

describe("a snapshot that is made again", () => {
  /** The table has Assam at £420, as an earlier release might have read it, and no snapshot says which release did. */
  async function misread() {
    const t = await withWatch({ notify: [HOOK] });
    const { table } = t.world;
    for (const item of await all(table, rowsOf((await t.watch()).id))) {
      const data = JSON.parse(JSON.stringify(item.data).replaceAll("4.20", "420"));
      await table.put({ ...item, data }, { versionIs: item.version });
    }
    await damage(t, "snapshots");
    return t;
  }

  it("reports no change for a page that is now read better", async () => {
    const t = await misread();
    expect(await t.check()).toMatchObject({ status: "ok", changed: 0 });
    expect([lines(await t.rows()), await t.changes(), t.sent]).toEqual([linesOf(), [], []]);
  });

  it("reports what the site did change, from the price as it is now read", async () => {
    const t = await misread();
    await t.check(cards(priced("£4.00")));
    expect(told(await t.changes())).toEqual(["changed Assam £4.20 £4.00"]);
  });

  it("reports no change for a version that was put in use since the last good page", async () => {
    const t = await withWatch({}, testWorld(), cards().replace(/£(\d+)\.\d+<\/p>/g, '$&<p class="member">£$1.05</p>'));
    const page = t.pages["/"];
    const examples = [
      { name: "Earl Grey", price: "£4.05" },
      { name: "Rooibos", price: "£3.05" },
    ];
    await applyTeaching(t.world, await proposeTeaching(t.world, "w", { examples, notRows: [] }));
    await t.check(503);
    await rollBack(t.world, "w", 1);
    await damage(t, "snapshots");
    expect(await t.check(page)).toMatchObject({ status: "ok", changed: 0 });
    expect([lines(await t.rows()), await t.changes()]).toEqual([linesOf(), []]);
  });

  it("does not take a page on other terms for the usual one", async () => {
    const t = await withWatch();
    const abroad = cards(priced("£3.00")).replace("en-GB", "en-IE");
    const switched = abroad.replace(/£(\d+\.\d+)/g, (_, size) => `£${(size * 0.8).toFixed(2)}`);
    expect(await t.check(switched)).toMatchObject({ status: "partial" });
    await damage(t, "snapshots");
    expect(await t.check()).toMatchObject({ status: "partial", changed: 0 });
    expect(await t.check(cards())).toMatchObject({ status: "ok" });
    expect(await t.changes()).toEqual([]);
  });

  it("still reports the removal of a row that a long list had missed once", async () => {
    const t = testWorld();
    const entries = Object.entries(TEAS);
    const next = '<a rel="next" href="/2">Next</a>';
    t.pages["/2"] = cards(Object.fromEntries(entries.slice(5)));
    await withWatch({}, t, cards(Object.fromEntries(entries.slice(0, 5))).replace("</main>", `${next}</main>`));
    t.pages["/2"] = cards(Object.fromEntries(entries.slice(6)));
    expect(await t.check()).toMatchObject({ status: "ok", rows: 8, removed: 0 });
    await damage(t, "snapshots");
    await t.check();
    expect(told(await t.changes())).toEqual([`removed ${entries[5].join(" ")}`]);
  });

  it("loses no change, wherever the check that found it died", async () => {
    for (let call = 1, hasDied = true; hasDied; call++) {
      const t = await withWatch();
      const revive = dieAtCall(t.world, call);
      await t.check(cards(priced("£4.00"))).catch(() => {});
      hasDied = revive();
      await damage(t, "snapshots");
      t.clock.advance(HOUR);
      await t.runOnce();
      expect([...new Set(told(await t.changes()))]).toEqual(["changed Assam £4.20 £4.00"]);
    }
  });
});

it("repairs a backup whose own file has rotted", async () => {
  const [t, backup] = [await withWatch(), elsewhere()];
  await copy(t, backup);
  await damage(backup, "snapshots", async (archive, name) =>
    archive.put(name, (await archive.get(name)).fill(7, 30, 40)),
  );
  await copy(t, backup);
  expect(lines(await backup.rows())).toEqual(linesOf());
});

it("names a lost wrapper at once, and holds up no other watch of its host", async () => {
  const t = await withWatch();
  t.pages["/other"] = cards();
  await t.add(EXAMPLES, { name: "other", urls: [`${ORIGIN}/other`] });
  await damage(t, "wrappers");
  // Wrappers are cached for each archive that is opened.
  t.world.archive = { ...t.world.archive };
  for (let round = 0; round < 3; round++) {
    t.clock.advance(HOUR);
    expect((await t.runOnce()).map(({ name, status }) => `${name} ${status}`).sort()).toEqual(["other ok", "w broken"]);
    expect(t.notices).toMatchObject([{ event: "broken", text: expect.stringMatching(/wrappers\/.*is lost/) }]);
  }
  expect(await problems(t)).toMatch(/"w" is not being checked.*wrappers\//);
});

it("leaves no cookie of a removed watch in the store's files, even while the store is open", async () => {
  const folder = temporaryFolder();
  const store = openLocal(folder);
  const t = await withWatch({}, testWorld(store));
  const files = () => readdirSync(folder).filter((name) => statSync(join(folder, name)).isFile());
  const hasCookie = () => files().some((name) => readFileSync(join(folder, name)).includes("c00k1e"));
  for (const value of ["c00k1e-first", "c00k1e-second".repeat(40)])
    await fillJar(store.table, (await t.watch()).id, ORIGIN, [{ key: "k", value }]);
  expect(hasCookie()).toBe(true);
  await removeWatch(t.world, "w");
  expect(hasCookie()).toBe(false);
  store.close();
});
