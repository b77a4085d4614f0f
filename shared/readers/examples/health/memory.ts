import { endOf, type PageEnd } from "../../../html/cut-short.ts";
import { buildOf, firstHeading, outlineOf, placeHash, titleOf, withoutDigits } from "../../../html/outline.ts";
import { maxBy, once, spread, sum } from "../../../lists.ts";
import { captionsIn, type Resolved } from "../../../prices/resolve.ts";
import { comparable } from "../../../values/compare.ts";
import { isTyped } from "../../../values/typed.ts";
import type { FieldType } from "../../../values/value.ts";
import { hasCaption, LOCAL_FEATURES } from "../contexts/features.ts";
import type { PageRecord, Skeleton, Spot } from "../contexts/spots.ts";
import { isAside } from "../locate/place.ts";
import { dividersAmong } from "../match/dividers.ts";
import type { Match } from "../match/match-page.ts";
import { overlaps } from "../match/prices.ts";
import { type Cell, cellsOf, columnsOf } from "../suggest/columns.ts";
import { hasDigitsOf, narrowed } from "../suggest/sales.ts";
import { isDetail } from "../wrapper/wrapper.ts";
import { countWordsOn } from "./more-rows.ts";
import type { View } from "./view.ts";
import { areSuggestions, subheadingOver } from "./whole-list.ts";

export interface FieldMemory {
  /** The share of rows in which it changes, in a check that finds changes. Null before the first such check. */
  movement: number | null;
  /** The column headers or labels that it has stood under. */
  captions: string[];
  /** How well its values fitted their contexts. */
  score: number;
  /** Words in no table, and whether they have stood at its amount or at one beside it; and the roles that it has had. */
  words?: Record<string, boolean> | undefined;
  /** Where a detail page's amount stood. */
  place?: number | undefined;
  /** Its values have stood in another place too, as a list price does while there is no sale. */
  echoed: boolean;
  /** A row has lacked it. */
  lacked: boolean;
}

/** What healthy pages of a target have been like. */
export interface Memory extends PageEnd {
  fields: Record<string, FieldMemory>;
  /** The places within records that have held text. */
  places: number[];
  /** The places on the page, outside the rows, that have held text. */
  outline: number[];
  /** The builds of records that have stood among the rows and given none, and how many there were last. */
  leftOut: number[];
  leftOutCount: number;
  /** The place of the first field in most rows. */
  usualPlace: number;
  listFit: number;
  /** The list itself was hidden or off to the side, as far as markup shows. */
  isAside: boolean;
  /** The watched rows are themselves suggestions, and headings stand among them. */
  areSuggestions?: boolean;
  hasSections?: boolean;
  /** No heading stands between the page's own and its list. */
  isUnderHeading?: boolean;
  /** The words beside the figure that has counted its rows. */
  countWords?: string | undefined;
  /** The length of the longest record's text. */
  recordLength: number;
  blanks: number;
  title: string;
  heading: string;
}

const MOST_REMEMBERED = 2000;
export const SAMPLE = 200;

/** Places are added to what was remembered, so that a site that alternates between layouts surprises only once. */
export function remember(view: View, earlier?: Memory): Memory {
  const { page, wrapper, others } = view;
  const matches = spread(view.matches, SAMPLE);
  const firstPlaces = matches.map(firstPlaceOf);
  const merged = (now: number[], before: number[] = []): number[] =>
    [...new Set([...now, ...before])].slice(0, MOST_REMEMBERED).sort((a, b) => a - b);
  const spots = matches.flatMap(({ record }) =>
    record.spots.filter(({ holdsText, node }) => holdsText && node.children.length <= 4),
  );
  return {
    fields: Object.fromEntries(
      wrapper.fields.map(({ name }, index) => [name, rememberField(view, index, earlier?.fields[name])]),
    ),
    places: merged(
      spots.map(({ skeleton }) => placeInRecord(skeleton)),
      earlier?.places,
    ),
    outline: isDetail(wrapper)
      ? []
      : outlineOf(
          page,
          view.matches.map(({ record }) => record.root),
        ),
    leftOut: merged(
      spread(others, SAMPLE).map(({ record }) => buildOf(record.root)),
      earlier?.leftOut,
    ),
    leftOutCount: view.leftOut.length,
    usualPlace: maxBy(new Set(firstPlaces), (place) => firstPlaces.filter((other) => other === place).length) ?? 0,
    listFit: matches[0]?.list?.fit ?? 1,
    isAside: matches.some(({ record }) => isAside(record.root)),
    countWords: isDetail(wrapper) ? undefined : (countWordsOn(view) ?? earlier?.countWords),
    isUnderHeading: subheadingOver(view) === undefined,
    areSuggestions: areSuggestions(view),
    hasSections: dividersAmong(page, view.matches).some(({ isHeading }) => isHeading),
    recordLength: Math.max(0, ...matches.map(({ record }) => record.root.end - record.root.start)),
    blanks: blanksAmong(view.matches),
    title: titleOf(page),
    heading: firstHeading(page),
    ...endOf(page),
  };
}

export function firstPlaceOf({ readings }: Match): number {
  const first = readings.find((reading) => reading);
  return first ? placeInRecord(first.spot.skeleton) : 0;
}

