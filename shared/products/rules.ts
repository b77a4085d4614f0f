import type { ShopsRule } from "../alerts/rules/across-shops.ts";
import type { Bound } from "../alerts/rules/rule.ts";
import type { Money } from "../values/value.ts";
import { amountOf, isCurrent, type Offer, type ReportLine, type Standing } from "./report/lines.ts";

// What a rule across shops finds in one product's line.

/** One thing that a rule tells of once: a shop that is under us, or the product as a whole. */
export interface Finding {
  subject: string;
  /** The offers that make it so. Empty where it cannot be told whether it holds, so that it stays as it was. */
  offers: Offer[];
}

/** Nothing is known of what such an offer is today. */
const UNKNOWN: Standing[] = [
  "stale",
  "paused",
  "unsure",
  "other-currency",
  "unread",
  "unavailable",
  "unclear-variant",
  "other-product",
];

const isUnknown = ({ standing }: Pick<Offer, "standing">): boolean => UNKNOWN.includes(standing);

const isIn = ({ currencies }: Bound, money: Money | null): boolean =>
  !currencies?.length || currencies.includes(money?.currency ?? "");

export function findingsOf(rule: ShopsRule, line: ReportLine): Finding[] {
  const { offers, price, map } = line;
  const meeting = (test: (amount: number, offer: Offer) => boolean, isPerShop: boolean): Finding[] => {
    const subjectOf = ({ shop }: Offer): string => (isPerShop ? shop : "");
    const met = offers.filter((offer) => isCurrent(offer) && test(amountOf(offer.comparable), offer));
    const subjects = new Set([...met, ...offers.filter(isUnknown)].map(subjectOf));
    return [...subjects].map((subject) => ({ subject, offers: met.filter((one) => subjectOf(one) === subject) }));
  };
  if (rule.kind === "cheapestBelow")
    return meeting((amount, { comparable }) => isIn(rule.bound, comparable) && amount < rule.bound.size, false);
  if (rule.kind === "belowMap")
    return meeting((amount, { comparable }) => comparable?.currency === map?.currency && amount < amountOf(map), true);
  if (isUnknown(line))
    return [...new Set(["", ...offers.map(({ shop }) => shop)])].map((subject) => ({ subject, offers: [] }));
  if (rule.kind === "onlySeller") {
    const [absent, unknown] = [
      offers.filter(({ standing }) => standing === "sold-out" || standing === "gone"),
      offers.filter(isUnknown),
    ];
    const mayHold =
      line.standing !== "sold-out" && offers.length > 0 && absent.length + unknown.length === offers.length;
    return mayHold ? [{ subject: "", offers: unknown.length ? [] : absent }] : [];
  }
  if (!line.undercut && !offers.some(isUnknown)) return [];
  const ours = line.gap ? amountOf(price) : Number.NaN;
  if (rule.kind !== "undercut") return meeting((amount) => amount < ours, false);
  // Rounded, since in binary 4.20 to 3.99 is not quite 5%.
  const isEnough = (amount: number): boolean =>
    Math.round(1e6 * (ours - amount)) >=
    Math.round(1e6 * Math.max((ours * rule.percent) / 100, rule.amount?.size ?? 0));
  return meeting((amount) => amount < ours && isEnough(amount) && (!rule.amount || isIn(rule.amount, price)), true);
}
