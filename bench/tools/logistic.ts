export interface Sample {
  signals: Record<string, number>;
  same: boolean;
}

/** Pulls each weight towards 0, as much as a few samples would. */
const RIDGE = 1;
const NEWTON_STEPS = 8;
const SWEEPS = 1000;

const dot = (a: number[], b: number[]): number => a.reduce((sum, value, at) => sum + value * (b[at] as number), 0);

/** The slope and curvature of the log-likelihood. */
function derivatives(rows: { values: number[]; same: boolean }[], weights: number[]) {
  const slope = weights.map((weight) => -RIDGE * weight);
  const curvature = weights.map((_, i) => weights.map((_, j): number => (i === j ? RIDGE : 0)));
  for (const { values, same } of rows) {
    const chance = 1 / (1 + Math.exp(-dot(weights, values)));
    for (const [i, value] of values.entries()) {
      if (!value) continue;
      const row = curvature[i] as number[];
      slope[i] = (slope[i] as number) + (Number(same) - chance) * value;
      for (let j = 0; j < row.length; j++)
        row[j] = (row[j] as number) + chance * (1 - chance) * value * (values[j] as number);
    }
  }
  return { slope, curvature };
}

/**
 * A logistic regression in which each weight but `base` keeps the sign that it has in `signs`. Left free, signals that
 * overlap get large weights of opposite signs, which hold only for the data that they came from.
 */
export function fitLogistic<Name extends string>(samples: Sample[], signs: Record<Name, number>): Record<Name, number> {
  const names = Object.keys(signs) as Name[];
  const rows = samples.map(({ signals, same }) => ({ values: names.map((name) => signals[name] ?? 1), same }));
  let weights = names.map(() => 0);
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const { slope, curvature } = derivatives(rows, weights);
    const moves = names.map(() => 0);
    for (let sweep = 0; sweep < SWEEPS; sweep++)
      for (const [i, name] of names.entries()) {
        const [row, weight] = [curvature[i] as number[], weights[i] as number];
        const move = (moves[i] as number) + ((slope[i] as number) - dot(row, moves)) / (row[i] as number);
        moves[i] = name !== "base" && (weight + move) * signs[name] < 0 ? -weight : move;
      }
    weights = weights.map((weight, i) => weight + (moves[i] as number));
  }
  return Object.fromEntries(names.map((name, i) => [name, Number(weights[i]?.toFixed(2))])) as Record<Name, number>;
}
