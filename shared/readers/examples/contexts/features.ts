import { marksOf } from "../../../html/marks.ts";
import { type PageNode, shownText, TEXT, textIndexAt } from "../../../html/page.ts";
import { gridAround, isCell } from "../../../html/tables.ts";
import { once } from "../../../lists.ts";
import { outermost, type PageRecord, type Spot } from "./spots.ts";

const LONGEST_LABEL = 40;
const NONE: string[] = [];
const ICON_TAGS = new Set(["i", "svg", "img", "span"]);
const ONLY_TEXT = ["only text"];

export const withoutNumbers = (text: string): string => text.replace(/\d+(?:[.,]\d+| \d{3}\b)*/g, "{n}");

/** A label as it is compared: figures, case and punctuation change without changing its meaning. */
function asLabel(text: string): string {
  const general = withoutNumbers(text.toLowerCase());
  const start = general.search(/[\p{L}\p{Sc}{]/u);
  let end = general.length;
  while (end > start + 1 && !/[\p{L}\p{Sc}}\p{Cs}]/u.test(general[end - 1] as string)) end--;
  return start < 0 ? text : general.slice(start, end);
}

/** The broad make of a text: whether it has words, figures or both. */
export function formOf(text: string): string {
  const words = /\p{L}/u.test(text);
  if (!/\d/.test(text)) return words ? "words" : "signs";
  return !words ? "figures" : text.length > 24 || /\p{L}{4}.*\p{L}{4}/u.test(text) ? "words" : "mixed";
}

export type Describe = (spot: Spot, record: PageRecord, attribute: string | undefined) => string[];

/** The features that differ between nodes of one skeleton, by their first word. Each is worked out only on demand. */
export const LOCAL_FEATURES: Record<string, Describe> = {
  at: (spot) => [positionOf(outermost(spot))],
  place: (spot) => placeOf(outermost(spot)),
  after: (spot) => neighbourMarks(outermost(spot)),
  column: (spot, record) => cellFeature(spot, record, "column"),
  header: (spot, record) => cellFeature(spot, record, "header"),
  label: (spot, record) => textBeside(record, textIndexAt(record.page, spot.node.start) - 1),
  next: (spot, record) => textBeside(record, textIndexAt(record.page, spot.node.end)),
  icon: (spot, record, attribute) => (attribute ? NONE : iconBefore(spot, record)),
  form: (spot, record, attribute) => [attribute ? formOfAttribute(spot, attribute) : formOf(textOf(spot, record))],
  reads: (spot, record, attribute) => (attribute ? NONE : templateOf(textOf(spot, record))),
  says: (spot, record) => stemsOf(textOf(spot, record)),
  holds: (spot, _record, attribute) => contentOf(spot, attribute),
};

const localFeatures = once((_: Spot) => new Map<string | undefined, Set<string>>());

function localFeaturesOf(spot: Spot, record: PageRecord, attribute: string | undefined): Set<string> {
  const known = localFeatures(spot);
  if (!known.has(attribute)) {
    const all = Object.entries(LOCAL_FEATURES).flatMap(([kind, describe]) =>
      describe(spot, record, attribute).map((value) => `${kind} ${value}`),
    );
    known.set(attribute, new Set(all));
  }
  return known.get(attribute) as Set<string>;
}

export function featuresOf(spot: Spot, record: PageRecord, attribute: string | undefined): Set<string> {
  return new Set([...spot.skeleton.features, ...localFeaturesOf(spot, record, attribute)]);
}

/** A test for one feature, to be put to many spots. */
export function testFor(feature: string, attribute: string | undefined): (spot: Spot, record: PageRecord) => boolean {
  if (Object.hasOwn(LOCAL_FEATURES, kindOfText(feature)))
    return (spot, record) => localFeaturesOf(spot, record, attribute).has(feature);
  let known: { vocabulary: object; id: number } | undefined;
  return ({ skeleton }) => {
    if (known?.vocabulary !== skeleton.vocabulary)
      known = { vocabulary: skeleton.vocabulary, id: skeleton.vocabulary.idOf(feature) };
    return skeleton.has(feature, known.id);
  };
}

export const kindOfText = (feature: string): string => feature.split(" ", 1)[0] as string;

/** Whether a spot follows something that is there only to name it: `Publisher:`, a `th` or a `dt`. */
export function hasCaption(spot: Spot, { page }: PageRecord): boolean {
  const before = page.texts[textIndexAt(page, spot.node.start) - 1];
  if (!before) return false;
  let holder = before;
  while (holder.parent?.start === before.start && holder.parent.end === before.end) holder = holder.parent;
  const text = shownText(page, before);
  return /\p{L}/u.test(text) && (/[:：][\s\p{Cf}]*$/u.test(text) || /^(th|dt|label|b|strong)$/.test(holder.tag));
}

