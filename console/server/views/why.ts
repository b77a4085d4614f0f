import { z } from "zod";
import { givenUrlOf, isoOf, textOf, type Watch, type World } from "../../../shared/app/basics.ts";
import { type ExplainedValue, isSameValue } from "../../../shared/app/explain-value.ts";
import { traitsOf } from "../../../shared/app/history.ts";
import { whyUnsettled } from "../../../shared/app/settle.ts";
import { Count, Explanation, Note, Span, Time, Value } from "../../../shared/app/use-cases/shapes.ts";
import { frameOf } from "../picking/open-pages.ts";
import { ShownPage } from "../picking/shown-page.ts";
import { DoubtWords, doubtWords } from "./doubts.ts";

const WhyAmount = z.object({
  text: z.string(),
  captioned: z.string().describe("With the words beside it."),
  ...{ role: z.string(), why: z.string(), place: Span.nullable() },
  isRead: z.boolean().describe("It is the one that the page gives for the value."),
  isChoice: z.boolean().describe("The watch can be told that this is the one."),
});

/** A value beside the archived page that it was read from. */
export const Why = Explanation.pick({ sources: true, rules: true, members: true }).extend({
  ...{ field: z.string(), title: z.string(), value: Value },
  read: Value.optional().describe("What that page gives. Absent if it is no longer kept, or does not give the row."),
  at: Time.nullable().describe("When the page was fetched."),
  url: z.string(),
  isKept: z.boolean(),
  isConfirmed: z.boolean().describe("That page, read again, gives the value."),
  frame: Note.describe("Where the console shows the page. Null for data, which has members."),
  place: Span.nullable(),
  amounts: z.array(WhyAmount),
  doubt: DoubtWords.extend({ isOpen: z.boolean(), others: Count, refusal: z.string().optional() }).nullable(),
});

export type WhyAmount = z.output<typeof WhyAmount>;
export type Why = z.output<typeof Why>;

export function whyOf(world: World, watch: Watch, field: string, title: string, explained: ExplainedValue): Why {
  const { value, read, capture, page, explanation, doubt, url } = explained;
  const { sources = [], rules = [], members, places } = explanation ?? {};
  const amounts = amountsOf(watch, field, explained);
  const access = { givenUrl: givenUrlOf(watch, { url }), access: watch.settings };
  return {
    ...{ field, title, value, read, sources, rules, members, amounts },
    at: capture ? isoOf(capture.atMs) : null,
    url: capture?.url ?? url,
    isKept: !!page,
    isConfirmed: isSameValue(value, read),
    frame: page && !members ? frameOf(world, new ShownPage(world, page, access)) : null,
    place: places?.[field] ?? amounts.find(({ isRead }) => isRead)?.place ?? null,
    doubt: doubt
      ? { ...doubtWords(doubt.reason), isOpen: doubt.isOpen, others: doubt.others, refusal: whyUnsettled(explained) }
      : null,
  };
}

function amountsOf(watch: Watch, field: string, explained: ExplainedValue): WhyAmount[] {
  const { explanation, read, value, isLatest } = explained;
  const isPrice = [read, value].some((one) => typeof one === "object" && one && "amount" in one) || explained.doubt;
  const all = (isPrice && explanation?.amounts) || [];
  const amounts = all.filter(
    ({ place }, at) => !place || all.findIndex((one) => one.place?.start === place.start) === at,
  );
  const alike = amounts.filter(({ money }) => money && isSameValue(money, read));
  const own = explanation?.places?.[field];
  const main =
    alike.find(({ place }) => own && place?.start === own.start) ??
    alike.find(({ role }) => [field, "price"].includes(role.split(",")[0] ?? "")) ??
    alike[0];
  const price = amounts.find(({ role }) => role.startsWith("price"));
  const isTeachable =
    isLatest && !whyUnsettled(explained) && (traitsOf(watch).taughtWith !== "price" || field === "price");
  return amounts.map((one) => ({
    text: textOf(one.money) || one.text,
    captioned: one.text,
    role: one.role,
    // A former price is given the grounds on which the price was chosen over it, and they are not true of it.
    why: one.role.startsWith("former") && one.why === price?.why ? "" : one.why,
    place: one.place ?? null,
    isRead: one === main,
    isChoice:
      isTeachable && !!one.money && one.role !== "hidden" && (one === main ? !!explained.doubt : !alike.includes(one)),
  }));
}
