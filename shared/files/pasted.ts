import type { SourceRow } from "./source.ts";

const RULE = /^[\s|:+=─-╿-]+$/;
const RULE_STROKE = /--|==|─|\|\s?:?-/;
const BAR = /(?<!\\)[|│]/;
const MARKDOWN_LINK = /^(?:<(https?:[^\s<>]+)>|\[(https?:[^\s\]]+)\]\(\2\))$/;
const EMPHASIS = /^(\*\*|`)(.+)\1$/;
const SPACED_CELL = /\S+(?: \S+)*/g;
const ALIGNMENT_FAULT = "it is not clear which column each value is in. Line them up under the header, or use tabs.";

function isRule(line: string): boolean {
  return RULE.test(line) && RULE_STROKE.test(line);
}

/** Whether the text is a table drawn with bars, as in Markdown or a terminal. */
export function isDrawnTable(text: string): boolean {
  const lines = text.split("\n", 30).map((line) => line.trim());
  const barred = lines.filter((line) => BAR.test(line));
  return barred.length > 1 && (lines.some(isRule) || barred.every((line) => /^[|│].*[|│]$/.test(line)));
}

/** Splits a table drawn with bars. Lines without one are the prose around it. */
export function splitDrawnTable(text: string): SourceRow[] {
  return text.split("\n").flatMap((source, i) => {
    const line = source.trim();
    if (!BAR.test(line) || isRule(line)) return [];
    const cells = line.replace(/^[|│]|(?<!\\)[|│]$/g, "").split(BAR);
    return [{ line: i + 1, cells: cells.map(withoutMarkdown) }];
  });
}

function withoutMarkdown(cell: string): string {
  return cell.trim().replace(EMPHASIS, "$2").replace(MARKDOWN_LINK, "$1$2").replaceAll("\\|", "|");
}

interface SpacedCell {
  text: string;
  start: number;
  end: number;
}

/** Splits columns that are parted by runs of spaces. A row that lacks a value is read by its alignment. */
export function splitSpaced(text: string): SourceRow[] {
  const lines = text.split("\n").map((line) => (isRule(line) ? [] : spacedCells(line)));
  const headerIndex = lines.findIndex((cells) => cells.length > 1);
  const header = lines[headerIndex] ?? [];
  return lines.map((cells, i) => {
    const row = { line: i + 1, cells: cells.map((cell) => cell.text) };
    if (i <= headerIndex || cells.length === 0 || cells.length >= header.length) return row;
    const aligned = alignUnder(header, cells);
    return aligned ? { ...row, cells: aligned } : { ...row, fault: ALIGNMENT_FAULT };
  });
}

function spacedCells(line: string): SpacedCell[] {
  const matches = [...line.replaceAll("\u00a0", " ").matchAll(SPACED_CELL)];
  return matches.map(({ 0: text, index }) => ({ text, start: index, end: index + text.length }));
}

function alignUnder(header: SpacedCell[], cells: SpacedCell[]): string[] | undefined {
  const aligned = header.map(() => "");
  for (const cell of cells) {
    const column = header.findIndex(({ start, end }) => start === cell.start || end === cell.end);
    if (aligned[column] !== "" || cell.end > (header[column + 1]?.start ?? cell.end)) return undefined;
    aligned[column] = cell.text;
  }
  return aligned;
}
