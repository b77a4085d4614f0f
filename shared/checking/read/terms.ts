import { maxBy } from "../../lists.ts";
import type { Finding, KnownPage, Reading } from "../../model/reading.ts";
import { type PageTerms, type PriceTerms, SIGNED_OUT, termsText } from "../../model/terms.ts";
import { taxRateBetween } from "../../prices/arithmetic.ts";
import { shapeOf } from "../../readers/traits.ts";
import { type Reason, reason } from "../../reasons.ts";
import { fingerprint } from "../../rows/key.ts";
import { quoted } from "../../text.ts";
import { DAY_MS } from "../../time.ts";
import { findAmounts } from "../../values/amounts.ts";
import { currenciesOf } from "../../values/currencies.ts";
import { isMoney, type Money, type Row } from "../../values/value.ts";
import { type CheckContext, keyFieldsOf, reportedFieldsOf } from "./context.ts";

// A switch of terms is no change of price.

export const ACCEPTED_AFTER_MS = 7 * DAY_MS;
const CHECKS_TO_ACCEPT = 3;

const AS_GUEST = "The page is no longer shown to someone who is signed in.";

/** Whether other terms have lasted long enough to be the terms. Their owner has heard of them by then. */
export const hasSwitchLasted = ({ snapshot, target }: CheckContext, nowMs: number): boolean =>
  nowMs - (snapshot?.switchedAtMs ?? nowMs) >= ACCEPTED_AFTER_MS && (target.last?.partials ?? 0) >= CHECKS_TO_ACCEPT;

const symbolOf = ({ text }: Money): string | undefined =>
  findAmounts(text).find(({ symbol }) => symbol)?.symbol ?? undefined;

/** A bare `$` may be any dollar, but is no pound. */
function isOtherCurrency(old: Money, now: Money, given: string | undefined): boolean {
  if (old.text === now.text && (now.currency === given || !old.currency || !now.currency)) return false;
  if (old.currency && now.currency) return old.currency !== now.currency;
  const [was, is] = [old, now].map((one) => (one.currency ? [one.currency] : currenciesOf(symbolOf(one) ?? ""))) as [
    string[],
    string[],
  ];
  if (!was.length || !is.length) return false;
  return (
    !was.some((code) => is.includes(code)) ||
    (symbolOf(old) !== symbolOf(now) &&
      !!symbolOf(old) &&
      !!symbolOf(now) &&
      old.amount !== now.amount &&
      !old.currency)
  );
}

/** How one price is quoted otherwise than it was. Words that come or go beside the same amount change nothing. */
export function priceSwitchOf(
  [old, oldTerms = {}]: [Money, PriceTerms | undefined],
  [now, terms = {}]: [Money, PriceTerms | undefined],
  { watch, snapshot }: CheckContext,
): Reason | undefined {
  const said = (money: Money, own: PriceTerms): string => quoted(`${money.text} ${termsText(own)}`.trim());
  const found = (rule: string): Reason =>
    reason(rule, `The price is now ${said(now, terms)}, where it was ${said(old, oldTerms)}.`);
  if (isOtherCurrency(old, now, watch.settings.currency)) return found("other-currency");
  const [before, after] = [Number(old.amount), Number(now.amount)];
  if (before === after) return undefined;
  if (oldTerms.per !== terms.per) return found("other-measure");
  if (oldTerms.isUsed !== terms.isUsed) return found("other-condition");
  if (oldTerms.tax === terms.tax) return undefined;
  const isTaxed = !!(terms.tax === "without" || oldTerms.tax === "with"
    ? taxRateBetween(after, before)
    : taxRateBetween(before, after));
  // In a new layout a note on tax may only have come nearer.
  const isNewNote = terms.tax === "without" && snapshot?.wrapperVersion === watch.wrapperVersion;
  return isTaxed || isNewNote || (oldTerms.tax && terms.tax) ? found("other-tax") : undefined;
}

