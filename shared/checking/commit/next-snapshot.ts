import { sha256 } from "../../hash.ts";
import { RULES_VERSION } from "../../model/reader.ts";
import type { PageNotes } from "../../model/reading.ts";
import type { Listed, NextSnapshot, Snapshot } from "../../model/snapshot.ts";
import { WATCH_FORMAT } from "../../model/watch.ts";
import { fieldsOf, pairByOf, traitsOf } from "../../readers/traits.ts";
import { type Reason, reason } from "../../reasons.ts";
import { type Diff, type Difference, diffRows, type Tracked } from "../../rows/diff.ts";
import { fingerprint, layoutOf } from "../../rows/key.ts";
import { type Pairing, pairRows } from "../../rows/pair.ts";
import type { Field, Row } from "../../values/value.ts";
import { type CheckContext, keyFieldsOf, reportedFieldsOf } from "../read/context.ts";
import { type ListPage, type ListProgress, listFrom } from "../read/list.ts";
import { reportedByText } from "./by-text.ts";
import { withDoubts } from "./doubts.ts";
import { merged, settle } from "./list-rows.ts";
import { withOwnPages } from "./own-pages.ts";

const SHUFFLED = reason(
  "shuffled",
  "The site shuffles its rows between pages, so no check sees them all. Watch an address that sorts them, by name or date.",
);

/**
 * The snapshot that a list leaves, and how it differs from the one before. A first one is no news, unless its page is new
 * to a site. `isCorrection` says that these very pages have been committed already, through the wrapper before this one.
 */
export function nextSnapshot(list: ListProgress, context: CheckContext, isCorrection = false): NextSnapshot {
  const { parts } = list;
  const { watch, target, snapshot: before } = context;
  const { memory, method, isGuess, terms = before?.terms } = parts[0] as ListPage;
  const notes = { memory, method, isGuess, wrapperVersion: watch.wrapperVersion };
  const found = merged(parts, context);
  const told = found.flatMap(({ note }) => note?.continues ?? []);
  const pairing = told.length
    ? told
    : pairWithKnown(
        found.map(({ row }) => row),
        notes,
        context,
      );
  const weighed = withDoubts(found, pairing, list, context);
  const diff = diffWithKnown(
    weighed.rows.map(({ row }) => row),
    notes,
    context,
    pairing,
  );
  const listed = diff.rows.map(({ id }, at): Listed => ({ id, ...(weighed.rows[at] as Omit<Listed, "id">) }));
  const restarted = listed.filter((_, at) => weighed.restarted.has(at));
  const { spared, quiet, unseen, isShuffled } = settle(listed, list, context, isCorrection);
  const rows = [...listed, ...spared];
  const unnoticed = listed.filter((_, at) => found[at]?.note?.isUnseen);
  const isQuiet = new Set([...quiet, ...restarted, ...unnoticed].map(({ id }) => id));
  // On other terms, the rows that have gone were never the same ones.
  const isNews = (before || target.found?.isLate) && !weighed.isNewStart;
  const differences = isNews ? diff.differences.filter(({ rowId }) => !isQuiet.has(rowId)) : [];
  const ticking = fieldsOf(watch, context.wrapper)
    .filter((field) => field.quiet)
    .map(({ name }) => name);
  const snapshot: NextSnapshot["snapshot"] = {
    format: WATCH_FORMAT,
    rows,
    ...notes,
    rules: RULES_VERSION,
    quiet: ticking.length ? ticking : undefined,
    // Being signed out is never accepted.
    terms: terms && { ...terms, isSignedIn: (!watch.isGuest && before?.terms?.isSignedIn) || terms.isSignedIn },
    switchedAtMs: weighed.hasSwitched ? (before?.switchedAtMs ?? list.captures[0]?.atMs) : undefined,
    restarted: restarted.length ? restarted.map(({ id }) => id) : undefined,
    pages: parts.length > 1 || spared.length ? parts.map(({ url, memory }) => ({ url, memory })) : undefined,
    overruns: list.overruns || undefined,
    unseen: unseen || undefined,
    cutAfter: list.end === "cut" ? parts.length : undefined,
    seen: watch.settings.newOnly ? [...keysSeen(before, rows, keyFieldsOf(context))] : before?.seen,
  };
  const next = { before, snapshot, differences, doubts: weighed.doubts, remark: isShuffled ? SHUFFLED : undefined };
  const links = found.map(({ note }) => note?.link);
  const whole = watch.follow
    ? withOwnPages(next, links, list.ownPages ?? {}, context)
    : { ...next, links: Object.fromEntries(listed.flatMap(({ id }, at) => (links[at] ? [[id, links[at]]] : []))) };
  return reportedByText(whole, watch.settings, fieldsOf(watch, context.wrapper));
}

