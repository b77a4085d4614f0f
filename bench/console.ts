import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startConsole } from "../console/server/start.ts";
import { createWatch } from "../shared/app/new-watch.ts";
import { openLocal } from "../shared/backends/local/open.ts";
import { changeItems } from "../shared/checking/commit/finish.ts";
import { observationWrites, type RowObservation } from "../shared/checking/commit/history-writes.ts";
import { currentRows } from "../shared/history/rows.ts";
import type { Check } from "../shared/model/check.ts";
import type { Snapshot } from "../shared/model/snapshot.ts";
import { settingsFrom } from "../shared/model/typed-settings.ts";
import { WATCH_FORMAT, type Watch } from "../shared/model/watch.ts";
import type { Item } from "../shared/ports/storage.ts";
import { systemClock } from "../shared/ports/system-clock.ts";
import type { World } from "../shared/ports/world.ts";
import { OFFER_KEY } from "../shared/readers/offers/wrapper/rows.ts";
import { UNTAUGHT } from "../shared/readers/offers/wrapper/wrapper.ts";
import type { Difference } from "../shared/rows/diff.ts";
import { checksOf, rowsOf } from "../shared/store/addresses.ts";
import { WatchArchive } from "../shared/store/archive.ts";
import { refOf, stampOf } from "../shared/store/history-records.ts";
import { jobRecord, type TargetRecord } from "../shared/store/jobs.ts";
import { watchNamed } from "../shared/store/watches.ts";
import { magnitudeOf, type Row } from "../shared/values/value.ts";

const [ROWS, CHANGED_ONE_IN, DAY_MS] = [100_000, 10, 86_400_000];
const WORDS = ["Alto", "Brume", "Corvo", "Kestrel", "Norrland", "kettle", "grinder", "press", "scale", "jug", "mill"];

const idOf = (n: number): string => n.toString(16).padStart(16, "0");

function rowOf(n: number, isCut: boolean): Row {
  const amount = ((((n * 7919) % 90_000) + 1000) / (isCut ? 101 + (n % 37) : 100)).toFixed(2);
  const name = `${WORDS[n % 5]} ${WORDS[5 + (n % 6)]} ${(n * 104_729) % ROWS}`;
  const price = { text: `£${amount}`, amount, currency: "GBP" };
  return {
    name,
    price,
    availability: n % 9 ? "InStock" : "OutOfStock",
    sku: `S${n}`,
    url: `https://shop.example/${n}`,
  };
}

/** A target's records after a baseline 20 days ago, and a check yesterday that cut one price in ten. */
function recordsOf(watch: Watch, { data: target }: TargetRecord, numbers: number[], snapshot: string | null): Item[] {
  const checkAt = (days: number, changed: number): Check => {
    const atMs = Date.now() - days * DAY_MS;
    const id = `${stampOf(atMs)}-${target.id}-${String(100 - days).padStart(8, "0")}`;
    const counts = { rows: numbers.length, added: 0, removed: 0, changed };
    return {
      id,
      targetId: target.id,
      url: target.url,
      atMs,
      status: "ok",
      reasons: [],
      capture: null,
      wrapperVersion: 1,
      snapshot,
      ...counts,
    };
  };
  const sighting = (n: number, isCut: boolean): RowObservation => {
    return {
      kind: isCut ? "changed" : "seen",
      rowId: idOf(n),
      before: isCut ? rowOf(n, false) : null,
      after: rowOf(n, isCut),
      page: 0,
    };
  };
  const cuts = numbers.filter((n) => n % CHANGED_ONE_IN === 0).map((n) => sighting(n, true));
  const [first, last] = [checkAt(20, 0), checkAt(1, cuts.length)];
  const seen = numbers.map((n) => sighting(n, false));
  return [
    jobRecord({ ...target, last }, 2),
    ...(cuts.length ? [first, last] : [first]).map((data) => ({
      partition: checksOf(watch.id),
      id: data.id,
      version: 1,
      data,
    })),
    ...numbers.map((n) => ({
      partition: rowsOf(watch.id),
      id: refOf(target.id, idOf(n)),
      version: 1,
      data: { url: target.url, row: rowNow(n) },
    })),
    ...[...observationWrites(watch, first, seen, []), ...observationWrites(watch, last, cuts, [])].map(
      ({ item }) => item,
    ),
    ...changeItems(watch, last, cuts as Difference[]),
  ];
}

