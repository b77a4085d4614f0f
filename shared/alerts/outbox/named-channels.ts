import { InputError } from "../../errors.ts";
import { sha256 } from "../../hash.ts";
import type { Watch } from "../../model/watch.ts";
import type { Address } from "../../ports/storage.ts";
import type { World } from "../../ports/world.ts";
import { read } from "../../store/table.ts";
import { foldedName, NAME_FORM } from "../../text.ts";
import { describeChannel } from "../channels/address.ts";

export type Digest = { every: "hourly" } | { every: "daily" /** As in `08:00`. */; at: string; timeZone: string };

export interface NamedChannel {
  /** In lower case. */
  name: string;
  address: string;
  /** It hears of every watch's health, and of the rules of a watch that names no channel. */
  isDefault: boolean;
  /** It hears of every watch, or of those with one of these tags, as if they named it. */
  all: boolean;
  tags: string[];
  digest?: Digest | undefined;
}

/** One record holds them all, so that a check finds its listeners with one read. */
export interface Directory {
  format: typeof CHANNELS_FORMAT;
  channels: NamedChannel[];
}

export const CHANNELS_FORMAT = 1;
export const DIRECTORY: Address = { partition: "channels", id: "named" };

/** Wherever a channel is given, it is by its name or by its address. */
export const isChannelName = (channel: string): boolean => NAME_FORM.test(channel);

export const canonical = (channel: string): string => (isChannelName(channel) ? foldedName(channel) : channel);

/** Safe to show. */
export const labelOf = (channel: string): string => (isChannelName(channel) ? channel : describeChannel(channel));

export const idOfChannel = (channel: string): string => sha256(canonical(channel)).slice(0, 16);

export function channelsIn(directory: Directory | undefined): NamedChannel[] {
  if (directory && directory.format > CHANNELS_FORMAT)
    throw new InputError("The channels were stored by a newer wrapwatch. Upgrade this one to use them.");
  return directory?.channels ?? [];
}

export async function namedChannels({ table }: World): Promise<NamedChannel[]> {
  return channelsIn((await read<Directory>(table, DIRECTORY))?.data);
}

/** Undefined for a name that no channel has. */
export function resolved(channel: string, named: NamedChannel[]): Pick<NamedChannel, "address" | "digest"> | undefined {
  return isChannelName(channel) ? named.find(({ name }) => name === canonical(channel)) : { address: channel };
}

export const noSuchChannel = (name: string): InputError =>
  new InputError(`There is no channel named "${name}".`, { remedy: { do: "add-channel", channel: name } });

/** The channels that hear of a watch's rows or of its health, each address once. */
export async function listenersOf(
  world: World,
  watch: Pick<Watch, "settings">,
  of: "rows" | "health",
): Promise<string[]> {
  const named = await namedChannels(world);
  const namesOf = (isMeant: (channel: NamedChannel) => boolean): string[] =>
    named.filter(isMeant).map(({ name }) => name);
  const { notify, when, tags: ownTags } = watch.settings;
  const own = notify.map(canonical);
  const following = namesOf(({ all, tags }) => all || tags.some((tag) => ownTags.includes(tag)));
  const usesDefaults = of === "health" || (!own.length && when.length > 0);
  const defaults = usesDefaults ? [...namesOf(({ isDefault }) => isDefault), ...(world.defaultChannels ?? [])] : [];
  const distinct = new Map<string, string>();
  for (const channel of [...own, ...following, ...defaults]) {
    const { address = channel, digest } = resolved(channel, named) ?? {};
    const key = JSON.stringify([address, of === "rows" && digest]);
    if (!distinct.has(key)) distinct.set(key, channel);
  }
  return [...distinct.values()];
}
