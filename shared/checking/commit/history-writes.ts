import { type Capture, type Check, capturesOf } from "../../model/check.ts";
import type { Listed, Snapshot } from "../../model/snapshot.ts";
import type { Watch } from "../../model/watch.ts";
import { ABSENT, type Write } from "../../ports/storage.ts";
import { keyOfRow } from "../../readers/traits.ts";
import type { Difference } from "../../rows/diff.ts";
import { historyOf } from "../../store/addresses.ts";
import {
  NAME,
  observationAddress,
  refOf,
  type StoredName,
  type StoredObservation,
  type StoredTurn,
  TURN,
} from "../../store/history-records.ts";
import { comparable } from "../../values/compare.ts";
import { isLink, titleOfRow } from "../../values/roles.ts";
import { type Row, textOf, type Value } from "../../values/value.ts";

/** What finishing a check adds to the history. `after` is absent if its rows are those of the check before. */
export function historyWrites(
  watch: Watch,
  check: Check,
  isTurn: boolean,
  before: Snapshot | undefined,
  after: Snapshot | undefined,
): Write[] {
  const turns = isTurn ? [turnWrite(watch, check)] : [];
  if (!after) return turns;
  return [
    ...turns,
    ...observationWrites(watch, check, observationsBetween(before?.rows ?? [], after, watch), capturesOf(check)),
  ];
}

export interface RowObservation
  extends Omit<Difference, "kind">,
    Pick<StoredObservation, "unsure" | "isNewTerms" | "isGap" | "ownPage"> {
  kind: StoredObservation["kind"];
  page: number | undefined;
}

function observationsBetween(known: Listed[], snapshot: Snapshot, watch: Watch): RowObservation[] {
  const olds = new Map(known.map((one) => [one.id, one]));
  const [isNews, restarted] = [new Set(snapshot.news), new Set(snapshot.restarted)];
  const ignored = [...watch.settings.ignore, ...(snapshot.quiet ?? [])];
  const observations: RowObservation[] = [];
  for (const { id: rowId, row: after, page, unsure, own } of snapshot.rows) {
    const old = olds.get(rowId);
    const before = old?.row ?? null;
    olds.delete(rowId);
    const kind = isNews.has(rowId) ? (before ? "changed" : "added") : "seen";
    const isNewTerms = restarted.has(rowId) || undefined;
    if (
      kind !== "seen" ||
      !before ||
      differs(before, after, ignored) ||
      isNewTerms ||
      old?.isOld ||
      String(unsure) !== String(old?.unsure)
    )
      observations.push({ kind, rowId, before, after, page, unsure, isNewTerms, ownPage: own?.read?.capture.hash });
  }
  for (const { id: rowId, row: before, page } of olds.values())
    observations.push({ kind: isNews.has(rowId) ? "removed" : "unseen", rowId, before, after: null, page });
  return observations;
}

const printOf = (value: Value | undefined): string => comparable(value, isLink(value) ? "link" : "text");

/** An ignored field may move at every check, and would fill the history. */
function differs(before: Row, after: Row, ignore: string[]): boolean {
  const hasMoved = (name: string): boolean =>
    before[name] !== after[name] && printOf(before[name]) !== printOf(after[name]);
  return Object.keys(after).some((name) => !ignore.includes(name) && hasMoved(name));
}

export function observationWrites(
  watch: Watch,
  check: Check,
  observations: RowObservation[],
  captures: Capture[],
): Write[] {
  const version = Number(check.id.slice(check.id.lastIndexOf("-") + 1));
  return observations.flatMap(
    ({ kind, rowId, before, after, page = 0, unsure, isNewTerms, isGap, ownPage }): Write[] => {
      const ref = refOf(check.targetId as string, rowId);
      const name = nameOf((after ?? before) as Row, watch, check.url);
      const found = kind === "unseen" ? undefined : (captures[page] ?? captures.at(-1));
      const capture = found ? { hash: found.hash, url: found.url, charset: found.charset, atMs: found.atMs } : null;
      const data: StoredObservation = {
        kind,
        key: name.key,
        url: check.url,
        row: after,
        unsure,
        isNewTerms,
        isGap,
        capture,
        ownPage,
      };
      const observation = {
        item: { ...observationAddress(watch.id, ref, check.id), version: 1, data },
        condition: ABSENT,
      };
      if (before && JSON.stringify(nameOf(before, watch, check.url)) === JSON.stringify(name)) return [observation];
      const item = { partition: historyOf(watch.id), id: NAME + ref, version, data: name };
      return [observation, { item, condition: { versionBelow: version } }];
    },
  );
}

function nameOf(row: Row, watch: Watch, url: string): StoredName {
  const codes = [row.sku, row.gtin].map(textOf).filter(Boolean);
  return { key: keyOfRow(row, watch), title: titleOfRow(row), url, codes: codes.length ? codes : undefined };
}

function turnWrite(watch: Watch, check: Check): Write {
  const { id, targetId, status, reasons, snapshot, capture } = check;
  const pages = [...new Set([capture ?? [], capturesOf(check)].flat().map(({ hash }) => hash))];
  const data: StoredTurn = { status, reasons, snapshot, pages };
  return {
    item: { partition: historyOf(watch.id), id: `${TURN}${targetId}-${id}`, version: 1, data },
    condition: ABSENT,
  };
}