function textOf({ node }: Spot, { page }: PageRecord): string {
  return shownText(page, { start: node.start, end: Math.min(node.end, node.start + 100) });
}

function positionOf(spot: Spot): string {
  let position = "";
  let ones = "";
  for (let at = spot; at.parent; at = at.parent) {
    if (at.ordinal === 1) ones += ".1";
    else [position, ones] = [`.${at.ordinal}${ones}${position}`, ""];
  }
  return position.slice(1) || "1";
}

function placeOf({ node, parent }: Spot): string[] {
  if (!parent || isCell(node)) return NONE;
  const siblings = parent.node.children;
  const place = String(node.index - (siblings[0]?.index ?? 0) + 1);
  return node.end === parent.node.end ? [place, "last"] : [place];
}

/** An icon or a heading before a value often names it. */
function neighbourMarks({ node, parent }: Spot): string[] {
  const previous = parent && parent.node.children[0] !== node ? node.parent?.children[node.index - 1] : undefined;
  return !previous || previous.tag === TEXT ? NONE : [previous.tag, ...marksOf(previous)];
}

/** The picture that stands in place of a caption, right before a text in its own line. */
function iconBefore(spot: Spot, { page }: PageRecord): string[] {
  const top = outermost(spot).node;
  const previous = top.parent?.children[top.index - 1];
  const icon = [spot.node.children[0], top.children[0], top.index === 1 ? previous : undefined].find(
    (node) => node && node.start === node.end && ICON_TAGS.has(node.tag),
  );
  if (!icon) return NONE;
  const inner = page.nodes.slice(icon.order, Math.min(icon.lastOrder + 1, icon.order + 3));
  const drawing = inner.map(
    (node) =>
      node.attribute("src") ??
      node.attribute("href") ??
      node.attribute("xlink:href") ??
      node.attribute("d")?.slice(0, 24) ??
      "",
  );
  return [...marksOf(icon), drawing.join("").slice(-32)].filter(Boolean);
}

function cellFeature(spot: Spot, { page }: PageRecord, kind: "column" | "header"): string[] {
  let inside: Spot = spot;
  while (inside.parent && !isCell(inside.node)) inside = inside.parent;
  const row = inside.parent?.node;
  const grid = row && gridAround(page, row);
  const column = grid?.columnOf.get(inside.node);
  if (column === undefined) return NONE;
  // A cell across the whole table is a heading or a note, and no value of the first column.
  const span = Number(inside.node.attribute("colspan") ?? 1);
  if (span > 1 && (row as PageNode).children.length === 1)
    return kind === "column" ? [`${column + 1}-${column + span}`] : NONE;
  if (kind === "column") return [String(column + 1)];
  const headers = grid?.headersOf.get(row as PageNode);
  return (headers && headerLabels(headers)[column]) || NONE;
}

const headerLabels = once((headers: string[]) =>
  headers.map((header) => (header ? [asLabel(header).slice(0, 80)] : NONE)),
);

function textBeside({ page, root }: PageRecord, index: number): string[] {
  const beside = page.texts[index];
  if (!beside || beside.start < root.start || beside.end > root.end) return ["(edge)"];
  return beside.end - beside.start > LONGEST_LABEL ? NONE : [asLabel(shownText(page, beside))];
}

function contentOf({ node }: Spot, attribute: string | undefined): string[] {
  if (node.children.length < 2 && (node.children[0]?.tag ?? TEXT) === TEXT) return ONLY_TEXT;
  const parts = node.children.filter(({ start, end }) => attribute || end > start).slice(0, 4);
  return parts.every(({ tag }) => tag === TEXT) ? ONLY_TEXT : parts.map(({ tag }) => tag);
}

function templateOf(text: string): string[] {
  return text.length <= LONGEST_LABEL && /\d/.test(text) ? [withoutNumbers(text)] : NONE;
}

/** The units and captions beside a figure, cut short so that `room` and `rooms` agree. */
function stemsOf(text: string): string[] {
  if (!/[\d:：]/.test(text.slice(0, LONGEST_LABEL))) return NONE;
  return (text.toLowerCase().match(/\p{L}+|[\p{Sc}%]/gu) ?? NONE).slice(0, 3).map((word) => word.slice(0, 4));
}

function formOfAttribute({ node }: Spot, attribute: string): string {
  const value = node.attribute(attribute) ?? "";
  const folder = /^(?:https?:)?(?:\/\/[^/]+)?(\/[^/?#]{1,30})[/?]/.exec(value)?.[1];
  return folder ? withoutNumbers(folder) : value.startsWith("#") ? "#" : /\s/.test(value) ? "words" : "token";
}
