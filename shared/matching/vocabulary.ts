/** A word, a code or a word's beginning, with what the two tables say about it. */
export interface Term {
  text: string;
  /** The items that have it. */
  count: number;
  /** From 0, in every item, to about 1, in one alone. */
  rarity: number;
  /** Of the items that have it and a clear partner: their number, and how many of the partners have it too. */
  seen: number;
  kept: number;
}

/** A small table says little about rarity, so it is taken to lie among this many other items. */
const IMAGINED_ITEMS = 300;

/** How many of those have the term: short words and numbers are common, and codes are not. */
function imaginedCount(text: string): number {
  if (/^[\d.]+$/.test(text)) return text.length < 3 ? 6 : text.length < 5 ? 1 : 0;
  return /\d/.test(text) ? 0 : 3;
}

export class Vocabulary {
  private readonly terms = new Map<string, Term>();

  term(text: string): Term {
    let term = this.terms.get(text);
    if (!term) {
      term = { text, count: 0, rarity: 0.5, seen: 0, kept: 0 };
      this.terms.set(text, term);
    }
    return term;
  }

  /** Sets the rarities, once all terms are counted. */
  weigh(items: number): void {
    const all = items + IMAGINED_ITEMS;
    for (const term of this.terms.values())
      term.rarity = Math.log(all / (Math.max(term.count, 1) + imaginedCount(term.text))) / Math.log(all);
  }
}

/** How likely another name of the same product is to have this word too: low for a shop's slogan. */
export const stability = ({ seen, kept }: Term): number => (kept + 1.4) / (seen + 2);
