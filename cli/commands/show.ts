import { type Overview, overviewOf, recentChecks, wrapperOf } from "../../shared/pipeline/queries.ts";
import type { Check } from "../../shared/pipeline/records.ts";
import { describeSchedule, formatDuration } from "../../shared/pipeline/schedule.ts";
import { watchNamed } from "../../shared/pipeline/store.ts";
import { counted } from "../../shared/words.ts";
import type { StoreOptions } from "../options.ts";
import { table } from "../print/table.ts";
import { jsonLine, localTime, print, printProse, write } from "../print/terminal.ts";
import { describeWrapper } from "../print/wrapper.ts";
import { withWorld } from "../world.ts";
import { listed } from "./read.ts";

const RECENT = 10;

export function show(name: string, options: StoreOptions & { json?: boolean }): Promise<void> {
  return withWorld(options, async (world) => {
    const watch = await watchNamed(world.table, name);
    const [overview, wrapper, checks] = await Promise.all([
      overviewOf(world, watch),
      wrapperOf(world, watch),
      recentChecks(world, watch, RECENT),
    ]);
    const { key, wrapperVersion, pinned, versions } = watch;
    if (options.json)
      return write(
        jsonLine({
          ...listed(overview),
          urls: overview.targets.map(({ url }) => url),
          key,
          wrapperVersion,
          pinned,
          versions,
          wrapper,
          checks,
        }),
      );
    const { status, rows, reason } = overview.summary;
    print(`${watch.name}: ${status ?? "new"}, ${counted(rows, "row")}`);
    if (reason) printProse(`  ${reason}`);
    print(`\n${facts(overview)}`);
    print(`\nWrapper version ${wrapperVersion}${pinned ? ", pinned" : ""}\n${describeWrapper(wrapper)}`);
    const history = versions.map(({ origin, atMs }, index) => [String(index + 1), origin, localTime(atMs)]);
    if (versions.length > 1) print(`\n${table(["version", "origin", "stored"], history.slice(-RECENT))}`);
    print(
      `\nRecent checks that found something\n${table(["when", "status", "rows", "added", "removed", "changed", "reason"], checks.map(checkCells))}`,
    );
  });
}

function facts({ watch, targets, lastCheckMs, nextCheckMs }: Overview): string {
  const failingFirst = targets.toSorted((a, b) => b.failures - a.failures).slice(0, RECENT);
  const addresses = failingFirst.map(({ url, last, failures }) =>
    failures && targets.length > 1 ? `${url} (${last?.status})` : url,
  );
  if (targets.length > RECENT) addresses.push(`and ${targets.length - RECENT} more`);
  const lines = {
    Address: addresses.join(`\n${" ".repeat(14)}`),
    Key: watch.key.join(", "),
    Schedule: `${describeSchedule(watch.schedule)}, ${formatDuration(watch.delayMs)} between requests${watch.ignoreRobots ? ", robots.txt ignored" : ""}`,
    "Last check": localTime(lastCheckMs),
    "Next check": watch.paused ? "paused" : localTime(nextCheckMs),
  };
  return Object.entries(lines)
    .map(([label, text]) => `  ${label.padEnd(12)}${text}`)
    .join("\n");
}

const checkCells = ({ atMs, status, rows, added, removed, changed, reason }: Check): string[] => [
  localTime(atMs),
  status,
  ...[rows, added, removed, changed].map(String),
  reason ?? "",
];
