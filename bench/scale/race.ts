import { execFile, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expectCount, type Figures } from "../tools/measure.ts";
import { Laptop } from "./laptop.ts";
import type { Noise } from "./noise.ts";
import type { Kind } from "./shop-pages.ts";
import { type Site, startSite } from "./site.ts";

export const TARGETS = 1000;

/** With its default settings, in a home of its own and with no proxy. Gives checks a second. */
async function urlwatchRound(site: Site, home: string, round: number): Promise<number> {
  site.begin(round);
  const args = ["--urls", "jobs.yaml", "--config", "config.yaml", "--cache", "cache.db"];
  const options = { cwd: home, env: { PATH: process.env.PATH, HOME: home }, maxBuffer: 1e9 };
  const startMs = performance.now();
  const { stdout } = await promisify(execFile)("urlwatch", args, options);
  const seconds = (performance.now() - startMs) / 1000;
  expectCount("pages that urlwatch fetched", site.state.pages, TARGETS);
  expectCount("changes that urlwatch found", stdout.match(/^CHANGED: /gm)?.length ?? 0, site.state.changed);
  return TARGETS / seconds;
}

/** Both tools' first round, and a later one, on one page of each of many hosts. */
export async function raceUrlwatch(name: string, kinds: Kind[], noise: Noise): Promise<Record<string, Figures>> {
  if (spawnSync("urlwatch", ["--version"]).error)
    throw new Error('The baseline is missing. Run "apt install urlwatch".');
  const site = await startSite({ hosts: TARGETS, kinds, noise });
  const urls = Array.from({ length: TARGETS }, (_, n) => site.urlOf(n));
  const laptop = new Laptop(site, urls);
  const jobs = urls.map((url, n) => JSON.stringify({ url, filter: [{ css: kinds[n % kinds.length]?.css }] }));
  writeFileSync(join(laptop.home, "jobs.yaml"), jobs.join("\n---\n"));
  const rows: Record<string, Figures> = {};
  try {
    await laptop.add();
    for (const [round, title] of ["first", undefined, "later"].entries()) {
      const [ours, urlwatch] = [await laptop.round(round), await urlwatchRound(site, laptop.home, round)];
      if (title) rows[`${name}, ${title}`] = { ...ours, urlwatch, "× urlwatch": (ours["checks/s"] ?? 0) / urlwatch };
    }
    return rows;
  } finally {
    laptop.remove();
    await site.close();
  }
}
