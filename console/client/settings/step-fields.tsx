import { Checkbox, Field, Select } from "../ui/field.tsx";
import type { AccessProps, Step } from "./access-draft.ts";
import { BLANK_ENTRY, EntryFields, EntryList } from "./entry-list.tsx";

const ACTIONS = [
  ["click", "Click"],
  ["fill", "Fill in"],
  ["choose", "Choose"],
  ["wait", "Wait for"],
] as const;

const NAMES = {
  click: { label: "Button or link", placeholder: "Accept" },
  choose: { label: "Menu", placeholder: "Currency" },
  wait: { label: "Text", placeholder: "In stock" },
};

/** Rendering, and the steps that only a rendered page can take. */
export const StepFields = ({ draft: { render, steps }, onChange }: AccessProps) => (
  <>
    <Checkbox
      label="Render with a browser"
      hint="Slower. For sites that draw their prices with scripts, or need steps first, such as giving a postcode."
      value={render}
      onChange={(isOn) => onChange({ render: isOn })}
    />
    {render && (
      <EntryList<Step>
        noun="step"
        isOrdered
        items={steps}
        blank={{ ...BLANK_ENTRY, do: "click" }}
        onChange={(next) => onChange({ steps: next })}
      >
        {(step, change) => <OneStep step={step} onChange={change} />}
      </EntryList>
    )}
  </>
);

function OneStep({ step, onChange }: { step: Step; onChange(step: Step): void }) {
  const choose = (action: string): void => onChange({ ...BLANK_ENTRY, name: step.name, do: action as Step["do"] });
  return (
    <>
      <Select label="Do" choices={ACTIONS} value={step.do} onChange={choose} />
      {step.do === "fill" ? (
        <EntryFields entry={step} nameLabel="Field" placeholder="Postcode" onChange={onChange} />
      ) : (
        <Field {...NAMES[step.do]} value={step.name} onChange={(name) => onChange({ ...step, name })} />
      )}
      {step.do === "choose" && (
        <Field label="Option" placeholder="GBP" value={step.value} onChange={(value) => onChange({ ...step, value })} />
      )}
    </>
  );
}
