import { InputError } from "../../../errors.ts";
import type { Page } from "../../../html/page.ts";
import { spread } from "../../../lists.ts";
import { type Teaching, WRAPPER_FORMAT } from "../../../model/reader.ts";
import { textOf } from "../../../values/value.ts";
import type { PageRecord } from "../contexts/spots.ts";
import { induce, learnWrapper } from "../generalise/learn.ts";
import { withMeanings } from "../generalise/meanings.ts";
import type { Instance } from "../locate/place.ts";
import { extractRows } from "../match/extract.ts";
import type { Wrapper } from "../wrapper/wrapper.ts";
import { type Column, occurrenceOf } from "./columns.ts";
import { areProductPages, pricedLines, titleAndPriceOn } from "./guess-examples.ts";
import { repeatsOn } from "./main-list.ts";
import { proposeColumns } from "./propose-columns.ts";
import { ticks } from "./ticking.ts";

const EXAMPLES = 10;
/** Whoever gives only an address is after these. */
const WANTED = ["name", "price", "link"];

/** With no examples: finds the main list of the first page, and proposes its columns. */
export function suggestWrapper(pages: Page[], kind: Teaching["kind"]): Wrapper {
  const page = pages[0] as Page;
  const product =
    kind === "detail" || (kind !== "listing" && areProductPages(pages)) ? titleAndPriceOn(page) : undefined;
  if (product) return withMeanings(learnWrapper(pages, [product], { kind: "detail" }), pages);
  const lines = kind === "detail" ? [] : pricedLines(page);
  const repeats = kind === "detail" ? [] : repeatsOn(page);
  if (lines.length > Math.max(2, repeats[0]?.roots.length ?? 0))
    return withMeanings(learnWrapper([page], spread(lines, 3), { kind: "listing" }), [page]);
  for (const { records } of repeats.slice(0, 3)) {
    const proposed = wrapperFor(page, records, proposeColumns(records));
    const wrapper = proposed && withMeanings(proposed, [page]);
    const { rows } = wrapper ? extractRows(wrapper, page) : { rows: [] };
    if (!wrapper || rows.length < 2) continue;
    const examples = spread(rows, 3).map((row) =>
      Object.fromEntries(wrapper.fields.map(({ name }) => [name, textOf(row[name])])),
    );
    const fields = wrapper.fields.map((field) => ({
      ...field,
      ...(!WANTED.includes(field.name) && { suggested: true }),
      ...(ticks(
        rows.map((row) => row[field.name]),
        field,
        page,
      ) && { quiet: true }),
    }));
    return { ...wrapper, fields, examples };
  }
  throw new InputError(`No ${kind === "detail" ? "title with a price" : "list"} was found on the page.`, {
    remedy: { do: "give-example" },
  });
}

export function wrapperFor(page: Page, records: PageRecord[], named: Map<string, Column>): Wrapper | undefined {
  const columns = [...named.values()];
  if (!columns.length) return undefined;
  const fields = [...named].map(([name, { type, cells }]) => ({
    name,
    type,
    optional: cells.size < records.length * (named.has("price") && !WANTED.includes(name) ? 0.95 : 0.7),
  }));
  const full = records.filter(
    (record) => columns.filter(({ cells }) => cells.has(record)).length * 2 >= columns.length,
  );
  const examples = new Set([
    ...spread(full, EXAMPLES),
    ...columns.flatMap(({ cells }) => full.filter((record) => cells.has(record)).slice(0, 2)),
  ]);
  const instances = [...examples].map(
    (record): Instance => ({
      page,
      values: columns.map(({ cells, attribute }) => {
        const cell = cells.get(record);
        return cell && [occurrenceOf(cell, attribute)];
      }),
    }),
  );
  if (!instances.length) return undefined;
  return {
    format: WRAPPER_FORMAT,
    fields,
    // Nobody chose one section over the others.
    patterns: induce(instances, fields, [page], "listing").map(({ record, values }) => ({
      record: record && { ...record, section: undefined },
      values,
    })),
    examples: [],
    notRows: [],
  };
}
