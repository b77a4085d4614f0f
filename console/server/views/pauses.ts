import type { Watch } from "../../../shared/app/basics.ts";
import type { RowHistory } from "../../../shared/app/history.ts";

export interface Unwatched {
  fromMs: number;
  toMs: number;
}

/** The parts of a row's history in which its watch was paused. What a check made by hand found interrupts one. */
export function pausesIn({ observations, gaps, ...history }: RowHistory, { pauses = [] }: Watch): Unwatched[] {
  const known = [
    ...observations.map(({ atMs }) => atMs),
    ...gaps.flatMap(({ fromMs, toMs }) => [fromMs, toMs ?? fromMs]),
  ];
  const isFailing = (atMs: number): boolean =>
    gaps.some(({ fromMs, toMs }) => fromMs <= atMs && atMs < (toMs ?? Infinity));
  return pauses.flatMap((pause) => {
    const [from, to] = [Math.max(pause.fromMs, history.fromMs), Math.min(pause.toMs ?? Infinity, history.toMs)];
    const edges = [from, ...known.filter((atMs) => from < atMs && atMs < to).sort((a, b) => a - b)];
    // Each begins just after its edge, so that what was known at that moment is still drawn.
    return edges
      .map((edge, at) => ({ fromMs: edge + 1, toMs: edges[at + 1] ?? to }))
      .filter(({ fromMs, toMs }) => fromMs < toMs && !isFailing(fromMs));
  });
}
