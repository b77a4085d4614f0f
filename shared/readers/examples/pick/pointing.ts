import { InputError } from "../../../errors.ts";
import { addressOf } from "../../../html/attributes.ts";
import { marksOf, wordsOf } from "../../../html/marks.ts";
import { lineage, nodeCovering, type Page, type PageNode, shownText, TEXT, textIndexAt } from "../../../html/page.ts";
import { maxBy } from "../../../lists.ts";
import type { Pointer } from "../../../model/picker.ts";
import { quoted, type Span } from "../../../text.ts";
import { inferType } from "../../../values/infer.ts";
import { resolveLink } from "../../../values/link.ts";
import { figuresIn } from "../../../values/typed.ts";
import type { FieldType } from "../../../values/value.ts";
import { isFragment } from "../contexts/figures.ts";
import { withoutAdornments } from "../contexts/values.ts";
import { locate, nearestTo, type Occurrence } from "../locate/locate.ts";

/** The value that a user means. */
export interface Meant {
  occurrence: Occurrence;
  type: FieldType;
  text: string;
}

const LONGEST_PRICE = 40;
const TYPE_NOUNS = { money: "price", number: "number", link: "link or picture", text: "text" };

/** What a click, a selection or a typed text stands for. Where a typed text stands twice, `merit` chooses. */
export function meantBy(
  page: Page,
  pointer: Pointer,
  type: FieldType | undefined,
  merit: (occurrence: Occurrence) => number = () => 0,
): Meant {
  if ("typed" in pointer) return typed(page, pointer.typed.trim(), type, merit);
  if ("path" in pointer) throw new InputError("Click a value in the page.");
  const meant = "element" in pointer ? atElement(page, pointer.element, type) : inText(page, pointer, type);
  if (meant) return meant;
  throw new InputError(`There is no ${TYPE_NOUNS[type ?? "text"]} at that place. Click the value itself.`);
}

function typed(page: Page, text: string, given: FieldType | undefined, merit: (one: Occurrence) => number): Meant {
  const type = given ?? inferType("", [text]);
  const occurrence = maxBy(locate(page, text, type), (one) => one.quality + merit(one));
  if (occurrence) return { occurrence, type, text: occurrence.attribute ? text : shownText(page, occurrence) };
  const nearest = nearestTo(page, text, type);
  throw new InputError(
    `${quoted(text)} is not on the page.${nearest ? ` The nearest text is ${quoted(nearest)}.` : ""}`,
  );
}

function atElement(page: Page, order: number, type: FieldType | undefined): Meant | undefined {
  const node = page.nodes[order];
  if (!node || (type ?? "link") === "link") return node && linkAround(page, node);
  const attribute = ["alt", "title", "aria-label"].find((name) => node.attribute(name)?.trim());
  const text = attribute && node.attribute(attribute)?.replace(/\s+/g, " ").trim();
  if (!text || type !== "text") return undefined;
  return { occurrence: { node, attribute, start: 0, end: text.length, quality: 1 }, type, text };
}

function linkAround(page: Page, inner: PageNode): Meant | undefined {
  for (const node of lineage(inner)) {
    const attribute = node.tag === "img" ? "src" : "href";
    const text = resolveLink(addressOf(page, node, attribute) ?? "", page.base);
    if (text) return { occurrence: { node, attribute, start: 0, end: 0, quality: 1 }, type: "link", text };
  }
  return undefined;
}

function inText(page: Page, at: Span, type: FieldType | undefined): Meant | undefined {
  const run = page.texts[textIndexAt(page, at.start)];
  if (!run || at.end > page.text.length) return undefined;
  if (type === "link") return linkAround(page, run);
  const meant = (span: Span, as: FieldType): Meant => {
    const [{ start, end }, node] = [span, nodeCovering(page, span)];
    const occurrence = { start, end, node, quality: 1, isPart: end - start < node.end - node.start };
    return { occurrence, type: as, text: shownText(page, span) };
  };
  const isSelection = at.end > at.start;
  const span = isSelection ? trimmed(page, at) : phraseAround(page, run);
  if (span.end <= span.start) return undefined;
  const figure =
    type === "text" ? undefined : figureAt(page, run, isSelection ? span.start : at.start, type ?? "money");
  if (type) return type === "text" ? meant(span, type) : figure && meant(figure, type);
  const isPrice =
    figure &&
    (figure.hasSymbol || isCalledPrice(run)) &&
    span.end - span.start <= figure.end - figure.start + (figure.hasSymbol && !isSelection ? 16 : 0);
  if (isPrice) return meant(figure, "money");
  return meant(span, inferType("", [shownText(page, span)]) === "number" ? "number" : "text");
}

const isCalledPrice = (run: PageNode): boolean =>
  lineage(run)
    .slice(1, 3)
    .some((node) => marksOf(node).flatMap(wordsOf).includes("price"));

function trimmed({ text }: Page, { start, end }: Span): Span {
  const own = text.slice(start, end);
  return { start: end - own.trimStart().length, end: start + own.trimEnd().length };
}

/** A title in which a search has marked some words is one value. A caption and its value are two. */
function phraseAround(page: Page, run: PageNode): Span {
  const title = lineage(run)
    .slice(1, 4)
    .findLast(
      ({ tag, children, start, end }) =>
        children.some((child) => child.tag === TEXT) &&
        (/^(a|h\d)$/.test(tag) || children.some((child) => /^(mark|em|wbr)$/.test(child.tag))) &&
        !page.text.slice(start, end).includes("\n"),
    );
  const bare = title && withoutAdornments(title, page.text);
  return bare && bare.start <= run.start && run.end <= bare.end ? bare : run;
}

/** The whole figure that a run of text is part of, as in `1 349<sup>€96</sup>`, or else the nearest in the run. */
function figureAt(
  page: Page,
  run: PageNode,
  offset: number,
  type: "money" | "number",
): (Span & { hasSymbol: boolean }) | undefined {
  const around = lineage(run).filter((node) => node === run || node.end - node.start <= LONGEST_PRICE);
  const figures = around.flatMap(({ start, end }) =>
    figuresIn(page.text.slice(start, end), type)
      .filter((figure) => !isFragment(page, figure, start))
      .map((figure) => ({ start: start + figure.start, end: start + figure.end, hasSymbol: !!figure.symbol })),
  );
  return maxBy(
    figures.filter(({ start, end }) => start < run.end && run.start < end),
    ({ start, end, hasSymbol }) =>
      (hasSymbol ? 100 : 0) + (end - start) / 100 - Math.max(0, start - offset, offset - end),
  );
}
