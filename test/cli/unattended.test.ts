import { describe, expect, it } from "vitest";
import { commandLine, EXAMPLE_FLAGS } from "../support/command.ts";
import { startShop } from "../support/shop.ts";

const PATIENTLY = { timeout: 30_000 };
const TOKEN = "a-token-that-no-log-may-show";

const objectsIn = (text: string) =>
  text
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));

it("checks all watches or those of a tag, passes over paused ones, and exits 1 if any is not healthy", async () => {
  const [good, bad, cli] = [await startShop(), await startShop(), commandLine()];
  const add = (name, { url }, ...more) => cli.run("add", name, url, ...EXAMPLE_FLAGS, "--delay", "0", ...more);
  await Promise.all([add("bad", bad), add("good", good, "--tag", "fine"), add("resting", good, "--tag", "fine")]);
  await cli.run("pause", "resting");
  bad.pages["/teas"] = "<p>Closed for the day.</p>";
  const [all, tagged] = [await cli.run("check", "--all", "--json"), await cli.run("check", "--tag", "fine")];

  expect(objectsIn(all.out).sort((a, b) => a.name.localeCompare(b.name))).toMatchObject([
    { name: "bad", status: expect.stringMatching(/broken|unavailable/) },
    { name: "good", status: "ok", rows: 8 },
  ]);
  expect([all.status, all.err]).toEqual([1, expect.stringContaining("2 watches, of which 1 is not healthy")]);
  expect(tagged).toEqual({
    status: 0,
    out: "good: ok, 8 rows, no change\n",
    err: "Checked 1 watch. Passed over 1 that is paused.\n",
  });
});

describe.each(["run", "serve"])("%s with a log in JSON", (command) => {
  it("answers /health and /metrics, and writes only objects, with neither token nor key", async () => {
    const [shop, cli] = [await startShop(), commandLine({ WRAPWATCH_LOG_FORMAT: "json", WRAPWATCH_TOKEN: TOKEN })];
    shop.pages["/teas?key=private"] = shop.pages["/teas"];
    await cli.run("add", "teas", `${shop.url}?key=private`, ...EXAMPLE_FLAGS, "--every", "1s", "--delay", "0");
    const { child, output, ended } = cli.start(command, "--port", "0");
    await expect.poll(() => output.out, PATIENTLY).toContain('"event":"check"');
    const [{ address }] = objectsIn(output.out);
    const get = (path: string) => fetch(address + path);

    expect(address).toMatch(/^http:\/\/127\.0\.0\.1:/);
    expect([(await get("/health")).status, (await get("/metrics")).status]).toEqual([200, 401]);
    expect(await (await get(`/metrics?token=${TOKEN}`)).text()).toMatch(/checks_total\{status="ok"\} [1-9]/);
    const second = await cli.run(command, "--port", new URL(address).port);
    expect([second.status, second.err, objectsIn(second.out)]).toMatchObject([2, "", [{ event: "fatal" }]]);

    child.kill("SIGTERM");
    const { status, out, err } = await ended;
    const lines = objectsIn(out);
    expect([status, err, out.includes(TOKEN), out.includes("private")]).toEqual([0, "", false, false]);
    expect(lines[1]).toMatchObject({ time: expect.stringMatching(/Z$/), level: "INFO", watch: "teas", rows: 8 });
    expect(new Set(lines.map(({ event }) => event))).toEqual(new Set(["started", "check", "stopping"]));
  });
});

it("logs and counts an alert that a check through the API sends", async () => {
  const [shop, cli] = [await startShop(), commandLine({ WRAPWATCH_LOG_FORMAT: "json", WRAPWATCH_TOKEN: TOKEN })];
  shop.pages["/hook"] = "ok";
  await cli.run("add", "teas", shop.url, ...EXAMPLE_FLAGS, "--delay", "0", "--notify", `webhook:${shop.origin}/hook`);
  shop.pages["/teas"] = String(shop.pages["/teas"]).replace("£4.20", "£4.10");
  const { child, output, ended } = cli.start("serve", "--port", "0");
  await expect.poll(() => output.out, PATIENTLY).toContain('"event":"started"');
  const [{ address }] = objectsIn(output.out);

  await fetch(`${address}/api/watches/teas/checks?token=${TOKEN}`, { method: "POST" });

  await expect.poll(() => output.out, PATIENTLY).toMatch(/"event":"alert".*"result":"sent"/);
  const metrics = await (await fetch(`${address}/metrics?token=${TOKEN}`)).text();
  expect(metrics).toContain('alert_attempts_total{result="sent"} 1');
  child.kill("SIGTERM");
  await ended;
});

it("refuses a host without a port, and a console whose token nobody would learn", async () => {
  const cli = commandLine();

  expect(
    await Promise.all([cli.run("run", "--host", "127.0.0.1"), cli.run("serve", "--log-format", "json")]),
  ).toMatchObject([
    { status: 2, err: expect.stringContaining("--host goes with --port") },
    { status: 2, out: expect.stringContaining("set WRAPWATCH_TOKEN") },
  ]);
});
