import { InputError } from "../errors.ts";
import type { Watch } from "../model/watch.ts";
import { fieldFor } from "../values/roles.ts";
import { currencyOf, type Field, magnitudeOf, type Value } from "../values/value.ts";
import type { Gap, RowHistory } from "./history.ts";

export interface DatedValue {
  atMs: number;
  value: Value;
  size: number;
}

/** A price or number over time, in one currency. */
export interface Trend {
  currency: string | null;
  /** Of equal readings, the latest. */
  lowest: DatedValue;
  highest: DatedValue;
  latest: DatedValue;
  /** One for each equal slice of the time. Null in a gap, and while the row had no value in this currency. */
  samples: (number | null)[];
}

export const fieldNamed = (fields: Field[], typed: string): Field | undefined =>
  fields.find(({ name }) => name === typed) ?? fields.find(({ name }) => name.toLowerCase() === typed.toLowerCase());

type Recorded = Field & { quiet?: boolean | undefined };

/** A column that is ignored, or that ticks by itself, has a present value and no history. */
export const isRecorded = ({ settings }: Watch, { name, quiet }: Recorded): boolean =>
  !quiet && !settings.ignore.includes(name);

/** The field that was asked for or else, if there is one, the price or first number. */
export function figureField(watch: Watch, fields: Recorded[], typed?: string): Field | undefined {
  const figures = ["money", "number"].flatMap((kind) => fields.filter(({ type }) => type === kind));
  const told = figures.filter((field) => isRecorded(watch, field));
  if (typed === undefined) return fieldNamed(told, "price") ?? fieldFor("price", told) ?? told[0];
  const field = fieldNamed(figures, typed);
  if (field && told.includes(field)) return field;
  if (field) throw new InputError(`"${watch.name}" ignores ${field.name}, so its changes are not recorded.`);
  const advice = told.length ? `Choose from ${told.map(({ name }) => name).join(", ")}.` : "It has none.";
  throw new InputError(`"${typed}" is not a price or number of "${watch.name}". ${advice}`);
}

/** One for each currency that the field has been in, the latest first, since their amounts cannot be compared. */
export function trendsOf(history: RowHistory, field: string, sampleCount: number): Trend[] {
  // Prices on earlier terms are no measure of today's, unless they are in a currency of their own.
  const start = history.observations.findLast(({ isNewTerms }) => isNewTerms);
  const readings = history.observations.flatMap(({ atMs, row, unsure }, at): DatedValue[] => {
    const size = magnitudeOf(row?.[field]);
    const isOutdated = !!start && atMs < start.atMs && currencyOf(row?.[field]) === currencyOf(start.row?.[field]);
    return size === undefined || isOutdated || (at > 0 && unsure?.includes(field))
      ? []
      : [{ atMs, value: row?.[field] ?? null, size }];
  });
  return [...new Set(readings.map(({ value }) => currencyOf(value)).reverse())].map((currency) => {
    const own = readings.filter(({ value }) => currencyOf(value) === currency);
    return {
      currency,
      lowest: own.reduce((best, one) => (one.size <= best.size ? one : best)),
      highest: own.reduce((best, one) => (one.size >= best.size ? one : best)),
      latest: own.at(-1) as DatedValue,
      samples: sampled(history, chartPointsOf(history, field, currency), sampleCount),
    };
  });
}

export type ChartPoint = { atMs: number; size: number | null };

type Break = Pick<Gap, "fromMs" | "toMs">;

/** The corners of a step chart. Each size holds until the next step, and null breaks the line. */
export function chartPointsOf(
  { observations, gaps }: Pick<RowHistory, "observations"> & { gaps: Break[] },
  field: string,
  currency: string | null,
): ChartPoint[] {
  const sizeOf = (value: Value | undefined): number | null =>
    currencyOf(value) === currency ? (magnitudeOf(value) ?? null) : null;
  const edgesOf = ({ fromMs, toMs }: Break) => [
    { atMs: fromMs, edge: "begin" },
    ...(toMs === null ? [] : [{ atMs: toMs, edge: "end" }]),
  ];
  const events = [...gaps.flatMap(edgesOf), ...observations].sort((a, b) => a.atMs - b.atMs);
  let standing: number | null = null;
  const steps = events.map((event) => {
    if ("row" in event) standing = event.unsure?.includes(field) ? null : sizeOf(event.row?.[field]);
    return { atMs: event.atMs, size: "edge" in event && event.edge === "begin" ? null : standing };
  });
  return steps.filter(({ atMs }, at) => atMs !== steps[at + 1]?.atMs);
}

/** Of several sizes in a slice, the one furthest from the last is shown, so that a short sale is not lost. */
function sampled({ fromMs, toMs }: RowHistory, steps: ChartPoint[], count: number): (number | null)[] {
  const slices = Array.from({ length: count }, (): (number | null)[] => []);
  for (const { atMs, size } of steps) {
    const at = Math.min(count - 1, Math.floor((count * (atMs - fromMs)) / (toMs - fromMs || 1)));
    if (atMs <= fromMs) slices[0] = [size];
    else slices[at]?.push(size);
  }
  let standing: number | null = null;
  return slices.map((sizes, at) => {
    const before = standing;
    if (sizes.length) standing = sizes.at(-1) ?? null;
    if (before === null || at === count - 1) return at === 0 ? (sizes[0] ?? standing) : standing;
    const distance = (size: number | null): number => (size === null ? Number.MIN_VALUE : Math.abs(size - before));
    return sizes.reduce((far, size) => (distance(size) > distance(far) ? size : far), standing);
  });
}
