import { text } from "node:stream/consumers";
import { describe, expect, it } from "vitest";
import { envSecrets } from "../../../shared/backends/local/env-secrets.ts";
import { settingsFrom } from "../../../shared/model/typed-settings.ts";
import { fetcherFor } from "../../support/fetcher.ts";
import { startServer } from "../../support/server.ts";
import { refusalOf, testWorld } from "../../support/world.ts";

const SIZE = 10;
const stockOf = (count) => Array.from({ length: count }, (_, at) => ({ name: `Tea number ${at}`, price: 5 + at }));

/** An API whose `answer` is given the query, the body, and a function that cuts a page from an offset. */
async function watchedApi(answer, path = "/api", settings = {}, count = 25) {
  const t = testWorld();
  const api = { stock: stockOf(count), posted: [] };
  const site = await startServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, site.origin);
    if (pathname === "/robots.txt") return response.writeHead(404).end();
    const body = await text(request);
    if (request.method === "POST") api.posted.push(body);
    const from = (offset) => api.stock.slice(Number(offset ?? 0), Number(offset ?? 0) + SIZE);
    const after = (offset) => (Number(offset ?? 0) + SIZE < api.stock.length ? Number(offset ?? 0) + SIZE : null);
    const sent = body.startsWith("{") ? JSON.parse(body) : Object.fromEntries(new URLSearchParams(body));
    const given = answer({
      query: Object.fromEntries(searchParams),
      sent,
      from,
      after,
      total: api.stock.length,
      response,
      request,
    });
    response
      .setHeader("content-type", "application/json")
      .end(typeof given === "string" ? given : JSON.stringify(given));
  });
  Object.assign(t.world, {
    fetcher: fetcherFor(site, { clock: t.clock }),
    secrets: envSecrets({ KEY: 'hunter"2-4815162342' }),
  });
  const added = await t.add([{ name: "Tea number 1", price: "6" }], { urls: [site.origin + path], ...settings });
  return { ...t, api, site, added };
}

const pageAt = (page, first = 1) => (Number(page ?? first) - first) * SIZE;
const cursor = (offset) => offset && `c${offset}`;
const connection = ({ from, after }, given) => ({
  data: {
    teas: {
      edges: from(given?.slice(1)).map((node) => ({ node })),
      pageInfo: { hasNextPage: !!after(given?.slice(1)), endCursor: cursor(after(given?.slice(1))) ?? "end" },
    },
  },
});

describe("reads all of a list", () => {
  it.each([
    ["by pages that nothing speaks of", ({ query, from }) => ({ teas: from(pageAt(query.page)) })],
    [
      "by pages from 0",
      ({ query, from }) => ({ hits: from(pageAt(query.page, 0)), page: Number(query.page ?? 0), nbPages: 3 }),
    ],
    [
      "by the page's own name",
      ({ query, from, total }) => ({
        items: from(pageAt(query.pageNumber)),
        pageNumber: Number(query.pageNumber ?? 1),
        totalResults: total,
      }),
    ],
    ["by an offset that was given", ({ query, from }) => from(query.skip), "/api?q=tea&skip=0"],
    [
      "by an offset that is echoed",
      ({ query, from, total }) => ({ meta: { offset: Number(query.offset ?? 0), total }, items: from(query.offset) }),
    ],
    [
      "by a cursor",
      ({ query, from, after }) => ({
        items: from(query.pageToken?.slice(1)),
        nextPageToken: cursor(after(query.pageToken?.slice(1))) ?? undefined,
      }),
    ],
    [
      "by a next address",
      ({ query, from, after }) => ({
        results: from(query.x),
        links: { next: after(query.x) && { href: `/api?x=${after(query.x)}` } },
      }),
    ],
    [
      "by a Link header",
      ({ query, from, after, response }) => {
        if (after(query.x)) response.setHeader("link", ["</api>; rel=first", `</api?x=${after(query.x)}>; rel="next"`]);
        return from(query.x);
      },
    ],
    [
      "by a feed's link",
      ({ query, from, after }) =>
        `<feed><link rel="self" href="/api"/>${after(query.x) ? `<link rel="next" href="?x=${after(query.x)}"/>` : ""}${from(
          query.x,
        )
          .map(({ name, price }) => `<entry><title>${name}</title><price>${price}</price></entry>`)
          .join("")}</feed>`,
    ],
    [
      "by an offset in a body, with a total on its first page alone",
      ({ sent, from, total }) => ({ total: sent.offset ? 0 : total, jobs: from(sent.offset) }),
      "/api",
      '{"limit":10,"offset":0}',
    ],
    ["by a page in a form", ({ sent, from }) => from(pageAt(sent.page)), "/api", "q=green+tea&page=1"],
    [
      "by a form in a body",
      ({ sent, from, total }) => ({
        results: [{ nbHits: total, hits: from(pageAt(new URLSearchParams(sent.requests[0].params).get("page"), 0)) }],
      }),
      "/api",
      '{"requests":[{"params":"query=tea&page=0"}]}',
    ],
    [
      "by a GraphQL variable",
      (api) => connection(api, api.sent.variables?.from_cursor),
      "/api",
      '{"query":"query($from_cursor: String) { teas(first: 10, after: $from_cursor) { x } }"}',
    ],
    [
      "by a GraphQL argument",
      (api) => connection(api, /after: "(\w+)"/.exec(api.sent.query)?.[1]),
      "/api",
      '{"query":"{ teas(first: 10) { x } }"}',
    ],
  ])("%s", async (_, answer, path?, body?) => {
    const t = await watchedApi(answer, path, { body });
    expect(t.added.summary).toMatchObject({ status: "ok", rows: 25, reason: null });
    t.api.stock[22].price = 20;
    t.site.requests.length = 0;
    expect(await t.check()).toMatchObject({ status: "ok", rows: 25, added: 0, removed: 0, changed: 1 });
    expect(t.site.requests).toHaveLength(3);
  });
});

