import { mainLinksOf } from "../../../html/main-link.ts";
import type { Page } from "../../../html/page.ts";
import { fieldFor } from "../../../values/roles.ts";
import { textOf } from "../../../values/value.ts";
import type { Wrapper } from "../wrapper/wrapper.ts";
import type { Extraction } from "./extract.ts";

/** The address of each row's own page, whether or not it is a column. */
export function linksOfRows(page: Page, { fields }: Wrapper, { rows, matches }: Extraction): (string | undefined)[] {
  const title = fields.findIndex(({ name }) => name === fieldFor("title", fields)?.name);
  const links = fields.filter(({ type }) => type === "link");
  const records = matches.map(({ record, readings }, at) => ({
    root: record.root,
    title: readings[title]?.spot.node,
    columns: links.map(({ name }) => textOf(rows[at]?.[name])),
  }));
  return mainLinksOf(page, records);
}
