import type { FetchedBody } from "../../../shared/checking/fetch-now.ts";
import { InputError } from "../../../shared/errors.ts";
import { firstHeading, titleOf } from "../../../shared/html/outline.ts";
import { nextPageOf } from "../../../shared/html/pager/next-page.ts";
import { withKnownColumns } from "../../../shared/readers/examples/pick/known-columns.ts";
import type { PickKind, Preview } from "../../../shared/readers/examples/pick/preview.ts";
import { type Action, type PickState, previewAt, stateAfter } from "../../../shared/readers/pickers.ts";
import { type Row, textOf } from "../../../shared/values/value.ts";
import type { ShownPage } from "./shown-page.ts";

/** A page that is being picked on. Every step is kept, so that the one that is saved is the one that was seen. */
export interface Draft {
  /** As it was given. */
  url: string;
  fetched: FetchedBody;
  atMs: number;
  isRendered: boolean;
  shown: ShownPage;
  steps: PickState[];
  /** For a watch that is being mended, the rows that the page had. */
  known?: Row[] | undefined;
}

export interface StepView extends Preview {
  step: number;
  kind: PickKind;
  /** The list goes on, and only its first page is previewed. */
  hasMorePages: boolean;
  /** Its rows were not suggested, but follow from clicks. */
  isBegunByClick: boolean;
}

const MOST_STEPS = 500;

export function stepOf({ steps }: Draft, number: number): PickState {
  const step = steps[number];
  if (!step) throw new InputError(`There is no step ${number}.`);
  return step;
}

export function viewOfStep(draft: Draft, number: number): StepView {
  const step = stepOf(draft, number);
  const { page } = draft.shown;
  const hasMorePages = step.kind === "listing" && !!nextPageOf(page);
  return { ...previewAt(step, page), step: number, kind: step.kind, hasMorePages, isBegunByClick: !!step.clicks };
}

export function takeStep(draft: Draft, from: number, action: Action): StepView {
  if (draft.steps.length >= MOST_STEPS) throw new InputError(`A page takes ${MOST_STEPS} steps. Open it again.`);
  const { fetched, shown, known } = draft;
  const next = stateAfter(stepOf(draft, from), fetched, shown.page, action);
  const refills = known && action.do === "correct" && next.kind !== "offers";
  const wrapper = refills ? withKnownColumns(next.wrapper, shown.page, known) : next.wrapper;
  return viewOfStep(draft, draft.steps.push({ ...next, wrapper }) - 1);
}

/** By column, a value that it had. */
export function samplesOf({ known = [] }: Draft): Record<string, string> {
  const entries = known.toReversed().flatMap((row) => Object.entries(row).filter(([, value]) => value));
  return Object.fromEntries(entries.map(([name, value]) => [name, textOf(value)]));
}

/** A heading that starts with a figure is most often a count of results. */
export const headlineOf = ({ shown: { page } }: Draft): string =>
  [firstHeading(page), titleOf(page)].find((text) => /^\p{L}/u.test(text)) ?? "";
