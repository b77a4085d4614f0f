export const FIELD_TYPES = ["text", "money", "number", "link"] as const;
export type FieldType = (typeof FIELD_TYPES)[number];

export interface Field {
  name: string;
  type: FieldType;
  /** Its rows are the blocks of one running text, known by their order and their words. */
  prose?: boolean | undefined;
}

export interface Money {
  /** As the page shows it. */
  text: string;
  /** An exact decimal, such as `1299.00`. */
  amount: string;
  /** An ISO 4217 code, or null where nothing settles it. */
  currency: string | null;
}

export interface Quantity {
  text: string;
  value: number;
}

/** Text and links are strings; a missing value is null. */
export type Value = string | Money | Quantity | null;
export type Row = Record<string, Value>;

/** A row as a user gives it: values as the page shows them, and an empty string where the row lacks a field. */
export type Example = Record<string, string>;

export function textOf(value: Value | undefined): string {
  return typeof value === "string" ? value : (value?.text ?? "");
}

/** The size of a price or number, for comparing magnitudes only. */
export function magnitudeOf(value: Value | undefined): number | undefined {
  if (!value || typeof value === "string") return undefined;
  return "amount" in value ? Number(value.amount) : value.value;
}

export const isMoney = (value: Value | undefined): value is Money =>
  !!value && typeof value === "object" && "amount" in value;

export const currencyOf = (value: Value | undefined): string | null => (isMoney(value) ? value.currency : null);

export const isFigure = ({ type }: Field): boolean => type === "money" || type === "number";
