import { describe, expect, it } from "vitest";
import { deliverPending } from "../../shared/app/alerts.ts";
import { applyEdit, planEdit } from "../../shared/app/edit.ts";
import { applyTeaching, proposeTeaching } from "../../shared/app/teach.ts";
import { envSecrets } from "../../shared/backends/local/env-secrets.ts";
import { currentRows } from "../../shared/history/rows.ts";
import { settingsAfter } from "../../shared/model/typed-settings.ts";
import { sweep } from "../../shared/retention/sweep.ts";
import { Lease } from "../../shared/store/lease.ts";
import { collect } from "../../shared/streams.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../shared/time.ts";
import { BACKENDS } from "../support/backends.ts";
import { fetcherFor } from "../support/fetcher.ts";
import { flat, flatsWorld, HOOK, listOf, pageOfFlat, redesignedFlat } from "../support/flats.ts";
import { startServer } from "../support/server.ts";
import { lines, refusalOf } from "../support/world.ts";

const QUIET = { added: 0, removed: 0, changed: 0 };
const lineOf = ({ title, rent, area, heating }) => `${title}|€${rent}|${area} m²|${heating}`;
const unsureIn = async (t) =>
  (await collect(currentRows(t.world, await t.watch()))).flatMap(({ row, unsure }) => (unsure ? row.title : []));
const stored = async (t) => lines(await t.rows()).sort();
const expected = (t) => t.site.flats.map(lineOf).sort();

async function followed(settings?, count?) {
  const t = flatsWorld(count);
  await t.follow(settings);
  t.publish();
  return t;
}

async function edit(t, changes) {
  const watch = await t.watch();
  await applyEdit(t.world, await planEdit(t.world, watch, { settings: settingsAfter(watch.settings, changes) }));
}

describe("a watch that follows its rows", () => {
  it("adds the fields of each row's page, through a link that is no column", async () => {
    const t = flatsWorld();
    const { summary, preview } = await t.follow();
    expect(summary.status).toBe("ok");
    expect(lines(preview.rows)).toEqual(t.site.flats.map(lineOf));
    expect(t.visited().filter((path) => !path.startsWith("/flat/"))).toEqual([]);
    expect(await t.changes()).toEqual([]);
  });

  it("reads only the pages of rows that are new or changed", async () => {
    const t = await followed();
    expect(await t.check()).toMatchObject({ status: "ok", ...QUIET });
    expect(t.visited()).toEqual([]);
    Object.assign(t.site.flats[2], { rent: 650, area: 51 });
    t.site.flats.push(flat(6));
    t.publish();
    expect(await t.check()).toMatchObject({ status: "ok", added: 1, changed: 1 });
    expect(t.visited().sort()).toEqual(["/flat/3", "/flat/6"]);
    expect(await stored(t)).toEqual(expected(t));
  });

  it("finds a change that only a row's page shows, at the slow interval", async () => {
    const t = await followed();
    t.site.flats[0].heating = "Wood stove";
    t.publish();
    t.clock.advance(6 * DAY_MS);
    expect(await t.check()).toMatchObject(QUIET);
    t.clock.advance(DAY_MS);
    expect(await t.check()).toMatchObject({ status: "ok", changed: 1 });
    expect(JSON.stringify(t.sent)).toContain("Wood stove");
  });

  it("is not sent to every page again by a token in the links", async () => {
    const t = await followed();
    expect(await t.check(listOf(t.site.flats, ({ id }) => `/flat/${id}?visit=8f${id}`))).toMatchObject(QUIET);
    expect(t.visited()).toEqual([]);
  });

  it("reads a row's page again when its link leads elsewhere", async () => {
    const t = await followed();
    t.pages["/flat/other"] = pageOfFlat({ ...flat(2), area: 99 });
    await t.check(listOf(t.site.flats, ({ id }) => `/flat/${id === 2 ? "other" : id}`));
    expect(await stored(t)).toContain(lineOf({ ...flat(2), area: 99 }));
  });

  it("marks the rows past its cap, reads them in later checks, and tells nobody", async () => {
    const t = flatsWorld(9);
    expect((await t.follow({ maxFollow: 2 })).summary).toMatchObject({ status: "partial", unsure: 7 });
    const statuses = [];
    for (let round = 0; round < 4; round++) statuses.push((await t.check()).status);
    expect(statuses).toEqual(["partial", "partial", "partial", "ok"]);
    expect(await stored(t)).toEqual(expected(t));
    expect([await t.changes(), t.sent, t.notices]).toEqual([[], [], []]);
  });

  it("reads a new row's page before those that are merely unread", async () => {
    const t = await followed({ maxFollow: 1 }, 6);
    t.site.flats.push(flat(7));
    t.publish();
    await t.check();
    expect(t.visited()).toEqual(["/flat/7"]);
  });

  it("links an alert to the row's own page, though the link is no column", async () => {
    const t = await followed();
    t.site.flats = [...t.site.flats.slice(1), flat(6)];
    t.publish();
    await t.check();
    await deliverPending(t.world);

    expect(t.sent.flatMap(({ lines }) => lines.map(({ kind, url }) => [kind, new URL(url).pathname]))).toEqual([
      ["added", "/flat/6"],
      ["removed", "/flat/1"],
    ]);
  });

  it("keeps the fields through a correction of the list's wrapper", async () => {
    const t = await followed();
    Object.assign(t.site.flats[0], { rent: 600, area: 77 });
    t.publish();
    await t.check();
    const notRows = [{ title: flat(5).title }];
    await applyTeaching(t.world, await proposeTeaching(t.world, "w", { examples: [], notRows }));
    t.site.flats.pop();
    expect(await stored(t)).toEqual(expected(t));
    expect((await t.changes()).map(({ after }) => lines([after]))).toEqual([[lineOf(t.site.flats[0])]]);
  });
});

