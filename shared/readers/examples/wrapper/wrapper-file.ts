import { z } from "zod";
import { InputError } from "../../../errors.ts";
import { WRAPPER_FORMAT } from "../../../model/reader.ts";
import { FIELD_TYPES } from "../../../values/value.ts";
import type { Wrapper } from "./wrapper.ts";

const border = z
  .string()
  .max(200)
  .refine((text) => text.split("{n}").length <= 7)
  .optional();
const flag = z.boolean().optional();
const names = z.array(z.string());
const rows = z.array(z.record(z.string(), z.string()));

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
const fieldName = z.string().refine((name) => name && !name.startsWith("_") && !(name in {}), "is reserved");

const price = z.strictObject({
  role: z.enum(["price", "former"]),
  terms: z.strictObject({ tax: z.enum(["with", "without"]).optional(), per: z.string().optional() }).optional(),
  captions: z.record(z.string(), z.boolean()).optional(),
});

const schema: z.ZodType<Wrapper> = z.strictObject({
  format: z.literal([1, WRAPPER_FORMAT]),
  fields: z
    .array(
      z.strictObject({
        name: fieldName,
        type: z.enum(FIELD_TYPES),
        optional: z.boolean(),
        suggested: flag,
        quiet: flag,
        price: price.optional(),
      }),
    )
    .min(1),
  patterns: z
    .array(z.strictObject({ record: record.nullable(), values: z.record(z.string(), z.array(context)) }))
    .min(1),
  examples: rows,
  notRows: rows,
});

/** Checks a wrapper that comes from outside: a file, or a caller of the library. */
export function parseWrapper(value: unknown, source: string): Wrapper {
  const format = (value as { format?: unknown } | null)?.format;
  if (typeof format === "number" && format > WRAPPER_FORMAT) {
    throw new InputError(`${source} has format ${format}, from a newer wrapwatch. Upgrade this one to use it.`);
  }
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new InputError(`${source} is not a wrapper (${issue?.path.join(".") || "top"}: ${issue?.message}).`, {
    remedy: { do: "learn" },
  });
}
