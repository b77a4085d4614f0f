import { InputError } from "../errors.ts";
import type { RawPage } from "../html/encode.ts";
import type { Page } from "../html/page.ts";
import { inferKey } from "../rows/key.ts";
import type { FieldType } from "../values/value.ts";
import { reshaped } from "./examples/learn.ts";
import {
  addColumn,
  blankWrapper,
  correctColumn,
  dropColumn,
  listAt,
  type Picked,
  retypeColumn,
} from "./examples/pick/columns.ts";
import { type PickKind, type Pointer, type Preview, pickedRows, previewOf } from "./examples/pick/preview.ts";
import { keepingStruck, withoutRow } from "./examples/pick/strike.ts";
import { suggestWrapper } from "./examples/suggest/suggest.ts";
import { isDetail } from "./examples/wrapper/wrapper.ts";
import { offerPreviewOf, withPrice } from "./offers/pick.ts";
import { OFFER_KEY } from "./offers/wrapper/rows.ts";
import { type OfferExample, type OfferWrapper, UNTAUGHT } from "./offers/wrapper/wrapper.ts";

/** Where a user's picking stands. */
export interface PickState extends Picked {
  kind: PickKind;
  /** Without one, it is inferred. */
  key?: string[] | undefined;
  /** For offers, what taught the wrapper. */
  example?: OfferExample | undefined;
}

export type Action =
  | { do: "start"; kind: PickKind }
  | { do: "clear" }
  | { do: "add"; at: Pointer; type?: FieldType | undefined }
  | { do: "correct"; at: Pointer; column: string }
  | { do: "list"; at: Pointer }
  | { do: "rename"; column: string; to: string }
  | { do: "retype"; column: string; type: FieldType }
  | { do: "key"; columns: string[] }
  | { do: "drop"; column: string }
  | { do: "strike"; row: number };

/** What `add` would suggest as this kind, or no columns where it would ask for examples. */
export function firstState(page: Page, kind: PickKind | undefined): PickState {
  if (kind === "offers") return { kind, wrapper: UNTAUGHT, key: OFFER_KEY };
  try {
    const wrapper = suggestWrapper([page], kind);
    return { kind: isDetail(wrapper) ? "detail" : "listing", wrapper };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { kind: kind ?? "listing", wrapper: blankWrapper(kind ?? "listing") };
  }
}

export function stateAfter(step: PickState, raw: RawPage, page: Page, action: Action): PickState {
  if (action.do === "start") return firstState(page, action.kind);
  if (step.kind === "offers") {
    if (action.do === "correct" && action.column === "price") return { ...step, ...withPrice(raw, page, action.at) };
    throw new InputError(
      'Of a product\'s offers only the price can be corrected. For other values, choose "One item".',
    );
  }
  if (action.do === "list") return { kind: "listing", ...listAt(page, action.at) };
  if (action.do === "clear")
    return { ...step, clicks: undefined, wrapper: { ...step.wrapper, patterns: blankWrapper(step.kind).patterns } };
  if (action.do === "strike") return { ...step, wrapper: withoutRow(step.wrapper, page, action.row) };
  const { clicks, wrapper: changed } = pickedAfter(step, page, action);
  const wrapper = keepingStruck(step.wrapper, changed, page);
  const given = action.do === "key" ? action.columns : step.key;
  const key = given
    ?.map((name) => (action.do === "rename" && name === action.column ? action.to : name))
    .filter((name) => wrapper.fields.some((field) => field.name === name));
  return { ...step, wrapper, clicks, key: key?.length ? key : undefined };
}

function pickedAfter(step: PickState, page: Page, action: Action): Picked {
  const { wrapper, kind } = step;
  switch (action.do) {
    case "add":
      return addColumn(step, page, action.at, action.type);
    case "correct":
      return correctColumn(step, page, action.column, action.at);
    case "rename":
      return { wrapper: reshaped(wrapper, { [action.column]: action.to }, []) };
    case "retype":
      return { wrapper: retypeColumn(wrapper, page, action.column, action.type) };
    case "drop":
      return { wrapper: wrapper.fields.length > 1 ? dropColumn(wrapper, page, action.column) : blankWrapper(kind) };
    default:
      return step;
  }
}

export function keyOf({ key, wrapper }: PickState, page: Page): string[] {
  return key ?? (wrapper.fields.length ? inferKey(pickedRows(wrapper, page).rows, wrapper.fields) : []);
}

export function previewAt(step: PickState, page: Page): Preview {
  const { kind, wrapper } = step;
  if (kind === "offers") return offerPreviewOf(page, wrapper as OfferWrapper, keyOf(step, page));
  const extraction = pickedRows(wrapper, page);
  const key = step.key ?? (wrapper.fields.length ? inferKey(extraction.rows, wrapper.fields) : []);
  return previewOf(wrapper.fields, key, extraction);
}
