import { chmodSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { findChromium } from "../../shared/web/render/find-chromium.ts";
import { commandLine } from "../support/command.ts";
import { routes, startServer } from "../support/server.ts";
import { temporaryFolder } from "../support/world.ts";
import { CHROMIUM, rowPages, shop } from "../web/render/browser.ts";

async function add(settings: Record<string, string>, ...flags: string[]) {
  const site = await startServer(routes({ "/": shop(), ...rowPages(1) }));
  onTestFinished(() => site.close());
  const examples = ["--example", "name=Thé 1;price=£1.50", "--example", "name=Thé 2;price=£2.50"];
  const ended = await commandLine(settings).run("add", "teas", site.origin, "--delay", "0s", ...examples, ...flags);
  return { ...ended, err: ended.err.replace(/\s+/g, " ") };
}

it.each([
  ["names --render when the examples are not in the plain HTML", [], "which run only with --render"],
  ["refuses --max-loads without --render", ["--max-loads", "3"], "It goes with --render"],
  ["says when the browser is not where it was told", ["--render"], "not a program"],
])("add %s", async (_name, flags, message) => {
  const { status, err } = await add({ WRAPWATCH_CHROMIUM: join(temporaryFolder(), "absent") }, ...flags);

  expect(err).toContain(message);
  expect(status).not.toBe(0);
});

it("add quotes a browser that does not start", async () => {
  const path = join(temporaryFolder(), "chromium");
  writeFileSync(path, "#!/bin/sh\necho 'libnss3.so is missing' >&2; exit 1", { mode: 0o755 });

  expect((await add({ WRAPWATCH_CHROMIUM: path }, "--render")).err).toContain("libnss3.so is missing");
});

it.skipIf(!CHROMIUM)("add --render learns from the rendered page", async () => {
  const settings = { WRAPWATCH_CHROMIUM: CHROMIUM, PATH: process.env.PATH ?? "" };

  expect(await add(settings, "--render")).toMatchObject({ status: 0, out: expect.stringContaining("Thé 3") });
});

it.each([
  ["linux", "PATH", "chromium-browser"],
  ["darwin", "HOME", "Applications/Chromium.app/Contents/MacOS/Chromium"],
  ["win32", "PROGRAMFILES", "Google/Chrome/Application/chrome.exe"],
] as const)("finds the browser on %s by %s", (platform, variable, place) => {
  const root = temporaryFolder();
  const path = join(root, place);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, "");
  chmodSync(path, 0o755);

  expect(findChromium({ [variable]: root }, platform)).toBe(path);
});

it("says what to install when there is no browser", () => {
  expect(() => findChromium({ PATH: temporaryFolder() }, "linux")).toThrow("apt install chromium");
});
