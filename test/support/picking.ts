import type { Action } from "../../shared/model/picker.ts";
import { pickerOf, startPicking, stateAfter } from "../../shared/readers/pickers.ts";

export const rawOf = (text: string) => ({ bytes: Buffer.from(text), url: "https://shop.example/" });

/** Picks on a page as the console does. With `taught`, it goes on from that state and the rows that it knew. */
export function pickingOn(text: string, kind?, taught?) {
  const raw = rawOf(text);
  const picking = {
    state: taught?.state ?? startPicking(raw, kind),
    act(...actions: Action[]) {
      for (const action of actions) picking.state = stateAfter(picking.state, raw, action, taught?.known);
    },
    preview: (on = text) => pickerOf(picking.state).preview(picking.state, on === text ? raw : rawOf(on)),
    table: (on = text) => picking.preview(on).rows.map(({ cells }) => cells.join("|")),
    names: () => picking.state.wrapper.fields.map(({ name }) => name),
    keepOnly(...kept: string[]) {
      for (const column of picking.names()) if (!kept.includes(column)) picking.act({ do: "drop", column });
    },
  };
  return picking;
}
