// Builds a watch of 100,000 rows and a million changes in SQLite, and reads it each way in a new process, in CPU
// time and peak memory. The baseline finds one row's changes by reading all of them.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openLocal } from "../shared/backends/local/open.ts";
import { changeItems } from "../shared/checking/commit/finish.ts";
import { observationWrites, type RowObservation } from "../shared/checking/commit/history-writes.ts";
import { changePage, changesIn } from "../shared/history/changes.ts";
import { recentHistories, rowHistory } from "../shared/history/history.ts";
import { pickRow } from "../shared/history/pick.ts";
import { trendsOf } from "../shared/history/trend.ts";
import type { Check } from "../shared/model/check.ts";
import { settingsFrom } from "../shared/model/typed-settings.ts";
import { WATCH_FORMAT, type Watch } from "../shared/model/watch.ts";
import { ABSENT } from "../shared/ports/storage.ts";
import { systemClock } from "../shared/ports/system-clock.ts";
import type { World } from "../shared/ports/world.ts";
import { sweep } from "../shared/retention/sweep.ts";
import type { Difference } from "../shared/rows/diff.ts";
import { nameAddress, watchAddress } from "../shared/store/addresses.ts";
import { refOf, stampOf } from "../shared/store/history-records.ts";

const [ROWS, ROUNDS, ROWS_A_CHECK] = [100_000, 10, 5000];
const TARGET = "000001";
const WATCH = {
  format: WATCH_FORMAT,
  reader: "examples",
  site: null,
  id: "0".repeat(16),
  name: "w",
  key: ["name"],
  settings: settingsFrom({}),
  versions: [],
  targetCount: 1,
} as unknown as Watch;

const hashOf = (text: string): string => createHash("sha256").update(text).digest("hex");
const idOf = (n: number): string => hashOf(String(n)).slice(0, 16);
const rowOf = (n: number, round: number) => ({
  name: `Tea ${n}`,
  price: { text: `£${round + 1}.50`, amount: `${round + 1}.50`, currency: "GBP" },
});

/** Round 0 is the baseline, and each later one changes every row. */
async function build({ table }: World): Promise<void> {
  await table.put({ ...watchAddress(WATCH.id), version: 1, data: WATCH }, ABSENT);
  await table.put({ ...nameAddress(WATCH.name), version: 1, data: WATCH.id }, ABSENT);
  for (let done = 0; done < ROWS * (ROUNDS + 1); done += ROWS_A_CHECK) {
    const [round, atMs, url] = [Math.floor(done / ROWS), 1.8e12 + done * 1000, "https://shop.example/"];
    const check = {
      id: `${stampOf(atMs)}-${TARGET}-${String(done + 1).padStart(8, "0")}`,
      targetId: TARGET,
      url,
      atMs,
    } as Check;
    const sightings = Array.from({ length: ROWS_A_CHECK }, (_, at): RowObservation => {
      const n = (done % ROWS) + at;
      return {
        kind: round ? "changed" : "seen",
        rowId: idOf(n),
        before: round ? rowOf(n, round - 1) : null,
        after: rowOf(n, round),
        page: 0,
      };
    });
    const changes = round ? changeItems(WATCH, check, sightings as Difference[]) : [];
    const observations = observationWrites(WATCH, check, sightings, [{ hash: hashOf(check.id), url, atMs }]);
    await table.putEach([...observations, ...changes.map((item) => ({ item, condition: ABSENT }))]);
  }
}

/** Each gives the number of things that it found. */
const TRIALS: Record<string, (world: World) => Promise<number>> = {
  async "baseline: one row's changes, by reading all"(world) {
    const wanted = idOf(77_777);
    let found = 0;
    for await (const { rowId } of changesIn(world, WATCH)) if (rowId === wanted) found++;
    return found;
  },
  "one row's history, by id": async (world) =>
    (await rowHistory(world, WATCH, refOf(TARGET, idOf(77_777)))).observations.length,
  "one row's history, by name": async (world) =>
    (await rowHistory(world, WATCH, (await pickRow(world, WATCH, "tea 77777")).ref)).observations.length,
  "50 sparklines": async (world) => {
    const refs = Array.from({ length: 50 }, (_, n) => refOf(TARGET, idOf(n)));
    return (await recentHistories(world, WATCH, refs)).map((history) => trendsOf(history, "price", 30)).length;
  },
  "the newest 50 changes": async (world) => (await changePage(world, [WATCH], {}, { limit: 50 })).changes.length,
  "a sweep's reading of the history": async (world) => Number((await sweep(world, { budgetMs: 3_600_000 }))?.isDone),
};

const [home, job] = process.argv.slice(2);
if (home && job) {
  const world = { ...openLocal(home), clock: systemClock } as unknown as World;
  const start = process.cpuUsage();
  const found = await (TRIALS[job] ?? build)(world);
  const { user, system } = process.cpuUsage(start);
  console.log(
    JSON.stringify({
      found,
      "CPU ms": Math.round((user + system) / 1000),
      "peak MB": Math.round(process.resourceUsage().maxRSS / 1000),
    }),
  );
} else {
  const folder = mkdtempSync(join(tmpdir(), "wrapwatch-bench-"));
  const run = (name: string): unknown =>
    JSON.parse(execFileSync(process.execPath, [import.meta.filename, folder, name]).toString());
  try {
    run("build");
    console.log(`A watch of ${ROWS} rows and ${ROWS * ROUNDS} changes, on SQLite`);
    console.table(Object.fromEntries(Object.keys(TRIALS).map((name) => [name, run(name)])));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
