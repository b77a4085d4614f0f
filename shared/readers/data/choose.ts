// A page is read as HTML where its list is there, and through its data where only that is whole.

import { formatOf } from "../../data/format.ts";
import { unlessRefused } from "../../errors.ts";
import { pageOf } from "../../html/encode.ts";
import type { Page } from "../../html/page.ts";
import { shareOf } from "../../lists.ts";
import type { RawPage, Teaching } from "../../model/reader.ts";
import { foldText } from "../../values/text.ts";
import { type Example, isMoney, type Row } from "../../values/value.ts";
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
  const rows = extractData(wrapper, documentOf(first)).rows.map(({ row }) => row);
  const own = unlessRefused(() => wrapperFrom(pages.map(pageOf), teaching));
  const shown = own ? extractRows(own, pageOf(first)).rows : [];
  if (shown.length > 1 && rows.length >= MORE * shown.length && areAmong(shown, rows)) return true;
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

function areAmong(shown: Row[], rows: Row[]): boolean {
  const textsOf = (row: Row): string[] =>
    Object.values(row).flatMap((value) => (typeof value === "string" && value.length > 3 ? foldText(value) : []));
  const places = new Map(rows.flatMap((row, at) => textsOf(row).map((text) => [text, at])));
  const found = new Set(
    shown.flatMap((row) =>
      textsOf(row)
        .flatMap((text) => places.get(text) ?? [])
        .slice(0, 1),
    ),
  );
  return found.size >= 0.8 * shown.length;
}
