import type { Span } from "../text.ts";
import { hasSign, letterCaseAt, nextDigit, numeralEnd, plainForm, runEnd, withLeadingPoint } from "./characters.ts";
import { decimalMarkOf, readWritten, scaleEnd, settleNumber, type WrittenNumber } from "./decimal.ts";
import { decimalMarkOfLanguage, type PageHints } from "./hints.ts";
import { tidyText } from "./text.ts";
import type { Quantity } from "./value.ts";

const DIGITS = /\d+/g;

/** Every number in a text with its sign, groups and decimals, also where it touches a unit, as in `108565km`. */
export function findNumbers(text: string): Span[] {
  const plain = plainForm(text);
  const spans: Span[] = [];
  for (let digit = nextDigit(plain, 0); digit >= 0; ) {
    const start = withLeadingPoint(plain, digit);
    // The 4 of `A4 210` belongs to a name, and heads no groups.
    const end = letterCaseAt(plain, digit - 1) === "upper" ? runEnd(plain, digit) : numeralEnd(plain, digit);
    if (readWritten(plain.slice(start, end))) {
      spans.push({ start: hasSign(plain, start, spans.at(-1)?.end) ? start - 1 : start, end });
    } else {
      // Such as a date or a version, which is several numbers.
      for (const { index, 0: part } of plain.slice(digit, end).matchAll(DIGITS)) {
        spans.push({ start: digit + index, end: digit + index + part.length });
      }
    }
    digit = nextDigit(plain, end);
  }
  return spans;
}

function firstNumberIn(text: string): WrittenNumber | null {
  const [span] = findNumbers(text);
  return span ? readWritten(text.slice(span.start, scaleEnd(plainForm(text), span.end))) : null;
}

/** Reads the first number of each text. `1.299` is settled by its column, else by the page's language, else as English. */
export function readNumberColumn(texts: (string | null)[], hints: PageHints): (Quantity | null)[] {
  const numbers = texts.map((text) => (text ? firstNumberIn(text) : null));
  const inDoubt = numbers.some((written) => written?.doubt);
  const mark = inDoubt ? (decimalMarkOf(numbers) ?? decimalMarkOfLanguage(hints.language) ?? ".") : undefined;
  return numbers.map(
    (written, i) => written && { text: tidyText(texts[i] ?? ""), value: Number(settleNumber(written, mark)) },
  );
}
