import { count } from "../services/format.ts";
import { turnTo } from "../services/router.ts";
import { Button } from "./button.tsx";

const PER_PAGE = 50;

/** The offset that a parameter of the address gives. */
export const offsetOf = (text: string | null): number => Math.max(0, Number.parseInt(text ?? "", 10) || 0);

export function Pager({ offset, total }: { offset: number; total: number }) {
  if (total <= PER_PAGE && !offset) return null;
  const end = Math.min(total, offset + PER_PAGE);
  const go = (to: number) => (): void => {
    turnTo(to > 0 ? String(to) : "");
    scrollTo(0, 0);
  };
  return (
    <div class="card-foot">
      <span class="muted" role="status">
        {count(Math.min(offset + 1, total))}–{count(end)} of {count(total)}
      </span>
      <div class="cluster">
        <Button
          isSmall
          icon="back"
          label="Previous page"
          disabled={!offset}
          onClick={go(Math.min(offset, total) - PER_PAGE)}
        />
        <Button isSmall icon="next" label="Next page" disabled={end >= total} onClick={go(end)} />
      </div>
    </div>
  );
}

interface CursorProps {
  isFirst: boolean;
  cursor: string | null;
  onChange(cursor: string | null): void;
}

/** For a feed, whose length is not known. */
export function CursorPager({ isFirst, cursor, onChange }: CursorProps) {
  if (isFirst && !cursor) return null;
  const go = (to: string | null) => (): void => {
    onChange(to);
    scrollTo(0, 0);
  };
  return (
    <div class="card-foot">
      <Button isSmall disabled={isFirst} onClick={go(null)}>
        Newest
      </Button>
      <Button isSmall disabled={!cursor} onClick={go(cursor)}>
        Older
      </Button>
    </div>
  );
}
