import { addressOf } from "../../../html/attributes.ts";
import { marksOf, wordsOf } from "../../../html/marks.ts";
import { type PageNode, shownText, TEXT, tidy } from "../../../html/page.ts";
import type { Span } from "../../../text.ts";
import { resolveLink } from "../../../values/link.ts";
import { isFree } from "../../../values/price.ts";
import { foldText } from "../../../values/text.ts";
import { type Figure, figuresIn } from "../../../values/typed.ts";
import type { FieldType } from "../../../values/value.ts";
import { hasMeaning, phrasesIn } from "../../../values/words/lexicon.ts";
import type { Context, Cut } from "../wrapper/wrapper.ts";
import { applyCut, borderAgreement } from "./cut.ts";
import { isFragment, withNearbyCurrency } from "./figures.ts";
import type { PageRecord, Spot } from "./spots.ts";

/** A value as the page has it. The span is empty for a value from an attribute. */
export interface Raw extends Span {
  text: string;
  /** An amount with no currency beside it. */
  bare?: boolean;
}

export type ValueForm = Pick<Context, "attribute" | "cut" | "former" | "adorned">;

const LONGEST_FIGURE_TEXT = 200;

/** What a spot would give as a value of this type, if anything. */
export function readSpot(spot: Spot, record: PageRecord, type: FieldType, source: ValueForm): Raw | undefined {
  if (source.attribute) return readAttribute(spot, record, type, source);
  if (!spot.holdsText) return undefined;
  if (type === "money" || type === "number") return readFigure(spot, record, type, source);
  const { start, end } = source.cut || source.adorned ? spot.node : withoutAdornments(spot.node, record.page.text);
  const part = source.cut ? applyCut(source.cut, record.page.text.slice(start, end)) : { start: 0, end: end - start };
  if (!part) return undefined;
  const span = { start: start + part.start, end: start + part.end };
  const text = shownText(record.page, span);
  return /[^\s\p{Cf}]/u.test(text) ? { start: span.start, end: span.end, text } : undefined;
}

function readAttribute({ node }: Spot, { page }: PageRecord, type: FieldType, source: ValueForm): Raw | undefined {
  if (node.attributesTo === node.attributesFrom) return undefined;
  const attribute = source.attribute as string;
  let text: string | null | undefined;
  if (type === "link") text = resolveLink(addressOf(page, node, attribute) ?? "", page.base);
  else {
    const whole = (node.attribute(attribute) ?? "").replace(/\s+/g, " ").trim();
    const all = { start: 0, end: whole.length };
    const part =
      type !== "text"
        ? choose(figuresIn(whole, type), whole, source.cut)
        : source.cut
          ? applyCut(source.cut, whole)
          : all;
    text = part && whole.slice(part.start, part.end);
  }
  return text ? { start: 0, end: 0, text } : undefined;
}

function readFigure(spot: Spot, record: PageRecord, type: "money" | "number", source: ValueForm): Raw | undefined {
  const { page } = record;
  const { start, end } = spot.node;
  if (end - start > LONGEST_FIGURE_TEXT && !source.cut) return undefined;
  if (type === "money" && spot.skeleton.struck && !source.former) return undefined;
  const text = page.text.slice(start, Math.min(end, start + 2000));
  let figures = figuresIn(text, type).filter((figure) => !isFragment(page, figure, start));
  if (type === "money" && !figures.length) return isFree(text) ? { start, end, text: tidy(text) } : undefined;
  if (type === "money" && (figures.length > 1 || spot.node.children.length > 1))
    figures = meantAmounts(figures, text, spot, record, source);
  const figure = choose(figures, text, source.cut);
  if (!figure) return undefined;
  const own = { start: start + figure.start, end: start + figure.end };
  if (type === "number") return { start: own.start, end: own.end, text: page.text.slice(own.start, own.end) };
  const wide = withNearbyCurrency(page, figure, start, record.root);
  const bare = !figure.symbol && wide.end - wide.start === own.end - own.start;
  return { start: own.start, end: own.end, text: page.text.slice(wide.start, wide.end), bare };
}

