import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { replay } from "../../shared/app/replay.ts";
import { applyTeaching, proposeTeaching } from "../../shared/app/teach.ts";
import { templateAddress } from "../../shared/model/address.ts";
import { dispatch } from "../../shared/scheduling/dispatch.ts";
import { workHost } from "../../shared/scheduling/worker.ts";
import { targetRecordsOf } from "../../shared/store/jobs.ts";
import { updateWatch } from "../../shared/store/watches.ts";
import { HOUR } from "../support/clock.ts";
import { listingSite, tea } from "../support/listing-site.ts";
import { cards, table, told, WALL } from "../support/teas.ts";
import { lines } from "../support/world.ts";

const QUIET = { status: "ok", added: 0, removed: 0, changed: 0 };
const noPager = () => "";

async function watched(count = 20, settings = {}, shop = {}) {
  const t = await listingSite(count);
  Object.assign(t.shop, shop);
  const added = await t.add(settings);
  t.asked();
  return { ...t, added };
}

const teach = async ({ world }, correction) =>
  applyTeaching(world, await proposeTeaching(world, "w", { examples: [], notRows: [], ...correction }));

describe("a paginated listing", () => {
  it("is one list, and a change on any page is reported", async () => {
    const t = await watched();
    expect(t.added).toMatchObject({ pages: 4, summary: { status: "ok", rows: 20, reason: null } });
    t.shop.stock[15] = [tea(15)[0], "£3.33"];
    t.shop.stock.unshift(tea(40));
    expect(await t.check()).toMatchObject({ ...QUIET, added: 1, changed: 1, rows: 21 });
    expect(t.asked()).toEqual(["sort=new", "page=2", "page=3", "page=4"]);
    expect(lines(await t.rows())).toEqual(t.lines());
  });

  it("has no change when its rows trade pages", async () => {
    const t = await watched();
    t.shop.stock.reverse();
    expect(await t.check()).toMatchObject({ ...QUIET, rows: 20 });
  });

  it("removes a row that two passes miss", async () => {
    const t = await watched();
    const [gone] = t.shop.stock.splice(8, 1);
    expect(await t.check()).toMatchObject({ ...QUIET, rows: 20 });
    expect(await t.check()).toMatchObject({ ...QUIET, removed: 1, rows: 19 });
    expect(told(await t.changes())).toEqual([`removed ${gone.join(" ")}`]);
  });

  it("keeps a row that slips onto a page already read", async () => {
    const t = await watched();
    t.shop.served = (at) => at === 1 && t.shop.stock.push(t.shop.stock.shift());
    expect(await t.check()).toMatchObject({ ...QUIET, rows: 20 });
    t.shop.served = () => {};
    expect(await t.check()).toMatchObject({ ...QUIET, rows: 20 });
    expect(await t.changes()).toEqual([]);
  });

  it("reads on when a whole page of rows arrives during the pass", async () => {
    const t = await watched();
    const fresh = [30, 31, 32, 33, 34, 35].map(tea);
    t.shop.served = (at) => at === 1 && t.shop.stock.unshift(...fresh.splice(0));
    expect(await t.check()).toMatchObject({ ...QUIET, rows: 20 });
    expect(await t.check()).toMatchObject({ ...QUIET, added: 6, rows: 26 });
  });

  it.each([
    ["an error", 3, 500],
    ["a 404", 3, 404],
    ["a bot wall", 4, WALL],
    ["a list that was not rendered", 2, cards({})],
    ["the first page again", 2, cards(Object.fromEntries([0, 1, 2, 3, 4, 5].map(tea)))],
    ["the last one, and missing", 4, 404],
  ])("changes nothing while a page is %s", async (_, at, answer) => {
    const t = await watched();
    t.shop.instead[at] = answer;
    t.shop.stock[0] = [tea(0)[0], "£3.33"];
    for (const _pass of [1, 2, 3]) expect(await t.check()).toMatchObject({ status: "unavailable", rows: 20 });
    expect(await t.changes()).toEqual([]);
    t.shop.instead = {};
    expect(await t.check()).toMatchObject({ ...QUIET, changed: 1, rows: 20 });
  });

  it("names the page that failed", async () => {
    const t = await watched();
    t.shop.instead[3] = 500;
    expect((await t.check()).reason).toMatch(/^Page 3 of the list failed\. [^?]*500/);
  });

  it("keeps to the pages that it knows when the pager is lost", async () => {
    const t = await watched();
    t.shop.pager = noPager;
    for (const _pass of [1, 2]) expect(await t.check()).toMatchObject({ ...QUIET, rows: 20 });
  });

  it("does not believe that all but a full first page is gone, until it is taught so", async () => {
    const t = await watched();
    t.shop.stock.length = 6;
    expect(await t.check()).toMatchObject({ status: "unavailable", reason: expect.stringContaining("had 4 pages") });
    await teach(t, { examples: [{ name: tea(2)[0], price: tea(2)[1] }] });
    expect(await t.check()).toMatchObject({ ...QUIET, removed: 14, rows: 6 });
  });

  it.each([404, "empty", "last"])("shrinks to one page and grows again, where past its end is %s", async (pastEnd) => {
    const t = await watched(20, {}, { pastEnd });
    t.shop.stock.length = 5;
    expect(await t.check()).toMatchObject(QUIET);
    expect(await t.check()).toMatchObject({ ...QUIET, removed: 15, rows: 5 });
    t.shop.stock.push(...[30, 31, 32, 33].map(tea));
    expect(await t.check()).toMatchObject({ ...QUIET, added: 4, rows: 9 });
  });

  it("shrinks to a full page whose pager ends there", async () => {
    const t = await watched(23);
    t.shop.stock.length = 18;
    await t.check();
    expect(await t.check()).toMatchObject({ ...QUIET, removed: 5, rows: 18, reason: null });
  });

  it("takes no suggestions from the address of a page that it no longer has", async () => {
    const t = await watched();
    t.shop.stock.length = 18;
    t.shop.instead[4] = cards(Object.fromEntries([30, 31, 32].map(tea)));
    expect(await t.check()).toMatchObject(QUIET);
    expect(await t.check()).toMatchObject({ ...QUIET, removed: 2, rows: 18 });
  });

  it("reports one change for a row that is repriced and moves to a later page during the pass", async () => {
    const t = await watched();
    const [name, price] = tea(2);
    t.shop.served = (at) => at === 1 && t.shop.stock.splice(2, 1) && t.shop.stock.push([name, "£19.99"]);
    await t.check();
    t.shop.served = () => {};
    await t.check();
    expect(told(await t.changes())).toEqual([`changed ${name} ${price} £19.99`]);
  });

  it("follows links that repeat the session's cookie, which it does not archive", async () => {
    const session = "a81f0c77d2e94b6f9a11";
    const pager = (at, count) => (at < count ? `<a rel="next" href="?page=${at + 1}&sid=${session}">Next</a>` : "");
    const t = await watched(20, {}, { pager, headers: { "set-cookie": `sid=${session}` } });
    expect(await t.check()).toMatchObject({ ...QUIET, rows: 20 });
    expect(t.asked().at(-1)).toBe(`page=4&sid=${session}`);
    expect(JSON.stringify(await targetRecordsOf(t.world.table, t.added.watch.id))).not.toContain(session);
  });

  it("reports no row that is pushed past the limit, or comes back from there", async () => {
    const t = await watched(20, { maxPages: 2 });
    t.shop.stock.unshift(tea(30), tea(31));
    expect(await t.check()).toMatchObject({ ...QUIET, added: 2, rows: 12 });
    expect(await t.check()).toMatchObject({ ...QUIET, rows: 12 });
    t.shop.stock.splice(0, 2);
    expect(await t.check()).toMatchObject(QUIET);
    expect(await t.check()).toMatchObject({ ...QUIET, removed: 2, rows: 12 });
  });

  it("follows a pager whose script only names an address", async () => {
    const entry = (n, at) => (n === at ? `<li>${n}</li>` : `<li onclick="location.href='/teas?page=${n}'">${n}</li>`);
    const t = await watched(20, {}, { pager: (at) => `<ol>${[1, 2, 3, 4].map((n) => entry(n, at)).join("")}</ol>` });
    expect(t.added.summary).toMatchObject({ rows: 20, reason: null });
  });

  it("says so when its pager works only by script", async () => {
    const pager = () => '<nav><b>1</b> <button>2</button> <a href="#">3</a></nav>';
    const t = await watched(20, {}, { pager });
    expect(t.added.summary).toMatchObject({ rows: 6, reason: expect.stringContaining("only its start is read") });
  });

  it("says when the limit cut it", async () => {
    const t = await watched(20, { maxPages: 2 });
    const reason = "The list goes on after page 2, where its limit cut it. To read the rest, raise --max-pages.";
    expect(await t.check()).toMatchObject({ ...QUIET, rows: 12, reason });
  });

  it("has no change when its limit is lowered or raised", async () => {
    const t = await watched();
    for (const [maxPages, rows] of [
      [2, 12],
      [1, 6],
      [50, 20],
    ]) {
      await updateWatch(t.world.table, t.added.watch.id, (watch) => ({
        ...watch,
        settings: { ...watch.settings, maxPages },
      }));
      for (const _pass of [1, 2]) expect(await t.check()).toMatchObject({ ...QUIET, rows });
    }
  });

  it("ends where its next link leads back to an earlier page", async () => {
    const pager = (at) => `<a rel="next" href="?page=${at < 4 ? at + 1 : 2}">Next</a>`;
    const t = await watched(20, {}, { pager });
    expect(await t.check()).toMatchObject({ ...QUIET, rows: 20, reason: null });
    expect(t.asked()).toHaveLength(4);
  });

  it.each([404, "empty", "last"])("ends where its next link counts on for ever, to %s", async (pastEnd) => {
    const pager = (_at, _count, asked) => `<a rel="next" href="?page=${asked + 1}">Next</a>`;
    const t = await watched(20, {}, { pager, pastEnd });
    expect(await t.check()).toMatchObject({ ...QUIET, rows: 20, reason: null });
    expect(t.asked().length).toBeLessThanOrEqual(6);
  });
});

