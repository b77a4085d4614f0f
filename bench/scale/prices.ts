/** Dollars for one of each, at us-east-1's list prices, before free tiers. */
const PRICES = {
  "Lambda GB-seconds": 0.0000133334,
  "Lambda requests": 0.2e-6,
  "Table write units": 0.625e-6,
  "Index write units": 0.625e-6,
  "Read units": 0.125e-6,
  // With point-in-time recovery.
  "Table GB, kept a month": 0.25 + 0.2,
  "S3 writes and lists": 5e-6,
  "S3 reads": 0.4e-6,
  "S3 GB, kept a month": 0.023,
  "SQS requests": 0.4e-6,
  "SNS publishes": 0.5e-6,
  "Scheduler calls": 1e-6,
  // Taken in, and kept for a month.
  "Log GB": 0.5 + 0.03,
  "Alarmed metrics, a month": 0.1,
  "Dashboards, a month": 3,
};

export type Usage = Partial<Record<keyof typeof PRICES, number>>;

const entriesOf = (usage: Usage) => Object.entries(usage) as [keyof Usage, number][];

/** The sum of usages, each taken so many times. */
export function combined(...parts: [usage: Usage, times: number][]): Usage {
  const sum: Usage = {};
  for (const [usage, times] of parts)
    for (const [line, amount] of entriesOf(usage)) sum[line] = (sum[line] ?? 0) + amount * times;
  return sum;
}

export function billOf(usage: Usage): Record<string, number> {
  const lines = entriesOf(usage).map(([line, amount]) => [line, amount * PRICES[line]] as const);
  return { ...Object.fromEntries(lines.sort()), Total: lines.reduce((sum, [, dollars]) => sum + dollars, 0) };
}
