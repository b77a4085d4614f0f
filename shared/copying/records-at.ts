import type { OutboxEntry } from "../alerts/outbox/outbox.ts";
import { type Listed, type StoredRow, targetAddress } from "../model/records.ts";
import type { Item } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { WatchArchive } from "../store/archive.ts";
import {
  checkOfTurn,
  historyOf,
  NAME,
  OBSERVATION,
  partsOfObservation,
  rowIdOf,
  targetIdOf,
} from "../store/history-records.ts";
import { PARTS, type Part } from "../store/parts.ts";
import { all, each, targetRecord } from "../store/table.ts";
import type { Checkpoint } from "./checkpoint.ts";

/** A part's records as they stood at the cut, in the order of their ids. */
type PartReader = (source: SourceAt) => AsyncIterable<Item> | Iterable<Item>;

/** How each part of a watch is copied, or why it is not read. */
export const PART_READERS: Record<Part, PartReader | string> = {
  targets: ({ cut }) => pausedHeads(cut),
  watch: "Its records are written one by one, at the end.",
  cookies: (source) => source.each("cookies"),
  rows: (source) => source.each("rows", (row) => source.rowAtCut(row)),
  changes: (source) => source.each("changes", (item) => source.ifCheckedByCut(item, item.id)),
  checks: (source) => source.each("checks", (item) => source.ifCheckedByCut(item, item.id)),
  history: (source) => source.each("history", (item) => source.historyAtCut(item)),
  alerts: (source) => source.each("alerts", async (item) => (isSpent(item as Item<OutboxEntry>) ? item : undefined)),
  failures: "Only the store that gave a message up can resend it.",
  journal: "It belongs to a copy that is under way.",
};

/**
 * The store that raised an alert delivers it, and only the mark of one that is dealt with is copied. Notices of health
 * are numbered by the cut's record, so the mark of a later one would silence another.
 */
const isSpent = ({ id, data }: Item<OutboxEntry>): boolean =>
  data.kind === "alert" && !data.message && !id.includes("-health-");

function* pausedHeads({ heads }: Checkpoint): Iterable<Item> {
  for (const { data, version } of heads.values())
    yield targetRecord({ ...data, nextCheckMs: null, attempts: undefined }, version);
}

export class SourceAt {
  private readonly watchId: string;
  private readonly strangers = new Map<string, number>();
  private standing: { targetId: string; rows: Map<string, Listed["row"]> } | undefined;

  constructor(
    private readonly world: World,
    readonly cut: Checkpoint,
  ) {
    this.watchId = cut.watch.data.id;
  }

  async *each(part: Part, atCut?: (item: Item) => Promise<Item | undefined>): AsyncIterable<Item> {
    for await (const item of each(this.world.table, PARTS[part](this.watchId).partition)) {
      const kept = atCut ? await atCut(item) : item;
      if (kept) yield kept;
    }
  }

  /** `checkId` may go on past the check's own id, as a change's does. */
  async ifCheckedByCut(item: Item, checkId: string): Promise<Item | undefined> {
    const [, targetId = "", version] = checkId.split("-");
    return Number(version) <= (await this.versionOf(targetId)) ? item : undefined;
  }

  /** A row that a later check has written is taken from the snapshot of the cut's check. */
  async rowAtCut(item: Item): Promise<Item | undefined> {
    const head = this.cut.heads.get(targetIdOf(item.id));
    if (!head || item.version <= head.version) return head && item;
    if (this.standing?.targetId !== head.id) {
      const snapshot = await new WatchArchive(this.world.archive, this.watchId).snapshot(head.data.last?.snapshot);
      this.standing = { targetId: head.id, rows: new Map(snapshot?.rows.map(({ id, row }) => [id, row])) };
    }
    const row = this.standing.rows.get(rowIdOf(item.id));
    return row && { ...item, version: head.version, data: { url: head.data.url, row } satisfies StoredRow };
  }

  async historyAtCut(item: Item): Promise<Item | undefined> {
    if (item.id.startsWith(OBSERVATION)) return this.ifCheckedByCut(item, partsOfObservation(item.id).checkId);
    if (!item.id.startsWith(NAME)) return this.ifCheckedByCut(item, checkOfTurn(item.id));
    const ref = item.id.slice(NAME.length);
    const version = await this.versionOf(targetIdOf(ref));
    if (item.version <= version) return item;
    // A row that was known at the cut and renamed since keeps its later name, which is only used to find it.
    const [first] = await all(this.world.table, historyOf(this.watchId), { prefix: `${OBSERVATION}${ref}-`, limit: 1 });
    return first && (await this.historyAtCut(first)) && { ...item, version };
  }

  /** A target that the cut lacks was either added since, or dropped before and has left its history. */
  private async versionOf(id: string): Promise<number> {
    const known = this.cut.heads.get(id)?.version ?? this.strangers.get(id);
    if (known !== undefined) return known;
    const version = (await this.world.table.get(targetAddress({ watchId: this.watchId, id }))) ? 0 : Infinity;
    this.strangers.set(id, version);
    return version;
  }
}
