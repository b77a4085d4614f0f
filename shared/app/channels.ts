import { randomUUID } from "node:crypto";
import { describeChannel } from "../alerts/channels/address.ts";
import { testMessage } from "../alerts/messages/compose.ts";
import { nextDigestMs, withDue } from "../alerts/outbox/batches.ts";
import {
  CHANNELS_FORMAT,
  canonical,
  channelsIn,
  DIRECTORY,
  type Digest,
  type Directory,
  idOfChannel,
  isChannelName,
  listenersOf,
  type NamedChannel,
  namedChannels,
  noSuchChannel,
  resolved,
} from "../alerts/outbox/named-channels.ts";
import { type AlertBatch, CHANNEL_STATES, type ChannelState, DIGESTS, hostOfChannel } from "../alerts/outbox/outbox.ts";
import { checkAddress } from "../alerts/validate.ts";
import { InputError, NameTakenError, NotFoundError, OptionError } from "../errors.ts";
import type { Catalog } from "../model/catalog.ts";
import { timeOfDay } from "../model/schedule.ts";
import { checkedTag, checkTimeZone } from "../model/settings.ts";
import type { Delivery } from "../ports/courier.ts";
import type { World } from "../ports/world.ts";
import { readCatalog } from "../store/catalog.ts";
import { wakeHost } from "../store/hosts.ts";
import { update } from "../store/table.ts";
import { eachWatch } from "../store/watches.ts";
import { collect } from "../streams.ts";
import { isoOf } from "../time.ts";

/** What is left out stays as it is. False takes a choice away. */
export interface ChannelChoices {
  address?: string | undefined;
  isDefault?: boolean | undefined;
  all?: boolean | undefined;
  tags?: string[] | undefined;
  digest?: Digest["every"] | false | undefined;
  at?: string | undefined;
  timeZone?: string | undefined;
}

/** A channel in use, with an address that is safe to show. */
export interface ListedChannel extends Omit<NamedChannel, "name"> {
  name: string | null;
  /** The watches that name it. */
  watches: string[];
}

const MOST_NAMED = 200;

export function checkChannelName(name: string): void {
  if (!isChannelName(name))
    throw new InputError(
      "A channel's name comes first, and has up to 64 letters, digits, dots, dashes and underscores.",
    );
}

/** Refuses one more beside `count` others. */
export function checkChannelCount(count: number): void {
  if (count >= MOST_NAMED) throw new InputError(`There can be ${MOST_NAMED} named channels. Remove one first.`);
}

/** What is not chosen has its default. */
export const newChannel = (name: string, choices: ChannelChoices = {}): NamedChannel =>
  withChoices({ name: canonical(name), address: "", isDefault: false, all: false, tags: [] }, choices);

export async function addChannel(world: World, name: string, choices: ChannelChoices): Promise<NamedChannel> {
  checkChannelName(name);
  return store(world, name, choices, (old, count) => {
    if (old)
      throw new NameTakenError(`There is already a channel "${name}".`, {
        remedy: { do: "edit-channel", channel: name },
      });
    checkChannelCount(count);
    return newChannel(name);
  });
}

/** Adds a channel, or replaces the one of its name. */
export function putChannel(world: World, channel: NamedChannel): Promise<NamedChannel> {
  return store(world, channel.name, {}, (old, count) => {
    if (!old) checkChannelCount(count);
    return channel;
  });
}

export function editChannel(world: World, name: string, choices: ChannelChoices): Promise<NamedChannel> {
  return store(world, name, choices, (old) => old ?? refuse(name));
}

function refuse(name: string): never {
  if (!isChannelName(name)) throw new InputError("Give the channel's name, not its address.");
  const { message, remedy } = noSuchChannel(name);
  throw new NotFoundError(message, { remedy });
}

async function store(
  world: World,
  name: string,
  choices: ChannelChoices,
  baseOf: (old: NamedChannel | undefined, count: number) => NamedChannel,
): Promise<NamedChannel> {
  if (choices.address !== undefined) await checkAddress(world, choices.address);
  const isIt = (one: NamedChannel): boolean => one.name === canonical(name);
  const channels = await change(world, (old) => [
    ...old.filter((one) => !isIt(one)),
    withChoices(baseOf(old.find(isIt), old.length), choices),
  ]);
  const channel = channels.find(isIt) as NamedChannel;
  await retime(world, channel);
  return channel;
}

async function change(world: World, edit: (channels: NamedChannel[]) => NamedChannel[]): Promise<NamedChannel[]> {
  const item = await update<Directory>(world.table, DIRECTORY, (old) => ({
    data: { format: CHANNELS_FORMAT, channels: edit(channelsIn(old)).sort((a, b) => a.name.localeCompare(b.name)) },
  }));
  return channelsIn(item?.data);
}

