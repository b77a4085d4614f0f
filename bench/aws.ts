// The bill of a stack: its bundled handlers run on stand-ins, and every call is counted. `aws [SHAPE...] [fairness]`
// Each shape is one watch through a whole day, with its export and sweep, after a round that warms the functions.
// - The schedule ticks every minute. A tick that would find nothing is not run, and counts in the idle month.
// - The index shows no write until the invocation that made it has ended.
// - Pages have 104 kB and come in 200 ms, a second apart. Every body differs, and 2% of the checks find a change.
// - Lambda's time is modelled in scale/meter.ts, as processor time and waits.
// - Batches are full. Ten hosts share their pauses, so one that is due alone pays up to ten times as much for Lambda.
// - Not counted: alerts, rendering, cold starts, data sent to sites, and the write for an answer that changes a cookie.
//
// On paper, ten million checks a day of the first shape are 116 a second. They take 18 invocations at once, about 140
// hosts at work, and 430 write and 620 read units a second, where a new table has 4,000 and 12,000. So the first quota
// that they meet is Lambda's concurrency.
import { DAY_MS } from "../shared/time.ts";
import { type Assembly, synthesise } from "../test/support/stack/synth.ts";
import { Template } from "../test/support/stack/template.ts";
import { type Day, liveDay } from "./scale/day.ts";
import { delaysBeside } from "./scale/fairness.ts";
import { EVERY_MS, type Shape, withFleet } from "./scale/fleet.ts";
import { billOf, combined, type Usage } from "./scale/prices.ts";
import { LOOPBACK } from "./scale/site.ts";
import { type Figures, printTable } from "./tools/measure.ts";

const MONTH = { minutes: 43_200, hours: 720 };
/** Lambda keeps up to five long polls of 20 seconds open on an empty queue. */
const POLLS_A_MINUTE = 15;

/** Each fills its batches, and has one change in fifty checks. */
const SHAPES: Record<string, Shape> = {
  "ten-pages": { targets: 100, hosts: 10, everyMs: EVERY_MS },
  "ten-pages-tokens": { targets: 100, hosts: 10, everyMs: EVERY_MS, noise: "tokens" },
  "one-page": { targets: 50, hosts: 50, everyMs: EVERY_MS },
  "one-page-daily": { targets: 50, hosts: 50, everyMs: DAY_MS },
};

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
  const days: [string, Day][] = [];
  for (const [name, shape] of Object.entries(SHAPES))
    if (isWanted(name)) days.push([name, await withFleet(assembly, shape, (fleet) => liveDay(fleet, shape))]);
  const print = (title: string, figures: (day: Day) => Figures): void =>
    printColumns(
      title,
      days.map(([name, day]) => [name, figures(day)]),
    );
  print("A day", ({ checks, visits, ticks, calls, cpuMs }) => ({
    Checks: checks,
    "Visits to hosts": visits,
    "Ticks run, of 1,440": ticks,
    "Calls for each check": calls / checks,
    "CPU ms for each check": cpuMs / checks,
  }));
  print("Billed for each check", ({ work, checks }) => combined([work, 1 / checks]));
  print("Dollars for a million checks", ({ work, checks }) => billOf(combined([work, 1e6 / checks])));
  print("Dollars for an idle month", ({ idleTick, idleHour }) =>
    billOf(combined([idleTick, MONTH.minutes], [idleHour, MONTH.hours], [standing(assembly), 1])),
  );
  if (isWanted("fairness"))
    printTable("The wait of 30 other hosts", {
      "beside 1 due page": await delaysBeside(assembly, 1),
      "beside 10,000": await delaysBeside(assembly, 10_000),
    });
} finally {
  assembly.remove();
}
