import { once } from "../../../lists.ts";
import type { StoredWrapper, WRAPPER_FORMAT, WrapperField } from "../../../model/reader.ts";
import { parseMoney } from "../../../values/money.ts";
import type { Example, Field, FieldType } from "../../../values/value.ts";

/** How a value is cut from its element's text. In a border or shape, `{n}` stands for any number. */
export interface Cut {
  before?: string | undefined;
  after?: string | undefined;
  /** The form of the value itself, such as `{n} m²`. */
  shape?: string | undefined;
  /** Which match is meant, from 0; -1 is the last. It counts `before` borders, unless `countsAfter`. */
  nth: number;
  countsAfter?: boolean | undefined;
  /** A missing border gives no value. Otherwise the start or end of the text stands in for it. */
  strict?: boolean | undefined;
}

/** Where one field's value stands in a record. */
export interface Context {
  /** The attribute that holds the value. Without one, it is visible text. */
  attribute?: string | undefined;
  /** Positive weights sum to 1. A negative one marks a look-alike of the value. */
  features: Record<string, number>;
  /** The least sum of weights at which an element is taken for the value. */
  floor: number;
  cut?: Cut | undefined;
  /** The examples were struck through or named as former prices, so such prices are meant. */
  former?: boolean | undefined;
  /** The examples took in a badge or a footnote's mark at the end of their text. */
  adorned?: boolean | undefined;
  /** The examples were amounts without a currency. */
  bare?: boolean | undefined;
}

/** How siblings, or stretches of text, group into records that have no element of their own. */
export type Run =
  | { by: "head" /** Siblings past this many belong to it only if they are like one that does. */; size: number }
  | { by: "count"; size: number }
  | { by: "element"; tag: string; times: number }
  | { by: "text"; separator: string };

export interface RecordShape {
  /** The tag and marks of a record, or of the first element of a run. */
  tag: string;
  marks: string[];
  run?: Run | undefined;
  /** The tags from the document down to each element that holds records. */
  paths: string[];
  /** Marks that the list and its ancestors have. */
  within: string[];
  /** Marks of look-alike lists and of records that are no rows. */
  unless: string[];
  /** The heading or tab that the examples stood under, where like lists stood under others. */
  section?: string | undefined;
}

export interface Pattern {
  /** Null on a detail page, where the record is the page. */
  record: RecordShape | null;
  /** For each field, the contexts that would not merge, in order of precedence. */
  values: Record<string, Context[]>;
}

export interface Wrapper extends StoredWrapper {
  /** Format 1 lacks what its fields are among the amounts beside them. */
  format: 1 | typeof WRAPPER_FORMAT;
  patterns: Pattern[];
  /** What its owner said is not a row. */
  notRows: Example[];
}

export const isDetail = (wrapper: Wrapper): boolean => wrapper.patterns.every(({ record }) => record === null);

export const contextsOf = ({ patterns }: Wrapper, { name }: Field): Context[] =>
  patterns.flatMap(({ values }) => values[name] ?? []);

export const typesOf = ({ fields }: Wrapper): Record<string, FieldType> =>
  Object.fromEntries(fields.map(({ name, type }) => [name, type]));

/** A sale that takes more than this off every example is rarer than a fee or an instalment beside the price. */
const DEEPEST_CUT = 0.75;

/** The other money fields that are lower than this one in every example that has both, and by `mostOff` at most. */
export function fieldsBelow(
  { fields, examples }: Pick<Wrapper, "fields" | "examples">,
  field: Field,
  mostOff = 1,
): WrapperField[] {
  const amountOf = (text = ""): number => Number(parseMoney(text)?.amount ?? Number.NaN);
  return fields.filter((other) => {
    if (other.type !== "money" || field.type !== "money" || other.name === field.name) return false;
    const shares = examples
      .map((row) => amountOf(row[other.name]) / amountOf(row[field.name]))
      .filter((share) => share >= 0);
    return shares.length > 0 && shares.every((share) => share < 1 && share >= 1 - mostOff);
  });
}

export const standsAbovePrice = (wrapper: Pick<Wrapper, "fields" | "examples">, field: Field): boolean =>
  fieldsBelow(wrapper, field, DEEPEST_CUT).some(({ optional }) => !optional);

const formerFields = once((wrapper: Wrapper) =>
  wrapper.fields.filter(
    (field) =>
      contextsOf(wrapper, field).some(({ former }) => former) || (field.optional && standsAbovePrice(wrapper, field)),
  ),
);

/**
 * A price before a reduction is there only during the sale. The page shows which field that is, or the examples do: it
 * comes and goes, and stands above a price that every row has. What its owner has called the field says nothing.
 */
export const isFormerPrice = (wrapper: Wrapper, { name }: Field): boolean =>
  formerFields(wrapper).some((field) => field.name === name);
