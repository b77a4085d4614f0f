import { rollUp } from "../alerts/roll-up.ts";
import { commit, type Outcome } from "../checking/commit/commit.ts";
import { nextSnapshot } from "../checking/commit/next-snapshot.ts";
import { correctionOf, emptiedFields, isMisread, rereadOf } from "../checking/corrections/reread.ts";
import { commitCorrection, settledRecord } from "../checking/corrections/withdraw.ts";
import { healthyOutcome } from "../checking/healthy.ts";
import { type CheckContext, contextFor, knownPage, readContextOf, reportedFieldsOf } from "../checking/read/context.ts";
import { type ListProgress, pagesOfList } from "../checking/read/list.ts";
import { heldPages, type PageSource } from "../checking/read/pages.ts";
import { followPager, readTarget } from "../checking/read/read-target.ts";
import { examplePagesOf, publishVersion, recheckOthers } from "../checking/versions.ts";
import { InputError, PageError } from "../errors.ts";
import { shareOf } from "../lists.ts";
import type { Capture } from "../model/check.ts";
import type { Correction, RawPage, RowsPreview, StoredWrapper, Taught, TeachContext } from "../model/reader.ts";
import type { Listed, NextSnapshot } from "../model/snapshot.ts";
import type { Watch } from "../model/watch.ts";
import { type FetchedBody, pageOrThrow } from "../ports/fetcher.ts";
import type { Address } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { readerOf } from "../readers/readers.ts";
import { shapeOf, traitsOf } from "../readers/traits.ts";
import { reason } from "../reasons.ts";
import type { Difference } from "../rows/diff.ts";
import { archiveOf } from "../store/archive.ts";
import { wakeHostsOf } from "../store/hosts.ts";
import { eachJob, isTargetRecord, type JobRecord, type TargetRecord } from "../store/jobs.ts";
import { watchNamed } from "../store/watches.ts";
import { collect } from "../streams.ts";
import { comparableLink } from "../values/link.ts";
import type { Example, Row } from "../values/value.ts";

export interface TeachRequest extends Correction {
  /** Which of the watch's addresses it is about. By default the first that is failing, else the first. */
  url?: string | undefined;
}

/** One target, opened for its owner to teach. Its pages are fetched once, so what is stored is what was seen. */
export interface OpenTarget {
  record: TargetRecord;
  context: CheckContext;
  source: PageSource;
}

/** What teaching would do. Nothing is stored until it is given to `applyTeaching`. */
export interface Proposal extends OpenTarget {
  taught: Taught;
  /** The wrapper that would be in use, and what it makes of the page. */
  wrapper: StoredWrapper;
  preview: RowsPreview;
  /** How the rows would differ from those that stand. */
  differences: Difference[];
  rows: Listed[];
}

export async function openTarget(world: World, name: string, url: string | undefined): Promise<OpenTarget> {
  const watch = await watchNamed(world.table, name);
  const record = await jobFor(world, watch, url);
  if (!isTargetRecord(record))
    throw new InputError("Say which of the shop's pages is meant.", { remedy: { do: "choose-page" } });
  const context = await contextFor(world, watch, record.data);
  return { record, context, source: heldPages(world, context) };
}

/** The job at an address. Without one it is the first that is broken, else failing, else the first. */
export async function jobFor(world: World, watch: Watch, url: string | undefined): Promise<JobRecord> {
  const records = await collect(eachJob(world.table, watch));
  const record = url
    ? records.findLast(({ data }) => comparableLink(data.url) === comparableLink(url))
    : (records.find(({ data }) => data.last?.status === "broken") ??
      records.find(({ data }) => data.last?.status === "partial") ??
      records.find(({ data }) => data.failures > 0) ??
      records[0]);
  if (record) return record;
  throw new InputError(`${url} is not one of this watch's addresses.`, { remedy: { do: "show", watch: watch.name } });
}

const ACCEPTED = reason("accepted", "The page was accepted as it is read.");

