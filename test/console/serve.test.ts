import { existsSync } from "node:fs";
import { describe, expect, it, onTestFinished } from "vitest";
import { bundleClient } from "../../console/build.ts";
import { ASSETS, commandLine, EXAMPLE_FLAGS } from "../support/command.ts";
import { routes, startServer } from "../support/server.ts";
import { startStandIns } from "../support/stand-ins.ts";
import { cards, TEAS } from "../support/teas.ts";
import { describeInBrowser, newPage } from "./harness.ts";
import { button, openAddress, saveWatch } from "./picker-support.ts";
import { listing } from "./teas.ts";

const PATIENTLY = { timeout: 30_000 };

describe("serve", () => {
  it("prints its address, checks on schedule, keeps its port, and stops when asked", async () => {
    const site = await startServer(routes({ "/": listing() }));
    const cli = commandLine();
    await cli.run("add", "teas", `${site.origin}/`, ...EXAMPLE_FLAGS, "--every", "1s", "--delay", "0");
    const { child, output, ended } = cli.start("serve", "--port", "0");
    await expect.poll(() => output.out, PATIENTLY).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[\w-]{32}\n$/);
    const { origin, search, port } = new URL(output.out);
    expect((await fetch(`${origin}/api/watches`)).status).toBe(401);
    expect(await (await fetch(`${origin}/api/watches${search}`)).json()).toMatchObject({ watches: [{ rows: 5 }] });
    await expect.poll(() => output.err, PATIENTLY).toMatch(/teas.*ok/);
    expect(await cli.run("serve", "--port", port)).toMatchObject({
      status: 2,
      err: expect.stringContaining("is in use"),
    });
    child.kill("SIGTERM");
    expect((await ended).status).toBe(0);
    await site.close();
  });

  it("serves a stack's watches with --stack", async () => {
    const [standIns, site] = await Promise.all([startStandIns(), startServer(routes({ "/": listing() }))]);
    onTestFinished(() => Promise.all([standIns.close(), site.close()]));
    const token = "t".repeat(20);
    const cli = commandLine({ ...standIns.env, WRAPWATCH_STACK: standIns.stackName, WRAPWATCH_TOKEN: token });
    await cli.run("add", "teas", `${site.origin}/`, ...EXAMPLE_FLAGS, "--delay", "0");
    const { child, output, ended } = cli.start("serve", "--port", "0");
    await expect.poll(() => output.out, PATIENTLY).toContain(token);
    const get = async (path: string) => (await fetch(`${new URL(output.out).origin}/api${path}token=${token}`)).json();
    const { rows } = await get("/watches/teas/rows?sort=price&");
    expect(await get(`/watches/teas/rows/${rows[0].ref}?since=7d&`)).toMatchObject({ title: "Rooibos" });
    expect(await get("/watches?")).toMatchObject({ watches: [{ name: "teas", status: "ok" }] });
    expect(await get("/changes?")).toEqual({ changes: [], cursor: null });
    child.kill("SIGTERM");
    expect([(await ended).status, existsSync(cli.home)]).toEqual([0, false]);
  });

  it("refuses a short token, an empty host and a port that is none", async () => {
    const short = await commandLine({ WRAPWATCH_TOKEN: "secret" }).run("serve");
    expect(short).toMatchObject({ status: 2, err: expect.stringContaining("at least 20") });
    for (const flags of [
      ["--host", ""],
      ["--port", "70000"],
    ])
      expect((await commandLine().run("serve", ...flags)).status).toBe(2);
  });
});

describeInBrowser("serve --stack", () => {
  it("leads from pasting an address to its first change, and stores that in the stack", async () => {
    const pages = { "/": cards() };
    const [standIns, site] = await Promise.all([startStandIns(), startServer(routes(pages)), bundleClient(ASSETS)]);
    onTestFinished(() => Promise.all([standIns.close(), site.close()]));
    const cli = commandLine(standIns.env);
    const stack = ["--stack", standIns.stackName];
    const { child, output, ended } = cli.start("serve", "--port", "0", ...stack);
    await expect.poll(() => output.out, PATIENTLY).toContain("token=");
    const page = await newPage();
    page.setDefaultTimeout(PATIENTLY.timeout);
    await page.goto(output.out.trim());
    await page.getByRole("link", { name: "I have many addresses" }).click();
    await openAddress(page, site.origin);
    await saveWatch(page);
    await page.getByRole("link", { name: "Sencha", exact: true }).waitFor();

    pages["/"] = cards({ ...TEAS, Sencha: "£6.90" });
    await button(page, "Check now").click();
    await page.getByText("Checked w: 1 changed.").waitFor();
    await page.getByLabel("Parts of this watch").getByRole("link", { name: "Changes" }).click();
    expect(await page.locator(".change").innerText()).toMatch(/Sencha.*£7.50.*£6.90/s);
    child.kill("SIGTERM");
    expect((await ended).status).toBe(0);
    expect([await cli.records("changes", "w", ...stack), existsSync(cli.home)]).toMatchObject([
      [{ kind: "changed" }],
      false,
    ]);
  }, 180_000);
});
