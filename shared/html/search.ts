import { once } from "../lists.ts";
import type { Span } from "../text.ts";
import { foldText } from "../values/text.ts";
import type { Page } from "./page.ts";

const foldedCharacters = new Map<string, string>();

/** Folds one character at a time, so that each folded one can be traced to its place in the page. */
function foldCharacter(character: string): string {
  let folded = foldedCharacters.get(character);
  if (folded === undefined) {
    folded = foldText(character).normalize("NFD").replace("ς", "σ");
    foldedCharacters.set(character, folded);
  }
  return folded;
}

const foldedPage = once(({ text }: Page) => {
  const pieces: string[] = [];
  const offsets: number[] = [];
  let offset = 0;
  for (const character of text) {
    const folded = foldCharacter(character);
    pieces.push(folded);
    for (let count = 0; count < folded.length; count++) offsets.push(offset);
    offset += character.length;
  }
  return { folded: pieces.join(""), offsets: Int32Array.from(offsets) };
});

/** Every place where the page shows a text, whatever its case, quotes and spacing, and across elements. */
export function findText(page: Page, text: string, limit: number): Span[] {
  const needle = Array.from(text, foldCharacter).join("");
  const { folded, offsets } = foldedPage(page);
  const spans: Span[] = [];
  for (
    let at = needle ? folded.indexOf(needle) : -1;
    at >= 0 && spans.length < limit;
    at = folded.indexOf(needle, at + 1)
  ) {
    const last = offsets[at + needle.length - 1] as number;
    const width = (page.text.codePointAt(last) as number) > 0xffff ? 2 : 1;
    spans.push({ start: offsets[at] as number, end: last + width });
  }
  return spans;
}
