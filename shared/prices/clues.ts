import { hintsOf } from "../html/head.ts";
import { type Page, type PageNode, TEXT } from "../html/page.ts";
import type { PriceTerms } from "../model/terms.ts";
import type { Span } from "../text.ts";
import type { Meaning } from "../values/words/languages/table.ts";
import { hasMeaning, isUnknown, NUMBER, type Phrase, phrasesIn } from "../values/words/lexicon.ts";
import { NAMED_CURRENT, NAMED_FORMER, NAMED_REGULAR } from "../values/words/names.ts";
import { type AmountRole, lookAt, namesAround, type PageAmount } from "./amount.ts";
import type { Caption } from "./captions.ts";

// What an amount's look, words and class names say of it, taken by itself.

export interface Clues extends PageAmount {
  caption: Caption;
  /** Undefined while it may be the price. */
  role: AmountRole | undefined;
  /** What gave it its role. */
  why: string;
  /** How it is told from another that may be the price. A name counts for less than a word. */
  called: { as: "current" | "regular"; byWord: boolean } | undefined;
  isCalledPrice: boolean;
  isOpeningBid: boolean;
  terms: PriceTerms;
  /** Its words that are in no table. */
  unknown: string;
  /** The tags and classes of its element and of the one around that. */
  place: string;
}

/** A caption with one of these anywhere is for some buyers only. */
const CONDITIONS: [Meaning, AmountRole][] = [
  ["lowestBefore", "extra"],
  ["instalment", "instalment"],
  ["member", "for members"],
  ["bulk", "for several"],
  ["used", "used"],
];
/** Of these, the one nearest to the amount counts. */
const NEAREST: [Meaning, AmountRole | "current" | "regular"][] = [
  ["unitPrice", "per unit"],
  ["delivery", "delivery"],
  ["saving", "saving"],
  ["former", "former"],
  ["regular", "regular"],
  ["current", "current"],
  ["extra", "extra"],
];
const PERIODS: [Meaning, string][] = [
  ["perDay", "day"],
  ["perWeek", "week"],
  ["perMonth", "month"],
  ["perYear", "year"],
];
const BY_NAME: [RegExp, AmountRole][] = [
  [NAMED_FORMER, "former"],
  [/\b(members?|loyalty|club)\b/, "for members"],
  [/\b(instal+ments?|financ\w+|credit)\b/, "instalment"],
  [/\b(per unit|ppu|price per|grundpreis)\b/, "per unit"],
  [/\bsav(e|ings?)\b/, "saving"],
  [/\b(shipping|delivery)\b/, "delivery"],
  [/\b(bonus|coupon|fee|deposit|subtotal)\b/, "extra"],
];

export const isPeriod = (per: string | undefined): boolean => PERIODS.some(([, period]) => period === per);

const PERCENTAGE = /\d[\d.,]*\s?%|%\s?\d+/;
const DASH = /^(?:[-–—~〜]|to|bis|à|a|al|tot|do|до|til|till)$/i;
const MEASURE = /^(?:\d[\d.,]* ?)?(?:k?g|m?l|cl|oz|fl|lbs?|m[²³23]?|cm|sq|qm|ft|кг|г|л|мл)(?!\p{L})/iu;
const LONGEST_TRAILER = 4;

