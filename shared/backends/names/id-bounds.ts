import type { Range } from "../../ports/storage.ts";

/** Sorts after every character of an id. */
const PAST_ASCII = "\x80";

/** The lowest and highest id of a range. Both are inclusive, so its `after` may still have to be passed over. */
export function boundsOf({ prefix = "", between = ["", PAST_ASCII], after, descending }: Range): [string, string] {
  const lows = [prefix, between[0], ...(after === undefined || descending ? [] : [after])];
  const highs = [prefix + PAST_ASCII, between[1], ...(after === undefined || !descending ? [] : [after])];
  return [lows.sort().at(-1) as string, highs.sort()[0] as string];
}
