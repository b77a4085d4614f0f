// The writer of CSV, which is loaded only when it is asked for.

export { csvWriter, DIALECTS, type TextWriter, withoutFormulas } from "../exports/formats/csv.ts";
