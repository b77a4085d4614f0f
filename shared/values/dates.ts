import { endOfMatch } from "./characters.ts";

const MONTH = `(?:${[
  "jan(?:uary|uar|vier)?|feb(?:ruary|ruar|rero)?|mar(?:ch|s|zo)?|apr(?:il)?|may|jun[ei]?|jul[yi]?|aug(?:ust)?",
  "sep(?:t|tember|tembre|tiembre)?|o[ck]t(?:ober|obre|ubre)?|nov(?:ember|embre|iembre)?|de[cz](?:ember)?",
  "märz|mai|février|avril|juin|juillet|août|décembre|enero|abril|mayo|junio|julio|agosto|diciembre",
].join("|")})`;
const YEAR = "(?:19|20)\\d\\d";
const DAY = "[0-3]?\\d(?:st|nd|rd|th)?";

const FORMS = [
  "\\d{1,4}(?:\\.\\d\\d?\\.|/\\d\\d?/|-\\d\\d?-)\\d{2,4}",
  `${YEAR}[./-]\\d\\d?[./-]\\d`,
  "\\d\\d[/-]0\\d",
  `\\d\\d?/${YEAR}`,
  "\\d\\d?:\\d\\d(?::\\d\\d)?",
  "\\d\\d? ?[ap]\\.?m(?![a-z])",
  "\\d{1,4}[年月日](?:\\d\\d?[月日]){0,2}",
  `${DAY}\\.? ${MONTH}(?![a-zà-ÿ])(?:\\.?,? ${YEAR})?`,
  `(?<=\\b${MONTH}\\.?,? )(?:${YEAR}|${DAY}(?:,? ${YEAR})?)(?![.,]\\d)`,
];
const DATE_OR_TIME = new RegExp(`(?:${FORMS.join("|")})(?!\\d)`, "iy");

/** The offset after the date or time whose first digit is at `start`, or -1. */
export function dateEnd(plain: string, start: number): number {
  return endOfMatch(DATE_OR_TIME, plain, start);
}
