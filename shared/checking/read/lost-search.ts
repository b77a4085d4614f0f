import { type Finding, unusable } from "../../model/reading.ts";
import { shapeOf } from "../../readers/traits.ts";
import { comparableLink, siteOf } from "../../values/link.ts";
import type { CheckContext } from "./context.ts";
import type { PageResult } from "./read-page.ts";

// A search that finds nothing often leads to everything, and leaves its words behind.

const LANGUAGE_FOLDER = /^\/[a-z]{2}([-_][a-z]{2})?(?=\/|$)/i;
const FILE_ENDING = /(\/(index|default))?\.[a-z]{3,4}$/i;

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const pathOf = ({ pathname }: URL): string => pathname.replace(LANGUAGE_FOLDER, "").replace(FILE_ENDING, "");
const queryWords = ({ searchParams }: URL): string[] => wordsIn([...searchParams.values()].join(" "));
const pathWords = (url: URL): string[] => wordsIn([...siteOf(url).split(".").slice(0, -2), pathOf(url)].join(" "));
const allWords = (url: URL): string[] => [...pathWords(url), ...queryWords(url)];

/** `was` is where the address that was `asked` for led while the list was empty, and `is` where it leads now. */
function leavesSearch(asked: URL, was: URL, is: URL): boolean {
  const [had, has] = [new Set(allWords(was)), new Set(allWords(is))];
  if (queryWords(was).some((word) => !has.has(word))) return true;
  const isRenamed = [...has].some((word) => !had.has(word));
  if (!wordsIn(pathOf(asked)).length && !asked.search && isRenamed) return !wordsIn(pathOf(was)).length;
  // A site that moves its pages renames their folders, and keeps the end of the path.
  const sought = isRenamed ? wordsIn(pathOf(asked).split("/").findLast(Boolean) ?? "") : pathWords(asked);
  return !(isRenamed && queryWords(was).length) && sought.some((word) => had.has(word) && !has.has(word));
}

/** For the first page of a list that is empty: whether the rows that it has now are those of another address. */
export function lostSearchOf({ fetched, reading }: PageResult, context: CheckContext): Finding | undefined {
  const { watch, wrapper, target, snapshot } = context;
  if (!fetched.ok || !reading.rows.length || !snapshot || snapshot.rows.length || target.found) return undefined;
  const { kind, isList } = shapeOf(watch, wrapper);
  const known = [target.url, target.healthy?.url ?? target.url];
  if (!isList || kind === "text" || known.map(comparableLink).includes(comparableLink(fetched.url))) return undefined;
  const [asked, was] = known.map((url) => new URL(url)) as [URL, URL];
  return leavesSearch(asked, was, new URL(fetched.url))
    ? unusable("other-list", `The address now leads to another list, ${fetched.url}.`)
    : undefined;
}
