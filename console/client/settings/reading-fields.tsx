import { Checkbox, Field, Select } from "../ui/field.tsx";
import type { AccessProps } from "./access-draft.ts";
import { EntryList } from "./entry-list.tsx";
import { exampleOf, valuesIn } from "./named-values.ts";

const NAMES = new Intl.DisplayNames("en", { type: "currency" });

export function CurrencyField({ draft: { currency }, onChange }: AccessProps) {
  const codes = new Set([...Intl.supportedValuesOf("currency"), currency].filter(Boolean));
  return (
    <Select
      label="Currency"
      hint="What a bare $ or a bare number means."
      choices={[["", "As the page says"], ...[...codes].map((code) => [code, `${code}, ${NAMES.of(code)}`] as const)]}
      value={currency}
      onChange={(code) => onChange({ currency: code })}
    />
  );
}

function FollowedValues({ example, onChange }: { example: string; onChange(example: string): void }) {
  const [label, values] = ["Values to take from it", valuesIn(example)];
  if (!values)
    return (
      <Field
        label={label}
        lines={2}
        hint="An example a line, as in area=54 m²; floor=2."
        value={example}
        onChange={onChange}
      />
    );
  return (
    <section class="field" aria-label={label}>
      <strong>{label}</strong>
      <p class="hint">None is needed for a product. Else copy each from the page of one of the first ten rows.</p>
      <EntryList
        noun="value"
        items={values}
        blank={{ name: "", value: "" }}
        onChange={(next) => onChange(exampleOf(next))}
      >
        {(one, change) => (
          <>
            <Field
              label="Call it"
              required
              placeholder="area"
              value={one.name}
              onChange={(name) => change({ ...one, name })}
            />
            <Field
              label="On that page it is"
              placeholder="54 m²"
              value={one.value}
              onChange={(value) => change({ ...one, value })}
            />
          </>
        )}
      </EntryList>
    </section>
  );
}

/** For a list whose rows link to pages of their own. */
export const FollowFields = ({ draft, onChange }: AccessProps) => (
  <>
    <Checkbox
      label="Read each row's own page too"
      hint="Adds the price, stock and barcode that are there, or the values that you name."
      value={draft.follow}
      onChange={(follow) => onChange({ follow })}
    />
    {draft.follow && (
      <>
        <FollowedValues example={draft.followExamples} onChange={(followExamples) => onChange({ followExamples })} />
        <div class="pairs">
          <Field
            label="Read a page again after"
            placeholder="7d"
            hint="Or sooner, when its row changes."
            value={draft.followEvery}
            onChange={(followEvery) => onChange({ followEvery })}
          />
          <Field
            label="Most rows' pages in a check"
            placeholder="200"
            value={draft.maxFollow}
            onChange={(maxFollow) => onChange({ maxFollow })}
          />
        </div>
      </>
    )}
  </>
);
