import { hintsOf } from "../../../html/head.ts";
import { nodeCovering, type Page, shownText, textIndexAt } from "../../../html/page.ts";
import { shareOf, spread } from "../../../lists.ts";
import type { PriceMeaning, WrapperField } from "../../../model/reader.ts";
import type { PageAmount } from "../../../prices/amount.ts";
import { areaOf, groupsOf, type PriceArea } from "../../../prices/areas.ts";
import { captionsIn, type Evidence, type Resolution, type Resolved, resolve } from "../../../prices/resolve.ts";
import type { Span } from "../../../text.ts";
import { readAmounts } from "../../../values/amounts.ts";
import { readMoneyColumn } from "../../../values/money.ts";
import { isSoldOut, stockIn } from "../../../values/stock.ts";
import { FITS } from "../contexts/scorer.ts";
import type { PageRecord, Spot } from "../contexts/spots.ts";
import { contextsOf, isFormerPrice, type Wrapper } from "../wrapper/wrapper.ts";
import type { Match } from "./match-page.ts";
import type { FieldValue } from "./match-record.ts";

// A pattern finds where a row's price stands. The resolver says which of the amounts there it is.

/** A money field's area in one record. */
export interface PriceRead extends PriceArea, Resolution {
  /** The amount that the pattern read, if it read one. */
  read: Resolved | undefined;
  /** Where the pattern of the former price fits. */
  formerAt: number | undefined;
  /** Whether each place holds the price in the page's other rows. */
  usual?: Record<string, boolean> | undefined;
}

/** The amounts of a record by the index of their field. */
export type PriceReads = (PriceRead | undefined)[];

const REACH = 160;
const LONGEST_RECORD = 1000;

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

interface Found {
  within: Span;
  taken: Span[];
  amounts: Omit<PageAmount, "money" | "size">[];
}

/** The amounts of a record around `anchor`, but for those in the spans that other fields have `taken`. */
function amountsAround({ page, root }: PageRecord, anchor: Span | undefined, taken: Span[]): Found {
  const edge = (at: number): Span => page.texts[textIndexAt(page, at)] ?? root;
  const within = anchor
    ? {
        start: Math.max(root.start, Math.min(anchor.start, edge(anchor.start - REACH).start), anchor.start - 2 * REACH),
        end: Math.min(root.end, Math.max(anchor.end, edge(anchor.end + REACH).end), anchor.end + 2 * REACH),
      }
    : { start: root.start, end: root.end - root.start > LONGEST_RECORD ? root.start : root.end };
  const amounts = readAmounts(page.text.slice(within.start, within.end)).flatMap(({ start, end, symbol }) => {
    const span = { start: within.start + start, end: within.start + end };
    const isRead = !!anchor && overlaps(span, anchor);
    if (!isRead && (!symbol || taken.some((one) => overlaps(one, span)))) return [];
    return [{ start: span.start, end: span.end, node: nodeCovering(page, span), hasSymbol: !!symbol }];
  });
  return { within, taken, amounts };
}

/** The area of each record that holds its anchor. Without an anchor it is the first that shows a sale. */
export function pricesAt(
  places: { record: PageRecord; anchor: Span | undefined; taken: Span[]; former?: Span | undefined }[],
  evidence: Evidence = {},
): (PriceRead | undefined)[] {
  const page = places[0]?.record.page as Page;
  const found = places.map(({ record, anchor, taken }) => amountsAround(record, anchor, taken));
  const texts = found.flatMap(({ amounts }) => amounts.map(({ start, end }) => page.text.slice(start, end)));
  const moneys = texts.length ? readMoneyColumn(texts, hintsOf(page)).reverse() : [];
  const reads = found.map(({ within, taken, amounts: spans }, at) => {
    const anchor = places[at]?.anchor;
    const amounts = spans.flatMap(({ start, end, node, hasSymbol }) => {
      const money = moneys.pop();
      return money ? { start, end, node, hasSymbol, money, size: Number(money.amount) } : [];
    });
    for (const group of groupsOf(page, amounts, taken)) {
      const own = anchor && group.find((one) => overlaps(one, anchor));
      if (anchor && !own) continue;

      const { clues, text } = areaOf(page, group, amounts, within, taken);
      const read = resolvedAgain(
        {
          clues,
          text,
          read: own,
          formerAt: group.find((one) => places[at]?.former && overlaps(one, places[at].former))?.start,
        },
        evidence,
      );
      if (anchor || (read.price && (read.former || read.price.called?.as === "current"))) return read;
    }
    return undefined;
  });
  const usual = usualPlaces(reads);
  if (!usual) return reads;
  return reads.map((one) => one && (isAsRead(one) ? { ...one, usual } : resolvedAgain({ ...one, usual }, evidence)));
}

const isAsRead = ({ read, price }: PriceRead): boolean => read?.size === price?.size;

/** Where rows of several amounts have their price just where the pattern points, that is what those places mean. */
function usualPlaces(reads: (PriceRead | undefined)[]): PriceRead["usual"] {
  const several = reads.filter((one) => one?.read && one.price && one.amounts.length > 1) as PriceRead[];
  const agreeing = several.filter((one) => isAsRead(one) && !one.doubt);
  if (agreeing.length === several.length) return undefined;
  const captions = spread(agreeing, 20).reduce(
    (all, { amounts, price }) => captionsIn(amounts, price?.size as number, all),
    {},
  );
  return Object.fromEntries(Object.entries<boolean>(captions).filter(([name]) => name.startsWith("<")));
}

