import { finish } from "../checking/commit/finish.ts";
import { type Observation, valuesOverTime } from "../history/history.ts";
import { idsWithin } from "../history/period.ts";
import { inBatches } from "../lists.ts";
import type { Check } from "../model/check.ts";
import { awaitsRepair } from "../model/job.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { checksOf } from "../store/addresses.ts";
import { archiveOf } from "../store/archive.ts";
import { refOf, targetIdOf } from "../store/history-records.ts";
import { targetRecordsOf } from "../store/jobs.ts";
import { each } from "../store/table.ts";
import type { Row } from "../values/value.ts";

export interface StandingRow {
  check: Check;
  ref: string;
  row: Row;
  unsure: string[] | undefined;
}

const READS_AT_ONCE = 32;

/**
 * For each target that had rows just before `untilMs`, a check with the rows and the health that it had then. The log
 * has every check that changed either, so a target with no entry since is still as its record says.
 */
export async function standingAt(world: World, watch: Watch, untilMs: number): Promise<Check[]> {
  const records = await targetRecordsOf(world.table, watch.id);
  for (const record of records) await finish(world, watch, record);
  const moved = new Set<string | null>();
  const log = checksOf(watch.id);
  for await (const { data } of each<Check>(world.table, log, { between: idsWithin({ sinceMs: untilMs }) }))
    moved.add(data.targetId);
  const standing = new Map<string | null, Check>();
  const sought = new Set<string | null>();
  for (const { id, data: target } of records) {
    const { last } = target;
    // A check that awaits its repair is not in the log yet.
    if (last && last.atMs >= untilMs && (moved.has(id) || awaitsRepair(target))) sought.add(id);
    else if (last) standing.set(id, last);
  }
  const earlier = { between: idsWithin({ untilMs }), descending: true };
  for await (const { data } of sought.size ? each<Check>(world.table, log, earlier) : []) {
    if (sought.delete(data.targetId)) standing.set(data.targetId, data);
    if (!sought.size) break;
  }
  return records.flatMap(({ id }) => standing.get(id) ?? []).filter(({ snapshot }) => snapshot);
}

/** Throws `MissingFile` if a sweep has taken them. */
export async function* archivedRows(world: World, watch: Watch, checks: Check[]): AsyncIterable<StandingRow> {
  const archive = archiveOf(world, watch);
  for (const batch of inBatches(checks, READS_AT_ONCE)) {
    const snapshots = await Promise.all(batch.map(({ snapshot }) => archive.snapshot(snapshot)));
    for (const [index, check] of batch.entries())
      for (const { id, row, unsure } of snapshots[index]?.rows ?? [])
        yield { check, ref: refOf(check.targetId as string, id), row, unsure };
  }
}

/** The same from the history, which is never swept. It must be read whole, and lags in fields that are ignored. */
export async function* observedRows(
  world: World,
  watch: Watch,
  checks: Check[],
  untilMs: number,
): AsyncIterable<StandingRow> {
  const byTarget = new Map(checks.map((check) => [check.targetId, check]));
  for await (const { ref, row, unsure } of lastOfEach(valuesOverTime(world, watch, { untilMs }))) {
    const check = byTarget.get(targetIdOf(ref));
    if (check && row) yield { check, ref, row, unsure };
  }
}

async function* lastOfEach(observations: AsyncIterable<Observation>): AsyncIterable<Observation> {
  let last: Observation | undefined;
  for await (const observation of observations) {
    if (last && last.ref !== observation.ref) yield last;
    last = observation;
  }
  if (last) yield last;
}
