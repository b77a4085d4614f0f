import { createHash } from "node:crypto";
import { pageIdentity } from "../../finders/sitemaps/addresses.ts";
import { globMatcher } from "../../finders/sitemaps/match.ts";
import type { ListedPage } from "../../finders/sitemaps/read-sitemaps.ts";
import { SITEMAPS_ID, type Target, type Watch } from "../../model/records.ts";
import { type TargetRecord, targetRecord } from "../../store/table.ts";

export interface Reconciled {
  /** Heads at their next version, new ones among them. */
  moved: TargetRecord[];
  /** Those of `moved` that are new. */
  added: Set<TargetRecord>;
  dropped: TargetRecord[];
}

export interface Terms {
  /** The pages that are missing from the sitemaps are truly no longer listed. */
  isWhole: boolean;
  /** The pages that are new to the watch are new to the shop. */
  isNews: boolean;
  /** A time by which the sitemaps themselves were due. */
  dueMs: number;
  /** The version of the sitemaps' own head. */
  version: number;
}

/** When this many pages claim to have changed, and most do, the sitemap is only stamped with the time of its making. */
const MANY = 20;

/**
 * Far more than a page's head moves between two reads of the sitemaps. A page that comes back so starts above every
 * version that it had, and no record or held-up worker of its earlier life outranks it.
 */
const VERSIONS_PER_READ = 1_000_000;

/** The same for a page at every read, so that one that comes back has the history that it had. */
export const idForAddress = (url: string, copy = ""): string =>
  createHash("sha256")
    .update(pageIdentity(url) + copy)
    .digest("hex")
    .slice(0, 16);

/** What must become of a shop's targets, given the pages that its sitemaps list. */
export function reconcile(watch: Watch, heads: TargetRecord[], pages: ListedPage[], terms: Terms): Reconciled {
  const others = new Map(
    heads.filter(({ id }) => id !== SITEMAPS_ID).map((head) => [pageIdentity(head.data.url), head]),
  );
  const ids = new Set(heads.map(({ id }) => id));
  const firstMs = heads.reduce((least, { data }) => Math.min(least, data.nextCheckMs ?? least), terms.dueMs) - 1;
  // An unlisted page goes before the new ones, since it may only have moved to one of them.
  const first = (target: Target): Target => ({
    ...target,
    nextCheckMs: watch.paused ? null : firstMs - (target.entry?.isUnlisted ? 1 : 0),
  });
  const moved: TargetRecord[] = [];
  const added = new Set<TargetRecord>();
  const modified: { head: TargetRecord; target: Target }[] = [];
  for (const { url, lastmod, isUnseen } of pages) {
    const head = others.get(pageIdentity(url));
    others.delete(pageIdentity(url));
    const { isUnlisted, ...known } = head?.data.entry ?? { isLate: (terms.isNews && !isUnseen) || undefined };
    const entry = { ...known, lastmod: lastmod ?? undefined };
    if (!head) {
      // A product that was renamed has kept the id of its first address.
      const id = idForAddress(url, ids.has(idForAddress(url)) ? ` ${terms.version}` : "");
      const target = { watchId: watch.id, id, url, last: null, healthy: null, failures: 0, nextCheckMs: null, entry };
      const fresh = targetRecord(first(target), terms.version * VERSIONS_PER_READ);
      moved.push(fresh);
      added.add(fresh);
    } else if (isUnlisted || url !== head.data.url) moved.push(next(head, first({ ...head.data, url, entry })));
    else if (lastmod && lastmod !== known.lastmod) modified.push({ head, target: { ...head.data, entry } });
  }
  const isStamp = modified.length > Math.max(MANY, pages.length / 2);
  for (const { head, target } of modified) moved.push(next(head, isStamp ? target : first(target)));
  const left = leftOut([...others.values()], watch, terms);
  const unlisted = left.unlisted.map((head) =>
    next(head, first({ ...head.data, entry: { ...head.data.entry, isUnlisted: true } })),
  );
  return { moved: [...moved, ...unlisted], added, dropped: left.dropped };
}

/** Shops take sold-out products out of their sitemaps, so a product is retired only on its own page's word. */
function leftOut(
  heads: TargetRecord[],
  watch: Watch,
  { isWhole }: Terms,
): { dropped: TargetRecord[]; unlisted: TargetRecord[] } {
  const matches = globMatcher(watch.sitemap?.match ?? []);
  const isDropped = ({ data }: TargetRecord): boolean => !matches(data.url) || (isWhole && !data.last?.rows);
  return {
    dropped: heads.filter(isDropped),
    unlisted: heads.filter((head) => isWhole && !isDropped(head) && !head.data.entry?.isUnlisted),
  };
}

const next = (head: TargetRecord, target: Target): TargetRecord => targetRecord(target, head.version + 1);