describe("a page template", () => {
  it.each([
    [1, 404],
    [1, "empty"],
    [1, "last"],
    [0, 404],
  ])("reads pages counted from %i, where past the end is %s", async (firstNumber, pastEnd) => {
    const t = await watched(20, { pageTemplate: "?page={n}" }, { pager: noPager, firstNumber, pastEnd });
    expect(lines(await t.rows())).toEqual(t.lines());
    expect(await t.check()).toMatchObject({ ...QUIET, rows: 20, reason: null });
    expect(t.asked()).toEqual(["sort=new", ...[1, 2, 3, 4].map((n) => `sort=new&page=${n + firstNumber}`)]);
  });

  it.each([
    ["?page={n}", "https://shop.example/a?q=x%20y&page=1", "https://shop.example/a?q=x%20y&page=7"],
    ["&p={n}", "https://shop.example/a", "https://shop.example/a?p=7"],
    ["/a/page/{n}/", "https://shop.example/a?q=x", "https://shop.example/a/page/7/"],
  ])("%s is filled in", (template, list, address) => {
    expect(templateAddress(template, list, 7)).toBe(address);
  });

  it("keeps the rows of a last page that is missing, and says so, until the end is clear", async () => {
    const t = await watched(20, { pageTemplate: "?page={n}" }, { pager: noPager });
    t.shop.stock.length = 18;
    const reason = expect.stringContaining("Page 4 is missing, so its 2 known rows");
    for (const _pass of [1, 2, 3]) expect(await t.check()).toMatchObject({ ...QUIET, rows: 20, reason });
    t.shop.stock.push(tea(30));
    expect(await t.check()).toMatchObject({ ...QUIET, added: 1, removed: 2, reason: null });
  });

  it("says so when it leads to no further rows", async () => {
    const t = await watched(20, { pageTemplate: "?p={n}" });
    expect(t.added.summary).toMatchObject({ rows: 6, reason: "The page template led to no further rows." });
  });

  it("that leads to another host is refused", async () => {
    const t = await listingSite();
    await expect(t.add({ pageTemplate: "http://127.0.0.2/{n}" })).rejects.toThrow("same host");
    expect(t.asked()).toEqual([]);
  });
});

