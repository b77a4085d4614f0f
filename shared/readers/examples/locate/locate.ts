import { distance } from "fastest-levenshtein";
import { addressIn } from "../../../html/attributes.ts";
import { nodeCovering, type Page, type PageNode, shownText, TEXT, textIndexAt } from "../../../html/page.ts";
import { findText } from "../../../html/search.ts";
import { once } from "../../../lists.ts";
import type { Span } from "../../../text.ts";
import { readingsOf } from "../../../values/decimal.ts";
import { comparableLink, resolveLink } from "../../../values/link.ts";
import { foldText } from "../../../values/text.ts";
import { figuresIn, isTyped, typedReadings } from "../../../values/typed.ts";
import type { Example, FieldType } from "../../../values/value.ts";
import { isFragment } from "../contexts/figures.ts";

/** A place where a value stands. The span is in the page's text, or else in the attribute's value. */
export interface Occurrence extends Span {
  node: PageNode;
  attribute?: string | undefined;
  /** Up to 1: higher for a whole element and for the very spelling that was given. */
  quality: number;
  /** It is only a part of its text, and so may be a mention, or the start of a longer name. */
  isPart?: boolean | undefined;
}

const MOST_OCCURRENCES = 100_000;
const LONGEST_FIGURE_ELEMENT = 40;
const UNKNOWN_BASE = "http://unknown.invalid/";

/** The paper's second stage: every place where a page has a value, in document order. */
export function locate(page: Page, value: string, type: FieldType): Occurrence[] {
  const found = type === "link" ? locateLink(page, value) : locateShown(page, value, type);
  return found.sort((a, b) => a.node.order - b.node.order);
}

/** The places in the visible text alone, in no order. */
export function locateInText(page: Page, value: string, type: "text" | "money" | "number"): Occurrence[] {
  const isFigure = type !== "text" && typedReadings(value, type).length > 0;
  return isFigure ? locateFigure(page, value, type) : locateText(page, value);
}

function locateShown(page: Page, value: string, type: "text" | "money" | "number"): Occurrence[] {
  const shown = locateInText(page, value, type);
  const declared = type === "money" ? declaredAmounts(page, value) : [];
  const whole = declared.length ? declared : (attributeTexts(page).get(foldText(value)) ?? []);
  return shown.length || whole.length ? [...shown, ...whole] : locateInsideAttributes(page, value);
}

const isWordCharacter = (character = ""): boolean => /[\p{Ll}\p{Lu}\d]/u.test(character);

function locateText(page: Page, value: string): Occurrence[] {
  const { text, texts } = page;
  const splitsWord = (offset: number): boolean =>
    isWordCharacter(text[offset - 1]) &&
    isWordCharacter(text[offset]) &&
    /\d/.test(text[offset - 1] ?? "") === /\d/.test(text[offset] ?? "") &&
    texts[textIndexAt(page, offset)]?.start !== offset;
  return findText(page, value, MOST_OCCURRENCES)
    .filter(({ start, end }) => !splitsWord(start) && !splitsWord(end))
    .map((span) => occurrenceAt(page, withInvisibleEnds(page, span), value));
}

function withInvisibleEnds({ text }: Page, { start, end }: Span): Span {
  const isInvisible = (offset: number): boolean => /\p{Cf}/u.test(text[offset] ?? "");
  return { start: isInvisible(start - 1) ? start - 1 : start, end: isInvisible(end) ? end + 1 : end };
}

function occurrenceAt(page: Page, span: Span, value: string): Occurrence {
  const node = nodeCovering(page, span);
  const share = (span.end - span.start) / (node.end - node.start);
  const fillsElement = node.tag !== TEXT || (node.parent?.start === node.start && node.parent.end === node.end);
  const whole = share === 1 ? (fillsElement ? 0.8 : 0.7) : 0.3 + 0.3 * share;
  return { ...span, node, isPart: share < 1, quality: whole + (shownText(page, span) === value ? 0.2 : 0) };
}

/** Figures by what they may mean, so that a typed `12.9` finds `12,90 €`. */
const figuresOf = (type: "money" | "number"): ((page: Page) => Map<string, Span[]>) =>
  once((page) => {
    const index = new Map<string, Span[]>();
    const seen = new Set<number>();
    for (const node of page.nodes) {
      const length = node.end - node.start;
      if (length === 0 || (node.tag !== TEXT && (length > LONGEST_FIGURE_ELEMENT || node.children.length < 2)))
        continue;
      const text = page.text.slice(node.start, node.end);
      if (!/\p{Nd}/u.test(text)) continue;
      for (const figure of figuresIn(text, type)) {
        const span = { start: node.start + figure.start, end: node.start + figure.end };
        const id = span.start * 256 + Math.min(255, span.end - span.start);
        if (seen.has(id) || isFragment(page, figure, node.start)) continue;
        seen.add(id);
        for (const reading of readingsOf(figure.digits)) addTo(index, reading, span);
      }
    }
    return index;
  });
const FIGURES = { money: figuresOf("money"), number: figuresOf("number") };

