import { InputError } from "../../../errors.ts";
import type { Page } from "../../../html/page.ts";
import { agreesWith } from "../../../values/typed.ts";
import type { Row } from "../../../values/value.ts";
import { namingOf } from "../../fields/picked.ts";
import { correct } from "../generalise/correct.ts";
import type { Wrapper } from "../wrapper/wrapper.ts";
import { pickedRows } from "./preview.ts";

export function withoutRow(wrapper: Wrapper, page: Page, index: number): Wrapper {
  const { rows } = pickedRows(wrapper, page);
  const row = rows[index];
  if (!row) throw new InputError(`There is no row ${index + 1}.`);
  return correct(wrapper, page, { examples: [], notRows: [namingOf(row, rows, wrapper)] }, []);
}

/** Records are struck out by their values. When a column changes, they are named anew, so that they stay out. */
export function keepingStruck(before: Wrapper, after: Wrapper, page: Page): Wrapper {
  if (!before.notRows.length) return after;
  const all = pickedRows({ ...before, notRows: [] }, page);
  const struck = all.matches.filter((_, at) =>
    before.notRows.some((not) => agreesWith(all.rows[at] as Row, not, before.fields)),
  );
  const starts = new Set(struck.map(({ record }) => record.root.start));
  const { rows, matches } = pickedRows(after, page);
  const back = rows.filter((_, at) => starts.has(matches[at]?.record.root.start ?? -1));
  return { ...after, notRows: [...after.notRows, ...back.map((row) => namingOf(row, rows, after))] };
}
