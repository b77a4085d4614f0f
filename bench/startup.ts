// The time from start to exit of `wrapwatch --help`, beside that of Node with nothing to run.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { median, printTable } from "./tools/measure.ts";

const ROUNDS = 31;
const COMMANDS = {
  "bare Node": ["--eval", ""],
  "wrapwatch --help": [join(import.meta.dirname, "..", "cli", "main.js"), "--help"],
};

function elapsedMs(args: string[]): number {
  const start = performance.now();
  execFileSync(process.execPath, args);
  return performance.now() - start;
}

// In turns, so that other load on the machine falls on both alike.
const rounds = Array.from({ length: ROUNDS }, () => Object.values(COMMANDS).map(elapsedMs));
const times = Object.keys(COMMANDS).map((name, index) => ({ name, ms: rounds.map((round) => round[index] as number) }));
const bareMs = median(times[0]?.ms ?? []);

printTable(
  `From start to exit, ${ROUNDS} times each. The target is under 150 ms more than bare Node.`,
  Object.fromEntries(
    times.map(({ name, ms }) => [
      name,
      { "least ms": Math.min(...ms), "median ms": median(ms), "median over bare Node": median(ms) - bareMs },
    ]),
  ),
);
