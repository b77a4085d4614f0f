import { z } from "zod";
import { wrapperMembers } from "../wrapper-schema.ts";
import type { TextWrapper } from "./wrapper.ts";

export const textWrapperSchema: z.ZodType<TextWrapper> = z.strictObject({
  ...wrapperMembers,
  reader: z.literal("text"),
  select: z.string().optional(),
});
