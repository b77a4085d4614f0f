import { outlineKept, outlineOf } from "../../../html/outline.ts";
import { type Page, shownText } from "../../../html/page.ts";
import { withoutNumbers } from "../contexts/features.ts";

/** A page whose owner has said that its list is truly empty. */
export interface EmptyPage {
  /** What it says and the page with rows did not, such as "No results". */
  texts: string[];
  outline: number[];
}

const linesOf = (page: Page): Set<string> =>
  new Set(
    page.texts.filter(({ start, end }) => end - start <= 200).map((node) => withoutNumbers(shownText(page, node))),
  );

export function describeEmpty(page: Page, withRows: Page | undefined): EmptyPage {
  const usual = withRows ? linesOf(withRows) : new Set();
  return { texts: [...linesOf(page)].filter((line) => !usual.has(line)).slice(0, 10), outline: outlineOf(page, []) };
}

/** It must say what the accepted page said, and have little that it lacked, such as a list in a new layout. */
export function isKnownEmpty(page: Page, { texts, outline }: EmptyPage): boolean {
  const lines = linesOf(page);
  const strangePlaces = outlineOf(page, []).filter((place) => !outline.includes(place));
  const isWorded = texts.filter((text) => lines.has(text)).length * 2 >= texts.length;
  return isWorded && outlineKept(page, outline) >= 0.9 && strangePlaces.length <= 0.05 * outline.length;
}
