import stringWidth from "string-width";
import { inert, widthOf } from "./terminal.ts";
import { wrapped } from "./wrap.ts";

const GAP = "  ";
/** Room for a date with its time. */
const NARROWEST = 16;
const WIDTH_WHEN_PIPED = 200;
const LONGEST_CELL = 1000;
const LONGEST_LAST = 5000;
const FIGURES = /^[^\p{L}]*\d[^\p{L}]*\p{L}{0,3}\.?$|^\p{L}{0,3}[^\p{L}]*\d[^\p{L}]*$/u;

export interface Layout {
  indent?: string;
  /** The last column is what the table is read for, so it is not cut. In a terminal it runs on over more lines. */
  runsOn?: boolean;
}

/** Columns that fit the terminal, the widest giving way first, then the last. Figures are set to the right. */
export function table(header: string[], rows: string[][], { indent = "", runsOn = false }: Layout = {}): string {
  const screen = widthOf(process.stdout);
  const room = (screen ?? WIDTH_WHEN_PIPED) - indent.length;
  const all = [header, ...rows].map((cells) =>
    header.map((_, column) =>
      inert(cells[column] ?? "")
        .replaceAll("\n", " ")
        .slice(0, runsOn ? LONGEST_LAST : LONGEST_CELL),
    ),
  );
  const wanted = header.map((_, column) =>
    all.reduce((widest, cells) => Math.max(widest, stringWidth(cells[column] ?? "")), 0),
  );
  const crowded = screen ? withoutRoom(wanted, room, runsOn) : [];
  const isShown = (_: unknown, column: number): boolean => !crowded.includes(column);
  const lines = all.map((cells) => cells.filter(isShown));
  const widths = narrowed(wanted.filter(isShown), room);
  const isFigures = widths.map((_, column) => holdsFigures(lines.slice(1), column));
  const fit = (cell: string, width: number, column: number): string => {
    const text = runsOn && !screen && column === widths.length - 1 ? cell : shortened(cell, width);
    const padding = " ".repeat(Math.max(0, width - stringWidth(text)));
    return isFigures[column] ? padding + text : text + padding;
  };
  const [top = "", ...body] = lines
    .flatMap((cells) => (screen && runsOn ? runOn(cells, widths.at(-1)) : [cells]))
    .map((cells) => widths.map((width, column) => fit(cells[column] ?? "", width, column)).join(GAP));
  const rule = widths.map((width) => "─".repeat(width)).join(GAP);
  const hidden = crowded.map((column) => all[0]?.[column]).join(", ");
  const note = hidden ? wrapped(`(too narrow a terminal for ${hidden})`, room).split("\n") : [];
  return [top, rule, ...body, ...note].map((line) => (indent + line).trimEnd()).join("\n");
}

const spanOf = (widths: number[], limit: number): number =>
  widths.reduce((sum, width) => sum + Math.min(width, limit) + GAP.length, -GAP.length);

/** The columns to leave out, from the right, since a line that the terminal breaks would scramble them all. */
function withoutRoom(widths: number[], room: number, keepsLast: boolean): number[] {
  const [others, last] = keepsLast ? [widths.slice(0, -1), widths.slice(-1)] : [widths, []];
  return [...others.keys()].filter(
    (column) => column > 0 && spanOf([...others.slice(0, column + 1), ...last], NARROWEST) > room,
  );
}

function narrowed(widths: number[], room: number): number[] {
  let limit = Math.max(...widths);
  while (limit > NARROWEST && spanOf(widths, limit) > room) limit--;
  return widths.map((width) => Math.min(width, limit));
}

const holdsFigures = (rows: string[][], column: number): boolean =>
  rows.length > 0 &&
  rows.every((cells) => !cells[column] || (FIGURES.test(cells[column]) && !/\d[-/:]\d/.test(cells[column])));

function runOn(cells: string[], width: number | undefined): string[][] {
  const others = cells.slice(0, -1);
  return wrapped(cells.at(-1) ?? "", width)
    .split("\n")
    .map((part, index) => [...others.map((cell) => (index ? "" : cell)), part]);
}

/** A link loses its start, which its neighbours share. Other text loses its end. */
function shortened(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  const isLink = /^https?:\S*$/.test(text);
  const characters = isLink ? [...text].slice(-width) : [...text].slice(0, width);
  while (stringWidth(characters.join("")) >= width) characters.splice(isLink ? 0 : -1, 1);
  return isLink ? `…${characters.join("")}` : `${characters.join("")}…`;
}
