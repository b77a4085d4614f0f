import { describe, expect, it } from "vitest";
import { minimumPauseMs, parseRetryAfter } from "../../shared/web/fetch/pacing.ts";
import { reply } from "../support/server.ts";
import { openSite, START_MS } from "./site.ts";

const HOUR_MS = 3_600_000;

/** Fetches the front page, checks that the sleep was foretold, and returns its length. */
async function sleptMs(site: Awaited<ReturnType<typeof openSite>>, delayMs: number, ignoreRobots = false) {
  const request = { url: `${site.origin}/`, delayMs, ignoreRobots };
  const startMs = site.clock.nowMs();
  const foretoldMs = minimumPauseMs(site.hostState, request, startMs);
  await site.fetch("/", request);
  expect(site.clock.nowMs() - startMs).toBe(foretoldMs);
  return foretoldMs;
}

describe("the pause", () => {
  it("follows robots.txt, and counts the time that has already passed", async () => {
    const site = await openSite({ "/": "" });

    expect(await sleptMs(site, 1000)).toBe(1000);
    site.clock.advance(300);
    expect(await sleptMs(site, 1000)).toBe(700);
    site.clock.advance(5000);
    expect(await sleptMs(site, 1000)).toBe(0);
  });

  it("follows redirects and failures too, and is no part of the time limit", async () => {
    const site = await openSite({ "/": reply(302, { location: "/gone" }) });

    expect(await site.fetch("/", { delayMs: 40_000 })).toMatchObject({ status: 404 });
    expect(site.hostState.lastRequestEndMs).toBe(START_MS + 80_000);
  });

  it("is the longer of the watch's delay and Crawl-delay, unless robots.txt is ignored", async () => {
    const site = await openSite({ "/robots.txt": "User-agent: *\nCrawl-delay: 5", "/": "" });
    await site.fetch("/");

    expect(await sleptMs(site, 1000)).toBe(5000);
    expect(await sleptMs(site, 9000)).toBe(9000);
    expect(await sleptMs(site, 1000, true)).toBe(1000);
  });

  it("stays one pause long when the clock has been set back", async () => {
    const site = await openSite({ "/": "" });
    Object.assign(site.hostState, { lastRequestEndMs: START_MS + 99 * HOUR_MS, retryAfterMs: START_MS + 99 * HOUR_MS });

    expect(await sleptMs(site, 1000, true)).toBe(1000);
    expect(site.paths()).toEqual(["/"]);
  });
});

describe("Retry-After", () => {
  it("fails every fetch at once while it lasts", async () => {
    const site = await openSite({ "/busy": reply(429, { "retry-after": "120" }), "/": "" });

    expect(await site.fetch("/busy")).toMatchObject({ failure: "status", status: 429 });
    expect(site.hostState.retryAfterMs).toBe(START_MS + 120_000);
    expect(await sleptMs(site, 1000)).toBe(0);
    expect(await site.fetch("/")).toMatchObject({ failure: "retry-after", reason: expect.stringContaining("00:02") });
    expect(site.paths()).toEqual(["/robots.txt", "/busy"]);

    site.clock.advance(120_000);
    expect(await site.fetch("/")).toMatchObject({ ok: true });
    expect(site.hostState.retryAfterMs).toBeUndefined();
  });

  it.each([
    ["Fri, 01 Jan 2027 01:00:00 GMT", START_MS + HOUR_MS],
    ["Fri Jan  1 01:00:00 2027", START_MS + HOUR_MS],
    ["9".repeat(400), START_MS + 6 * HOUR_MS],
    ["Thu, 01 Jan 1970 00:00:00 GMT", undefined],
    ["-2030", undefined],
    ["soon", undefined],
  ])("reads case %#", (header, untilMs) => {
    expect(parseRetryAfter(header, START_MS)).toBe(untilMs);
  });
});