describe("a new row's alert", () => {
  async function withNewFlat(answer, when = ["new and area above 55"]) {
    const t = await followed({ when });
    t.site.flats.push(flat(6));
    t.publish(answer ? { "/flat/6": answer } : {});
    return t;
  }

  it("can depend on the row's page", async () => {
    const t = await withNewFlat(undefined, ["new and area above 60"]);
    await t.check();
    expect(t.sent).toEqual([]);
    t.site.flats.push(flat(7));
    t.publish();
    await t.check();
    expect(JSON.stringify(t.sent)).toContain(flat(7).title);
  });

  it("waits for that page, which is tried again soon, and comes once", async () => {
    const t = await withNewFlat(503);
    expect(await t.check()).toMatchObject({ status: "partial", added: 1, unsure: 1 });
    expect(t.sent).toEqual([]);
    t.publish();
    t.clock.advance(10 * MINUTE_MS);
    expect(await t.runOnce()).toMatchObject([{ status: "ok", ...QUIET }]);
    await t.check();
    expect(t.sent).toHaveLength(1);
    expect(JSON.stringify(t.sent)).toContain("58 m²");
  });

  it("waits no longer than an hour", async () => {
    const t = await withNewFlat(503, ["new"]);
    await t.check();
    t.clock.advance(HOUR_MS);
    await t.check();
    expect(t.sent.filter(({ event }) => event === "changes")).toHaveLength(1);
    t.publish();
    t.clock.advance(DAY_MS);
    await t.check();
    expect(t.sent.filter(({ event }) => event === "changes")).toHaveLength(1);
    expect(await stored(t)).toEqual(expected(t));
  });

  it("comes after all if only the page could decide it, however late that is read", async () => {
    const t = await withNewFlat(503);
    const alerts = () => t.sent.filter(({ event }) => event === "changes");
    for (const _round of [1, 2, 3]) {
      await t.check();
      t.clock.advance(HOUR_MS);
    }
    expect(alerts()).toEqual([]);
    t.publish();
    for (const _round of [1, 2]) {
      t.clock.advance(DAY_MS);
      await t.check();
    }
    expect(alerts()).toMatchObject([{ lines: [{ kind: "added", title: flat(6).title }] }]);
  });

  it.each([
    ["is about another flat", pageOfFlat(flat(30))],
    [
      "has a garden where others have the area",
      pageOfFlat({ ...flat(6), area: 300 }).replace("<dt>Area", "<dt>Garden"),
    ],
  ])("takes no value from a page that %s", async (_, page) => {
    const t = await withNewFlat(page);
    expect(await t.check()).toMatchObject({ status: "partial", unsure: 1 });
    t.clock.advance(8 * DAY_MS);
    await t.check();
    expect((await t.rows()).find(({ title }) => title === flat(6).title).area).toBeNull();
    expect(t.sent.filter(({ event }) => event === "changes")).toEqual([]);
  });

  it("still measures a returning row's rent from before it left", async () => {
    const t = await followed({ when: ["rent down 10%"] });
    const left = t.site.flats.pop();
    t.publish();
    await t.check();
    t.site.flats.push({ ...left, rent: 500 });
    t.publish({ "/flat/5": 503 });
    await t.check();
    t.publish();
    await t.check();
    expect(JSON.stringify(t.sent)).toMatch(/875.*500/);
  });
});