export function cluesOf(page: Page, amounts: PageAmount[], captions: Caption[]): Clues[] {
  // Where all are hidden, a script shows them.
  const isAnyShown = amounts.some(({ node }) => !lookAt(page, node).isHidden);
  return amounts.map((amount, at) => {
    const caption = captions[at] as Caption;
    const words = wordsOf(caption, hintsOf(page).language);
    const names = namesAround(amount.node, amounts.length > 1 ? slackOf(amount, amounts[at - 1], amounts[at + 1]) : 3);
    const terms = termsOf(words, caption, hintsOf(page).language);
    const worded = roleByWords(words);
    const isCalled = worded === "current" || worded === "regular";
    const named = NAMED_CURRENT.test(names) ? "current" : NAMED_REGULAR.test(names) ? "regular" : undefined;
    const [role, why] =
      (isAnyShown && lookAt(page, amount.node).isHidden ? (["hidden", "the page's styles"] as const) : undefined) ??
      roleByLook(page, amount, amounts[at - 1], caption) ??
      (terms.per && isInBrackets(caption) ? (["per unit", "it is a rate in brackets"] as const) : undefined) ??
      (isCalled ? [] : worded ? [worded, "its words"] : roleByName(names));
    // A spread with further members takes V8 longer than all of the above.
    return Object.assign({}, amount, {
      caption,
      role,
      why: why ?? "",
      called: isCalled ? { as: worded, byWord: true } : named && { as: named, byWord: false },
      isCalledPrice: hasMeaning(words.before, "price", "current", "regular", "from"),
      isOpeningBid: hasMeaning(words.before, "openingBid"),
      terms,
      place: placeOf(amount.node),
      unknown: unknownIn(words, caption),
    } satisfies Omit<Clues, keyof PageAmount>);
  });
}

function placeOf(node: PageNode): string {
  const own = node.tag === TEXT ? node.parent : node;
  return [own?.parent, own].map((one) => `<${one?.tag} ${one?.attribute("class")?.slice(0, 40) ?? ""}>`).join("");
}

const isInBrackets = ({ before, after }: Caption): boolean => before.endsWith("(") && after.includes(")");

/** How much text an element may hold beside an amount and still be about it alone. */
function slackOf({ node }: PageAmount, previous: Span | undefined, next: Span | undefined): number {
  let own = node;
  const isAlone = ({ start, end }: Span): boolean => start >= (previous?.end ?? 0) && end <= (next?.start ?? Infinity);
  while (own.parent && isAlone(own.parent) && own.parent.end - own.parent.start <= 48) own = own.parent;
  return own.end - own.start - (node.end - node.start);
}

interface Words {
  before: Phrase[];
  after: Phrase[];
}