function locateFigure(page: Page, value: string, type: "money" | "number"): Occurrence[] {
  const spans = new Set(typedReadings(value, type).flatMap((reading) => FIGURES[type](page).get(reading) ?? []));
  const digits = value.replace(/\D/g, "");
  return [...spans].map((span) => {
    const occurrence = occurrenceAt(page, span, value);
    if (shownText(page, span).replace(/\D/g, "") !== digits) occurrence.quality -= 0.15;
    return occurrence;
  });
}

function addTo<Entry>(index: Map<string, Entry[]>, key: string, entry: Entry): void {
  const entries = index.get(key);
  if (entries) entries.push(entry);
  else index.set(key, [entry]);
}

const holdsText = (name: string): boolean => /^(title|alt|content|value|datetime|aria-label|data-.*)$/.test(name);
const holdsAddress = (name: string): boolean => /^(href|src|srcset|action|poster|style|content|data-.*)$/.test(name);

function eachAttributeText(page: Page, visit: (node: PageNode, attribute: string, text: string) => void): void {
  for (const node of page.nodes) {
    node.eachAttribute(
      (name, value) => value.length < 500 && visit(node, name, value.replace(/\s+/g, " ").trim()),
      holdsText,
    );
  }
}

const attributeTexts = once((page: Page) => {
  const index = new Map<string, Occurrence[]>();
  eachAttributeText(page, (node, attribute, text) => {
    addTo(index, foldText(text), { node, attribute, start: 0, end: text.length, quality: 0.35 });
  });
  return index;
});

const pricesInMarkup = once((page: Page) =>
  page.nodes.filter(
    (node) =>
      node.attribute("content") &&
      /^(price|.*:price:amount)$/.test(node.attribute("itemprop") ?? node.attribute("property") ?? ""),
  ),
);

/** A page's markup for machines has a price without its symbol, and keeps its place when a sale changes the layout. */
function declaredAmounts(page: Page, value: string): Occurrence[] {
  return pricesInMarkup(page).flatMap((node) => {
    const content = node.attribute("content")?.trim() ?? "";
    return isTyped(content, value, "money")
      ? [{ node, attribute: "content", start: 0, end: content.length, quality: 0.3 }]
      : [];
  });
}

function locateInsideAttributes(page: Page, value: string): Occurrence[] {
  const found: Occurrence[] = [];
  eachAttributeText(page, (node, attribute, text) => {
    const start = attribute.startsWith("data-") ? -1 : text.indexOf(value);
    const end = start + value.length;
    if (start < 0 || isWordCharacter(text[start - 1]) || isWordCharacter(text[end])) return;
    found.push({ node, attribute, start, end, isPart: true, quality: 0.2 });
  });
  return found;
}

const linksOf = once((page: Page) => {
  const index = new Map<string, (Occurrence & { link: string })[]>();
  for (const node of page.nodes) {
    node.eachAttribute((attribute, value) => {
      const address = addressIn(attribute, value);
      const isUsual = attribute === "href" || attribute === "src";
      if (!isUsual && !/^[^\s{[]*[/.][^\s]*$/.test(address)) return;
      const link = resolveLink(address, page.base ?? UNKNOWN_BASE);
      if (link)
        addTo(index, comparableLink(link), { node, attribute, link, start: 0, end: 0, quality: isUsual ? 0.8 : 0.5 });
    }, holdsAddress);
  }
  return index;
});

function locateLink(page: Page, value: string): Occurrence[] {
  const link = resolveLink(value, page.base ?? UNKNOWN_BASE);
  if (!link) return [];
  const relative = page.base ? link : link.replace(/^https?:\/\/[^/]+\//, UNKNOWN_BASE);
  const found = [...new Set([link, relative])].flatMap((form) => linksOf(page).get(comparableLink(form)) ?? []);
  return found.map((one) => ({ ...one, quality: one.quality + (one.link === link ? 0.2 : 0) }));
}

/** What the page has that is most like a value that it does not have. */
export function nearestTo(page: Page, value: string, type: FieldType): string | undefined {
  const candidates =
    type === "link"
      ? [...linksOf(page).values()].map(([first]) => first?.link.replace(UNKNOWN_BASE, "/") ?? "")
      : page.nodes
          .filter(({ start, end }) => end > start && end - start < 3 * value.length + 20)
          .map((node) => shownText(page, node));
  const wanted = foldText(value);
  let nearest: { text: string; difference: number } | undefined;
  for (const text of new Set(candidates)) {
    const folded = foldText(text);
    const difference = distance(wanted, folded) / Math.max(wanted.length, folded.length);
    if (difference < (nearest?.difference ?? 1)) nearest = { text, difference };
  }
  return nearest?.text;
}

/** A symbol travels with an example and is never stored, as befits a place that holds for one page only. */
const PINS = Symbol("pins");

type Pins = Record<string, Span>;

/** An example that also says where on its page some of its values stand, as a click does. */
export const pinned = <Given extends object>(example: Given, pins: Pins): Given => ({ ...example, [PINS]: pins });

/** Of the places that have an example's value, those that it was pinned to. */
export function atPin(example: Example & { [PINS]?: Pins }, name: string, found: Occurrence[]): Occurrence[] {
  const pin = example[PINS]?.[name];
  const there = pin
    ? found.filter(({ attribute, start, end }) => !attribute && start < pin.end && pin.start < end)
    : [];
  return there.length ? there : found;
}
