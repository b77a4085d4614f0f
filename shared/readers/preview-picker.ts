import { InputError } from "../errors.ts";
import type { Action, Picker, PickState, RowMarks } from "../model/picker.ts";
import type { RawPage, Reader } from "../model/reader.ts";
import { textOf } from "../values/value.ts";
import { reshaped, type WithPatterns } from "./fields/reshape.ts";

const MOST_SHOWN = 1000;

const unmarked = (): RowMarks => ({ found: [], missed: [] });

/** For a reader that is not taught by clicks. It shows what `add` would watch, and lets its columns be chosen. */
export function previewPicker(kind: "data" | "text", reader: Reader): Picker {
  const stateOf = (wrapper: PickState["wrapper"], key?: string[]): PickState => ({ reader: kind, kind, wrapper, key });
  const keyOf = ({ wrapper, key }: PickState, page: RawPage): string[] =>
    key ?? reader.keyFor(reader.preview(wrapper, [page]).rows, wrapper.fields);
  return {
    kinds: [kind],
    isPreviewOnly: true,
    start: (page) => stateOf(reader.learn([page], kind === "text" ? { kind } : {})),
    resume: stateOf,
    act: (state, _, action) => stateAfter(state, action),
    preview({ wrapper, key: given }, page) {
      const { rows, scope } = reader.preview(wrapper, [page]);
      const key = given ?? reader.keyFor(rows, wrapper.fields);
      const reading = reader.read(page, { wrapper, key, version: { origin: "added" }, isVouched: true });
      return {
        columns: wrapper.fields.map(({ name, type }) => ({
          ...{ name, type, isKey: key.includes(name) },
          filled: rows.filter((row) => row[name]).length,
        })),
        rows: rows
          .slice(0, MOST_SHOWN)
          .map((row) => ({ cells: wrapper.fields.map(({ name }) => textOf(row[name])), places: [] })),
        ...{ total: rows.length, leftOut: [], scope },
        hasMorePages: reading.kind === "rows" && !!reading.next && !reading.isNextGuessed,
      };
    },
    keyOf,
    learned: ({ wrapper }) => ({ wrapper }),
    marksOfHealthy: unmarked,
    marksOfFailed: unmarked,
  };
}

function stateAfter(state: PickState, action: Action): PickState {
  if (state.kind !== "data" || !(action.do === "rename" || action.do === "drop" || action.do === "key"))
    throw new InputError(`Rows that are read as ${state.kind} cannot be corrected by clicking.`);
  const rename = action.do === "rename" ? { [action.column]: action.to } : {};
  const wrapper = reshaped(state.wrapper as WithPatterns, rename, action.do === "drop" ? [action.column] : []);
  const key = (action.do === "key" ? action.columns : state.key)
    ?.map((name) => (action.do === "rename" && name === action.column ? action.to : name))
    .filter((name) => wrapper.fields.some((field) => field.name === name));
  return { ...state, wrapper, key: key?.length ? key : undefined };
}
