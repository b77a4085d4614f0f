import type { Action, Picker, PickKind, PickState } from "../model/picker.ts";
import type { RawPage, ReaderName } from "../model/reader.ts";
import type { Watch } from "../model/watch.ts";
import type { Row } from "../values/value.ts";
import { examplesPicker } from "./examples/picker.ts";
import { offersPicker } from "./offers/picker.ts";
import { readerFor } from "./readers.ts";

const PICKERS: Record<ReaderName, Picker> = { examples: examplesPicker, offers: offersPicker };

export const pickerOf = ({ reader }: Pick<Watch, "reader">): Picker => PICKERS[reader];

/** Without a kind, it is the one that `add` would choose. */
export function startPicking(page: RawPage, kind?: PickKind): PickState {
  const picker = Object.values(PICKERS).find(({ kinds }) => kind && kinds.includes(kind));
  return (picker ?? PICKERS[readerFor([page], {})]).start(page, kind);
}

export const stateAfter = (state: PickState, page: RawPage, action: Action, known?: Row[]): PickState =>
  action.do === "start" ? startPicking(page, action.kind) : pickerOf(state).act(state, page, action, known);
