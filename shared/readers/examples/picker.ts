import { unlessRefused } from "../../errors.ts";
import { pageOf } from "../../html/encode.ts";
import type { Page } from "../../html/page.ts";
import type { Action, Picker, PickState, Place } from "../../model/picker.ts";
import { inferKey } from "../../rows/key.ts";
import { keyAfter, MOST_SHOWN, withReported } from "../fields/picked.ts";
import { reshaped } from "../fields/reshape.ts";
import { withMeanings } from "./generalise/meanings.ts";
import type { Memory } from "./health/memory.ts";
import { unreadOn } from "./health/presence.ts";
import { viewOf, withCaptions } from "./health/view.ts";
import { type Extraction, extractRows } from "./match/extract.ts";
import type { Match } from "./match/match-page.ts";
import {
  addColumn,
  blankWrapper,
  correctColumn,
  dropColumn,
  listAt,
  type Picked,
  retypeColumn,
} from "./pick/columns.ts";
import { extentOf } from "./pick/extent.ts";
import { withKnownColumns } from "./pick/known-columns.ts";
import { pickedRows, placeOfNode, placeOfReading, previewOf } from "./pick/preview.ts";
import { keepingStruck, withoutRow } from "./pick/strike.ts";
import { suggestWrapper } from "./suggest/suggest.ts";
import { isDetail, type Wrapper } from "./wrapper/wrapper.ts";

type State = PickState<Wrapper> & Picked;

export const examplesPicker: Picker<State> = {
  kinds: ["listing", "detail"],
  start(raw, wanted) {
    const kind = wanted as "listing" | "detail" | undefined;
    const wrapper = unlessRefused(() => suggestWrapper([pageOf(raw)], kind));
    return wrapper
      ? stateOf(wrapper)
      : { reader: "examples", kind: kind ?? "listing", wrapper: blankWrapper(kind ?? "listing") };
  },
  resume: (wrapper, key) => ({ ...stateOf(wrapper), key }),
  act(state, raw, action, known) {
    const page = pageOf(raw);
    const next = stateAfterAction(state, page, action);
    const filled = known && action.do === "correct" ? withKnownColumns(next.wrapper, page, known) : next.wrapper;
    const wrapper = action.do === "correct" || action.do === "add" ? withMeanings(filled, [page]) : filled;
    return { ...next, wrapper, isBegunByClick: !!next.clicks };
  },
  preview({ wrapper, key }, raw) {
    const extraction = pickedRows(wrapper, pageOf(raw));
    const preview = previewOf(wrapper.fields, key ?? inferredKey(wrapper, extraction), extraction);
    return isDetail(wrapper) ? preview : { ...preview, ...extentOf(pageOf(raw), extraction.matches) };
  },
  keyOf: ({ wrapper, key }, raw) => key ?? inferredKey(wrapper, pickedRows(wrapper, pageOf(raw))),
  learned({ wrapper: picked }, raw, _capture, context) {
    const page = pageOf(raw);
    const wrapper = withMeanings(picked, [page]);
    return context ? withCaptions(withEarlierPatterns(wrapper, context.wrapper, page), page, context.key) : { wrapper };
  },
  marksOfHealthy: ({ wrapper }, raw) => ({ found: placesIn(extractRows(wrapper, pageOf(raw)).matches), missed: [] }),
  marksOfFailed({ wrapper, key = [] }, raw, { rows, memory }) {
    const view = viewOf(pageOf(raw), wrapper, key, rows);
    const missed = unreadOn(view, { rows, memory: memory as Memory }).map(placeOfNode);
    return { found: placesIn(view.survivors.map(({ match }) => match)), missed };
  },
};

const stateOf = (wrapper: Wrapper): State => ({
  reader: "examples",
  kind: isDetail(wrapper) ? "detail" : "listing",
  wrapper,
});

const inferredKey = ({ fields }: Wrapper, { rows }: Extraction): string[] =>
  fields.length ? inferKey(rows, fields) : [];

function stateAfterAction(state: State, page: Page, action: Action): State {
  if (action.do === "list") return { reader: "examples", kind: "listing", ...listAt(page, action.at) };
  if (action.do === "clear")
    return { ...state, clicks: undefined, wrapper: { ...state.wrapper, patterns: blankWrapper(state.kind).patterns } };
  if (action.do === "strike") return { ...state, wrapper: withoutRow(state.wrapper, page, action.row) };
  const { clicks, wrapper: changed } = pickedAfter(state, page, action);
  const wrapper = keepingStruck(state.wrapper, changed, page);
  return { ...state, wrapper, clicks, key: keyAfter(state.key, action, wrapper) };
}

function pickedAfter(state: State, page: Page, action: Action): Picked {
  const { wrapper, kind } = state;
  switch (action.do) {
    case "add":
      return addColumn(state, page, action.at, action.type);
    case "correct":
      return correctColumn(state, page, action.column, action.at);
    case "rename":
      return { wrapper: reshaped(wrapper, { [action.column]: action.to }, []) };
    case "retype":
      return { wrapper: retypeColumn(wrapper, page, action.column, action.type) };
    case "report":
      return { wrapper: withReported(wrapper, action.column) };
    case "drop":
      return { wrapper: wrapper.fields.length > 1 ? dropColumn(wrapper, page, action.column) : blankWrapper(kind) };
    default:
      return state;
  }
}

const placesIn = (matches: Match[]): Place[] =>
  matches.slice(0, MOST_SHOWN).flatMap(({ readings }) => readings.flatMap((one) => (one ? placeOfReading(one) : [])));

/** The watch's other pages may still have the old layout. Its patterns stay if they alter nothing on this one. */
function withEarlierPatterns(wrapper: Wrapper, old: Wrapper, page: Page): Wrapper {
  const own = new Set(wrapper.patterns.map((pattern) => JSON.stringify(pattern)));
  const earlier = old.patterns.filter((pattern) => !own.has(JSON.stringify(pattern)));
  const findsNothing = !extractRows({ ...old, patterns: earlier }, page).rows.length;
  const both = { ...wrapper, patterns: [...wrapper.patterns, ...earlier] };
  const [alone, together] = [wrapper, both].map((one) => JSON.stringify(extractRows(one, page).rows));
  return findsNothing && alone === together ? both : wrapper;
}
