import type { Summary } from "../../shared/app/alerts.ts";
import { type Check, counted, type Difference, type Field, isHealthy, type Watch } from "../../shared/app/basics.ts";
import { describeMove, movesOf, titleOfChange } from "../../shared/app/history.ts";
import { table } from "./table.ts";

const MOST_SHOWN = 20;

export const detailOf = (difference: Difference, fields: Field[]): string =>
  movesOf(difference, fields)
    .map((move) => describeMove(move, difference.kind))
    .join("; ");

export function differenceTable(differences: Difference[], fields: Field[], whereRestIs = ""): string {
  const lines = differences
    .slice(0, MOST_SHOWN)
    .map((one) => [one.kind, titleOfChange(one, fields), detailOf(one, fields)]);
  const rest = differences.length - lines.length;
  const shown = table(["change", "row", "detail"], lines, { indent: "  ", runsOn: true });
  return rest > 0 ? `${shown}\n  and ${rest} more${whereRestIs}` : shown;
}

export function summaryLine(
  name: string,
  { status, rows, unsure = 0, added, removed, changed }: Summary | Check,
): string {
  const counts = Object.entries({ unsure, added, removed, changed })
    .filter(([, count]) => count > 0)
    .map(([kind, count]) => `${count} ${kind}`);

  return `${name}: ${status}, ${counted(rows, "row")}${counts.length ? `, ${counts.join(", ")}` : isHealthy(status) ? ", no change" : " kept"}`;
}

export const checkLine = ({ name, targetCount }: Watch, check: Check): string =>
  summaryLine(targetCount > 1 ? `${name} ${check.url}` : name, check);
