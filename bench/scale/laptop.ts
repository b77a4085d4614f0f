import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { openLocal } from "../../shared/backends/local/open.ts";
import { idOfName, updateWatch } from "../../shared/store/watches.ts";
import { measured, type Usage, WRAPWATCH } from "../tools/command.ts";
import { expectCount, type Figures } from "../tools/measure.ts";
import type { Kind } from "./shop-pages.ts";
import { LOOPBACK, type Site } from "./site.ts";

const PROGRESS_EVERY = 10_000;

/** The real command, on a store of its own. */
export class Laptop {
  readonly home = mkdtempSync(join(tmpdir(), "wrapwatch-bench-"));

  constructor(
    private readonly site: Site,
    private readonly urls: string[],
  ) {}

  /** A watch for each kind of page. Gives what the last `add` used. */
  async add(): Promise<Usage> {
    const usages: Usage[] = [];
    for (const [at, kind] of this.site.kinds.entries()) {
      const urls = this.urls.filter((_, n) => n % this.site.kinds.length === at);
      usages.push(await this.#addWatch(`shops${at}`, kind, urls));
    }
    return usages.at(-1) as Usage;
  }

  /** Every page is due again a second after its check. Once it is added, the delay between requests is the default. */
  async #addWatch(name: string, { examples, wrapper }: Kind, urls: string[]): Promise<Usage> {
    const [list, rows] = [join(this.home, "urls.txt"), join(this.home, "examples.json")];
    writeFileSync(list, urls.join("\n"));
    writeFileSync(rows, JSON.stringify(wrapper ?? examples));
    const teaching = wrapper ? ["--wrapper", rows] : examples.length ? ["--examples", rows] : [];
    const pace = ["--every", "1s", "--delay", "0", "--max-pages", "1"];
    const usage = await this.#run(["add", name, "--urls", list, ...teaching, ...pace]);
    const { table, close } = openLocal(this.home);
    await updateWatch(table, await idOfName(table, name), (watch) => ({
      ...watch,
      settings: { ...watch.settings, delayMs: 1000 },
    })).finally(close);
    return usage;
  }

  /** Checks each page once, from the start of the process to its end. It must find just the changes that were served. */
  async round(round: number): Promise<Figures> {
    await new Promise((resolve) => setTimeout(resolve, 1000));
    this.site.begin(round);
    let [checks, changed, sinceMs] = [0, 0, performance.now()];
    const { seconds, cpuMs, peakMb } = await this.#run(["run", "--once"], (line) => {
      if (/\b[1-9]\d* changed/.test(line)) changed++;
      if (!/ shops\d+ http/.test(line) || ++checks % PROGRESS_EVERY) return;
      const rate = (1000 * PROGRESS_EVERY) / (performance.now() - sinceMs);
      console.error(`${checks} checks, lately ${rate.toFixed(0)} a second at a load of ${loadavg()[0]}`);
      sinceMs = performance.now();
    });
    expectCount("checks", checks, this.urls.length);
    expectCount("changes", changed, this.site.state.changed);
    const kB = this.site.state.bytes / this.site.state.pages / 1000;
    return {
      kB,
      "checks/s": checks / seconds,
      "CPU ms/check": cpuMs / checks,
      "peak MB": peakMb,
      load: loadavg()[0] ?? 0,
    };
  }

  remove(): void {
    rmSync(this.home, { recursive: true, force: true });
  }

  #run(args: string[], onLine?: (line: string) => void): Promise<Usage> {
    return measured([WRAPWATCH, ...args], { WRAPWATCH_HOME: this.home, WRAPWATCH_ALLOW_PRIVATE: LOOPBACK }, onLine);
  }
}
