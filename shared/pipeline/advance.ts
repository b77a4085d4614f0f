import { createHash } from "node:crypto";
import { type Memory, remember } from "../health/memory.ts";
import type { View } from "../health/view.ts";
import { type Difference, diffRows, type Tracked } from "../rows/diff.ts";
import { fingerprint, type Layout, layoutOf } from "../rows/key.ts";
import { pairRespelled } from "../rows/pair.ts";
import type { Row } from "../values/value.ts";
import { maxBy } from "../wrapper/vote.ts";
import { isDetail } from "../wrapper/wrapper.ts";
import type { Standard } from "./judge.ts";
import { type Listed, type Snapshot, STORE_FORMAT, type Watch } from "./records.ts";

/** What one trusted page adds to its target. Plain JSON, so that a long listing can be put aside half read. */
export interface Part {
  /** The address that was asked for. */
  url: string;
  rows: Row[];
  memory: Memory;
  /** The pattern that most rows matched. */
  pattern: number;
  /** It is the last, and links to a page past the end. */
  overruns?: boolean;
}

export interface Advance {
  before: Snapshot | undefined;
  snapshot: Omit<Snapshot, "news">;
  differences: Difference[];
}

export function partOf(url: string, view: View, earlier: Memory | undefined): Part {
  const { wrapper, matches, rows } = view;
  const wins = (index: number): number => matches.filter(({ pattern }) => pattern === wrapper.patterns[index]).length;
  const memory = !rows.length && earlier ? earlier : remember(view, earlier);
  return { url, rows, memory, pattern: maxBy(wrapper.patterns.keys(), wins) ?? 0 };
}

/**
 * The snapshot that a target's pages leave, and how it differs from the one before. A first one is no news.
 * `isFinal` removes missing rows at once, even from a list of several pages.
 */
export function advance(parts: Part[], standard: Standard, isFinal = false): Advance {
  const { watch, wrapper, snapshot: before } = standard;
  const { memory, pattern } = parts[0] as Part;
  const layout = layoutOf(wrapper.fields, watch.key);
  const found = withoutRepeats(parts, layout);
  const redesigned = !!before && (before.wrapperVersion !== watch.wrapperVersion || before.pattern !== pattern);
  const known = before?.rows ?? [];
  const diff = compare(
    known,
    found.map(({ row }) => row),
    standard,
    redesigned,
  );
  const ids = new Set(diff.rows.map(({ id }) => id));
  const missing = known.filter(({ id }) => !ids.has(id));
  const outOfReach = missing.filter(({ page = 0 }) => page >= watch.maxPages);
  const isPaged = parts.length > 1 || !!before?.pages;
  // A row may slip from a page not yet read to one already read, so it must be missed in two passes.
  const spared =
    isPaged && !isFinal
      ? missedOnce(
          missing.filter(({ page = 0 }) => page < watch.maxPages),
          parts.length - 1,
        )
      : [];
  const rows: Listed[] = [...diff.rows.map((one, at) => ({ ...one, page: found[at]?.page || undefined })), ...spared];
  const isQuiet = new Set(
    [...spared, ...outOfReach, ...newlyInReach(rows, known, before?.cutAfter, watch)].map(({ id }) => id),
  );
  const differences = before ? diff.differences.filter(({ rowId }) => !isQuiet.has(rowId)) : [];
  const snapshot: Advance["snapshot"] = {
    format: STORE_FORMAT,
    rows,
    memory,
    wrapperVersion: watch.wrapperVersion,
    pattern,
    pages: parts.length > 1 || spared.length ? parts.map(({ url, memory }) => ({ url, memory })) : undefined,
    overruns: parts.at(-1)?.overruns ?? before?.overruns,
    cutAfter: parts.length >= watch.maxPages ? parts.length : undefined,
    seen: watch.newOnly ? [...keysSeen(before, rows, layout)] : before?.seen,
  };
  return { before, snapshot, differences: reported(differences, standard) };
}

/** Pairs rows with the known ones and diffs them on the fields whose changes are reported. */
export function compare(
  known: Tracked[],
  rows: Row[],
  { watch, wrapper }: Pick<Standard, "watch" | "wrapper">,
  redesigned: boolean,
): ReturnType<typeof diffRows> {
  const layout = layoutOf(wrapper.fields, watch.key);
  const pairing = isDetail(wrapper)
    ? rows.map((_, index) => (known[index] ? index : -1))
    : pairRespelled(
        known.map(({ row }) => row),
        rows,
        layout,
        redesigned,
      );
  const fields = layout.fields.filter(({ name }) => !watch.ignore.includes(name));
  return diffRows(known, rows, pairing, { ...layout, fields }, redesigned);
}

/** Of the differences from a standard's snapshot, those that its watch tells of. */
export function reported(differences: Difference[], { watch, wrapper, snapshot }: Standard): Difference[] {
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

/** A row that slid onto the next page while the list was read, or that heads every page, is there once. */
function withoutRepeats(parts: Part[], { fields }: Layout): { row: Row; page: number }[] {
  const firstPage = new Map<string, number>();
  return parts.flatMap(({ rows }, page) =>
    rows.flatMap((row) => {
      const print = parts.length > 1 ? fingerprint(row, fields) : "";
      if (!firstPage.has(print)) firstPage.set(print, page);
      return firstPage.get(print) === page ? [{ row, page }] : [];
    }),
  );
}

/** Rows that come into view because the limit on pages was raised are no news, nor those that a lower one hides. */
function newlyInReach(rows: Listed[], known: Listed[], cutAfter: number | undefined, { maxPages }: Watch): Listed[] {
  if (cutAfter === undefined || maxPages <= cutAfter) return [];
  const ids = new Set(known.map(({ id }) => id));
  return rows.filter(({ id, page = 0 }) => page >= cutAfter && !ids.has(id));
}

function missedOnce(missing: Listed[], lastPage: number): Listed[] {
  return missing
    .filter(({ missed }) => !missed)
    .map((one) => ({ ...one, page: Math.min(one.page ?? 0, lastPage) || undefined, missed: true }));
}
