import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type FieldType, type PreviewColumn, quoted } from "../../../shared/app/basics.ts";
import { TYPE_NAMES } from "../services/format.ts";
import { Button } from "../ui/button.tsx";
import { Checkbox, typedIn } from "../ui/field.tsx";
import { Icon } from "../ui/icon.tsx";
import type { Picking } from "./use-picking.ts";

const TYPED: Record<string, string> = { data: "a value, as 4.20 for 420 cents", text: "some of its words" };

const TypeOptions = () => (
  <>
    {Object.entries(TYPE_NAMES).map(([type, text]) => (
      <option key={type} value={type}>
        {text}
      </option>
    ))}
  </>
);

function Advice({ picking: { view, corrected: chosen, isTeaching, samples } }: { picking: Picking }) {
  if (view.kind === "text")
    return <>{view.region ? "Click a part of the page to watch only that." : "Plain text is watched whole."}</>;
  if (view.kind === "offers")
    return (
      <>{isTeaching ? "Click the product's price in the page." : "Wrong price? Click the right one in the page."}</>
    );
  if (chosen)
    return (
      <>
        Click the right value for <strong>{chosen}</strong> in the {view.kind === "data" ? "data" : "page"}.
        {samples[chosen] && <span class="muted"> It had values like {quoted(samples[chosen], 40)}.</span>}
      </>
    );
  return (
    <>
      {isTeaching
        ? "Choose a heading to correct its column."
        : "Click a value to add a column, or a heading to edit one."}
    </>
  );
}

/** Says what a click will do, and takes a typed value in its place. */
export function PickBar({ picking }: { picking: Picking }) {
  const { view, corrected, choose, pick, isBusy, isTeaching, setNewType } = picking;
  const { chosen, newType } = picking.state;
  const [typed, setTyped] = useState("");
  const column = view.columns.find(({ name }) => name === chosen);
  const isAdding = !corrected && !isTeaching && view.kind !== "offers" && view.kind !== "text";
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (typed.trim() && (await pick({ typed }))) setTyped("");
  };
  return (
    <div class={column ? "pick-bar in-hand" : "pick-bar"}>
      <p class="advice" role="status">
        {isBusy ? <span class="spinner" /> : <Icon name="pointer" />}
        <span>
          <Advice picking={picking} />
        </span>
        {column?.quiet && (
          <Button isSmall onClick={() => picking.act({ do: "report", column: column.name })}>
            Report its changes
          </Button>
        )}
        {column && (
          <Button kind="quiet" isSmall icon="close" label="Leave this column" onClick={() => choose(undefined)} />
        )}
      </p>
      {(view.kind !== "text" || view.region) && (
        <form class="pick-row" onSubmit={submit}>
          <input
            class="input"
            aria-label={`Or type ${TYPED[view.kind] ?? "a value as the page shows it"}`}
            placeholder={`Or type ${TYPED[view.kind] ?? "it as the page shows it"}`}
            spellcheck={false}
            value={typed}
            onInput={(event) => setTyped(typedIn(event))}
          />
          {isAdding && (
            <select
              class="input"
              aria-label="Type of the new column"
              value={newType ?? ""}
              onChange={(event) => setNewType((typedIn(event) || undefined) as FieldType)}
            >
              <option value="">Any type</option>
              <TypeOptions />
            </select>
          )}
          <Button type="submit">
            {isAdding ? "Add column" : view.kind === "text" ? "Take that part" : "Use value"}
          </Button>
        </form>
      )}
      {view.region && <RegionTools picking={picking} />}
      {column && !isTeaching && <ColumnTools key={view.columns.indexOf(column)} picking={picking} column={column} />}
    </div>
  );
}

/** For the part of a text that is watched. */
function RegionTools({ picking: { view, act, resize } }: { picking: Picking }) {
  const { select = "", wider, narrower } = view.region ?? {};
  const [typed, setTyped] = useState(select);
  /** Enter and the blur after it ask for one selector. */
  const asked = useRef(select);
  useLayoutEffect(() => {
    setTyped(select);
    asked.current = select;
  }, [select]);
  const submit = (event: Event): void => {
    event.preventDefault();
    const selector = typed.trim();
    if (selector !== asked.current) void act(selector ? { do: "select", selector } : { do: "clear" });
    asked.current = selector;
  };
  return (
    <form class="pick-row" onSubmit={submit}>
      <input
        class="input"
        aria-label="CSS selector of the part"
        placeholder="Or a CSS selector"
        spellcheck={false}
        value={typed}
        onInput={(event) => setTyped(typedIn(event))}
        onBlur={submit}
      />
      <Button disabled={!narrower} onClick={() => resize("narrower")}>
        Narrower
      </Button>
      <Button disabled={!wider} onClick={() => resize("wider")}>
        Wider
      </Button>
      <Button disabled={!select} onClick={() => act({ do: "clear" })}>
        Main text
      </Button>
    </form>
  );
}

function ColumnTools({ picking: { act, view }, column }: { picking: Picking; column: PreviewColumn }) {
  const [name, setName] = useState(column.name);
  const input = useRef<HTMLInputElement>(null);
  /** Enter and the blur after it ask for one name. */
  const asked = useRef(column.name);
  useLayoutEffect(() => {
    if (asked.current !== column.name) setName(column.name);
    asked.current = column.name;
  }, [column.name]);
  useEffect(() => {
    if (document.activeElement === document.body) input.current?.focus({ preventScroll: true });
  }, []);
  const rename = (event: Event): void => {
    event.preventDefault();
    if (name.trim() === asked.current) return;
    asked.current = name.trim();
    void act({ do: "rename", column: column.name, to: asked.current });
  };
  const keyWith = (isKey: boolean): string[] =>
    view.columns.filter((one) => (one === column ? isKey : one.isKey)).map((one) => one.name);
  return (
    <form class="pick-row" onSubmit={rename}>
      <input
        ref={input}
        class="input"
        aria-label="Name of the column"
        spellcheck={false}
        value={name}
        onInput={(event) => setName(typedIn(event))}
        onBlur={rename}
      />
      <select
        class="input"
        aria-label="Type of the column"
        value={column.type}
        onChange={(event) => act({ do: "retype", column: column.name, type: typedIn(event) as FieldType })}
      >
        <TypeOptions />
      </select>
      {(view.kind === "listing" || view.kind === "data") && (
        <Checkbox
          label="Tells rows apart"
          value={column.isKey}
          onChange={(isKey) => act({ do: "key", columns: keyWith(isKey) })}
        />
      )}
      <Button kind="danger" onClick={() => act({ do: "drop", column: column.name })}>
        Drop
      </Button>
    </form>
  );
}
