import { gtin14, isGlobal } from "../values/gtin.ts";
import { packOf } from "../values/pack.ts";

export interface Item {
  name: string;
  brand?: string | undefined;
  model?: string | undefined;
  gtin?: string | undefined;
}

/** `left` and `right` are indexes into the two arrays. */
export interface Match {
  left: number;
  right: number;
  score: number;
  sure: boolean;
}

interface Profile {
  gtin: string | undefined;
  words: Set<string>;
  pack: string | undefined;
}

function profileOf({ name, brand = "", model = "", gtin = "" }: Item): Profile {
  const code = gtin14(gtin);
  const text = `${brand} ${name} ${model}`.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const words = new Set(text.match(/\p{L}+|\p{N}+/gu));
  return { gtin: code && isGlobal(code) ? code : undefined, words, pack: JSON.stringify(packOf(name)) };
}

const keysOf = ({ words, gtin }: Profile): string[] => (gtin ? [gtin, ...words] : [...words]);

function scoreOf(a: Profile, b: Profile): number {
  if (a.gtin && b.gtin) return Number(a.gtin === b.gtin);
  if (a.pack && b.pack && a.pack !== b.pack) return 0;
  const shared = [...a.words].filter((word) => b.words.has(word)).length;
  return shared / (a.words.size + b.words.size - shared);
}

/**
 * Every pair with a score of 0.5 or more. An item may have several. `left` may be the same array as `right`: then each
 * pair comes once, and no item is paired with itself.
 */
export function matchItems(left: Item[], right: Item[]): Match[] {
  const others = right.map(profileOf);
  const index = new Map<string, number[]>();
  for (const [at, other] of others.entries())
    for (const key of keysOf(other)) if (!index.get(key)?.push(at)) index.set(key, [at]);
  return left.map(profileOf).flatMap((profile, at) =>
    [...new Set(keysOf(profile).flatMap((key) => index.get(key) ?? []))]
      .filter((other) => left !== right || other > at)
      .map((other) => ({ left: at, right: other, score: scoreOf(profile, others[other] as Profile) }))
      .filter(({ score }) => score >= 0.5)
      .map((match) => ({ ...match, sure: match.score === 1 })),
  );
}
