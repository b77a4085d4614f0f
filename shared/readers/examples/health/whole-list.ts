import { hintsOf } from "../../../html/head.ts";
import { firstHeading, titleOf } from "../../../html/outline.ts";
import { saysNoResults } from "../../../html/regions/no-results.ts";
import { titleOver } from "../../../html/regions/sections.ts";
import { type Finding, NO_RESULTS, unusable } from "../../../model/reading.ts";
import { counted, quoted } from "../../../text.ts";
import { comparableLink } from "../../../values/link.ts";
import { hasMeaning, phrasesIn, says } from "../../../values/words/lexicon.ts";
import { withoutNumbers } from "../contexts/features.ts";
import { type Divider, dividersAmong } from "../match/dividers.ts";
import { isDetail } from "../wrapper/wrapper.ts";
import { unreadOn } from "./presence.ts";
import type { Known, View } from "./view.ts";

// Whether the rows on a page are the list that was asked for.

/** Whether the rows are offered in place of results. */
export const areSuggestions = (view: Pick<View, "page" | "matches">): boolean => {
  const list = view.matches[0]?.list?.node;
  return (
    !!list &&
    (saysNoResults(view.page, view.matches[0]?.record.root) ||
      says(titleOver(view.page, list), "related", hintsOf(view.page).language))
  );
};

export function hasNoResults(view: View, known: Known): Finding | undefined {
  if ((known.isPart && !known.url) || known.memory.areSuggestions) return undefined;
  if (view.rows.length && view.survivors.length * 2 >= Math.max(1, known.rows.length)) return undefined;
  const finding = saidToHaveNone(view);
  return finding && !view.rows.length && unreadOn(view, known).length ? undefined : finding;
}

/** Whether a list's page says that it has no results, whatever rows it offers in their place. */
export function saidToHaveNone(view: View): Finding | undefined {
  const { rows, wrapper } = view;
  const isSaid = !isDetail(wrapper) && (rows.length ? areSuggestions(view) : saysNoResults(view.page));
  const offered = rows.length ? `, and offers ${counted(rows.length, "other row")} in their place` : "";
  return isSaid ? unusable(NO_RESULTS, `The page says that it has no results${offered}.`) : undefined;
}

export function subheadingOver({ page, matches }: View): string | undefined {
  const list = matches[0]?.list?.node;
  const title = list && titleOver(page, list);
  return title && !firstHeading(page).startsWith(title) ? title : undefined;
}

/** What is offered in place of results has a heading of its own, whatever its words. */
export function isUnderNewHeading(view: View, { rows, memory }: Known): Finding | undefined {
  const title =
    memory.isUnderHeading && !view.redesigned && view.survivors.length * 4 < rows.length && subheadingOver(view);
  return title
    ? unusable(
        "other-list",
        `The known rows are gone, and others stand under a new heading, ${quoted(title)}. They may be suggestions.`,
      )
    : undefined;
}

/** A category that is gone often leads to its parent, which is built alike and may have the known rows too. */
export function isOtherAddress(
  { page, wrapper, rows, survivors }: View,
  { rows: old, memory, url }: Known,
): Finding | undefined {
  if (isDetail(wrapper) || !url || !page.url || comparableLink(url) === comparableLink(page.url)) return undefined;
  const [was, is] = memory.heading ? [memory.heading, firstHeading(page)] : [memory.title, titleOf(page)];
  const isOther =
    withoutNumbers(was) !== withoutNumbers(is) && survivors.length < 0.75 * Math.max(rows.length, old.length);
  return isOther
    ? unusable(
        "other-list",
        `The address now leads to another list, ${page.url}: it is headed ${quoted(is)}, not ${quoted(was)}.`,
      )
    : undefined;
}

/** The first heading in a list that had none, if only unknown rows follow it and it does not call them new or reduced. */
export function startOfOtherSection({ page, matches, pairing }: View, { memory }: Known): Divider | undefined {
  if (memory.hasSections !== false) return undefined;
  const lastKnown = pairing.findLastIndex((old) => old >= 0);
  const [first] = lastKnown < 0 ? [] : dividersAmong(page, matches).filter(({ isHeading }) => isHeading);
  const words = phrasesIn(first?.text ?? "", hintsOf(page).language);
  const isOwn =
    hasMeaning(words, "current", "saving", "soldOut", "notYet", "preOrder") || /\bnew/i.test(first?.text ?? "");
  return first && first.at > lastKnown && !isOwn ? first : undefined;
}