describe("a listing too long for one worker", () => {
  it("draws a warning if its pace cannot keep to its schedule", async () => {
    const t = await watched(70, { delayMs: 60_000, everyMs: 600_000 });
    expect(t.added.warning).toContain("12 requests take 12m");
  });
  it("is put aside and taken up, reads no page twice and commits once", async () => {
    const t = await watched(70, { delayMs: 60_000 });
    t.shop.stock[69] = [tea(69)[0], "£3.33"];
    t.clock.advance(2 * HOUR);
    const checks = [];
    let shifts = 0;
    for (; !checks.length && shifts < 20; shifts++) {
      const messages = [];
      await dispatch(t.world, { send: async (sent) => void messages.push(...sent) }, { dueByMs: t.clock.nowMs() });
      const shift = { repairs: { send: async () => {} }, endMs: t.clock.nowMs() + 300_000 };
      await workHost(t.world, messages[0], { ...shift, onCheck: (_watch, check) => checks.push(check) });
    }
    expect(shifts).toBeGreaterThan(2);
    expect(checks).toMatchObject([{ ...QUIET, changed: 1, rows: 70 }]);
    expect(t.asked()).toHaveLength(12);
  });
});

describe("a redesigned listing", () => {
  it("is repaired from one page, and all its pages are read from the archive", async () => {
    const t = await watched();
    t.shop.layout = table;
    t.shop.stock[15] = [tea(15)[0], "£3.33"];
    expect(await t.check()).toMatchObject({ ...QUIET, status: "repaired", changed: 1, rows: 20 });
    expect(t.asked()).toHaveLength(4);
    expect(await t.check()).toMatchObject(QUIET);
  });

  it("is repaired when only a later page has changed", async () => {
    const t = await watched();
    t.shop.instead[2] = table(Object.fromEntries(t.shop.stock.slice(6, 12))).replace(
      "</main>",
      `${t.shop.pager(2, 4)}</main>`,
    );
    expect(await t.check()).toMatchObject({ ...QUIET, status: "repaired", rows: 20 });
    expect(lines(await t.rows())).toEqual(t.lines());
  });

  it("takes no repair that shortens a value on another page", async () => {
    const t = await listingSite();
    t.shop.stock[15][0] = "Gift box, small";
    await t.add();
    const described = (name) => (name.includes(",") ? name : `${name}, loose leaf`);
    t.shop.layout = (rows) =>
      table(Object.fromEntries(Object.entries(rows).map(([name, price]) => [described(name), price])));
    await t.check();
    expect(lines(await t.rows())).toContain(t.lines()[15]);
    expect(await t.changes()).toEqual([]);
  });

  it("loses nothing while it is broken", async () => {
    const t = await watched();

    await updateWatch(t.world.table, t.added.watch.id, (watch) => ({ ...watch, pinned: true }));
    t.shop.layout = table;
    const [name, price] = tea(15);
    t.shop.stock[15] = [name, "£3.33"];
    expect((await t.check()).status).toBe("broken");
    t.shop.stock[15] = [name, price];
    await teach(t, { examples: [7, 9].map(tea).map(([name, price]) => ({ name, price })) });
    expect(lines(await t.rows())).toEqual(t.lines());
    await replay(t.world, "w");
    expect(told(await t.changes())).toEqual([`changed ${name} ${price} £3.33`, `changed ${name} £3.33 ${price}`]);
  });

  it("takes a correction on a later page without touching the others", async () => {
    const t = await watched();
    await teach(t, { notRows: [{ name: tea(14)[0] }] });
    expect(lines(await t.rows())).toEqual(t.lines().toSpliced(14, 1));
    expect(await t.check()).toMatchObject({ ...QUIET, rows: 19 });
    expect(await t.changes()).toEqual([]);
  });
});