describe("a row's page that cannot be read", () => {
  it.each([
    ["is down", 503],
    ["is missing", 404],
    ["leads to the list", { redirect: "/" }],
    ["leads to another flat", { redirect: "/flat/4" }],
    ["is an error in the site's frame", "<html><body><h1>Sorry</h1><p>Try again later.</p></body></html>"],
  ])("leaves its values standing, as unsure, when it %s", async (_, answer) => {
    const t = await followed();
    const before = await stored(t);
    t.publish({ "/flat/2": answer });
    t.clock.advance(7 * DAY_MS);
    for (const _round of [1, 2]) expect(await t.check()).toMatchObject({ status: "partial", ...QUIET });
    expect([await stored(t), await unsureIn(t)]).toEqual([before, [flat(2).title]]);
    t.publish();
    t.clock.advance(DAY_MS);
    expect(await t.check()).toMatchObject({ status: "ok", ...QUIET });
  });

  it("leaves the fields empty, and says so, if it never was there", async () => {
    const t = await followed();
    t.site.flats.push(flat(6));
    t.publish({ "/flat/6": 404 });
    await t.check();
    const check = await t.check();
    expect(check.status).toBe("ok");
    expect(check.reason).toMatch(/Flat 6.*no page to add fields from.*404/);
    expect(t.sent).toHaveLength(1);
  });

  it("is told to the owner if that lasts", async () => {
    const t = await followed();
    t.publish({ "/flat/2": 500 });
    t.clock.advance(7 * DAY_MS);
    for (let round = 0; round < 5; round++) await t.check();
    expect(t.sent).toHaveLength(1);
    expect(JSON.stringify(t.sent)).toContain(flat(2).title);
  });

  it("ends a check's visits when one after another fails", async () => {
    const t = await followed({}, 30);
    t.publish(Object.fromEntries(t.site.flats.map(({ id }) => [`/flat/${id}`, 503])));
    t.clock.advance(7 * DAY_MS);
    await t.check();
    expect(t.visited()).toHaveLength(10);
  });
});

