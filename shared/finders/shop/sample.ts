import { createHash } from "node:crypto";
import { DAY_MS, MINUTE_MS } from "../../time.ts";
import { haveMostChanged, type Listed } from "./listed.ts";
import type { CatalogueMemory } from "./memory.ts";

// Which pages are read beside the catalogue.

/** Pages are read at leisure at this rate, and so many in one round at most, or that share of the shop. */
const LEISURE_MS = MINUTE_MS;
const MOST_AT_LEISURE = 100;
const SHARE_AT_LEISURE = 0.05;

/** Those that have waited longest come first, from all over the catalogue. */
function inTurn(listed: Listed[]): Listed[] {
  return listed
    .map((one) => ({
      one,
      atMs: one.old?.comparedAtMs ?? 0,
      lot: createHash("sha1").update(one.id).digest().readUInt32BE(),
    }))
    .sort((a, b) => a.atMs - b.atMs || a.lot - b.lot)
    .map(({ one }) => one);
}

function leapOf({ entry, old }: Listed): number {
  const ratio = Number(entry?.offers[0]?.price) / Number(old?.entry.offers[0]?.price);
  return ratio > 0 && ratio < Infinity ? Math.max(ratio, 1 / ratio) : 1;
}

/**
 * The order in which pages test the catalogue. Those that made it doubted come first. Then products that it has repriced,
 * which show a catalogue that is wrong, take turns with others, which show one that is stale.
 */
export function samplesOf(listed: Listed[], memory: CatalogueMemory | undefined): Listed[] {
  const priced = inTurn(listed.filter(({ entry }) => entry?.offers.some(({ price }) => price)));
  const disputed = priced.filter(({ old }) => old?.verdict === "differs").reverse();
  const others = priced.filter(({ old }) => old?.verdict !== "differs");
  const changed = others.filter(({ hasChanged }) => hasChanged).sort((a, b) => leapOf(b) - leapOf(a));
  const mixed = others.flatMap((one, at) => [changed[at] ?? [], one].flat());
  return [...new Set([...(memory?.state === "doubted" ? disputed.slice(0, 2) : []), ...mixed, ...disputed])];
}

/** The pages that are due for their one reading. A round that has much to tell leaves them to the next. */
export function leisureOf(
  listed: Listed[],
  memory: CatalogueMemory | undefined,
  nowMs: number,
  lessons: number,
): Listed[] {
  const waitedMs = nowMs - (memory?.visitedAtMs ?? nowMs);
  if (haveMostChanged(listed) && waitedMs < DAY_MS) return [];
  const most = Math.min(waitedMs / LEISURE_MS, Math.max(MOST_AT_LEISURE, listed.length * SHARE_AT_LEISURE));
  const isUnread = ({ entry, old }: Listed): boolean =>
    !!entry && !!old && (!old.verdict || (old.verdict === "agrees" && old.agreedUnder !== lessons));
  return inTurn(listed.filter(isUnread)).slice(0, Math.max(0, most));
}
