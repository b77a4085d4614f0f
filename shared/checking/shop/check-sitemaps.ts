import { dropTarget } from "../../app/edit-targets.ts";
import { readingFor, readOn, type SitemapProgress, wasNeverRead } from "../../finders/sitemaps/read-sitemaps.ts";
import type { Shop, Watch } from "../../model/records.ts";
import type { HostState } from "../../ports/fetcher.ts";
import type { World } from "../../ports/world.ts";
import { WatchArchive } from "../../store/archive.ts";
import { wakeHostsOf } from "../../store/hosts.ts";
import { moveTarget, type TargetRecord, targetRecordsOf, updateWatch } from "../../store/table.ts";
import { counted } from "../../text.ts";
import { DAY_MS } from "../../time.ts";
import { commit } from "../commit.ts";
import { fileFetcher } from "../fetch-for.ts";
import { type Reconciled, reconcile } from "./reconcile.ts";

const BATCH = 1000;
/** Sitemaps that stay small for this long are believed. Each product still goes only when its own page has. */
const SHRUNK_FOR_GOOD_MS = 3 * DAY_MS;
const MOST_UNREAD = 100;
const MOST_NAMED = 3;

/** Reads a shop's sitemaps, and brings its targets into line with them. The caller holds the host's lease. */
export async function checkSitemaps(
  world: World,
  watch: Watch,
  head: TargetRecord,
  hostState: HostState,
  hasTime: () => Promise<boolean> = async () => true,
): Promise<TargetRecord | undefined> {
  const reading = await readingFor(world, watch, head.data);
  const putAside = async (): Promise<TargetRecord | undefined> => {
    const cursor = await new WatchArchive(world.archive, watch.id).putJson("cursors", reading);
    return moveTarget(world.table, head, { ...head.data, cursor, attempts: undefined });
  };
  if (!(await readOn(reading, watch, fileFetcher(world, watch, head.data.url, hostState), hasTime))) return putAside();
  const unusable = reading.pages.length ? undefined : whyNoPages(reading, head.data.url);
  if (unusable) return commit(world, watch, head, { status: "unavailable", reason: unusable, capture: null });
  const { shop, isWhole, remarks } = weigh(reading, watch);
  const isNews = watch.shop?.terms === reading.terms;
  const dueMs = Math.min(head.data.nextCheckMs ?? Infinity, reading.atMs);
  const heads = await targetRecordsOf(world.table, watch.id);
  const reconciled = reconcile(watch, heads, reading.pages, { isWhole, isNews, dueMs, version: head.version });
  const gone = await write(world, watch, reconciled, hasTime);
  if (gone === undefined) return putAside();
  const targetCount = heads.length + reconciled.added.size - gone;
  const updated = await updateWatch(world.table, watch.id, (current) => {
    const isOvertaken = (current.shop?.version ?? 0) > head.version;
    return isOvertaken ? undefined : { ...current, shop: { ...shop, version: head.version }, targetCount };
  });
  return commit(world, updated ?? watch, head, { status: "ok", reason: remarks.join(" ") || null, capture: null });
}

/** How many targets were dropped. Undefined if there was no time for all, and the next attempt finds less to do. */
async function write(
  world: World,
  watch: Watch,
  { moved, added, dropped }: Reconciled,
  hasTime: () => Promise<boolean>,
): Promise<number | undefined> {
  for (let from = 0; from < moved.length; from += BATCH) {
    if (from && !(await hasTime())) return undefined;
    const batch = moved.slice(from, from + BATCH);
    // Also before the write, since a worker that dies after it would leave them due on a sleeping host.
    await wakeHostsOf(world, batch);
    await world.table.putEach(
      batch.map((item) => ({ item, condition: { versionIs: added.has(item) ? 0 : item.version - 1 } })),
    );
    await wakeHostsOf(world, batch);
  }
  let gone = 0;
  for (const [index, head] of dropped.entries()) {
    if (index % 100 === 99 && !(await hasTime())) return undefined;
    // A deletion has no condition, so the head is moved first: it may have come to life since it was read.
    const fenced = await moveTarget(world.table, head, head.data);
    if (!fenced) continue;
    await dropTarget(world, watch, fenced);
    gone++;
  }
  return gone;
}

function whyNoPages({ failures, unmatched, sitemaps }: SitemapProgress, url: string): string {
  if (failures.length) return named(failures);
  if (unmatched.count)
    return `None of the ${counted(unmatched.count, "page")} in the sitemaps fits --match. One of them is ${unmatched.url}.`;
  return sitemaps
    ? `The sitemaps of ${new URL(url).host} list none of its pages.`
    : `${new URL(url).host} names no sitemap in its robots.txt, and has none at its root.`;
}

function named(failures: SitemapProgress["failures"]): string {
  const others = failures.length - MOST_NAMED;
  const sentences = failures.slice(0, MOST_NAMED).map(({ failure }) => failure);
  return [...sentences, ...(others > 0 ? [`${counted(others, "other sitemap")} failed too.`] : [])].join(" ");
}

/** Whether the pages that a reading lacks are truly unlisted, and what its owner should know of it. */
function weigh(reading: SitemapProgress, watch: Watch): { shop: Shop; isWhole: boolean; remarks: string[] } {
  const { pages, failures, terms, atMs, isCut } = reading;
  const before = watch.shop as Shop;
  const isFirst = before.terms !== terms;
  const unread = failures.filter((file) => isFirst || wasNeverRead(file, before));
  const hasFailed = failures.length > unread.length;
  const shrunkAtMs = !isFirst && isAbrupt(before.listed, pages.length) ? (before.shrunkAtMs ?? atMs) : undefined;
  const hasShrunk = shrunkAtMs !== undefined && atMs - shrunkAtMs < SHRUNK_FOR_GOOD_MS;
  const isBelieved = !hasFailed && !hasShrunk;
  const remarks = [
    failures.length > 0 && `${named(failures)} Pages that are new there are not found until it can be read.`,
    hasShrunk &&
      !hasFailed &&
      `The sitemaps list ${pages.length} pages, down from ${before.listed}, so none is retired.`,
    isCut && `The sitemaps go on after ${counted(pages.length, "page")}, where --max-pages cut them.`,
  ].filter((remark) => remark !== false);
  const shop: Shop = {
    url: before.url,
    listed: isBelieved ? pages.length : before.listed,
    shrunkAtMs: hasShrunk ? shrunkAtMs : undefined,
    terms,
    // An index that has failed now may hide a file that has never been read.
    unread: [...new Set([...unread.map(({ url }) => url), ...(hasFailed ? before.unread : [])])].slice(0, MOST_UNREAD),
  };
  return { shop, isWhole: isBelieved && !isCut, remarks };
}

/** By half, or by a fifth of a shop that is not small. */
const isAbrupt = (before: number, now: number): boolean =>
  before - now > Math.min(before / 2, Math.max(50, before / 5));
