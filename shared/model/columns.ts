import type { Row } from "../values/value.ts";

/**
 * What an owner has done to a watch's columns. Nothing that is stored is rewritten: it is put in these terms as it is
 * read. A name never passes to another column, so that is right for a record of any age, and can be done twice.
 */
export interface Columns {
  /** Today's names by former ones. */
  renamed: Record<string, string>;
  dropped: string[];
  /** Rules that were reworded for a new name, by their former texts. */
  rules: Record<string, string>;
}

export const AS_LEARNED: Columns = { renamed: {}, dropped: [], rules: {} };

export const nameNow = ({ renamed }: Pick<Columns, "renamed">, name: string): string =>
  Object.hasOwn(renamed, name) ? (renamed[name] as string) : name;

export const namesNow = (columns: Columns, names: string[]): string[] =>
  names.map((name) => nameNow(columns, name)).filter((name) => !columns.dropped.includes(name));

export const byNamesNow = <Entry>(columns: Columns, byName: Record<string, Entry>): Record<string, Entry> =>
  Object.fromEntries(
    Object.entries(byName).flatMap(([name, entry]) => namesNow(columns, [name]).map((now) => [now, entry])),
  );

/** The names that a new column cannot have, since stored records mean another by them. */
export const formerNames = ({ renamed, dropped }: Columns = AS_LEARNED): string[] => [
  ...Object.keys(renamed),
  ...dropped,
];

interface NamesFields {
  row?: Row | null;
  before?: Row | null;
  after?: Row | null;
  unsure?: string[] | undefined;
  terms?: Record<string, unknown> | undefined;
}

/** A stored row, observation or change, in today's columns. */
export function inColumns<Stored extends NamesFields>(
  { columns }: { columns?: Columns | undefined },
  stored: Stored,
): Stored {
  if (!columns) return stored;
  const now: NamesFields = { ...stored };
  for (const member of ["row", "before", "after"] as const)
    if (now[member]) now[member] = byNamesNow(columns, now[member]);
  if (now.terms) now.terms = byNamesNow(columns, now.terms);
  if (now.unsure) now.unsure = namesNow(columns, now.unsure);
  if (now.unsure?.length === 0) now.unsure = undefined;
  return now as Stored;
}
