// The values of an example, which are stored as `area=54 m²;floor=2`.

export interface NamedValue {
  name: string;
  value: string;
}

const BETWEEN = /(?<!\\);/;

/** Undefined for several examples, or for one that only the server can split. */
export function valuesIn(example: string): NamedValue[] | undefined {
  const parts = example ? example.split(BETWEEN) : [];
  if (example.includes("\n") || !parts.every((part) => part.includes("="))) return undefined;
  return parts.map((part) => {
    const [name = "", ...value] = part.split("=");
    return { name: name.trimStart(), value: value.join("=").replaceAll("\\;", ";") };
  });
}

export const exampleOf = (values: NamedValue[]): string =>
  values
    .map(({ name, value }) => `${name.replace(/[=;\\]/g, "")}=${value.replace(/\\+$/, "").replaceAll(";", "\\;")}`)
    .join(";");

/** Without the lines of its form that were left empty. */
export function filledIn(example: string): string {
  const values = valuesIn(example);
  const filled = values?.filter(({ name, value }) => (name + value).trim());
  return filled && filled.length !== values?.length ? exampleOf(filled) : example;
}
