import { describe, expect, it } from "vitest";
import { rollBack, unpin } from "../../shared/app/manage.ts";
import { replay } from "../../shared/app/replay.ts";
import { applyTeaching, proposeTeaching } from "../../shared/app/teach.ts";
import {
  card,
  cards,
  EXAMPLES,
  examplesOf,
  linesOf,
  page,
  redesignedProduct,
  TEAS,
  table,
  told,
  WALL,
} from "../support/teas.ts";
import { detailWatch, events, listingWatch, statuses } from "../support/watches.ts";
import { lines, testWorld } from "../support/world.ts";

const propose = (t, correction) => proposeTeaching(t.world, "w", { examples: [], notRows: [], ...correction });
const teach = async (t, correction) => applyTeaching(t.world, await propose(t, correction));
const origins = async (t) => (await t.watch()).versions.map(({ origin }) => origin);

describe("teach", () => {
  it("takes a missed row, which is no news, and stores nothing before it is told to", async () => {
    const featured = "<aside><h3>New</h3><ol><li><em>Lapsang</em> <strong>£6.30</strong></li></ol></aside></main>";
    const t = await listingWatch({}, cards().replace("</main>", featured));
    const proposal = await propose(t, { examples: [{ name: "Lapsang", price: "£6.30" }] });
    expect([told(proposal.differences), await origins(t)]).toEqual([["added Lapsang £6.30"], ["added"]]);

    await applyTeaching(t.world, proposal);
    expect(await t.check()).toMatchObject({ status: "ok", rows: 9 });
    expect([await origins(t), await t.changes()]).toEqual([["added", "taught"], []]);
  });

  it("takes a corrected row", async () => {
    const t = testWorld();
    t.pages["/"] = cards().replace(/<p class="price">£(\d+)\.\d+<\/p>/g, '$&<p class="member">£$1.05</p>');
    await t.add(EXAMPLES);
    const examples = [
      { name: "Earl Grey", price: "£4.05" },
      { name: "Rooibos", price: "£3.05" },
    ];
    await teach(t, { examples });
    expect(await t.check()).toMatchObject({ status: "ok", rows: 8, changed: 0 });
    expect(lines(await t.rows()).slice(0, 3)).toEqual(["Assam|£4.05", "Earl Grey|£4.05", "Sencha|£7.05"]);
    expect(await t.changes()).toEqual([]);
  });

  it("strikes out a record that is no row, and still reports the page's news", async () => {
    const gift = card("Gift card", "£10.00").replace('"card"', '"card voucher"');
    const t = await listingWatch({}, cards(TEAS, gift));
    expect(await t.rows()).toHaveLength(9);
    t.pages["/"] = cards({ ...TEAS, Sencha: "£5.95" }, gift);
    await teach(t, { notRows: [{ name: "Gift card" }] });
    expect(await t.check()).toMatchObject({ status: "ok", rows: 8 });
    expect(told(await t.changes())).toEqual(["changed Sencha £7.50 £5.95"]);
  });

  it("knows an empty list from then on, and does not take a bot wall for it", async () => {
    const empty = page("<h1>Loose teas</h1><p>Nothing is in stock.</p>");
    const t = await listingWatch();
    await expect(propose(t, { empty: true })).rejects.toThrow("the wrapper finds 8 rows");
    expect(await t.check(empty)).toMatchObject({ status: "unavailable", rows: 8 });
    await teach(t, { empty: true });
    expect(await t.check()).toMatchObject({ status: "ok", rows: 0 });
    expect(await t.check(cards())).toMatchObject({ status: "ok", added: 8 });
    expect(await t.check(WALL)).toMatchObject({ status: "unavailable", rows: 8 });
    expect(await t.check(empty)).toMatchObject({ status: "ok", removed: 8 });
  });

  it("is not overwritten by a repair that was under way", async () => {
    const t = await listingWatch();
    const { put } = t.world.archive;
    t.world.archive.put = async (name, bytes) => {
      await put(name, bytes);
      if (!name.startsWith("wrappers/")) return;
      t.world.archive.put = put;
      await teach(t, { examples: EXAMPLES });
    };
    expect(await t.check(table())).toMatchObject({ status: "ok", rows: 8 });
    expect([await origins(t), (await t.watch()).wrapperVersion]).toEqual([["added", "taught"], 2]);
  });

  it("has a watch's other broken pages checked at once", async () => {
    const t = await detailWatch();
    await rollBack(t.world, "w", 1);
    t.serve(redesignedProduct);
    await t.check();
    await teach(t, { examples: examplesOf("Assam") });
    expect(statuses(await t.runOnce())).toEqual(Array(7).fill("ok"));
    expect([events(t), await t.changes()]).toEqual([["broken", "recovered"], []]);
  });
});

describe("rollback", () => {
  it("pins a version against repairs until it is unpinned", async () => {
    const t = await listingWatch();
    await t.check(table());
    expect(await rollBack(t.world, "w")).toBe(1);
    const reason = expect.stringContaining("No repair was tried, because version 1 is pinned by a rollback.");
    expect(await t.check()).toMatchObject({ status: "broken", rows: 8, reason });
    await unpin(t.world, "w");
    expect(await t.check()).toMatchObject({ status: "repaired", rows: 8 });
    expect([await origins(t), await t.changes()]).toEqual([["added", "repaired", "repaired"], []]);
  });

  it("refuses a version that there is not", async () => {
    const t = await listingWatch();
    await expect(rollBack(t.world, "w")).rejects.toThrow('no earlier version to return to: "w" has only version 1.');
    await expect(rollBack(t.world, "w", 3)).rejects.toThrow("There is no version 3");
  });
});

describe("replay", () => {
  const LAST = { ...TEAS, Sencha: "£6.50", Oolong: "£8.90" };

  async function brokenForFourChecks() {
    const t = await listingWatch();
    await rollBack(t.world, "w", 1);
    const first = { ...TEAS, Sencha: "£5.95", Lapsang: "£6.30" };
    for (const one of [table(first), WALL, 503, table({ ...TEAS, Sencha: "£6.50" })]) await t.check(one);
    return t;
  }

  it("waits for the gap to end", async () => {
    const t = await brokenForFourChecks();
    expect(await replay(t.world, "w")).toEqual({ pages: 0, read: 0, changes: 0, waiting: 3, unread: [] });
  });

  it("fills the gap, doubles nothing, announces nothing, and gives the same history twice", async () => {
    const t = await brokenForFourChecks();
    await unpin(t.world, "w");
    await t.check(table(LAST));
    expect(told(await t.changes())).toEqual(["changed Sencha £7.50 £6.50", "changed Oolong £9.60 £8.90"]);

    expect(await replay(t.world, "w")).toEqual({
      pages: 3,
      read: 2,
      changes: 5,
      waiting: 0,
      unread: [{ pages: 1, why: expect.stringContaining("is a bot check") }],
    });
    const history = await t.changes();
    expect(history.map((change) => `${change.at.slice(11, 16)} ${told([change])}`)).toEqual([
      "00:01 changed Sencha £7.50 £5.95",
      "00:01 added Lapsang £6.30",
      "00:04 changed Sencha £5.95 £6.50",
      "00:04 removed Lapsang £6.30",
      "00:05 changed Oolong £9.60 £8.90",
    ]);
    await replay(t.world, "w");
    expect(await t.changes()).toEqual(history);
    expect([lines(await t.rows()), events(t)]).toEqual([linesOf(LAST), ["broken", "repaired"]]);
  });
});
