import { InputError } from "../../../errors.ts";
import type { Page } from "../../../html/page.ts";
import { spread } from "../../../lists.ts";
import { type Teaching, WRAPPER_FORMAT } from "../../../model/reader.ts";
import { textOf } from "../../../values/value.ts";
import type { PageRecord } from "../contexts/spots.ts";
import { induce, learnWrapper } from "../generalise/learn.ts";
import type { Instance } from "../locate/place.ts";
import { extractRows } from "../match/extract.ts";
import type { Wrapper } from "../wrapper/wrapper.ts";
import { type Column, occurrenceOf } from "./columns.ts";
import { areProductPages, pricedLines, productOn } from "./guess-examples.ts";
import { repeatsOn } from "./main-list.ts";
import { proposeColumns } from "./propose-columns.ts";

const EXAMPLES = 10;

/** With no examples: finds the main list of the first page, and proposes its columns. */
export function suggestWrapper(pages: Page[], kind: Teaching["kind"]): Wrapper {
  const page = pages[0] as Page;
  const product = kind === "detail" || (kind !== "listing" && areProductPages(pages)) ? productOn(page) : undefined;
  if (product) return learnWrapper(pages, [product], { kind: "detail" });
  const lines = kind === "detail" ? [] : pricedLines(page);
  const repeats = kind === "detail" ? [] : repeatsOn(page);
  if (lines.length > Math.max(2, repeats[0]?.roots.length ?? 0))
    return learnWrapper([page], spread(lines, 3), { kind: "listing" });
  for (const { records } of repeats.slice(0, 3)) {
    const wrapper = wrapperFor(page, records, proposeColumns(records));
    const { rows } = wrapper ? extractRows(wrapper, page) : { rows: [] };
    if (!wrapper || rows.length < 2) continue;
    const examples = spread(rows, 3).map((row) =>
      Object.fromEntries(wrapper.fields.map(({ name }) => [name, textOf(row[name])])),
    );
    return { ...wrapper, examples };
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
    optional: cells.size < records.length * 0.7,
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
    patterns: induce(instances, fields, [page], "listing"),
    examples: [],
    notRows: [],
  };
}
