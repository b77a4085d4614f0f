/** The scripts in which each character counts as a word, for use in a class of a pattern. */
export const UNSPACED = "\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{sc=Hangul}\\p{sc=Thai}";
