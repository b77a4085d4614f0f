import type { RequestListener } from "node:http";
import { expect, it } from "vitest";
import { updateWatch } from "../../shared/store/watches.ts";
import { HOUR } from "../support/clock.ts";
import { reply } from "../support/server.ts";
import { cards, linesOf, TEAS, told } from "../support/teas.ts";
import { lines } from "../support/world.ts";
import { liveWorld } from "./live-world.ts";

const CHEAPER = cards({ ...TEAS, Assam: "£4.00" });
const LONG_AGO = "Wed, 01 Jan 2020 00:00:00 GMT";

const versioned =
  (headers: Record<string, string>, page = cards()): RequestListener =>
  (request, response) => {
    const asked = request.headers["if-none-match"] ?? request.headers["if-modified-since"];
    const isSame = asked !== undefined && Object.values(headers).includes(asked);
    (isSame ? reply(304) : reply(200, headers, page))(request, response);
  };

it.each([
  ["etag", "if-none-match", 'W/"1"', 'W/"2"'],
  ["last-modified", "if-modified-since", LONG_AGO, LONG_AGO.replace("2020", "2021")],
])("keeps the rows of a page whose %s is the same, and sees its next change", async (name, question, first, second) => {
  const pages = { "/": reply(302, { location: "/teas" }), "/teas": versioned({ [name]: first }) };
  const t = await liveWorld(pages);
  await t.watchPath();

  for (let check = 0; check < 2; check++) {
    expect(await t.check()).toMatchObject({ status: "ok" });
    expect(t.site.requests.slice(-2).map(({ headers }) => headers[question])).toEqual([undefined, first]);
  }
  expect(lines(await t.rows()).sort()).toEqual(linesOf().sort());
  pages["/teas"] = versioned({ [name]: second }, CHEAPER);
  await t.check();
  expect(told(await t.changes())).toEqual(["changed Assam £4.20 £4.00"]);
});

it("is deceived for no more than a day by a tag that never changes", async () => {
  const pages = { "/": versioned({ etag: '"1"' }) };
  const t = await liveWorld(pages);
  await t.watchPath();
  pages["/"] = versioned({ etag: '"1"' }, CHEAPER);

  t.clock.advance(23 * HOUR);
  expect(await t.check()).toMatchObject({ changed: 0 });
  t.clock.advance(HOUR);
  expect(await t.check()).toMatchObject({ changed: 1 });
});

it("asks for the whole page once its headers have been edited, or the archive has lost it", async () => {
  const t = await liveWorld({ "/": versioned({ etag: '"1"' }) });
  const { id } = (await t.watchPath()).watch;

  await updateWatch(t.world.table, id, (watch) => ({
    ...watch,
    settings: { ...watch.settings, headers: ["Accept-Language: de"] },
  }));
  await t.check();
  expect(t.lastHeaders()).toMatchObject({ "accept-language": "de" });
  expect(t.lastHeaders()["if-none-match"]).toBeUndefined();
  await t.world.archive.deleteFolder(`pages/${id}/`);
  // An edit makes the next check read its page.
  await updateWatch(t.world.table, id, (watch) => ({ ...watch, settings: { ...watch.settings, ignore: ["price"] } }));
  expect(await t.check()).toMatchObject({ status: "ok" });
  expect(t.site.requests.slice(-2).map(({ headers }) => headers["if-none-match"])).toEqual(['"1"', undefined]);
});

it.each<Record<string, string>>([
  { "last-modified": LONG_AGO, date: LONG_AGO },
  { etag: '"1"', "cache-control": "private, no-store" },
])("does not ask on the strength of %j", async (headers) => {
  const t = await liveWorld({ "/": versioned(headers) });
  await t.watchPath();
  await t.check();

  expect(Object.keys(t.lastHeaders()).filter((name) => name.startsWith("if-"))).toEqual([]);
});
