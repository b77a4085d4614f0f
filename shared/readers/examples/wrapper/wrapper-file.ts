import { z } from "zod";
import { exampleRows, flag, wrapperMembers } from "../../fields/wrapper-schema.ts";
import type { Wrapper } from "./wrapper.ts";

const border = z
  .string()
  .max(200)
  .refine((text) => text.split("{n}").length <= 7)
  .optional();
const names = z.array(z.string());

const context = z.strictObject({
  attribute: z.string().optional(),
  features: z.record(z.string(), z.number()),
  floor: z.number(),
  cut: z
    .strictObject({ before: border, after: border, shape: border, nth: z.int(), countsAfter: flag, strict: flag })
    .optional(),
  former: flag,
  adorned: flag,
  bare: flag,
});

const run = z.discriminatedUnion("by", [
  z.strictObject({ by: z.literal("head"), size: z.int().positive() }),
  z.strictObject({ by: z.literal("count"), size: z.int().positive() }),
  z.strictObject({ by: z.literal("element"), tag: z.string(), times: z.int().positive() }),
  z.strictObject({ by: z.literal("text"), separator: z.string().min(1) }),
]);

const record = z.strictObject({
  tag: z.string(),
  marks: names,
  run: run.optional(),
  paths: names,
  within: names,
  unless: names,
  section: z.string().optional(),
});

export const examplesWrapperSchema = z.strictObject({
  ...wrapperMembers,
  patterns: z
    .array(z.strictObject({ record: record.nullable(), values: z.record(z.string(), z.array(context)) }))
    .min(1),
  notRows: exampleRows,
}) satisfies z.ZodType<Wrapper>;
