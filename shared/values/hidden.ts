import { sha256 } from "../hash.ts";

const HIDDEN = /^hidden:[\da-f]{8}/;

export const isHidden = (text: string): boolean => HIDDEN.test(text);

/** Stands for a text in a file, so that it is known again and is not shown. A short text can still be found by guessing. */
export const hidden = (text: string): string => (isHidden(text) ? text : `hidden:${sha256(text).slice(0, 8)}`);

/** The entry under a text, which may be there in its hidden form. */
export const entryFor = <Entry>(byText: Record<string, Entry>, text: string): Entry | undefined =>
  byText[text] ?? (Object.keys(byText).some(isHidden) ? byText[hidden(text)] : undefined);
