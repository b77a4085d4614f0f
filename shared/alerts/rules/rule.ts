import type { Field } from "../../values/value.ts";

/** The figure in a rule, with its currency or unit if it has one. */
export interface Bound {
  size: number;
  /** The currencies that its symbol may mean. */
  currencies?: readonly string[] | undefined;
  /** Folded. */
  unit?: string | undefined;
}

export type Operator = "<" | "<=" | ">" | ">=";

/** Where a row says whether it can be had. */
export interface StockFields {
  names: string[];
  /** A listing marks what is sold out, and says nothing of the rest. An offer that says nothing is unknown. */
  silenceIsStock: boolean;
}

export interface RuleComparison {
  kind: "compare";
  field: string;
  operator: Operator;
  bound: Bound;
}

/** Something that is true or false of one row. */
export type RuleCondition =
  | RuleComparison
  | {
      kind: "contains" | "is";
      field: string /** Folded by word. Any of them will do. */;
      texts: string[];
      negated: boolean;
    }
  | { kind: "inStock"; stock: StockFields; negated: boolean };

/** Something that happens to a row. */
export type Trigger =
  | { kind: "any" | "added" | "removed" | "changed"; fields: Field[] }
  | { kind: "down" | "up"; field: string; percent: number }
  | { kind: "lowest"; field: string }
  | { kind: "restocked" | "soldOut"; stock: StockFields }
  /** The conditions come true, or the field `falling` drops further while they are. */
  | { kind: "met"; falling: string | undefined };

export interface Rule {
  /** As its owner wrote it. Empty for a watch without rules. */
  text: string;
  trigger: Trigger;
  conditions: RuleCondition[];
  /** With one, it is the phrase that is added or removed, wherever on the page. */
  phrase?: SoughtPhrase | undefined;
}

export interface SoughtPhrase {
  /** Folded by word. Any of them will do. */
  texts: string[];
  /** Where it is looked for. */
  fields: Field[];
}

/** What a rule can speak of. */
export interface RuleFields {
  fields: Field[];
  /** The money fields that are not former prices. */
  prices: string[];
  key: string[];
  ignore: string[];
  newOnly: boolean;
  silenceIsStock: boolean;
  /** No page has been read yet, so a field may turn out to be of any type. */
  isUntyped: boolean;
}

export const reportedFields = ({ fields, ignore }: Pick<RuleFields, "fields" | "ignore">): Field[] =>
  fields.filter(({ name }) => !ignore.includes(name));

export const everyChange = (vocabulary: RuleFields): Rule => ({
  text: "",
  trigger: { kind: "any", fields: reportedFields(vocabulary) },
  conditions: [],
});
