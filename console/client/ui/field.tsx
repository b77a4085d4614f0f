import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { Icon } from "./icon.tsx";

interface Control<Value> {
  label: string;
  hint?: ComponentChildren;
  value: Value;
  onChange(value: Value): void;
}

interface FieldProps extends Control<string> {
  placeholder?: string;
  type?: "text" | "url" | "password" | "time";
  required?: boolean;
  /** Makes it a text area. */
  lines?: number;
}

function Labelled(props: { id: string; label: string; hint?: ComponentChildren; children: ComponentChildren }) {
  return (
    <div class="field">
      <label for={props.id}>{props.label}</label>
      {props.children}
      {props.hint && (
        <p class="hint" id={`${props.id}-hint`}>
          {props.hint}
        </p>
      )}
    </div>
  );
}

export const typedIn = (event: Event): string => (event.target as HTMLInputElement).value;

export function Field({ label, hint, onChange, lines, type = "text", ...rest }: FieldProps) {
  const id = useId();
  const onInput = (event: Event): void => onChange(typedIn(event));
  const shared = {
    id,
    class: "input",
    spellcheck: false,
    "aria-describedby": hint ? `${id}-hint` : undefined,
    onInput,
  };
  return (
    <Labelled id={id} label={label} hint={hint}>
      {lines ? <textarea rows={lines} {...shared} {...rest} /> : <input type={type as "text"} {...shared} {...rest} />}
    </Labelled>
  );
}

export type Choices<Value extends string = string> = readonly (readonly [value: Value, text: string])[];

export function Select({ label, hint, value, onChange, choices }: Control<string> & { choices: Choices }) {
  const id = useId();
  return (
    <Labelled id={id} label={label} hint={hint}>
      <select id={id} class="input" value={value} onChange={(event) => onChange(typedIn(event))}>
        {choices.map(([choice, text]) => (
          <option key={choice} value={choice}>
            {text}
          </option>
        ))}
      </select>
    </Labelled>
  );
}

export const Checkbox = ({ label, hint, value, onChange }: Control<boolean>) => (
  <label class="checkbox">
    <input type="checkbox" checked={value} onChange={() => onChange(!value)} />
    <span>
      {label}
      {hint && <span class="hint">{hint}</span>}
    </span>
  </label>
);

export const Search = ({ label, value, onChange }: Control<string>) => (
  <div class="search">
    <Icon name="search" />
    <input
      class="input"
      type="search"
      aria-label={label}
      placeholder={label}
      value={value}
      onInput={(event) => onChange(typedIn(event))}
    />
  </div>
);

/** One of a few, all in view. */
export const Segments = ({ label, value, onChange, choices }: Control<string> & { choices: Choices }) => (
  <fieldset class="segments" aria-label={label}>
    {choices.map(([choice, text]) => (
      <button key={choice} type="button" aria-pressed={choice === value} onClick={() => onChange(choice)}>
        {text}
      </button>
    ))}
  </fieldset>
);
