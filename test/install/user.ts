import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { inject } from "vitest";
import { startLine } from "../support/shell.ts";

export const emptyFolder = () => mkdtempSync(join(inject("scratch"), "user-"));

/** Without what `npm run` adds, which would lead npm and the shell back to the checkout. */
const PATH = process.env.PATH.split(delimiter)
  .filter((folder) => !folder.includes("node_modules"))
  .join(delimiter);

/** With the caller's registry and cache. */
export async function npmInstall(folder: string, ...args: string[]) {
  const own = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_(registry|cache)$)|NODE_ENV$)/.test(name),
  );
  const env = { ...Object.fromEntries(own), PATH };
  await promisify(execFile)("npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", ...args], {
    cwd: folder,
    env,
  });
}

/** What lets a user's npm install: the caller's registry and cache. */
export function withRegistry() {
  const asked = execFileSync("npm", ["config", "get", "userconfig", "registry", "cache"], { encoding: "utf8" });
  const settings = asked
    .trim()
    .split("\n")
    .map((line) => `npm_config_${line}`.split(/=(.*)/, 2));
  const network = Object.entries(process.env).filter(([name]) => /_proxy$|^NODE_EXTRA_CA_CERTS$/i.test(name));
  return Object.fromEntries([
    ...settings,
    ...network,
    ["npm_config_offline", "false"],
    ["npm_config_prefer_offline", "true"],
  ]);
}

/** Someone at a shell in `folder`, with a new home and store. Their `npx` can download nothing. */
export function userIn(folder: string, bin = join(folder, "node_modules", ".bin")) {
  const home = emptyFolder();
  const env = {
    PATH: bin + delimiter + PATH,
    HOME: home,
    TMPDIR: home,
    WRAPWATCH_HOME: join(home, "store"),
    WRAPWATCH_ALLOW_PRIVATE: "127.0.0.1",
    npm_config_offline: "true",
    npm_config_update_notifier: "false",
  };
  const start = (line: string, more = {}) => startLine(line, folder, { ...env, ...more });

  /** Gives all that the line printed, and throws unless it succeeds. One that runs until stopped is stopped. */
  async function run(line: string, more = {}) {
    const running = start(line, more);
    if (await running.says(/Ctrl-C stops/)) await running.stop();
    else if ((await running.ended) !== 0) throw new Error(`This failed: ${line}\n${running.output()}`);
    return running.output();
  }

  /** The files of code that the line loads, CommonJS or not, as V8 lists them for coverage. */
  async function filesLoadedBy(line: string): Promise<string[]> {
    const reports = join(emptyFolder(), "coverage");
    mkdirSync(reports);
    await run(line, { NODE_V8_COVERAGE: reports });
    return readdirSync(reports)
      .flatMap((name) => JSON.parse(readFileSync(join(reports, name), "utf8")).result.map(({ url }) => url))
      .filter((url) => url.startsWith("file:"));
  }
  return { start, run, filesLoadedBy };
}
