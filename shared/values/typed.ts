import { InputError } from "../errors.ts";
import type { Span } from "../text.ts";
import { findAmounts } from "./amounts.ts";
import { readingsOf } from "./decimal.ts";
import { hidden, isHidden } from "./hidden.ts";
import { comparableLink } from "./link.ts";
import { findNumbers } from "./number.ts";
import { foldText } from "./text.ts";
import { type Example, type Field, type FieldType, type Row, textOf, type Value } from "./value.ts";

/** A price or a number in a text. */
export interface Figure extends Span {
  digits: string;
  symbol: string | null;
}

export function figuresIn(text: string, type: "money" | "number"): Figure[] {
  if (type === "money") return findAmounts(text);
  return findNumbers(text).map(({ start, end }) => ({ start, end, digits: text.slice(start, end), symbol: null }));
}

/** Every decimal that a typed price or number may stand for. */
export function typedReadings(typed: string, type: "money" | "number"): string[] {
  const figures = type === "money" ? findAmounts(typed) : figuresIn(typed, type);
  const figure = figures.find(({ symbol }) => symbol) ?? figures[0];
  return figure ? readingsOf(figure.digits) : [];
}

/** The forms by which a hidden value is known again. A link may have been typed without its host. */
export function spellingsOf(text: string, type: FieldType): string[] {
  const link = type === "link" ? comparableLink(text).replace(/^(\w+:)?\/\/[^/]*/, "") : "";
  const readings = type === "money" || type === "number" ? typedReadings(text, type) : [];
  return readings.length ? readings : [link || foldText(text)];
}

/** Whether a value is what a user typed, allowing for case, spacing and the spelling of figures. */
export function isTyped(value: Value | undefined, typed: string, type: FieldType): boolean {
  const text = textOf(value);
  if (isHidden(typed)) return !!text && spellingsOf(text, type).some((one) => typed.includes(hidden(one)));
  if (foldText(text) === foldText(typed)) return true;
  if (!text || !typed || type === "text") return false;
  if (type === "link") {
    const [own, wanted] = [comparableLink(text), URL.canParse(typed, text) ? new URL(typed, text).href : typed];
    return own === comparableLink(wanted) || text.endsWith(typed) || typed.endsWith(text);
  }
  const wanted = typedReadings(typed, type);
  return typedReadings(text, type).some((reading) => wanted.includes(reading));
}

/** Whether a row has every value that an example gives. */
export function agreesWith(row: Row, example: Example, fields: Field[]): boolean {
  return fields.every(({ name, type }) => !example[name] || isTyped(row[name], example[name], type));
}

/** An example under the names of these fields, whatever case it was typed in. */
export function inFieldNames(example: Example, fields: Field[]): Example {
  const entries = Object.entries(example).map(([given, value]) => {
    const field =
      fields.find(({ name }) => name === given) ??
      fields.find(({ name }) => name.toLowerCase() === given.toLowerCase());
    if (!field)
      throw new InputError(
        `"${given}" is not a field of this watch. Its fields are ${fields.map(({ name }) => name).join(", ")}.`,
      );
    return [field.name, value];
  });
  return Object.fromEntries(entries);
}
