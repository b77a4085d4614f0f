import { deliverPending } from "../../shared/app/alerts.ts";
import { foldedName } from "../../shared/app/basics.ts";
import { InputError } from "../../shared/app/errors.ts";
import {
  isFailureHeard,
  type ListedExport,
  listExports,
  pauseExport,
  removeExport,
  runExport,
  setExport,
  type TypedExport,
} from "../../shared/app/scheduled-exports.ts";
import type { FormatOptions, StoreOptions } from "../input/options.ts";
import { untilStopped } from "../input/stop-signal.ts";
import { withWorld } from "../input/world.ts";
import { sayAttempt } from "../print/deliveries.ts";
import { describeExport } from "../print/exports.ts";
import { printRecords } from "../print/records.ts";
import { localTime, print, printProse, say } from "../print/terminal.ts";

const VERBS = { added: "Added", changed: "Replaced", unchanged: "Nothing differs in" };

export function add(name: string, options: TypedExport & StoreOptions): Promise<void> {
  const { watch, tag, all, stack } = options;
  if ([watch !== undefined, tag, all].filter(Boolean).length !== 1)
    throw new InputError("Give one of --watch, --tag and --all.");
  return withWorld(options, async (world) => {
    const change = await setExport(world, name, options);
    const { choices, nextMs } = (await listExports(world)).find((one) => one.name === foldedName(name)) as ListedExport;
    const next = nextMs ? `It next runs at ${localTime(nextMs)}.` : "It is paused.";
    print(`${VERBS[change]} "${name}": ${contentOf(choices)}, to ${choices.out}. ${next}`);
    const running = stack ? "" : 'It is written while "wrapwatch run" or "wrapwatch serve" is running. ';
    say(`${running}"wrapwatch exports run ${name}" tries it now.`);
    if (!(await isFailureHeard(world)))
      say(
        'Only "wrapwatch status" will show if it fails. To be told, run "wrapwatch notify add NAME ADDRESS --default".',
      );
  });
}

function contentOf({ watch, tag, changes, prices, partitioned, since, until }: TypedExport): string {
  const data = partitioned ? "tables" : changes ? "changes" : prices ? "prices" : "rows";
  const period = [since && ` since ${since}`, until && ` until ${until}`].filter(Boolean).join("");
  return `${data} of ${watch ?? (tag ? `tag ${tag.join(", ")}` : "every watch")}${period}`;
}

const cellsOf = ({ name, choices, paused, nextMs, lastWrittenMs, error }: ListedExport): string[] => [
  name,
  paused ? "paused" : error ? "failing" : lastWrittenMs ? "ok" : "new",
  contentOf(choices),
  choices.out,
  `${choices.cron} (${choices.timezone})`,
  localTime(lastWrittenMs) || "never",
  localTime(nextMs),
];

export async function list(options: FormatOptions & StoreOptions): Promise<void> {
  const listed = await withWorld({ ...options, onlyReads: true }, listExports);
  const header = ["name", "status", "holds", "to", "schedule", "written", "next"];
  await printRecords(listed, options.format, { table: { header, cells: cellsOf } });
  if (options.format !== "table") return;
  if (!listed.length) say('No export is scheduled. Add one with "wrapwatch exports add".');
  for (const { name, error } of listed) if (error) printProse(`"${name}" failed. ${error}`);
}

export const run = (name: string, options: StoreOptions & { force?: boolean }): Promise<void> =>
  withWorld(options, (world) =>
    untilStopped(async (signal) => {
      const outcome = await runExport(world, name, { force: options.force, signal });
      (outcome.error ? say : print)(describeExport(outcome));
      if (outcome.error) process.exitCode = 1;
      await deliverPending(world, { onAttempt: sayAttempt });
    }),
  );

export async function pause(name: string, options: StoreOptions): Promise<void> {
  await withWorld(options, (world) => pauseExport(world, name, true));
  print(`Paused the export "${name}".`);
}

export async function resume(name: string, options: StoreOptions): Promise<void> {
  await withWorld(options, (world) => pauseExport(world, name, false));
  print(`Resumed the export "${name}".`);
}

export async function remove(name: string, options: StoreOptions): Promise<void> {
  await withWorld(options, (world) => removeExport(world, name));
  print(`Removed the export "${name}". Its files stay.`);
}