/** A struck-through price is never the current one, and a bare number beside a price is not the price. */
function meantAmounts(amounts: Figure[], text: string, spot: Spot, record: PageRecord, source: ValueForm): Figure[] {
  const isStruck = (amount: Figure): boolean => formerAt(spot, record, amount) === "struck";
  const isFormer = (amount: Figure): boolean =>
    !!formerAt(spot, record, amount) ||
    hasMeaning(
      phrasesIn(text.slice(Math.max(0, amount.start - 16), amount.start).replace(/^.*\d/s, "")),
      "former",
      "regular",
    );
  const standing = source.former ? amounts : amounts.filter((amount) => !isStruck(amount));
  const prefer = (list: Figure[], test: (amount: Figure) => boolean): Figure[] =>
    list.length > 1 && list.some(test) ? list.filter(test) : list;
  if (source.cut?.strict || source.cut?.nth) return standing;
  return prefer(
    prefer(standing, ({ symbol }) => !!symbol),
    (amount) => isFormer(amount) === !!source.former,
  );
}

function formerAt(spot: Spot, { page, spots }: PageRecord, amount: Figure): "struck" | "named" | undefined {
  if (spot.node.children.length < 2) return undefined;
  const digitAt =
    spot.node.start +
    amount.start +
    Math.max(0, page.text.slice(spot.node.start + amount.start, spot.node.start + amount.end).search(/\d/));
  let found: "named" | undefined;
  for (let at = spots.indexOf(spot) + 1; at < spots.length; at++) {
    const { node, skeleton } = spots[at] as Spot;
    if (node.start > digitAt) break;
    if (node.end > digitAt && skeleton.struck) return "struck";
    if (node.end > digitAt && skeleton.former) found = "named";
  }
  return found;
}

function choose(figures: Figure[], text: string, cut: Cut | undefined): Figure | undefined {
  if (!cut || (figures.length < 2 && !cut.strict && !cut.nth)) return figures[0];
  const agreements = figures.map((figure) => borderAgreement(cut, text, figure));
  const sums = agreements.map(({ before, after }) => before + after);
  const best = Math.max(...sums);
  const index = sums.indexOf(best);
  const unit = /^\s?[\p{L}\p{Sc}%]/u.test(cut.after ?? "");
  if (cut.strict && !(unit ? agreements[index]?.after : best)) return undefined;
  return figures.filter((_, at) => sums[at] === best).at(cut.nth);
}

const BADGE_WORDS = new Set(
  "badge label tag flag pill chip new ribbon sticker hidden only reference footnote".split(" "),
);
const LONGEST_BADGE = 24;

function isAdornment(node: PageNode, text: string): boolean {
  if (node.start === node.end) return true;
  if (node.tag === TEXT || node.end - node.start > LONGEST_BADGE) return false;
  if (node.tag === "sup") return /^(\[.*\]|[*†‡]+)$/.test(text.slice(node.start, node.end));
  return marksOf(node).some((mark) => wordsOf(mark).some((word) => BADGE_WORDS.has(word)));
}

/** An element's text without a badge or a footnote's mark at either end. */
export function withoutAdornments(node: PageNode, text: string): Span {
  if (node.children.length < 2) return node;
  const isText = (child: PageNode): boolean => !isAdornment(child, text);
  return { start: (node.children.find(isText) ?? node).start, end: (node.children.findLast(isText) ?? node).end };
}

/** The whole of a title that the page shows shortened, where an attribute on it has that. */
export function unshortened(text: string, spot: Spot): string {
  const stump = text.endsWith("…") ? text.slice(0, -1) : text.endsWith("...") ? text.slice(0, -3) : "";
  for (let at: Spot | null = spot; at && stump; at = at.skeleton.joined || at === spot ? at.parent : null) {
    const full = (at.node.attribute("title") ?? at.node.attribute("aria-label"))?.replace(/\s+/g, " ").trim();
    if (full && foldText(full).startsWith(foldText(stump))) return full;
  }
  return text;
}
