import { z } from "zod";
import { FIELD_TYPES } from "../../../shared/app/basics.ts";
import { SETTINGS_BODY } from "../http/settings.ts";

const count = z.int().min(0);
const word = z.string().max(200);
const address = z.string().max(8000);
const type = z.enum(FIELD_TYPES);

const at = z.union([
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
  z.strictObject({ do: z.literal("drop"), column: word }),
  z.strictObject({ do: z.literal("strike"), row: count }),
]);

export const OPENING = z.strictObject({
  url: address,
  render: z.boolean().optional(),
  ignoreRobots: z.boolean().optional(),
});
export const STEPPING = z.strictObject({ from: count, action });
export const TEACHING = z.strictObject({ step: count });
export const TARGETING = z.strictObject({ url: address.optional() });
export const CHOOSING = z.strictObject({ incident: word.optional() });
export const RETURNING = z.strictObject({ version: z.int().min(1) });
export const SAVING = z.strictObject({
  step: count,
  name: word.trim(),
  settings: SETTINGS_BODY,
});