function rememberField(view: View, index: number, earlier: FieldMemory | undefined): FieldMemory {
  const { name, type } = view.wrapper.fields[index] as (typeof view.wrapper.fields)[0];
  const { survivors } = view;
  const moved =
    survivors.filter(({ old, row }) => comparable(old[name], type) !== comparable(row[name], type)).length /
    survivors.length;
  const before = earlier?.movement ?? null;
  const isNews = survivors.length > 0 && (moved > 0 || view.missing.length > 0 || survivors.length < view.rows.length);
  const caption = usualCaption(view.matches, index);
  const spot = type === "money" && isDetail(view.wrapper) ? view.matches[0]?.readings[index]?.spot : undefined;
  return {
    place: spot && !view.unsure.size ? placeInRecord(spot.skeleton) : earlier?.place,
    movement: isNews ? Math.round(100 * (before === null ? moved : 0.6 * before + 0.4 * moved)) / 100 : before,
    captions: [...new Set([...(caption ? [caption] : []), ...(earlier?.captions ?? [])])].slice(0, 4),
    score: meanScore(view.matches, index) ?? earlier?.score ?? 1,
    echoed:
      type === "text" ? hasDecoys(view, index) : type !== "link" && isEchoed(spread(view.matches, 20), index, type),
    lacked: !!earlier?.lacked || view.rows.some((row) => !row[name]),
    words: type === "money" ? wordsAtPrices(view, index, earlier?.words) : undefined,
  };
}

/** Whether a row that lacks a text has, somewhere else, one that other rows have for it. */
function hasDecoys({ matches }: View, index: number): boolean {
  const vocabulary = new Set(matches.map(({ readings }) => readings[index]?.text));
  const lacking = spread(
    matches.filter(({ readings }) => !readings[index]),
    40,
  ).map(({ record }) => record);
  return columnsOf(lacking, "text")
    .flatMap(cellsOf)
    .some(({ text }) => vocabulary.has(text));
}

function isEchoed(matches: Match[], index: number, type: FieldType): boolean {
  const searched = ({ record, readings, list }: Match): PageRecord =>
    list ? record : narrowed(record, hasDigitsOf(readings[index]?.text ?? "", record));
  const readings = new Map(matches.map((match) => [searched(match), match.readings[index]]));
  const echoes = ({ record, start, text }: Cell): boolean => {
    const own = readings.get(record);
    return !!own && own.start !== start && isTyped(text, own.text, type);
  };
  return columnsOf([...readings.keys()], type).some(
    (column) => cellsOf(column).filter(echoes).length * 2 > matches.length,
  );
}

/** Elements among the rows that have their tag and no text, as the grey boxes of a list that is still loading do. */
export function blanksAmong(matches: Match[]): number {
  const tags = new Set(matches.map(({ record }) => record.root.tag));
  const lists = new Set(matches.flatMap(({ list }) => list?.node ?? []));
  return [...lists].flatMap(({ children }) => children).filter(({ tag, start, end }) => start === end && tags.has(tag))
    .length;
}

export function meanScore(matches: Match[], index: number): number | undefined {
  const scores = matches.flatMap(({ readings }) => readings[index]?.score ?? []);
  return scores.length ? Math.round((100 * sum(scores)) / scores.length) / 100 : undefined;
}

export const roleKey = (role: string): string => `(${role})`;

/** Among a field's words: a lower amount has stood beside it, and was not the one that is watched. */
export const UNDERCUT = roleKey("undercut");

/** The amount that a money field reads, with its role. */
export function amountAt({ prices, readings }: Match, index: number): Resolved | undefined {
  const reading = readings[index];
  return reading ? prices?.[index]?.amounts.find((one) => overlaps(one, reading)) : undefined;
}

function wordsAtPrices(
  { matches, unsure }: View,
  index: number,
  earlier: FieldMemory["words"] = {},
): FieldMemory["words"] {
  let words = earlier;
  for (const match of spread(
    matches.filter((one) => !unsure.has(one) && one.prices?.[index]?.amounts.some(({ role }) => role !== "price")),
    SAMPLE,
  )) {
    const amount = amountAt(match, index);
    const role = amount && amount.role !== "price" ? { [roleKey(amount.role)]: true } : {};
    // A badge beside a row's only amount is no caption.
    const amounts = match.prices?.[index]?.amounts ?? [];
    const isUndercut = amounts.some((one) => one.role === "not understood" && one.size < (amount?.size ?? 0));
    if (amount)
      words = {
        ...captionsIn(amounts.length > 1 ? amounts : [], amount.size, words),
        ...role,
        ...(isUndercut && { [UNDERCUT]: true }),
      };
  }
  return words;
}

/** The column header over a spot, or the label before it. */
export function captionOf(spot: Spot, record: PageRecord): string | undefined {
  const [header] = LOCAL_FEATURES.header?.(spot, record, undefined) ?? [];
  const [label] = !header && hasCaption(spot, record) ? (LOCAL_FEATURES.label?.(spot, record, undefined) ?? []) : [];
  return header ?? (label && /\p{L}{2}/u.test(label) && label !== "(edge)" ? label : undefined);
}

/** The caption that most of some spots have. */
export function commonCaption(cells: { spot: Spot; record: PageRecord }[]): string | undefined {
  const captions = spread(cells, 30).map(({ spot, record }) => captionOf(spot, record));
  const count = (caption: string | undefined): number => captions.filter((other) => other === caption).length;
  const usual = maxBy(new Set(captions), count);
  return count(usual) >= captions.length * 0.7 ? usual : undefined;
}

export function usualCaption(matches: Match[], index: number): string | undefined {
  return commonCaption(
    matches.flatMap(({ readings, record }) => {
      const reading = readings[index];
      return reading && !reading.context.attribute ? [{ spot: reading.spot, record }] : [];
    }),
  );
}

/** Names a spot by the tags and classes on the way down to it from its record. */
export const placeInRecord: (skeleton: Skeleton) => number = once(({ parent, tag, marks }) =>
  parent
    ? placeHash(
        `${tag}${withoutDigits(marks.filter((mark) => mark.startsWith(".")).join(""))}`,
        placeInRecord(parent) + 1,
      )
    : 0,
);
