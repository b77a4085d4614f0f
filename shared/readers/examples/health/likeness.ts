import { median, once, spread, sumBy } from "../../../lists.ts";
import type { WrapperField } from "../../../model/reader.ts";
import { tokensOf } from "../../../rows/spelling.ts";
import { type FieldType, magnitudeOf, type Row, textOf } from "../../../values/value.ts";
import { formOf } from "../contexts/features.ts";
import type { PageRecord } from "../contexts/spots.ts";
import { type Cell, columnsOf } from "../suggest/columns.ts";
import { amountOf, isNamedOtherwise, standsAlone } from "../suggest/sales.ts";
import type { Wrapper } from "../wrapper/wrapper.ts";
import type { Known } from "./view.ts";

/** A link's host, first folder and number of folders. Links to rows of one list mostly agree in these. */
function linkTraits(link: string): string[] {
  const { host, pathname, search } = URL.canParse(link) ? new URL(link) : { host: "", pathname: link, search: "" };
  const folders = pathname.split("/").filter(Boolean);
  return [
    `host ${host}`,
    `depth ${folders.length}${search ? "?" : ""}`,
    `in ${folders.length > 1 ? folders[0]?.replace(/\d+/g, "") : ""}`,
  ];
}

function textTraits(text: string): string[] {
  const signs = [...new Set(text.replace(/[\p{L}\p{M}\d\s]/gu, ""))].sort().join("").slice(0, 3);
  const make = text
    .replace(/\p{Lu}/gu, "A")
    .replace(/[\p{Ll}\p{Lo}]/gu, "a")
    .replace(/\d/g, "9")
    .replace(/(.)\1+/g, "$1")
    .slice(0, 3);
  return [`form ${formOf(text)}`, `signs ${signs}`, `make ${make}`, `size ${Math.round(Math.log2(text.length))}`];
}

interface Profile {
  /** The share of the values that have each trait, scaled so that all sum to 1. */
  traits: Map<string, number>;
  variety: number;
}

function profileOf(texts: string[], type: FieldType): Profile {
  const traits = new Map<string, number>();
  for (const own of texts.map(type === "link" ? linkTraits : textTraits)) {
    for (const trait of own) traits.set(trait, (traits.get(trait) ?? 0) + 1 / own.length / texts.length);
  }
  return { traits, variety: new Set(texts).size / texts.length };
}

const historyOf = once((rows: Row[]) =>
  once(({ name, type }: WrapperField) => {
    const values = spread(
      rows.flatMap((row) => row[name] ?? []),
      100,
    );
    const texts = values.map(textOf);
    const digits = median(values.map((value) => String(Math.floor(Math.abs(magnitudeOf(value) ?? 0))).length));
    return { ...profileOf(texts, type), digits, words: new Set(texts.flatMap(tokensOf)) };
  }),
);

/** From 0 to 1: how far some texts look like values that a field has had, without being any of them. */
export function fitsHistory(texts: string[], field: WrapperField, rows: Row[]): number {
  const before = historyOf(rows)(field);
  if (!texts.length || before.digits === undefined) return 0;
  if (field.type === "money" || field.type === "number") {
    const digits = texts.map((text) => text.replace(/[.,\s]\d{1,2}(?!\d)/, "").replace(/\D/g, "").length);
    return Math.max(0, 1 - 0.3 * Math.abs((median(digits) as number) - before.digits));
  }
  const now = profileOf(texts, field.type);
  const alike = sumBy([...now.traits], ([trait, share]) => Math.min(share, before.traits.get(trait) ?? 0));
  const familiar =
    texts.filter((text) => tokensOf(text).some((token) => before.words.has(token))).length / texts.length;
  return 0.7 * alike + 0.2 * (1 - Math.abs(before.variety - now.variety)) + 0.1 * familiar;
}

/** Whether a record is of a row's size, and has something that could be each value that nearly every row has had. */
export function couldBeRow(record: PageRecord, { fields }: Wrapper, { rows, memory }: Known): boolean {
  if (record.root.end - record.root.start > 3 * memory.recordLength + 100) return false;
  const sample = spread(rows, 100);
  const usual = fields.filter(({ name }) => sample.filter((row) => row[name]).length >= sample.length * 0.9);
  const cellsOf = (type: FieldType, attribute?: string): Cell[] =>
    columnsOf([record], type, attribute).flatMap(({ cells }) => [...cells.values()]);
  const { text } = record.page;
  return usual.every((field) => {
    const olds = sample.flatMap((row) => row[field.name] ?? []);
    if (field.type === "number") return /\d/.test(text.slice(record.root.start, record.root.end));
    if (field.type === "text") {
      const hasFigures = olds.every((old) => /\d/.test(textOf(old)));
      const pieces = record.spots.filter(({ holdsText }) => holdsText).length;
      return (
        pieces >= Math.min(2, usual.filter(({ type }) => type !== "link").length) &&
        cellsOf("text").some((cell) => (hasFigures ? /\d/ : /\p{L}/u).test(cell.text))
      );
    }
    if (field.type === "money") {
      const hadCurrency = olds.some((old) => /[^\d\s.,]/.test(textOf(old)));
      const amounts = olds.map((old) => magnitudeOf(old) ?? 0);
      const isNear = (cell: Cell): boolean =>
        amountOf(cell) >= Math.min(...amounts) / 20 && amountOf(cell) <= Math.max(...amounts) * 20;
      const prices = cellsOf("money").filter(
        (cell) => (!cell.bare || !hadCurrency) && standsAlone(cell) && isNear(cell) && !isNamedOtherwise(cell),
      );
      // With many prices it is a box of several things.
      return prices.length > 0 && new Set(prices.filter(({ spot }) => !spot.skeleton.former).map(amountOf)).size <= 3;
    }
    const known = new Set(olds.map((old) => linkTraits(textOf(old)).join()));
    return [...cellsOf("link", "href"), ...cellsOf("link", "src")].some(
      (cell) => known.has(linkTraits(cell.text).join()) || known.size > 0.5 * olds.length,
    );
  });
}
