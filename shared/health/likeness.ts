import { tokensOf } from "../rows/spelling.ts";
import { magnitudeOf, type Row, textOf } from "../values/value.ts";
import { columnsOf } from "../wrapper/columns.ts";
import { formOf } from "../wrapper/features.ts";
import type { PageRecord } from "../wrapper/spots.ts";
import { spread } from "../wrapper/vote.ts";
import type { Wrapper, WrapperField } from "../wrapper/wrapper.ts";

export function median(values: number[]): number | undefined {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** A link's host, first folder and number of folders. Links to rows of one list mostly agree in these. */
function linkTraits(link: string): string[] {
  const { host, pathname } = URL.canParse(link) ? new URL(link) : { host: "", pathname: link };
  const folders = pathname.split("/").filter(Boolean);
  return [`host ${host}`, `depth ${folders.length}`, `in ${folders.length > 1 ? folders[0]?.replace(/\d+/g, "") : ""}`];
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

/** From 0 to 1: how far some texts look like values that a field has had, without being any of them. */
export function fitsHistory(texts: string[], { name, type }: WrapperField, rows: Row[]): number {
  const known = spread(
    rows.filter((row) => row[name]),
    100,
  );
  if (!texts.length || !known.length) return 0;
  if (type === "money" || type === "number") {
    const size = (text: string): number => text.replace(/[.,]\d{1,2}(?!\d)/, "").replace(/\D/g, "").length;
    const usual = median(
      known.map((row) => String(Math.floor(Math.abs(magnitudeOf(row[name]) ?? 0))).length),
    ) as number;
    return Math.max(0, 1 - 0.3 * Math.abs((median(texts.map(size)) as number) - usual));
  }
  const olds = known.map((row) => textOf(row[name]));
  const traitsOf = type === "link" ? linkTraits : textTraits;
  const shares = (list: string[]): Map<string, number> => {
    const found = new Map<string, number>();
    for (const traits of list.map(traitsOf))
      for (const trait of traits) found.set(trait, (found.get(trait) ?? 0) + 1 / traits.length / list.length);
    return found;
  };
  const [before, now] = [shares(olds), shares(texts)];
  const alike = [...now].reduce((sum, [trait, share]) => sum + Math.min(share, before.get(trait) ?? 0), 0);
  const variety = (list: string[]): number => new Set(list).size / list.length;
  const words = new Set(olds.flatMap(tokensOf));
  const familiar = texts.filter((text) => tokensOf(text).some((token) => words.has(token))).length / texts.length;
  return 0.7 * alike + 0.2 * (1 - Math.abs(variety(olds) - variety(texts))) + 0.1 * familiar;
}

/** Whether a record has something that could be each of the values that nearly every row has had. */
export function couldBeRow(record: PageRecord, { fields }: Wrapper, rows: Row[]): boolean {
  const usual = fields.filter(({ name }) => rows.filter((row) => row[name]).length >= rows.length * 0.9);
  const textCount = usual.filter(({ type }) => type === "text").length;
  return usual.every((field) => {
    const sources = field.type === "link" ? ["href", "src"] : [undefined];
    const cells = sources
      .flatMap((attribute) => columnsOf([record], field.type, attribute))
      .flatMap(({ cells }) => [...cells.values()]);
    if (field.type === "text") return cells.length >= textCount;
    if (field.type === "number") return /\d/.test(record.page.text.slice(record.root.start, record.root.end));
    if (field.type === "money") {
      const hadCurrency = rows.some((row) => /[^\d\s.,]/.test(textOf(row[field.name])));
      return cells.some(
        ({ bare, spot: { node }, start, end }) =>
          (!bare || !hadCurrency) && node.end - node.start - (end - start) <= 12,
      );
    }
    const known = new Set(spread(rows, 100).map((row) => linkTraits(textOf(row[field.name])).join()));
    return cells.some(
      ({ text }) => known.has(linkTraits(text).join()) || known.size > 0.5 * Math.min(rows.length, 100),
    );
  });
}
