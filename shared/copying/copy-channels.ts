import {
  CHANNELS_FORMAT,
  canonical,
  channelsIn,
  DIRECTORY,
  type Directory,
  listenersOf,
  type NamedChannel,
  namedChannels,
} from "../alerts/outbox/named-channels.ts";
import { withSecretsIn } from "../model/secrets.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { type Reason, reason } from "../reasons.ts";
import { watchAddress } from "../store/addresses.ts";
import { update } from "../store/table.ts";
import { eachWatch } from "../store/watches.ts";
import type { CopyJob } from "./stage.ts";

/** Editing a channel drops the mark. */
type Channel = NamedChannel & { isCopy?: boolean };

/** What else the destination holds. */
export interface OtherWatches {
  /** Watches that the source does not have. */
  exist: boolean;
  isChecking: boolean;
}

export interface ChannelPlan {
  /** Those that the watch will use at the destination. */
  used: Channel[];
  toWrite: Channel[];
  notes: Reason[];
}

export async function otherWatchesAt(to: World, from: World): Promise<OtherWatches> {
  const others = { exist: false, isChecking: false };
  for await (const { id, paused } of eachWatch(to)) {
    others.isChecking ||= !paused;
    others.exist ||= !(await from.table.get(watchAddress(id)));
    if (others.isChecking && others.exist) break;
  }
  return others;
}

const choicesOf = ({ address, isDefault, all, tags, digest }: Channel): string =>
  JSON.stringify([address, isDefault, all, tags, digest]);

/** A copy never changes where another watch's alerts go. */
export async function planChannels(
  job: Pick<CopyJob, "from" | "to" | "secretsIn">,
  watch: Pick<Watch, "settings">,
  others: OtherWatches,
): Promise<ChannelPlan> {
  const { from, to, secretsIn } = job;
  const heard = [...(await listenersOf(from, watch, "rows")), ...(await listenersOf(from, watch, "health"))];
  const names = [...heard, ...watch.settings.notify.map(canonical)];
  const existing: Channel[] = await namedChannels(to);
  const plan: ChannelPlan = { used: [], toWrite: [], notes: [] };
  for (const channel of (await namedChannels(from)).filter(({ name }) => names.includes(name))) {
    const ours: Channel = { ...withSecretsIn(secretsIn, channel), isCopy: true };
    const old = existing.find(({ name }) => name === ours.name);
    const staysOld = old && !(old.isCopy && !others.exist && !others.isChecking);
    const used = staysOld ? old : others.exist ? { ...ours, isDefault: false, all: false, tags: [] } : ours;
    plan.used.push(used);
    if (!old || choicesOf(used) !== choicesOf(old)) plan.toWrite.push(used);
    if (choicesOf(used) !== choicesOf(ours)) plan.notes.push(noteOn(ours.name, !!staysOld));
  }
  return plan;
}

const noteOn = (name: string, staysOld: boolean): Reason =>
  staysOld
    ? reason("channel-kept", `The destination keeps its own channel "${name}", which differs from the source's.`)
    : reason(
        "channel-narrowed",
        `At the destination, which has other watches, the channel "${name}" hears only of watches that name it.`,
        { do: "edit-channel", channel: name },
      );

export async function writeChannels({ table }: World, channels: Channel[]): Promise<void> {
  if (!channels.length) return;
  await update<Directory>(table, DIRECTORY, (old) => {
    const others = channelsIn(old).filter(({ name }) => !channels.some((channel) => channel.name === name));
    const sorted = [...others, ...channels].sort((a, b) => a.name.localeCompare(b.name));
    return { data: { format: CHANNELS_FORMAT, channels: sorted } };
  });
}
