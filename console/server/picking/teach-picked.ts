import {
  type Action,
  type Capture,
  givenUrlOf,
  isHealthy,
  pageOrThrow,
  type Watch,
  type World,
} from "../../../shared/app/basics.ts";
import { InputError } from "../../../shared/app/errors.ts";
import { jobOf } from "../../../shared/app/history.ts";
import { pickerOf } from "../../../shared/app/picking.ts";
import {
  applyTeaching,
  knownRows,
  type OpenTarget,
  openTarget,
  proposalOf,
  teachContextOf,
} from "../../../shared/app/teach.ts";
import { type Draft, stepOf } from "./draft.ts";
import { ShownPage } from "./shown-page.ts";

/** A page of a watch that is being taught. */
export interface TeachDraft extends Draft, OpenTarget {
  capture: Capture;
  /** Its place in its list. */
  index: number;
}

export const isTeachDraft = (draft: Draft): draft is TeachDraft => "record" in draft;

/** A watch's history is kept by its columns, so teaching leaves them as they are. */
export const keepsColumns = (action: Action): boolean =>
  ["correct", "strike", "clear", "select", "report"].includes(action.do);

/** Fetches the page that a watch fails on, as it is now, and reads it with the wrapper in use. */
export async function openForTeaching(world: World, name: string, address?: string): Promise<TeachDraft> {
  const open = await openTarget(world, name, address);
  const { watch, target, wrapper } = open.context;
  const { failedPage = 0, capture: failed } = target.last ?? {};
  const index = failed ? failedPage : 0;
  const url = index && failed ? (failed.askedUrl ?? failed.url) : target.url;
  const page = await open.source.get(url, index);
  const [fetched, capture] = [pageOrThrow(page.fetched, url), page.capture as Capture];
  return {
    ...open,
    ...{ url, fetched, capture, index },
    atMs: capture.atMs,
    settings: watch.settings,
    shown: new ShownPage(world, fetched, { givenUrl: givenUrlOf(watch, target), access: watch.settings }),
    steps: [pickerOf(watch).resume(wrapper, watch.key)],
    known: knownRows(open, index),
  };
}

/** Makes a step's wrapper the watch's next version, and commits the page that was previewed. */
export async function teachPicked(world: World, draft: TeachDraft, number: number): Promise<Watch> {
  const step = stepOf(draft, number);
  const { fetched, capture, index } = draft;
  const { total, columns } = pickerOf(step).preview(step, fetched);
  if (!total) throw new InputError("There is no row yet. Click a value first.");
  const empty = columns.find(({ isKey, filled }) => isKey && !filled);
  if (empty) throw new InputError(`"${empty.name}" tells the rows apart, and is empty. Click one of its values.`);
  const learned = pickerOf(step).learned(step, fetched, capture, await teachContextOf(world, draft, capture, index));
  const last = (await jobOf(world, draft.context.watch, draft.record.id))?.last;
  // Rows from an older page would be reported as changes that never happened.
  if (last && isHealthy(last.status) && last.atMs > draft.atMs)
    throw new InputError("The watch has passed a check since this page was fetched. Open the page again.");
  return applyTeaching(world, await proposalOf(draft, fetched, learned));
}
