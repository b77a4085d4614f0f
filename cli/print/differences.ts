import type { Summary } from "../../shared/pipeline/summary.ts";
import type { Difference } from "../../shared/rows/diff.ts";
import { comparable } from "../../shared/values/compare.ts";
import { type Field, magnitudeOf, type Row, textOf } from "../../shared/values/value.ts";
import { counted } from "../../shared/words.ts";
import { table } from "./table.ts";

const MOST_SHOWN = 20;

/** What a person calls a row: its first text, where the key is a link or a code. */
export function titleOf({ before, after }: Difference, fields: Field[]): string {
  const row = after ?? before ?? {};
  const [first] = [...fields.filter(({ type }) => type === "text"), ...fields].filter(({ name }) => row[name]);
  return first ? textOf(row[first.name]) : "";
}

/** For a changed row, each field's old and new value. For one that came or went, its other values. */
export function detailOf(difference: Difference, fields: Field[]): string {
  const { before, after } = difference;
  if (before && after) {
    const changed = fields.filter(({ name, type }) => comparable(before[name], type) !== comparable(after[name], type));
    return changed.map((field) => move(before, after, field)).join("; ");
  }
  const row = after ?? before ?? {};
  const title = titleOf(difference, fields);
  return fields
    .filter(({ name, type }) => row[name] && type !== "link" && textOf(row[name]) !== title)
    .map(({ name }) => `${name} ${textOf(row[name])}`)
    .join("; ");
}

function move(before: Row, after: Row, { name, type }: Field): string {
  const [old, now] = [before[name], after[name]];
  const currencies = [old, now].map((value) =>
    value && typeof value === "object" && "currency" in value ? value.currency : undefined,
  );
  const ratio =
    type === "money" && currencies[0] === currencies[1]
      ? (magnitudeOf(now) ?? Number.NaN) / (magnitudeOf(old) ?? 0)
      : Number.NaN;
  const percent = Math.round(100 * (ratio - 1));
  return `${name} ${textOf(old) || "(none)"} → ${textOf(now) || "(none)"}${Number.isFinite(ratio) && percent ? ` (${percent > 0 ? "+" : ""}${percent}%)` : ""}`;
}

export function differenceTable(differences: Difference[], fields: Field[]): string {
  const lines = differences.slice(0, MOST_SHOWN).map((one) => [one.kind, titleOf(one, fields), detailOf(one, fields)]);
  const rest = differences.length - lines.length;
  return table(["change", "row", "detail"], lines, "  ") + (rest > 0 ? `\n  and ${rest} more` : "");
}

export function summaryLine(name: string, { status, rows, added, removed, changed }: Omit<Summary, "reason">): string {
  const counts = Object.entries({ added, removed, changed })
    .filter(([, count]) => count > 0)
    .map(([kind, count]) => `${count} ${kind}`);
  const isHealthy = status === "ok" || status === "repaired";
  return `${name}: ${status}, ${counted(rows, "row")}${counts.length ? `, ${counts.join(", ")}` : isHealthy ? ", no change" : " kept"}`;
}
