import { hasRows } from "../model/check.ts";
import { FROM_CATALOGUE, VARIANT_UNSHOWN } from "../model/entry.ts";
import { isJustAs, verdictOn } from "../model/entry-agreement.ts";
import type { HostState } from "../model/host-state.ts";
import { listingInUse, newJob, newTarget, type Target } from "../model/job.ts";
import type { Watch } from "../model/watch.ts";
import { isMissing } from "../ports/fetcher.ts";
import type { Shown } from "../ports/finder.ts";
import type { World } from "../ports/world.ts";
import { reason } from "../reasons.ts";
import type { Difference } from "../rows/diff.ts";
import type { TargetRecord } from "../store/jobs.ts";
import { readWatch } from "../store/watches.ts";
import { commit, type Outcome } from "./commit/commit.ts";
import { withOnly } from "./commit/no-news.ts";
import { healthyOutcome } from "./healthy.ts";
import { type CheckContext, contextFor } from "./read/context.ts";
import { entryPages, livePages, type PageSource } from "./read/pages.ts";
import { readTarget } from "./read/read-target.ts";

// A product is read from its entry in the shop's catalogue or from its page, and a switch between the two is no news.

/** Rows from a page give way only to an entry that says just the same. Otherwise the page tells what has changed. */
export function entrySourceFor(world: World, context: CheckContext): PageSource | undefined {
  const { watch, target, snapshot } = context;
  const listing = listingInUse(watch, target);
  if (!listing) return undefined;
  const rows = snapshot?.rows.map(({ row }) => row);
  const goesOn = !rows || (rows.length > 0 && (snapshot?.method === FROM_CATALOGUE || isJustAs(listing.entry, rows)));
  return goesOn ? entryPages(world, context, listing) : undefined;
}

/** After a check of its page, a product goes over to its entry, unless that page contradicts it. */
export async function returnToEntry(world: World, record: TargetRecord): Promise<void> {
  const { last, state, healthy, found, watchId } = record.data;
  if (!found?.listing || state.is !== "scheduled" || !last?.capture || last.gone || !hasRows(last.status)) return;
  // The page may have taught the wrapper.
  const watch = await readWatch(world.table, watchId);
  const listing = watch && listingInUse(watch, record.data);
  if (!listing) return;
  const context = await contextFor(world, watch, record.data);
  const sure = context.snapshot?.rows.flatMap(({ row, unsure }) => (unsure ? [] : [row])) ?? [];
  if (verdictOn(listing.entry, sure) === "differs" || (last.unsure && !lacksVariants(record.data))) return;
  const source = entryPages(world, context, listing);
  const { end, list } = await readTarget(source, context);
  if (end !== "read") return;
  const outcome = await healthyOutcome(world, list, context);
  const unsure = new Set(context.snapshot?.rows.flatMap(({ id, unsure }) => (unsure ? id : [])));
  // A page that shows no product could not tell that one has come back.
  const isNews = ({ rowId }: Difference): boolean => unsure.has(rowId) || (!last.rows && (!!healthy || !!found.isLate));
  await commit(world, watch, record, { ...withOnly(isNews, outcome), source });
}

const NEVER_AGREED = reason(
  "catalogue-corrected",
  "The page differs from the catalogue, and was never seen to agree with it. Its values are taken, as no change.",
);

/** Takes out of a page's outcome the differences that only come of its being read in place of the catalogue. */
export function withoutSwitch(outcome: Outcome, { target, snapshot }: CheckContext): Outcome {
  if (hasLongLackedVariants(target)) return withOnly(({ kind }) => kind !== "removed", outcome);
  const listing = target.found?.listing;
  if (listing?.setAside !== "correction" || snapshot?.method !== FROM_CATALOGUE) return outcome;
  const rows = snapshot.rows.map(({ row }) => row);
  if (!outcome.result?.differences.length || !isJustAs(listing.entry, rows)) return outcome;
  return { ...withOnly(() => false, outcome), reasons: [...outcome.reasons, NEVER_AGREED] };
}

const CHECKS_TO_GIVE_UP = 10;

const lacksVariants = ({ last }: Target): boolean => last?.reasons[0]?.rule === VARIANT_UNSHOWN;

/** Variants that only a catalogue told of stand as unsure for so long. Then the page's rows are all there is. */
export const hasLongLackedVariants = (target: Target): boolean =>
  lacksVariants(target) && (target.last?.partials ?? 0) >= CHECKS_TO_GIVE_UP;

/** What a page shows to a watch that knows nothing of it. Nothing is stored. */
export async function shownAt(world: World, watch: Watch, url: string, hostState: HostState): Promise<Shown> {
  const context = await contextFor(world, watch, newTarget(newJob(watch.id, url, null), "", {}));
  const { fetched, reading } = (await readTarget(livePages(world, context, hostState), context)).page;
  if (!fetched.ok) return { kind: isMissing(fetched) ? "missing" : "failed" };
  if (reading.kind !== "rows") return { kind: "failed" };
  const { rows, terms, notes, subject } = reading;
  if (!rows.length && (subject === "not-found" || new URL(fetched.url).pathname !== new URL(url).pathname))
    return { kind: "missing" };
  return { kind: "rows", rows, tax: { page: terms?.tax, price: notes?.[0]?.terms?.price?.tax } };
}