it("never reports a row as removed while it is in stock, whatever moves or fails", { timeout: 60_000 }, async () => {
  const step = fc.record({
    drop: fc.array(fc.nat(), { maxLength: 4 }),
    add: fc.array(fc.nat(), { maxLength: 4 }),
    turn: fc.nat(9),
    fault: fc.option(fc.tuple(fc.integer({ min: 1, max: 4 }), fc.constantFrom(500, 404, WALL, cards({})))),
    lasts: fc.integer({ min: 1, max: 2 }),
    isTable: fc.boolean(),
  });
  const pastEnd = fc.constantFrom(404, "empty", "last");
  const property = fc.asyncProperty(pastEnd, fc.array(step, { minLength: 3, maxLength: 5 }), async (pastEnd, steps) => {
    const t = await watched(20, {}, { pastEnd });
    const { stock } = t.shop;
    let next = 20;
    for (const { drop, add, turn, fault, lasts, isTable } of steps) {
      for (const at of drop) stock.splice(at % stock.length, stock.length > 8 ? 1 : 0);
      for (const at of add) stock.splice(at % stock.length, 0, tea(next++));
      stock.push(...stock.splice(0, turn));
      Object.assign(t.shop, { instead: fault ? { [fault[0]]: fault[1] } : {}, layout: isTable ? table : cards });
      for (let pass = 0; pass < lasts; pass++) {
        const before = lines(await t.rows());
        const { status, reason, removed } = await t.check();
        const after = lines(await t.rows());
        const isWarned = /may be incomplete|is missing/.test(reason ?? "");
        const owed = t.lines().filter((line) => !isWarned || before.includes(line));
        if (status === "ok" || status === "repaired") expect(after).toEqual(expect.arrayContaining(owed));
        else expect([after, removed]).toEqual([before, 0]);
      }
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 15, endOnFailure: true });
});
