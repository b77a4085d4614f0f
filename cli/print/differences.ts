import type { Summary } from "../../shared/app/alerts.ts";
import { type Check, counted, type Difference, type Field, isHealthy, type Watch } from "../../shared/app/basics.ts";
import { describeMove, movesOf, openingOf, titleOfChange } from "../../shared/app/history.ts";
import { table } from "./table.ts";

const MOST_SHOWN = 20;

const LONGEST_OPENING = 30;

/** A change's kind, row and detail. A block of text is named by its first words, and given whole if it came or went. */
export function changeCells(difference: Difference, fields: Field[]): string[] {
  const title = titleOfChange(difference, fields);
  const moves = movesOf(difference, fields).map((move) => describeMove(move, difference.kind));
  const row = fields[0]?.prose ? openingOf(title, LONGEST_OPENING) : title;
  return [difference.kind, row, moves.join("; ") || (row === title ? "" : title)];
}

export function differenceTable(differences: Difference[], fields: Field[], whereRestIs = ""): string {
  const lines = differences.slice(0, MOST_SHOWN).map((one) => changeCells(one, fields));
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
