import type { ExplainedAmount } from "../model/reading.ts";
import { termsText } from "../model/terms.ts";
import { captionedText } from "./clues.ts";
import type { Resolved } from "./resolve.ts";

export function explainedAmount(amount: Resolved): ExplainedAmount {
  const { role, why, terms, money, start, end } = amount;
  return {
    text: captionedText(amount),
    role: [role, termsText(terms)].filter(Boolean).join(", "),
    why,
    money,
    place: { start, end },
  };
}
