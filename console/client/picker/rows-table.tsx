import { useEffect, useRef, useState } from "preact/hooks";
import type { PreviewColumn, PreviewRow } from "../../../shared/app/basics.ts";
import { spaced, stockText } from "../services/format.ts";
import { Button, isRepeat } from "../ui/button.tsx";
import { Icon } from "../ui/icon.tsx";
import { Table } from "../ui/table.tsx";
import { colourOf } from "./frame-paint.ts";
import type { Picking } from "./use-picking.ts";

const AT_FIRST = 100;

export const Swatch = ({ colour }: { colour: string }) => <span class="swatch" style={{ background: colour }} />;

const classOf = ({ type, name }: PreviewColumn, chosen: string | undefined): string =>
  `${type === "money" || type === "number" ? "number" : `as-${type}`}${name === chosen ? " chosen" : ""}`;

export function RowsTable({ picking, onShow }: { picking: Picking; onShow(row: PreviewRow): void }) {
  const { view, act } = picking;
  const { chosen } = picking.state;
  const [most, setMost] = useState(AT_FIRST);
  const headings = useRef<HTMLTableRowElement>(null);
  const count = useRef(view.columns.length);
  useEffect(() => {
    const isAdded = view.columns.length === count.current + 1;
    count.current = view.columns.length;
    bringIn(headings.current?.querySelector(isAdded ? "th:last-child" : ".chosen"));
  }, [view, chosen]);
  const canStrike = view.kind === "listing" || (view.kind === "data" && view.total > 1);
  return (
    <Table label="Preview" kind="preview">
      <thead>
        <tr ref={headings}>
          {canStrike && (
            <th class="strike">
              <span class="unseen">Strike out</span>
            </th>
          )}
          {view.columns.map((column, index) => (
            <th key={index} class={classOf(column, chosen)}>
              <Heading picking={picking} column={column} index={index} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {view.rows.slice(0, most).map((row, at) => (
          <tr
            key={at}
            onClick={(event) => (event.target as Element).closest("button") || onShow(row)}
            onFocusIn={(event) => (event.target as Element).matches(":focus-visible") && onShow(row)}
          >
            {canStrike && (
              <td class="strike" onKeyDown={moveBetweenRows}>
                <button
                  type="button"
                  class="button quiet square"
                  tabIndex={at ? -1 : 0}
                  title="Not a row: strike it out"
                  aria-label={`Strike out row ${at + 1}`}
                  onClick={(event) => isRepeat(event) || act({ do: "strike", row: at })}
                >
                  <Icon name="close" />
                </button>
              </td>
            )}
            {view.columns.map((column, index) => (
              <td key={column.name} class={classOf(column, chosen)} title={row.cells[index]}>
                <span class="clipped">{shown(row.cells[index], column) || <span class="muted">–</span>}</span>
              </td>
            ))}
          </tr>
        ))}
        {view.rows.length > most && (
          <tr>
            <td colSpan={view.columns.length + 1}>
              <Button isSmall onClick={() => setMost(Infinity)}>
                Show {view.rows.length - most} more
              </Button>
            </td>
          </tr>
        )}
      </tbody>
    </Table>
  );
}

/** Scrolls the table sideways, and nothing else. */
function bringIn(heading: Element | null | undefined): void {
  const scroller = heading?.closest(".scroller");
  if (!heading || !scroller) return;
  const [own, around] = [heading.getBoundingClientRect(), scroller.getBoundingClientRect()];
  scroller.scrollLeft += Math.min(0, own.left - around.left) || Math.max(0, own.right - around.right);
}

function shown(text = "", { name, type }: PreviewColumn): string {
  if (type === "link") return text.replace(/^https?:\/\/[^/]+(?=\/.)/, "");
  return name === "availability" ? stockText(text) : text;
}

/** The rows are one stop for the Tab key, and the arrows move among them. */
function moveBetweenRows(event: KeyboardEvent): void {
  const row = (event.target as Element).closest("tr");
  const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key];
  if (next) event.preventDefault();
  next?.querySelector("button")?.focus();
}

function Heading({ picking, column, index }: { picking: Picking; column: PreviewColumn; index: number }) {
  const { view, corrected: chosen, choose } = picking;
  const { name, filled, isKey, quiet } = column;
  const content = (
    <>
      <Swatch colour={colourOf(index)} />
      {view.kind === "offers" ? spaced(name) : name}
      {isKey && (view.kind === "listing" || view.kind === "data") && <span class="column-note">key</span>}
      {quiet && <span class="column-note">not reported</span>}
      {filled < view.total && <span class="column-note">{`${filled} of ${view.total}`}</span>}
    </>
  );
  if (view.kind === "offers" || view.kind === "text") return <span class="column">{content}</span>;
  return (
    <button
      type="button"
      class="column"
      aria-pressed={name === chosen}
      onClick={() => choose(name === chosen ? undefined : name)}
    >
      {content}
    </button>
  );
}
