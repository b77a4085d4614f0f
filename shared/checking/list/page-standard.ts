import type { Page } from "../../html/page.ts";
import type { Listed, Snapshot } from "../../model/records.ts";
import { extractRows } from "../../readers/examples/match/extract.ts";
import { fingerprint, layoutOf } from "../../rows/key.ts";
import type { CheckContext } from "../judge.ts";
import { rowsOnPage } from "./pass.ts";

/** What was known of one page of a list. A page that is new is held to the last that there was. */
export function snapshotOfPage(snapshot: Snapshot, index: number): Snapshot {
  const { pages } = snapshot;
  if (!pages && !index) return snapshot;
  const at = Math.min(index, (pages?.length ?? 1) - 1);
  return {
    ...snapshot,
    rows: rowsOnPage(snapshot, at),
    memory: pages?.[at]?.memory ?? snapshot.memory,
  };
}

/** Each page is judged by the rows that it had, and by those that have moved onto it from others. */
export function pageStandards(standard: CheckContext): (page: Page, index: number) => CheckContext {
  const { snapshot, wrapper, watch } = standard;
  const { key } = layoutOf(wrapper.fields, watch.key);
  let byKey: Map<string, Listed> | undefined;
  return (page, index) => {
    if (!snapshot || (!snapshot.pages && !index)) return standard;
    byKey ??= new Map(snapshot.rows.map((one) => [fingerprint(one.row, key), one]));
    const own = snapshotOfPage(snapshot, index);
    const here = extractRows(wrapper, page).rows.flatMap((row) => byKey?.get(fingerprint(row, key)) ?? []);
    const rows = [...new Set([...own.rows, ...here])];
    return { watch, wrapper, snapshot: { ...own, rows }, empty: index ? undefined : standard.empty, isPart: true };
  };
}
