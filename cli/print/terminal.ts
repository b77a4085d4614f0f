import { once } from "node:events";
import { wrapped } from "./wrap.ts";

/** Control characters and direction overrides, with which a page's text could drive or disguise a terminal. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

export const inert = (text: string): string =>
  text.replace(UNSAFE, (character) => (character === "\n" ? character : "\ufffd"));

/** Undefined in a pipe or a file, where a sentence is best left on one line, unless COLUMNS says otherwise. */
export const widthOf = (stream: NodeJS.WriteStream): number | undefined =>
  stream.columns || Number(process.env.COLUMNS) || undefined;

/** A message or progress, on standard error. */
export function say(text: string): void {
  process.stderr.write(`${wrapped(inert(text), widthOf(process.stderr))}\n`);
}

/** A table, on standard error. */
export function sayAsItIs(text: string): void {
  process.stderr.write(`${inert(text)}\n`);
}

/** A result for a person, on standard output. */
export function print(text = ""): void {
  process.stdout.write(`${inert(text)}\n`);
}

/** Sentences on standard output, broken between words to fit the terminal. */
export function printProse(text: string): void {
  print(wrapped(text, widthOf(process.stdout)));
}

export function jsonLine(value: unknown): string {
  return `${JSON.stringify(value).replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`)}\n`;
}

export async function write(text: string | Uint8Array): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

/** In this machine's time zone. */
export function localTime(ms: number | null): string {
  if (ms === null) return "";
  const offsetMs = new Date(ms).getTimezoneOffset() * 60_000;
  return new Date(ms - offsetMs).toISOString().slice(0, 16).replace("T", " ");
}
