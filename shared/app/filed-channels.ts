import { checkChannel, describeChannel } from "../alerts/channels/address.ts";
import { canonical, type NamedChannel, namedChannels } from "../alerts/outbox/named-channels.ts";
import { checkAddress } from "../alerts/validate.ts";
import type { World } from "../ports/world.ts";
import { CATALOG } from "../store/catalog.ts";
import { CHANNEL } from "../watch-file/keys.ts";
import type { Planner } from "../watch-file/plan.ts";
import { type Reading, Section } from "../watch-file/section.ts";
import type { Tree } from "../watch-file/yaml.ts";
import {
  channelsOfCatalog,
  checkChannelCount,
  checkChannelName,
  listChannels,
  newChannel,
  putChannel,
  removeChannel,
  THE_CATALOGUE,
} from "./channels.ts";
import { changedLines, type Shown } from "./edit-lines.ts";
import type { WatchFile } from "./read-watch-file.ts";

// The named channels of a watch file: how they are read, planned and written.

export interface FiledChannel {
  channel: NamedChannel;
  line: number;
}

export async function readFiledChannel(reading: Reading, tree: Tree): Promise<FiledChannel | undefined> {
  const item = new Section(reading, CHANNEL, tree);
  const { name, address, default: isDefault, all, tag: tags, digest, at, timezone: timeZone } = item.values;
  item.require("channel", "name", "address");
  if (name) await item.attempt("name", () => checkChannelName(name));
  if (address) await item.attempt("address", () => checkChannel(address));
  if (!name || !item.isSound) return undefined;
  const choices = { address, isDefault, all, tags, digest, at, timeZone };
  const channel = await item.attempt(item.line, () => newChannel(name, choices));
  return channel && { channel, line: item.line };
}

export function channelEntry({ name, address, isDefault, all, tags, digest }: NamedChannel): Shown {
  const { at, timeZone: timezone } = digest?.every === "daily" ? digest : { at: undefined, timeZone: undefined };
  const hears = { default: isDefault || undefined, all: all || undefined, tag: tags.length ? tags : undefined };
  return { name, address, ...hears, digest: digest?.every, at, timezone };
}

/** An address is told without its options, as it is wherever else it is shown. */
function linesOf(old: NamedChannel | undefined, channel: NamedChannel): string[] {
  const shown = (one: NamedChannel): Shown => ({
    ...channelEntry(one),
    name: undefined,
    address: describeChannel(one.address),
  });
  const hasOtherOptions = old && old.address !== channel.address && shown(old).address === shown(channel).address;
  return [...(hasOtherOptions ? ["address: other options"] : []), ...changedLines(old && shown(old), shown(channel))];
}

export async function planChannels(world: World, { channels = [] }: WatchFile, planner: Planner): Promise<void> {
  const stored = new Map((await namedChannels(world)).map((one) => [one.name, one]));
  let count = stored.size;
  for (const { channel, line } of channels)
    await planner.add({ kind: "channel", name: channel.name, line }, async () => {
      const old = stored.get(channel.name);
      const details = linesOf(old, channel);
      if (!details.length) return { action: "unchanged" };
      if (!old) checkChannelCount(count++);
      if (old?.address !== channel.address) await checkAddress(world, channel.address);
      return { action: old ? "update" : "create", details, run: async () => void (await putChannel(world, channel)) };
    });
}

/** Of these channels, those that the file names, and so will exist by the time that they are needed. */
export function channelsComing({ channels = [] }: WatchFile, wanted: string[]): string[] {
  return wanted.filter((one) => channels.some(({ channel }) => channel.name === canonical(one)));
}

/** It comes last, since a channel can go only when nothing names it. */
export async function planOtherChannels(world: World, file: WatchFile, planner: Planner): Promise<void> {
  if (!file.channels) return;
  for (const { name, watches } of await listChannels(world)) {
    if (name === null || channelsComing(file, [name]).length) continue;
    planner.addOther("channel", name, () => removeChannel(world, name));
    for (const { user, line } of planner.prunes ? usersAfter(file, planner, name, watches) : [])
      planner.mistakes.push({
        line,
        message: `${user} names the channel "${name}", which would be removed. Add it under "channels:".`,
      });
  }
}

/** Those that name a channel in the file, and those that name it now and are left as they are. */
function usersAfter(
  { watches = [], catalog }: WatchFile,
  planner: Planner,
  channel: string,
  usersNow: string[],
): { user: string; line?: number }[] {
  const filed = watches.map(({ name, line, settings }) => ({ user: name, line, notify: settings.notify }));
  if (catalog) filed.push({ user: THE_CATALOGUE, line: catalog.line, notify: channelsOfCatalog(catalog.choices) });
  const isLeft = (user: string): boolean => {
    const action = user === THE_CATALOGUE ? planner.actionOn("catalog", CATALOG) : planner.actionOn("watch", user);
    return action === undefined && !filed.some((one) => canonical(one.user) === canonical(user));
  };
  return [
    ...filed.filter(({ notify }) => notify.map(canonical).includes(channel)),
    ...usersNow.filter(isLeft).map((user) => ({ user })),
  ];
}
