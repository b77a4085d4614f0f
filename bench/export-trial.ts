import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { COMMAND_LINE } from "../cli/wording/command-line.ts";
import { addWatch } from "../shared/app/add.ts";
import { folderDestination } from "../shared/backends/local/folder-destination.ts";
import { openLocal } from "../shared/backends/local/open.ts";
import { changeItems } from "../shared/checking/commit/finish.ts";
import { exportFiles } from "../shared/exports/files.ts";
import type { Encoding } from "../shared/exports/formats/formats.ts";
import { exportPartitions } from "../shared/exports/partitions.ts";
import { planOf } from "../shared/exports/plan.ts";
import { changesIn } from "../shared/history/changes.ts";
import type { Change, Check } from "../shared/model/check.ts";
import { settingsFrom } from "../shared/model/typed-settings.ts";
import type { Watch } from "../shared/model/watch.ts";
import { systemClock } from "../shared/ports/system-clock.ts";
import type { World } from "../shared/ports/world.ts";
import type { Difference } from "../shared/rows/diff.ts";
import { watchNamed } from "../shared/store/watches.ts";
import type { Row } from "../shared/values/value.ts";

const [contender = "", home = "", changes = ""] = process.argv.slice(2);
const URL = "https://shop.example/teas";
const ROWS = 2000;
const HOUR_MS = 3_600_000;

const textsOf = (index: number, check: number): { name: string; price: string; link: string } => ({
  name: `Loose leaf tea number ${index}, first flush, ${100 + (index % 9) * 50} g`,
  price: `£${(3 + ((index * 7919 + check * 104_729) % 9000) / 100).toFixed(2)}`,
  link: `${URL}/loose-leaf-tea-number-${index}`,
});

function rowOf(index: number, check: number): Row {
  const { name, price, link } = textsOf(index, check);
  return { name, price: { text: price, amount: price.slice(1), currency: "GBP" }, link };
}

const cards = Array.from({ length: 20 }, (_, index) => textsOf(index, 0));
const page = cards.map(({ name, price, link }) => `<li><a href="${link}">${name}</a><b>${price}</b></li>`).join("");
const world: World = {
  ...openLocal(home),
  clock: systemClock,
  wording: COMMAND_LINE,
  courier: { deliver: () => Promise.reject(new Error("The benchmark has no channels.")) },
  fetcher: { fetchPage: async () => ({ ok: true, url: URL, bytes: Buffer.from(`<ul>${page}</ul>`) }) },
};

/** Hourly checks, in each of which every row's price moves. */
async function fill(): Promise<number> {
  const settings = settingsFrom({ every: "1h", delay: "0s", ignoreRobots: true, maxPages: 1 });
  const { watch } = await addWatch(world, {
    name: "teas",
    urls: [URL],
    teaching: { examples: cards.slice(0, 2) },
    settings,
  });
  const checks = Number(changes) / ROWS;
  for (let at = 0; at < checks; at++) {
    const atMs = watch.createdAtMs - (checks - at) * HOUR_MS;
    const check = { id: `${String(atMs).padStart(14, "0")}-000000-${String(at).padStart(8, "0")}`, atMs, url: URL };
    const differences = Array.from({ length: ROWS }, (_, index): Difference => {
      const rowId = index.toString(16).padStart(16, "0");
      return { kind: "changed", rowId, before: rowOf(index, at), after: rowOf(index, at + 1) };
    });
    const items = changeItems(watch, check as Check, differences);
    await world.table.putEach(items.map((item) => ({ item, condition: { versionIs: 0 } })));
  }
  return checks * ROWS;
}

const out = join(home, "out");
const destination = folderDestination(out);

async function exported(watch: Watch): Promise<number> {
  if (contender === "partitioned") {
    const { manifest } = await exportPartitions(world, watch, destination);
    return Object.values(manifest.changes).reduce((sum, { records }) => sum + records, 0);
  }
  if (contender === "read" || contender === "collected") return baseline(watch);
  const request = planOf(
    { watch: watch.name, changes: true, format: contender as Encoding["format"], out },
    Date.now(),
  );
  for await (const { records } of exportFiles(world, [watch], destination, request)) return records;
  return 0;
}

async function baseline(watch: Watch): Promise<number> {
  const held: Change[] = [];
  let count = 0;
  for await (const change of changesIn(world, watch)) {
    if (contender === "collected") held.push(change);
    count++;
  }
  function* lines(): Iterable<Uint8Array> {
    while (held.length)
      yield Buffer.from(
        held
          .splice(-ROWS)
          .map((change) => `${JSON.stringify(change)}\n`)
          .join(""),
      );
  }
  await destination.write("baseline.jsonl", lines());
  return count;
}

const count = contender === "fill" ? await fill() : await exported(await watchNamed(world.table, "teas"));
if (count !== Number(changes)) throw new Error(`${contender} had ${count} changes, not ${changes}.`);
const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
const files = contender === "fill" ? [] : readdirSync(out, { recursive: true, encoding: "utf8" });
const figures = {
  "peak MB": (maxRSS * 1024) / 1e6,
  "CPU s": (userCPUTime + systemCPUTime) / 1e6,
  "file MB": files.reduce((sum, file) => sum + statSync(join(out, file)).size, 0) / 1e6,
};
rmSync(out, { recursive: true, force: true });
console.log(JSON.stringify(figures, (_, value) => (typeof value === "number" ? Math.round(value) : value)));
