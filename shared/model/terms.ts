import type { Reason } from "../reasons.ts";

/** What a price is quoted for. A change of these is no change of price. */
export interface PriceTerms {
  tax?: "with" | "without" | undefined;
  /** A period such as `week`, or a measure or a pack as the page words it. */
  per?: string | undefined;
  isUsed?: true | undefined;
}

/** What a page's prices are quoted on as a whole. Each member is absent where the page does not show it. */
export interface PageTerms {
  language?: string | undefined;
  /** By the region of its language, by its address, and by the country that its frame names. */
  region?: string | undefined;
  path?: string | undefined;
  country?: string | undefined;
  /** The code that its frame gives for a sign that several currencies share, such as `$`. */
  currency?: string | undefined;
  /** How often most of its notes say that one pays. */
  billing?: "monthly" | "yearly" | undefined;
  isSignedIn?: boolean | undefined;
  /** What its notes on tax say, unless they say both. */
  tax?: "with" | "without" | undefined;
}

export const termsText = ({ tax, per, isUsed }: PriceTerms = {}): string =>
  [per && `per ${per}`, tax && `${tax} tax`, isUsed && "used"].filter(Boolean).join(", ");

/** Undefined where there are none, so that nothing is stored for them. */
export const statedTerms = (terms: PriceTerms | undefined): PriceTerms | undefined =>
  terms?.tax || terms?.per || terms?.isUsed ? terms : undefined;

export const SIGNED_OUT = "signed-out";

export const NEW_TERMS: Reason = {
  rule: "new-terms",
  evidence: "The new terms are accepted, and a new stretch of history begins on them.",
};

/** Whether a check accepted new terms. */
export const beginsNewTerms = ({ reasons }: { reasons: Reason[] }): boolean =>
  reasons.some(({ rule }) => rule === NEW_TERMS.rule);
