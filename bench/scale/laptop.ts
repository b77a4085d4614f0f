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

  /** Every page is due again a second after its check. Once it is added, the delay between requests is the default. */
  async add({ examples }: Kind): Promise<Usage> {
    const [urls, rows] = [join(this.home, "urls.txt"), join(this.home, "examples.json")];
    writeFileSync(urls, this.urls.join("\n"));
    writeFileSync(rows, JSON.stringify(examples));
    const teaching = examples.length ? ["--examples", rows] : [];
    const usage = await this.#run(["add", "shops", "--urls", urls, ...teaching, "--every", "1s", "--delay", "0"]);
    const { table, close } = openLocal(this.home);
    await updateWatch(table, await idOfName(table, "shops"), (watch) => ({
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
      if (!line.includes(" shops http") || ++checks % PROGRESS_EVERY) return;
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
