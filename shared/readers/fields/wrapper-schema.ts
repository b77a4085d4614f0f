import { z } from "zod";
import { WRAPPER_FORMAT } from "../../model/reader.ts";
import { FIELD_TYPES } from "../../values/value.ts";

export const flag = z.boolean().optional();
export const exampleRows = z.array(z.record(z.string(), z.string()));

const fieldName = z.string().refine((name) => name && !name.startsWith("_") && !(name in {}), "is reserved");

const price = z.strictObject({
  role: z.enum(["price", "former"]),
  terms: z.strictObject({ tax: z.enum(["with", "without"]).optional(), per: z.string().optional() }).optional(),
  captions: z.record(z.string(), z.boolean()).optional(),
});

/** What every reader's wrapper file has. */
export const wrapperMembers = {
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
  examples: exampleRows,
};
