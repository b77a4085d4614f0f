import { readWritten } from "./decimal.ts";
import { foldedName, SPELLINGS } from "./measures.ts";

/** Units that no product's name is matched by. */
const FURTHER: Record<string, [number, string][]> = {
  m2: [
    [1, "m2 qm sqm sq_m sq._m sq.m mq kvm м2 кв._м кв.м square_metres square_meters 平方米 平米"],
    [0.092903, "ft2 sqft sq_ft sq._ft sq.ft sf square_feet square_foot"],
    [4046.86, "ac acre acres"],
    [10_000, "ha hectare hectares"],
  ],
  mm: [
    [1_000_000, "km kms kilometres kilometers kilometer км"],
    [1_609_344, "mi mile miles"],
    [25.4, "in"],
  ],
  w: [
    [735.499, "ps cv ch pk"],
    [745.7, "hp bhp"],
  ],
};

/** By each spelling, its base unit and how many of those it is. */
export const UNITS = new Map(
  [...Object.entries(SPELLINGS).filter(([base]) => base !== "piece"), ...Object.entries(FURTHER)].flatMap(
    ([base, multiples]) =>
      multiples.flatMap(([factor, names]) =>
        names.split(" ").map((name) => [name.replace("_", " "), { base, factor }] as const),
      ),
  ),
);
const UNIT = [...UNITS.keys()].sort((a, b) => b.length - a.length).map((name) => name.replaceAll(".", "\\."));
export const MEASURE = new RegExp(String.raw`(\d(?:[\d.,]| (?=\d{3}))*) ?(${UNIT.join("|")})(?![\p{L}\d])`, "gu");

/** The first measure in a text that `unit` can express, in that unit: 55.7 for `600 sq ft` and `m2`. */
export function convertedSize(text: string, unit: string): number | undefined {
  const to = UNITS.get(unit);
  for (const [, figure = "", name = ""] of foldedName(text).matchAll(MEASURE)) {
    const [from, written] = [UNITS.get(name), readWritten(figure)];
    if (from && written && from.base === to?.base) return (Number(written.value) * from.factor) / to.factor;
  }
  return undefined;
}
