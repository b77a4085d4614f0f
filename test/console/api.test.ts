import { describe, expect, it } from "vitest";
import { Memo } from "../../console/server/views/memo.ts";
import { fakeClock, HOUR } from "../support/clock.ts";
import { itemOf, productPage } from "../support/sitemap-shop.ts";
import { cards, TEAS } from "../support/teas.ts";
import { ORIGIN, testWorld, withWatch } from "../support/world.ts";
import { openConsole } from "./harness.ts";
import { EXAMPLES, listing, teaWorld } from "./teas.ts";

async function open(settings = {}) {
  const t = await teaWorld(settings);
  const served = await openConsole(t.world);
  const get = async (path: string) => (await served.call(path)).body;
  const names = async (query: string) =>
    (await get(`/watches/teas/rows?${query}`)).rows.map(({ values }) => values.name);
  return { ...t, ...served, get, names, edit: (body) => served.call("/watches/teas", body, "PATCH") };
}

describe("the API", () => {
  it("shows a product that is gone with its history, and measures its return from its last price", async () => {
    const t = testWorld();
    t.pages["/"] = productPage(itemOf(0));
    await t.add([]);
    for (const answer of [410, 410]) await t.check(answer);
    const { call } = await openConsole(t.world);
    const { sole } = (await call("/watches/w")).body;
    expect(sole).toMatchObject({ isGone: true });
    expect((await call(`/watches/w/rows/${sole.ref}`)).body.observations).toHaveLength(2);

    t.clock.advance(40 * 24 * HOUR);
    await t.check(productPage({ ...itemOf(0), price: "6.00" }));
    await t.check(productPage({ ...itemOf(0), price: "0", soldOut: true }));
    expect((await call("/watches/w/rows?only=down")).body.rows).toMatchObject([{ move: { percent: -50 } }]);
  });

  it("marks unsure values, and accepts them on request", async () => {
    const t = await withWatch();
    await t.check(cards({ ...TEAS, Sencha: "£7.00</p><p>Kettle Circle £6.00" }));
    const { call } = await openConsole(t.world);
    const unsure = async () => (await call("/watches/w/rows")).body.rows.filter((row) => row._unsure);
    expect((await call("/watches")).body.watches).toMatchObject([{ status: "partial" }]);
    expect(await unsure()).toMatchObject([{ values: { name: "Sencha" }, _unsure: ["price"] }]);
    expect(await call("/watches/w/teach", { accept: true })).toMatchObject({ status: 200, body: { isStored: true } });
    expect(await unsure()).toEqual([]);
  });

  it("lists what needs attention first, and searches and pages", async () => {
    const t = await open();
    t.pages["/z"] = listing();
    await t.add(EXAMPLES, { name: "zest", urls: [`${ORIGIN}/z`], tags: ["citrus"] });
    t.pages["/z"] = 500;
    await t.check(undefined, "zest");
    const { watches, totals } = await t.get("/watches");
    expect(watches).toMatchObject([
      { name: "zest", status: "unavailable", problem: { reason: "The site answered 500.", pages: 1 } },
      { name: "teas", status: "ok", problem: null, rows: 6 },
    ]);
    expect(watches[1].activity.slice(-4).map(({ changes, hasFailed }) => (hasFailed ? "x" : changes))).toEqual([
      1,
      "x",
      2,
      0,
    ]);
    expect(totals).toMatchObject({ watches: 2, attention: 1, rows: 11 });
    expect(await t.get("/watches?search=CITRUS")).toMatchObject({ total: 1, watches: [{ name: "zest" }] });
    expect(await t.get("/watches?offset=1&limit=1")).toMatchObject({ total: 2, watches: [{ name: "teas" }] });
  });

  it("sorts, searches, filters and pages rows", async () => {
    const { names } = await open();
    expect(await names("limit=3")).toEqual(["Assam", "Earl Grey", "Sencha"]);
    expect(await names("sort=price&order=desc&offset=1&limit=2")).toEqual(["Oolong", "Sencha"]);
    expect(await names("search=VERT+the")).toEqual(["Thé vert"]);
    expect(await names("only=down")).toEqual(["Sencha"]);
    expect(await names("only=up")).toEqual(["Assam"]);
    expect(await names("sort=_move&limit=2")).toEqual(["Sencha", "Assam"]);
    expect(await names("sort=_move&order=desc&limit=2")).toEqual(["Assam", "Sencha"]);
  });

  it("gives a row's last move, and forgets it after 30 days in the table and the filter alike", async () => {
    const t = await open();
    const sencha = async () => (await t.get("/watches/teas/rows?search=sencha")).rows[0];
    expect(await sencha()).toMatchObject({ move: { before: { text: "£7.50" }, percent: -20 }, isStale: false });
    t.clock.advance(31 * 24 * HOUR);
    await t.check(503, "teas");
    expect(await sencha()).toMatchObject({ move: null, isStale: true });
    expect(await t.names("only=down")).toEqual([]);
  });

  it("gives a row's steps, broken where checks failed", async () => {
    const { get } = await open();
    const { ref } = (await get("/watches/teas/rows?search=sencha")).rows[0];
    const { series, gaps } = await get(`/watches/teas/rows/${ref}`);
    expect(series[0].steps.map(({ size }) => size)).toEqual([7.5, 6, null, 6]);
    expect(gaps).toMatchObject([{ status: "unavailable", reason: "The site answered 503." }]);
  });

  it.each([
    ["/changes", "changes", 3],
    ["/watches/teas/changes", "changes", 3],
    ["/watches/teas/checks", "checks", 4],
  ])("pages %s by cursor, newest first", async (path, list, count) => {
    const { get } = await open();
    const first = await get(`${path}?limit=2`);
    const second = await get(`${path}?limit=2&cursor=${first.cursor}`);
    const all = (await get(path))[list];
    expect([...first[list], ...second[list]]).toEqual(all);
    expect([all.length, second.cursor]).toEqual([count, null]);
    expect(all[0].at > all.at(-1).at).toBe(true);
  });

  it.each([
    ["/watches?limit=501", 400, "limit"],
    ["/watches?serach=x", 400, "serach"],
    ["/watches/teas/rows?offset=-1", 400, "offset"],
    ["/watches/teas/rows?sort=colour", 400, "name, price"],
    ["/changes?since=whenever", 400, 'since "whenever"'],
    ["/changes?cursor=abc", 400, "not a place"],
    ["/watches/teas/export?since=7d", 400, "no period"],
    ["/watches/coffee", 404, "coffee"],
    ["/watches/teas/rows/0-0", 404, "no history"],
  ])("answers %s with %i", async (path, status, words) => {
    expect(await (await open()).call(path)).toMatchObject({ status, body: { error: expect.stringContaining(words) } });
  });

  it("changes only the settings that are given, and keeps the headers", async () => {
    const access = { headers: ["Accept-Language: en"] };
    const t = await open({ ...access, tags: ["tea"] });
    const { body } = await t.edit({ name: "leaves", settings: { every: "15m", when: ["price down 10%"] } });
    expect(body.settings).toMatchObject({ every: "15m", when: ["price down 10%"], tag: ["tea"] });
    expect(body.settings.header).toEqual(access.headers);
    expect((await t.watch("leaves")).settings).toMatchObject({ ...access, everyMs: HOUR / 4 });
  });

  it("stores nothing of an edit that it refuses", async () => {
    const t = await open();
    const before = await t.watch("teas");
    const wrong = [{ every: "soon" }, { when: ["colour changed"] }, { notify: ["nobody"] }, { proxy: "x" }];
    for (const settings of wrong) expect((await t.edit({ paused: true, settings })).status).toBe(400);
    expect(await t.watch("teas")).toEqual(before);
  });

  it("pauses, resumes and removes", async () => {
    const t = await open();
    expect((await t.edit({ paused: true })).body).toMatchObject({ paused: true, nextCheck: null });
    expect((await t.edit({ paused: false })).body).toMatchObject({ paused: false, nextCheck: expect.any(String) });
    await t.call("/watches/teas", undefined, "DELETE");
    expect((await t.get("/watches")).total).toBe(0);
  });

  it("answers a request to check before the site does, and checks once however often it is asked", async () => {
    const t = await open();
    const { fetchPage } = t.world.fetcher;
    let release = () => {};
    const held = new Promise<void>((resolve) => (release = resolve));
    t.world.fetcher.fetchPage = (request) => held.then(() => fetchPage(request));
    t.pages["/"] = listing({ Sencha: "£6.00", Assam: "£4.00", Oolong: "£9.60" });
    t.requests.length = 0;
    for (const _ of [1, 2])
      expect(await t.call("/watches/teas/check", {})).toMatchObject({
        status: 202,
        body: { run: { state: "running" } },
      });
    release();
    await expect
      .poll(() => t.get("/watches/teas/check"), { timeout: 20_000 })
      .toMatchObject({ run: { state: "done", changed: 1 } });
    expect(t.requests).toHaveLength(1);
  });

  it("streams a download", async () => {
    const { origin, token } = await open();
    const response = await fetch(`${origin}/api/watches/teas/export?data=changes&format=jsonl&token=${token}`);
    expect(response.headers.get("content-disposition")).toContain("teas-changes.jsonl");
    expect((await response.text()).trim().split("\n")).toHaveLength(3);
  });

  it("downloads the table as it is filtered and sorted, and marks stale rows", async () => {
    const t = await open();
    await t.check(503, "teas");
    const query = "search=o&sort=price&order=desc";
    const response = await fetch(`${t.origin}/api/watches/teas/table?${query}&format=jsonl&token=${t.token}`);
    const rows = (await response.text())
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(rows.map(({ name, _stale }) => `${name} ${_stale}`)).toEqual(["Oolong yes", "Rooibos yes"]);
    expect(rows.map(({ name }) => name)).toEqual(await t.names(query));
  });

  it("breaks a row's line for a pause, but for what a check by hand found in it", async () => {
    const t = await open();
    await t.edit({ paused: true });
    for (const paused of [true, false]) {
      t.clock.advance(48 * HOUR);
      await t.edit({ paused });
      await t.check(listing({ Sencha: "£6.00", Assam: "£4.62", Oolong: "£9.00" }), "teas");
    }
    const [{ ref }] = (await t.get("/watches/teas/rows?search=oolong")).rows;
    const { pauses, series } = await t.get(`/watches/teas/rows/${ref}`);
    expect(pauses.map(({ from, to }) => Math.round((Date.parse(to) - Date.parse(from)) / HOUR))).toEqual([48, 48]);
    expect(series[0].steps.map(({ size }) => size)).toEqual([9.6, null, 9, null, 9]);
  });

  it("finds letters that a keyboard lacks by their plain spelling", async () => {
    const t = await open();
    await t.check(listing({ "Weißer Tee": "£5.00", Øresund: "£6.10", Oolong: "£9.60" }), "teas");
    const found = await Promise.all(["weiss", "oresund", "WEIß"].map((word) => t.names(`search=${word}`)));
    expect(found.flat()).toEqual(["Weißer Tee", "Øresund", "Weißer Tee"]);
  });

  it("resends or dismisses only what is named", async () => {
    const hook = "webhook:https://hooks.example/a";
    const t = await open({ notify: [hook] });
    t.answers[hook] = { ok: false, isFinal: true, reason: "The service answered 404." };
    for (const Assam of ["£4.00", "£3.00"]) await t.check(listing({ Sencha: "£6.00", Assam, Oolong: "£9.60" }), "teas");
    const [newer, older] = (await t.get("/deliveries")).failed;
    for (const body of [{}, { ids: [] }]) expect((await t.call("/deliveries/dismiss", body)).status).toBe(400);
    expect((await t.call("/deliveries/dismiss", { ids: [older.id] })).body).toEqual({ count: 1 });
    delete t.answers[hook];
    t.sent.length = 0;
    await t.call("/deliveries/resend", { all: true });
    await t.check(undefined, "teas");
    expect(t.sent.map(({ id }) => id)).toEqual([newer.id]);
  });
});

