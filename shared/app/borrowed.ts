import { commit } from "../checking/commit/commit.ts";
import { withoutRows } from "../checking/commit/next-snapshot.ts";
import { fetchLinkedNow } from "../checking/follow/fetch.ts";
import { contextFor, readContextOf } from "../checking/read/context.ts";
import { InputError, PageError, unlessRefused } from "../errors.ts";
import { checkedAddress } from "../model/address.ts";
import type { Check } from "../model/check.ts";
import type { FiledWrapper } from "../model/filed-wrapper.ts";
import type { RawPage, ReaderName, StoredWrapper, Teaching } from "../model/reader.ts";
import { type KnownPage, NO_RESULTS, type ReadContext, type Reading } from "../model/reading.ts";
import type { Watch } from "../model/watch.ts";
import { type FetchedBody, pageOrThrow } from "../ports/fetcher.ts";
import type { World } from "../ports/world.ts";
import { refuseWalls } from "../readers/any-page.ts";
import { doesNotFit, misfitOf } from "../readers/fit.ts";
import { IN_FILES, READERS, readerFor, readerOf } from "../readers/readers.ts";
import { shapeOf } from "../readers/traits.ts";
import { readerOfFile } from "../readers/wrapper-files.ts";
import { reason } from "../reasons.ts";
import { archiveOf, captureOf } from "../store/archive.ts";
import type { TargetRecord } from "../store/jobs.ts";
import { applyTeaching, openTarget, proposalOf } from "./teach.ts";

// A wrapper that comes from a file or a similar page, so that a watch's own page may be empty.

/** At most one of them is given. */
export interface Lender {
  wrapper?: StoredWrapper | undefined;
  /** The address of a page that is built like the watch's own. */
  learnFrom?: string | undefined;
  /** From a watch file. */
  filed?: FiledWrapper | undefined;
}

export interface Borrowed {
  reader: ReaderName;
  wrapper: StoredWrapper;
  /** The similar page that it was learned from. */
  page?: FetchedBody;
}

export async function borrow(
  world: World,
  watch: Pick<Watch, "id" | "settings">,
  { filed, wrapper = filed?.wrapper, learnFrom, teaching, givenUrl }: Lender & { teaching: Teaching; givenUrl: string },
): Promise<Borrowed | undefined> {
  if (wrapper) return { reader: readerOfFile(wrapper), wrapper };
  if (!learnFrom) return undefined;
  const url = checkedAddress(learnFrom);
  const page = pageOrThrow(await fetchLinkedNow(world, watch, { url, givenUrl }), url);
  const asked = {
    ...teaching,
    kind: teaching.kind ?? (teaching.select || teaching.examples?.length === 1 ? undefined : "listing"),
  };
  const reader = readerFor([page], asked, IN_FILES);
  return { reader, wrapper: READERS[reader].learn([page], asked), page };
}

type Told = ReadContext<StoredWrapper, unknown>;

const NO_ROWS: KnownPage<unknown> = { rows: [], memory: null, method: "", isOfOtherWrapper: false };

/** Whether a page in which the wrapper finds no results truly has none, and not a list in another layout. */
export function isEmptyList(page: RawPage, { reader: name, wrapper, page: like }: Borrowed, key: string[]): boolean {
  const reader = READERS[name];
  if (!shapeOf({ reader: name }, wrapper).isList) return false;
  const told: Told = { wrapper, key, version: { origin: "added" } };
  const reading = reader.read(page, { ...told, known: NO_ROWS });
  if (reading.kind === "rows" || reading.reason.rule === NO_RESULTS) return reading.kind !== "rows";
  if (reading.kind === "unusable") throw new PageError(reading.reason.evidence, reading.reason);
  const usual = like && reader.read(like, told);
  const hasOtherList =
    usual?.kind === "rows"
      ? reader.read(page, { ...told, known: { ...usual, isOfOtherWrapper: false } }).kind === "broken"
      : !!unlessRefused(() => reader.learn([page], { kind: "listing" }));
  if (!hasOtherList && !reading.rows.length) return true;
  throw new InputError(
    `The wrapper finds no row on ${page.url}, which has a list of another kind and does not say that it is empty.`,
    like ? {} : { remedy: { do: "learn-elsewhere" } },
  );
}

