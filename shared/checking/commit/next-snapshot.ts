import { createHash } from "node:crypto";
import type { PageNotes } from "../../model/reading.ts";
import type { Listed, NextSnapshot, Snapshot } from "../../model/snapshot.ts";
import { WATCH_FORMAT } from "../../model/watch.ts";
import { readerOf } from "../../readers/readers.ts";
import { pairByOf } from "../../readers/traits.ts";
import { type Diff, type Difference, diffRows, type Tracked } from "../../rows/diff.ts";
import { fingerprint, layoutOf } from "../../rows/key.ts";
import { pairRows } from "../../rows/pair.ts";
import type { Field, Row } from "../../values/value.ts";
import { type CheckContext, keyFieldsOf, reportedFieldsOf } from "../read/context.ts";
import { type ListPage, type ListProgress, listFrom } from "../read/list.ts";
import { type FoundRow, merged, settle } from "./list-rows.ts";

/**
 * The snapshot that a list leaves, and how it differs from the one before. A first one is no news, unless its page is new
 * to a site. `isCorrection` says that these very pages have been committed already, through the wrapper before this one.
 */
export function nextSnapshot(list: ListProgress, context: CheckContext, isCorrection = false): NextSnapshot {
  const { parts } = list;
  const { watch, target, snapshot: before } = context;
  const { memory, method, isGuess } = parts[0] as ListPage;
  const found = merged(parts, context);
  const notes = { memory, method, isGuess, wrapperVersion: watch.wrapperVersion };
  const diff = diffWithKnown(
    found.map(({ row }) => row),
    notes,
    context,
  );
  const listed = diff.rows.map(({ id }, at): Listed => ({ id, ...(found[at] as FoundRow) }));
  const { spared, quiet } = settle(listed, list, context, isCorrection);
  const rows = [...listed, ...spared];
  const isQuiet = new Set(quiet.map(({ id }) => id));
  const differences = before || target.found?.isLate ? diff.differences.filter(({ rowId }) => !isQuiet.has(rowId)) : [];
  const snapshot: NextSnapshot["snapshot"] = {
    format: WATCH_FORMAT,
    rows,
    ...notes,
    pages: parts.length > 1 || spared.length ? parts.map(({ url, memory }) => ({ url, memory })) : undefined,
    overruns: list.overruns || undefined,
    cutAfter: list.end === "cut" ? parts.length : undefined,
    seen: watch.settings.newOnly ? [...keysSeen(before, rows, keyFieldsOf(context))] : before?.seen,
  };
  return { before, snapshot, differences };
}

/** The snapshot of a page that has no rows any more, or never had. */
export function withoutRows(context: CheckContext): NextSnapshot {
  const { memory = null, method = "" } = context.snapshot ?? {};
  const page: ListPage = { url: context.target.url, by: "owner", rows: [], memory, method };
  return nextSnapshot({ ...listFrom(page.url), parts: [page], end: "closed" }, context);
}

/** Pairs rows with the known ones, and gives the differences that the watch reports. */
export function diffWithKnown(
  rows: Row[],
  notes: PageNotes & Pick<Snapshot, "wrapperVersion">,
  context: CheckContext,
): Diff {
  const { watch, wrapper, snapshot: before } = context;
  const known = before?.rows ?? [];
  const redesigned = !!before && (before.wrapperVersion !== notes.wrapperVersion || before.method !== notes.method);
  const layout = layoutOf(wrapper.fields, watch.key);
  const pairing = pairRows(
    known.map(({ row }) => row),
    rows,
    layout,
    pairByOf(watch, wrapper),
    redesigned,
  );
  const fields = reportedFieldsOf(context);
  const diff = diffRows(known, rows, pairing, { ...layout, fields }, redesigned);
  const seen = watch.settings.newOnly && keysSeen(before, [], layout.key);
  const isNews = ({ before: old, after: row }: Difference): boolean => {
    if (old && row) return readerOf(watch).isNews(old, row, fields, [before?.memory ?? null, notes.memory]);
    return !seen || (!!row && !seen.has(keyHash(row, layout.key)));
  };
  return { rows: diff.rows, differences: diff.differences.filter(isNews) };
}

const keyHash = (row: Row, key: Field[]): string =>
  createHash("sha256").update(fingerprint(row, key)).digest("base64url").slice(0, 12);

function keysSeen(snapshot: Snapshot | undefined, rows: Tracked[], key: Field[]): Set<string> {
  const listed = [...(snapshot?.rows ?? []), ...rows];
  return new Set([...(snapshot?.seen ?? []), ...listed.map(({ row }) => keyHash(row, key))]);
}
