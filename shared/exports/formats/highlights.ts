import { fieldFor, ROLES, type Role } from "../../values/roles.ts";
import { type Field, type Row, textOf, type Value } from "../../values/value.ts";

/** The values that most questions are about, whatever a watch calls its fields. */
export type Highlights = Record<Role, (row: Row | null) => Value | undefined>;

export function highlightsOf(fields: Field[]): Highlights {
  const entries = ROLES.map((role) => {
    const field = fieldFor(role, fields);
    return [role, (row: Row | null) => field && row?.[field.name]];
  });
  return Object.fromEntries(entries);
}

export const shown = (value: Value | undefined): string | null => textOf(value) || null;
