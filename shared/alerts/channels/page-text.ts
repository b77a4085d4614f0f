const GRAPHEMES = new Intl.Segmenter("en", { granularity: "grapheme" });
/** Control characters, half surrogate pairs, and the marks that turn the text after them around. */
const UNSHOWABLE = /[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu;
const ZERO_WIDTH_SPACE = "\u200b";
/** Where apps find something in plain text, whatever its escapes. Each match ends where the pattern is to be broken. */
const TRIGGERS = new RegExp(
  [
    /@(?=[\p{L}\p{N}_&!])/u, // a mention or an e-mail address
    /<(?=[!@#])/u, // Slack's and Discord's mentions
    /:(?=[/\p{L}])/u, // a scheme or an emoji's name
    /(?<=[^\s.])[.\u3002](?=\p{L})/u, // a host's name
    /(?<=\d\.\d{1,3})\.(?=\d{1,3}\.\d)/u, // an IP address
    /(?<![\p{L}\p{N}])[#$](?=\p{L})/u, // a hashtag or a cashtag
    /(?<![\p{L}\p{N}])\/(?=\w+(?![\w/]))/u, // a bot's command
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);

export const oneLine = (text: string): string =>
  text.replace(/\s/g, " ").replace(UNSHOWABLE, "").replace(/ {2,}/g, " ").trim();

/** The start of the character, as a reader counts them, that holds this UTF-16 unit. */
export const characterStart = (text: string, index: number): number =>
  GRAPHEMES.segment(text.slice(0, index + 2)).containing(index)?.index ?? index;

/** At most `longest` UTF-16 units, which is the strictest way that a service counts characters. */
export function clipped(text: string, longest: number): string {
  return text.length <= longest ? text : `${text.slice(0, characterStart(text, longest - 1)).trimEnd()}…`;
}

/** One line that reads the same, and in which no app finds a link or a mention. Markup is for each channel to escape. */
export function inert(text: string, longest: number): string {
  return clipped(clipped(oneLine(text), longest).replace(TRIGGERS, `$&${ZERO_WIDTH_SPACE}`), longest);
}

/** Fixes the owner's own names in an inert text, so that a command which holds one can be copied. */
export function withNamesIntact(text: string, names: string[]): string {
  return text.replace(
    /[^\s"]*[^\s".,;:]/g,
    (word) => names.find((name) => name === word.replaceAll(ZERO_WIDTH_SPACE, "")) ?? word,
  );
}

/** For a subject, where nothing is linked, but a mail program would decode a word such as `=?utf-8?B?…?=`. */
export function headline(text: string, longest: number): string {
  return clipped(oneLine(text).replaceAll("=?", `=${ZERO_WIDTH_SPACE}?`), longest) || "wrapwatch";
}

/** A web address without a login, and without a character that could end it early in any markup. */
export function safeLink(address: string): string | undefined {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:\/\/([\w.-]+|\[[\da-f:]+\])(:\d+)?$/.test(`${url.protocol}//${url.host}`)) return undefined;
  const encoded = (character: string): string => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  return url.origin + (url.pathname + url.search + url.hash).replace(/[()[\]{}<>"'`*|\\^]/g, encoded);
}

export const escapedHtml = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