function withChoices(old: NamedChannel, choices: ChannelChoices): NamedChannel {
  const { address = old.address, isDefault = old.isDefault, all = old.all, tags = old.tags } = choices;
  const digest = digestOf(old.digest, choices);
  return { name: old.name, address, isDefault, all, tags: [...new Set(tags.map(checkedTag))], digest };
}

function digestOf(
  old: Digest | undefined,
  { digest: every = old?.every, ...given }: ChannelChoices,
): Digest | undefined {
  if (every !== "daily") {
    if (given.at || given.timeZone)
      throw new OptionError(given.at ? "at" : "timezone", "goes only with a daily digest.");
    return every ? { every } : undefined;
  }
  const usual =
    old?.every === "daily" ? old : { at: "08:00", timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone };
  const { at = usual.at, timeZone = usual.timeZone } = given;
  checkTimeZone(timeZone);
  return { every, at: timeOfDay(at), timeZone };
}

/** What is waiting goes by the new choices, and does not sit out a pause that the old address earned. */
async function retime(world: World, { name, digest }: NamedChannel): Promise<void> {
  const [id, nowMs] = [idOfChannel(name), world.clock.nowMs()];
  const opensAtMs = digest ? nextDigestMs(digest, nowMs) : nowMs;
  await update<AlertBatch>(world.table, { partition: DIGESTS, id }, (batch) =>
    batch?.gathering && batch.opensAtMs > nowMs ? withDue(id, { ...batch, opensAtMs }) : undefined,
  );
  const used = await update<ChannelState>(
    world.table,
    { partition: CHANNEL_STATES, id },
    (old) => old && { data: { channel: name } },
  );
  if (used) await wakeHost(world, hostOfChannel(id), nowMs);
}

/** Gives the channel as it was. */
export async function removeChannel(world: World, name: string): Promise<NamedChannel> {
  const { watches } = (await listChannels(world)).find((one) => one.name === canonical(name)) ?? refuse(name);
  if (watches.length)
    throw new InputError(`The channel "${name}" is named by ${watches.slice(0, 5).join(", ")}.`, {
      remedy: { do: "drop-channel", watch: watches[0] as string },
    });
  const removed = (await namedChannels(world)).find((one) => one.name === canonical(name)) ?? refuse(name);
  await change(world, (channels) => channels.filter((one) => one.name !== canonical(name)));
  return removed;
}

export function restoreChannel(world: World, { name, digest, ...choices }: NamedChannel): Promise<NamedChannel> {
  const { every, ...timed } = digest ?? {};
  return addChannel(world, name, { ...choices, ...timed, digest: every });
}

/** The watches whose rules would reach nobody without this channel. */
export async function watchesHeardOnlyBy(world: World, name: string): Promise<string[]> {
  const names: string[] = [];
  for await (const watch of eachWatch(world)) {
    const [first, second] = await listenersOf(world, watch, "rows");
    if (first === canonical(name) && !second) names.push(watch.name);
  }
  return names;
}

/** It stands among the watches that name a channel. No watch can have this name. */
export const THE_CATALOGUE = "the catalogue";

export const channelsOfCatalog = ({ notify = [], schedule }: Partial<Catalog>): string[] => [
  ...new Set([...notify, ...(schedule?.channels ?? [])]),
];

/** The named channels, the backend's own, and those that watches give by address. */
export async function listChannels(world: World): Promise<ListedChannel[]> {
  const listed = new Map<string, ListedChannel>();
  const unnamed = (address: string, isDefault: boolean): ListedChannel => {
    return { name: null, address, isDefault, all: false, tags: [], watches: [] };
  };
  for (const channel of await namedChannels(world)) listed.set(channel.name, { ...channel, watches: [] });
  for (const address of world.defaultChannels ?? []) listed.set(address, unnamed(address, true));
  const catalog = await readCatalog(world.table);
  const users = [
    ...(await collect(eachWatch(world))).map(({ name, settings }) => ({ name, notify: settings.notify })),
    { name: THE_CATALOGUE, notify: channelsOfCatalog(catalog ?? {}) },
  ];
  for (const { name, notify } of users) {
    for (const channel of notify.map(canonical)) {
      if (!listed.has(channel) && !isChannelName(channel)) listed.set(channel, unnamed(channel, false));
      listed.get(channel)?.watches.push(name);
    }
  }
  return [...listed.values()].map((channel) => ({ ...channel, address: describeChannel(channel.address) }));
}

/** Sends a message now, past the outbox. */
export async function testChannel(world: World, channel: string): Promise<Delivery> {
  const { address } = resolved(channel, await namedChannels(world)) ?? refuse(channel);
  await checkAddress(world, address);
  const at = isoOf(world.clock.nowMs());
  return world.courier.deliver(address, testMessage({ id: `test-${randomUUID()}`, at }));
}