const NOTHING_FOUND = "It finds no row there, and the page does not say that it has none.";

/** Whether each page is an empty list. Refuses a wrapper from a file unless it is seen to fit the pages. */
export function checkFit(filed: FiledWrapper, pages: RawPage[], key: string[]): boolean[] {
  const { wrapper, notes } = filed;
  const borrowed = { reader: readerOfFile(wrapper), wrapper };
  const told: Told = { wrapper, key, version: { origin: "added" }, empty: notes?.empty };
  const { isList } = shapeOf(borrowed, wrapper);
  const known = isList ? NO_ROWS : undefined;
  const readings = pages.map((page) => READERS[borrowed.reader].read(page, { ...told, known }));
  const areEmpty = pages.map((page, at) => {
    const reading = readings[at] as Reading;
    if (reading.kind !== "rows" && reading.reason.rule === NO_RESULTS) return true;
    if (!isList || !notes || reading.kind === "unusable") return isEmptyList(page, borrowed, key);
    // A watch that had rows takes a page for empty only if it says so, or is built like one that was.
    if (reading.kind === "rows") return !reading.rows.length;
    throw doesNotFit(filed, page.url, reading.rows.length ? reading.reason.evidence : NOTHING_FOUND);
  });
  const tested = pages.filter((_, at) => !areEmpty[at] || (notes && readings[at]?.kind !== "rows"));
  // One product may be gone from its page, but hardly each. Offers say themselves what is wrong with a page.
  const isBlind = !isList && borrowed.reader !== "offers" && readings.every(({ rows }) => !rows.length);
  if (isBlind) refuseWalls(pages);
  const misfit = isBlind ? NOTHING_FOUND : misfitOf(filed, tested);
  if (misfit) throw doesNotFit(filed, tested[0]?.url, misfit);
  return areEmpty;
}

const EMPTY = reason(NO_RESULTS, "The list is empty today. Its first rows will be reported.");

/** Commits an empty page as its target's first check, so that the first row to come is news. */
export async function commitEmpty(
  world: World,
  watch: Watch,
  record: TargetRecord,
  { fetched, atMs }: { fetched: FetchedBody; atMs: number },
  like: RawPage | undefined,
): Promise<Check | undefined> {
  const context = await contextFor(world, watch, record.data);
  const capture = captureOf(fetched, record.data.url, atMs);
  const told = { ...readContextOf(context, 0), capture, examplePages: [], lastWithRows: like };
  // A page that offers other rows in place of results is known by its words.
  const taught = unlessRefused(() => readerOf(watch).teach(fetched, { examples: [], notRows: [], empty: true }, told));
  await archiveOf(world, watch).putPage(capture, fetched.bytes);
  const empty = taught && "empty" in taught ? taught.empty : undefined;
  const outcome = { status: "ok" as const, reasons: [EMPTY], capture, result: withoutRows(context), empty };
  return (await commit(world, watch, record, outcome))?.data.last ?? undefined;
}

/** Gives a watch another wrapper, as teaching does: what that alters on today's page is no change. */
export async function replaceWrapper(
  world: World,
  name: string,
  request: Lender & { teaching: Teaching },
): Promise<Watch> {
  const open = await openTarget(world, name, undefined);
  const { watch, target } = open.context;
  const { reader, wrapper } = (await borrow(world, watch, { ...request, givenUrl: target.url })) as Borrowed;
  if (reader !== watch.reader || shapeOf(watch, wrapper).kind !== shapeOf(watch, open.context.wrapper).kind)
    throw new InputError("The wrapper is for another kind of page than this watch reads. Add a watch with it instead.");
  const names = wrapper.fields.map((field) => field.name);
  const lacking = watch.key.find((field) => !names.includes(field));
  if (lacking)
    throw new InputError(
      `The wrapper has no field "${lacking}", which tells the rows apart. It has ${names.join(", ")}.`,
    );
  const page = pageOrThrow((await open.source.get(target.url, 0)).fetched, target.url);
  const proposal = await proposalOf(open, page, { wrapper });
  if (!proposal.preview.rows.length && !isEmptyList(page, { reader, wrapper }, watch.key))
    throw new InputError(`The wrapper finds no row on ${target.url}. Nothing was stored.`);
  return applyTeaching(world, proposal);
}
