import { namedChannels } from "../alerts/outbox/named-channels.ts";
import { isHealthy } from "../model/check.ts";
import { chosenSettings } from "../model/typed-settings.ts";
import type { World } from "../ports/world.ts";
import { byKey, watchFileText } from "../watch-file/print.ts";
import { channelEntry } from "./filed-channels.ts";
import { listWatches, type Overview } from "./history.ts";
import { restateWatch } from "./restate.ts";

export interface WrittenFile {
  text: string;
  /** The files that it names, by their paths from its folder. */
  files: Map<string, string>;
  /** What would keep something from being created from it. */
  warnings: string[];
}

/** All that is stored, as a watch file. */
export async function writeWatchFile(world: World): Promise<WrittenFile> {
  const watches: object[] = [];
  const warnings: string[] = [];
  for await (const overview of listWatches(world)) watches.push(await entryOf(world, overview, warnings));
  const channels = (await namedChannels(world)).map(channelEntry);
  const text = watchFileText({ channels: channels.length ? channels : undefined, watches });
  return { text, files: new Map(), warnings };
}

async function entryOf(world: World, overview: Overview, warnings: string[]): Promise<object> {
  const { watch, summary } = overview;
  const { teaching, urls, key, isPartial } = await restateWatch(world, overview);
  const { kind, select, exclude, types = {}, examples } = teaching;
  const warn = (fact: string): number => warnings.push(`"${watch.name}": ${fact}`);
  if (examples && (!summary.rows || !isHealthy(summary.status)))
    warn("its last check gave no rows, so its examples may be out of date.");
  for (const name of Object.keys(types).filter((field) => !examples?.some((example) => example[field])))
    warn(
      `no example has a value for "${name}" now. To create the watch elsewhere, add one that has, or delete the field.`,
    );
  if (isPartial) warn('the file does not hold what was struck out with "teach --not".');
  return {
    name: watch.name,
    url: urls.length > 1 ? urls : urls[0],
    "learn-from": summary.rows ? undefined : watch.learnedFrom,
    kind,
    select,
    exclude,
    key,
    type: teaching.types,
    ...byKey(chosenSettings(watch.settings)),
    paused: watch.paused || undefined,
    examples,
  };
}