export async function proposeTeaching(world: World, name: string, request: TeachRequest): Promise<Proposal> {
  const open = await openTarget(world, name, request.url);
  const { watch, target } = open.context;
  const { page, capture, index } = await pageWithExamples(open, [...request.examples, ...request.notRows]);
  const lastWithRows = request.empty && target.healthy ? await archiveOf(world, watch).page(target.healthy) : undefined;
  const context = { ...(await teachContextOf(world, open, capture, index)), lastWithRows };
  const takesSelector = traitsOf(watch).taughtWith === "selector";
  if ((request.select ?? request.exclude) !== undefined && !takesSelector)
    throw new InputError("Only a text watch has a selector.");
  const isWordless = request.accept && !request.examples.length && !request.notRows.length;
  if (isWordless && target.last?.status !== "partial" && !(takesSelector && target.last?.status === "unavailable"))
    throw new InputError("There is nothing to accept: no value of this page is unsure.", {
      remedy: { do: "show", watch: watch.name },
    });
  return proposalOf(
    open,
    page,
    isWordless ? { accepted: ACCEPTED } : readerOf(watch).teach(page, request, context),
    request.examples,
  );
}

export async function teachContextOf(
  world: World,
  { context }: OpenTarget,
  capture: Capture,
  index: number,
): Promise<TeachContext<StoredWrapper, unknown>> {
  return { ...readContextOf(context, index), capture, examplePages: await examplePagesOf(world, context, capture) };
}

/** The first page of a list that has the examples. If none has, the list's own, whose error names what is missing. */
async function pageWithExamples(
  { context, source }: OpenTarget,
  examples: Example[],
): Promise<{ page: FetchedBody; capture: Capture; index: number }> {
  const { url } = context.target;
  const { fetched, capture } = await source.get(url, 0);
  const first = { page: pageOrThrow(fetched, url), capture: capture as Capture, index: 0 };
  const hasThem = (page: RawPage): boolean => readerOf(context.watch).covers([page], examples);
  const { last, captures } = await followPager(source, context, [url], first.page, hasThem);
  return captures.length && hasThem(last)
    ? { page: last, capture: captures.at(-1) as Capture, index: captures.length }
    : first;
}

/** It throws if what was taught cannot read the target's pages to their end. */
export async function proposalOf(
  open: OpenTarget,
  page: RawPage,
  taught: Taught,
  meant: Example[] = [],
): Promise<Proposal> {
  const { watch } = open.context;
  const { wrapper } = "wrapper" in taught ? taught : open.context;
  const versions = [...watch.versions, { hash: "", atMs: 0, origin: "taught" } as const];
  const context = { ...open.context, wrapper, watch: { ...watch, versions, wrapperVersion: versions.length } };
  const list = await vouched(open.source, context);
  const { before, snapshot, differences } = nextSnapshot(list, context, true);
  if ("wrapper" in taught && shapeOf(watch, wrapper).isList)
    refuseEmptied(before?.rows ?? [], snapshot.rows, wrapper, meant);
  const preview = readerOf(watch).preview(wrapper, [page]);
  // What a page about one thing has stopped saying is kept.
  const rows = shapeOf(watch, wrapper).isList ? preview.rows : list.parts.flatMap((part) => part.rows);
  return { ...open, taught, wrapper, preview: { ...preview, rows }, differences, rows: snapshot.rows };
}

/** A column that most rows had is left empty only if an example says that it is. */
function refuseEmptied(known: Listed[], rows: Listed[], { fields }: StoredWrapper, meant: Example[]): void {
  const name = emptiedFields(known, rows, fields).find(
    (one) => shareOf(known, ({ row }) => !!row[one]) >= 0.5 && !meant.some((example) => example[one] === ""),
  );
  if (name) throw new InputError(`"${name}" would be empty in every row. Show one of its values. Nothing was stored.`);
}

/** The target's pages on the owner's word, without the health test. */
async function vouched(source: PageSource, context: CheckContext): Promise<ListProgress> {
  const result = await readTarget(source, context, { isVouched: true, accepts: "all" });
  if (result.end !== "failed") return result.list;
  throw new PageError(`${result.finding.reason.evidence} Nothing was stored.`, result.finding.reason);
}

