import { reworded } from "../alerts/rules/reword.ts";
import { ruleFieldsOf } from "../alerts/validate.ts";
import { InputError } from "../errors.ts";
import { AS_LEARNED, byNamesNow, type Columns, nameNow, namesNow } from "../model/columns.ts";
import type { StoredWrapper } from "../model/reader.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { readerOf } from "../readers/readers.ts";
import { reshaped, traitsOf, type WithPatterns } from "../readers/traits.ts";
import { archiveOf, ifSwept, wrapperOf } from "../store/archive.ts";
import { targetRecordsOf } from "../store/jobs.ts";
import type { Row } from "../values/value.ts";

export interface ColumnEdit {
  /** New names by present ones. */
  rename?: Record<string, string> | undefined;
  drop?: string[] | undefined;
  /** Dropped columns to read again. */
  restore?: string[] | undefined;
}

const MOST_PAGES_TRIED = 3;
const LONGEST_NAME = 64;

const editsColumns = ({ rename = {}, drop = [], restore = [] }: ColumnEdit): boolean =>
  [...Object.keys(rename), ...drop, ...restore].length > 0;

/** The dropped columns that the version in use can still read. A repair since has only those that were left. */
export async function restorableColumns(world: World, watch: Watch): Promise<string[]> {
  const { columns } = watch;
  if (!columns?.dropped.length) return [];
  const { fields } = await wrapperOf(world, { ...watch, columns: undefined });
  return fields.map(({ name }) => nameNow(columns, name)).filter((name) => columns.dropped.includes(name));
}

/** The watch with its columns changed, and its key, its ignored fields and its rules in their terms. */
export async function withColumns(world: World, watch: Watch, edit: ColumnEdit): Promise<Watch> {
  if (!editsColumns(edit)) return watch;
  if (!traitsOf(watch).memoryByField)
    throw new InputError("The columns of a product or a text are fixed. Their changes can be ignored.");
  const [old, restorable] = [await wrapperOf(world, watch), await restorableColumns(world, watch)];
  checkNames(watch, old, edit, restorable);
  const columns = columnsAfter(watch.columns ?? AS_LEARNED, edit);
  const wrapper = await wrapperOf(world, { ...watch, columns });
  const key = watch.key.map((name) => nameNow(columns, name));
  const lost = key.find((name) => columns.dropped.includes(name));
  if (lost) throw new InputError(`"${lost}" tells rows apart, so it cannot be dropped. Choose another key first.`);
  await checkSameRows(world, watch, [old, wrapper], edit);
  const after = { ...watch, key, settings: { ...watch.settings, ignore: namesNow(columns, watch.settings.ignore) } };
  const rules = watch.settings.when.map((rule): [string, string] => [
    rule,
    reworded(rule, ruleFieldsOf(watch, old), ruleFieldsOf(after, wrapper), columns),
  ]);
  return {
    ...after,
    columns: { ...columns, rules: chained(columns.rules, Object.fromEntries(rules)) },
    settings: { ...after.settings, when: [...new Set(rules.map(([, text]) => text))] },
  };
}

/** The labels that each version's fields stood under, by their new names. */
export const versionsIn = ({ versions }: Watch, columns: Columns | undefined): Watch["versions"] =>
  versions.map((one) =>
    columns && one.captions ? { ...one, captions: byNamesNow({ ...columns, dropped: [] }, one.captions) } : one,
  );

/** One renaming after another, as one. */
function chained(first: Record<string, string>, renamed: Record<string, string>): Record<string, string> {
  const earlier = Object.entries(first).map(([from, to]) => [from, nameNow({ renamed }, to)]);
  return Object.fromEntries([...earlier, ...Object.entries(renamed)].filter(([from, to]) => from !== to));
}

function columnsAfter(
  { renamed, dropped, rules }: Columns,
  { rename = {}, drop = [], restore = [] }: ColumnEdit,
): Columns {
  return {
    renamed: chained(renamed, rename),
    dropped: [
      ...dropped.filter((name) => !restore.includes(name)),
      ...drop.map((name) => nameNow({ renamed: rename }, name)),
    ],
    rules,
  };
}

function checkNames(
  { columns = AS_LEARNED, follow }: Watch,
  wrapper: StoredWrapper,
  edit: ColumnEdit,
  restorable: string[],
): void {
  const { rename = {}, drop = [], restore = [] } = edit;
  const followed = follow?.fields.map(({ name }) => name) ?? [];
  const fixed = [...Object.keys(rename), ...drop].find((name) => followed.includes(name));
  if (fixed)
    throw new InputError(`"${fixed}" comes from each row's own page. Change what is taken from there instead.`);
  reshaped(wrapper as WithPatterns, rename, drop);
  const gone = restore.find((name) => !restorable.includes(name));
  if (gone !== undefined) throw new InputError(`"${gone}" is no dropped column that can still be read. Teach it anew.`);
  const taken = [
    ...wrapper.fields.map(({ name }) => name),
    ...followed,
    ...Object.keys(columns.renamed),
    ...columns.dropped,
  ];
  for (const [from, to] of Object.entries(rename)) {
    if (to !== to.trim() || to.length > LONGEST_NAME || /^\d+$|[\p{Cc}"=;,]/u.test(to))
      throw new InputError(
        `A column's name has up to ${LONGEST_NAME} characters, is no number, and has none of " = ; and the comma.`,
      );
    if (taken.some((name) => name.toLowerCase() === to.toLowerCase() && nameNow(columns, name) !== from))
      throw new InputError(
        `"${to}" is or was the name of another column, and their histories would be mixed. Choose another.`,
      );
  }
}

/** A reader may go by a column's name, or tell rows by a column. What that altered would be reported as news. */
async function checkSameRows(world: World, watch: Watch, wrappers: StoredWrapper[], edit: ColumnEdit): Promise<void> {
  const { rename = {}, drop = [], restore = [] } = edit;
  const both = columnsAfter(AS_LEARNED, { rename, drop: [...drop, ...restore] });
  const printOf = (rows: Row[]): string => JSON.stringify(rows.map((row) => byNamesNow(both, row)));
  for (const { data } of await targetRecordsOf(world.table, watch.id, { limit: MOST_PAGES_TRIED })) {
    const page = data.healthy && (await archiveOf(world, watch).page(data.healthy).catch(ifSwept));
    const [before, after] = page ? wrappers.map((one) => printOf(readerOf(watch).preview(one, [page]).rows)) : [];
    if (before !== after)
      throw new InputError(
        "With those columns, the last page would give other rows or values. Keep them, and ignore their changes instead.",
      );
  }
}
