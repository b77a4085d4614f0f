import { type Capture, type Check, capturesOf, hasRows, isOnOtherTerms } from "../../model/check.ts";
import { newJob, newTarget } from "../../model/job.ts";
import type { NextSnapshot, Snapshot } from "../../model/snapshot.ts";
import { beginsNewTerms } from "../../model/terms.ts";
import type { Item, Table, Write } from "../../ports/storage.ts";
import type { World } from "../../ports/world.ts";
import { traitsOf } from "../../readers/traits.ts";
import type { Reason } from "../../reasons.ts";
import type { Diff } from "../../rows/diff.ts";
import { archiveOf, ifSwept } from "../../store/archive.ts";
import { diffWithKnown, nextSnapshot, withoutRows } from "../commit/next-snapshot.ts";
import { resultsIn } from "../commit/own-pages.ts";
import type { CheckContext } from "../read/context.ts";
import { archivedPages } from "../read/pages.ts";
import { readTarget } from "../read/read-target.ts";
import type { VersionReader } from "./version-reader.ts";

// Reads the archived pages of past checks one after another, as if they were being checked now.

export interface PastCheck {
  check: Check;
  /** Absent if its pages fail the health test, or have been swept. */
  next?: NextSnapshot;
  captures: Capture[];
  isSwept?: boolean;
  /** What the health test found, if it failed. */
  fault?: Reason | undefined;
}

export class ArchivedChecks {
  /** After the last check that could be read. */
  snapshot: Snapshot | undefined;
  private readonly undecided: Set<string>;

  /** `end` is what stood after the check that follows them all. */
  constructor(
    private readonly world: World,
    private readonly given: VersionReader,
    start: Snapshot | undefined,
    private readonly end: Snapshot,
    /** The page that `start` was read from. */
    private healthy: Capture | null = null,
  ) {
    // What the owner taught at the end is not news to the health test.
    const informed = (memory: unknown, later: unknown): unknown =>
      (memory && later ? traitsOf(given.watch).inHindsight?.(memory, later) : undefined) ?? memory;
    this.snapshot = start && {
      ...start,
      memory: informed(start.memory, end.memory),
      pages: start.pages?.map(({ url, memory }, at) => ({
        url,
        memory: informed(memory, end.pages?.[at]?.memory ?? end.memory),
      })),
    };
    // A row that the closing check missed only once is removed by the check after it, and not here.
    this.undecided = new Set(end.rows.filter(({ missed }) => missed).map(({ id }) => id));
  }

  contextAt({ url, targetId }: Check): CheckContext {
    const target = { ...newTarget(newJob(this.given.watch.id, url, null), targetId as string), healthy: this.healthy };
    return { ...this.given, target, snapshot: this.snapshot };
  }

  /** `reader` is for a page that another version than the given one is to read. */
  async read(check: Check, reader = this.given): Promise<PastCheck> {
    const context = { ...this.contextAt(check), ...reader };
    if (hasRows(check.status) && !check.rows && this.snapshot) {
      const next = withoutRows(context);
      this.snapshot = { ...next.snapshot, news: [] };
      return { check, next, captures: capturesOf(check) };
    }
    const accepts = beginsNewTerms(check) ? "terms" : undefined;
    const source = archivedPages(this.world, context.watch, check);
    const read =
      check.capture && !isOnOtherTerms(check) ? await readTarget(source, context, { accepts }).catch(ifSwept) : null;
    const fault = read?.end === "failed" ? read.finding.reason : undefined;
    if (read?.end !== "read") return { check, captures: [], isSwept: read === undefined, fault };
    const { follow } = context.watch;
    const then = follow && (await archiveOf(this.world, context.watch).snapshot(check.snapshot).catch(ifSwept));
    const next = nextSnapshot({ ...read.list, ownPages: follow && resultsIn(then, follow) }, context);
    const rows = next.snapshot.rows.map((one) => (this.undecided.has(one.id) ? { ...one, missed: undefined } : one));
    this.snapshot = { ...next.snapshot, rows, news: [] };
    this.healthy = read.list.captures[0] ?? null;
    return { check, next, captures: read.list.captures };
  }

  /** How the rows at the end differ from the last that were read. Its rows are in the order of those. */
  closing(check: Check): Diff {
    const rows = this.end.rows.map(({ row }) => row);
    return diffWithKnown(rows, this.end, this.contextAt(check));
  }
}

/** The writes that make these records so, whatever they were. */
export async function replacing(table: Table, items: Item[]): Promise<Write[]> {
  const writes = [];
  for (const item of items) {
    const { version = 0, data } = (await table.get(item)) ?? {};
    if (JSON.stringify(data) !== JSON.stringify(item.data))
      writes.push({ item: { ...item, version: version + 1 }, condition: { versionIs: version } });
  }
  return writes;
}
