import type { Page } from "../html/page.ts";
import { breakage, doubt, type Finding } from "../model/finding.ts";
import type { Snapshot, Target, Watch, WrapperVersion } from "../model/records.ts";
import { assess } from "../readers/examples/health/assess.ts";
import { isKnownEmpty } from "../readers/examples/health/empty.ts";
import { readsOnlyPiece } from "../readers/examples/health/meaning-checks.ts";
import { remember } from "../readers/examples/health/memory.ts";
import { isOtherThing } from "../readers/examples/health/page-checks.ts";
import { type Known, type View, viewOf } from "../readers/examples/health/view.ts";
import type { Wrapper } from "../readers/examples/wrapper/wrapper.ts";

/** What a page is judged by. */
export interface CheckContext {
  watch: Watch;
  wrapper: Wrapper;
  /** Absent before a target's first healthy check. */
  snapshot: Snapshot | undefined;
  empty?: Target["empty"];
  /** The snapshot is of one page of several, so rows that have left it are no loss. */
  isPart?: boolean;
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

export function judge(page: Page, { watch, wrapper, snapshot, empty, isPart }: CheckContext): Judgement {
  const known = snapshot && { ...withCaptionsOf(watch, snapshot), isPart };
  const view = viewOf(page, wrapper, watch.key, known?.rows ?? [], snapshot?.wrapperVersion !== watch.wrapperVersion);
  if (!view.rows.length && empty && isKnownEmpty(page, empty)) {
    return { view, finding: known?.rows.length ? doubt("The list is empty.") : undefined };
  }
  if (known) {
    // A repair is verified on the pages that failed. The watch's other pages meet its wrapper only now.
    const isUntried = view.redesigned && watch.versions[watch.wrapperVersion - 1]?.origin === "repaired";
    const otherThing = watch.targetCount > 1 ? isOtherThing(view) : undefined;
    return { view, finding: otherThing ?? (isUntried ? readsOnlyPiece(view) : undefined) ?? assess(view, known) };
  }
  return {
    view,
    finding: view.rows.length
      ? undefined
      : breakage("The wrapper finds no row on this page, which it has not read before."),
  };
}
