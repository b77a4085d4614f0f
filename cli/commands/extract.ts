import type { RawPage, Row } from "../../shared/app/basics.ts";
import { checkedRows, type Wrapper } from "../../shared/app/pages.ts";
import type { FormatOptions } from "../input/options.ts";
import { fromEachPage, type PageOptions, withPages } from "../input/pages.ts";
import { readWrapper } from "../input/wrapper-file.ts";
import { printRecords, rowColumns } from "../print/records.ts";
import { say } from "../print/terminal.ts";

export async function extract(file: string, sources: string[], options: FormatOptions & PageOptions): Promise<void> {
  const wrapper = await readWrapper(file, "The wrapper comes first: wrapwatch extract WRAPPER PAGE.");
  await withPages(options, (open) =>
    printRecords(
      fromEachPage(sources, open, (page, source) => rowsOf(wrapper, page, source)),
      options.format,
      rowColumns(wrapper.fields, sources.length > 1),
    ),
  );
}

function* rowsOf(wrapper: Wrapper, page: RawPage, source: string): Iterable<Row> {
  const { rows, warnings, fault } = checkedRows(wrapper, page, source);
  yield* rows;
  warnings.forEach(say);
  if (fault) throw fault;
}
