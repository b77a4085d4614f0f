import { outlineKept } from "../../health/outline.ts";
import { fingerprint, layoutOf } from "../../rows/key.ts";
import { nextPageOf } from "../../web/next-page.ts";
import { counted } from "../../words.ts";
import type { Part } from "../advance.ts";
import type { Standard } from "../judge.ts";
import type { Look } from "../look.ts";
import type { Link } from "./links.ts";

/** Whether a page without rows is past the end of the list. If not, it has failed. */
export function isPastEnd(
  { fetched, judgement, fault }: Look,
  link: Link,
  parts: Part[],
  { snapshot }: Standard,
): boolean {
  const last = parts.at(-1) as Part;
  const followsShortPage = last.rows.length < 0.8 * (parts[0] as Part).rows.length;
  if (!fetched.ok) return (fetched.status === 404 || fetched.status === 410) && (!!link.isGuess || followsShortPage);
  if (!judgement || judgement.view.rows.length) return false;
  const hadRows = parts.length < (snapshot?.pages?.length ?? 1);
  if (hadRows && fault?.kind === "breakage") return false;
  if (!hadRows && (link.isGuess || followsShortPage)) return true;
  const { page } = judgement.view;
  const isSameSite = outlineKept(page, last.memory.outline) >= 0.5;
  return isSameSite && !(snapshot && fault?.kind === "breakage") && (!!link.isGuess || !nextPageOf(page));
}

/**
 * A list that has shrunk rarely ends exactly where a page does. One that has, and lost much, has more likely lost the
 * way to its other pages.
 */
export function suddenEnd(parts: Part[], { watch, wrapper, snapshot }: Standard): string | undefined {
  const had = snapshot?.pages?.length ?? 1;
  if (!snapshot || parts.length >= had) return undefined;
  const { key } = layoutOf(wrapper.fields, watch.key);
  const found = new Set(parts.flatMap(({ rows }) => rows.map((row) => fingerprint(row, key))));
  const standing = snapshot.rows.filter(({ missed }) => !missed);
  const size = standing.filter(({ page = 0 }) => page === parts.length - 1).length;
  const lost = standing.filter(({ page = 0, row }) => page >= parts.length && !found.has(fingerprint(row, key))).length;
  const isFull = (parts.at(-1) as Part).rows.length >= size;
  return isFull && lost >= Math.max(3, size / 2)
    ? `The list had ${had} pages and now ends with a full page ${parts.length}, so ${counted(lost, "known row")} cannot be accounted for.`
    : undefined;
}
