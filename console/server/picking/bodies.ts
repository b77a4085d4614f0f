import { z } from "zod";
import { FIELD_TYPES } from "../../../shared/app/basics.ts";
import { Cookies, GivenSettings } from "../../../shared/app/use-cases/inputs.ts";

const count = z.int().min(0);
const word = z.string().max(200);
const address = z.string().max(8000);
const type = z.enum(FIELD_TYPES);

const path = z.array(z.union([z.string().max(2000), count])).max(400);
const number = z.coerce.number<string>().int().min(0);

/** A parameter that holds JSON. What does not is left for its schema to refuse. */
function parsed(text: unknown): unknown {
  try {
    return JSON.parse(String(text));
  } catch {
    return text;
  }
}

const at = z.union([
  z.strictObject({ path }),
  z.strictObject({ start: count, end: count }),
  z.strictObject({ element: count }),
  z.strictObject({ typed: z.string().trim().min(1).max(2000) }),
]);

const action = z.discriminatedUnion("do", [
  z.strictObject({ do: z.literal("start"), kind: z.enum(["listing", "detail", "offers", "data", "text"]) }),
  z.strictObject({ do: z.literal("clear") }),
  z.strictObject({ do: z.literal("add"), at, type: type.optional() }),
  z.strictObject({ do: z.literal("correct"), at, column: word }),
  z.strictObject({ do: z.literal("list"), at }),
  z.strictObject({ do: z.literal("rename"), column: word, to: word.trim() }),
  z.strictObject({ do: z.literal("retype"), column: word, type }),
  z.strictObject({ do: z.literal("key"), columns: z.array(word).max(50) }),
  z.strictObject({ do: z.literal("report"), column: word }),
  z.strictObject({ do: z.literal("drop"), column: word }),
  z.strictObject({ do: z.literal("strike"), row: count }),
  z.strictObject({ do: z.literal("select"), selector: z.string().max(2000) }),
]);

export const OPENING = z.strictObject({
  url: address.optional(),
  list: word.optional(),
  settings: GivenSettings.optional(),
  cookies: Cookies.optional(),
  /** The draft that this one takes the place of, and its step if anything was picked. */
  earlier: z.strictObject({ draft: word, step: count.optional() }).optional(),
});
export const NAMING = z.strictObject({ name: z.string().min(1).max(300) });
export const RESTORING = z.strictObject({ steps: z.preprocess(parsed, z.array(count).min(1).max(30)) });
export const BRANCHING = z.strictObject({ path: z.preprocess(parsed, path), most: number.max(5000) });
export const TRYING = z.strictObject({ step: number });
export const MATCHING = z.strictObject({ match: z.string().max(2000).optional() });
export const STEPPING = z.strictObject({ from: count, action });
export const TEACHING = z.strictObject({ step: count });
export const TARGETING = z.strictObject({ url: address.optional() });
export const CHOOSING = z.strictObject({ incident: word.optional() });
export const SAVING = z.strictObject({
  step: count,
  name: word.trim(),
  settings: GivenSettings,
});
