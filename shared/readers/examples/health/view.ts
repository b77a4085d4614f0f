import type { Page } from "../../../html/page.ts";
import { spread } from "../../../lists.ts";
import type { Learned, WrapperField } from "../../../model/reader.ts";
import { type Layout, layoutOf } from "../../../rows/key.ts";
import { type Pairing, pairRows } from "../../../rows/pair.ts";
import { spellingOf } from "../../../rows/spelling.ts";
import { factorBetween } from "../../../values/compare.ts";
import { isRestated } from "../../../values/restated.ts";
import { magnitudeOf, type Row, textOf } from "../../../values/value.ts";
import { LOCAL_FEATURES } from "../contexts/features.ts";
import type { PageRecord, Spot } from "../contexts/spots.ts";
import { type Extraction, extractRows } from "../match/extract.ts";
import type { Match } from "../match/match-page.ts";
import { type Cell, type Column, columnsOf } from "../suggest/columns.ts";
import { contextsOf, isDetail, isFormerPrice, type Wrapper } from "../wrapper/wrapper.ts";
import { amountAt, type FieldMemory, type Memory, placeInRecord, remember, SAMPLE } from "./memory.ts";

/** What the last healthy check left: the known instances, and what their page was like. */
export interface Known {
  rows: Row[];
  memory: Memory;
  /** They are of one page of several, and may have moved to another. */
  isPart?: boolean | undefined;
  /** Where their page was found. */
  url?: string | undefined;
}

/** A row that was known and is extracted again. */
export interface Survivor {
  old: Row;
  row: Row;
  match: Match;
}

/** A page through a wrapper, set beside what is known. */
export interface View extends Extraction {
  page: Page;
  wrapper: Wrapper;
  layout: Layout;
  pairing: Pairing;
  /** The wrapper is not the one that read the known rows. */
  redesigned: boolean;
  survivors: Survivor[];
  /** Known rows that were not extracted. */
  missing: Row[];
  /** The matches that have a value in doubt, and so neither fail a test nor teach anything. */
  unsure: Set<Match>;
}

export function viewOf(
  page: Page,
  wrapper: Wrapper,
  key: string[],
  known: Row[],
  redesigned = false,
  extraction = extractRows(wrapper, page),
): View {
  const { rows, matches } = extraction;
  const layout = layoutOf(wrapper.fields, key);
  const pairing = pairRows(known, rows, layout, isDetail(wrapper) ? "place" : "key", redesigned);
  const survivors = rows.flatMap((row, index) => {
    const old = known[pairing[index] as number];
    return old ? [{ old, row, match: matches[index] as Match }] : [];
  });
  const continued = new Set(pairing);
  return {
    ...extraction,
    page,
    wrapper,
    layout,
    pairing,
    redesigned,
    survivors,
    unsure: new Set(),
    missing: known.filter((_, index) => !continued.has(index)),
  };
}

/** One field of a view, with what the checks on it have in common. */
export interface FieldView {
  view: View;
  known: Known;
  field: WrapperField;
  index: number;
  memory: FieldMemory;
  /** Survivors that had a value and have one. */
  compared: Survivor[];
  /** Those of them whose value is another. */
  changed: Survivor[];
  /** The examples were former prices, which come and go with a sale. */
  isFormer: boolean;
}

export function fieldViews(view: View, known: Known): FieldView[] {
  const survivors = spread(view.survivors, SAMPLE);
  return view.wrapper.fields.flatMap((field, index) => {
    const { name, type } = field;
    const compared = survivors.filter(
      ({ old, row, match }) => old[name] && row[name] && !(type === "money" && view.unsure.has(match)),
    );
    // A known price that has become the former one vouches for the new one as well as an unchanged price would.
    const isReduced = ({ old, match }: Survivor): boolean =>
      !!match.prices?.[index]?.amounts.some(({ role, size }) => role === "former" && size === magnitudeOf(old[name])) &&
      amountAt(match, index)?.role === "price";
    const isAsBefore = ({ old, row }: Survivor): boolean =>
      type === "text" && isRestated(textOf(old[name]), textOf(row[name]));
    const changed = compared.filter(
      (one) =>
        spellingOf(one.old[name], type) !== spellingOf(one.row[name], type) && !isReduced(one) && !isAsBefore(one),
    );
    const isFormer = isFormerPrice(view.wrapper, field);
    const memory = known.memory.fields[name];
    return memory ? [{ view, known, field, index, memory, compared, changed, isFormer }] : [];
  });
}

/** What the records hold of a field's type that no field has taken. */
export function unreadColumns(matches: Match[], { field, view }: FieldView): Column[] {
  const sources = contextsOf(view.wrapper, field).map(({ attribute }) => attribute);
  const readings = new Map(matches.map((match) => [match.record, match.readings]));
  const isRead = ({ record, start, end, text }: Cell): boolean =>
    !!readings.get(record)?.some((one) => one && (one.text === text || (one.start < end && start < one.end)));
  return [...new Set(sources)]
    .flatMap((attribute) => columnsOf([...readings.keys()], field.type, attribute))
    .map((column) => ({ ...column, cells: new Map([...column.cells].filter(([, cell]) => !isRead(cell))) }));
}

export const isUnfamiliar = (cell: Cell, { memory }: Known): boolean =>
  !memory.places.includes(placeInRecord(cell.spot.skeleton));
/** Unchanged values vouch for a field, whatever else became of the page. */
export const isVouchedFor = ({ compared, changed }: FieldView): boolean =>
  compared.length > 0 && changed.length <= compared.length * 0.5;

/** How many times larger or smaller a figure has become. */
export function factorOf({ old, row }: Survivor, name: string): number {
  const factor = factorBetween(old[name], row[name]);
  return Number.isFinite(factor) ? factor : 1;
}

/** Names a spot by its place in its record and, in a table, its column. */
export const cellPlaceOf = (spot: Spot | undefined, record: PageRecord): string =>
  spot ? `${placeInRecord(spot.skeleton)} ${LOCAL_FEATURES.column?.(spot, record, undefined)}` : "";

/** A wrapper with the headers and labels that its fields stand under on the page that vouches for it. */
export function withCaptions(wrapper: Wrapper, page: Page, key: string[]): Learned<Wrapper> {
  const { fields } = remember(viewOf(page, wrapper, key, []));
  return {
    wrapper,
    captions: Object.fromEntries(Object.entries(fields).map(([name, { captions }]) => [name, captions])),
  };
}