describe("a redesign of the rows' pages", () => {
  it("is repaired from known rows when a new row's page first shows it", async () => {
    const t = await followed();
    t.site.render = redesignedFlat;
    t.site.flats.push(flat(6));
    t.publish();
    expect(await t.check()).toMatchObject({ status: "repaired", added: 1, changed: 0 });
    expect(await stored(t)).toEqual(expected(t));
    t.clock.advance(7 * DAY_MS);
    expect(await t.check()).toMatchObject({ status: "ok", ...QUIET });
  });

  it("gives no value that it cannot vouch for, and is mended by a new example", async () => {
    const t = await followed();
    const before = await stored(t);
    t.site.render = (one) => redesignedFlat({ ...one, area: one.area * 11, heating: `Class ${one.id}` });
    t.publish();
    t.clock.advance(7 * DAY_MS);
    const check = await t.check();
    expect(check).toMatchObject({ status: "partial", ...QUIET });
    expect(await stored(t)).toEqual(before);
    await edit(t, { followExample: ["area=506 m²;heating=Class 2"] });
    expect(await t.check()).toMatchObject({ status: "ok", ...QUIET });
    expect(await stored(t)).toContain(`${flat(1).title}|€735|473 m²|Class 1`);
  });
});

describe("following for the offer", () => {
  const offer = (sku, price, availability) => ({
    "@type": "Offer",
    ...{ sku, price, priceCurrency: "EUR", availability: `https://schema.org/${availability}` },
  });
  const productPage = ({ title, id }, offers) =>
    `<html><head><script type="application/ld+json">${JSON.stringify({ "@context": "https://schema.org", "@type": "Product", name: title, offers })}</script></head><body><h1>${title}</h1><p>Item ${id}</p></body></html>`;

  it("adds what the list lacks, and of several offers the cheapest that can be bought", async () => {
    const t = flatsWorld(3);
    t.site.render = (one) =>
      productPage(
        one,
        one.id === 3
          ? [offer("S", 5, "OutOfStock"), offer("M", 9, "InStock"), offer("L", 7, "InStock")]
          : offer(`K${one.id}`, one.rent, "InStock"),
      );
    t.publish();
    await t.follow({ followExamples: [], when: ["sold out"] });
    const rows = (await t.rows()).sort((a, b) => a.title.localeCompare(b.title));
    expect(rows.map(({ price, sku, availability }) => [price.amount, sku, availability])).toEqual([
      ["735", "K1", "InStock"],
      ["770", "K2", "InStock"],
      ["7", null, "InStock"],
    ]);
    t.publish({ "/flat/1": productPage(flat(1), offer("K1", 735, "OutOfStock")) });
    t.clock.advance(7 * DAY_MS);
    expect(await t.check()).toMatchObject({ changed: 1 });
    expect(t.sent).toHaveLength(1);
  });

  it("takes the variant that the row's title names", async () => {
    const t = flatsWorld(3);
    const streets = ["Mill Lane", "Quay Road"].map((name, at) => ({
      ...offer(`V${at}`, 5 + at, at ? "OutOfStock" : "InStock"),
      name,
    }));
    t.site.render = (one) =>
      productPage(
        { ...one, title: one.id === 1 ? "Flat 1" : one.title },
        one.id === 1 ? streets : offer("K", 9, "InStock"),
      );
    t.publish();
    await t.follow({ followExamples: [] });
    expect((await t.rows()).find(({ title }) => title === flat(1).title)).toMatchObject({
      sku: "V1",
      availability: "OutOfStock",
    });
  });

  it("is refused where the pages show none", async () => {
    const t = flatsWorld(3);
    t.site.render = ({ title }) => `<html><body><h1>${title}</h1><p>Ask the agent.</p></body></html>`;
    t.publish();
    expect(await refusalOf(t.follow({ followExamples: [] }))).toMatch(/show no offer.*--follow-example/);
  });
});

