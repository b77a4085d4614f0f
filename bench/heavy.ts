// What large pages do to the rest of the program: the console's answers during a repair, and memory for tiny elements.
// It asks the real `serve` every 20 ms, and the aim is an answer within 200 ms.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { measured, WRAPWATCH } from "./tools/command.ts";
import { type Figures, median, printTable } from "./tools/measure.ts";
import { cards, chrome, nameOf, priceOf, table, times } from "./tools/pages.ts";

const ROWS = Number(process.argv[2] ?? 50_000);
const ASKED_EVERY_MS = 20;

let page = "";
const site = createServer(({ url }, response) => response.end(url === "/" ? page : "")).listen(0, "127.0.0.1");
await once(site, "listening");
const url = `http://127.0.0.1:${(site.address() as AddressInfo).port}/`;
const folder = mkdtempSync(join(tmpdir(), "wrapwatch-bench-"));

/** A store with a watch of this page, and another of a small one that is never due. */
async function storeWith(html: string): Promise<NodeJS.ProcessEnv> {
  const env = { WRAPWATCH_HOME: mkdtempSync(join(folder, "home")), WRAPWATCH_ALLOW_PRIVATE: "127.0.0.1" };
  const examples = join(folder, "examples.json");
  writeFileSync(examples, JSON.stringify([1, 4, 7].map((n) => ({ name: nameOf(n), price: priceOf(n) }))));
  for (const [name, markup] of Object.entries({ small: cards(24).html, large: html })) {
    page = markup;
    await measured([WRAPWATCH, "add", name, url, "--examples", examples, "--delay", "0"], env);
  }
  return env;
}

/** Asks the console for the list of watches and a small one's rows, before and during the check of a redesigned page. */
async function answersDuring(before: string, after: string, status: string): Promise<Figures> {
  const env = { ...process.env, ...(await storeWith(before)) };
  const serve = spawn(process.execPath, [WRAPWATCH, "serve", "--port", "0"], {
    env,
    stdio: ["ignore", "pipe", "ignore"],
  });
  try {
    const { origin, search } = new URL(String(await once(createInterface(serve.stdout), "line")));
    const ask = async (path: string, method = "GET"): Promise<{ ms: number; run?: Record<string, string> }> => {
      const startMs = performance.now();
      const answer = await (await fetch(`${origin}/api/watches${path}${search}`, { method })).json();
      return { ...(answer as object), ms: performance.now() - startMs };
    };
    const round = async (): Promise<number[]> => [(await ask("")).ms, (await ask("/small/rows")).ms];
    const [idle, busy] = [[] as number[], [] as number[]];
    for (let n = 0; n < 100; n++) idle.push(...(await setTimeout(ASKED_EVERY_MS).then(round)));
    page = after;
    const startMs = performance.now();
    let { run } = await ask("/large/check", "POST");
    while (run?.state === "running") {
      const [answers, asked] = [await setTimeout(ASKED_EVERY_MS).then(round), await ask("/large/check")];
      busy.push(...answers, asked.ms);
      run = asked.run;
    }
    if (run?.status !== status) throw new Error(`The check was not ${status}: ${JSON.stringify(run)}`);
    return {
      "check s": (performance.now() - startMs) / 1000,
      "median ms": median(busy),
      "slowest ms": Math.max(...busy),
      "slowest when idle": Math.max(...idle.slice(2)),
    };
  } finally {
    serve.kill();
    await once(serve, "close");
  }
}

/** `run --once` on a list that has come to hold so many megabytes of `<b>x</b>`. */
async function memoryFor(megabytes: number): Promise<Figures> {
  const env = await storeWith(cards(24).html);
  await measured([WRAPWATCH, "resume", "large"], env);
  page = cards(24).html.replace("<footer>", `<footer>${"<b>x</b>".repeat((megabytes * 1e6) / 8)}`);
  let isRefused = false;
  const onLine = (line: string): void => {
    isRefused ||= line.includes("limit of");
  };
  const { cpuMs, peakMb } = await measured([WRAPWATCH, "run", "--once"], env, onLine, [0, 1]);
  return { "CPU s": cpuMs / 1000, "peak MB": peakMb, refused: Number(isRefused) };
}

const asList = (n: number): string => `<li><b>${priceOf(n)}</b> <span>${nameOf(n)}</span></li>`;
/** Without prices, so that the repair fails. */
const unclosed = (n: number): string => `<div class="tile"><h3>${nameOf(n)}</h3><p>Ask in the shop</p>`;

try {
  printTable("The console's answers while a page is repaired", {
    [`${ROWS} rows`]: await answersDuring(table(ROWS).html, chrome(`<ol>${times(ROWS, asList)}</ol>`), "repaired"),
    "800 unclosed cards": await answersDuring(cards(800).html, chrome(times(800, unclosed)), "broken"),
  });
  const rows: Record<string, Figures> = {};
  for (const megabytes of [0, 2, 4, 7, 19]) rows[`${megabytes} MB`] = await memoryFor(megabytes);
  printTable("A check of a page of tiny elements", rows);
} finally {
  site.close().closeAllConnections();
  rmSync(folder, { recursive: true, force: true });
}
