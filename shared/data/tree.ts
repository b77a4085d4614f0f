import { PageError } from "../errors.ts";

// Every format decodes to JSON's values. In data from a page, parts may be shared and may refer back to each other.

/** The member with the text of an XML element that also has attributes or children. */
export const OWN_TEXT = "#text";
/** Marks a table's row that has a cell too many or too few, so that its values may have slipped. */
export const RAGGED = "#ragged";

export const MOST_DEPTH = 200;
/** Terse data has far more of these for its size than a feed, and memory goes by them. */
export const MOST_VALUES = 5_000_000;
export const MOST_ROWS = 250_000;

/** Data that cannot be decoded. `rule` is `cut-short`, `malformed` or `page-limit`. */
export class DataError extends PageError {
  constructor(
    readonly rule: string,
    message: string,
  ) {
    super(message);
  }
}

export const tooDeep = (): DataError =>
  new DataError("page-limit", `The data nests over ${MOST_DEPTH} levels deep, which is the limit.`);

export const tooMany = (most: number, what: string): DataError =>
  new DataError("page-limit", `The data has over ${most.toLocaleString("en")} ${what}, which is the limit.`);

export const cutShort = (format: string, sign: string): DataError =>
  new DataError("cut-short", `The ${format} is cut short: ${sign}.`);
