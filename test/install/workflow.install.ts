// The scheduled workflow's own steps, run as a runner would. GitHub's actions and `gh` have stand-ins.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, inject, it } from "vitest";
import { parse } from "yaml";
import { ROOT } from "./checkout.ts";
import { startSites } from "./sites.ts";
import { emptyFolder, userIn, withRegistry } from "./user.ts";

const FILE = join(ROOT, "docs/examples/github-workflow.yml");
const STEPS = parse(readFileSync(FILE, "utf8")).jobs.check.steps.filter(({ run }) => run);

const git = (cwd, ...args) =>
  execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@shop.example", ...args], { cwd, stdio: "pipe" });

function repositoryWith(watches: string) {
  const folder = emptyFolder();
  git(folder, "init", "--initial-branch", "main");
  writeFileSync(join(folder, "watches.yaml"), watches);
  git(folder, "add", ".");
  git(folder, "commit", "--no-gpg-sign", "-m", "Watch");
  return folder;
}

/** A run on a new machine, of which only `home` is cached. Gives each step's id or name with whether it passed. */
async function runWorkflow(repository: string, home: string, { isPrivate = true, before = (_name, _checkout) => {} }) {
  const [checkout, temp] = [emptyFolder(), emptyFolder()];
  git(checkout, "clone", "--depth", "1", `${pathToFileURL(repository)}`, ".");
  writeFileSync(join(temp, "gh"), `#!/bin/sh\necho ${isPrivate}\n`, { mode: 0o755 });
  const files = { GITHUB_ENV: join(temp, "env"), GITHUB_PATH: join(temp, "path") };
  for (const file of Object.values(files)) writeFileSync(file, "");
  const linesOf = (file) => readFileSync(file, "utf8").split("\n").filter(Boolean);
  const failures = [];
  let isRestored = false;
  for (const { id, name, run, if: condition } of STEPS) {
    expect([undefined, "always() && steps.restore.outcome == 'success'"]).toContain(condition);
    if (condition ? !isRestored : failures.length) continue;
    before(name, checkout);
    const set = Object.fromEntries(linesOf(files.GITHUB_ENV).map((line) => line.split("=")));
    const env = { ...withRegistry(), ...files, ...set, HOME: home, RUNNER_TEMP: temp, SOURCE: inject("tarball") };
    const step = userIn(checkout, [...linesOf(files.GITHUB_PATH), temp].join(delimiter)).start(`set -e\n${run}`, env);
    if ((await step.ended) !== 0) failures.push(`${name}\n${step.output()}`);
    else if (id === "restore") isRestored = true;
  }
  return failures;
}

it("keeps its store from run to run, also through a failed check, and never starts afresh unasked", async () => {
  const { shop, hooks, holdSale, heard, pages } = await startSites();
  const repository = repositoryWith(
    `format: 1\nwatches:\n  - {name: teas, url: "${shop}/teas", every: 1s, delay: 0s, notify: "webhook:${hooks}/teas"}\n`,
  );
  const home = emptyFolder();
  const run = (options = {}) => runWorkflow(repository, home, options);
  const stored = () => `${git(repository, "rev-parse", "store")}`;

  expect(await run({ isPrivate: false })).toEqual([expect.stringContaining("Refuse a public repository")]);
  expect(await run()).toEqual([]);
  holdSale(true);
  expect([await run(), await run()]).toEqual([[], []]);
  expect(heard).toEqual([expect.stringContaining("£5.95")]);

  const good = stored();
  const cutOff = (name, checkout) => /^Restore/.test(name) && git(checkout, "remote", "set-url", "origin", "gone");
  expect(await run({ before: cutOff })).toEqual([expect.stringContaining("Restore the store")]);
  expect(stored()).toBe(good);

  delete pages["/teas"];
  expect(await run()).toEqual([expect.stringContaining("unavailable")]);
  expect(stored()).not.toBe(good);
});

it.skipIf(spawnSync("actionlint", ["--version"]).error)("passes actionlint, as the project's own workflow does", () => {
  const { status, stdout } = spawnSync("actionlint", [FILE, join(ROOT, ".github/workflows/ci.yml")]);

  expect([status, `${stdout}`]).toEqual([0, ""]);
});
