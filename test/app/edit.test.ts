import { expect, it } from "vitest";
import { COMMAND_LINE } from "../../cli/wording/command-line.ts";
import { planApply } from "../../shared/app/apply.ts";
import { applyEdit, planEdit } from "../../shared/app/edit.ts";
import { currentRows } from "../../shared/history/rows.ts";
import { fillJar } from "../../shared/store/jar.ts";
import { setPaused, targetRecordsOf } from "../../shared/store/jobs.ts";
import { collect } from "../../shared/streams.ts";
import { HOUR, MINUTE } from "../support/clock.ts";
import { cards, EXAMPLES, examplesOf, linesOf, only, pathOf, product, TEAS, told } from "../support/teas.ts";
import { detailWatch, duringNextFetch, listingWatch } from "../support/watches.ts";
import { lines, ORIGIN, refusalOf, SETTINGS, testWorld } from "../support/world.ts";

async function edit(t, { settings = {}, ...rest }) {
  const watch = await t.watch();
  return applyEdit(t.world, await planEdit(t.world, watch, { settings: { ...watch.settings, ...settings }, ...rest }));
}
const targets = async (t) => (await targetRecordsOf(t.world.table, (await t.watch()).id)).map(({ data }) => data);
const minutesToCheck = async (t) => ((await targets(t))[0].nextCheckMs - t.clock.nowMs()) / MINUTE;
const urlOf = (name: string) => ORIGIN + pathOf(name);

it.each([
  [{ delayMs: 5000, ignore: ["price"] }, 40],
  [{ everyMs: 2 * HOUR }, 100],
  [{ everyMs: 10 * MINUTE }, 0],
  [{ cron: "0 3 * * *", timezone: "UTC" }, 160],
  [{ maxPages: 2 }, 0],
])("with %j, checks a watch last checked 20 minutes ago in %i minutes", async (settings, minutes) => {
  const t = await listingWatch();
  t.clock.advance(20 * MINUTE);
  await edit(t, { settings });
  expect(await minutesToCheck(t)).toBe(minutes);
  expect(await t.runOnce()).toHaveLength(minutes ? 0 : 1);
});

it("keeps a paused watch paused, new addresses included", async () => {
  const t = await listingWatch();
  await setPaused(t.world, "w", true);
  await edit(t, { settings: { maxPages: 2 }, urls: [`${ORIGIN}/`, `${ORIGIN}/more`] });
  expect((await targets(t)).map(({ nextCheckMs }) => nextCheckMs)).toEqual([null, null]);
});

it("gives a new address the rows and history of the only one, and lets no check of the old one commit", async () => {
  const t = await listingWatch();
  await t.check(cards({ ...TEAS, Sencha: "£7.00" }));
  t.pages["/new"] = cards({ ...TEAS, Sencha: "£6.00" });
  duringNextFetch(t, () => edit(t, { urls: [`${ORIGIN}/new`] }));
  await t.check(cards({ ...TEAS, Sencha: "£6.50" }));
  const changes = await t.changes();
  expect(told(changes)).toEqual(["changed Sencha £7.50 £7.00", "changed Sencha £7.00 £6.00"]);
  expect(changes[1].rowId).toBe(changes[0].rowId);

  await edit(t, { urls: [`${ORIGIN}/new`, `${ORIGIN}/unread`] });
  const rows = await collect(currentRows(t.world, await t.watch()));
  expect(rows.map(({ url }) => url)).toEqual(Array(8).fill(`${ORIGIN}/new`));
});

it("reads no page of the old list after its address has changed", async () => {
  const names = Object.keys(TEAS);
  const pageOf = (from: number, next?: string) =>
    cards(only(...names.slice(from, from + 4))).replace(
      "</main>",
      next ? `<a rel="next" href="${next}">Next</a></main>` : "</main>",
    );
  const t = testWorld();
  Object.assign(t.pages, { "/": pageOf(0, "/page/2"), "/page/2": pageOf(4), "/short": pageOf(0) });
  Object.assign(t.pages, { "/new": pageOf(0, "/new/page/2"), "/new/page/2": pageOf(4) });
  await t.add(examplesOf("Assam", "Sencha"));
  await edit(t, { urls: [`${ORIGIN}/new`] });
  expect(await t.check()).toMatchObject({ status: "ok", rows: 8, added: 0, removed: 0, reason: null });
  await edit(t, { urls: [`${ORIGIN}/short`] });
  t.requests.length = 0;
  await t.check();
  expect(await t.check()).toMatchObject({ status: "ok", rows: 4, removed: 4 });
  expect(new Set(t.requests)).toEqual(new Set([`${ORIGIN}/short`]));
});

