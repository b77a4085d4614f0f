import { HTTPException } from "hono/http-exception";
import { z } from "zod";
import { OneWatch, SLICE, Text } from "../../../shared/app/use-cases/inputs.ts";

export const SEARCH = {
  search: Text.optional().describe("Words that must all occur. Case and accents do not count."),
  ...SLICE,
};

export const PAGING = {
  cursor: z
    .string()
    .regex(/^[\w-]{1,250}$/, "Not a cursor")
    .optional()
    .describe("From the page before. Later records do not shift the pages."),
  limit: SLICE.limit,
};

export const OneRow = OneWatch.extend({ ref: z.string().describe("The row's ref.") });

export const missing = (message: string): HTTPException => new HTTPException(404, { message });

export function checkedRef(ref: string): string {
  if (!/^\w{1,64}-\w{1,64}$/.test(ref)) throw missing("There is no history of that row.");
  return ref;
}
