import { execFile, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { Laptop } from "./scale/laptop.ts";
import { KINDS, type Kind } from "./scale/shop-pages.ts";
import { type Site, startSite } from "./scale/site.ts";
import { expectCount, type Figures, printTable } from "./tools/measure.ts";

const TARGETS = 1000;

/** With its default settings, in a home of its own and with no proxy. Gives checks a second. */
async function urlwatchRound(site: Site, home: string, round: number): Promise<number> {
  site.begin(round);
  const args = ["--urls", "jobs.yaml", "--config", "config.yaml", "--cache", "cache.db"];
  const options = { cwd: home, env: { PATH: process.env.PATH, HOME: home }, maxBuffer: 1e8 };
  const startMs = performance.now();
  const { stdout } = await promisify(execFile)("urlwatch", args, options);
  const seconds = (performance.now() - startMs) / 1000;
  expectCount("pages that urlwatch fetched", site.state.pages, TARGETS);
  expectCount("changes that urlwatch found", stdout.match(/^CHANGED: /gm)?.length ?? 0, site.state.changed);
  return TARGETS / seconds;
}

async function compare(name: string, kind: Kind): Promise<[string, Figures][]> {
  const site = await startSite({ hosts: TARGETS, kind });
  const urls = Array.from({ length: TARGETS }, (_, n) => site.urlOf(n));
  const laptop = new Laptop(site, urls);
  const jobs = urls.map((url) => JSON.stringify({ url, filter: [{ css: kind.css }] }));
  writeFileSync(join(laptop.home, "jobs.yaml"), jobs.join("\n---\n"));
  const rows: [string, Figures][] = [];
  try {
    await laptop.add(kind);
    for (const [round, title] of ["first", "later"].entries()) {
      const [ours, urlwatch] = [await laptop.round(round), await urlwatchRound(site, laptop.home, round)];
      rows.push([`${name}, ${title}`, { ...ours, urlwatch, "× urlwatch": (ours["checks/s"] ?? 0) / urlwatch }]);
    }
    return rows;
  } finally {
    laptop.remove();
    await site.close();
  }
}

if (spawnSync("urlwatch", ["--version"]).error) throw new Error('The baseline is missing. Run "apt install urlwatch".');
const rows: [string, Figures][] = [];
for (const [name, kind] of Object.entries(KINDS))
  if (name.includes(process.argv[2] ?? "")) rows.push(...(await compare(name, kind)));
printTable(
  `Checks a second of ${TARGETS} pages on as many hosts, beside urlwatch with a CSS filter`,
  Object.fromEntries(rows),
);
