import { Checkbox, Field, Select } from "../ui/field.tsx";
import type { AccessProps } from "./access-draft.ts";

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
        <Field
          label="Values to take from it"
          lines={2}
          placeholder="area=54 m²; floor=2"
          hint="Leave it empty for a product. Else name each value, as it stands on the page of one of the first ten rows."
          value={draft.followExamples}
          onChange={(followExamples) => onChange({ followExamples })}
        />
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
