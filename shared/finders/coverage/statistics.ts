import { sum } from "../../lists.ts";

/** The figures of a box plot after Tukey: a whisker ends at the last value within 1.5 boxes of the box. */
export interface Spread {
  mean: number;
  median: number;
  quartiles: [number, number];
  whiskers: [number, number];
  outliers: number[];
}

/** Of one value or more. */
export function spreadOf(values: number[]): Spread {
  const sorted = values.toSorted((a, b) => a - b);
  const [low, high] = [quantile(sorted, 0.25), quantile(sorted, 0.75)];
  const isNear = (value: number): boolean => value >= low - 1.5 * (high - low) && value <= high + 1.5 * (high - low);
  return {
    mean: sum(sorted) / sorted.length,
    median: quantile(sorted, 0.5),
    quartiles: [low, high],
    whiskers: [Math.min(low, sorted.find(isNear) ?? low), Math.max(high, sorted.findLast(isNear) ?? high)],
    outliers: sorted.filter((value) => !isNear(value)),
  };
}

/** Linear between the two nearest values, as R and NumPy have it. */
function quantile(sorted: number[], share: number): number {
  const place = (sorted.length - 1) * share;
  const [below, above] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]] as [number, number];
  return below + (above - below) * (place % 1);
}