describe("following", () => {
  it("is begun and ended by an edit, with no change reported", async () => {
    const t = flatsWorld();
    await t.follow({ follow: false, followExamples: [] });
    await edit(t, { followExample: ["area=46 m²;heating=District heating"], when: ["area above 100"] });
    expect(await t.check()).toMatchObject({ status: "ok", ...QUIET });
    expect(await stored(t)).toEqual(expected(t));
    expect(await refusalOf(edit(t, { follow: false }))).toContain("area");
    await edit(t, { follow: false, when: false });
    expect(await t.check()).toMatchObject({ status: "ok", ...QUIET });
    expect(Object.keys((await t.rows())[0])).toEqual(["title", "rent"]);
  });

  it("works for rows of data", async () => {
    const t = flatsWorld();
    const results = t.site.flats.map(({ id, title, rent }) => ({
      ...{ title, rent, photo: `/img/${id}.jpg`, agency: { url: "/agent/1" }, path: `/flat/${id}` },
    }));
    t.pages["/"] = JSON.stringify({ results });
    await t.follow();
    expect((await t.rows()).map(({ area }) => area).sort()).toEqual(t.site.flats.map(({ area }) => `${area} m²`));
  });

  it("names an example that is on none of the first pages, and stores nothing", async () => {
    const t = flatsWorld(12);
    expect(await refusalOf(t.follow({ followExamples: ["area=76 m²"] }))).toMatch(/first 10 rows' own pages.*76 m²/s);
    expect(await refusalOf(t.watch())).toContain("no watch");
  });

  it("leaves a page for later while someone else keeps its host", async () => {
    const t = await followed();
    t.site.flats.push(flat(6));
    t.publish({ "/": listOf(t.site.flats, ({ id }) => `${id === 6 ? "https://other.example" : ""}/flat/${id}`) });
    const lease = await Lease.now(t.world, "other.example");
    expect(await t.check()).toMatchObject({ status: "partial", added: 1 });
    expect(t.visited()).toEqual([]);
    await lease.release();
    expect(await t.check()).toMatchObject({ status: "ok" });
    expect(t.visited()).toEqual(["https://other.example/flat/6"]);
  });

  it("sends credentials and cookies to no other origin", async () => {
    const t = flatsWorld();
    const heard = { own: [], other: [] };
    const serve = (who) => (request, response) => {
      if (request.url === "/robots.txt") return response.writeHead(404).end();
      heard[who].push([request.method, request.headers["x-key"], request.headers.cookie].join());
      response.writeHead(200, { "content-type": "text/html; charset=utf-8", "set-cookie": `sid=${who}` });
      response.end(t.pages[request.url]);
    };
    const [own, other] = [await startServer(serve("own")), await startServer(serve("other"))];
    t.pages["/"] = listOf(t.site.flats, ({ id }) => `${id > 3 ? other.origin : ""}/flat/${id}`);
    Object.assign(t.world, {
      fetcher: fetcherFor(own, { clock: t.clock }),
      secrets: envSecrets({ KEY: "k-4815162342" }),
    });
    await t.follow({ urls: [`${own.origin}/`], headers: [`X-Key: \${env:KEY}`], body: "town=any", notify: [HOOK] });
    expect(await stored(t)).toEqual(expected(t));
    expect(heard.other).toEqual(["GET,,", "GET,,"]);
    expect(heard.own.at(-1)).toMatch(/^GET,k-4815162342,sid=own/);
  });
});

it.each(BACKENDS)("keeps what it knows of rows' pages through a sweep and a repair, on %s", async (_, open) => {
  const t = flatsWorld(5, await open());
  await t.follow();
  const { archive } = t.world;
  t.world.archive = {
    ...archive,
    async *list(folder, after) {
      for await (const file of archive.list(folder, after)) yield { ...file, writtenAtMs: 0 };
    },
  };
  for (let day = 0; day < 2; day++) {
    t.clock.advance(DAY_MS);
    await sweep(t.world, { budgetMs: HOUR_MS });
  }
  t.site.render = redesignedFlat;
  t.site.flats.push(flat(6));
  t.publish();
  expect(await t.runOnce()).toMatchObject([{ status: "repaired", added: 1, changed: 0 }]);
  expect(await stored(t)).toEqual(expected(t));
});
