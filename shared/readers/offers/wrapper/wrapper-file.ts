import { z } from "zod";
import { OFFER_FIELDS } from "../../../model/offer.ts";
import { examplesWrapperSchema } from "../../examples/wrapper/wrapper-file.ts";
import { flag } from "../../fields/wrapper-schema.ts";
import type { OfferWrapper } from "./wrapper.ts";

/** Its fields are always those of an offer, so a file leaves them out. */
export const offersWrapperSchema: z.ZodType<OfferWrapper> = examplesWrapperSchema
  .omit({ fields: true })
  .extend({
    reader: z.literal("offers"),
    pricePaths: z.array(z.string()),
    currency: z.strictObject({ shown: z.string().nullable(), meant: z.string() }).optional(),
    isObvious: z.boolean(),
    overrules: flag,
    captions: z.record(z.string(), z.boolean()).optional(),
  })
  .transform((wrapper) => ({ ...wrapper, fields: OFFER_FIELDS }));
