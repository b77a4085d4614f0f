import type { RequestListener } from "node:http";
import { expect, it } from "vitest";
import { studyCoverage } from "../../shared/finders/coverage/study.ts";
import { layered, withPatience } from "../../shared/web/layers.ts";
import { fakeClock } from "../support/clock.ts";
import { fetcherFor } from "../support/fetcher.ts";
import { reply, startServer } from "../support/server.ts";
import { indexWith } from "./index-server.ts";
import { SHOP } from "./site.ts";
import { capture, studyOf } from "./studies.ts";

const PAGES = [[`${SHOP}/`, `${SHOP}/a/1`], [], [`${SHOP}/a/1`, "http://www.shop.example/a/2"]];

/** `faults` answer the first requests for the last page. */
async function ask(faults: RequestListener[], crawl?: string) {
  const server = await startServer((request, response) =>
    ((request.url?.endsWith("page=2") && faults.shift()) || indexWith(PAGES))(request, response),
  );
  const [clock, hostState] = [fakeClock(0), {}];
  const fetcher = fetcherFor(server, { clock });
  const patient = layered(fetcher.fetchPage, withPatience(clock));
  const fetch = (url: string) =>
    patient({ url, delayMs: 0, ignoreRobots: true, isFile: true, readsErrors: true }, hostState);
  const index = { baseUrl: server.origin, fetch, clock };
  const coverage = await studyCoverage(studyOf({ "shop.example": ["/1"] }, { replies: [], index, crawl }));
  return { ...coverage, site: coverage.sites[0], waitedMs: clock.nowMs(), last: server.requests.at(-1)?.path };
}

it("reads every page of the newest crawl, past one with no captures", async () => {
  const { site, last } = await ask([]);
  expect(site?.crawl.addresses).toEqual([1, 2]);
  expect(last).toBe("/CC-MAIN-2025-33-index?url=shop.example%2F*&output=json&page=2");
});

it("asks again after a time-out, a reply that is cut short, and a Retry-After", async () => {
  const cut = reply(200, {}, `${capture(`${SHOP}/a/1`)}\n{"urlkey": "exa`);
  const { site, waitedMs } = await ask([reply(504), cut, reply(503, { "retry-after": "90" })]);
  expect([site?.crawl.addresses, site?.failures, waitedMs]).toEqual([[1, 2], [], 100_000]);
});

it("leaves a site out rather than count a part of it", async () => {
  const { site, addresses } = await ask(Array(5).fill(reply(504)));
  expect([site?.crawl.addresses, addresses, site?.failures]).toEqual([null, null, [expect.stringContaining("504")]]);
});

it("does not take another server's 404 for a page without captures", async () => {
  const { site } = await ask([reply(404, {}, "<h1>Not Found</h1>")]);
  expect([site?.crawl.addresses, site?.failures]).toEqual([null, [expect.stringContaining("404")]]);
});

it("takes a crawl by its name, and refuses one that the index lacks", async () => {
  expect((await ask([], "2014-52")).last).toContain("CC-MAIN-2014-52-index");
  await expect(ask([], "CC-MAIN-1999-01")).rejects.toThrow("Its newest are CC-MAIN-2025-33");
});
