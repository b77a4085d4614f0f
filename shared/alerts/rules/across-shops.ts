import { InputError } from "../../errors.ts";
import { quoted } from "../../text.ts";
import type { Bound } from "./rule.ts";
import { boundOf } from "./terms.ts";

// Rules that look at several shops' prices for one product, and not at one row.

export type ShopsRule = { text: string } & (
  | { kind: "undercut"; percent: number; amount?: Bound | undefined }
  | { kind: "belowMap" | "notCheapest" | "onlySeller" }
  | { kind: "cheapestBelow"; bound: Bound }
);

const START =
  /^(?:undercut|(?:below|under) (?:the )?(?:map|minimum)|no longer (?:the )?cheapest|only seller|cheapest)\b/;
const FORMS = "undercut, undercut by 5%, below map, no longer cheapest, only seller in stock and cheapest below 300";

const plain = (text: string): string =>
  text
    .trim()
    .replace(/\s+/g, " ")
    .replace(/^(?:when|if) /i, "");

export const isShopsRule = (text: string): boolean => START.test(plain(text).toLowerCase());

const amountOf = (text: string): Bound => boundOf(text, { name: "price", type: "money" });

function formOf(text: string, words: string): ShopsRule | undefined {
  if (/^(?:below|under) (?:the )?(?:map|minimum(?: advertised)?(?: price)?)$/i.test(words))
    return { text, kind: "belowMap" };
  if (/^no longer (?:the )?cheapest$/i.test(words)) return { text, kind: "notCheapest" };
  if (/^only seller(?: in stock)?$/i.test(words)) return { text, kind: "onlySeller" };
  const [, limit] = /^cheapest (?:price )?(?:is )?(?:below|under|<) ?(.+)$/i.exec(words) ?? [];
  if (limit) return { text, kind: "cheapestBelow", bound: amountOf(limit) };
  const [isUndercut, percent, amount] = /^undercut(?: by (?:(\d{1,2}(?:[.,]\d+)?) ?%|([^%]+)))?$/i.exec(words) ?? [];
  if (!isUndercut) return undefined;
  return {
    text,
    kind: "undercut",
    percent: Number(percent?.replace(",", ".") ?? 0),
    amount: amount ? amountOf(amount) : undefined,
  };
}

/** A watch has no prices of its owner's, so its only such rule is `cheapest below`. */
export function parseShopsRule(text: string, of: "catalog" | "watch"): ShopsRule {
  const refusal = (why: string, remedy?: InputError["remedy"]): InputError =>
    new InputError(`The rule ${quoted(text, 80)} cannot be used. ${why}`, { remedy });
  let rule: ShopsRule | undefined;
  try {
    rule = formOf(text, plain(text));
  } catch (error) {
    throw error instanceof InputError ? refusal(error.message) : error;
  }
  if (!rule) throw refusal(`The rules across shops are ${FORMS}.`);
  if (of === "watch" && rule.kind !== "cheapestBelow")
    throw refusal("It compares with your own prices, so it is the catalogue's.", { do: "catalog-rule" });
  return rule;
}
