import { afterEach, describe, expect, it, vi } from "vitest";
import { removeWatch } from "../../shared/app/manage.ts";
import { cookiesByOrigin, parseCookiesTxt } from "../../shared/files/cookies-txt.ts";
import type { Credentials } from "../../shared/ports/fetcher.ts";
import { jarsOf } from "../../shared/store/addresses.ts";
import { collect } from "../../shared/streams.ts";
import { openSession } from "../../shared/web/fetch/session.ts";
import { reply } from "../support/server.ts";
import { cards } from "../support/teas.ts";
import { liveWorld } from "./live-world.ts";
import { openSite } from "./site.ts";

const SHOP = "https://shop.example";
const sent = (credentials: Credentials, url = SHOP) => openSession(credentials).headersFor(new URL(url)).cookie;
afterEach(() => vi.useRealTimers());

describe("a jar", () => {
  it("takes a redirect's cookie to the next hop, lasts between checks, is one watch's, and goes with it", async () => {
    const t = await liveWorld({
      "/": reply(302, { location: "/teas", "set-cookie": "seen=1" }),
      "/teas": reply(200, { "set-cookie": "currency=GBP" }, cards()),
    });
    const { watch } = await t.watchPath();
    expect(t.lastHeaders().cookie).toBe("seen=1");
    await t.check();
    expect(t.lastHeaders().cookie).toBe("seen=1; currency=GBP");
    expect(await collect(t.world.table.list(jarsOf(watch.id)))).toMatchObject([{ version: 1 }]);

    await t.watchPath("/teas", { name: "other" });
    expect(t.lastHeaders().cookie).toBeUndefined();
    await removeWatch(t.world, "w");
    expect(await collect(t.world.table.list(jarsOf(watch.id)))).toEqual([]);
  });

  it("is not left behind by a check that outlives its watch", async () => {
    const pages: Parameters<typeof liveWorld>[0] = { "/": cards() };
    const t = await liveWorld(pages);
    const { watch } = await t.watchPath();
    pages["/"] = async (request, response) => {
      await removeWatch(t.world, "w");
      reply(500, { "set-cookie": "sid=1" })(request, response);
    };

    await expect(t.check()).rejects.toThrow("no watch named");
    expect(await collect(t.world.table.list(jarsOf(watch.id)))).toEqual([]);
  });

  it.each(["127.0.0.1", "localhost"])("gives nothing to another server at %s", async (host) => {
    const other = await openSite({ "/": "there" });
    const site = await openSite({
      "/": reply(302, { location: `http://${host}:${other.port}/`, "set-cookie": "a=1" }),
    });
    const credentials = { origin: site.origin, headers: { cookie: "own=1" } };

    expect(await site.fetch("/", { credentials })).toMatchObject({ ok: true });
    expect(other.requests.map(({ headers }) => headers.cookie)).toEqual([undefined, undefined]);
    expect(sent(credentials, site.origin)).toBe("own=1; a=1");
  });

  it("lets a cookie expire although it is in use, and drops one that is deleted or not the site's to set", () => {
    vi.useFakeTimers();
    const credentials = { origin: SHOP, headers: {} };
    const cookies = ["brief=1; Max-Age=60", "gone=1", "gone=; Max-Age=0", "wide=1; Domain=other.example", "stay=1"];
    openSession(credentials).keepCookies(new URL(SHOP), cookies);
    expect(sent(credentials)).toBe("brief=1; stay=1");
    vi.advanceTimersByTime(61_000);
    expect(sent(credentials)).toBe("stay=1");
  });
});

describe("a cookies.txt", () => {
  const FILE = [
    "\ufeff# Netscape HTTP Cookie File",
    "",
    "#HttpOnly_.shop.example\tTRUE\t/\tTRUE\t0\tsid\tabc",
    "www.shop.example\tFALSE\t/\tFALSE\t4102444800.5\twww\t1",
    "shop.example\tFALSE\t/\tFALSE\t\tempty",
    "shop.example\tFALSE\t/\tFALSE\t1000\told\t1",
    ".bank.example\tTRUE\t/\tTRUE\t0\tbank\tprivate",
  ].join("\r\n");
  const jarFrom = (bytes: Buffer, url = SHOP) =>
    cookiesByOrigin(parseCookiesTxt(bytes, "c.txt"), [url], "c.txt").get(url);

  it.each(["utf8", "utf16le"] as const)("in %s gives the site its own cookies, by a browser's rules", (encoding) => {
    const credentials = { origin: SHOP, headers: {}, cookies: jarFrom(Buffer.from(FILE, encoding)) };

    expect(sent(credentials)).toBe("sid=abc; empty=");
    expect(sent(credentials, "https://www.shop.example")).toBe("sid=abc; www=1");
    expect(sent(credentials, "http://shop.example")).toBe("empty=");
    expect(JSON.stringify(credentials)).not.toContain("bank");
  });

  it.each([
    ['[{"value":"hunter2"}]', "is JSON"],
    ["# nothing\n", "holds no cookies."],
    ["\nsid=hunter2", "line 2: a cookie has seven fields"],
    ["other.example\tFALSE\t/\tFALSE\t0\tsid\thunter2", "no cookies for shop.example"],
    ["shop.example\tFALSE\t/\tFALSE\t1\tsid\thunter2", "only expired cookies"],
  ])("is refused unquoted as %j", (text, words) => {
    expect(() => jarFrom(Buffer.from(text))).toThrow(words);
    expect(() => jarFrom(Buffer.from(text))).not.toThrow("hunter2");
  });
});
