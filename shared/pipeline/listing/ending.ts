import { outlineKept } from "../../health/outline.ts";
import { fingerprint, layoutOf } from "../../rows/key.ts";
import type { Row } from "../../values/value.ts";
import { nextPageOf } from "../../web/next-page.ts";
import { counted } from "../../words.ts";
import type { Part } from "../advance.ts";
import type { Standard } from "../judge.ts";
import type { Look } from "../look.ts";
import type { Link } from "./links.ts";

/** The share of a usual page below which a page is short, and above which it is a copy. */
const NEARLY_ALL = 0.8;

/** Tells where a list ends. `parts` grows as the list is read. */
export class Ending {
  private readonly seen = new Set<string>();
  private partsSeen = 0;
  private repeats = 0;

  constructor(
    private readonly parts: Part[],
    private readonly standard: Standard,
  ) {}

  /** Whether a page after the first is no part of the list any more. Notes on the last part if a link led there. */
  isAt(look: Look, link: Link): boolean {
    const rows = look.judgement?.view.rows ?? [];
    this.repeats = rows.length && this.isRepeat(rows) ? this.repeats + 1 : 0;
    // A busy list may have moved on by a whole page, so one linked page of rows already read is not yet a loop.
    if (rows.length) return this.repeats > (link.isGuess ? 0 : 1);
    const isEnd = isPastEnd(look, link, this.parts, this.standard);
    if (isEnd && !link.isGuess) (this.parts.at(-1) as Part).overruns = true;
    return isEnd;
  }

  /** Why the end that was reached is not to be believed. */
  doubt(): string | undefined {
    return suddenEnd(this.parts, this.standard);
  }

  /** A page that is served again may differ in a promoted row or two. */
  private isRepeat(rows: Row[]): boolean {
    const { fields } = this.standard.wrapper;
    for (const part of this.parts.slice(this.partsSeen))
      for (const row of part.rows) this.seen.add(fingerprint(row, fields));
    this.partsSeen = this.parts.length;
    const again = rows.filter((row) => this.seen.has(fingerprint(row, fields))).length;
    const usual = Math.max(rows.length, (this.parts.at(-1) as Part).rows.length);
    return again === rows.length || again > NEARLY_ALL * usual;
  }
}

/**
 * Whether a page without rows is past the end of the list. If not, it has failed. A link promises a page, unless the
 * page before it was short or the site is known to link past its end.
 */
function isPastEnd({ fetched, judgement, fault }: Look, link: Link, parts: Part[], { snapshot }: Standard): boolean {
  const last = parts.at(-1) as Part;
  const mayBeEnd = link.isGuess || snapshot?.overruns || last.rows.length < NEARLY_ALL * (parts[0] as Part).rows.length;
  if (!fetched.ok) return (fetched.status === 404 || fetched.status === 410) && !!mayBeEnd;
  if (!judgement) return false;
  const { page } = judgement.view;
  const isSameSite = outlineKept(page, last.memory.outline) >= 0.5;
  if (parts.length < (snapshot?.pages?.length ?? 1)) return !!mayBeEnd && isSameSite && fault?.kind !== "breakage";
  return !!mayBeEnd || (!snapshot && isSameSite && !nextPageOf(page));
}

/**
 * A list that has shrunk rarely ends exactly where a page does. One that has, and lost much, has more likely lost the
 * way to its other pages.
 */
function suddenEnd(parts: Part[], { watch, wrapper, snapshot }: Standard): string | undefined {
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
