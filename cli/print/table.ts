import stringWidth from "string-width";
import { inert, widthOf } from "./terminal.ts";

const GAP = "  ";
/** Room for a date with its time. */
const NARROWEST = 16;
const WIDTH_WHEN_PIPED = 200;
const FIGURES = /^[^\p{L}]*\d[^\p{L}]*\p{L}{0,3}\.?$|^\p{L}{0,3}[^\p{L}]*\d[^\p{L}]*$/u;

/** Columns that fit the terminal, the widest giving way first. Figures are set to the right. */
export function table(header: string[], rows: string[][], indent = ""): string {
  const lines = [header, ...rows].map((cells) => cells.map((cell) => inert(cell).replaceAll("\n", " ").slice(0, 1000)));
  const widths = header.map((_, column) =>
    lines.reduce((widest, cells) => Math.max(widest, stringWidth(cells[column] ?? "")), 0),
  );
  const room = (widthOf(process.stdout) ?? WIDTH_WHEN_PIPED) - indent.length - GAP.length * (header.length - 1);
  let limit = Math.max(...widths);
  while (limit > NARROWEST && widths.reduce((sum, width) => sum + Math.min(width, limit), 0) > room) limit--;
  const isFigures = header.map(
    (_, column) =>
      rows.length > 0 &&
      rows.every((cells) => !cells[column] || (FIGURES.test(cells[column]) && !/\d[-/:]\d/.test(cells[column]))),
  );
  const fit = (cell: string, column: number): string => {
    const width = Math.min(widths[column] as number, limit);
    const text = shortened(cell, width);
    const padding = " ".repeat(Math.max(0, width - stringWidth(text)));
    return isFigures[column] ? padding + text : text + padding;
  };
  const [top = "", ...body] = lines.map((cells) => cells.map(fit).join(GAP));
  const rule = widths.map((width) => "─".repeat(Math.min(width, limit))).join(GAP);
  return [top, rule, ...body].map((line) => (indent + line).trimEnd()).join("\n");
}

/** A link loses its start, which its neighbours share. Other text loses its end. */
function shortened(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  const isLink = /^https?:/.test(text);
  const characters = isLink ? [...text].slice(-width) : [...text].slice(0, width);
  while (stringWidth(characters.join("")) >= width) characters.splice(isLink ? 0 : -1, 1);
  return isLink ? `…${characters.join("")}` : `${characters.join("")}…`;
}
