import type { Measure } from "../values/measures.ts";
import type { Profile } from "./profile.ts";
import type { Term } from "./vocabulary.ts";

/** How two items stand on one point: neither speaks of it, one does, they agree, one says more, or they differ. */
export type Standing = "silent" | "one" | "same" | "more" | "differ";

export function standing<Value>(
  a: Value[] = [],
  b: Value[] = [],
  same: (a: Value, b: Value) => boolean = Object.is,
): Standing {
  if (!a.length || !b.length) return a.length || b.length ? "one" : "silent";
  const aWithin = a.every((value) => b.some((other) => same(value, other)));
  const bWithin = b.every((value) => a.some((other) => same(value, other)));
  if (aWithin && bWithin) return "same";
  return aWithin || bWithin ? "more" : "differ";
}

export const agree = (standing: Standing): boolean => standing === "same" || standing === "silent";

const ROUNDING = 0.03;

/** Amounts that were converted between systems of units have been rounded. */
function sameAmount(a: Measure, b: Measure): boolean {
  const isConverted = a.unit === "gb" || (a.factor !== b.factor && !Number.isInteger(a.factor * b.factor));
  const isNear = (one: number, other: number) =>
    Math.abs(one - other) <= (isConverted ? ROUNDING * Math.max(one, other) : 0);
  // The first sides of "10 x 20 cm" and "15 x 20 cm".
  if (a.unit === "mm" && a.factor === b.factor && a.times && b.times && a.times !== b.times) return false;
  return (
    isNear(a.amount, b.amount) || (a.unit === "gb" && isNear(a.amount * (a.times ?? 1), b.amount * (b.times ?? 1)))
  );
}

/** How many there are in a pack, as far as the name says. */
function countsOf({ measures }: Profile): number[] {
  const counts: number[] = [];
  for (const { unit, amount, times } of measures) {
    if (unit === "piece") counts.push(amount * (times ?? 1));
    else if (times && (unit === "g" || unit === "ml")) counts.push(times);
  }
  return counts.filter((count) => count > 1);
}

export const packStanding = (a: Profile, b: Profile): Standing => standing(countsOf(a), countsOf(b));

/** For each unit that either item has. */
export function measureStandings(a: Profile, b: Profile): Map<Measure["unit"], Standing> {
  const standings = new Map<Measure["unit"], Standing>();
  for (const { unit } of [...a.measures, ...b.measures]) {
    if (unit === "piece" || standings.has(unit)) continue;
    const inUnit = (measure: Measure) => measure.unit === unit;
    standings.set(unit, standing(a.measures.filter(inUnit), b.measures.filter(inUnit), sameAmount));
  }
  return standings;
}

export const traitStanding = (a: Profile, b: Profile, trait: keyof Profile["traits"]): Standing =>
  standing(a.traits[trait], b.traits[trait]);

const BRAND_STEM = 5;

/** A brand may be given at more length, or stand in the other's name. */
export const brandsDiffer = (a: Profile, b: Profile): boolean =>
  !!a.brand &&
  !!b.brand &&
  !a.letters.includes(b.brand.slice(0, BRAND_STEM)) &&
  !b.letters.includes(a.brand.slice(0, BRAND_STEM));

const shareNone = (a: string[] = [], b: string[] = []): boolean =>
  a.length > 0 && b.length > 0 && !a.some((value) => b.includes(value));

/** Whether the two say of themselves that they are different variants. */
export function variantsDiffer(a: Profile, b: Profile): boolean {
  const measures = measureStandings(a, b);
  const pack = packStanding(a, b);
  const isMultiple = pack === "one" && (measures.get("ml") === "same" || measures.get("g") === "same");
  return (
    (!!a.gtin && !!b.gtin && a.gtin !== b.gtin) ||
    pack === "differ" ||
    (isMultiple && [a, b].some(({ measures }) => measures.some(({ times = 1 }) => times > 1))) ||
    [...measures.values()].includes("differ") ||
    (["size", "wearer", "flavour", "edition"] as const).some((trait) => traitStanding(a, b, trait) === "differ") ||
    traitStanding(a, b, "edition") === "more" ||
    shareNone(a.traits.colour, b.traits.colour)
  );
}

/** Whether `a` is made for `b`, as a case is for a phone. */
export function isMadeFor(a: Profile, b: Profile): boolean {
  const names = (term: Term | undefined) => !!term && a.fits.includes(term) && !b.fits.includes(term);
  return names(b.words[0]) && a.words[0] !== b.words[0];
}
