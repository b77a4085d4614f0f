import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { removeWatch } from "../../shared/app/manage.ts";
import { statusOf } from "../../shared/app/status.ts";
import { openLocal } from "../../shared/backends/local/open.ts";
import { fillJar } from "../../shared/store/jar.ts";
import { collect } from "../../shared/streams.ts";
import { copy, elsewhere, HOOK, priced } from "../copying/stores.ts";
import { BACKENDS } from "../support/backends.ts";
import { DAY, HOUR } from "../support/clock.ts";
import { cards, EXAMPLES, linesOf, told } from "../support/teas.ts";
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
