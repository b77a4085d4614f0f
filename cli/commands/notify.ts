import {
  type Attempt,
  type Digest,
  deliverPending,
  dismissFailed,
  type FailedDelivery,
  failedDeliveries,
  labelOf,
  type NamedChannel,
  outages,
  resendFailed,
} from "../../shared/app/alerts.ts";
import { counted } from "../../shared/app/basics.ts";
import {
  addChannel,
  type ChannelChoices,
  editChannel,
  type ListedChannel,
  listChannels,
  removeChannel,
  testChannel,
} from "../../shared/app/channels.ts";
import { textColumns } from "../../shared/app/columns.ts";
import type { FormatOptions, StoreOptions } from "../input/options.ts";
import { withWorld } from "../input/world.ts";
import { describeFailures, describeOutage, sayAttempt } from "../print/deliveries.ts";
import { type Columns, printRecords } from "../print/records.ts";
import { localTime, printProse, say } from "../print/terminal.ts";

interface ChannelOptions extends StoreOptions, Pick<ChannelChoices, "address" | "all" | "digest" | "at"> {
  default?: boolean;
  tag?: string[] | false;
  timezone?: string;
}

function choicesOf({ address, all, digest, at, tag, timezone, default: isDefault }: ChannelOptions): ChannelChoices {
  return { address, all, digest, at, isDefault, tags: tag === false ? [] : tag, timeZone: timezone };
}

const describeDigest = (digest: Digest | undefined): string =>
  digest?.every === "daily" ? `daily at ${digest.at} (${digest.timeZone})` : (digest?.every ?? "");

function describe({ name, isDefault, all, tags, digest }: NamedChannel): string {
  const tagged = tags.length ? ` or have the tag ${tags.join(" or ")}` : "";
  const rows = all ? "every watch" : `the watches that have --notify ${name}${tagged}`;
  const health = isDefault && !all ? ", of those that have --when and no --notify, and of every watch's health" : "";
  return `The channel "${name}" hears of ${rows}${health}.${digest ? ` Its digest is sent ${describeDigest(digest)}.` : ""}`;
}

export async function add(name: string, address: string, options: ChannelOptions): Promise<void> {
  const channel = await withWorld(options, (world) => addChannel(world, name, choicesOf({ ...options, address })));
  printProse(describe(channel));
  say(`"wrapwatch notify test ${channel.name}" sends it a message.`);
}

export async function edit(name: string, options: ChannelOptions): Promise<void> {
  printProse(describe(await withWorld(options, (world) => editChannel(world, name, choicesOf(options)))));
}

export async function remove(name: string, options: StoreOptions): Promise<void> {
  await withWorld(options, (world) => removeChannel(world, name));
  printProse(`Removed the channel "${name}".`);
}

const CHANNEL_CELLS = {
  header: ["name", "address", "default", "digest", "watches"],
  cells: ({ name, address, isDefault, digest, all, tags, watches }: ListedChannel): string[] => [
    name ?? "",
    address,
    isDefault ? "yes" : "",
    describeDigest(digest),
    all ? "all" : [...tags.map((tag) => `tag ${tag}`), ...watches].join(", "),
  ],
};

export function list(options: StoreOptions & FormatOptions): Promise<void> {
  return withWorld(options, async (world) => {
    const columns = { table: CHANNEL_CELLS };
    const count = await printRecords(await listChannels(world), options.format, columns);
    if (!count && options.format === "table") say('There are no channels yet. Add one with "wrapwatch notify add".');
    (await outages(world)).map(describeOutage).forEach(say);
  });
}

export async function test(channel: string, options: StoreOptions): Promise<void> {
  const delivery = await withWorld(options, (world) => testChannel(world, channel));
  if (delivery.ok) printProse(`Sent a test message to ${labelOf(channel)}.`);
  else say(`Could not send to ${labelOf(channel)}. ${delivery.reason}`);
  process.exitCode = delivery.ok ? 0 : 1;
}

const FAILED_COLUMNS: Columns<FailedDelivery> = {
  table: {
    header: ["time", "channel", "message"],
    runsOn: true,
    cells: ({ at, channel, subject }) => [localTime(Date.parse(at)), channel, subject],
  },
  csv: textColumns<FailedDelivery>("id", "at", "channel", "subject", "reason"),
};

export async function failed(options: StoreOptions & FormatOptions): Promise<void> {
  const found = await withWorld(options, failedDeliveries);
  await printRecords(found, options.format, FAILED_COLUMNS);
  // A table has no room for the whole of a reason.
  if (options.format === "table") (found.length ? describeFailures(found) : ["No message has failed."]).forEach(say);
}

export function resend(which: string[], options: StoreOptions): Promise<void> {
  const onAttempt = (attempt: Attempt): void => {
    sayAttempt(attempt);
    if (attempt.result === "postponed" || attempt.result === "failed") process.exitCode = 1;
  };
  return withWorld(options, async (world) => {
    const count = await resendFailed(world, which);
    printProse(count ? `Queued ${counted(count, "message")} again.` : "No message has failed.");
    await deliverPending(world, { onAttempt });
  });
}

export async function dismiss(which: string[], options: StoreOptions): Promise<void> {
  const count = await withWorld(options, (world) => dismissFailed(world, which));
  printProse(`Forgot ${counted(count, "failed message")}.`);
}