describe("a memo", () => {
  function memoOf(costMs: number) {
    const clock = fakeClock(0);
    const memo = new Memo<number>(clock, 2);
    let made = 0;
    const make = async () => {
      clock.advance(costMs);
      return ++made;
    };
    return { clock, memo, get: (stamp = "", key = "a") => memo.get(key, make, stamp) };
  }

  it("keeps nothing that is cheap", async () => {
    const { get } = memoOf(10);
    expect([await get("s"), await get("s")]).toEqual([1, 2]);
  });

  it("keeps what is costly while its stamp holds, for five minutes at most", async () => {
    const { get, clock } = memoOf(1000);
    await get("s");
    clock.advance(299_000);
    expect(await get("s")).toBe(1);
    clock.advance(1000);
    expect(await get("s")).toBe(2);
  });

  it("follows a new stamp after twenty times its cost", async () => {
    const { get, clock } = memoOf(1000);
    await get("s");
    expect(await get("t")).toBe(1);
    clock.advance(20_000);
    expect(await get("t")).toBe(2);
  });

  it("drops the least lately used, and what failed", async () => {
    const { get, memo } = memoOf(1000);
    for (const key of ["a", "b", "a", "c"]) await get("s", key);
    expect([await get("s", "a"), await get("s", "b")]).toEqual([1, 4]);
    await expect(memo.get("d", () => Promise.reject(new Error("no")))).rejects.toThrow("no");
    expect(await get("s", "d")).toBe(5);
  });
});
