import type { Line, Message, Move } from "../../model/message.ts";
import { counted } from "../../text.ts";
import { spokenStock } from "../../values/stock.ts";
import { fitted } from "./fit.ts";
import { characterStart, inert, oneLine, safeLink, withNamesIntact } from "./page-text.ts";
import type { Fitting } from "./sender.ts";

export interface CardMove {
  field: string;
  /** Only for a changed row. */
  before?: string;
  value: string;
  /** Such as `−25%`. */
  percent?: string | undefined;
}

export interface CardRow {
  label: "New" | "Gone" | undefined;
  title: string;
  url: string | undefined;
  moves: CardMove[];
  /** The fields left out, the watch and the rules, as far as they are worth a word. */
  note: string;
}

/** A message worded for people. Its texts are inert and of bounded length, but not yet escaped. */
export interface Card {
  subject: string;
  text: string[];
  rows: CardRow[];
  more: number;
}

/** In UTF-16 units, but for the count of `moves`. */
const FULL = { title: 150, value: 120, moves: 8, rules: 200, text: 1_500, url: 2_000 };
/** One row of this size fits every channel. */
const SHORT: Room = { title: 60, value: 40, moves: 3, rules: 60, text: 200, url: 1_000 };
type Room = typeof FULL;

const SUBJECT_LENGTH = 120;
const NAME_LENGTH = 30;
const MAX_ROWS = 200;
const MAX_PARAGRAPHS = 20;
const LABELS = { added: "New", removed: "Gone", changed: undefined } as const;

export const COLOURS: Record<Message["event"], string> = {
  changes: "#2563eb",
  digest: "#2563eb",
  report: "#2563eb",
  test: "#6b7280",
  broken: "#dc2626",
  unavailable: "#d97706",
  partial: "#d97706",
  repaired: "#15803d",
  recovered: "#15803d",
  believed: "#d97706",
};

/** Whole rows are dropped before anything is escaped, so no cut falls inside an escape. */
export function cardThatFits({ message, onFit }: Fitting, fits: (card: Card) => boolean): Card {
  const card = fitted(cardOf(message, FULL), () => cardOf(message, SHORT), fits);
  onFit?.(card.rows.length);
  return card;
}

export const moreOf = ({ rows, more }: Card): string =>
  more ? `${rows.length ? `…and ${counted(more, "more row")}` : `${counted(more, "row")} not shown`}.` : "";

function cardOf({ subject, text = "", lines, more, watches }: Message, room: Room): Card {
  const rows = lines.slice(0, MAX_ROWS).map((line) => rowOf(line, watches.length > 1, room));
  return {
    subject: inert(subject, SUBJECT_LENGTH) || "wrapwatch",
    text: textOf(text, room.text).map((paragraph) => withNamesIntact(paragraph, watches)),
    rows,
    more: more + lines.length - rows.length,
  };
}

function textOf(text: string, longest: number): string[] {
  const all = text.split("\n").filter(oneLine);
  const parts = [...all.slice(0, MAX_PARAGRAPHS - 1), all.slice(MAX_PARAGRAPHS - 1).join(" ")].filter(Boolean);
  const paragraphs: string[] = [];
  let left = longest;
  for (const part of parts) {
    const paragraph = inert(part, Math.max(left, 1));
    paragraphs.push(paragraph);
    left -= paragraph.length;
    if (paragraph.endsWith("…") && left < NAME_LENGTH) break;
  }
  return paragraphs;
}

function rowOf(line: Line, namesWatch: boolean, room: Room): CardRow {
  const url = safeLink(line.url);
  const all = line.kind === "changed" ? line.moves : line.moves.filter((move) => addsTo(line, move));
  const moves = all.toSorted((a, b) => Number(a.percent === undefined) - Number(b.percent === undefined));
  const notes = [
    moves.length > room.moves && counted(moves.length - room.moves, "more field"),
    url && url.length > room.url && "link too long to send",
    namesWatch && `watch: ${inert(line.watch, 2 * NAME_LENGTH)}`,
    line.rules.length > 0 && `rule: ${inert(line.rules.join("; "), room.rules)}`,
  ];
  return {
    label: LABELS[line.kind],
    title: inert(line.title, room.title) || "(no title)",
    url: url && url.length <= room.url ? url : undefined,
    moves: moves.slice(0, room.moves).map((move) => moveOf(move, line.kind, room)),
    note: notes.filter(Boolean).join(" · "),
  };
}

function addsTo({ title, url }: Line, { before, after }: Move): boolean {
  return ![null, "", title, url].includes(after ?? before);
}

function moveOf({ field, before, after, percent }: Move, kind: Line["kind"], room: Room): CardMove {
  const name = inert(field, NAME_LENGTH);
  const shown = (value: string | null): string => inert(spokenStock(value ?? ""), room.value) || "(none)";
  if (kind !== "changed") return { field: name, value: shown(after ?? before) };
  const [old, fresh] = fromDifference(oneLine(before ?? ""), oneLine(after ?? ""), room.value);
  return { field: name, before: shown(old), value: shown(fresh), percent: percentOf(percent) };
}

/** Two long texts that start alike would otherwise be cut to the same words. */
function fromDifference(before: string, after: string, longest: number): [string, string] {
  let same = 0;
  while (same < before.length && before[same] === after[same]) same += 1;
  if (Math.max(before.length, after.length) <= longest || same < longest / 2) return [before, after];
  const start = characterStart(before, same - Math.floor(longest / 4));
  return [`…${before.slice(start)}`, `…${after.slice(start)}`];
}

function percentOf(percent: number | undefined): string | undefined {
  if (!percent || !Number.isFinite(percent)) return undefined;
  const size = Math.abs(percent);
  // Neither a cent's change nor a fall to a cent may be rounded into 0% or 100%.
  const rounded = size < 0.1 ? Number(size.toPrecision(1)) : Number(size.toFixed(1));
  return `${percent < 0 ? "−" : "+"}${size < 100 ? Math.min(rounded, 99.9) : rounded}%`;
}
