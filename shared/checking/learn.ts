import { PageError } from "../errors.ts";
import type { Capture } from "../model/check.ts";
import { type ExamplePage, type Learned, MOST_EXAMPLE_PAGES } from "../model/reader.ts";
import type { RowsRead } from "../model/reading.ts";
import { versionInUse, type Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { type Reason, reason } from "../reasons.ts";
import { updateWatch } from "../store/watches.ts";
import { DAY_MS, MINUTE_MS } from "../time.ts";
import { runJob } from "./jobs/run-job.ts";
import type { CheckContext } from "./read/context.ts";
import type { ListProgress } from "./read/list.ts";
import { heldPages, type PageSource } from "./read/pages.ts";
import { type ListResult, readTarget } from "./read/read-target.ts";
import { examplePagesOf, publishVersion, recheckOthers } from "./versions.ts";

/** A site whose pages no one wrapper can read makes at most one new version in this time. */
const SETTLED_MS = DAY_MS;
const REST_AFTER_FAILURE_MS = 10 * MINUTE_MS;

const RELEARNED = reason("repaired", "The price has moved on the page. Its new place was learned from a known price.");

/**
 * Teaches the wrapper from a healthy page that it missed or misread, where the reader offers that. Gives the list as
 * the version then in use reads it, with an account if that was a repair.
 */
export async function learnFromCheck(
  world: World,
  given: CheckContext,
  source: PageSource,
  { list, page }: ListResult,
): Promise<{ context: CheckContext; list: ListProgress; account: Reason | undefined }> {
  const { fetched, capture, reading } = page;
  const example = reading.kind === "rows" && !reading.notes?.some((note) => note?.unsure) ? reading.example : undefined;
  const context =
    example && fetched.ok && capture && (await learnFrom(world, given, source, { page: fetched, capture }, example));
  if (!context) {
    const isRepair = !!capture && (await resumeLearning(world, given, capture));
    return { context: given, list, account: isRepair ? RELEARNED : undefined };
  }
  await recheckOthers(world, context.watch, context.target);
  const again = await readTarget(heldPages(world, context, [[context.target.url, page]]), context, {
    isVouched: true,
    accepts: list.acceptsTerms ? "terms" : undefined,
  });
  return {
    context,
    list: { ...again.list, remarks: list.remarks },
    account: example.origin === "repaired" ? RELEARNED : undefined,
  };
}

/** The context with the new version, if one was published. */
async function learnFrom(
  world: World,
  context: CheckContext,
  source: PageSource,
  page: Omit<ExamplePage, "values">,
  { values, origin, isRedesign }: NonNullable<RowsRead["example"]>,
): Promise<CheckContext | undefined> {
  const { watch } = context;
  const nowMs = world.clock.nowMs();
  const { atMs, examplePages = [] } = versionInUse(watch);
  const mayForget = isRedesign || nowMs - atMs > SETTLED_MS;
  const rests = nowMs - (watch.learningFailedAtMs ?? 0) < REST_AFTER_FAILURE_MS && !isRedesign;
  if (watch.pinned || rests || (examplePages.length >= MOST_EXAMPLE_PAGES && !mayForget)) return undefined;

  // A page from before a redesign would teach the old layout again.
  const earlier = isRedesign ? [] : await examplePagesOf(world, context, page.capture);
  const learn = (others: ExamplePage[]): Promise<Learned | undefined> =>
    learnedFrom(world, watch, [...others, { ...page, values }]);
  const learned = (await learn(earlier)) ?? (mayForget && earlier.length ? await learn([]) : undefined);
  if (!learned) {
    await updateWatch(world.table, watch.id, (current) => ({ ...current, learningFailedAtMs: nowMs }));
    return undefined;
  }
  await source.archive();
  const published = await publishVersion(world, watch, learned, origin);
  return published && { ...context, watch: published, wrapper: learned.wrapper };
}

/** Pages that are too much to learn from have still been read. */
async function learnedFrom(world: World, { reader }: Watch, given: ExamplePage[]): Promise<Learned | undefined> {
  const [pages, examples] = [given.map(({ page }) => page), given.map(({ page, ...rest }) => rest)];
  return runJob(world, "learn", { reader, pages, examples }).catch((error: unknown) =>
    error instanceof PageError ? undefined : Promise.reject(error),
  );
}

/**
 * A check that taught the version in use and died before its commit may not have told the other pages of it.
 * True if that check was a repair.
 */
async function resumeLearning(world: World, { watch, target }: CheckContext, { url }: Capture): Promise<boolean> {
  const { origin, examplePages } = versionInUse(watch);
  const isOwn = origin !== "taught" && examplePages?.at(-1)?.url === url;
  if (!isOwn || watch.pinned || (target.last?.wrapperVersion ?? 1) >= watch.wrapperVersion) return false;
  await recheckOthers(world, watch, target);
  return origin === "repaired";
}
