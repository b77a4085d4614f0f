import { groupedBy } from "../../lists.ts";
import type { Listed } from "../../model/records.ts";
import { fingerprint, layoutOf } from "../../rows/key.ts";
import type { Row } from "../../values/value.ts";
import type { CheckContext } from "../judge.ts";
import type { ListPage } from "./pass.ts";

export type FoundRow = Pick<Listed, "row" | "page" | "doubled">;

/**
 * The rows of all pages as one list. A row that slid onto the next page while the list was read, or that heads every
 * page, is there once. So is a known row that was read before and after it changed, unless the last pass met two as well.
 */
export function merged(parts: ListPage[], { watch, wrapper, snapshot }: CheckContext): FoundRow[] {
  if (parts.length === 1) return (parts[0] as ListPage).rows.map((row) => ({ row }));
  const { fields, key } = layoutOf(wrapper.fields, watch.key);
  const told = fields.filter(({ name }) => !watch.ignore.includes(name));
  const firstPage = new Map<string, number>();
  const found = parts.flatMap(({ rows }, page) =>
    rows.flatMap((row): FoundRow[] => {
      const print = fingerprint(row, told);
      if (!firstPage.has(print)) firstPage.set(print, page);
      return firstPage.get(print) === page ? [{ row, page: page || undefined }] : [];
    }),
  );
  const keyOf = ({ row }: { row: Row }): string => fingerprint(row, key);
  const known = groupedBy(snapshot?.rows ?? [], keyOf);
  const dropped = new Set<FoundRow>();
  for (const [print, readings] of groupedBy(found, keyOf)) {
    const [old, other] = known.get(print) ?? [];
    if (!old || other || old.doubled || readings[0]?.page === readings.at(-1)?.page) continue;
    const isUnchanged = ({ row }: FoundRow): boolean => fingerprint(row, told) === fingerprint(old.row, told);
    const kept = readings.find(isUnchanged) ?? (readings.at(-1) as FoundRow);
    kept.doubled = true;
    for (const reading of readings) if (reading !== kept) dropped.add(reading);
  }
  return found.filter((one) => !dropped.has(one));
}
