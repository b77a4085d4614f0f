// Exports a million changes of three fields from SQLite to a folder, each way in a process of its own, in CPU time and
// peak memory. The baselines only read them, or hold them all before writing. `partitioned` reads them twice.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const CHANGES = process.argv[2] ?? "1000000";
const CONTENDERS = ["read", "csv", "jsonl", "parquet", "xlsx", "partitioned", "collected"];

const home = mkdtempSync(join(tmpdir(), "wrapwatch-bench-"));
const trial = (contender: string): Record<string, number> =>
  JSON.parse(
    execFileSync(process.execPath, [join(import.meta.dirname, "export-trial.js"), contender, home, CHANGES]).toString(),
  );

try {
  trial("fill");
  console.log(
    `Export of ${CHANGES} changes. "read" only reads them; "collected" holds them all, then writes JSON Lines`,
  );
  console.table(Object.fromEntries(CONTENDERS.map((contender) => [contender, trial(contender)])));
} finally {
  rmSync(home, { recursive: true, force: true });
}
