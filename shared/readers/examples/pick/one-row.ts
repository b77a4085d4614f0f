import type { Page } from "../../../html/page.ts";
import { induce } from "../generalise/learn.ts";
import type { Occurrence } from "../locate/locate.ts";
import { isDetail, type Wrapper } from "../wrapper/wrapper.ts";
import type { Meant } from "./pointing.ts";
import { pickedRows } from "./preview.ts";
import { holds, isAt } from "./teach-column.ts";

/** By column, the values that were clicked since a list was begun from nothing. */
export type Clicks = Record<string, Occurrence>;

/** The list cut anew, if a value that no row holds, or that another column has taken, shows that it was cut wrongly. */
export function regrouped(
  wrapper: Wrapper,
  page: Page,
  clicks: Clicks | undefined,
  name: string,
  { occurrence }: Meant,
): Wrapper | undefined {
  if (!clicks || isDetail(wrapper)) return undefined;
  const match = pickedRows(wrapper, page).matches.find((one) => holds(one, occurrence));
  const isTaken = wrapper.fields.some((field, at) => field.name !== name && isAt(match?.readings[at], occurrence));
  return !match || isTaken ? fromOneRow(wrapper, page, { ...clicks, [name]: occurrence }) : undefined;
}

/**
 * Where a row has no element of its own and its values look alike, one click takes each of them for a row. Clicks on
 * several values of one row show where it ends, so the list is learned anew from those.
 */
function fromOneRow(wrapper: Wrapper, page: Page, clicks: Clicks): Wrapper | undefined {
  const fields = wrapper.fields.map((field) => ({ ...field, optional: !clicks[field.name] }));
  const taught = fields.filter(({ optional }) => !optional);
  const values = taught.map(({ name }) => [clicks[name] as Occurrence]);
  if (new Set(values.flat().map(({ node }) => node)).size < 2) return undefined;
  const untaught = Object.fromEntries(fields.map(({ name }) => [name, []]));
  const patterns = induce([{ page, values }], taught, [page], "listing").map((pattern) => ({
    ...pattern,
    values: { ...untaught, ...pattern.values },
  }));
  const learned = { ...wrapper, fields, patterns };
  const { matches } = pickedRows(learned, page);
  const hasAll = matches.some(({ readings }) =>
    fields.every(({ name, optional }, at) => optional || isAt(readings[at], clicks[name] as Occurrence)),
  );
  return hasAll && matches.length > 1 ? learned : undefined;
}
