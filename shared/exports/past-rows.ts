import { finish } from "../checking/finish.ts";
import { type Observation, valuesOverTime } from "../history/history.ts";
import { idsWithin } from "../history/period.ts";
import { inBatches } from "../lists.ts";
import { type Check, checksOf, type Watch } from "../model/records.ts";
import type { World } from "../ports/world.ts";
import { WatchArchive } from "../store/archive.ts";
import { refOf, targetIdOf } from "../store/history-records.ts";
import { each, targetRecordsOf } from "../store/table.ts";
import type { Row } from "../values/value.ts";

export interface StandingRow {
  check: Check;
  ref: string;
  row: Row;
}

const READS_AT_ONCE = 32;

/**
 * For each target that had rows just before `untilMs`, a check with the rows and the health that it had then. The log
 * has every check that changed either, so a target with no entry since is still as its head says.
 */
export async function standingAt(world: World, watch: Watch, untilMs: number): Promise<Check[]> {
  const heads = await targetRecordsOf(world.table, watch.id);
  for (const head of heads) await finish(world, watch, head);
  const moved = new Set<string>();
  const log = checksOf(watch.id);
  for await (const { data } of each<Check>(world.table, log, { between: idsWithin({ sinceMs: untilMs }) }))
    moved.add(data.targetId);
  const standing = new Map<string, Check>();
  const sought = new Set<string>();
  for (const { id, last, awaitsRepair } of heads.map(({ data }) => data)) {
    // A check that awaits its repair is not in the log yet.
    if (last && last.atMs >= untilMs && (moved.has(id) || awaitsRepair)) sought.add(id);
    else if (last) standing.set(id, last);
  }
  const earlier = { between: idsWithin({ untilMs }), descending: true };
  for await (const { data } of sought.size ? each<Check>(world.table, log, earlier) : []) {
    if (sought.delete(data.targetId)) standing.set(data.targetId, data);
    if (!sought.size) break;
  }
  return heads.flatMap(({ id }) => standing.get(id) ?? []).filter(({ snapshot }) => snapshot);
}

/** Throws `MissingFile` if a sweep has taken them. */
export async function* archivedRows(world: World, watch: Watch, checks: Check[]): AsyncIterable<StandingRow> {
  const archive = new WatchArchive(world.archive, watch.id);
  for (const batch of inBatches(checks, READS_AT_ONCE)) {
    const snapshots = await Promise.all(batch.map(({ snapshot }) => archive.snapshot(snapshot)));
    for (const [index, check] of batch.entries())
      for (const { id, row } of snapshots[index]?.rows ?? []) yield { check, ref: refOf(check.targetId, id), row };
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
  for await (const { ref, row } of lastOfEach(valuesOverTime(world, watch, { untilMs }))) {
    const check = byTarget.get(targetIdOf(ref));
    if (check && row) yield { check, ref, row };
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
