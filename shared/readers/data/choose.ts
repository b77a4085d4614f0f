// A page is read as HTML where its list is there, and through its data where only that is whole.

import { formatOf } from "../../data/format.ts";
import { unlessRefused } from "../../errors.ts";
import { pageOf } from "../../html/encode.ts";
import { type Page, type PageNode, TEXT } from "../../html/page.ts";
import { Zone, zonesAt } from "../../html/regions/zones.ts";
import { shareOf, sumBy } from "../../lists.ts";
import type { RawPage, Teaching } from "../../model/reader.ts";
import { spellingOf } from "../../rows/spelling.ts";
import { foldText } from "../../values/text.ts";
import { agreesWith } from "../../values/typed.ts";
import { type Example, isMoney, magnitudeOf, type Row } from "../../values/value.ts";
import { wrapperFrom } from "../examples/learn.ts";
import { extractRows } from "../examples/match/extract.ts";
import { documentOf, extractData } from "./extract.ts";
import { isAside, isFrame } from "./names.ts";
import type { DataWrapper } from "./wrapper.ts";

/** The data must have this many times the rows that the page shows. */
const MORE = 1.3;
/** A page with less text than this, its frame apart, is a shell that its scripts fill. */
const SHELL_TEXT = 3000;
const LEAST_ROWS = 3;
/** A list with no more fields than this may be a menu: a name, a link and a picture. */
const MENU_FIELDS = 3;

export function suitsData(pages: RawPage[], teaching: Teaching, learn: () => DataWrapper): boolean {
  const [first] = pages;
  if (!first || teaching.kind === "text" || teaching.select) return false;
  if (formatOf(first) !== "html") return formatOf(first) !== "text";
  const { examples = [] } = teaching;
  const page = pageOf(first);
  const wrapper = mayBeInData(page, examples) ? unlessRefused(learn) : undefined;
  if (!wrapper) return false;
  const own = unlessRefused(() => wrapperFrom(pages.map(pageOf), teaching));
  if (examples.length && !own) return true;
  const shown = own ? extractRows(own, page).rows : [];
  const found = extractData(wrapper, documentOf(first)).rows;
  const rows = found.map(({ row }) => row);
  // The sizes of a product that is shown are no further products.
  const { size: count } = new Set(
    found.map(({ item, pattern }) => (Object.values(pattern.values)[0]?.[0]?.up ? item.parent : item)),
  );
  const hasMore = count >= MORE * shown.length;
  if (examples.length)
    return shown.length > 1 && hasMore && areAlike(shown, rows, wrapper) && keepsBlanks(rows, wrapper);
  const hasPrices = isPriced(rows) && !isPriced(shown);
  if (shown.length > 1 && areAmong(shown, rows)) return hasMore || (hasPrices && count >= shown.length);
  if (rows.length < LEAST_ROWS || !rows.some(({ name }) => name)) return false;
  if (wrapper.patterns.some(({ list }) => isFrame(list) || isAside(list))) return false;
  const isFuller = !own || (hasMore && !isPriced(shown) && own.fields.length <= MENU_FIELDS);
  return (!own && hasPrices) || (isShell(page) && (hasPrices || (isFuller && wrapper.fields.length > 1)));
}

const isPriced = (rows: Row[]): boolean => shareOf(rows, (row) => Object.values(row).some(isMoney)) > 0.5;

function isShell(page: Page): boolean {
  const isContent = ({ tag, order }: PageNode): boolean => tag === TEXT && !(zonesAt(page, { order }) & ~Zone.link);
  return sumBy(page.nodes.filter(isContent), ({ start, end }) => end - start) < SHELL_TEXT;
}

/** Data may have a value that the page withholds. Whoever left it blank in an example means the page. */
const keepsBlanks = (rows: Row[], { examples, fields }: DataWrapper): boolean =>
  examples.every((example) =>
    rows.some((row) => agreesWith(row, example, fields) && fields.every(({ name }) => example[name] || !row[name])),
  );

/** Parsing scripts is slow, and most have none of the examples. */
function mayBeInData({ scripts, linkedData, html, text }: Page, examples: Example[]): boolean {
  const bodies = [...scripts.map(({ body }) => body), ...linkedData];
  if (!examples.length) return bodies.length > 0 || html.includes("&quot;");
  return examples.every((example) => {
    const words = Object.values(example).flatMap((value) => value.match(/[a-z]{4,}|\d{3,}/i) ?? []);
    const isIn = (body: string): boolean => words.some((word) => body.includes(word));
    return !words.length || bodies.some(isIn) || !words.every((word) => text.includes(word));
  });
}

function areAlike(shown: Row[], rows: Row[], { fields }: DataWrapper): boolean {
  const printOf = (row: Row): string => String(fields.map(({ name, type }) => spellingOf(row[name], type)));
  const prints = new Set(rows.map(printOf));
  return shareOf(shown, (row) => prints.has(printOf(row))) >= 0.8;
}

/** Whether the data has the rows that are shown, at their prices. */
function areAmong(shown: Row[], rows: Row[]): boolean {
  const byText = new Map(rows.flatMap((row) => textsOf(row).map((text) => [text, row])));
  const amountsOf = (row: Row): (number | undefined)[] => Object.values(row).filter(isMoney).map(magnitudeOf);
  const isThere = (row: Row): boolean =>
    textsOf(row).some((text) => {
      const [other, [price]] = [byText.get(text), amountsOf(row)];
      return other && (price === undefined || amountsOf(other).includes(price));
    });
  return shareOf(shown, isThere) >= 0.8;
}

/** After a slug, a link's query only chooses a variant. */
const SLUG_AND_QUERY = /^(https?:[^?]*\/[^/?-]+-[^/?]+)\?.*/;

const textsOf = (row: Row): string[] =>
  Object.values(row).flatMap((value) =>
    typeof value === "string" && value.length > 3 ? foldText(value.replace(SLUG_AND_QUERY, "$1")) : [],
  );
