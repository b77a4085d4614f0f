import { counted, parseDuration, roughly, type World } from "../../shared/app/basics.ts";
import { InputError } from "../../shared/app/errors.ts";
import { type StoreStatus, statusOf } from "../../shared/app/operations.ts";
import type { StoreOptions } from "../input/options.ts";
import { withWorld } from "../input/world.ts";
import { table } from "../print/table.ts";
import { jsonLine, localTime, print, printProse, say, write } from "../print/terminal.ts";
import { textOfReasons } from "../wording/command-line.ts";

interface Options extends StoreOptions {
  maxLag?: string;
  everyHost?: boolean;
  redrive?: boolean;
  probe?: boolean;
  json?: boolean;
}

const CAUSES = { asked: "it asked us to wait", failing: "it kept failing" };

export async function status(options: Options): Promise<void> {
  if (options.probe) return (await import("./probe.ts")).probeStack(options);
  const maxLagMs = options.maxLag === undefined ? undefined : parseDuration(options.maxLag, "maxLag");
  const found = await withWorld(options, async (world) => {
    if (options.redrive) await redrive(world);
    return statusOf(world, { maxLagMs, everyHost: options.everyHost });
  });
  process.exitCode = found.problems.length ? 1 : 0;
  const problems = found.problems.map((problem) => textOfReasons(problem));
  if (options.json) return write(jsonLine({ ok: !problems.length, ...found, problems }));
  printFigures(found);
  printTables(found);
  print();
  for (const problem of problems) printProse(problem);
  if (!found.problems.length) printProse(allClear(found));
}

/** A failing watch is none of this command's problems, so it must not seem to vouch for the watches. */
function allClear({ scheduler, queues }: StoreStatus): string {
  const isIdle = scheduler.state !== "running" && !queues;
  const start = isIdle ? ' No scheduler runs: "wrapwatch run" starts one.' : "";
  return `No check or alert is late.${start} "wrapwatch list" shows whether each watch is healthy.`;
}

async function redrive({ queues }: World): Promise<void> {
  if (!queues) throw new InputError("Only a stack has dead letters. Name it with --stack.");
  const { sentBack, dropped } = await queues.redrive();
  say(`Sent ${counted(sentBack, "dead letter")} back. The counts may take a minute to show it.`);
  if (dropped) say(`Dropped ${counted(dropped, "failed run")} of a schedule, whose work the next run does.`);
}

function printFigures({ scheduler, backlog, resting, alerts, exports, queues }: StoreStatus): void {
  const line = (label: string, text: string): void => print(label.padEnd(12) + text);
  const seen = scheduler.lastSeenMs === null ? "" : `, last seen ${localTime(scheduler.lastSeenMs)}`;
  const least = backlog.isPartial ? "at least " : "";
  const due = `${least}${counted(backlog.pages, "page")} due on ${counted(backlog.hosts, "host")}`;
  const among = resting.isPartial ? " among the next to wake; --every-host looks at all" : "";
  line(queues ? "Dispatcher" : "Scheduler", scheduler.state === "unknown" ? "not seen yet" : scheduler.state + seen);
  line("Backlog", backlog.pages ? due : "nothing is due");
  line("Lag", backlog.pages ? `${least}${roughly(backlog.lagMs)}` : "none");
  line("Resting", counted(resting.hosts.length, "host") + among);
  line("Alerts", `${alerts.waiting} waiting, ${alerts.failed} given up`);
  if (exports.length)
    line("Exports", `${exports.length} scheduled, ${exports.filter(({ error }) => error).length} failing`);
}

function printTables({ resting, queues }: StoreStatus): void {
  const rests = resting.hosts.map(({ host, untilMs, cause }) => [host, localTime(untilMs), CAUSES[cause]]);
  if (rests.length) print(`\n${table(["resting host", "until", "because"], rests)}`);
  const depths = queues?.map((one) => [one.name, one.waiting ?? "", one.inFlight ?? "", one.deadLetters].map(String));
  if (depths) print(`\n${table(["queue", "waiting", "in flight", "dead letters"], depths)}`);
}
