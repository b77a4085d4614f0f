import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { Button, isRepeat } from "../ui/button.tsx";
import { Checkbox, Field } from "../ui/field.tsx";
import type { Entry } from "./access-draft.ts";
import { SecretField } from "./secret-field.tsx";
import { ticketFor } from "./typed-secrets.ts";

interface ListProps<Item> {
  /** What one is called: `header`. */
  noun: string;
  items: Item[];
  blank: Item;
  isOrdered?: boolean;
  onChange(items: Item[]): void;
  children(item: Item, change: (item: Item) => void): ComponentChildren;
}

/** Groups of fields that can be added and removed. */
export function EntryList<Item>({ noun, items, blank, isOrdered, onChange, children }: ListProps<Item>) {
  const list = useRef<HTMLDivElement>(null);
  const change = (next: Item[], focus: string): void => {
    onChange(next);
    requestAnimationFrame(() => list.current?.querySelector<HTMLElement>(focus)?.focus());
  };
  const raise = (item: Item, at: number): void =>
    change(items.toSpliced(at, 1).toSpliced(at - 1, 0, item), `fieldset:nth-of-type(${at}) .input`);
  return (
    <div class="entry-list" ref={list}>
      {items.map((item, at) => (
        <fieldset key={at} class="entry" aria-label={`${noun} ${at + 1}`}>
          <div class="entry-fields">{children(item, (next) => onChange(items.with(at, next)))}</div>
          <div class="entry-actions">
            {isOrdered && at > 0 && (
              <Button kind="quiet" icon="up" label={`Move ${noun} ${at + 1} up`} onClick={() => raise(item, at)} />
            )}
            <Button
              kind="quiet"
              icon="close"
              label={`Remove ${noun} ${at + 1}`}
              onClick={(event) => isRepeat(event) || change(items.toSpliced(at, 1), ":scope > .button")}
            />
          </div>
        </fieldset>
      ))}
      <Button isSmall icon="plus" onClick={() => change([...items, blank], "fieldset:last-of-type .input")}>
        Add a {noun}
      </Button>
    </div>
  );
}

export const BLANK_ENTRY: Entry = { name: "", value: "", isSecret: false };

const SECRET_NAME = /pass|pwd|secret|token|auth|key|cookie|\bpin\b/i;

interface EntryProps<Own extends Entry> {
  entry: Own;
  nameLabel: string;
  placeholder: string;
  onChange(entry: Own): void;
}

/** A name and its value. One that is named like a secret becomes one, until that is unticked. */
export function EntryFields<Own extends Entry>({ entry, nameLabel, placeholder, onChange }: EntryProps<Own>) {
  const { name, value, isSecret } = entry;
  const rename = (to: string): void =>
    onChange({ ...entry, name: to, isSecret: isSecret || (!value && SECRET_NAME.test(to)) });
  const setValue = (to: string): void => onChange({ ...entry, value: to });
  const setSecret = (is: boolean): void =>
    onChange({ ...entry, isSecret: is, value: is ? ticketFor(name, value) : "" });
  return (
    <>
      <Field label={nameLabel} placeholder={placeholder} value={name} onChange={rename} />
      {isSecret ? (
        <SecretField label="Value" purpose={name} value={value} onChange={setValue} />
      ) : (
        <Field label="Value" value={value} onChange={setValue} />
      )}
      <Checkbox label="Secret" value={isSecret} onChange={setSecret} />
    </>
  );
}
