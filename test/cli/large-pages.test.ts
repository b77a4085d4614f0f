import { expect, it, onTestFinished } from "vitest";
import { commandLine, EXAMPLE_FLAGS } from "../support/command.ts";
import { routes, startServer } from "../support/server.ts";
import { cards, TEAS, table } from "../support/teas.ts";

async function twoWatches(settings = {}) {
  const pages = { "/huge": cards(), "/small": cards() };
  const site = await startServer(routes(pages));
  onTestFinished(site.close);
  const cli = commandLine(settings);
  for (const name of ["huge", "small"])
    await cli.run("add", name, `${site.origin}/${name}`, ...EXAMPLE_FLAGS, "--every", "1s", "--delay", "0");
  return { pages, cli };
}

it("fails a page that takes all the memory by its name, and checks the others", async () => {
  const { pages, cli } = await twoWatches({ NODE_OPTIONS: "--max-old-space-size=128" });
  pages["/huge"] = cards(TEAS, "<b>x</b>".repeat(900_000));
  pages["/small"] = cards({ ...TEAS, Assam: "£4.00" });
  const { child, output, ended } = cli.start("run");

  await expect.poll(() => output.out, { timeout: 50_000 }).toMatch(/huge.*unavailable.*needed more memory/s);
  await expect.poll(() => output.out, { timeout: 50_000 }).toMatch(/small.*ok.*1 changed/);
  child.kill("SIGTERM");
  expect((await ended).status).toBe(0);
}, 120_000);

it("repairs a watch in the scheduler's thread when the console asks for a check", async () => {
  const { pages, cli } = await twoWatches();
  await cli.run("pause", "huge");
  pages["/huge"] = table({ ...TEAS, Assam: "£4.00" });
  const { child, output, ended } = cli.start("serve", "--port", "0");
  await expect.poll(() => output.out, { timeout: 30_000 }).toContain("token");
  const { origin, search } = new URL(output.out);
  const ask = async (method) => (await fetch(`${origin}/api/watches/huge/check${search}`, { method })).json();

  await ask("POST");

  await expect.poll(() => ask("GET"), { timeout: 30_000 }).toMatchObject({ run: { status: "repaired", changed: 1 } });
  child.kill("SIGTERM");
  expect((await ended).status).toBe(0);
}, 120_000);
