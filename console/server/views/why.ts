import { givenUrlOf, isoOf, textOf, type Value, type Watch, type World } from "../../../shared/app/basics.ts";
import type { Explanation, Span } from "../../../shared/app/explain.ts";
import { type ExplainedValue, isSameValue } from "../../../shared/app/explain-value.ts";
import { traitsOf } from "../../../shared/app/history.ts";
import { whyUnsettled } from "../../../shared/app/settle.ts";
import { frameOf } from "../picking/open-pages.ts";
import { ShownPage } from "../picking/shown-page.ts";
import { type DoubtWords, doubtWords } from "./doubts.ts";

export interface WhyAmount {
  /** The amount alone, and with the words beside it. */
  text: string;
  captioned: string;
  role: string;
  why: string;
  place: Span | null;
  /** It is the one that the page gives for the value. */
  isRead: boolean;
  /** The watch can be told that this is the one. */
  isChoice: boolean;
}

/** A value beside the archived page that it was read from. */
export interface Why extends Pick<Explanation, "sources" | "rules" | "members"> {
  field: string;
  title: string;
  value: Value;
  /** What that page gives. Absent if it is no longer kept, or does not give the row. */
  read?: Value | undefined;
  /** When the page was fetched, and from where. */
  at: string | null;
  url: string;
  isKept: boolean;
  /** That page, read again, gives the value. */
  isConfirmed: boolean;
  /** Where the console shows the page. Null for data, which has `members`. */
  frame: string | null;
  place: Span | null;
  amounts: WhyAmount[];
  doubt: (DoubtWords & { isOpen: boolean; others: number; refusal?: string | undefined }) | null;
}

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
