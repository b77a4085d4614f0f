import type { OutboxEntry } from "../alerts/outbox/outbox.ts";
import { isTarget, type Job, withProgress } from "../model/job.ts";
import type { Listed } from "../model/snapshot.ts";
import type { Item } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { historyOf, PARTS, type Part, targetAddress } from "../store/addresses.ts";
import { WatchArchive } from "../store/archive.ts";
import {
  checkOfTurn,
  NAME,
  OBSERVATION,
  partsOfCheck,
  partsOfObservation,
  rowIdOf,
  type StoredRow,
  targetIdOf,
  WITHDRAWN,
} from "../store/history-records.ts";
import { jobRecord } from "../store/jobs.ts";
import { all, each } from "../store/table.ts";
import type { Checkpoint } from "./checkpoint.ts";

/** A part's records as they stood at the checkpoint, in the order of their ids. */
type PartReader = (source: SourceAt) => AsyncIterable<Item> | Iterable<Item>;

/** How each part of a watch is copied, or why it is not read. */
export const PART_READERS: Record<Part, PartReader | string> = {
  finder: ({ checkpoint }) => pausedJobs(checkpoint, (job) => !isTarget(job)),
  targets: ({ checkpoint }) => pausedJobs(checkpoint, isTarget),
  watch: "Its records are written one by one, at the end.",
  cookies: (source) => source.each("cookies"),
  rows: (source) => source.each("rows", (row) => source.rowAtCheckpoint(row)),
  changes: (source) => source.each("changes", (item) => source.ifCheckedByCheckpoint(item, item.id)),
  checks: (source) => source.each("checks", (item) => source.ifCheckedByCheckpoint(item, item.id)),
  history: (source) => source.each("history", (item) => source.historyAtCheckpoint(item)),
  alerts: (source) => source.each("alerts", async (item) => (isSpent(item as Item<OutboxEntry>) ? item : undefined)),
  failures: "Only the store that gave a message up can resend it.",
  journal: "It belongs to a copy that is under way.",
};

/**
 * The store that raised an alert delivers it, and only the mark of one that is dealt with is copied. Notices of health
 * are numbered by the checkpoint's record, so the mark of a later one would silence another.
 */
const isSpent = ({ id, data }: Item<OutboxEntry>): boolean =>
  data.kind === "alert" && !data.message && !id.includes("-health-");

function* pausedJobs({ jobs }: Checkpoint, isMeant: (job: Job) => boolean): Iterable<Item> {
  for (const { data, version } of jobs.values())
    if (isMeant(data)) yield jobRecord({ ...withProgress(data, { attempts: 0 }), nextCheckMs: null }, version);
}

export class SourceAt {
  private readonly watchId: string;
  private readonly versionsOfOthers = new Map<string, number>();
  private standing: { targetId: string; rows: Map<string, Listed> } | undefined;

  constructor(
    private readonly world: World,
    readonly checkpoint: Checkpoint,
  ) {
    this.watchId = checkpoint.watch.data.id;
  }

  async *each(part: Part, atCheckpoint?: (item: Item) => Promise<Item | undefined>): AsyncIterable<Item> {
    for await (const item of each(this.world.table, PARTS[part](this.watchId).partition)) {
      const kept = atCheckpoint ? await atCheckpoint(item) : item;
      if (kept) yield kept;
    }
  }

  /** `checkId` may go on past the check's own id, as a change's does. */
  async ifCheckedByCheckpoint(item: Item, checkId: string): Promise<Item | undefined> {
    const { targetId, version } = partsOfCheck(checkId);
    return version <= (await this.versionOf(targetId)) ? item : undefined;
  }

  /** A row that a later check has written is taken from the snapshot of the checkpoint's check. */
  async rowAtCheckpoint(item: Item): Promise<Item | undefined> {
    const record = this.checkpoint.jobs.get(targetIdOf(item.id));
    if (!record || item.version <= record.version) return record && item;
    if (this.standing?.targetId !== record.id) {
      const snapshot = await new WatchArchive(this.world.archive, this.watchId).snapshot(record.data.last?.snapshot);
      this.standing = { targetId: record.id, rows: new Map(snapshot?.rows.map((one) => [one.id, one])) };
    }
    const { row, unsure } = this.standing.rows.get(rowIdOf(item.id)) ?? {};
    if (!row) return undefined;
    return { ...item, version: record.version, data: { url: record.data.url, row, unsure } satisfies StoredRow };
  }

  async historyAtCheckpoint(item: Item): Promise<Item | undefined> {
    if (item.id.startsWith(OBSERVATION) || item.id.startsWith(WITHDRAWN))
      return this.ifCheckedByCheckpoint(item, partsOfObservation(item.id).checkId);
    if (!item.id.startsWith(NAME)) return this.ifCheckedByCheckpoint(item, checkOfTurn(item.id));
    const ref = item.id.slice(NAME.length);
    const version = await this.versionOf(targetIdOf(ref));
    if (item.version <= version) return item;
    // A row that was known at the checkpoint and renamed since keeps its later name, which is only used to find it.
    const [first] = await all(this.world.table, historyOf(this.watchId), { prefix: `${OBSERVATION}${ref}-`, limit: 1 });
    return first && (await this.historyAtCheckpoint(first)) && { ...item, version };
  }

  /** A target that the checkpoint lacks was either added since, or dropped before and has left its history. */
  private async versionOf(id: string): Promise<number> {
    const known = this.checkpoint.jobs.get(id)?.version ?? this.versionsOfOthers.get(id);
    if (known !== undefined) return known;
    const version = (await this.world.table.get(targetAddress({ watchId: this.watchId, id }))) ? 0 : Infinity;
    this.versionsOfOthers.set(id, version);
    return version;
  }
}
