import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { commandLine, EXAMPLE_FLAGS } from "../support/command.ts";
import { reply } from "../support/server.ts";
import { startShop } from "../support/shop.ts";
import { cards, linesOf, pathOf, priceless, product, TEAS, table, told } from "../support/teas.ts";
import { lines } from "../support/world.ts";

const PATIENTLY = { timeout: 30_000 };
const saying = (text: string) => expect.stringContaining(text);

async function watched(...flags: string[]) {
  const [shop, cli] = [await startShop(), commandLine()];
  const added = await cli.run("add", "teas", shop.url, ...EXAMPLE_FLAGS, "--delay", "0", ...flags);
  expect(added).toMatchObject({ status: 0, out: saying("8 rows, told apart by name.") });
  return { shop, ...cli };
}

it("adds, checks, reads, pauses and removes a watch", async () => {
  const { shop, run, records } = await watched("--cron", "30 7 * * *", "--timezone", "Asia/Tokyo");
  const cut = { ...TEAS, Sencha: "£6.00" };
  shop.pages["/teas"] = cards(cut);
  expect(await run("check", "teas")).toMatchObject({ status: 0, out: saying("price £7.50 → £6.00 (-20%)"), err: "" });
  expect(lines(await records("rows", "teas"))).toEqual(linesOf(cut));
  expect(await records("changes", "teas")).toMatchObject([
    { kind: "changed", key: "Sencha", after: { price: { text: "£6.00", amount: "6.00", currency: "GBP" } } },
  ]);
  expect((await run("show", "teas")).out).toMatch(/^teas: ok, 8 rows\n.*30 7 \* \* \* \(Asia\/Tokyo\).*Pattern 1/s);

  await run("pause", "teas");
  expect(await records("list")).toMatchObject([{ name: "teas", status: "ok", paused: true, nextCheck: null }]);
  expect(await run("run", "--once")).toEqual({ status: 0, out: "", err: "Nothing is due.\n" });
  await run("resume", "teas");
  expect(await run("run", "--once")).toMatchObject({ status: 0, out: saying("teas: ok, 8 rows, no change") });
  expect(await run("add", "TEAS", shop.url)).toMatchObject({ status: 2, err: saying("already a watch") });
  await run("remove", "teas", "--yes");
  expect(await records("list")).toEqual([]);
});

it("exits with 1 for a failed check, and explains it within the terminal's width", async () => {
  const { shop, run, env } = await watched();
  shop.pages["/teas"] = reply(503);
  const failed = await run("check", "teas", "--json");
  expect([failed.status, JSON.parse(failed.out)]).toEqual([
    1,
    { status: "unavailable", rows: 8, added: 0, removed: 0, changed: 0, unsure: 0, reason: saying("HTTP 503") },
  ]);
  expect(await run("rows", "teas")).toMatchObject({ status: 0, err: saying("may be out of date") });

  shop.pages["/teas"] = priceless();
  env.COLUMNS = "60";
  const { status, out } = await run("check", "teas");
  expect([status, out]).toEqual([1, saying('"wrapwatch teach teas --example ..."')]);
  expect(out.split("\n").filter((line) => line.length > 60)).toEqual([]);
});

it("rolls back, teaches and replays", async () => {
  const { shop, run, records } = await watched();
  expect(await run("rollback", "teas", "1")).toMatchObject({ status: 0, out: saying("uses version 1") });
  shop.pages["/teas"] = table({ ...TEAS, Sencha: "£5.95" });
  expect(await run("run", "--once")).toMatchObject({ status: 1, out: saying("teas: broken, 8 rows kept") });
  expect(await run("replay", "teas")).toMatchObject({ status: 1, err: saying("still open") });

  shop.pages["/teas"] = table();
  expect(await run("teach", "teas", ...EXAMPLE_FLAGS, "--dry-run")).toMatchObject({ err: "Nothing was stored.\n" });
  expect(await run("teach", "teas", ...EXAMPLE_FLAGS)).toMatchObject({ status: 0, out: saying("Stored version 2") });
  expect(await run("replay", "teas")).toMatchObject({ status: 0, out: saying("Read 1 of 1 page") });
  expect(told(await records("changes", "teas"))).toEqual(["changed Sencha £7.50 £5.95", "changed Sencha £5.95 £7.50"]);
});

