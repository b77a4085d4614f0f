import { addWatch, validated } from "../../shared/pipeline/add.ts";
import { isHealthy } from "../../shared/pipeline/records.ts";
import { describeSchedule } from "../../shared/pipeline/scheduling/schedule.ts";
import { counted } from "../../shared/words.ts";
import { cookieImport } from "../access.ts";
import { readInput } from "../files.ts";
import type { StoreOptions, TeachingOptions } from "../options.ts";
import { print, printProse, progress, say } from "../print/terminal.ts";
import { preview } from "../print/wrapper.ts";
import { type SettingsOptions, settingsFrom } from "../settings.ts";
import { teachingFrom } from "../teaching.ts";
import { withWorld } from "../world.ts";

interface AddOptions extends TeachingOptions, SettingsOptions, StoreOptions {
  urls?: string;
  key?: string[];
}

export async function add(name: string, urls: string[], options: AddOptions): Promise<void> {
  const request = validated({
    name,
    urls: [...urls, ...(await addressesIn(options.urls))],
    teaching: await teachingFrom(options),
    key: options.key,
    settings: settingsFrom(options),
    prepare: await cookieImport(options),
  });
  const { watch, wrapper, extractions, summary, unread, pages, warning } = await withWorld(options, (world) =>
    addWatch(world, request, progress),
  );
  print(preview(wrapper, extractions));
  const where = pages > 1 ? ` on ${pages} pages` : "";
  printProse(
    `\nWatching "${watch.name}" ${describeSchedule(watch.schedule)}: ${counted(summary.rows, "row")}${where}, told apart by ${watch.key.join(" and ")}.`,
  );
  if (unread) say(`The other ${counted(unread, "page")} will be read at the first check.`);
  if (summary.reason) say(summary.reason);
  if (warning) say(warning);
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