export function resolvedAgain(
  {
    clues,
    text,
    read,
    formerAt,
    usual,
  }: PriceArea & Pick<PriceRead, "formerAt" | "usual"> & { read: Span | undefined },
  evidence: Evidence,
): PriceRead {
  const resolution = resolve(clues, text, {
    ...evidence,
    captions: { ...usual, ...evidence.captions },
    read: read?.start,
    former: formerAt,
  });
  return {
    clues,
    text,
    formerAt,
    usual,
    ...resolution,
    read: resolution.amounts.find(({ start }) => start === read?.start),
  };
}

/** A wrapper of format 1 does not say. Its price is the price, unless most of what it reads has another role. */
function meaningOf(wrapper: Wrapper, field: WrapperField, reads: PriceReads): PriceMeaning | undefined {
  if (field.price || wrapper.format > 1) return field.price;
  if (isFormerPrice(wrapper, field)) return { role: "former" };
  const known = reads.filter((one) => one?.read);
  return shareOf(known, (one) => one?.read?.role === "price" || one?.read?.role === "former") > 0.5
    ? { role: "price" }
    : undefined;
}

const isShown = (reading: FieldValue | null | undefined): reading is FieldValue =>
  !!reading && !reading.context.attribute;

/** Gives each match the areas of its money fields, and corrects its readings by them. Returns each field's meaning. */
export function resolvePrices(wrapper: Wrapper, matches: Match[]): (PriceMeaning | undefined)[] {
  const { fields } = wrapper;
  const formers = fields.flatMap((field, index) =>
    field.type === "money" && isFormerPrice(wrapper, field) ? index : [],
  );
  const meanings = fields.map((field, index) => {
    if (field.type !== "money" || !matches.length || contextsOf(wrapper, field).every(({ attribute }) => attribute))
      return undefined;
    if (formers.includes(index) && (field.price || wrapper.format === 1)) return meaningOf(wrapper, field, []);
    const places = matches.map(({ record, readings }) => ({
      record,
      anchor: isShown(readings[index]) ? readings[index] : undefined,
      former: readings.find((one, at) => isShown(one) && formers.includes(at) && one.score >= FITS) ?? undefined,
      // A pattern may take a former price for a price, or the other way round.
      taken: readings.filter(
        (one, at): one is FieldValue =>
          isShown(one) &&
          at !== index &&
          (!formers.includes(at) || formers.includes(index)) &&
          !(readings[index] && overlaps(one, readings[index])),
      ),
    }));
    const reads = pricesAt(places, field.price);
    for (const [at, match] of matches.entries())
      match.prices = Object.assign(match.prices ?? [], { [index]: reads[at] });
    return meaningOf(wrapper, field, reads);
  });
  for (const match of matches) for (const index of fields.keys()) correctReadings(wrapper, match, index, meanings);
  return meanings;
}

/** Makes the field at `index`, and the field of its former price, read what the resolver found. */
export function correctReadings(
  wrapper: Wrapper,
  match: Match,
  index: number,
  meanings: (PriceMeaning | undefined)[],
): void {
  const { readings, record } = match;
  const read = match.prices?.[index];
  if (!read || meanings[index]?.role !== "price" || (readings[index] && !read.read)) return;
  const readingOf = (amount: Resolved, at: number): FieldValue | null => {
    const context =
      readings[at]?.context ??
      contextsOf(wrapper, wrapper.fields[at] as WrapperField).find(({ attribute }) => !attribute);
    const { start, end } = amount;
    const spot = record.spots.findLast(({ node }) => node.start <= start && end <= node.end) as Spot;
    return context
      ? { start, end, text: record.page.text.slice(start, end), spot, context, score: readings[at]?.score ?? 1 }
      : null;
  };
  const { price, former } = read;
  if (
    price &&
    price.size !==
      (readings[index] ? read.amounts.find((one) => overlaps(one, readings[index] as Span))?.size : undefined)
  )
    readings[index] = readingOf(price, index);

  const at = meanings.findIndex((one) => one?.role === "former");
  if (at < 0 || !price || meanings.findIndex((one) => one?.role === "price") !== index) return;
  const own = readings[at] && read.amounts.find((one) => overlaps(one, readings[at] as Span));
  if (
    own
      ? (own.role === "price" && own.start !== read.formerAt) || overlaps(own, readings[index] ?? price)
      : !readings[at]
  )
    readings[at] = former ? readingOf(former, at) : null;
}

/** A record that is a whole page is read from its first value on. */
export function saysSoldOutIn({ record: { page, root }, readings }: Match): boolean {
  const isLong = root.end - root.start > LONGEST_RECORD;
  const start = (isLong ? readings.find(isShown)?.start : undefined) ?? root.start;
  for (
    let at = textIndexAt(page, start);
    (page.texts[at]?.start ?? Infinity) < Math.min(root.end, start + LONGEST_RECORD);
    at++
  )
    if (isSoldOut(stockIn(shownText(page, page.texts[at] as Span), hintsOf(page).language)?.availability)) return true;
  return false;
}
