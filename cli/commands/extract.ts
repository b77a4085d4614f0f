import { counted, type RawPage, type Row } from "../../shared/app/basics.ts";
import { PageError } from "../../shared/app/errors.ts";
import { extractPage, refuseWalls, type Wrapper } from "../../shared/app/pages.ts";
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
  const { rows, leftOut, doubts } = extractPage(wrapper, page);
  if (!rows.length) refuseWalls([page], `${source}: `);
  if (!rows.length) throw new PageError(`${source}: the wrapper finds no rows. If the page has some, learn it again.`);
  for (const row of rows) yield { ...row, _page: source };
  if (leftOut) say(`${source}: left out ${counted(leftOut, "record")} that fit no pattern.`);
  if (doubts.length) say(`${source}: ${counted(doubts.length, "price")} in doubt, such as where ${doubts[0]}.`);
  const empty = wrapper.fields.find(
    ({ name, optional }) => !optional && rows.length > 2 && rows.every((row) => !row[name]),
  );
  if (empty)
    throw new PageError(
      `${source}: "${empty.name}" is empty in every row. If the page shows it, learn the page again.`,
    );
}