/** A word for a saving goes with its percentage, if it has one: `Save 20% £16`. */
function wordsOf({ before, after }: Caption, language: string | undefined): Words {
  const read = (text: string): Phrase[] => {
    const phrases = text.split("|").flatMap((piece) => phrasesIn(piece.replace(PERCENTAGE, " "), language));
    const joined = phrases.some(isUnknown) ? phrasesIn(text.replace(PERCENTAGE, " "), language) : phrases;
    const best = joined.filter(isUnknown).length < phrases.filter(isUnknown).length ? joined : phrases;
    return PERCENTAGE.test(text) && !/%\s*\($/.test(text) ? best.filter((one) => !hasMeaning([one], "saving")) : best;
  };
  return { before: before ? read(before) : [], after: after ? read(after) : [] };
}

function roleByLook(
  page: Page,
  { node, size, start }: PageAmount,
  previous: PageAmount | undefined,
  { before }: Caption,
): [AmountRole, string] | undefined {
  if (lookAt(page, node).isStruck) return ["former", "it is struck through"];
  const between = previous && page.text.slice(previous.end, start).trim();
  if (previous && DASH.test(between as string) && size > previous.size) return ["end of a range", "its place"];
  if (
    size < 0 ||
    ((/(^|[|(])[-−–]$/.test(before) || /[-−]/.test(page.text[start - 1] ?? "")) && !DASH.test(between ?? ""))
  )
    return ["saving", "its sign"];
  if (/(?:^|\|)\d+\+[^|]{0,12}$/.test(before)) return ["for several", "a least count stands before it"];
  if (before.endsWith("+")) return ["extra", "its sign"];
  return /(?:^|\D)\d{1,2} ?[x×](?: \p{L}{1,3})?$/iu.test(before) ? ["instalment", "it is one of several"] : undefined;
}

function roleByWords({ before, after }: Words): AmountRole | "current" | "regular" | undefined {
  const near = after.slice(0, LONGEST_TRAILER);
  const condition = CONDITIONS.find(
    ([meaning]) => hasMeaning(before, meaning) || (after.length <= 2 * LONGEST_TRAILER && hasMeaning(near, meaning)),
  );
  const nearestIn = (phrases: Phrase[]): (typeof NEAREST)[number] | undefined =>
    phrases.flatMap((phrase) => NEAREST.filter(([meaning]) => hasMeaning([phrase], meaning)))[0];
  const captioned = nearestIn(before.toReversed())?.[1];
  // In `Was £50 Members pay less` the words that follow are not about this amount.
  if (condition && (hasMeaning(before, condition[0]) || !captioned || captioned === "current")) return condition[1];
  // `£3 delivery` is a fee. `£20 plus delivery` and `£20 Delivery in 2 days` are not.
  const isLabel = after.length <= 2 && after.every((one) => one.meanings.length && !hasMeaning([one], "unitPrice"));
  const telling = after.filter((one) => !hasMeaning([one], "price")).slice(0, 1);
  return captioned ?? (isLabel ? nearestIn(telling)?.[1] : undefined);
}

function roleByName(names: string): [AmountRole, string] | [] {
  const [, role] = BY_NAME.find(([pattern]) => pattern.test(names)) ?? [];
  return role && (role === "former" || !NAMED_CURRENT.test(names)) ? [role, "its class"] : [];
}

function termsOf({ before, after }: Words, caption: Caption, language: string | undefined): PriceTerms {
  const all = [...after.slice(0, 2 * LONGEST_TRAILER), ...before];
  const tax = all.find((one) => hasMeaning([one], "withTax", "withoutTax"));
  return {
    tax: tax && (hasMeaning([tax], "withTax") ? "with" : "without"),
    per: perOf(before, after, caption, language),
  };
}

function perOf(before: Phrase[], after: Phrase[], caption: Caption, language: string | undefined): string | undefined {
  const periodIn = (phrases: Phrase[]): string | undefined => PERIODS.find(([one]) => hasMeaning(phrases, one))?.[1];
  const period = periodIn(after.slice(0, 2)) ?? periodIn(before.slice(-2));
  if (period) return period;
  const text = caption.after.replaceAll("|", " ").replace(/^[\s*)]+/, "");
  const isRate = text.startsWith("/") || hasMeaning(after.slice(0, 1), "per");
  const rest = text.startsWith("/") ? text.slice(1).trim() : text.replace(/^\S+\s*/, "");
  const measure = isRate ? MEASURE.exec(rest) : /(?:^|[\s(])(?:1|100) ?(?:k?g|m?l|m[²2]?) ?[=:]$/i.exec(caption.before);
  if (measure) return measure[0].replace(/[\s(=:]|^\(?1(?!\d)/g, "").toLowerCase();
  const [unit] = isRate ? (/^(?:\d+ ?)?\p{L}+/u.exec(rest) ?? []) : [];
  if (!unit) return undefined;
  const alone = phrasesIn(unit, language);
  const isPiece = hasMeaning([...alone, ...phrasesIn(`per ${unit}`, "en")], "each", "withTax", "withoutTax");
  return periodIn(alone) ?? (isPiece ? undefined : unit.toLowerCase());
}

function unknownIn({ before, after }: Words, caption: Caption): string {
  const isRate = caption.after.startsWith("/") || hasMeaning(after.slice(0, 1), "per");
  return [...before, ...(isRate ? [] : after.slice(0, LONGEST_TRAILER))]
    .filter(isUnknown)
    .flatMap(({ words }) => words)
    .filter((word) => word !== NUMBER)
    .join(" ");
}

/** An amount with the words that go with it. */
export const captionedText = ({ caption, money }: Clues): string =>
  [caption.before.slice(-30), money.text, caption.after.slice(0, 30)].join(" ").replaceAll("|", " ").trim();
