import { InputError } from "../../errors.ts";
import { pageOf } from "../../html/encode.ts";
import { nodeCovering, type Page, type PageNode } from "../../html/page.ts";
import { findText } from "../../html/search.ts";
import type { Picker, PickState, Place, Pointer } from "../../model/picker.ts";
import type { RawPage } from "../../model/reader.ts";
import { quoted } from "../../text.ts";
import { textOf } from "../../values/value.ts";
import { MOST_SHOWN } from "../fields/picked.ts";
import type { Block } from "./blocks.ts";
import { mainTextOf } from "./main-text.ts";
import { textReader } from "./reader.ts";
import { regionsAround } from "./regions.ts";
import { scopeOf } from "./scope.ts";
import { selectedBlocksOn } from "./select.ts";
import { viewOf } from "./view.ts";
import { type Part, type TextWrapper, textWrapper } from "./wrapper.ts";

interface State extends PickState<TextWrapper> {
  /** The selectors of the parts around the last click, the smallest first. */
  regions?: string[] | undefined;
}

const stateOf = (wrapper: TextWrapper): State => ({ reader: "text", kind: "text", wrapper });

const selecting = (raw: RawPage, select?: string, exclude?: string): State =>
  stateOf(textReader.learn([raw], { kind: "text", select, exclude }));

export const textPicker: Picker<State> = {
  kinds: ["text"],
  start: (raw) => selecting(raw),
  resume: stateOf,
  act(state, raw, action) {
    const { exclude } = state.wrapper;
    if (action.do === "clear") return stateOf(textWrapper(undefined));
    if (action.do === "select") return { ...selecting(raw, action.selector, exclude), regions: state.regions };
    if (action.do !== "add" && action.do !== "correct") throw new InputError('Text has the one column "text".');
    if (viewOf(raw).isPlain) throw new InputError("Plain text has no parts, and is watched whole.");
    const regions = regionsAround(pageOf(raw), nodeAt(pageOf(raw), action.at));
    if (!regions.length)
      throw new InputError("Nothing in the page names that part. Click another, or give a selector.");
    return { ...selecting(raw, regions[0], exclude), regions };
  },
  preview({ wrapper, regions = [] }, raw) {
    const { select } = wrapper;
    const view = viewOf(raw, wrapper);
    const { texts = [], isPlain } = view;
    const blocks = blocksIn(raw, wrapper);
    const at = regions.indexOf(select ?? "");
    return {
      columns: [{ name: "text", type: "text", isKey: true, filled: texts.length }],
      rows: texts.slice(0, MOST_SHOWN).map((text, index) => ({
        cells: [text],
        places: blocks.slice(index, index + 1).map(placeOf),
      })),
      ...{ total: texts.length, leftOut: [], scope: scopeOf(view, wrapper) },
      region: isPlain ? undefined : { select, ...(at >= 0 && { narrower: regions[at - 1], wider: regions[at + 1] }) },
    };
  },
  keyOf: () => ["text"],
  learned: ({ wrapper }) => ({ wrapper }),
  marksOfHealthy: ({ wrapper }, raw) => ({ found: blocksIn(raw, wrapper).map(placeOf), missed: [] }),
  marksOfFailed({ wrapper }, raw, { rows }) {
    const known = new Set(rows.map(({ text }) => textOf(text)));
    const read = blocksIn(raw, wrapper).filter(({ text }) => known.has(text));
    for (const { text } of read) known.delete(text);
    const missed = viewOf(raw).isPlain ? [] : mainTextOf(pageOf(raw)).blocks;
    return { found: read.map(placeOf), missed: missed.filter(({ text }) => known.has(text)).map(placeOf) };
  },
};

function nodeAt(page: Page, pointer: Pointer): PageNode {
  if ("start" in pointer) return nodeCovering(page, pointer);
  const [span] = "typed" in pointer ? findText(page, pointer.typed, 1) : [];
  const node = span ? nodeCovering(page, span) : "element" in pointer && page.nodes[pointer.element];
  if (node) return node;
  throw new InputError(
    "typed" in pointer ? `${quoted(pointer.typed)} is not on the page.` : "Click a text in the page.",
  );
}

/** Those that are watched, in the order of the rows. Plain text has none with a place. */
function blocksIn(raw: RawPage, { select, exclude }: Part): Block[] {
  if (viewOf(raw).isPlain) return [];
  if (select) return selectedBlocksOn(pageOf(raw), select, exclude) ?? [];
  return mainTextOf(pageOf(raw)).blocks.filter(({ apart }) => !apart);
}

const placeOf = ({ runs }: Block): Place => ({ start: runs[0]?.start ?? 0, end: runs.at(-1)?.end ?? 0 });