/** Stores the new version, if there is one, and commits the pages that it was proposed on. */
export async function applyTeaching(world: World, proposal: Proposal): Promise<Watch> {
  const { source, taught } = proposal;
  const { name } = proposal.context.watch;
  await source.archive();
  // On pages that pass the health test, the news is committed first. What the new version then alters is no news.
  const isCorrection = "wrapper" in taught && (await commitIfHealthy(world, proposal));
  const watch =
    "wrapper" in taught
      ? await publishVersion(world, proposal.context.watch, taught, "taught")
      : proposal.context.watch;
  if (!watch) throw new InputError(`The watch "${name}" was removed meanwhile.`);
  const record = await (isCorrection ? settledRecord : corrected)(world, watch, proposal.record);
  if (!record) return watch;
  const context = await contextFor(world, watch, record.data);
  const list = await vouched(source, context);
  const isOnNewLayout = (!isCorrection && list.parts[0]?.takesOtherColumn) || undefined;
  const result = nextSnapshot(list, context, isCorrection);
  const why = "wrapper" in taught ? reason("taught", `Version ${watch.wrapperVersion} was taught.`) : taught.accepted;
  const outcome: Outcome =
    isCorrection || isOnNewLayout
      ? { ...correctionOf(list, result, context, why), isOnNewLayout }
      : { status: "ok", reasons: [why], ...pagesOfList(list), result: withoutEmptied(result, context) };
  const moved = await commitCorrection(world, watch, record, {
    ...outcome,
    empty: "empty" in taught ? taught.empty : undefined,
  });
  if (moved) await wakeHostsOf(world, [moved]);
  if ("wrapper" in taught) await recheckOthers(world, watch, record.data);
  await rollUp(world, watch.id);
  return watch;
}

/** Where the page in hand failed, the new version may still show that the last good page was misread. */
async function corrected(world: World, watch: Watch, address: Address): Promise<TargetRecord | undefined> {
  const record = await settledRecord(world, watch, address);
  const reread = record && (await rereadOf(world, await contextFor(world, watch, record.data)));
  return reread ? commitCorrection(world, watch, record, reread.outcome) : record;
}

/** A column that a new version leaves empty says nothing of the site. */
function withoutEmptied(result: NextSnapshot, context: CheckContext): NextSnapshot {
  const { before, snapshot } = result;
  const isNewVersion =
    before?.wrapperVersion !== snapshot.wrapperVersion && shapeOf(context.watch, context.wrapper).isList;
  const emptied = isNewVersion ? emptiedFields(before?.rows ?? [], snapshot.rows, context.wrapper.fields) : [];
  const others = reportedFieldsOf(context).filter(({ name }) => !emptied.includes(name));
  const blank = Object.fromEntries(emptied.map((name) => [name, null]));
  const differences = result.differences
    .filter(({ before: old, after }) => !emptied.length || isMisread(old, after, context, others))
    .map((one) => ({ ...one, before: one.before && one.after ? { ...one.before, ...blank } : one.before }));
  return { ...result, differences };
}

async function commitIfHealthy(
  world: World,
  { context: { watch }, record: address, source }: Proposal,
): Promise<boolean> {
  const found = await settledRecord(world, watch, address);
  if (!found) return false;
  const stored = await contextFor(world, watch, found.data);
  const reread = await rereadOf(world, stored);
  const context = reread?.context ?? stored;
  const { end, list } = await readTarget(source, context);
  const outcome = end === "read" && (await healthyOutcome(world, list, context));
  // The value that settles a doubt is news.
  if (!outcome || outcome.status === "partial") return false;
  const record = reread ? await commitCorrection(world, watch, found, reread.outcome) : found;
  return !!record && !!(await commit(world, watch, record, outcome));
}

/** The rows that a page of the target's list had. */
export const knownRows = ({ context }: OpenTarget, index: number): Row[] | undefined => knownPage(context, index)?.rows;