it("drops a target's rows and keeps its changes, and gives no id twice", async () => {
  const t = await detailWatch();
  t.serve(product, { Matcha: "£14.00" });
  await t.check();
  const ids = (await targets(t)).map(({ id }) => id);
  await edit(t, { urls: [urlOf("Assam"), urlOf("Sencha")] });
  expect(lines(await t.rows())).toEqual(["Assam|£4.20", "Sencha|£7.50"]);

  expect((await edit(t, { urls: ["Assam", "Sencha", "Matcha"].map(urlOf) })).targetCount).toBe(3);
  expect(await t.runOnce()).toMatchObject([{ status: "ok", url: urlOf("Matcha"), added: 0 }]);
  expect(ids).not.toContain((await targets(t))[2].id);
  expect(lines(await t.rows())).toEqual(["Assam|£4.20", "Sencha|£7.50", "Matcha|£14.00"]);
  expect(told(await t.changes())).toEqual(["changed Matcha £15.25 £14.00"]);
});

it("keeps the ids of rows under a new key", async () => {
  const t = await listingWatch({ key: ["name", "price"] });
  await t.check(cards({ ...TEAS, Chai: "£5.00" }));
  await edit(t, { key: ["NAME"] });
  await t.check(cards({ ...TEAS, Chai: "£5.50" }));
  const changes = await t.changes();
  expect(told(changes)).toEqual(["added Chai £5.00", "changed Chai £5.00 £5.50"]);
  expect(changes[1].rowId).toBe(changes[0].rowId);
});

it("renames a watch, unless the name is taken", async () => {
  const t = await listingWatch();
  await t.add(EXAMPLES, { name: "other" });
  await expect(edit(t, { name: "Other" })).rejects.toThrow("already a watch");
  await edit(t, { name: "W" });
  await edit(t, { name: "teas" });
  expect(lines(await t.rows("teas"))).toEqual(linesOf());
  await expect(t.watch("w")).rejects.toThrow("no watch named");
});

it.each([
  [{ key: ["price"] }, "tells only 6 of the 8 rows apart"],
  [{ key: ["colour"] }, "is not a field"],
  [{ settings: { ignore: ["name"] } }, "cannot be ignored"],
  [{ urls: [] }, "needs an address"],
  [{ urls: ["https://other.example/"], inherited: { headers: ["A: b"] } }, "Give --header again"],
  [{ urls: ["https://other.example/"], inherited: { body: "q=tea" } }, "Give --body again"],
  [{ urls: [`${ORIGIN}/new`], inherited: { pageTemplate: "/old/{n}" } }, "back to the old list"],
])("refuses %j", async (change, message) => {
  const t = await listingWatch({}, cards({ ...TEAS, Oolong: "£7.50", Matcha: "£7.50" }));
  const before = await t.watch();
  expect(await refusalOf(edit(t, change))).toContain(message);
  expect(await t.watch()).toEqual(before);
});

it("does not overwrite an edit that was made since it was planned", async () => {
  const t = await listingWatch();
  const plan = await planEdit(t.world, await t.watch(), { name: "teas" });
  await edit(t, { settings: { maxPages: 2 } });
  await expect(applyEdit(t.world, plan)).rejects.toThrow("changed or removed meanwhile");
  expect(await t.watch()).toMatchObject({ name: "w", settings: { maxPages: 2 } });
});

it("leaves a live jar as it is when a file adds an address on its origin, and fills one for another", async () => {
  const t = await listingWatch();
  const { id, name } = await t.watch();
  await fillJar(t.world.table, id, ORIGIN, []);
  const cookies = () => new Map();
  const planWith = async (url: string) => {
    const filed = {
      name,
      urls: [`${ORIGIN}/`, url],
      teaching: {},
      settings: SETTINGS,
      paused: false,
      cookies,
      line: 1,
    };
    return (await planApply(t.world, { name: "-", wording: COMMAND_LINE, watches: [filed] })).steps[0].details.join();
  };
  expect(await planWith(`${ORIGIN}/more`)).not.toContain("cookies");
  expect(await planWith("https://other.example/")).toContain("cookies: fill the jar");
});
