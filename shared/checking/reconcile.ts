import { finderOf } from "../finders/finders.ts";
import { sha256 } from "../hash.ts";
import { hostOf } from "../model/address.ts";
import { type FoundEntry, newJob, newTarget, type Target } from "../model/job.ts";
import type { Watch } from "../model/watch.ts";
import type { Fetched } from "../ports/fetcher.ts";
import type { FoundPage, FoundPages } from "../ports/finder.ts";
import type { World } from "../ports/world.ts";
import { rowsOf, targetAddress } from "../store/addresses.ts";
import type { StoredRow } from "../store/history-records.ts";
import { type JobRecord, jobRecord, moveJob, type TargetRecord } from "../store/jobs.ts";
import { all, read } from "../store/table.ts";
import { updateWatch } from "../store/watches.ts";
import { finish } from "./commit/finish.ts";
import type { CheckContext } from "./read/context.ts";

export interface Reconciled {
  /** Target records at their next version, new ones among them. */
  moved: TargetRecord[];
  /** Those of `moved` that are new. */
  added: Set<TargetRecord>;
  dropped: TargetRecord[];
}

/** When this many pages claim to have changed, and most do, the sitemap is only stamped with the time of its making. */
const MANY = 20;

/**
 * Far more than a page's record moves between two reads of the sitemaps. A page that comes back so starts above every
 * version that it had, and no record or held-up worker of its earlier life outranks it.
 */
const VERSIONS_PER_READ = 1_000_000;

/** The same for a page at every read, so that one that comes back has the history that it had. */
const idForAddress = (watch: Watch, url: string, copy = ""): string =>
  sha256(Buffer.from(finderOf(watch).identityOf(url) + copy)).slice(0, 16);

/** What must become of a watch's targets, given the pages that its finder has found. */
export function reconcile(watch: Watch, records: TargetRecord[], search: FoundPages, finder: JobRecord): Reconciled {
  const { pages, isNews } = search;
  const { identityOf } = finderOf(watch);
  const others = new Map(records.map((record) => [identityOf(record.data.url), record]));
  const dueMs = Math.min(finder.data.nextCheckMs ?? Infinity, search.atMs);
  const ids = new Set(records.map(({ id }) => id));
  const firstMs = records.reduce((least, { data }) => Math.min(least, data.nextCheckMs ?? least), dueMs) - 1;
  // An unlisted page goes after the new ones, since one of them may have its product.
  const first = (target: Target): Target => ({
    ...target,
    nextCheckMs: watch.paused ? null : firstMs - (target.found?.isUnlisted ? 0 : 1),
  });
  const moved: TargetRecord[] = [];
  const added = new Set<TargetRecord>();
  const modified: { record: TargetRecord; target: Target }[] = [];
  for (const page of pages) {
    const { url, formerUrl = url, lastmod } = page;
    const record = others.get(identityOf(formerUrl));
    others.delete(identityOf(formerUrl));
    const known = record?.data.found ?? { isLate: (isNews && !page.isUnseen) || undefined };
    const found = foundAgain(known, page, search.atMs);
    if (!record) {
      // A product that was renamed has kept the id of its first address.
      const id = idForAddress(watch, url, ids.has(idForAddress(watch, url)) ? ` ${finder.version}` : "");
      const fresh = jobRecord(
        first(newTarget(newJob(watch.id, url, null), id, found)),
        finder.version * VERSIONS_PER_READ,
      );
      moved.push(fresh);
      added.add(fresh);
    } else if (known.isUnlisted || url !== record.data.url || !isListedAlike(known, page))
      moved.push(next(record, first({ ...record.data, url, found })));
    else if (lastmod && lastmod !== known.lastmod) modified.push({ record, target: { ...record.data, found } });
    else if (JSON.stringify(known.listing) !== JSON.stringify(page.listing))
      moved.push(next(record, { ...record.data, found }));
  }
  const isStamp = modified.length > Math.max(MANY, pages.length / 2);
  for (const { record, target } of modified) moved.push(next(record, isStamp ? target : first(target)));
  const left = leftOut([...others.values()], watch, search);
  for (const record of left.unlisted) {
    const found = { ...record.data.found, listing: undefined, isUnlisted: search.isWhole || undefined };
    moved.push(next(record, first({ ...record.data, found })));
  }
  return { moved, added, dropped: left.dropped };
}

type Listed = Pick<FoundEntry, "listing">;

function foundAgain(known: FoundEntry, { lastmod, listing }: FoundPage, atMs: number): FoundEntry {
  const listedAtMs = isListedAlike(known, { listing }) ? known.listedAtMs : listing && atMs;
  return { isLate: known.isLate, lastmod: lastmod ?? undefined, listing, listedAtMs };
}

/** Whether a check would read the same of both. A shop whose catalogue is set aside keeps to its schedule. */
const isListedAlike = ({ listing: a }: Listed, { listing: b }: Listed): boolean =>
  a?.setAside === b?.setAside && (!!a?.setAside || JSON.stringify(a?.entry) === JSON.stringify(b?.entry));

/** Shops take sold-out products out of their sitemaps, so a product is retired only on its own page's word. Its listing goes at once. */
function leftOut(
  records: TargetRecord[],
  watch: Watch,
  { isWhole }: FoundPages,
): { dropped: TargetRecord[]; unlisted: TargetRecord[] } {
  const matches = finderOf(watch).wants(watch.settings);
  const isDropped = ({ data }: TargetRecord): boolean => !matches(data.url) || (isWhole && !data.last?.rows);
  const isTold = ({ data: { found } }: TargetRecord): boolean => !!found?.listing || (isWhole && !found?.isUnlisted);
  return {
    dropped: records.filter(isDropped),
    unlisted: records.filter((record) => !isDropped(record) && isTold(record)),
  };
}

const next = (record: TargetRecord, target: Target): TargetRecord => jobRecord(target, record.version + 1);

/** The listed page that an unlisted one now leads to, as when a shop renames a product. */
export async function successorOf(
  { table }: World,
  { watch, target }: CheckContext,
  fetched: Fetched,
): Promise<TargetRecord | undefined> {
  if (!fetched.ok || !target.found?.isUnlisted || hostOf(fetched.url) !== hostOf(target.url)) return undefined;
  const id = idForAddress(watch, fetched.url);
  const other = id === target.id ? undefined : await read<Target>(table, targetAddress({ ...target, id }));
  return other?.data.found?.isUnlisted ? undefined : other;
}

/** Gives a target the address of a successor that has not been read yet, so that the product keeps its rows and history. */
export async function takeOver(
  { table }: World,
  record: TargetRecord,
  successor: TargetRecord,
): Promise<TargetRecord | undefined> {
  if (!(await moveJob(table, successor, successor.data))) return undefined;
  await table.delete([targetAddress(successor.data)]);
  await updateWatch(table, record.data.watchId, (watch) => ({ ...watch, targetCount: watch.targetCount - 1 }));
  const { url, found } = successor.data;
  return moveJob(table, record, { ...record.data, url, found: { ...found, isLate: undefined, isUnlisted: undefined } });
}

/** Its last check is finished first, so that the history is whole. */
export async function dropTarget(world: World, watch: Watch, record: TargetRecord): Promise<void> {
  await finish(world, watch, record);
  const rows = await all<StoredRow>(world.table, rowsOf(watch.id), { prefix: `${record.id}-` });
  // A deletion may stop halfway, and a target that is left must have all its rows. Tombstones stay, for late writers.
  for (const items of [[record], rows.filter(({ data }) => data.row)])
    if (items.length) await world.table.delete(items.map(({ partition, id }) => ({ partition, id })));
}
