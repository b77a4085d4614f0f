// The CPU time of the console's requests for a watch of 100,000 rows in SQLite, of which a tenth have changed.
// The baseline reads and sorts the rows for each request.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startConsole } from "../console/server/start.ts";
import { openLocal } from "../shared/backends/local/open.ts";
import { currentRows } from "../shared/history/rows.ts";
import { systemClock } from "../shared/ports/system-clock.ts";
import type { World } from "../shared/ports/world.ts";
import { watchNamed } from "../shared/store/watches.ts";
import { magnitudeOf, type Row } from "../shared/values/value.ts";
import { timed } from "./tools/measure.ts";
import { storeWatch } from "./tools/stored-watch.ts";

const ROWS = 100_000;
const WORDS = ["Alto", "Brume", "Corvo", "Kestrel", "Norrland", "kettle", "grinder", "press", "scale", "jug", "mill"];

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

/** `list` has all its rows at one address, and `shop` has a page for each. */
function build(world: World, name: string): Promise<void> {
  const urls = Array.from({ length: name === "shop" ? ROWS : 1 }, (_, n) => `https://shop.example/${n}`);
  return storeWatch(world, name, urls, ROWS, rowOf);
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
