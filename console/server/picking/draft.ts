import {
  type Action,
  type FetchedBody,
  type PickKind,
  type PickState,
  type Preview,
  type Row,
  textOf,
} from "../../../shared/app/basics.ts";
import { InputError } from "../../../shared/app/errors.ts";
import { pickerOf, stateAfter } from "../../../shared/app/picking.ts";
import { MOST_PAGES, type Settings, settingsFrom } from "../../../shared/app/settings.ts";
import type { ShownPage } from "./shown-page.ts";

/** A page that is being picked on. Every step is kept, so that the one that is saved is the one that was seen. */
export interface Draft {
  /** As it was given. */
  url: string;
  fetched: FetchedBody;
  atMs: number;
  /** Those that it was fetched with. */
  settings: Settings;
  shown: ShownPage;
  steps: PickState[];
  /** For a watch that is being taught, the rows that the page had. */
  known?: Row[] | undefined;
}

export interface StepView extends Preview {
  step: number;
  kind: PickKind;
  /** A limit that takes in the whole list, where the usual one would cut it. */
  pagesNeeded: number | undefined;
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
  const { kind, isBegunByClick = false } = step;
  const shown = pickerOf(step).preview(step, draft.fetched, draft.settings.body);
  return { ...shown, pagesNeeded: pagesNeededFor(shown), step: number, kind, isBegunByClick };
}

/** With room for the list to grow. */
const pagesNeededFor = ({ lastPageNumber = 0 }: Preview): number | undefined =>
  lastPageNumber > settingsFrom({}).maxPages ? Math.min(Math.ceil(1.25 * lastPageNumber), MOST_PAGES.list) : undefined;

export function takeStep(draft: Draft, from: number, action: Action): StepView {
  if (draft.steps.length >= MOST_STEPS) throw new InputError(`A page takes ${MOST_STEPS} steps. Open it again.`);
  const next = stateAfter(stepOf(draft, from), draft.fetched, action, draft.known);
  return viewOfStep(draft, draft.steps.push(next) - 1);
}

/** By column, a value that it had. */
export function samplesOf({ known = [] }: Draft): Record<string, string> {
  const entries = known.toReversed().flatMap((row) => Object.entries(row).filter(([, value]) => value));
  return Object.fromEntries(entries.map(([name, value]) => [name, textOf(value)]));
}
