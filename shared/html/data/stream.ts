// The stream of server components that Next.js writes into a page.

import { literalsIn } from "./literals.ts";

/** The stream's values by their ids. It is cut into chunks anywhere. */
export function streamIn(scripts: string[]): Map<string, unknown> {
  const texts = scripts.flatMap(literalsIn).map((chunk) => (Array.isArray(chunk) && chunk[0] === 1 ? chunk[1] : ""));
  const stream = Buffer.from(texts.join(""));
  const values = new Map<string, unknown>();
  for (let at = 0; at < stream.length; ) {
    const [head = "", id = "", size] =
      /^([\da-f]+):(?:T([\da-f]+),)?/.exec(stream.toString("latin1", at, at + 24)) ?? [];
    const start = at + head.length;
    // A text gives its length in bytes, and has no line break after it.
    const end = size ? start + Number.parseInt(size, 16) : stream.indexOf("\n", start) + 1 || stream.length;
    const text = stream.toString("utf8", start, end);
    for (const value of size ? [text] : id ? jsonIn(text) : []) values.set(id, value);
    at = end;
  }
  return values;
}

export const OPENS_DATA = /^\s*[[{]/;

/** The object or array that a text is, if it is one. */
export function jsonIn(text: string): unknown[] {
  try {
    return OPENS_DATA.test(text) ? [JSON.parse(text)] : [];
  } catch {
    return [];
  }
}