const PAGE_TERMS = [
  ["language", "in the language"],
  ["region", "for the region"],
  ["country", "for the country"],
  ["path", "under the path"],
] as const;

function pageSwitchOf(old: PageTerms, now: PageTerms): Reason | undefined {
  if (old.isSignedIn === false && now.isSignedIn)
    return reason("other-login", "The page is now shown to someone who is signed in.");
  // A site that begins to send visitors to their own country's pages had no such path before.
  const [name, words] =
    PAGE_TERMS.find(([one]) => now[one] && (old[one] || one === "path") && old[one] !== now[one]) ?? [];
  return (
    name &&
    reason(`other-${name}`, `The page is now ${words} "${now[name]}"${old[name] ? `, not "${old[name]}"` : ""}.`)
  );
}

function usualPrice(rows: Row[], field: string | undefined): Money | undefined {
  const prices = rows
    .slice(0, 50)
    .map((row) => row[field ?? ""])
    .filter(isMoney);
  const kinds = prices.map((one) => one.currency ?? symbolOf(one));
  return prices[maxBy(prices.keys(), (at) => kinds.filter((kind) => kind === kinds[at]).length) ?? 0];
}

/** Whether a page as a whole is on other terms than the known rows. Terms that change no row are no matter. */
export function switchOf(
  reading: Reading,
  known: KnownPage<unknown> | undefined,
  context: CheckContext,
): Finding | undefined {
  const { rows, terms, kind } = reading;
  if (!known?.rows.length || !terms || (kind === "unusable" && !rows.length)) return undefined;
  const found = (why: Reason | undefined): Finding | undefined => why && { kind: "switched", reason: why };
  const fields = reportedFieldsOf(context);
  const prints = new Set(rows.map((row) => fingerprint(row, fields)));
  const kept = known.rows.filter((row) => prints.has(fingerprint(row, fields))).length;
  if (known.terms?.isSignedIn && terms.isSignedIn === false && (kept < known.rows.length || rows.length !== kept))
    return found(
      context.watch.isGuest ? reason("other-login", AS_GUEST) : reason(SIGNED_OUT, AS_GUEST, { do: "sign-in" }),
    );
  if (kept * 2 > known.rows.length) return undefined;
  const [field] = shapeOf(context.watch, context.wrapper).prices;
  const [old, now] = [usualPrice(known.rows, field), usualPrice(rows, field)];
  if (old && now && isOtherCurrency(old, now, context.watch.settings.currency))
    return found(
      reason(
        "other-currency",
        `The page now has prices such as ${quoted(now.text)}, where it had ${quoted(old.text)}.`,
      ),
    );
  const earlier = known.terms?.currency ?? old?.currency;
  const isMeant =
    !!now && now.amount !== old?.amount && currenciesOf(symbolOf(now) ?? "").includes(terms.currency ?? "");
  if (isMeant && earlier !== terms.currency && (earlier || !known.isOfOtherWrapper))
    return found(
      reason(
        "other-currency",
        `The page now gives its prices in ${terms.currency}${earlier ? `, not ${earlier}` : ""}.`,
      ),
    );
  // A new theme declares what language it likes, around the same rows.
  const keys = new Set(rows.map((row) => fingerprint(row, keyFieldsOf(context))));
  const present =
    reading.recall?.present ?? known.rows.filter((row) => keys.has(fingerprint(row, keyFieldsOf(context)))).length;
  const [billed, bills] = [known.terms?.billing, terms.billing];
  if (billed && bills && billed !== bills && present * 2 > known.rows.length && now?.amount !== old?.amount)
    return found(reason("other-billing", `The page's prices are now billed ${bills}, not ${billed}.`));
  const isRedesign =
    (kind === "broken" || known.isOfOtherWrapper) && present * 2 > known.rows.length && known.rows.length > 1;
  return isRedesign ? undefined : found(known.terms && pageSwitchOf(known.terms, terms));
}
