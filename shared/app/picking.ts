import { rollUp } from "../alerts/roll-up.ts";
import { knownPage } from "../checking/read/context.ts";
import { branchAt } from "../data/branches.ts";
import { dataOf } from "../data/decode.ts";
import { inertText } from "../data/inert.ts";
import { InputError, unlessRefused } from "../errors.ts";
import { pageOf } from "../html/encode.ts";
import type { AssetAddress } from "../html/inert/css.ts";
import { inertMarkup } from "../html/inert/markup.ts";
import { firstHeading, titleOf } from "../html/outline.ts";
import { saysNoResults } from "../html/regions/no-results.ts";
import { wallOn } from "../html/regions/walls.ts";
import type { Access } from "../model/access.ts";
import type { Capture } from "../model/check.ts";
import type { Branch, DataPath, Picker, PickState, RowMarks } from "../model/picker.ts";
import type { RawPage } from "../model/reader.ts";
import type { Watch } from "../model/watch.ts";
import type { Fetched, FetchedBody } from "../ports/fetcher.ts";
import type { World } from "../ports/world.ts";
import { isData } from "../readers/any-page.ts";
import { pickerOf } from "../readers/pickers.ts";
import { READERS } from "../readers/readers.ts";
import type { Reason } from "../reasons.ts";
import { archiveOf, captureOf, ifSwept } from "../store/archive.ts";
import type { TargetRecord } from "../store/jobs.ts";
import { layered, withSecrets } from "../web/layers.ts";
import { checkRuleCurrencies, commitFirstPage, type FirstPage } from "./add.ts";
import { commitEmpty, isEmptyList } from "./borrowed.ts";
import { createWatch, type NewWatch, validated } from "./new-watch.ts";

/** Whether a page is the list that was picked on a `like` one, with no results today. */
export function isEmptyLike(state: PickState, page: RawPage, like: FetchedBody): boolean {
  const pathOf = ({ url = "" }: RawPage): string => url.replace(/[?#].*/, "");
  const isSameSearch = pathOf(page) === pathOf(like) || (!isData(page) && saysNoResults(pageOf(page)));
  if (!isSameSearch || page.url === like.url || state.kind === "text" || !pickerOf(state).preview(state, like).total)
    return false;
  return !!unlessRefused(() => isEmptyList(page, { ...state, page: like }, pickerOf(state).keyOf(state, like)));
}

/**
 * Stores what was picked, with the page that it was picked on as its baseline. A list that goes on is left due. One
 * that is empty needs the `like` page that its rows were picked on.
 */
export async function addPickedWatch(
  world: World,
  unchecked: NewWatch,
  state: PickState,
  page: FirstPage & { like?: FetchedBody | undefined },
): Promise<Watch> {
  const request = validated(unchecked);
  const [picker, { reader }, { fetched, atMs, index }] = [pickerOf(state), state, page];
  const like = page.like && isEmptyLike(state, fetched, page.like) ? page.like : undefined;
  const listPage = like ?? fetched;
  if (!picker.preview(state, listPage).total)
    throw new InputError("There is no row to watch yet. Click a value first.");
  const learned = picker.learned(state, listPage, captureOf(listPage, request.urls[index] as string, atMs));
  const key = picker.keyOf(state, listPage);
  const { rows } = READERS[reader].preview(learned.wrapper, [listPage]);
  checkRuleCurrencies(request, { reader, key, learned }, [listPage], rows);
  const { watch, records } = await createWatch(world, request, async () => ({ reader, key, learned, listPage }));
  const record = records[index] as TargetRecord;
  await (like ? commitEmpty(world, watch, record, page, like) : commitFirstPage(world, watch, record, page));
  await rollUp(world, watch.id);
  return watch;
}

/** What stands in place of the page that was asked for, such as a login form. The other readers refuse to start on one. */
export const wallBefore = (raw: RawPage, { reader }: PickState): Reason | undefined =>
  (reader === "examples" && wallOn(pageOf(raw))) || undefined;

/** A heading that starts with a figure is most often a count of results. */
export const headlineOf = (raw: RawPage): string =>
  (isData(raw) ? [] : [firstHeading(pageOf(raw)), titleOf(pageOf(raw))]).find((text) => /^\p{L}/u.test(text)) ?? "";

/** A page with nothing in it that acts. Data is shown as text. */
export const inertCopy = (raw: RawPage, relay: AssetAddress): string =>
  isData(raw) ? inertText(raw) : inertMarkup(raw, relay);

/** A branch of an answer's data, or of the data in a page's scripts. */
export const branchOf = (raw: RawPage, path: DataPath, most: number): Branch => branchAt(dataOf(raw), path, most);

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

export { OutsideRows } from "../readers/fields/picked.ts";
export { kindsFor, pickerOf, startPicking, stateAfter } from "../readers/pickers.ts";
export { readerOf } from "../readers/readers.ts";
export { traitsOf } from "../readers/traits.ts";
