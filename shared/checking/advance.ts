import { createHash } from "node:crypto";
import { type Listed, type Snapshot, STORE_FORMAT } from "../model/records.ts";
import { pairingOf } from "../readers/examples/health/view.ts";
import { type Difference, diffRows, type Tracked } from "../rows/diff.ts";
import { fingerprint, type Layout, layoutOf } from "../rows/key.ts";
import type { Row } from "../values/value.ts";
import type { CheckContext } from "./judge.ts";
import { type FoundRow, merged } from "./list/merge.ts";
import type { ListPage, ListProgress } from "./list/pass.ts";
import { settle } from "./list/settle.ts";

export interface NextSnapshot {
  before: Snapshot | undefined;
  snapshot: Omit<Snapshot, "news">;
  differences: Difference[];
}

/** The snapshot that a pass leaves, and how it differs from the one before. A first one is no news. */
export function nextSnapshot(pass: ListProgress, standard: CheckContext, isCorrection = false): NextSnapshot {
  const { parts } = pass;
  const { watch, wrapper, snapshot: before } = standard;
  const { memory, pattern } = parts[0] as ListPage;
  const found = merged(parts, standard);
  const redesigned = !!before && (before.wrapperVersion !== watch.wrapperVersion || before.pattern !== pattern);
  const diff = diffWithKnown(
    before?.rows ?? [],
    found.map(({ row }) => row),
    standard,
    redesigned,
  );
  const listed = diff.rows.map(({ id }, at): Listed => ({ id, ...(found[at] as FoundRow) }));
  const { spared, quiet } = settle(listed, pass, standard, isCorrection);
  const rows = [...listed, ...spared];
  const isQuiet = new Set(quiet.map(({ id }) => id));
  const differences = before ? diff.differences.filter(({ rowId }) => !isQuiet.has(rowId)) : [];
  const snapshot: NextSnapshot["snapshot"] = {
    format: STORE_FORMAT,
    rows,
    memory,
    wrapperVersion: watch.wrapperVersion,
    pattern,
    pages: parts.length > 1 || spared.length ? parts.map(({ url, memory }) => ({ url, memory })) : undefined,
    overruns: pass.overruns || undefined,
    cutAfter: pass.end === "cut" ? parts.length : undefined,
    seen: watch.newOnly ? [...keysSeen(before, rows, layoutOf(wrapper.fields, watch.key))] : before?.seen,
  };
  return { before, snapshot, differences: reported(differences, standard) };
}

/** Pairs rows with the known ones and diffs them on the fields whose changes are reported. */
export function diffWithKnown(
  known: Tracked[],
  rows: Row[],
  { watch, wrapper }: Pick<CheckContext, "watch" | "wrapper">,
  redesigned: boolean,
): ReturnType<typeof diffRows> {
  const layout = layoutOf(wrapper.fields, watch.key);
  const olds = known.map(({ row }) => row);
  const pairing = pairingOf(wrapper, olds, rows, layout, redesigned);
  const fields = layout.fields.filter(({ name }) => !watch.ignore.includes(name));
  return diffRows(known, rows, pairing, { ...layout, fields }, redesigned);
}

/** Of the differences from a standard's snapshot, those that its watch tells of. */
export function reported(differences: Difference[], { watch, wrapper, snapshot }: CheckContext): Difference[] {
  if (!watch.newOnly) return differences;
  const layout = layoutOf(wrapper.fields, watch.key);
  const seen = keysSeen(snapshot, [], layout);
  return differences.filter(({ before, after }) => after && (before || !seen.has(keyHash(after, layout))));
}

const keyHash = (row: Row, { key }: Layout): string =>
  createHash("sha256").update(fingerprint(row, key)).digest("base64url").slice(0, 12);

function keysSeen(snapshot: Snapshot | undefined, rows: Tracked[], layout: Layout): Set<string> {
  const listed = [...(snapshot?.rows ?? []), ...rows];
  return new Set([...(snapshot?.seen ?? []), ...listed.map(({ row }) => keyHash(row, layout))]);
}
