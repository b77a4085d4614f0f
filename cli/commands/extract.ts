import { InputError, PageError } from "../../shared/errors.ts";
import type { Page } from "../../shared/html/page.ts";
import { extractRows } from "../../shared/readers/examples/match/extract.ts";
import type { Wrapper } from "../../shared/readers/examples/wrapper/wrapper.ts";
import { parseWrapper } from "../../shared/readers/examples/wrapper/wrapper-file.ts";
import { counted } from "../../shared/text.ts";
import type { Row } from "../../shared/values/value.ts";
import { readInput } from "../files.ts";
import type { FormatOptions } from "../options.ts";
import { fromEachPage, type PageOptions, withPages } from "../pages.ts";
import { printRecords, rowColumns } from "../print/records.ts";
import { say } from "../print/terminal.ts";

export async function extract(file: string, sources: string[], options: FormatOptions & PageOptions): Promise<void> {
  const wrapper = await readWrapper(file);
  await withPages(options, (open) =>
    printRecords(
      fromEachPage(sources, open, (page, source) => rowsOf(wrapper, page, source)),
      options.format,
      rowColumns(wrapper.fields, sources.length > 1),
    ),
  );
}

async function readWrapper(file: string): Promise<Wrapper> {
  const { decodeBuffer } = await import("encoding-sniffer");
  const text = decodeBuffer(await readInput(file), { defaultEncoding: "utf-8", maxBytes: 3 });
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw new InputError(
      `${file} is not a wrapper, since it is not JSON. The wrapper comes first: wrapwatch extract WRAPPER PAGE.`,
    );
  }
  return parseWrapper(json, file);
}

function* rowsOf(wrapper: Wrapper, page: Page, source: string): Iterable<Row> {
  const { rows, leftOut } = extractRows(wrapper, page);
  if (!rows.length) throw new PageError(`${source}: the wrapper finds no rows. If the page has some, learn it again.`);
  for (const row of rows) yield { ...row, _page: source };
  if (leftOut.length) say(`${source}: left out ${counted(leftOut.length, "record")} that fit no pattern.`);
  const empty = wrapper.fields.find(
    ({ name, optional }) => !optional && rows.length > 2 && rows.every((row) => !row[name]),
  );
  if (empty)
    throw new PageError(
      `${source}: "${empty.name}" is empty in every row. If the page shows it, learn the page again.`,
    );
}
