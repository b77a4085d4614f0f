// Extraction and learning on generated lists, in CPU time and peak memory, each in a process of its own.
// The baselines are cheerio and `cheerio/slim` with selectors written for these pages, and must give the same rows.
// Only wrapwatch also works out each amount's role, value and currency.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { type Figures, printTable } from "./tools/measure.ts";
import type { Trial } from "./trial.ts";

const trial = (contender: string, kind: string, rows: number): Trial =>
  JSON.parse(
    execFileSync(process.execPath, [join(import.meta.dirname, "trial.js"), contender, kind, String(rows)]).toString(),
  );

function report(title: string, pages: [string, number][], measure: (kind: string, rows: number) => Figures): void {
  printTable(title, Object.fromEntries(pages.map(([kind, rows]) => [`${rows} rows, ${kind}`, measure(kind, rows)])));
}

report(
  "Extraction, in MB of markup per CPU second",
  [
    ["cards", 48],
    ["cards", 1000],
    ["table", 1000],
  ],
  (kind, rows) => {
    const trials = ["wrapwatch", "cheerio", "slim"].map((contender) => trial(contender, kind, rows));
    if (new Set(trials.map(({ digest }) => digest)).size > 1)
      throw new Error(`The contenders disagree on the rows of ${kind}.`);
    const [wrapwatch = 0, cheerio = 0, slim = 0] = trials.map(({ bytes, ms }) => bytes / 1000 / ms);
    return {
      kB: (trials[0]?.bytes ?? 0) / 1000,
      wrapwatch,
      cheerio,
      slim,
      "× cheerio": wrapwatch / cheerio,
      "× slim": wrapwatch / slim,
    };
  },
);

const SIZES: [string, number][] = [
  ["cards", 1000],
  ["cards", 5000],
  ["cards", 50_000],
  ["table", 5000],
  ["table", 50_000],
];

report("Growth, in CPU time and peak memory; learning is timed cold", SIZES, (kind, rows) => {
  const [extracted, learned] = [trial("wrapwatch", kind, rows), trial("learn", kind, rows)];
  return {
    MB: extracted.bytes / 1e6,
    "extract ms": extracted.ms,
    "extract MB": extracted.peakMb,
    "learn ms": learned.ms,
    "learn MB": learned.peakMb,
  };
});
