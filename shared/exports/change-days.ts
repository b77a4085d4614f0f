import { createHash, type Hash } from "node:crypto";
import { InputError } from "../errors.ts";
import { changesIn, partsOfChange } from "../history/changes.ts";
import type { Period } from "../history/period.ts";
import type { Change } from "../model/check.ts";
import { readWatch } from "../store/watches.ts";
import { mapped } from "../streams.ts";
import { DAY_MS } from "../time.ts";
import { dayOf, periodOfDay } from "./days.ts";
import { type ChangeRecord, dayFile, TABLES } from "./formats/tables.ts";
import { type ExportRun, writeParquet } from "./run.ts";

interface ChangeDay {
  day: string;
  count: number;
  hash: Hash;
}

/**
 * Makes the files from the day `from` up to `untilMs` agree with the store, and writes only those that differ.
 * Gives the day to go on from, if it ran out of time or has compared `mostChanges`.
 */
export async function reconcileChanges(
  job: ExportRun,
  from: string,
  untilMs: number,
  mostChanges = Infinity,
): Promise<string | undefined> {
  let [sinceMs, compared] = [Date.parse(from), 0];
  if (sinceMs >= untilMs) return undefined;
  for await (const { day, count, hash } of daysOf(changesOfLiving(job, { sinceMs, untilMs }))) {
    await deleteDays(job, sinceMs, Date.parse(day));
    const differs = job.manifest.changes[day]?.digest !== hash.digest("base64url");
    if (compared >= mostChanges || (differs && !job.hasTime())) return day;
    if (differs) await writeDay(job, day);
    sinceMs = Date.parse(day) + DAY_MS;
    compared += count;
  }
  await deleteDays(job, sinceMs, untilMs);
  return undefined;
}

/** A watch that is being removed seems to have lost changes, and its files must not follow. */
async function* changesOfLiving({ world, watch }: ExportRun, period: Period): AsyncIterable<Change> {
  yield* changesIn(world, watch, period);
  if (!(await readWatch(world.table, watch.id))) throw new InputError(`"${watch.name}" was removed during its export.`);
}

async function* daysOf(changes: AsyncIterable<Change>): AsyncIterable<ChangeDay> {
  let current: ChangeDay | undefined;
  for await (const change of changes) {
    const day = change.at.slice(0, 10);
    if (current?.day !== day) {
      if (current) yield current;
      current = { day, count: 0, hash: createHash("sha256") };
    }
    current.hash.update(JSON.stringify(change));
    current.count++;
  }
  if (current) yield current;
}

export const refOfChange = ({ id, rowId }: Change): string => partsOfChange(id)?.ref ?? rowId;

/** The digest is taken again, since a check may have committed between the two readings. */
async function writeDay(job: ExportRun, day: string): Promise<void> {
  const [file, hash] = [dayFile("changes", day, job.watch.id), createHash("sha256")];
  const items = mapped(changesOfLiving(job, periodOfDay(day, job.untilMs)), (change): ChangeRecord => {
    hash.update(JSON.stringify(change));
    return { ...change, owner: job.owner, rowId: refOfChange(change), page: change.url };
  });
  const records = await writeParquet(job, file, TABLES.changes, items);
  job.manifest.changes[day] = { file, records, digest: hash.digest("base64url") };
  job.totals.files++;
}

/** A replay may move all of a day's changes to earlier days. */
async function deleteDays(
  { destination, manifest, watch, totals }: ExportRun,
  sinceMs: number,
  untilMs: number,
): Promise<void> {
  if (sinceMs >= untilMs) return;
  const [first, last] = [dayOf(sinceMs), dayOf(untilMs - 1)];
  for (const day of Object.keys(manifest.changes).filter((one) => one >= first && one <= last)) {
    await destination.delete(dayFile("changes", day, watch.id));
    delete manifest.changes[day];
    totals.files++;
  }
}
