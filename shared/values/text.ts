const NOT_ASCII = /[\u0080-\uffff]/;
const SPACE = /\s+/g;
const UNSEEN = /[\s\p{Cc}\p{Default_Ignorable_Code_Point}]+/gu;
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are among what is removed.
const UNSEEN_ASCII = /[\x00-\x20\x7f]+/g;
const SINGLE_QUOTES = /[‘’‚‛‹›′ʼ´`]/g;
const DOUBLE_QUOTES = /[“”„‟«»″]/g;
const DASHES = /[‐‑‒–—―−]/g;
const BORDER = /[\t\n\r]/;

/** A text as the diff compares it: without white space, invisible marks or compatibility forms. Case counts. */
export function comparableText(text: string): string {
  if (!NOT_ASCII.test(text)) return text.replace(UNSEEN_ASCII, "");
  // Normalising can make spaces, and removing them can bring a letter and its accent together.
  return text.normalize("NFKC").replace(UNSEEN, "").normalize("NFC");
}

/** A text as it is compared with what a person typed: case and the style of quotes and dashes do not count either. */
export function foldText(text: string): string {
  if (!NOT_ASCII.test(text)) return text.replace(UNSEEN_ASCII, "").replaceAll("`", "'").toLowerCase();
  // Quotes go first, as normalising takes ´ and ″ apart.
  const unified = comparableText(text.replace(SINGLE_QUOTES, "'").replace(DOUBLE_QUOTES, '"')).replace(DASHES, "-");
  // These two letters would otherwise fold by their neighbours, or into two.
  return unified.replaceAll("İ", "i").toLowerCase().replaceAll("ς", "σ");
}

/** A value's text with the borders of elements shown as spaces. */
export function tidyText(text: string): string {
  return (BORDER.test(text) ? text.replace(SPACE, " ") : text).trim();
}
