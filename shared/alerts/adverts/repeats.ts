import type { Advert } from "../../model/advert.ts";
import { differInFigures, isSameAdvert } from "./same.ts";

function isSameNews(a: Advert, b: Advert): boolean {
  if (a.news !== b.news || a.watchId === b.watchId || !a.tags.some((tag) => b.tags.includes(tag))) return false;
  if (a.row === b.row) return !(a.facts && b.facts && differInFigures(a.facts, b.facts));
  return a.portal !== b.portal && !!a.facts && !!b.facts && isSameAdvert(a.facts, b.facts);
}

/**
 * Gives a message's adverts back, with `repeats` set on those that need not be told. `heard` are the earlier ones that
 * the channel showed, and those that were left out. One can also repeat another that stands before it in the message.
 */
export function withRepeats(adverts: Advert[], heard: Advert[]): Advert[] {
  const settled = [...heard];
  for (const advert of adverts) {
    const alike = settled.filter((one) => !one.repeats && isSameNews(advert, one));
    const first =
      !alike.length || hasTwoOfOnePortal(alike) || settled.some((one) => isSibling(advert, one))
        ? undefined
        : alike.find((one) =>
            standsFor(one, advert, [...settled, ...adverts.slice(settled.length - heard.length + 1)]),
          );
    settled.push({ ...advert, repeats: first?.id });
  }
  return settled.slice(heard.length);
}

/** Another row of the same portal, perhaps of another search, which an advert elsewhere may just as well be. */
const isSibling = (a: Advert, b: Advert): boolean =>
  a.portal === b.portal && a.row !== b.row && !!a.facts && !!b.facts && isSameAdvert(a.facts, b.facts);

const hasTwoOfOnePortal = (adverts: Advert[]): boolean =>
  adverts.some((a) => adverts.some((b) => a.portal === b.portal && a.row !== b.row));

/** It stands for one row of each portal, once, and only until there is other news of the advert. */
function standsFor(first: Advert, advert: Advert, others: Advert[]): boolean {
  const repeats = others.filter((one) => one.repeats === first.id);
  const isUsed = repeats.some(
    ({ portal, row, watchId }) => portal === advert.portal && (row !== advert.row || watchId === advert.watchId),
  );
  const rows = new Set([first, advert, ...repeats].map(({ row }) => row));
  const [fromMs, toMs] = [Math.min(first.atMs, advert.atMs), Math.max(first.atMs, advert.atMs)];
  const isOutdated = others.some(
    ({ row, news, atMs }) => rows.has(row) && news !== advert.news && atMs >= fromMs && atMs <= toMs,
  );
  return !isUsed && !isOutdated;
}
