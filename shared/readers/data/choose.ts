// A page is read as HTML where its list is there, and through its data where only that is whole.

import { formatOf } from "../../data/format.ts";
import { unlessRefused } from "../../errors.ts";
import { pageOf } from "../../html/encode.ts";
import type { Page } from "../../html/page.ts";
import { shareOf } from "../../lists.ts";
import type { RawPage, Teaching } from "../../model/reader.ts";
import { spellingOf } from "../../rows/spelling.ts";
import { foldText } from "../../values/text.ts";
import { type Example, isMoney, magnitudeOf, type Row } from "../../values/value.ts";
import { wrapperFrom } from "../examples/learn.ts";
import { extractRows } from "../examples/match/extract.ts";
import { documentOf, extractData } from "./extract.ts";
import type { DataWrapper } from "./wrapper.ts";

/** The data must have this many times the rows that the page shows. */
const MORE = 1.3;
/** A page with less text than this is a shell that its scripts fill. */
const SHELL_TEXT = 3000;
const LEAST_ROWS = 3;

export function suitsData(pages: RawPage[], teaching: Teaching, learn: () => DataWrapper): boolean {
  const [first] = pages;
  if (!first || teaching.kind === "text" || teaching.select) return false;
  if (formatOf(first) !== "html") return formatOf(first) !== "text";
  const { examples = [] } = teaching;
  const wrapper = mayBeInData(pageOf(first), examples) ? unlessRefused(learn) : undefined;
  if (!wrapper) return false;
  const found = extractData(wrapper, documentOf(first)).rows;
  const rows = found.map(({ row }) => row);
  // The sizes of a product that is shown are no further products.
  const count = new Set(
    found.map(({ item, pattern }) => (Object.values(pattern.values)[0]?.[0]?.up ? item.parent : item)),
  ).size;
  const own = unlessRefused(() => wrapperFrom(pages.map(pageOf), teaching));
  const shown = own ? extractRows(own, pageOf(first)).rows : [];
  if (
    shown.length > 1 &&
    count >= MORE * shown.length &&
    (examples.length ? areAlike(shown, rows, wrapper) : areAmong(shown, rows))
  )
    return true;
  if (examples.length) return !own;
  const isShell = pageOf(first).text.length < SHELL_TEXT;
  const isPriced = (some: Row[]): boolean => shareOf(some, (row) => Object.values(row).some(isMoney)) > 0.5;
  if (rows.length < LEAST_ROWS || !rows.some(({ name }) => name)) return false;
  return own ? isShell && isPriced(rows) && !isPriced(shown) : isShell || isPriced(rows);
}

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

const textsOf = (row: Row): string[] =>
  Object.values(row).flatMap((value) => (typeof value === "string" && value.length > 3 ? foldText(value) : []));
