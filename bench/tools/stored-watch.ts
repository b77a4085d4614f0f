import { createWatch } from "../../shared/app/new-watch.ts";
import { changeItems } from "../../shared/checking/commit/finish.ts";
import { observationWrites, type RowObservation } from "../../shared/checking/commit/history-writes.ts";
import type { Check } from "../../shared/model/check.ts";
import type { Snapshot } from "../../shared/model/snapshot.ts";
import { settingsFrom } from "../../shared/model/typed-settings.ts";
import { WATCH_FORMAT, type Watch } from "../../shared/model/watch.ts";
import type { Item } from "../../shared/ports/storage.ts";
import type { World } from "../../shared/ports/world.ts";
import { OFFER_KEY } from "../../shared/readers/offers/wrapper/rows.ts";
import { UNTAUGHT } from "../../shared/readers/offers/wrapper/wrapper.ts";
import type { Difference } from "../../shared/rows/diff.ts";
import { checksOf, rowsOf } from "../../shared/store/addresses.ts";
import { WatchArchive } from "../../shared/store/archive.ts";
import { refOf, stampOf } from "../../shared/store/history-records.ts";
import { jobRecord, type TargetRecord } from "../../shared/store/jobs.ts";
import type { Row } from "../../shared/values/value.ts";

const [CHANGED_ONE_IN, DAY_MS] = [10, 86_400_000];

/** Gives a row by its number, before or after its price was cut. */
export type RowMaker = (n: number, isCut: boolean) => Row;

const idOf = (n: number): string => n.toString(16).padStart(16, "0");

/** A target's records after a baseline 20 days ago, and a check yesterday that cut one price in ten. */
function recordsOf(
  watch: Watch,
  rowOf: RowMaker,
  { data: target }: TargetRecord,
  numbers: number[],
  snapshot: string | null,
): Item[] {
  const checkAt = (days: number, changed: number): Check => {
    const atMs = Date.now() - days * DAY_MS;
    const id = `${stampOf(atMs)}-${target.id}-${String(100 - days).padStart(8, "0")}`;
    const counts = { rows: numbers.length, added: 0, removed: 0, changed };
    return {
      id,
      targetId: target.id,
      url: target.url,
      atMs,
      status: "ok",
      reasons: [],
      capture: null,
      wrapperVersion: 1,
      snapshot,
      ...counts,
    };
  };
  const sighting = (n: number, isCut: boolean): RowObservation => {
    return {
      kind: isCut ? "changed" : "seen",
      rowId: idOf(n),
      before: isCut ? rowOf(n, false) : null,
      after: rowOf(n, isCut),
      page: 0,
    };
  };
  const cuts = numbers.filter((n) => n % CHANGED_ONE_IN === 0).map((n) => sighting(n, true));
  const [first, last] = [checkAt(20, 0), checkAt(1, cuts.length)];
  const seen = numbers.map((n) => sighting(n, false));
  return [
    jobRecord({ ...target, last }, 2),
    ...(cuts.length ? [first, last] : [first]).map((data) => ({
      partition: checksOf(watch.id),
      id: data.id,
      version: 1,
      data,
    })),
    ...numbers.map((n) => ({
      partition: rowsOf(watch.id),
      id: refOf(target.id, idOf(n)),
      version: 1,
      data: { url: target.url, row: rowNow(rowOf, n) },
    })),
    ...[...observationWrites(watch, first, seen, []), ...observationWrites(watch, last, cuts, [])].map(
      ({ item }) => item,
    ),
    ...changeItems(watch, last, cuts as Difference[]),
  ];
}

const rowNow = (rowOf: RowMaker, n: number): Row => rowOf(n, n % CHANGED_ONE_IN === 0);

/** Writes a watch as its checks would have. It has an address for each row, or one for all. */
export async function storeWatch(
  world: World,
  name: string,
  urls: string[],
  rowCount: number,
  rowOf: RowMaker,
): Promise<void> {
  const numbers = Array.from({ length: rowCount }, (_, n) => n);
  const request = { name, urls, teaching: {}, settings: settingsFrom({}) };
  const first = { reader: "offers", key: OFFER_KEY, learned: { wrapper: UNTAUGHT } } as const;
  const { watch, records } = await createWatch(world, request, async () => first);
  const rows = { format: WATCH_FORMAT, rows: numbers.map((n) => ({ id: idOf(n), row: rowNow(rowOf, n) })) } as Snapshot;
  const snapshot = urls.length > 1 ? null : await new WatchArchive(world.archive, watch.id).putSnapshot(rows);
  const items = records.flatMap((record, n) =>
    recordsOf(watch, rowOf, record as TargetRecord, snapshot ? numbers : [n], snapshot),
  );
  await world.table.putEach(items.map((item) => ({ item, condition: { versionBelow: item.version } })));
}
