// The records that many use cases give. One with an `id` is a named schema in the API's description.

import { z } from "zod";
import type { Wrapper as AnyWrapper } from "../../readers/wrapper-files.ts";
import { FIELD_TYPES } from "../../values/value.ts";

export const Count = z.int().min(0);
export const Time = z.string().meta({ format: "date-time" });
export const Texts = z.array(z.string());
export const Note = z.string().nullable();
export const Warnings = Texts.describe("What was done, but deserves a look.");

export const Money = z
  .object({
    text: z.string().describe("As the page shows it."),
    amount: z.string().describe("An exact decimal, such as 1349.96."),
    currency: Note.describe("An ISO 4217 code, if it is known."),
  })
  .meta({ id: "Money" });

export const Value = z
  .union([z.string(), Money, z.object({ text: z.string(), value: z.number() }), z.null()])
  .meta({ id: "Value", description: "A text or a link, money, a number, or null where the row has none." });

export const Row = z.record(z.string(), Value).meta({ id: "Row", description: "Values by their fields' names." });

export const Field = z
  .object({
    name: z.string(),
    type: z.enum(FIELD_TYPES),
    prose: z.boolean().optional().describe("It is a block of running text."),
  })
  .meta({ id: "Field" });

export const Status = z.enum(["ok", "repaired", "partial", "broken", "unavailable"]).meta({
  id: "Status",
  description: "With partial, some values are unsure. With broken and unavailable, all rows stand as last known.",
});

export const ChangeKind = z.enum(["added", "removed", "changed"]);

export const ObservationKind = z
  .enum([...ChangeKind.options, "seen", "unseen"])
  .describe("seen and unseen are no changes: a first reading, or a row that passes out of view.");

export const Difference = z.object({
  kind: ChangeKind,
  rowId: z.string(),
  before: Row.nullable(),
  after: Row.nullable(),
});

export const Summary = z.object({
  status: Status.nullable(),
  rows: Count,
  unsure: Count.describe("The rows that have a value which stands as last known."),
  ...{ added: Count, removed: Count, changed: Count },
  reason: Note.describe("Why it failed or deserves a word, and what to do."),
});

export const Facts = z.object({
  name: z.string(),
  status: Status.nullable().describe("Null before its first check."),
  paused: z.boolean(),
  rows: Count,
  url: z.string().describe("The first of its addresses."),
  pages: Count,
  schedule: z.string(),
  lastCheck: Time.nullable(),
  nextCheck: Time.nullable(),
});

export const Listed = Facts.extend({ reason: Note });

export const ShopSource = z
  .object({ kind: z.enum(["catalogue", "pages"]), why: z.string() })
  .nullable()
  .describe("Where a whole shop's rows are read, and why.");

export const Wrapper = z
  .custom<AnyWrapper>((value) => typeof value === "object" && value !== null, "It must be an object, as learn gives")
  .meta({ id: "Wrapper", type: "object", description: "How rows are read from a page. Keep it as it is." });

export const Span = z.object({ start: Count, end: Count });

export const Explanation = z.object({
  sources: z.array(z.object({ source: z.string(), says: z.string() })),
  amounts: z.array(
    z.object({
      ...{ row: z.string().optional(), text: z.string(), role: z.string(), why: z.string() },
      ...{ money: Money.optional(), place: Span.optional() },
    }),
  ),
  rules: Texts,
  places: z.record(z.string(), Span).optional(),
  members: z.array(z.object({ path: z.string(), text: z.string(), field: z.string().optional() })).optional(),
});

export const Explanations = z
  .array(Explanation.extend({ url: z.string() }).meta({ id: "Explanation" }))
  .optional()
  .describe("With explain: each page's amounts with their roles, and the rules that decided.");

export const Named = z.object({ name: z.string() });
export const Removed = z.object({ removed: z.string() });
export const Counted = z.object({ count: Count });

export const fieldsOf = (fields: z.output<typeof Field>[]): z.output<typeof Field>[] =>
  fields.map(({ name, type }) => ({ name, type }));