it("takes a full page for the whole list, if the server knows no other", async () => {
  let tick = 0;
  const t = await watchedApi(({ from }) =>
    from(0).map((tea) => ({ ...tea, price: tea.price + (tick && tick++) / 100 })),
  );
  tick = 1;
  expect(await t.check()).toMatchObject({ status: "ok", rows: 10, added: 0, reason: null });
});

it("says so where a list goes on in a way that it cannot find", async () => {
  const t = await watchedApi(({ from, total }) => ({ total, items: from(0) }));
  expect(t.added.summary).toMatchObject({ rows: 10, reason: expect.stringMatching(/only its start is read/) });
  t.api.stock.unshift({ name: "Keemun", price: 3 });
  expect(await t.check()).toMatchObject({ status: "ok", added: 1, removed: 0 });
});

it("removes nothing when a later page is an error", async () => {
  let isDown = false;
  const t = await watchedApi(({ query, from }) =>
    isDown && query.page ? { error: "Too many requests" } : { teas: from(pageAt(query.page)) },
  );
  isDown = true;
  for (const _ of [1, 2, 3]) expect(await t.check()).toMatchObject({ status: "unavailable", rows: 25 });
});

it("follows no address on another host", async () => {
  const t = await watchedApi(({ from }) => ({ items: from(0), next: "https://other.example/api?x=10" }));
  expect(t.added.summary).toMatchObject({ rows: 10, reason: expect.stringMatching(/only its start is read/) });
});

it("posts a secret as text, and takes no cursor for a reference to one", async () => {
  const reference = ["$", "{env:KEY}"].join("");
  const answer = ({ sent, from }) => ({
    items: from(sent.cursor ? 10 : 0),
    next_cursor: sent.cursor ? null : reference,
  });
  const t = await watchedApi(answer, "/api", { body: `{"key":"${reference}","cursor":null}` }, 15);
  expect(JSON.parse(t.api.posted.at(-1))).toEqual({ key: 'hunter"2-4815162342', cursor: reference });
});

it.each([
  [{ body: '{"a":' }, /begins like JSON/],
  [{ body: '{"apiKey":"abc"}' }, /would be stored and shown/],
  [{ body: "a=1", method: "get" }, /must be POST/],
  [{ method: "PUT" }, /GET or POST/],
  [{ body: "a=1", render: true }, /cannot post/],
])("refuses %j", async (typed, said) => {
  expect(await refusalOf(() => settingsFrom(typed))).toMatch(said);
});

it("goes on after the last id of a list in Stripe's manner", async () => {
  const t = await watchedApi(({ query, from, after }) => {
    const offset = Number(query.starting_after?.slice(4) ?? 0);
    const data = from(offset).map((tea, at) => ({ id: `tea_${offset + at + 1}`, ...tea }));
    return { object: "list", data, has_more: after(offset) !== null };
  });
  expect(await t.rows()).toHaveLength(25);
});
