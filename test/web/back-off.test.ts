import type { RequestListener } from "node:http";
import { describe, expect, it } from "vitest";
import { textOfReasons } from "../../cli/wording/command-line.ts";
import { paceWarning, paceWarningFor } from "../../shared/checking/pace.ts";
import { isBackingOff } from "../../shared/model/host-state.ts";
import { runScheduler } from "../../shared/scheduling/scheduler.ts";
import { HOUR, MINUTE } from "../support/clock.ts";
import { reply } from "../support/server.ts";
import { cards, EXAMPLES } from "../support/teas.ts";
import { liveWorld } from "./live-world.ts";
import { openSite } from "./site.ts";

type Pages = Record<string, string | RequestListener>;

describe("a host's rest", () => {
  it("doubles with each 429, with jitter and up to half an hour, and ends with a good answer", async () => {
    const site = await openSite({ "/": reply(429), "/good": "fine" });
    const shares = [];
    for (const minutes of [1, 2, 4, 8, 16, 30, 30]) {
      await site.fetch("/");
      shares.push(((site.hostState.backOff?.untilMs ?? 0) - site.clock.nowMs()) / (minutes * MINUTE));
    }

    expect(shares.filter((share) => share < 0.5 || share > 1)).toEqual([]);
    expect(new Set(shares).size).toBeGreaterThan(1);
    await site.fetch("/good");
    expect(site.hostState.backOff).toBeUndefined();
  });

  it.each<[string, RequestListener]>([
    ["a server error", reply(500)],
    ["a dropped connection", ({ socket }) => socket.destroy()],
  ])("follows %s on three pages running, but never on one alone", async (_name, failing) => {
    const site = await openSite({ "/a": failing, "/b": failing, "/c": failing });
    const rests = [];
    for (const path of ["/a", "/a", "/a", "/a", "/b", "/c"]) {
      await site.fetch(path);
      rests.push(isBackingOff(site.hostState, site.clock.nowMs()));
    }

    expect(rests).toEqual([false, false, false, false, false, true]);
  });

  it("is not added to Retry-After", async () => {
    const site = await openSite({ "/": reply(429, { "retry-after": "2" }) });
    await site.fetch("/");

    expect(isBackingOff(site.hostState, site.clock.nowMs())).toBe(false);
  });

  it("keeps the scheduler away, and not a command", async () => {
    const pages: Pages = { "/": cards() };
    const t = await liveWorld(pages);
    await t.watchPath("/", { everyMs: 1000 });
    pages["/"] = reply(429);
    await t.check();

    t.clock.advance(20_000);
    expect(await t.runOnce()).toEqual([]);
    t.clock.advance(MINUTE);
    expect(await t.runOnce()).toMatchObject([{ status: "unavailable" }]);
    pages["/"] = cards();
    t.clock.advance(-MINUTE);
    expect(await t.check()).toMatchObject({ status: "ok" });
  });

  it("does not keep a healthy watch from its checks beside a broken page", async () => {
    const pages: Pages = { "/a": cards(), "/b": cards() };
    const t = await liveWorld(pages);
    await t.watchPath("/a", { name: "a" });
    await t.watchPath("/b", { name: "b" });
    pages["/a"] = reply(503);

    for (let round = 0; round < 4; round++) {
      t.clock.advance(HOUR);
      expect(await t.runOnce()).toContainEqual(expect.objectContaining({ name: "b", status: "ok" }));
    }
  });
});

it("checks other hosts while one hangs, which ends as unavailable with its rows kept", async () => {
  const pages: Pages = { "/slow": cards(), "/": cards() };
  const t = await liveWorld(pages, 2000);
  await t.watchPath("/slow", { name: "slow" });
  t.clock.advance(1000);
  await t.add(EXAMPLES, { name: "quick", urls: [`http://localhost:${t.site.port}/`] });
  pages["/slow"] = (_request, response) => response.write("<ul>");
  t.clock.advance(HOUR);

  const ended: string[] = [];
  await runScheduler(t.world, {
    once: true,
    signal: new AbortController().signal,
    onCheck: ({ name }, { status }) => ended.push(`${name} ${status}`),
    onFault: (error) => ended.push(String(error)),
  });

  expect(ended).toEqual(["quick ok", "slow unavailable"]);
  expect(await t.rows("slow")).toHaveLength(8);
});

describe("the warning about pace", () => {
  it("comes only when the pauses outlast the interval", () => {
    expect(paceWarning({ delayMs: 1000, requests: 60, everyMs: MINUTE })).toBeUndefined();
    expect(textOfReasons(paceWarning({ delayMs: 1000, requests: 600, everyMs: MINUTE }))).toMatch(
      /--every 10m .*shorter --delay/,
    );
  });

  it("counts the site's Crawl-delay, unless robots.txt is ignored", async () => {
    const t = await liveWorld({ "/robots.txt": "User-agent: *\nCrawl-delay: 30", "/": cards() });
    const { watch } = await t.watchPath("/", { cron: "*/2 * * * *", timezone: "UTC" });
    const requests = new Map([["127.0.0.1", 5]]);

    expect(textOfReasons(await paceWarningFor(t.world, watch.settings, requests))).toMatch(
      /every 2m.*Crawl-delay of 30s, 5 requests take 150s/,
    );
    expect(await paceWarningFor(t.world, { ...watch.settings, ignoreRobots: true }, requests)).toBeUndefined();
  });
});
