import { rollUp } from "../alerts/roll-up.ts";
import { knownPage } from "../checking/read/context.ts";
import { fetchNow } from "../checking/read/fetch.ts";
import { inertText } from "../data/inert.ts";
import { InputError } from "../errors.ts";
import { pageOf } from "../html/encode.ts";
import type { AssetAddress } from "../html/inert/css.ts";
import { inertMarkup } from "../html/inert/markup.ts";
import { firstHeading, titleOf } from "../html/outline.ts";
import type { Access } from "../model/access.ts";
import type { Capture } from "../model/check.ts";
import type { Picker, PickState, RowMarks } from "../model/picker.ts";
import type { RawPage } from "../model/reader.ts";
import type { Fetching } from "../model/settings.ts";
import type { Watch } from "../model/watch.ts";
import { type Fetched, type FetchedBody, pageOrThrow } from "../ports/fetcher.ts";
import type { World } from "../ports/world.ts";
import { isData } from "../readers/any-page.ts";
import { pickerOf } from "../readers/pickers.ts";
import { archiveOf, captureOf, ifSwept } from "../store/archive.ts";
import type { TargetRecord } from "../store/jobs.ts";
import { discard } from "../store/watches.ts";
import { layered, withSecrets } from "../web/layers.ts";
import { commitFirstPage, type FirstPage } from "./add.ts";
import { createWatch, type NewWatch, newWatchId, validated } from "./new-watch.ts";

/** Fetches a page for a watch that may be added. Nothing is stored. */
export async function fetchForPicking(world: World, url: string, settings: Fetching): Promise<FetchedBody> {
  const id = newWatchId();
  return pageOrThrow(
    await fetchNow(world, { id, settings }, { url, givenUrl: url }).finally(() => discard(world, id)),
    url,
  );
}

/** Stores what was picked, with the page that it was picked on as its baseline. A list that goes on is left due. */
export async function addPickedWatch(
  world: World,
  unchecked: NewWatch,
  state: PickState,
  page: Omit<FirstPage, "index">,
): Promise<Watch> {
  const request = validated(unchecked);
  const [picker, { fetched, atMs }] = [pickerOf(state), page];
  if (!picker.preview(state, fetched).total)
    throw new InputError("There is no row to watch yet. Click a value in the page.");
  const learned = picker.learned(state, fetched, captureOf(fetched, request.urls[0] as string, atMs));
  const first = { reader: state.reader, key: picker.keyOf(state, fetched), learned };
  const { watch, records } = await createWatch(world, request, async () => first);
  await commitFirstPage(world, watch, records[0] as TargetRecord, page);
  await rollUp(world, watch.id);
  return watch;
}

/** A heading that starts with a figure is most often a count of results. */
export const headlineOf = (raw: RawPage): string =>
  (isData(raw) ? [] : [firstHeading(pageOf(raw)), titleOf(pageOf(raw))]).find((text) => /^\p{L}/u.test(text)) ?? "";

/** A page with nothing in it that acts. Data is shown as text. */
export const inertCopy = (raw: RawPage, relay: AssetAddress): string =>
  isData(raw) ? inertText(raw) : inertMarkup(raw, relay);

/** The login of the watch that a page belongs to, and the address that it was given for. */
export interface PageAccess {
  givenUrl: string;
  access?: Access | undefined;
}

/** A person is looking at the page, so its files are fetched as a browser would: unpaced, and outside the lease. */
export function fetchAsset(
  { fetcher, secrets }: World,
  url: string,
  { access = {}, givenUrl }: PageAccess,
  maxBodyBytes: number,
): Promise<Fetched> {
  const fetch = layered(fetcher.fetchPage, withSecrets(access, givenUrl, secrets));
  return fetch({ url, delayMs: 0, ignoreRobots: true, isFile: true, maxBodyBytes }, {});
}

/** A page that a wrapper failed on, the last healthy one before it, and the rows that stood between them. */
export interface Breakage {
  /** The pages' place in their list. */
  index: number;
  snapshot: string | null | undefined;
  healthy: Capture | null | undefined;
  failed: Capture | null;
  wrapperVersion: number;
}

export interface PageWithMarks {
  page: RawPage;
  atMs: number;
  marks: RowMarks;
}

/** The healthy page and the failed one, with where each has the known rows, as far as they are archived. */
export async function markedPages(
  world: World,
  watch: Watch,
  breakage: Breakage,
): Promise<(PageWithMarks | undefined)[]> {
  const { index, healthy, failed, wrapperVersion } = breakage;
  const [archive, picker] = [archiveOf(world, watch), pickerOf(watch)];
  const snapshot = await archive.snapshot(breakage.snapshot).catch(ifSwept);
  const known = knownPage({ watch, snapshot }, index);
  const marked = async (
    capture: Breakage["healthy"],
    version: number,
    mark: Picker["marksOfHealthy"],
  ): Promise<PageWithMarks | undefined> => {
    const page = capture && (await archive.page(capture).catch(ifSwept));
    if (!page) return undefined;
    return {
      page,
      atMs: capture.atMs,
      marks: mark(picker.resume(await archive.wrapper(watch, version), watch.key), page),
    };
  };
  return [
    await marked(healthy, snapshot?.wrapperVersion ?? wrapperVersion, picker.marksOfHealthy),
    await marked(failed, wrapperVersion, (state, page) =>
      known ? picker.marksOfFailed(state, page, known) : { found: [], missed: [] },
    ),
  ];
}

export { type AssetKind, relayedCss } from "../html/inert/css.ts";

export { OutsideRows } from "../readers/examples/pick/columns.ts";
export { kindsFor, pickerOf, startPicking, stateAfter } from "../readers/pickers.ts";
export { readerOf } from "../readers/readers.ts";
export { traitsOf } from "../readers/traits.ts";