/** The snapshot of a page that has no rows any more, or never had. */
export function withoutRows(context: CheckContext): NextSnapshot {
  const { memory = null, method = "" } = context.snapshot ?? {};
  const page: ListPage = { url: context.target.url, by: "owner", rows: [], memory, method };
  return nextSnapshot({ ...listFrom(page.url), parts: [page], end: "closed", isBelieved: true }, context);
}

/** The rows stand, with every value unsure that may depend on the terms. */
export function onOtherTerms({ snapshot, wrapper }: CheckContext, why: Reason, atMs: number): NextSnapshot {
  const before = snapshot as Snapshot;
  const prices = wrapper.fields.filter(({ type }) => type === "money");
  const unsure = (prices.length ? prices : wrapper.fields).map(({ name }) => name);
  const rows = before.rows.map((one) => ({ ...one, unsure }));
  const switchedAtMs = before.switchedAtMs ?? atMs;
  return {
    before,
    snapshot: { ...before, rows, switchedAtMs, restarted: undefined, corrected: undefined },
    differences: [],
    doubts: [why],
  };
}

type Notes = PageNotes & Pick<Snapshot, "wrapperVersion">;

const isRedesigned = (notes: Notes, { snapshot: before }: CheckContext): boolean =>
  !!before && (before.wrapperVersion !== notes.wrapperVersion || before.method !== notes.method);

function pairWithKnown(rows: Row[], notes: Notes, context: CheckContext): Pairing {
  const { watch, wrapper, snapshot } = context;
  const known = snapshot?.rows.map(({ row }) => row) ?? [];
  return pairRows(
    known,
    rows,
    layoutOf(wrapper.fields, watch.key),
    pairByOf(watch, wrapper),
    isRedesigned(notes, context),
  );
}

/** Pairs rows with the known ones, and gives the differences that the watch reports. */
export function diffWithKnown(
  rows: Row[],
  notes: Notes,
  context: CheckContext,
  pairing = pairWithKnown(rows, notes, context),
): Diff {
  const { watch, wrapper, snapshot: before } = context;
  const known = before?.rows ?? [];
  const redesigned = isRedesigned(notes, context);
  const layout = layoutOf(wrapper.fields, watch.key);
  const fields = reportedFieldsOf(context);
  const diff = diffRows(known, rows, pairing, { ...layout, fields }, redesigned);
  const seen = watch.settings.newOnly && keysSeen(before, [], layout.key);
  const isNews = ({ before: old, after: row }: Difference): boolean => {
    if (old && row) return traitsOf(watch).isNews?.(old, row, fields, [before?.memory ?? null, notes.memory]) ?? true;
    return !seen || (!!row && !seen.has(keyHash(row, layout.key)));
  };
  return { rows: diff.rows, differences: diff.differences.filter(isNews) };
}

export const keyHash = (row: Row, key: Field[]): string => sha256(fingerprint(row, key), "base64url").slice(0, 12);

function keysSeen(snapshot: Snapshot | undefined, rows: Tracked[], key: Field[]): Set<string> {
  const listed = [...(snapshot?.rows ?? []), ...rows];
  return new Set([...(snapshot?.seen ?? []), ...listed.map(({ row }) => keyHash(row, key))]);
}
