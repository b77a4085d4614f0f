import { formatOf } from "../data/format.ts";
import { InputError, PageError } from "../errors.ts";
import { pageOf } from "../html/encode.ts";
import { isNotice, wallOn } from "../html/regions/walls.ts";
import type { RawPage, Reader } from "../model/reader.ts";
import type { Reading } from "../model/reading.ts";
import { termsOn } from "../prices/page-terms.ts";
import { reason } from "../reasons.ts";

// What holds for a page whichever reader reads it.

export const isData = (raw: RawPage): boolean => !["html", "text"].includes(formatOf(raw));

const NO_PAGE = {
  kind: "unusable",
  reason: reason("not-a-page", "The answer is JSON, not a web page."),
  rows: [],
} satisfies Reading;

/** Throws if all of the pages are walls. `subject` says which page is meant. */
export function refuseWalls(pages: RawPage[], subject = ""): void {
  const walls = pages.map((raw) => (isData(raw) ? null : wallOn(pageOf(raw))));
  const [wall] = walls;
  if (wall && walls.every(Boolean)) throw new PageError(subject + wall.evidence, wall);
}

/** Adds a page's terms to what a reader makes of it, and names a wall in place of whatever it found wrong. */
export function forAnyPage(reader: Reader): Reader {
  const learn: Reader["learn"] = (pages, teaching) => {
    if (!teaching.examples?.length && !reader.isSureOf?.(pages)) refuseWalls(pages);
    try {
      return reader.learn(pages, teaching);
    } catch (error) {
      if (error instanceof InputError) refuseWalls(pages);
      throw error;
    }
  };
  const read: Reader["read"] = (raw, context) => {
    const reading = reader.read(raw, context);
    if (isData(raw))
      return reading.kind === "rows" || reader.readsScripts || formatOf(raw) !== "json" ? reading : NO_PAGE;
    const { known, mayBeBlank } = context;
    const isKnown = JSON.stringify(reading.rows) === JSON.stringify(known?.rows);
    // A note that goes with a redesign must not seem to have gone with the next change of price.
    if (reading.kind === "rows" && isKnown && known?.terms && !known.isOfOtherWrapper) return reading;
    const mayBeWall =
      reading.kind !== "rows" || (!reading.rows.length && !!mayBeBlank) || (!isKnown && reading.rows.length === 1);
    const found = mayBeWall && !context.isVouched ? wallOn(pageOf(raw)) : null;
    const wall = reader.readsScripts && found?.rule === "empty-shell" ? null : found;
    // A shop's own login page is one of the many that its sitemaps list.
    const isInPlaceOfRows = reading.kind !== "rows" || (wall?.rule === "login-page" && !!known?.rows.length);
    if (wall && (isInPlaceOfRows || wall.rule === "bot-check" || wall.rule === "waiting-room"))
      return { kind: "unusable", reason: wall, rows: [] };
    if (reading.subject === "none" && isNotice(pageOf(raw))) reading.subject = "notice";
    return context.previous ? reading : { ...reading, terms: termsOn(pageOf(raw)) };
  };
  return { ...reader, learn, read };
}
