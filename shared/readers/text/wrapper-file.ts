import { z } from "zod";
import { wrapperMembers } from "../fields/wrapper-schema.ts";
import type { TextWrapper } from "./wrapper.ts";

const field = z.strictObject({
  name: z.literal("text"),
  type: z.literal("text"),
  optional: z.literal(false),
  prose: z.literal(true),
});

export const textWrapperSchema: z.ZodType<TextWrapper> = z.strictObject({
  ...wrapperMembers,
  reader: z.literal("text"),
  fields: z.array(field).length(1),
  select: z.string().optional(),
  exclude: z.string().optional(),
});
