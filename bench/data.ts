// The real commands on a merchant's feed, in CPU time and peak memory, start-up included. `data [ROWS FORMAT]`
// The baselines are `JSON.parse`, htmlparser2's tree and Papa Parse. The aim is to read 50 MB in under 600 MB, at no
// more than twelve times the cost of a tenth. `add` and `check` also store or compare every row, and so take more.
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { measured, type Usage, WRAPWATCH } from "./tools/command.ts";
import { FEED_FORMATS, type FeedFormat, feedOf, offerOf } from "./tools/feeds.ts";
import { expectCount, type Figures, printTable } from "./tools/measure.ts";

const [ROWS, ONLY] = [Number(process.argv[2] ?? 100_000), process.argv[3]];
const BASELINE = join(import.meta.dirname, "data-baseline.js");

const home = mkdtempSync(join(tmpdir(), "wrapwatch-bench-"));
const [examples, wrapper, file] = ["examples.json", "wrapper.json", "feed"].map((name) => join(home, name)) as [
  string,
  string,
  string,
];

const figuresOf = (name: string, { cpuMs, peakMb }: Usage): Figures => ({
  [`${name} s`]: cpuMs / 1000,
  [`${name} MB`]: peakMb,
});

/** It must print the rows of the feed, to the last one's price. */
async function printing(args: string[], rows: number): Promise<Usage> {
  let count = 0;
  const isRight = (line: string): boolean =>
    ["id", "price"].every((name) => line.includes(`"${offerOf(count, 0)[name]}"`));
  const usage = await measured(args, {}, (line) => (count += Number(isRight(line))));
  expectCount("right rows", count, rows);
  return usage;
}

async function reading(format: FeedFormat, rows: number): Promise<Figures> {
  const feed = feedOf(format, rows);
  writeFileSync(file, feed);
  const learned = await measured([WRAPWATCH, "learn", file, "--examples", examples, "--out", wrapper]);
  return {
    MB: feed.length / 1e6,
    ...figuresOf("baseline", await printing([BASELINE, format, file], rows)),
    ...figuresOf("extract", await printing([WRAPWATCH, "extract", wrapper, file, "--format", "jsonl"], rows)),
    ...figuresOf("learn", learned),
  };
}

async function watching(format: FeedFormat, rows: number): Promise<Figures> {
  let feed = feedOf(format, rows);
  const server = createServer((request, response) => {
    const type = { json: "application/json", xml: "application/xml", csv: "text/csv" }[format];
    if (request.url === "/feed") response.writeHead(200, { "content-type": type }).end(feed);
    else response.writeHead(404).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/feed`;
  const env = { WRAPWATCH_HOME: join(home, `${format}-${rows}`), WRAPWATCH_ALLOW_PRIVATE: "127.0.0.1" };
  try {
    const added = await measured([WRAPWATCH, "add", "feed", url, "--examples", examples, "--delay", "0"], env);
    feed = feedOf(format, rows, 1);
    const said: string[] = [];
    const checked = await measured([WRAPWATCH, "check", "feed", "--json"], env, (line) => said.push(line));
    expectCount("changes", JSON.parse(said.join("\n")).changed, Math.ceil(rows / 100));
    return { ...figuresOf("add", added), ...figuresOf("check", checked) };
  } finally {
    server.close();
  }
}

async function report(title: string, measure: typeof reading): Promise<void> {
  const table: Record<string, Figures> = {};
  for (const format of FEED_FORMATS.filter((one) => !ONLY || one === ONLY))
    for (const rows of [ROWS / 10, ROWS]) table[`${format}, ${rows} rows`] = await measure(format, rows);
  printTable(title, table);
}

try {
  const taught = [1, 18, 500].map((at) => offerOf(at, 0));
  writeFileSync(examples, JSON.stringify(taught, ["id", "title", "price", "availability", "link"]));
  await report("Reading a feed from a file, in CPU seconds and peak memory", reading);
  await report("Watching a feed on loopback; the check finds a new price in one row of a hundred", watching);
} finally {
  rmSync(home, { recursive: true, force: true });
}