const rowNow = (n: number): Row => rowOf(n, n % CHANGED_ONE_IN === 0);

/** `list` has all its rows at one address, and `shop` has a page for each. */
async function build(world: World, name: string): Promise<void> {
  const numbers = Array.from({ length: ROWS }, (_, n) => n);
  const urls = (name === "shop" ? numbers : [0]).map((n) => `https://shop.example/${n}`);
  const request = { name, urls, teaching: {}, settings: settingsFrom({}) };
  const first = { reader: "offers", key: OFFER_KEY, learned: { wrapper: UNTAUGHT } } as const;
  const { watch, records } = await createWatch(world, request, async () => first);
  const rows = { format: WATCH_FORMAT, rows: numbers.map((n) => ({ id: idOf(n), row: rowNow(n) })) } as Snapshot;
  const snapshot = name === "shop" ? null : await new WatchArchive(world.archive, watch.id).putSnapshot(rows);
  const items = records.flatMap((record, n) =>
    recordsOf(watch, record as TargetRecord, snapshot ? numbers : [n], snapshot),
  );
  await world.table.putEach(items.map((item) => ({ item, condition: { versionBelow: item.version } })));
}

/** In this order, as a person would. */
const REQUESTS = {
  "open the watch": "",
  "first page of rows": "/rows",
  "sort by price": "/rows?sort=price",
  "a page deep in that order": "/rows?sort=price&offset=70000",
  "sort by name, descending": "/rows?sort=name&order=desc",
  "first search": "/rows?search=corvo",
  "a further search, sorted": "/rows?search=corvo+mill+77&sort=price",
  "price drops, deepest first": "/rows?only=down&sort=_move",
};

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return Math.round((user + system) / 1000);
}

async function measure(world: World, name: string): Promise<Record<string, number>> {
  const { origin, token, close } = await startConsole(world, { port: 0, onFault: console.error });
  const get = async (path: string): Promise<void> => {
    const response = await fetch(`${origin}/api${path}`, { headers: { authorization: `Bearer ${token}` } });
    const text = await response.text();
    if (!response.ok || text.includes('"total":0,"rows"')) throw new Error(`${path}: ${text}`);
  };
  await get("/channels");
  const figures: Record<string, number> = {};
  for (const [step, path] of Object.entries(REQUESTS))
    figures[step] = await timed(() => get(`/watches/${name}${path}`));
  await close();
  figures["peak MB"] = Math.round(process.resourceUsage().maxRSS / 1000);
  figures["baseline: read and sort by price, for each request"] = await timed(async () => {
    const rows: Row[] = [];
    for await (const { row } of currentRows(world, await watchNamed(world.table, name))) rows.push(row);
    rows.sort((a, b) => (magnitudeOf(a.price) ?? 0) - (magnitudeOf(b.price) ?? 0));
  });
  return figures;
}

const [home, job, name = ""] = process.argv.slice(2);
if (home) {
  const world = { ...openLocal(home), clock: systemClock } as unknown as World;
  console.log(JSON.stringify((await (job === "build" ? build : measure)(world, name)) ?? {}));
} else {
  const folder = mkdtempSync(join(tmpdir(), "wrapwatch-bench-"));
  const run = (...args: string[]): Record<string, number> =>
    JSON.parse(execFileSync(process.execPath, [import.meta.filename, folder, ...args]).toString());
  try {
    const [list = {}, shop = {}] = ["list", "shop"].map((one) => run("build", one) && run("measure", one));
    console.log(`CPU ms for a request to the console, on SQLite, of a watch of ${ROWS} rows`);
    console.table(Object.fromEntries(Object.keys(list).map((step) => [step, { list: list[step], shop: shop[step] }])));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
