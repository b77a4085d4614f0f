import type { Move } from "../../../shared/app/basics.ts";
import { ago, momentOf, percentOf, spaced } from "../services/format.ts";
import { Icon } from "../ui/icon.tsx";

export const Ago = ({ at }: { at: string }) => (
  <time dateTime={at} title={momentOf(at)}>
    {ago(at)}
  </time>
);

export const Percent = ({ percent }: { percent: number }) => (
  <span class={`percent ${percent < 0 ? "good" : "bad"}`}>
    <Icon name={percent < 0 ? "down" : "up"} />
    <span class="unseen">{percent < 0 ? "down " : "up "}</span>
    {percentOf(percent)}
  </span>
);

/** Only schema.org's names are respelled. A page's own words stand. */
export const stockText = (text: string): string => (/^([A-Z][a-z]+)+$/.test(text) ? spaced(text) : text);

export const Stock = ({ text, isInStock }: { text: string; isInStock: boolean }) => (
  <span class={`stock ${isInStock ? "good" : "bad"}`}>{stockText(text)}</span>
);

function MoveText({ move: { field, before, after, percent }, isNamed }: { move: Move; isNamed: boolean }) {
  const shown = (text: string | null): string =>
    text === null ? "none" : field === "availability" ? stockText(text) : text;
  return (
    <span class="move">
      {isNamed && field !== "availability" && <span class="muted">{spaced(field)}</span>}
      <span class="muted">{shown(before)}</span>
      <span class="muted" role="img" aria-label="to">
        →
      </span>
      <strong>{shown(after)}</strong>
      {percent && <Percent percent={percent} />}
    </span>
  );
}

/** What a change did: each field that moved or, for a row that came or went, its figure. */
export function Moves({ moves, figure, isChange }: { moves: Move[]; figure: string | null; isChange: boolean }) {
  const main = moves.find(({ field }) => field === figure);
  if (!isChange) return <strong class="move">{main?.after ?? main?.before}</strong>;
  return (
    <span class="moves">
      {moves.map((move, at) => (
        <MoveText key={`${move.field} ${at}`} move={move} isNamed={move !== main && !move.isExcerpt} />
      ))}
    </span>
  );
}