it("takes a file of addresses, and reports one failing page under its own address", async () => {
  const [shop, { run, folder }] = [await startShop(), commandLine()];
  for (const [name, price] of Object.entries(TEAS)) shop.pages[pathOf(name)] = product(name, price);
  const urls = Object.keys(TEAS).map((name) => shop.origin + pathOf(name));
  writeFileSync(join(folder, "urls.txt"), urls.join("\n"));
  const added = await run("add", "teas", "--urls", "urls.txt", "--example", "name=Assam;price=£4.20", "--delay", "0");
  expect(added).toMatchObject({ status: 0, out: saying("8 rows on 8 pages") });

  shop.pages["/tea/sencha"] = reply(500);
  await run("resume", "teas");
  const { status, out } = await run("run", "--once");
  expect([status, out]).toEqual([
    1,
    saying(`teas ${urls[2]}: unavailable, 1 row kept\n  ${urls[2]} answered HTTP 500`),
  ]);
  expect((await run("show", "teas")).out).toContain(`1 row kept, at ${urls[2]}\n    ${urls[2]} answered HTTP 500`);
  expect((await run("status")).out).toContain('No scheduler runs: "wrapwatch run" starts one. "wrapwatch list" shows');
});

it("says that a shop's rows are incomplete while it is still being read", async () => {
  const [shop, { start, run }] = [await startShop(), commandLine()];
  const entries = ["/a", "/b"].map((path) => `<url><loc>${shop.origin}${path}</loc></url>`);
  shop.pages["/sitemap.xml"] = reply(200, { "content-type": "text/xml" }, `<urlset>${entries.join("")}</urlset>`);
  const isAsked = new Promise((resolve) => Object.assign(shop.pages, { "/a": resolve, "/b": resolve }));
  start("add", "shop", shop.origin, "--sitemap", "--delay", "0");
  await isAsked;

  for (const command of ["rows", "export"])
    expect((await run(command, "shop")).err).toContain("has yet to read 2 of its 2 pages");
});

it("lets another command work beside the scheduler, which stops cleanly on SIGTERM", async () => {
  const { shop, start, run, records } = await watched("--every", "1s");
  const scheduler = start("run");
  await vi.waitFor(() => expect(scheduler.output.out).toContain("teas: ok"), PATIENTLY);
  shop.pages["/teas"] = cards({ ...TEAS, Sencha: "£5.95" });
  expect(await run("check", "teas")).toMatchObject({ status: 0 });
  scheduler.child.kill("SIGTERM");

  expect(await scheduler.ended).toMatchObject({ status: 0, err: saying("Stopping") });
  expect(told(await records("changes", "teas"))).toEqual(["changed Sencha £7.50 £5.95"]);
});

it("goes on at once after a command was killed in mid-check", async () => {
  const { shop, start, run } = await watched();
  shop.pages["/teas"] = () => {};
  const killed = start("check", "teas");
  await vi.waitFor(() => expect(shop.visits()).toBe(2), PATIENTLY);
  killed.child.kill("SIGKILL");
  await killed.ended;
  shop.pages["/teas"] = cards();
  expect(await run("check", "teas")).toEqual({ status: 0, out: "teas: ok, 8 rows, no change\n", err: "" });
});

it("tells the demo's whole story, and leaves the user's store alone", async () => {
  const { run, home } = commandLine({ WRAPWATCH_ALLOW_PRIVATE: "" });
  const { status, out, err } = await run("demo");
  expect(out.match(/^teas: .*/gm)).toEqual([
    "teas: ok, 8 rows, 1 added, 1 changed",
    "teas: unavailable, 8 rows kept",
    "teas: repaired, 8 rows, 1 changed",
  ]);
  expect(out).toMatch(/feed: ok, 8 rows, 1 changed.*terms: ok, \d rows, 1 changed.*Undercut on 2 of 3 products/s);
  expect([status, err, existsSync(home), out]).toEqual([0, "", false, saying("wrapwatch add shop ")]);
});
