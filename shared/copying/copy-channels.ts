import {
  canonical,
  channelsIn,
  DIRECTORY,
  type Directory,
  listenersOf,
  type NamedChannel,
  namedChannels,
} from "../alerts/outbox/named-channels.ts";
import { eachWatch } from "../history/select.ts";
import { STORE_FORMAT, type Watch, watchAddress } from "../model/records.ts";
import type { World } from "../ports/world.ts";
import { update } from "../store/table.ts";
import { withSecretsIn } from "./secrets.ts";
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
  notes: string[];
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
export async function planChannels(job: CopyJob, watch: Watch, others: OtherWatches): Promise<ChannelPlan> {
  const { from, to, secretsIn } = job;
  const heard = [...(await listenersOf(from, watch, "rows")), ...(await listenersOf(from, watch, "health"))];
  const names = [...heard, ...(watch.notify ?? []).map(canonical)];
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

const noteOn = (name: string, staysOld: boolean): string =>
  staysOld
    ? `The destination keeps its own channel "${name}", which differs from the source's.`
    : `The channel "${name}" hears only of watches that name it, since the destination has other watches. Widen it there with "wrapwatch notify edit ${name}".`;

export async function writeChannels({ table }: World, channels: Channel[]): Promise<void> {
  if (!channels.length) return;
  await update<Directory>(table, DIRECTORY, (old) => {
    const others = channelsIn(old).filter(({ name }) => !channels.some((channel) => channel.name === name));
    const sorted = [...others, ...channels].sort((a, b) => a.name.localeCompare(b.name));
    return { data: { format: STORE_FORMAT, channels: sorted } };
  });
}
