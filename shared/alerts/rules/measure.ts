import { plainForm } from "../../values/characters.ts";
import { convertedSize } from "../../values/conversions.ts";
import { currenciesOf } from "../../values/currencies.ts";
import { readWritten, scaleEnd } from "../../values/decimal.ts";
import { findNumbers } from "../../values/number.ts";
import { priceIn } from "../../values/price.ts";
import { foldText } from "../../values/text.ts";
import { isMoney, magnitudeOf, textOf, type Value } from "../../values/value.ts";

type Held = Value | undefined;

/** The currencies that a value may be in. None if it names none. */
export function currenciesIn(value: Held): readonly string[] {
  if (isMoney(value) && value.currency) return [value.currency];
  const symbol = priceIn(textOf(value))?.symbol;
  return symbol ? currenciesOf(symbol) : [];
}

export const isSameCurrency = (a: Held, b: Held): boolean => String(currenciesIn(a)) === String(currenciesIn(b));

/** How each of these units may begin, as `foldText` leaves it. */
const UNIT_SPELLINGS = [
  /^(?:m2|qm|mq|sq(?:\.|uare)?m(?!i)|м2|кв\.?м)/u,
  /^(?:ft2|sq(?:\.|uare)?f)/,
  /^(?:zi(?:mmer|\.|$|\P{L})|raum|räume)/u,
];

function startsWithUnit(text: string, unit: string): boolean {
  const folded = foldText(text.slice(0, 40));
  return folded.startsWith(unit) || UNIT_SPELLINGS.some((spelling) => spelling.test(unit) && spelling.test(folded));
}

/** A price's or number's own size. Of a text, its measure in `unit` or, without one, its price or first number. */
export function sizeIn(value: Held, unit?: string): number | undefined {
  if (typeof value !== "string") return magnitudeOf(value);
  const price = unit ? undefined : priceIn(value);
  if (price?.symbol) return Number(price.written.value);
  const span = findNumbers(value).find(({ end }) => !unit || startsWithUnit(value.slice(end), unit));
  if (!span) return unit ? convertedSize(value, unit) : undefined;
  const written = readWritten(value.slice(span.start, unit ? span.end : scaleEnd(plainForm(value), span.end)));
  return written ? Number(written.value) : undefined;
}

/** How far a value has moved. Undefined across currencies, from zero, and where a side has no number. */
export function percentBetween(before: Held, after: Held): number | undefined {
  const [old, now] = [sizeIn(before), sizeIn(after)];
  if (!old || now === undefined || !isSameCurrency(before, after)) return undefined;
  // Rounded, since in binary 4.20 to 3.78 is not quite 10%.
  return Math.round((1e11 * (now - old)) / Math.abs(old)) / 1e9;
}
