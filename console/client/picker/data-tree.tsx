import "./data-tree.css";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Branch, DataPath, Twig } from "../../../shared/app/basics.ts";
import { useApi, withQuery } from "../services/api.ts";
import { count } from "../services/format.ts";
import { Icon } from "../ui/icon.tsx";
import { Failure } from "../ui/states.tsx";
import { colourOf } from "./frame-paint.ts";
import type { Picking } from "./use-picking.ts";

/** A branch shows this many at first, and as many more at each click. */
const AT_A_TIME = 50;
const MOST_TWIGS = 5000;

interface Tree {
  draft: string;
  picking: Picking;
  /** By a value's path, the column that has it. */
  lit: Map<string, number>;
  /** The paths of the row in view. The branches that lead to them open. */
  focus: DataPath[];
}

const idOf = (path: DataPath): string => JSON.stringify(path);

/** The steps by which the row in view goes on from a path. */
const stepsOn = ({ focus }: Tree, path: DataPath): DataPath =>
  focus.flatMap((one) => (path.every((step, at) => step === one[at]) ? (one[path.length] ?? []) : []));

/** The tree is one stop for the Tab key. The arrows move in it, and open and close its branches. */
function moveInTree(event: KeyboardEvent): void {
  const own = event.target as HTMLElement;
  const all = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>("button")];
  const [at, isOpen] = [all.indexOf(own), own.getAttribute("aria-expanded")];
  const above = own.closest("ul")?.closest("li")?.querySelector<HTMLElement>("button");
  const moves: Record<string, () => void> = {
    ArrowDown: () => all[at + 1]?.focus(),
    ArrowUp: () => all[at - 1]?.focus(),
    Home: () => all[0]?.focus(),
    End: () => all.at(-1)?.focus(),
    ArrowRight: () => (isOpen === "false" ? own.click() : all[at + 1]?.focus()),
    ArrowLeft: () => (isOpen === "true" ? own.click() : above?.focus()),
  };
  if (moves[event.key]) event.preventDefault();
  moves[event.key]?.();
}

/** Data as a tree, whose values are clicked as those of a page are. */
export function DataTree({ draft, picking, focus }: Omit<Tree, "lit">) {
  const { rows } = picking.view;
  const pane = useRef<HTMLDivElement>(null);
  const lit = useMemo(
    () =>
      new Map(rows.flatMap(({ paths = [] }) => paths.flatMap((path, at) => (path ? [[idOf(path), at] as const] : [])))),
    [rows],
  );
  const takeStop = ({ target }: Event): void => {
    for (const other of pane.current?.querySelectorAll("[tabindex='0']") ?? []) other.setAttribute("tabindex", "-1");
    (target as Element).setAttribute("tabindex", "0");
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys are those of the buttons in it
    <div class="data-tree" ref={pane} onKeyDown={moveInTree} onFocusIn={takeStop}>
      <Twigs tree={{ draft, picking, lit, focus }} path={[]} />
    </div>
  );
}

function Twigs({ tree, path }: { tree: Tree; path: DataPath }) {
  const [asked, setAsked] = useState(AT_A_TIME);
  const wanted = stepsOn(tree, path);
  const needed = wanted.map((step) => (typeof step === "number" ? (Math.floor(step / AT_A_TIME) + 1) * AT_A_TIME : 0));
  const most = Math.min(MOST_TWIGS, Math.max(asked, ...needed));
  const { data, error, reload } = useApi<Branch>(
    withQuery(`/picking/drafts/${tree.draft}/branch`, { path: idOf(path), most }),
  );
  const rest = data ? data.total - data.twigs.length : 0;
  const isShort = rest > 0 && most < MOST_TWIGS && wanted.some((step) => data?.twigs.every((one) => one.step !== step));
  useEffect(() => void (isShort && setAsked(most * 4)), [data, isShort]);
  if (error) return <Failure message={error.message} onRetry={reload} />;
  return (
    <ul data-ready={data && ""}>
      {data?.twigs.map((twig, at) => (
        <Line key={twig.step} tree={tree} twig={twig} path={[...path, twig.step]} isStop={!at && !path.length} />
      ))}
      {rest > 0 && (
        <li>
          <button
            type="button"
            class="twig more"
            tabIndex={-1}
            disabled={most >= MOST_TWIGS}
            onClick={() => setAsked(most + AT_A_TIME)}
          >
            {count(rest)} more
          </button>
        </li>
      )}
    </ul>
  );
}

interface LineProps {
  tree: Tree;
  twig: Twig;
  path: DataPath;
  /** The Tab key comes here first. */
  isStop: boolean;
}

const Line = (props: LineProps) => (props.twig.size === undefined ? <Leaf {...props} /> : <Fork {...props} />);

const nameOf = ({ step }: Twig): string => (typeof step === "number" ? count(step + 1) : step);

function Leaf({ tree: { picking, lit, focus }, twig, path, isStop }: LineProps) {
  const button = useRef<HTMLButtonElement>(null);
  const at = lit.get(idOf(path));
  const column = at === undefined ? undefined : picking.view.columns[at];
  useEffect(() => {
    const pane = button.current?.closest(".data-tree");
    if (!pane || !focus[0] || idOf(focus[0]) !== idOf(path)) return;
    const [own, around] = [(button.current as Element).getBoundingClientRect(), pane.getBoundingClientRect()];
    if (own.top < around.top || own.bottom > around.bottom - 80)
      pane.scrollTop += own.top - around.top - around.height / 3;
  }, [focus]);
  return (
    <li>
      <button ref={button} type="button" class="twig" tabIndex={isStop ? 0 : -1} onClick={() => picking.pick({ path })}>
        <span class="twig-name">{nameOf(twig)}</span>{" "}
        <span class="twig-value clipped" style={at === undefined ? undefined : { background: `${colourOf(at)}47` }}>
          {twig.text || '""'}
        </span>{" "}
        {column && <span class="twig-note">{column.name}</span>}
      </button>
    </li>
  );
}

/** With no row to show, the way to the first record of each list near the top is open. */
const mayHoldRows = ({ step, size = 0, list }: Twig, { length }: DataPath): boolean =>
  typeof step === "number" ? step === 0 && length <= 4 : length <= 3 && (list ? list === "records" : size <= 3);

function Fork({ tree, twig, path, isStop }: LineProps) {
  const { picking, focus } = tree;
  const leadsOn = stepsOn(tree, path).length > 0;
  const [isOpen, setOpen] = useState(leadsOn || (!focus.length && mayHoldRows(twig, path)));
  useEffect(() => void (leadsOn && setOpen(true)), [focus]);
  const hasRows = picking.view.rows[0]?.paths?.some((one) => one && idOf(one.slice(0, path.length)) === idOf(path));
  const isOtherList = twig.list === "records" && !picking.isTeaching && !hasRows;
  return (
    <li>
      <div class="twig-line">
        <button
          type="button"
          class="twig fork"
          tabIndex={isStop ? 0 : -1}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          <Icon name="next" />
          <span class="twig-name">{nameOf(twig)}</span>{" "}
          <span class="twig-note clipped">
            {twig.list ? `[${count(twig.size ?? 0)}]` : (!isOpen && twig.text) || "{…}"}
          </span>
        </button>
        {isOtherList && (
          <button
            type="button"
            class="twig more"
            tabIndex={-1}
            onClick={() => picking.act({ do: "list", at: { path: [...path, 0] } })}
          >
            Use as rows<span class="unseen">: {nameOf(twig)}</span>
          </button>
        )}
      </div>
      {isOpen && <Twigs tree={tree} path={path} />}
    </li>
  );
}
