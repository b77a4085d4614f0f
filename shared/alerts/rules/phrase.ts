import { isDeepStrictEqual } from "node:util";
import type { Difference, Tracked } from "../../rows/diff.ts";
import { type Row, textOf } from "../../values/value.ts";
import type { Findings } from "./apply.ts";
import { contains, meetsConditions } from "./conditions.ts";
import type { Rule, SoughtPhrase } from "./rule.ts";

const PHRASE_ID = "phrase";

/** The first row that has the phrase. In running text it may begin there, and end in the next block. */
function rowWith(rule: Rule, { texts, fields }: SoughtPhrase, listed: Tracked[]): Row | null {
  const rows = listed.map(({ row }) => row).filter((row) => meetsConditions(rule, row));
  const lines = rows.map((row) => fields.map(({ name }) => textOf(row[name])).join(" "));
  const has = (line: string): boolean => texts.some((wanted) => contains(line, wanted));
  const runsOn = (): number => lines.findIndex((line, at) => has(`${line} ${lines[at + 1] ?? ""}`));
  const at = lines.findIndex(has);
  return rows[at < 0 && fields[0]?.prose ? runsOn() : at] ?? null;
}

/** What a check found, as if the page had one row for as long as the phrase is anywhere on it. */
export function phraseAsRow(rule: Rule, phrase: SoughtPhrase, findings: Findings): Findings {
  const [before, after] = [rowWith(rule, phrase, findings.earlier ?? []), rowWith(rule, phrase, findings.rows)];
  const difference: Difference = { kind: after ? "added" : "removed", rowId: PHRASE_ID, before, after };
  const rows = after ? [{ id: PHRASE_ID, row: after }] : [];
  return { ...findings, rows, differences: !before === !after ? [] : [difference] };
}

/** The change of a real row with which the phrase came or went, if this check saw one. */
export function changeBehind(told: Difference, differences: Difference[]): Difference {
  const side = told.after ? "after" : "before";
  return differences.find((one) => isDeepStrictEqual(one[side], told[side])) ?? told;
}
