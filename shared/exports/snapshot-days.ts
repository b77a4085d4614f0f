import { createHash } from "node:crypto";
import { idsWithin, type Period } from "../history/period.ts";
import { hasRows } from "../model/check.ts";
import { keyOfRow } from "../readers/traits.ts";
import { checksOf } from "../store/addresses.ts";
import { MissingFile } from "../store/archive.ts";
import { each } from "../store/table.ts";
import { mapped } from "../streams.ts";
import { DAY_MS } from "../time.ts";
import { dayOf, periodOfDay } from "./days.ts";
import { dayFile, type SnapshotRecord, TABLES } from "./formats/tables.ts";
import { archivedRows, observedRows, type StandingRow, standingAt } from "./past-rows.ts";
import { type ExportRun, writeParquet } from "./run.ts";

/**
 * Writes the rows that stood at the end of each day from `from` on, so a missed day gets its own rows and not today's.
 * Gives the day to go on from, if it ran out of time.
 */
export async function writeSnapshots(job: ExportRun, from: string): Promise<string | undefined> {
  for (let ms = Date.parse(from); ms < job.untilMs; ms += DAY_MS) {
    const day = dayOf(ms);
    const digest = await digestOfChecks(job, periodOfDay(day, job.untilMs));
    if (job.manifest.snapshots[day]?.digest === digest) continue;
    if (!job.hasTime()) return day;
    await writeDay(job, day, digest);
    // A check that committed late changes the days after its own too.
    const following = job.manifest.snapshots[dayOf(ms + DAY_MS)];
    if (following) following.digest = "";
  }
  return undefined;
}

async function digestOfChecks({ world, watch }: ExportRun, period: Period): Promise<string> {
  const hash = createHash("sha256");
  for await (const { id } of each(world.table, checksOf(watch.id), { between: idsWithin(period) })) hash.update(id);
  return hash.digest("base64url");
}

async function writeDay(job: ExportRun, day: string, digest: string): Promise<void> {
  const { world, watch, owner } = job;
  const file = dayFile("snapshots", day, watch.id);
  const { untilMs } = periodOfDay(day, job.untilMs);
  const checks = await standingAt(world, watch, untilMs);
  const recordOf = ({ check, ref, row, unsure }: StandingRow): SnapshotRecord => {
    const status = hasRows(check.status) ? (unsure ? "partial" : "ok") : check.status;
    return { owner, rowId: ref, key: keyOfRow(row, watch), page: check.url, row, status };
  };
  const write = (rows: AsyncIterable<StandingRow>): Promise<number> =>
    writeParquet(job, file, TABLES.snapshots, mapped(rows, recordOf));
  const records = await write(archivedRows(world, watch, checks)).catch((error) => {
    if (!(error instanceof MissingFile)) throw error;
    return write(observedRows(world, watch, checks, untilMs));
  });
  job.manifest.snapshots[day] = { file, records, digest };
  job.totals.files++;
}
