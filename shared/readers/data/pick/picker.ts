import { pathOfValue } from "../../../data/branches.ts";
import { formatOf } from "../../../data/format.ts";
import { InputError, unlessRefused } from "../../../errors.ts";
import { spread } from "../../../lists.ts";
import type { Action, DataPath, Extent, Picker, PickState, RowMarks } from "../../../model/picker.ts";
import type { RawPage } from "../../../model/reader.ts";
import { inferKey } from "../../../rows/key.ts";
import { agreesWith } from "../../../values/typed.ts";
import { type Row, textOf } from "../../../values/value.ts";
import {
  columnsShown,
  exampleOf,
  fieldNamed,
  keyAfter,
  MOST_SHOWN,
  namingOf,
  withReported,
} from "../../fields/picked.ts";
import { reshaped } from "../../fields/reshape.ts";
import { cellOf, type DataRow, type Document, documentOf, extractData, readItems } from "../extract.ts";
import { errorIn } from "../failure.ts";
import { readData } from "../read.ts";
import { dataReader, scopeOf } from "../reader.ts";
import type { DataWrapper, Source } from "../wrapper.ts";
import { addColumn, blankWrapper, correctColumn, listAt, retypeColumn } from "./columns.ts";
import { inKnownScale, withKnownColumns } from "./known-columns.ts";

type State = PickState<DataWrapper>;

const stateOf = (wrapper: DataWrapper, key?: string[]): State => ({ reader: "data", kind: "data", wrapper, key });

const unmarked = (): RowMarks => ({ found: [], missed: [] });

const rowsOf = (wrapper: DataWrapper, document: Document): Row[] =>
  extractData(wrapper, document).rows.map(({ row }) => row);

const keyOf = ({ wrapper, key }: State, rows: Row[]): string[] =>
  key ?? (wrapper.fields.length ? inferKey(rows, wrapper.fields) : []);

export const dataPicker: Picker<State> = {
  kinds: ["data"],
  start(raw) {
    const document = documentOf(raw);
    const suggested = (): DataWrapper => dataReader.learn([raw], {});
    // An answer that is an error has nothing to pick, and its refusal says so.
    const isError = formatOf(raw) !== "html" && !!errorIn(document);
    return stateOf(isError ? suggested() : (unlessRefused(suggested) ?? blankWrapper(document)));
  },
  resume: stateOf,
  act(state, raw, action, known) {
    const document = documentOf(raw);
    const changed = wrapperAfter(state.wrapper, document, action);
    const filled = known && action.do === "correct" ? withKnown(changed, document, known, action) : changed;
    const wrapper = withExamples(keepingStruck(state.wrapper, filled, document), document);
    return stateOf(wrapper, action.do === "list" ? undefined : keyAfter(state.key, action, wrapper));
  },
  preview(state, raw, body) {
    const [{ wrapper }, document] = [state, documentOf(raw)];
    const { rows: found } = extractData(wrapper, document);
    const rows = found.map(({ row }) => row);
    const key = keyOf(state, rows);
    return {
      columns: columnsShown(wrapper.fields, key, rows),
      rows: found.slice(0, MOST_SHOWN).map((one) => ({
        cells: wrapper.fields.map(({ name }) => textOf(one.row[name])),
        places: [],
        paths: pathsOf(one, wrapper, document),
      })),
      ...{ total: rows.length, leftOut: [], scope: scopeOf(wrapper, [raw]) },
      ...(rows.length > 0 && extentOf(wrapper, key, raw, body)),
    };
  },
  keyOf: (state, raw) => keyOf(state, rowsOf(state.wrapper, documentOf(raw))),
  learned: ({ wrapper }) => ({ wrapper }),
  marksOfHealthy: unmarked,
  marksOfFailed: unmarked,
};

function wrapperAfter(wrapper: DataWrapper, document: Document, action: Action): DataWrapper {
  switch (action.do) {
    case "add":
      return addColumn(wrapper, document, action.at, action.type);
    case "correct":
      return correctColumn(wrapper, document, action.column, action.at);
    case "list":
      return listAt(document, action.at);
    case "clear":
      return { ...wrapper, patterns: [] };
    case "rename":
      return reshaped(wrapper, { [action.column]: action.to }, []);
    case "retype":
      return retypeColumn(wrapper, document, action.column, action.type);
    case "report":
      return withReported(wrapper, action.column);
    case "drop":
      return wrapper.fields.length > 1 ? reshaped(wrapper, {}, [action.column]) : blankWrapper(document);
    case "strike":
      return withoutRow(wrapper, document, action.row);
    case "key":
      return wrapper;
    default:
      throw new InputError("Only a text watch has a selector.");
  }
}

function withKnown(
  given: DataWrapper,
  document: Document,
  known: Row[],
  action: Action & { do: "correct" },
): DataWrapper {
  const wrapper = withKnownColumns(given, document, known);
  const field = fieldNamed(wrapper, action.column);
  return field.type === "money" && "path" in action.at ? inKnownScale(wrapper, document, known, field) : wrapper;
}

function withoutRow(wrapper: DataWrapper, document: Document, index: number): DataWrapper {
  const rows = rowsOf(wrapper, document);
  const row = rows[index];
  if (!row) throw new InputError(`There is no row ${index + 1}.`);
  return { ...wrapper, notRows: [...wrapper.notRows, namingOf(row, rows, wrapper)] };
}

/** Records are struck out by their values. When a column changes, they are named anew, so that they stay out. */
function keepingStruck(before: DataWrapper, after: DataWrapper, document: Document): DataWrapper {
  if (!before.notRows.length) return after;
  const isStruck = ({ row }: DataRow): boolean => before.notRows.some((not) => agreesWith(row, not, before.fields));
  const struck = extractData({ ...before, notRows: [] }, document).rows.filter(isStruck);
  const records = new Set(struck.map(({ item }) => item.value));
  const { rows } = extractData(after, document);
  const all = rows.map(({ row }) => row);
  const back = rows.filter(({ item }) => records.has(item.value)).map(({ row }) => namingOf(row, all, after));
  return { ...after, notRows: [...after.notRows, ...back] };
}

function withExamples(wrapper: DataWrapper, document: Document): DataWrapper {
  const names = wrapper.fields.map(({ name }) => name);
  return { ...wrapper, examples: spread(rowsOf(wrapper, document), 3).map((row) => exampleOf(row, names)) };
}

/** Where each value of a row stands. That of a price may be its sale's. */
function pathsOf({ row, item, pattern }: DataRow, wrapper: DataWrapper, document: Document): (DataPath | null)[] {
  const prices = new Map<string, Source>();
  readItems([item], pattern, wrapper, document, prices);
  return wrapper.fields.map(({ name }) => {
    const sources = [prices.get(name) ?? [], pattern.values[name] ?? []].flat();
    const cell = row[name] ? sources.map((source) => cellOf(item, source, document.data)).find(Boolean) : undefined;
    return cell ? pathOfValue(cell.item, cell.source) : null;
  });
}

/** By the same signs as a check goes by. */
function extentOf(wrapper: DataWrapper, key: string[], raw: RawPage, body: string | undefined): Extent {
  const reading = readData(raw, { wrapper, key, body, version: { origin: "added" }, isVouched: true });
  if (reading.kind !== "rows") return {};
  const { next, isNextGuessed, hasScriptPager } = reading;
  return {
    hasMorePages: !!next && !isNextGuessed,
    mayHaveMorePages: !!next && isNextGuessed,
    hasScriptPager: hasScriptPager && !next,
  };
}
