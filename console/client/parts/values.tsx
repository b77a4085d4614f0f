import { type ComponentChildren, Fragment } from "preact";
import type { Move } from "../../../shared/app/basics.ts";
import type { ToldMoves } from "../../server/views/moves.ts";
import { ago, momentOf, percentOf, spaced, stockText } from "../services/format.ts";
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

export const Stock = ({ text, isInStock }: { text: string; isInStock: boolean }) => (
  <span class={`stock ${isInStock ? "good" : "bad"}`}>{stockText(text)}</span>
);

type Href = string | false | null | undefined;

/** A value that opens on its archived page, if it has an `href`. */
export const Traced = ({
  href,
  isUnsure,
  children,
}: {
  href: Href;
  isUnsure?: boolean | undefined;
  children: ComponentChildren;
}) =>
  href ? (
    <a
      class={isUnsure ? "why-link unsure" : "why-link"}
      href={href}
      title={isUnsure ? "Unsure, and as last known" : "Show where it was read"}
    >
      {children}
    </a>
  ) : (
    children
  );

function MoveText({
  move: { field, before, after, percent },
  isNamed,
  href,
}: {
  move: Move;
  isNamed: boolean;
  href: Href;
}) {
  const shown = (text: string | null): string =>
    text === null ? "none" : field === "availability" ? stockText(text) : text;
  return (
    <span class="move">
      {isNamed && field !== "availability" && <span class="muted">{spaced(field)}</span>}
      <span class="muted">{shown(before)}</span>
      <span class="muted" role="img" aria-label="to">
        →
      </span>
      <strong>
        <Traced href={href}>{shown(after)}</Traced>
      </strong>
      {percent && <Percent percent={percent} />}
    </span>
  );
}

const Words = ({ words }: { words: ToldMoves["words"][string] }) => (
  <span class="words">
    {words.map(({ text, is }, at) => {
      const [Tag, tone] = is === "added" ? (["ins", "good"] as const) : (["del", "bad"] as const);
      if (is === "kept") return text;
      return (
        <Fragment key={at}>
          <Tag class={tone}>{text.trimEnd()}</Tag>
          {text.endsWith(" ") && " "}
        </Fragment>
      );
    })}
  </span>
);

interface MovesProps extends ToldMoves {
  figure: string | null;
  isChange: boolean;
  /** Where a field's new value opens on its page. */
  linkOf?: ((field: string) => string) | undefined;
}

/** What a change did: each field that moved or, for a row that came or went, its figure. */
export function Moves({ moves, words, figure, isChange, linkOf }: MovesProps) {
  const main = moves.find(({ field }) => field === figure);
  const texts = Object.entries(words);
  if (!isChange && !texts.length)
    return (
      <strong class="move">
        <Traced href={main?.after && linkOf?.(main.field)}>{main?.after ?? main?.before}</Traced>
      </strong>
    );
  return (
    <span class="moves">
      {moves
        .filter(({ field }) => isChange && !Object.hasOwn(words, field))
        .map((move) => (
          <MoveText
            key={move.field}
            move={move}
            isNamed={move !== main}
            href={move === main && move.after && linkOf?.(move.field)}
          />
        ))}
      {texts.map(([field, marked]) => (
        <span key={field}>
          {moves.some((move) => move.field === field && !move.isExcerpt) && <span class="muted">{spaced(field)} </span>}
          <Words words={marked} />
        </span>
      ))}
    </span>
  );
}
