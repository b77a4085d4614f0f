import { existsSync } from "node:fs";
import { expect, it } from "vitest";
import { commandLine, EXAMPLE_FLAGS } from "../support/command.ts";
import { reply } from "../support/server.ts";
import { startShop } from "../support/shop.ts";

function expectRefusal({ status, out, err }, message: string) {
  expect({ status, out, err }).toEqual({ status: 2, out: "", err: expect.stringContaining(message) });
  expect(err).not.toMatch(/^\s+at |wrapwatch failed/m);
}

it("prints its help when given nothing, and its version when asked", async () => {
  const { run } = commandLine();
  expect(await run()).toEqual({ status: 0, out: expect.stringMatching(/^Usage: wrapwatch.*\n {2}add /s), err: "" });
  expect((await run("--version")).out).toMatch(/^\d+\.\d+\.\d+\n$/);
});

it.each([
  ["chekc teas", "Did you mean check?"],
  ["add", "Missing required argument 'name'"],
  ["add teas", "A watch needs an address"],
  ["add URL", "cannot name a watch"],
  ["add teas shop/teas", "is not a web address"],
  ["add teas URL --when ‘price down 10%’", "curly quotes"],
  ["add teas URL --every often", "is not a duration"],
  ["add teas URL --every 1h --cron @daily", "cannot be used with"],
  ["add teas URL --timezone UTC", "It goes with --cron"],
  ["rows teas --all", "only one of"],
  ["add teas URL --max-pages 2001", "--max-pages is at most 2000"],
  ["add teas URL --page-template ?page=2", "needs {n}"],
  ["add teas URL --examples none.csv", "Cannot read none.csv"],
  ["rows teas --format xml", "Allowed choices are"],
  ["teach teas", "Say what to learn"],
])("refuses %s before it fetches or stores anything", async (line, message) => {
  const [shop, { run, home }] = [await startShop(), commandLine()];
  expectRefusal(await run(...line.replace("URL", shop.url).split(" ")), message);
  expect([shop.requests, existsSync(home)]).toEqual([[], false]);
});

it("stores no watch whose examples, key or page are wrong", async () => {
  const [shop, { run, records }] = [await startShop(), commandLine()];
  const add = (...flags: string[]) => run("add", "teas", shop.url, "--delay", "0", ...flags);
  expectRefusal(await add("--example", "name=Earl Gray;price=£4.80"), "Earl Grey");
  expectRefusal(await add(...EXAMPLE_FLAGS, "--key", "colour"), "colour");
  shop.pages["/teas"] = reply(500);
  expect(await add(...EXAMPLE_FLAGS)).toMatchObject({ status: 1, err: expect.stringContaining("HTTP 500") });
  expectRefusal(await run("check", "teas"), 'There is no watch named "teas"');
  expect(await records("list")).toEqual([]);
});

it("refuses a page that robots.txt forbids, quoting the rule, unless told to ignore it", async () => {
  const [shop, { run }] = [await startShop(), commandLine()];
  shop.pages["/robots.txt"] = reply(200, { "content-type": "text/plain" }, "User-agent: *\nDisallow: /tea\n");
  const add = ["add", "teas", shop.url, "--delay", "0", ...EXAMPLE_FLAGS];
  expectRefusal(await run(...add), "Disallow: /tea");
  expect(shop.visits()).toBe(0);
  expect([(await run(...add, "--ignore-robots")).status, (await run("check", "teas")).status]).toEqual([0, 0]);
});

it("refuses a private address that is not allowed", async () => {
  const [shop, { run }] = [await startShop(), commandLine({ WRAPWATCH_ALLOW_PRIVATE: "" })];
  expectRefusal(await run("add", "teas", shop.url), "WRAPWATCH_ALLOW_PRIVATE");
  expectRefusal(await run("learn", shop.url), "WRAPWATCH_ALLOW_PRIVATE");
  expect(shop.requests).toEqual([]);
});

it("takes an address without its scheme for one with https", async () => {
  const [shop, { run }] = [await startShop(), commandLine({ WRAPWATCH_ALLOW_PRIVATE: "" })];
  expectRefusal(await run("add", "teas", shop.url.replace("http://", "")), "WRAPWATCH_ALLOW_PRIVATE");
});
