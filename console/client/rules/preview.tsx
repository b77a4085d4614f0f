import { useState } from "preact/hooks";
import type { DatedLine } from "../../../shared/app/basics.ts";
import type { ShownPreview } from "../../server/api/rules.ts";
import { Moves } from "../parts/values.tsx";
import type { Loaded } from "../services/api.ts";
import { count, counted, dayOf, momentOf } from "../services/format.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { OutsideLink } from "../ui/outside-link.tsx";
import { Failure } from "../ui/states.tsx";

const FIRST_LINES = 4;

interface PreviewProps {
  preview: Loaded<ShownPreview>;
  /** A rule still lacks a value. */
  isUnfinished: boolean;
  ruleCount: number;
  /** What the past is taken to have been, where it is not all kept. */
  caveat?: string | undefined;
}

export function Preview({
  preview: { data, error, isLoading, reload },
  isUnfinished,
  ruleCount,
  caveat,
}: PreviewProps) {
  const [isOpen, setOpen] = useState(false);
  if (isUnfinished) return <p class="hint">Fill in the rule to see what it would have sent.</p>;
  if (error && !isLoading)
    return <Failure message={error.message} onRetry={error.status === 400 ? undefined : reload} />;
  const lines = data?.lines.slice(0, isOpen ? undefined : FIRST_LINES) ?? [];
  return (
    <section class="would-send" aria-label="What would have been sent" aria-busy={isLoading}>
      <p class="would-send-head" role="status">
        {data && !isLoading ? headline(data, ruleCount) : "Going through the last 30 days…"}
        {isLoading && <span class="spinner" />}
      </p>
      {lines.length > 0 && (
        <ol>
          {lines.map((line, at) => (
            <Told key={at} line={line} />
          ))}
        </ol>
      )}
      {data && (caveat || data.lines.length > FIRST_LINES) && (
        <div class="would-send-foot">
          <span class="hint">{caveat}</span>
          {data.lines.length > FIRST_LINES && (
            <Button isSmall kind="quiet" onClick={() => setOpen(!isOpen)}>
              {isOpen
                ? "Show fewer"
                : `Show ${data.total > data.lines.length ? "the newest" : "all"} ${count(data.lines.length)}`}
            </Button>
          )}
        </div>
      )}
    </section>
  );
}

function headline({ total, isCut, since }: ShownPreview, ruleCount: number): string {
  const period = isCut ? `Since ${momentOf(since)}, which is as far back as was looked,` : "In the last 30 days";
  const who = ["a watch without rules", "this rule"][ruleCount] ?? "these rules";
  return `${period} ${who} would have told of ${total ? counted(total, "change") : "nothing"}.`;
}

function Told({ line: { at, kind, title, url, moves } }: { line: DatedLine }) {
  const price = moves.find(({ field }) => /price/i.test(field))?.field ?? null;
  return (
    <li>
      <time dateTime={at} title={momentOf(at)}>
        {dayOf(at)}
      </time>
      <span class="titled">
        <OutsideLink url={url}>{title}</OutsideLink>
        {kind !== "changed" && (
          <Badge tone={kind === "added" ? "accent" : "neutral"}>{kind === "added" ? "New" : "Removed"}</Badge>
        )}
      </span>
      <Moves moves={moves} words={{}} figure={price} isChange={kind === "changed"} />
    </li>
  );
}
