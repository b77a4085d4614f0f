import { spread } from "../../../lists.ts";
import type { Explanation, RowNote } from "../../../model/reading.ts";
import { statedTerms } from "../../../model/terms.ts";
import { captionedText } from "../../../prices/clues.ts";
import { explainedAmount } from "../../../prices/explain.ts";
import { type Reason, reason } from "../../../reasons.ts";
import { quoted } from "../../../text.ts";
import { titleOfRow } from "../../../values/roles.ts";
import { magnitudeOf, type Row, textOf } from "../../../values/value.ts";
import { type Extraction, refreshPrices } from "../match/extract.ts";
import type { Match } from "../match/match-page.ts";
import { correctReadings, type PriceRead, resolvedAgain, saysSoldOutIn } from "../match/prices.ts";
import { isDetail, type Wrapper } from "../wrapper/wrapper.ts";
import { amountAt, placeInRecord, roleKey, SAMPLE } from "./memory.ts";
import type { Known, View } from "./view.ts";

// Every amount at a row's price is accounted for, in the light of what was known of that row.

/** Resolves again the areas of several amounts, with each row's known price and the words that earlier checks have met. */
export function reconsiderPrices(view: View, known: Known): void {
  const { wrapper, matches, meanings, pairing } = view;
  let hasMoved = false;
  for (const [index, { name }] of wrapper.fields.entries()) {
    const meaning = meanings[index];
    // Words that stand at a price which has not changed are a price's words.
    const steady = spread(view.survivors, SAMPLE).flatMap(({ old, row, match }) => {
      const words = magnitudeOf(old[name]) === magnitudeOf(row[name]) && amountAt(match, index)?.unknown;
      return words ? [[words, true]] : [];
    });
    const captions = { ...Object.fromEntries(steady), ...known.memory.fields[name]?.words, ...meaning?.captions };
    for (const [at, match] of matches.entries()) {
      const read = match.prices?.[index];
      if (!match.prices || !read || read.amounts.length < 2) continue;
      const evidence = {
        terms: meaning?.terms,
        captions,
        known: magnitudeOf(known.rows[pairing[at] as number]?.[name]),
      };
      match.prices[index] = resolvedAgain(read, evidence);
      if (match.prices[index].price?.size === read.price?.size) continue;
      correctReadings(wrapper, match, index, meanings);
      hasMoved = true;
    }
  }
  if (hasMoved) refreshPrices(view, wrapper, view.page);
}

/** Shops write 0 for what they cannot sell. To a watch that would be the deepest drop of all. */
export function dropZeroPrices({ wrapper, rows, matches }: Extraction & { wrapper: Wrapper }): void {
  for (const [index, { name, type }] of wrapper.fields.entries())
    for (const [at, row] of type === "money" ? rows.entries() : []) {
      const match = matches[at] as Match;
      if (magnitudeOf(row[name]) === 0 && /\d/.test(textOf(row[name])) && saysSoldOutIn(match))
        [row[name], match.readings[index]] = [null, null];
    }
}

/** A row that is new may well be a used one, or for members. */
const NEVER_A_PRICE = ["saving", "instalment", "delivery", "extra"];

/** Where a page's price has gone, another amount that was always there may fit its pattern. */
function isOthersPlace({ readings }: Match, index: number, own: number, { memory }: Known): boolean {
  const skeleton = readings[index]?.spot.skeleton;
  return !!skeleton && placeInRecord(skeleton) !== own && memory.places.includes(placeInRecord(skeleton));
}

function doubtOn(view: View, known: Known, at: number, index: number): Reason | undefined {
  const [match, { name }] = [view.matches[at] as Match, view.wrapper.fields[index] as { name: string }];
  const [read, amount] = [match.prices?.[index], amountAt(match, index)];
  const isPrice = view.meanings[index]?.role === "price";
  const old = known.rows[view.pairing[at] as number];
  if (isPrice && isDetail(view.wrapper) && old?.[name] && !match.readings[index] && !saysSoldOutIn(match))
    return reason("no-price", "The page shows no price, and does not say that the product is sold out.");
  if (!read || !amount) return undefined;
  if (read.doubt && isPrice) return reason("amount-not-understood", `${read.doubt}.`);
  const { words, place } = known.memory.fields[name] ?? {};
  const isChanged = !!old?.[name] && magnitudeOf(old[name]) !== amount.size;
  if (isChanged && place && isOthersPlace(match, index, place, known) && !read.former)
    return reason(
      "price-misplaced",
      `"${name}" is read from ${quoted(captionedText(amount))}, where other text stood.`,
    );
  if (amount.size === read.price?.size || !words || words[roleKey(amount.role)]) return undefined;
  const isAsBefore = magnitudeOf(old?.[name]) === amount.size && (isPrice || amount.role !== "former");
  if (isAsBefore || (!old && !NEVER_A_PRICE.includes(amount.role))) return undefined;
  return reason(
    "price-aside",
    `"${name}" is read from ${quoted(captionedText(amount))}, which is not the plain price.`,
  );
}

/** `known` is absent where nothing is to be doubted. */
export function priceNotesOn(view: View, known: Known | undefined): RowNote[] {
  return view.matches.map((match, at) => {
    const note: RowNote = {};
    for (const [index, { name }] of match.prices ? view.wrapper.fields.entries() : []) {
      const [terms, why] = [statedTerms(amountAt(match, index)?.terms), known && doubtOn(view, known, at, index)];
      if (terms) note.terms = { ...note.terms, [name]: terms };
      if (why) note.unsure = { ...note.unsure, [name]: why };
    }
    return note;
  });
}

const MOST_EXPLAINED = 60;

/** The rows that had something to decide come first. */
export function explainedPrices({ rows, matches, wrapper, meanings }: View, only?: number): Explanation {
  const areas = matches.flatMap(({ prices = [] }, at) =>
    prices.flatMap((read) => (read && at === (only ?? at) ? { read, row: titleOfRow(rows[at] as Row) } : [])),
  );
  const weightOf = ({ doubt, amounts }: PriceRead): number =>
    doubt ? 2 : Number(amounts.length > 1 || amounts[0]?.role !== "price");
  const listed = areas.toSorted((a, b) => weightOf(b.read) - weightOf(a.read)).slice(0, MOST_EXPLAINED);
  const roles = { price: "is the price among the amounts at its place", former: "is the former price beside that" };
  const places = matches[only ?? -1]?.readings.flatMap((one, index) =>
    one && !one.context.attribute ? [[wrapper.fields[index]?.name, { start: one.start, end: one.end }]] : [],
  );
  return {
    places: places && Object.fromEntries(places),
    sources: [{ source: "wrapper", says: `${rows.length} rows` }],
    amounts: listed.flatMap(({ read, row }) => read.amounts.map((amount) => ({ row, ...explainedAmount(amount) }))),
    rules: [
      ...wrapper.fields.flatMap(({ name, type }, index) =>
        type === "money"
          ? `"${name}" ${meanings[index] ? roles[meanings[index].role] : "is read just where it was taught"}.`
          : [],
      ),
      ...listed.flatMap(({ read, row }) => (read.doubt ? `In doubt, in ${quoted(row)}: ${read.doubt}.` : [])),
    ],
  };
}
