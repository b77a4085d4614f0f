import { type Card, type CardMove, type CardRow, moreOf } from "./card.ts";

export interface StyledText {
  text: string;
  style?: "bold" | "strike" | "italic";
  url?: string | undefined;
}

const RIGHT_TO_LEFT = /[\p{Script=Hebrew}\p{Script=Arabic}\p{Script=Syriac}\p{Script=Thaana}]/u;
const LEFT_TO_RIGHT_MARK = "\u200e";

/** The body of a card, as every chat shows it. No span is empty, and only an unstyled one holds a line break. */
export function paragraphsOf(card: Card): StyledText[][] {
  return [[{ text: card.text.join("\n") }], ...card.rows.map(spansOfRow), [{ text: moreOf(card) }]]
    .map((spans) => spans.filter(({ text }) => text))
    .filter((spans) => spans.length);
}

export function bodyOf(card: Card, spell: (span: StyledText) => string): string {
  return paragraphsOf(card)
    .map((spans) => spans.map(spell).join(""))
    .join("\n\n");
}

/** A row's link stands on a line of its own, after the row. */
export function plainBodyOf(card: Card): string {
  const textOf = (spans: StyledText[]): string => spans.map(({ text }) => text).join("");
  return paragraphsOf(card)
    .map((spans) => [textOf(spans), ...spans.flatMap(({ url }) => url ?? [])].join("\n"))
    .join("\n\n");
}

function spansOfRow({ label, title, url, moves, note }: CardRow): StyledText[] {
  return [
    { text: label ? `${label}: ` : "" },
    { text: title, style: "bold", url },
    ...moves.flatMap(spansOfMove),
    { text: note && "\n" },
    { text: note, style: "italic" },
  ];
}

function spansOfMove({ field, before, value, percent }: CardMove): StyledText[] {
  if (before === undefined) return [{ text: `\n${field}: ${value}` }];
  // Between right-to-left texts, the arrow would otherwise point from the new value to the old.
  const mark = RIGHT_TO_LEFT.test(field + before + value) ? LEFT_TO_RIGHT_MARK : "";
  return [
    { text: `\n${mark}${field}${mark}: ` },
    { text: before, style: "strike" },
    { text: `${mark} → ` },
    { text: value, style: "bold" },
    { text: percent ? `${mark} (${percent})` : "" },
  ];
}
