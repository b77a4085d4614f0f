import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Place, PreviewRow } from "../../../shared/app/basics.ts";
import type { StepView } from "../../server/picking/draft.ts";
import type { Opened } from "../../server/picking/open-pages.ts";
import { counted } from "../services/format.ts";
import { Button } from "../ui/button.tsx";
import { Checkbox } from "../ui/field.tsx";
import { Notice } from "../ui/states.tsx";
import { DataTree } from "./data-tree.tsx";
import { colourOf, type Layer } from "./frame-paint.ts";
import { PageFrame } from "./page-frame.tsx";
import { PickBar } from "./pick-bar.tsx";
import { RowsTable } from "./rows-table.tsx";
import type { Picking } from "./use-picking.ts";

interface WorkbenchProps {
  opened: Opened;
  picking: Picking;
  /** Stand above the page, and beside the count of rows. */
  address: ComponentChildren;
  tools?: ComponentChildren;
  /** What to do when there is no row. */
  advice: ComponentChildren;
  /** Stand above the rows, and below them. */
  notices?: ComponentChildren;
  below?: ComponentChildren;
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
export function Workbench({ opened, picking, address, tools, advice, notices, below }: WorkbenchProps) {
  const { view, choose, act, undo } = picking;
  const { chosen, fault } = picking.state;
  const [isPlain, setPlain] = useState(false);
  const [row, setRow] = useState(view.rows[0]);
  const [focus, paths] = useMemo(() => [placesOf(row), row?.paths?.filter((path) => !!path) ?? []], [row]);
  const isData = view.kind === "data";
  // Another list of the data stands in another branch.
  const branch = String(view.rows[0]?.paths?.find(Boolean)?.slice(0, -1));
  const layers = useMemo(() => layersOf(view, chosen), [view, chosen]);
  useEffect(() => setRow(view.rows[0]), [view.kind, branch]);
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
        {isData ? (
          <DataTree draft={opened.id} picking={picking} focus={paths} />
        ) : (
          <PageFrame
            src={opened.frame}
            title="The page to pick on"
            {...{ layers, focus, isPlain }}
            onPick={picking.pick}
          />
        )}
        <div class="pane-foot">
          {isData ? (
            <span>{view.scope?.split(". ")[0]}. The arrow keys move in it.</span>
          ) : (
            <>
              <span>
                Nothing in this page runs.{view.kind !== "text" && " Drag over a part of a text to pick only that."}
              </span>
              <Checkbox label="Without styles" value={isPlain} onChange={setPlain} />
            </>
          )}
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
        {view.columns.length > 0 && <RowsTable picking={picking} onShow={(shown) => setRow({ ...shown })} />}
        {!view.total && advice}
        <Remarks view={view} onShow={(places) => setRow({ cells: [], places })} />
        {below}
      </section>
    </div>
  );
}

function Remarks({ view: { leftOut, total, rows }, onShow }: { view: StepView; onShow(places: Place[]): void }) {
  if (!total || !(leftOut.length || total > rows.length)) return null;
  return (
    <div class="pane-foot">
      <span>
        {total > rows.length && `The first ${rows.length} are shown. `}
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
