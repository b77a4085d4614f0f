import { isUtf8 } from "node:buffer";
import { decodeBuffer } from "encoding-sniffer";
import { InputError } from "../errors.ts";

const MAX_MEGABYTES = 5;
const ZIP = [0x50, 0x4b, 0x03, 0x04];
const COMPOUND_DOCUMENT = [0xd0, 0xcf, 0x11, 0xe0];
export const CODE_FENCE = /^```\w*[ \t]*$/gm;
const UNREADABLE = [
  ["\ufffd", "the text is not UTF-8, so its characters are in doubt"],
  ["\0", "there is a NUL character, as in a binary file or in UTF-16 without a byte order mark"],
] as const;
const MAX_QUOTED_LENGTH = 60;

/** One row of a file, before anything is known about its header. */
export interface SourceRow {
  /** Its first line in a text, or its row in a sheet, from 1. */
  line: number;
  cells: string[];
  /** Why the cells cannot be trusted. It matters only if the row is used. */
  fault?: string | undefined;
}

/** An error that names the file, and the line when there is one. */
export function refusalAt(fileName: string, line: number | undefined, message: string): InputError {
  const file = fileName === "-" ? "Standard input" : fileName;
  const unit = /\.xls[xm]$/i.test(fileName) ? "row" : "line";
  return new InputError(`${line === undefined ? file : `${file}, ${unit} ${line}`}: ${message}`);
}

/** A piece of the user's input, short and without control characters, for a message. */
export function quotedCell(text: string): string {
  return JSON.stringify(text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text);
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

function startsWith(bytes: Uint8Array, signature: number[]): boolean {
  return signature.every((byte, i) => bytes[i] === byte);
}

export const isZip = (bytes: Uint8Array): boolean => startsWith(bytes, ZIP);

/** Tells a workbook from text by content, and refuses what cannot be read as either. */
export function kindOfFile(bytes: Uint8Array, fileName: string, megabytes = MAX_MEGABYTES): "workbook" | "text" {
  if (bytes.length > megabytes * 1024 * 1024) {
    throw refusalAt(fileName, undefined, `the file is over ${megabytes} MB. Keep only the rows that are needed.`);
  }
  if (startsWith(bytes, COMPOUND_DOCUMENT)) {
    const advice = "Save it as .xlsx without a password, or as CSV UTF-8.";
    throw refusalAt(fileName, undefined, `this is an old .xls workbook, or one with a password. ${advice}`);
  }
  return isZip(bytes) ? "workbook" : "text";
}

/**
 * The file's text, with lines ended by a newline, and without the code fences that come with pasting. If it is
 * `scraped`, it may hold characters that were lost before it was saved.
 */
export function decodeText(bytes: Uint8Array, fileName: string, { scraped = false } = {}): string {
  // Only a byte order mark is looked at: a `<meta charset>` in a cell says nothing about the file.
  const text = decodeBuffer(Buffer.from(bytes), { defaultEncoding: "utf-8", maxBytes: 3 }).replace(/\r\n?/g, "\n");
  const advice = 'Save it with the UTF-8 encoding ("CSV UTF-8" in a spreadsheet), or as .xlsx.';
  for (const [character, cause] of UNREADABLE.slice(scraped && isUtf8(bytes) ? 1 : 0)) {
    const offset = text.indexOf(character);
    if (offset >= 0) throw refusalAt(fileName, lineAt(text, offset), `${cause}. ${advice}`);
  }
  return text.replace(CODE_FENCE, "");
}
