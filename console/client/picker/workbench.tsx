import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Place, PreviewRow } from "../../../shared/app/basics.ts";
import type { StepView } from "../../server/picking/draft.ts";
import { counted } from "../services/format.ts";
import { Button } from "../ui/button.tsx";
import { Checkbox } from "../ui/field.tsx";
import { Notice } from "../ui/states.tsx";
import { colourOf, type Layer } from "./frame-paint.ts";
import { PageFrame } from "./page-frame.tsx";
import { PickBar } from "./pick-bar.tsx";
import { RowsTable } from "./rows-table.tsx";
import type { Picking } from "./use-picking.ts";

interface WorkbenchProps {
  frame: string;
  picking: Picking;
  /** Stand above the page, and beside the count of rows. */
  address: ComponentChildren;
  tools?: ComponentChildren;
  /** What to do when there is no row. */
  advice: ComponentChildren;
  /** Stand above the rows. */
  notices?: ComponentChildren;
}

const NOUNS: Partial<Record<StepView["kind"], string>> = { offers: "offer", text: "block" };

const placesOf = (row: PreviewRow | undefined): Place[] => row?.places.filter((place) => !!place) ?? [];

function layersOf({ columns, rows }: StepView, chosen: string | undefined): Layer[] {
  return columns.map(({ name, type }, index) => ({
    colour: colourOf(index),
    places: rows.flatMap(({ places }) => places[index] ?? []),
    strength: name === chosen ? "strong" : chosen || type === "link" ? "faint" : undefined,
  }));
}

/** The page beside the rows that are read from it. */
export function Workbench({ frame, picking, address, tools, advice, notices }: WorkbenchProps) {
  const { view, choose, act, undo } = picking;
  const { chosen, fault } = picking.state;
  const [isPlain, setPlain] = useState(false);
  const [focus, setFocus] = useState(() => placesOf(view.rows[0]));
  const layers = useMemo(() => layersOf(view, chosen), [view, chosen]);
  useEffect(() => setFocus(placesOf(view.rows[0])), [view.kind]);
  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent): unknown => key === "Escape" && choose(undefined);
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  const { outside } = fault ?? {};
  return (
    <div class="workbench">
      <section class="card pane" aria-label="The page">
        <div class="card-head">{address}</div>
        <PageFrame
          key={`${frame} ${view.isPreviewOnly}`}
          src={frame}
          title={view.isPreviewOnly ? "The page as it was sent" : "The page to pick on"}
          layers={layers}
          focus={focus}
          isPlain={isPlain}
          {...(!view.isPreviewOnly && { onPick: picking.pick })}
        />
        <div class="pane-foot">
          <span>
            Nothing in this page runs.{!view.isPreviewOnly && " Drag over a part of a text to pick only that."}
          </span>
          {!view.isPreviewOnly && <Checkbox label="Without styles" value={isPlain} onChange={setPlain} />}
        </div>
      </section>
      <section class="card pane" aria-label="The rows" aria-busy={picking.isBusy}>
        <div class="card-head">
          <h2 aria-live="polite">{counted(view.total, NOUNS[view.kind] ?? "row")}</h2>
          <div class="cluster">
            {tools}
            <Button icon="undo" label="Undo" disabled={!picking.canUndo} onClick={undo} />
          </div>
        </div>
        <PickBar picking={picking} />
        {fault && (
          <Notice
            tone="bad"
            action={
              outside && (
                <Button isSmall onClick={() => act({ do: "list", at: outside })}>
                  Take its list instead
                </Button>
              )
            }
          >
            {fault.message}
          </Notice>
        )}
        {notices}
        {view.columns.length > 0 && <RowsTable picking={picking} onShow={(row) => setFocus(placesOf(row))} />}
        {!view.total && advice}
        <Remarks view={view} onShow={setFocus} />
      </section>
    </div>
  );
}

function Remarks({
  view: { leftOut, hasMorePages, pagesNeeded, lastPageNumber = 0, total, rows },
  onShow,
}: {
  view: StepView;
  onShow(places: Place[]): void;
}) {
  if (!total || !(leftOut.length || hasMorePages || total > rows.length)) return null;
  return (
    <div class="pane-foot">
      <span>
        {total > rows.length && `The first ${rows.length} are shown. `}
        {pagesNeeded && `The list has about ${counted(lastPageNumber, "page")}. `}
        {hasMorePages && "The list's further pages are watched too. "}
        {leftOut.length > 0 && `${counted(leftOut.length, "other record")} in the list gave no row.`}
      </span>
      {leftOut.length > 0 && (
        <Button kind="quiet" isSmall onClick={() => onShow([...leftOut])}>
          Show
        </Button>
      )}
    </div>
  );
}
