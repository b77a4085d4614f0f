import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { afterAll, onTestFinished } from "vitest";
import { temporaryFolder } from "./world.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

// Built afresh, since `dist` may be stale, and below node_modules, where its imports resolve.
const cache = join(ROOT, "node_modules", ".cache");
mkdirSync(cache, { recursive: true });
const built = mkdtempSync(join(cache, "wrapwatch-cli-"));
const outdir = join(built, "cli");
export const MAIN = join(outdir, "main.mjs");
/** Where this build's `serve` looks for the console's client. A test that opens it bundles it there. */
export const ASSETS = join(built, "assets");
afterAll(() => rmSync(built, { recursive: true, force: true }));
buildSync({
  entryPoints: ["main", "threads/reader-thread", "threads/scheduler-thread", "threads/task-thread"].map((name) =>
    join(ROOT, "cli", `${name}.ts`),
  ),
  outdir,
  entryNames: "[name]",
  outExtension: { ".js": ".mjs" },
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  packages: "external",
});

/** The command as a child process, with a working folder and a store of its own, and none of the caller's settings. */
export function commandLine(settings: Record<string, string> = {}) {
  const folder = temporaryFolder();
  const home = join(folder, "home");
  const env = { HOME: folder, TZ: "UTC", WRAPWATCH_HOME: home, WRAPWATCH_ALLOW_PRIVATE: "127.0.0.1", ...settings };
  const start = (...args: string[]) => {
    const child = spawn(process.execPath, [MAIN, ...args], {
      cwd: folder,
      env,
      stdio: ["ignore", "pipe", "pipe"],
    });
    onTestFinished(() => void child.kill("SIGKILL"));
    const output = { out: "", err: "" };
    child.stdout.setEncoding("utf8").on("data", (text) => (output.out += text));
    child.stderr.setEncoding("utf8").on("data", (text) => (output.err += text));
    return { child, output, ended: once(child, "close").then(([status]) => ({ status, ...output })) };
  };
  const run = (...args: string[]) => start(...args).ended;
  const records = async (...args: string[]) =>
    (await run(...args, "--json")).out
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return { folder, home, env, start, run, records };
}

export const EXAMPLE_FLAGS = ["--example", "name=Earl Grey;price=£4.80", "--example", "name=Rooibos;price=£3.90"];
