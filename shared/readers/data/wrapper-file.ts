import { z } from "zod";
import { DATA_FORMATS } from "../../data/decode.ts";
import { MOST_DEPTH } from "../../data/tree.ts";
import { exampleRows, flag, wrapperMembers } from "../fields/wrapper-schema.ts";
import type { DataWrapper } from "./wrapper.ts";

const any = z.strictObject({ any: z.string() });
const list = z.array(z.union([z.string(), any])).max(MOST_DEPTH);
const path = z.array(z.union([z.string(), z.int().min(0), any, z.strictObject({ where: z.string(), is: z.string() })]));

const source = z.strictObject({
  up: z.int().min(0).max(MOST_DEPTH).optional(),
  path,
  join: z.strictObject({ list, by: path, path }).optional(),
  isJoined: flag,
  scale: z.int().min(0).max(9).optional(),
  template: z.string().optional(),
  inStock: flag,
  none: z.array(z.string()).optional(),
  yieldsToSale: flag,
  isAbovePrice: flag,
});

export const dataWrapperSchema: z.ZodType<DataWrapper> = z.strictObject({
  ...wrapperMembers,
  reader: z.literal("data"),
  source: z.enum(DATA_FORMATS),
  kind: z.enum(["listing", "detail"]),
  patterns: z
    .array(z.strictObject({ list, members: z.array(z.string()), values: z.record(z.string(), z.array(source)) }))
    .min(1),
  currency: z.string().optional(),
  notRows: exampleRows,
});
