import { assess } from "../health/assess.ts";
import { isKnownEmpty } from "../health/empty.ts";
import { remember } from "../health/memory.ts";
import { isOtherThing } from "../health/page-checks.ts";
import { breakage, doubt, type Finding } from "../health/verdict.ts";
import { type Known, type View, viewOf } from "../health/view.ts";
import type { Page } from "../page/page.ts";
import { type Difference, diffRows } from "../rows/diff.ts";
import { maxBy } from "../wrapper/vote.ts";
import type { Wrapper } from "../wrapper/wrapper.ts";
import { type Snapshot, STORE_FORMAT, type Target, type Watch, type WrapperVersion } from "./records.ts";

/** What a page is judged by. */
export interface Standard {
  watch: Watch;
  wrapper: Wrapper;
  /** Absent before a target's first healthy check. */
  snapshot: Snapshot | undefined;
  empty?: Target["empty"];
}

export interface Judgement {
  view: View;
  finding: Finding | undefined;
}

export const knownFrom = ({ rows, memory }: Snapshot): Known => ({ rows: rows.map(({ row }) => row), memory });

export function captionsIn(view: View): WrapperVersion["captions"] {
  return Object.fromEntries(Object.entries(remember(view).fields).map(([name, { captions }]) => [name, captions]));
}

/** A page whose price moved in a redesign cannot vouch for its new label. The pages that the wrapper came from can. */
function withCaptionsOf({ versions, wrapperVersion }: Watch, snapshot: Snapshot): Known {
  const { rows, memory } = knownFrom(snapshot);
  const vouched = snapshot.wrapperVersion === wrapperVersion ? undefined : versions[wrapperVersion - 1]?.captions;
  const fields = Object.entries(memory.fields).map(([name, field]) => [
    name,
    { ...field, captions: [...field.captions, ...(vouched?.[name] ?? [])] },
  ]);
  return { rows, memory: { ...memory, fields: Object.fromEntries(fields) } };
}

export function judge(page: Page, { watch, wrapper, snapshot, empty }: Standard): Judgement {
  const known = snapshot && withCaptionsOf(watch, snapshot);
  const view = viewOf(page, wrapper, watch.key, known?.rows ?? [], snapshot?.wrapperVersion !== watch.wrapperVersion);
  if (!view.rows.length && empty && isKnownEmpty(page, empty)) {
    return { view, finding: known?.rows.length ? doubt("The list is empty.") : undefined };
  }
  if (known) return { view, finding: (watch.targetCount > 1 ? isOtherThing(view) : undefined) ?? assess(view, known) };
  return {
    view,
    finding: view.rows.length
      ? undefined
      : breakage("The wrapper finds no row on this page, which it has not read before."),
  };
}

/** The snapshot that a trusted view leaves, and how it differs from the one before. A first one is no news. */
export function advance(
  view: View,
  { watch, snapshot }: Standard,
  forgets = false,
): { snapshot: Omit<Snapshot, "news">; differences: Difference[] } {
  const { wrapper, matches } = view;
  const pattern =
    maxBy(
      wrapper.patterns.keys(),
      (index) => matches.filter((match) => match.pattern === wrapper.patterns[index]).length,
    ) ?? 0;
  const redesigned = !!snapshot && (snapshot.wrapperVersion !== watch.wrapperVersion || snapshot.pattern !== pattern);
  const { rows, differences } = diffRows(snapshot?.rows ?? [], view.rows, view.pairing, view.layout, redesigned);
  const memory = !rows.length && snapshot ? snapshot.memory : remember(view, forgets ? undefined : snapshot?.memory);

  return {
    snapshot: { format: STORE_FORMAT, rows, memory, wrapperVersion: watch.wrapperVersion, pattern },
    differences: snapshot ? differences : [],
  };
}
