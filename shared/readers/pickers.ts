import { InputError } from "../errors.ts";
import type { Action, Picker, PickKind, PickState } from "../model/picker.ts";
import type { RawPage, ReaderName } from "../model/reader.ts";
import type { Watch } from "../model/watch.ts";
import type { Row } from "../values/value.ts";
import { examplesPicker } from "./examples/picker.ts";
import { offersPicker } from "./offers/picker.ts";
import { readerFor } from "./readers.ts";

const PICKERS: Partial<Record<ReaderName, Picker>> = { examples: examplesPicker, offers: offersPicker };

export const hasPicker = ({ reader }: Pick<Watch, "reader">): boolean => reader in PICKERS;

export function pickerOf({ reader }: Pick<Watch, "reader">): Picker {
  const picker = PICKERS[reader];
  if (picker) return picker;
  throw new InputError(`This watch reads ${reader}, which cannot be taught by clicking. Use "wrapwatch teach".`);
}

/** Without a kind, it is the one that `add` would choose. */
export function startPicking(page: RawPage, kind?: PickKind): PickState {
  const picker = Object.values(PICKERS).find(({ kinds }) => kind && kinds.includes(kind));
  return (picker ?? PICKERS[readerFor([page], {})] ?? examplesPicker).start(page, kind);
}

export const stateAfter = (state: PickState, page: RawPage, action: Action, known?: Row[]): PickState =>
  action.do === "start" ? startPicking(page, action.kind) : pickerOf(state).act(state, page, action, known);
