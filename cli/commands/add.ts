import { InputError } from "../../shared/errors.ts";
import { addWatch, validated } from "../../shared/pipeline/add.ts";
import { isHealthy } from "../../shared/pipeline/records.ts";
import { cronSchedule, describeSchedule, everySchedule, type Schedule } from "../../shared/pipeline/schedule.ts";
import { counted } from "../../shared/words.ts";
import { delayMsOf } from "../fetching.ts";
import { readInput } from "../files.ts";
import type { FetchOptions, StoreOptions, TeachingOptions } from "../options.ts";
import { print, printProse, progress, say } from "../print/terminal.ts";
import { preview } from "../print/wrapper.ts";
import { teachingFrom } from "../teaching.ts";
import { withWorld } from "../world.ts";

interface AddOptions extends TeachingOptions, FetchOptions, StoreOptions {
  urls?: string;
  key?: string[];
  every: string;
  cron?: string;
  timezone?: string;
  maxPages?: number;
}

export async function add(name: string, urls: string[], options: AddOptions): Promise<void> {
  if ((options.maxPages ?? 1) > 1)
    throw new InputError(
      "Links to next pages are not followed, so --max-pages can only be 1. Give each page's address instead.",
    );
  const request = validated({
    name,
    urls: [...urls, ...(await addressesIn(options.urls))],
    teaching: await teachingFrom(options),
    key: options.key,
    schedule: scheduleOf(options),
    delayMs: delayMsOf(options.delay),
    ignoreRobots: !!options.ignoreRobots,
  });
  const { watch, wrapper, extractions, summary, unread } = await withWorld(options, (world) =>
    addWatch(world, request, progress),
  );
  print(preview(wrapper, extractions));
  const pages = watch.targetCount > 1 ? ` on ${watch.targetCount - unread} pages` : "";
  printProse(
    `\nWatching "${watch.name}" ${describeSchedule(watch.schedule)}: ${counted(summary.rows, "row")}${pages}, told apart by ${watch.key.join(" and ")}.`,
  );
  if (unread) say(`The other ${counted(unread, "page")} will be read at the first check.`);
  if (!isHealthy(summary.status)) say(summary.reason ?? "");
  say(
    options.stack
      ? "The stack will check it on that schedule."
      : `"wrapwatch run" keeps to the schedule; "wrapwatch check ${watch.name}" checks now.`,
  );
  process.exitCode = isHealthy(summary.status) ? 0 : 1;
}

async function addressesIn(file: string | undefined): Promise<string[]> {
  return file ? (await import("../../shared/examples/addresses.ts")).readAddresses(await readInput(file), file) : [];
}

function scheduleOf({ every, cron, timezone }: AddOptions): Schedule {
  if (cron !== undefined) return cronSchedule(cron, timezone ?? Intl.DateTimeFormat().resolvedOptions().timeZone);
  if (timezone !== undefined) throw new InputError("--timezone goes with --cron. An interval needs none.");
  return everySchedule(every);
}
