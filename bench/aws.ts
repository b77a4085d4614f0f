import { loadavg } from "node:os";
import { type Assembly, synthesise } from "../test/support/stack/synth.ts";
import { Template } from "../test/support/stack/template.ts";
import { delaysBeside } from "./scale/fairness.ts";
import { EVERY_MS, type Fleet, type Shape, withFleet } from "./scale/fleet.ts";
import { billOf, combined, type Usage } from "./scale/prices.ts";
import { LOOPBACK } from "./scale/site.ts";
import { expectCount, type Figures, printTable } from "./tools/measure.ts";

const DAY_MS = 86_400_000;
const MONTH = { minutes: 43_200, hours: 720 };
/** Few, so that the functions do not wait for a core that they would have to themselves. */
const AT_ONCE = 3;
/** Lambda keeps up to five long polls of 20 seconds open on an empty queue. */
const POLLS_A_MINUTE = 15;

const SHAPES: Record<string, Shape> = {
  "1,000 on 100": { targets: 1000, hosts: 100 },
  "1,000 on 1,000": { targets: 1000, hosts: 1000 },
  "10,000 on 1,000": { targets: 10_000, hosts: 1000 },
  "1,000 on 30": { targets: 1000, hosts: 30 },
};

const sumOf = (calls: Record<string, number>): number => Object.values(calls).reduce((sum, count) => sum + count, 0);

/** What some work used. No function may log an error or be denied a call. */
async function metered({ meter, stack }: Fleet, work: () => Promise<unknown>) {
  meter.reset();
  await work();
  const faults = [...meter.lines.filter(({ level }) => level !== "INFO"), ...stack.denied];
  if (faults.length) throw new Error(`The stack failed: ${JSON.stringify(faults[0])}`);
  return { ...meter };
}

/** Ticks until nothing is due, so that the alerts are delivered too. */
async function round(fleet: Fleet, targets: number) {
  const { stack, site } = fleet;
  stack.advance(EVERY_MS);
  site.begin(1);
  const used = await metered(fleet, async () => {
    while ((await stack.invoke("Dispatch")).result.queued) {
      await stack.work("Check", { concurrency: AT_ONCE });
      stack.advance(60_000);
    }
  });
  const checks = used.lines.filter(({ event }) => event === "check");
  expectCount("checks", checks.length, targets);
  expectCount("changes", checks.filter(({ changed }) => changed).length, site.state.changed);
  return used;
}

/** The second of two calls, since the first starts the function or does the day's work. */
async function idle(fleet: Fleet, part: string) {
  await fleet.stack.invoke(part);
  fleet.stack.advance(60_000);
  return metered(fleet, () => fleet.stack.invoke(part));
}

async function measure(fleet: Fleet, { targets }: Shape) {
  const checks = await round(fleet, targets);
  const tick = await idle(fleet, "Dispatch");
  fleet.stack.advance(DAY_MS - (fleet.stack.world.clock.nowMs() % DAY_MS) + 60_000);
  const day = await metered(fleet, () => fleet.stack.invoke("Export"));
  const hour = await idle(fleet, "Export");
  const perCheck = combined([checks.usage, 1 / targets], [day.usage, EVERY_MS / DAY_MS / targets]);
  const calls = {
    ...Object.fromEntries(Object.entries(checks.calls).map(([name, count]) => [name, count / targets])),
    "All calls": sumOf(checks.calls) / targets,
    "CPU ms": checks.cpuMs / targets,
    "Calls of an idle tick": sumOf(tick.calls),
    Load: loadavg()[0] ?? 0,
  };
  return { calls, perCheck, idleMonth: combined([tick.usage, MONTH.minutes], [hour.usage, MONTH.hours]) };
}

/** What the template costs by the month, whatever is called. */
function standing(assembly: Assembly): Usage {
  const template = new Template(assembly.template);
  const alarmed = template.all("CloudWatch::Alarm").flatMap(({ Metrics = [{ MetricStat: true }] }) => Metrics);
  return {
    "Alarmed metrics, a month": alarmed.filter(({ MetricStat }) => MetricStat).length,
    "Dashboards, a month": template.all("CloudWatch::Dashboard").length,
    "SQS requests": template.all("Lambda::EventSourceMapping").length * POLLS_A_MINUTE * MONTH.minutes,
  };
}

function printColumns(title: string, columns: [string, Figures][]): void {
  const lines = [...new Set(columns.flatMap(([, figures]) => Object.keys(figures)))];
  const rowOf = (line: string): Figures =>
    Object.fromEntries(columns.map(([name, figures]) => [name, figures[line] ?? 0]));
  if (lines.length) printTable(title, Object.fromEntries(lines.map((line) => [line, rowOf(line)])));
}

const isWanted = (name: string): boolean => !process.argv[2] || process.argv.slice(2).includes(name);
const assembly = await synthesise({ stack: "bench", allowPrivate: LOOPBACK });
try {
  const results: [string, Awaited<ReturnType<typeof measure>>][] = [];
  for (const [name, shape] of Object.entries(SHAPES))
    if (isWanted(name)) results.push([name, await withFleet(assembly, shape, (fleet) => measure(fleet, shape))]);
  const print = (title: string, figures: (result: (typeof results)[number][1]) => Figures): void =>
    printColumns(
      title,
      results.map(([name, result]) => [name, figures(result)]),
    );
  print("Calls for each check, of so many targets on so many hosts", ({ calls }) => calls);
  print("Billed for each check, with its share of the daily export", ({ perCheck }) => perCheck);
  print("Dollars for a million checks", ({ perCheck }) => billOf(combined([perCheck, 1e6])));
  print("Dollars for an idle month", ({ idleMonth }) => billOf(combined([idleMonth, 1], [standing(assembly), 1])));
  if (isWanted("fairness"))
    printTable("The wait of 30 other hosts", {
      "beside 1 due page": await delaysBeside(assembly, 1),
      "beside 10,000": await delaysBeside(assembly, 10_000),
    });
} finally {
  assembly.remove();
}
