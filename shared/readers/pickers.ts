import { formatOf } from "../data/format.ts";
import { ExpectedError, InputError } from "../errors.ts";
import type { Action, Picker, PickKind, PickState } from "../model/picker.ts";
import type { RawPage, ReaderName } from "../model/reader.ts";
import type { Watch } from "../model/watch.ts";
import type { Row } from "../values/value.ts";
import { isData } from "./any-page.ts";
import { dataPicker } from "./data/pick/picker.ts";
import { examplesPicker } from "./examples/picker.ts";
import { offersPicker } from "./offers/picker.ts";
import { readerFor } from "./readers.ts";
import { textPicker } from "./text/picker.ts";

const PICKERS: Record<ReaderName, Picker> = {
  examples: examplesPicker,
  offers: offersPicker,
  text: textPicker,
  data: dataPicker,
};

export const pickerOf = ({ reader }: Pick<Watch, "reader">): Picker => PICKERS[reader];

/** What a page can be watched as. A web page's data is among them where its scripts hold a list. */
export function kindsFor(page: RawPage, { kind }: Pick<PickState, "kind">): PickKind[] {
  if (isData(page)) return ["data"];
  const hasData = kind === "data" || hasListInScripts(page);
  return ["listing", "offers", "detail", "text", ...(hasData ? ["data" as const] : [])];
}

function hasListInScripts(page: RawPage): boolean {
  try {
    return formatOf(page) === "html" && dataPicker.preview(dataPicker.start(page, "data"), page).total > 1;
  } catch (error) {
    if (error instanceof ExpectedError) return false;
    throw error;
  }
}

/** Without a kind, it is the one that `add` would choose. */
export function startPicking(page: RawPage, kind?: PickKind): PickState {
  if (kind && kind !== "data" && isData(page)) throw new InputError("The answer is data, not a web page.");
  const picker = Object.values(PICKERS).find(({ kinds }) => kind && kinds.includes(kind));
  return (picker ?? PICKERS[readerFor([page], {})]).start(page, kind);
}

export const stateAfter = (state: PickState, page: RawPage, action: Action, known?: Row[]): PickState =>
  action.do === "start" ? startPicking(page, action.kind) : pickerOf(state).act(state, page, action, known);
