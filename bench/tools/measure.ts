export function cpuMs(work: () => unknown): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] as number;

export type Figures = Record<string, number>;

export function printTable(title: string, rows: Record<string, Figures>): void {
  const rounded = (figures: Figures): Figures =>
    Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, Number(value.toPrecision(3))]));
  console.log(title);
  console.table(Object.fromEntries(Object.entries(rows).map(([name, figures]) => [name, rounded(figures)])));
}

/** A benchmark that did other work than it claims gives no figure. */
export function expectCount(what: string, found: number, expected: number): void {
  if (found !== expected) throw new Error(`There were ${found} ${what}, and not ${expected}.`);
}

/** As `cpuMs`, for work that waits. */
export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return Math.round((user + system) / 1000);
}
