import type { Explanation } from "../model/reading.ts";
import { termsText } from "../model/terms.ts";
import { captionedText } from "./clues.ts";
import type { Resolved } from "./resolve.ts";

export function explainedAmount(amount: Resolved): Explanation["amounts"][0] {
  const { role, why, terms } = amount;
  return { text: captionedText(amount), role: [role, termsText(terms)].filter(Boolean).join(", "), why };
}
