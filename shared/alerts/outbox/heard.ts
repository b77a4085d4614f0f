import { groupedBy } from "../../lists.ts";
import type { Advert } from "../../model/advert.ts";
import type { Message } from "../../model/message.ts";
import { ABSENT, type Address, type Item } from "../../ports/storage.ts";
import type { World } from "../../ports/world.ts";
import { alertsOf } from "../../store/addresses.ts";
import { all, read, update } from "../../store/table.ts";
import { discardIfRemoved } from "../../store/watches.ts";
import { DAY_MS } from "../../time.ts";
import { withRepeats } from "../adverts/repeats.ts";
import { gathered } from "../messages/compose.ts";
import { type Digest, idOfChannel } from "./named-channels.ts";
import { CHANNEL_STATES, type ChannelState } from "./outbox.ts";

/** One watch's adverts that one message showed, or left out. It is in the watch's outbox, and so goes with the watch. */
interface Hearing {
  kind: "heard";
  messageId: string;
  /** Stands for the channel's address. Another address has heard nothing. */
  to: string;
  adverts: Advert[];
}

const REMEMBERED_MS = 14 * DAY_MS;
/** For each watch and channel. */
const MOST_REMEMBERED = 2000;

export const hasUncomparedAdverts = ({ lines }: Message): boolean => lines.some(({ advert }) => advert && !advert.id);

/**
 * The adverts that a channel has heard of. Only the holder of its lease asks, so checks on many hosts need not agree on
 * anything. An advert counts as heard once its message is delivered: whatever is lost here leads to telling twice.
 */
export class Heard {
  private hearings: Hearing[] | undefined;
  private readonly to: string;
  private readonly state: Address;
  private readonly prefix: string;

  constructor(
    private readonly world: World,
    private readonly channel: { id: string; digest: Digest | undefined },
    address: string,
  ) {
    this.to = idOfChannel(address);
    this.state = { partition: CHANNEL_STATES, id: channel.id };
    this.prefix = `heard-${channel.id}-`;
  }

  /** The message without the lines that repeat another's news. It has none if there is nothing to send. */
  async withoutRepeats(message: Message): Promise<Message> {
    this.hearings ??= await this.recall();
    // An attempt at this very message may have died after noting what it left out.
    const earlier = this.hearings.filter(({ messageId }) => messageId !== message.id);
    const own = message.lines.flatMap(({ advert }, at) => (advert ? { ...advert, id: `${message.id}/${at}` } : []));
    const compared = withRepeats(
      own,
      earlier.flatMap(({ adverts }) => adverts),
    );
    const byId = new Map(compared.map((advert) => [advert.id, advert]));
    const marked = message.lines.map((line, at) => ({ ...line, advert: byId.get(`${message.id}/${at}`) }));
    const fresh = marked.filter(({ advert }) => !advert?.repeats);
    // A count of further rows, or a sentence, needs a message to carry it.
    const lines = fresh.length || !(message.more || message.text) ? fresh : marked.slice(0, 1);
    const repeats = compared.filter((advert) => advert.repeats);
    await this.note(message, "repeats", repeats);
    const watches = message.more ? message.watches : lines.map(({ watch }) => watch);
    const digest = message.event === "digest" ? (this.channel.digest?.every ?? "daily") : undefined;
    return lines.length ? gathered([{ ...message, lines, watches }], digest) : { ...message, lines };
  }

  /** Call it before the message is marked as sent. Lines that the service had no room for were not heard. */
  noteDelivery(message: Message, shownLines = Infinity): Promise<void> {
    const shown = message.lines.slice(0, shownLines).flatMap(({ advert }) => (advert && !advert.repeats ? advert : []));
    return this.note(message, "shown", shown);
  }

  private async note(message: Message, part: "shown" | "repeats", noted: Advert[]): Promise<void> {
    const id = `${this.prefix}${String(Date.parse(message.at)).padStart(14, "0")}-${message.id}-${part}`;
    for (const [watchId, adverts] of groupedBy(noted, (advert) => advert.watchId)) {
      await this.changeWatches((ids) => (ids.includes(watchId) ? ids : [...ids, watchId]));
      const data: Hearing = { kind: "heard", messageId: message.id, to: this.to, adverts };
      if (await this.world.table.put({ partition: alertsOf(watchId), id, version: 1, data }, ABSENT))
        this.hearings?.push(data);
      await discardIfRemoved(this.world, watchId);
    }
  }

  /** Also deletes what is too old or too much, and forgets the watches that have nothing left. */
  private async recall(): Promise<Hearing[]> {
    const { table, clock } = this.world;
    const watchIds = (await read<ChannelState>(table, this.state))?.data.heardOf ?? [];
    const range = { prefix: this.prefix, descending: true };
    const byWatch = await Promise.all(watchIds.map((id) => all<Hearing>(table, alertsOf(id), range)));
    // All watches are forgotten up to one time, or an advert could outlive the news that outdates it.
    const untilMs = Math.max(clock.nowMs() - REMEMBERED_MS, ...byWatch.map(overflowsAtMs));
    const isKept = (item: Item<Hearing>): boolean => timeOf(item) > untilMs;
    const old = byWatch.flat().filter((item) => !isKept(item));
    if (old.length) await table.delete(old.map(({ partition, id }) => ({ partition, id })));
    const silent = watchIds.filter((_, at) => !byWatch[at]?.some(isKept));
    if (silent.length) await this.changeWatches((ids) => ids.filter((id) => !silent.includes(id)));
    return byWatch.flat().flatMap((item) => (isKept(item) && item.data.to === this.to ? item.data : []));
  }

  private async changeWatches(change: (watchIds: string[]) => string[]): Promise<void> {
    await update<ChannelState>(this.world.table, this.state, (state) => {
      const heardOf = change(state?.heardOf ?? []);
      return state && heardOf !== state.heardOf ? { data: { ...state, heardOf } } : undefined;
    });
  }
}

const timeOf = ({ data }: Item<Hearing>): number => Math.max(...data.adverts.map(({ atMs }) => atMs));

function overflowsAtMs(newestFirst: Item<Hearing>[]): number {
  let count = 0;
  for (const item of newestFirst) {
    count += item.data.adverts.length;
    if (count > MOST_REMEMBERED) return timeOf(item);
  }
  return 0;
}
