import { textOf } from "../../../shared/app/basics.ts";
import type { RowStory, Series } from "../../server/views/row-story.ts";

/** One row's figure in a chart. */
export interface Line {
  label: string;
  story: RowStory;
  series: Series;
}

export interface Span {
  fromMs: number;
  toMs: number;
}

export const ms = (at: string): number => Date.parse(at);

export const spanOf = (stories: RowStory[]): Span => ({
  fromMs: Math.min(...stories.map(({ from }) => ms(from))),
  toMs: Math.max(...stories.map(({ to }) => ms(to))),
});

export const figureDoubts = ({ doubts, roles }: RowStory): RowStory["doubts"] =>
  doubts.filter(({ fields }) => fields.includes(roles.figure ?? ""));

/** Where a row's prices began to be quoted otherwise, whether or not that has been accepted. */
export function switchesOf(story: RowStory): { at: string; label: string }[] {
  const doubts = figureDoubts(story).filter(({ isOfTerms }) => isOfTerms);
  const sudden = story.newTerms.filter(({ at }) => !doubts.some(({ to }) => to === at));
  const all = [...doubts.map(({ from, label }) => ({ at: from, label })), ...sudden];
  return all.filter(({ at }) => at >= story.from).sort((a, b) => ms(a.at) - ms(b.at));
}

/** What is known of a line at a time. */
export function stateAt(
  { story, series }: Line,
  atMs: number,
): { size: number | null; text: string; isSoldOut: boolean } {
  const size = series.steps.findLast(({ at }) => ms(at) <= atMs)?.size ?? null;
  const observation = story.observations.findLast(({ at }) => ms(at) <= atMs);
  const isInGap = story.gaps.some(({ from, to }) => ms(from) <= atMs && (to === null || atMs < ms(to)));
  const unknown = (text: string) => ({ size: null, text, isSoldOut: false });
  if (isInGap) return unknown("Checks failed");
  if (story.pauses.some(({ from, to }) => ms(from) <= atMs && atMs < ms(to))) return unknown("Paused");
  if (atMs > ms(story.to)) return unknown("Not checked since");
  if (!observation?.values) return unknown("Not listed");
  const doubt = figureDoubts(story).find(({ from, to }) => ms(from) <= atMs && (to === null || atMs < ms(to)));
  if (doubt) return unknown(doubt.label);
  const text = textOf(observation.values[story.roles.figure ?? ""]) || "No value";
  if (size === null && story.series.length > 1 && observation.values[story.roles.figure ?? ""])
    return unknown("In another currency");
  return { size, text, isSoldOut: observation.isInStock === false };
}

/** The times at which something happened, for the keyboard to step through. */
export function momentsOf(lines: Line[], { fromMs, toMs }: Span): number[] {
  const times = lines.flatMap(({ series }) => series.steps.map(({ at }) => Math.max(fromMs, ms(at))));
  return [...new Set([...times, toMs])].sort((a, b) => a - b);
}

/** The stretches in which a row was known to be in stock, or not. */
export function stockSpans({ observations, from, to, ...story }: RowStory): (Span & { isInStock: boolean })[] {
  const gaps = [...story.gaps, ...story.pauses];
  const edges = [from, to, ...observations.map(({ at }) => at), ...gaps.flatMap((gap) => [gap.from, gap.to ?? to])];
  const times = [...new Set(edges)].filter((at) => at >= from && at <= to).sort();
  const spans: (Span & { isInStock: boolean })[] = [];
  for (const [index, time] of times.entries()) {
    const isInStock = observations.findLast(({ at }) => at <= time)?.isInStock ?? null;
    if (isInStock === null || gaps.some((gap) => gap.from <= time && (gap.to === null || time < gap.to))) continue;
    const [last, toMs] = [spans.at(-1), ms(times[index + 1] ?? to)];
    if (last?.isInStock === isInStock && last.toMs === ms(time)) last.toMs = toMs;
    else spans.push({ fromMs: ms(time), toMs, isInStock });
  }
  return spans;
}
