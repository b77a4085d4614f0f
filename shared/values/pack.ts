import { foldedName, type Measure, measuresIn } from "./measures.ts";

export interface Pack {
  amount: number;
  unit: "g" | "ml" | "m" | "piece";
}

const anyWord = (words: string): RegExp => new RegExp(`(?:^|[^a-zа-я])(?:${words})(?:e?s)?(?![a-zа-я])`);

/** Things whose weight is what they bear, and things whose volume is the room in them. */
const BEARS = anyWord(
  "washing machine|washer|dryer|scale|nappies|diaper|winch|hoist|jack|bracket|shelf|waschmaschine|\\w*trockner|\\w*waage|windeln|lave-linge|seche-linge|lavadora|secadora|lavatrice|wasmachine|pralka|стиральная",
);
const HOLDS = anyWord(
  "kettle|fridge|freezer|refrigerator|microwave|oven|fryer|blender|cooker|backpack|rucksack|suitcase|bin|liner|mug|glasses|pan|saucepan|casserole|flask|tumbler|aquarium|tank|bucket|wasserkocher|kuhlschrank|mikrowelle|mullbeutel|bouilloire|refrigerateur|mochila|frigorifico|чайник|холодильник|рюкзак",
);
/** What is bought for such a thing, and used up. */
const USED_UP = anyWord(
  "cleaner|descaler|detergent|powder|liquid|fluid|gel|spray|oil|salt|food|\\w*reiniger|entkalker",
);
const SOLD_BY_LENGTH = anyWord(
  "cable|wire|cord|rope|string|twine|line|hose|tape|foil|film|wrap|paper|roll|ribbon|thread|floss|fabric|chain|strip|\\w*kabel|\\w*seil|\\w*schlauch|\\w*band|\\w*folie|\\w*rolle|tuyau|ruban|corde|cinta|cavo|nastro|кабель|шланг|лента",
);
const LIMIT_BEFORE =
  /(?:\b(?:up to|max|maximum|over|under|per|pro|je|bis|bis zu|jusqu'a|hasta|capacity|load|holds)[.:]? ?|[<>] ?|[$€£] ?[\d.,]* ?\/ ?|\d(?:-| to ))$/;
const LIMIT_AFTER =
  /^(?:\/(?:m|qm)| ?(?:load|capacity|max|(?:of )?(?:protein|sugar|fat|fibre|fiber|carbs?)\b(?! (?:powder|bar|shake))))/;
const EACH_AFTER = /^ ?(?:each|ea|per)\b/;
/** A count of these is what the weight is divided into. */
const PORTIONS = /bags|sachets|pods|caps|tab|wipes|beutel|kapseln|comprimes|pc|piece|count|ct|stuck|stk|szt|шт/;
/** 473 ml in one country, and 568 in another. */
const PINT = /pints?$/;
const ROUNDING = 0.03;

const totalOf = ({ amount, times = 1 }: Measure): number => amount * times;
const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= ROUNDING * Math.max(a, b);
const textOf = ({ start, end }: Measure, name: string): string => name.slice(start, end);

function isContent(measure: Measure, name: string): boolean {
  const { unit, factor, amount, times, start, end } = measure;
  if (!amount || LIMIT_BEFORE.test(name.slice(0, start)) || LIMIT_AFTER.test(name.slice(end))) return false;
  // Milligrams are a dose.
  if (unit === "g") return factor >= 1 && (factor < 100 || !BEARS.test(name) || USED_UP.test(name));
  if (unit === "ml") return !PINT.test(textOf(measure, name)) && (!HOLDS.test(name) || USED_UP.test(name));
  if (unit !== "mm" || factor < 100 || times) return false;
  // A name that starts with "3M" starts with a brand.
  return end - start === name.length || (SOLD_BY_LENGTH.test(name) && !(start === 0 && name.startsWith("3m ")));
}

/** The one content of a name that may give it twice: in two systems of units, or as its parts and their sum. */
function soleContent(contents: Measure[]): Measure | undefined {
  const metric = contents.filter(({ factor }) => Number.isInteger(factor));
  const kept = metric.length ? metric : contents;
  const main = kept.find(({ times }) => times) ?? kept[0];
  const repeatsMain = (other: Measure) =>
    other.unit === main?.unit && [totalOf(main), main.amount].some((amount) => isNear(amount, totalOf(other)));
  if (!main || !kept.every(repeatsMain)) return undefined;
  const times = main.times ?? contents.find((other) => other.times && isNear(other.amount, main.amount))?.times;
  return { ...main, times };
}

/** How many times the content is in the pack. "6 pack 150 g" leaves open whether that is the weight of one or of all. */
function timesOf(content: Measure, count: Measure | undefined, name: string): number | undefined {
  if (!count || totalOf(count) === 1 || totalOf(count) === content.times) return 1;
  const counted = textOf(count, name);
  if (EACH_AFTER.test(name.slice(content.end)) || /\D \d+$|x|can|bottle|dosen|flaschen/.test(counted))
    return totalOf(count);
  if (content.times) return undefined;
  if (content.unit !== "g") return totalOf(count);
  return PORTIONS.test(counted) ? 1 : undefined;
}

/**
 * How much a product's name says that it holds in all: "6 x 330 ml" is 1980 ml, "1,5 kg" 1500 g, "12-pack" 12 pieces.
 * Undefined if it says nothing, or is ambiguous. A washing machine's load and a kettle's volume are no packs.
 */
export function packOf(name: string): Pack | undefined {
  const folded = foldedName(name);
  const measures = measuresIn(folded);
  const counts = measures.filter(({ unit, amount }) => unit === "piece" && amount);
  const [count] = counts;
  if (count && counts.some((other) => totalOf(other) !== totalOf(count))) return undefined;
  const contents = measures.filter((measure) => isContent(measure, folded));
  if (!contents.length) return count && { amount: totalOf(count), unit: "piece" };
  const content = soleContent(contents);
  const times = content && timesOf(content, count, folded);
  if (!content || !times) return undefined;
  const total = totalOf(content) * times;
  const rounded = (amount: number) => Number(amount.toPrecision(7));
  return content.unit === "mm"
    ? { amount: rounded(total / 1000), unit: "m" }
    : { amount: rounded(total), unit: content.unit as "g" | "ml" };
}
