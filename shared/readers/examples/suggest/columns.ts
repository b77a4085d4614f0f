import { TEXT } from "../../../html/page.ts";
import { isCell } from "../../../html/tables.ts";
import { tally } from "../../../lists.ts";
import { figuresIn } from "../../../values/typed.ts";
import type { FieldType } from "../../../values/value.ts";
import { LOCAL_FEATURES } from "../contexts/features.ts";
import { gradedMarks, outermost, type PageRecord, type Skeleton, type Spot } from "../contexts/spots.ts";
import { type Raw, readSpot } from "../contexts/values.ts";
import type { Occurrence } from "../locate/locate.ts";
import type { Cut } from "../wrapper/wrapper.ts";

export interface Cell extends Raw {
  spot: Spot;
  record: PageRecord;
}

/** What stands at the same place in many records. */
export interface Column {
  type: FieldType;
  attribute?: string | undefined;
  cells: Map<PageRecord, Cell>;
}

const FORMATTING = new Set([
  TEXT,
  "b",
  "i",
  "em",
  "strong",
  "mark",
  "u",
  "sup",
  "sub",
  "small",
  "wbr",
  "font",
  "abbr",
  "span",
]);

/** Every place in the records that could be a field of the given type. */
export function columnsOf(records: PageRecord[], type: FieldType, attribute?: string, cut?: Cut): Column[] {
  const placeOf = placeNamer(records, type === "money");
  const columns = new Map<string, Column>();
  for (const record of records) {
    const seen = new Map<string, number>();
    for (const spot of record.spots) {
      const raw = (cut ? isUnit(spot, record, "text", undefined) : isUnit(spot, record, type, attribute))
        ? readSpot(spot, record, type, { attribute, cut, former: spot.skeleton.former })
        : undefined;
      if (!raw) continue;
      const place = `${placeOf(attribute || type === "money" ? spot.skeleton : outermost(spot).skeleton)} ${LOCAL_FEATURES.column?.(spot, record, attribute)} ${spot.skeleton.struck}`;
      seen.set(place, (seen.get(place) ?? 0) + 1);
      const key = `${place} ${seen.get(place)}`;
      if (!columns.has(key)) columns.set(key, { type, attribute, cells: new Map() });
      columns.get(key)?.cells.set(record, { ...raw, spot, record });
    }
  }
  return [...columns.values()];
}

/** Names a place by its tags and by those of its classes that many records have. */
function placeNamer(records: PageRecord[], isPrice: boolean): (skeleton: Skeleton) => string {
  const graded = gradedMarks(records);
  const counts = tally(records.flatMap(({ spots }) => [...new Set(spots.flatMap(({ skeleton }) => skeleton.marks))]));
  const names = new Map<Skeleton, string>();
  const nameOf = (skeleton: Skeleton | null): string => {
    if (!skeleton?.parent) return "";
    if (!names.has(skeleton)) {
      const steady = skeleton.marks.filter((mark) => mark !== "[hidden]" && !graded.has(mark));
      const usual = steady.filter((mark) => (counts.get(mark) as number) >= records.length * 0.9);
      const common = steady.filter((mark) => mark[0] === "." && (counts.get(mark) as number) > 1);
      // One class more is all that tells a reduced price from a full one.
      const marks = /^t[dh]$/.test(skeleton.tag) ? [] : isPrice ? common : usual.length ? usual : common.slice(0, 1);
      names.set(skeleton, `${nameOf(skeleton.parent)}>${skeleton.tag}${marks.join("")}`);
    }
    return names.get(skeleton) as string;
  };
  return nameOf;
}

/** Whether a spot holds one value: a single figure, or text with no more than formatting inside. */
function isUnit(spot: Spot, { page }: PageRecord, type: FieldType, attribute: string | undefined): boolean {
  if (attribute) return attribute !== "src" || spot.node.tag === "img";
  if (!spot.holdsText) return false;
  const { node } = spot;
  if (type === "text") {
    const isPhrase = node.children.every(
      (child) => child.start === child.end || (FORMATTING.has(child.tag) && child.children.length <= 1),
    );
    const isOneLine = node.end - node.start < 2000 && !page.text.slice(node.start, node.end).includes("\n");
    return (
      isOneLine &&
      (isCell(node) || (isPhrase && (node.children.length <= 1 || node.children.some(({ tag }) => tag === TEXT))))
    );
  }
  if (node.end - node.start > 40) return false;
  const text = page.text.slice(node.start, node.end);
  const [figure, other] = figuresIn(text, type === "money" ? "money" : "number");
  if (!figure || other) return false;
  // The smallest element around the whole figure stands for it.
  const [start, end] = [node.start + figure.start, node.start + figure.end];
  const isInChild = node.children.some(
    (child) => child.start <= start && end <= child.end && child.end - child.start < text.length,
  );
  const parent = outermost(spot).parent?.node;
  const isPart =
    !!parent &&
    parent.end - parent.start <= 20 &&
    figuresIn(page.text.slice(parent.start, parent.end), "money").some(
      (wide) =>
        wide.digits.length > figure.digits.length &&
        parent.start + wide.start <= start &&
        end <= parent.start + wide.end,
    );
  return !isInChild && !isPart;
}

export function occurrenceOf({ spot, start, end, text }: Cell, attribute: string | undefined): Occurrence {
  return attribute
    ? { node: spot.node, attribute, start: 0, end: text.length, quality: 1 }
    : { node: spot.node, start, end, quality: 1 };
}

export const cellsOf = ({ cells }: Column): Cell[] => [...cells.values()];
