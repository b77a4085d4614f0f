import { worded } from "../../../shared/app/alerts.ts";
import {
  type Field,
  isoOf,
  type Period,
  type Row,
  type Status,
  textOf,
  type Watch,
  type World,
} from "../../../shared/app/basics.ts";
import {
  chartPointsOf,
  columnsOf,
  type DatedValue,
  isRecorded,
  type Observation,
  type RowHistory,
  rowHistory,
  titleOfChange,
  trendsOf,
} from "../../../shared/app/history.ts";
import { CONSOLE } from "../http/wording.ts";
import { type Doubt, doubtsIn, type NewTerms } from "./doubts.ts";
import { type ToldMoves, toldMoves } from "./moves.ts";
import { pausesIn, type Unwatched } from "./pauses.ts";
import { type Roles, rolesOf } from "./roles.ts";
import { stockOf } from "./row-page.ts";

/** A row's figure over time, in one currency. Each step holds until the next, and null breaks the line. */
export interface Series {
  currency: string | null;
  steps: { at: string; size: number | null }[];
  lowest: Dated;
  highest: Dated;
  latest: Dated;
}

interface Dated {
  at: string;
  text: string;
}

export interface RowStory {
  watch: string;
  ref: string;
  title: string;
  url: string;
  roles: Roles;
  /** The columns whose changes are not recorded. Their values here may be old. */
  unrecorded: string[];
  from: string;
  /** Its page's last check. */
  to: string;
  /** The older observations of the period are left out. */
  isCut: boolean;
  /** Oldest first. The first may be from before the period. `values` is null while the row was not listed. */
  observations: (Pick<Observation, "at" | "kind"> & ToldMoves & { values: Row | null; isInStock: boolean | null })[];
  doubts: Doubt[];
  newTerms: NewTerms[];
  gaps: { from: string; to: string | null; status: Status; reason: string | null }[];
  pauses: { from: string; to: string }[];
  /** The latest currency first. */
  series: Series[];
}

const MOST_OBSERVATIONS = 2000;

/** Undefined if the watch has never had such a row. */
export async function rowStory(world: World, watch: Watch, ref: string, period: Period): Promise<RowStory | undefined> {
  const fields = await columnsOf(world, watch);
  const roles = rolesOf(watch, fields);
  const history = await rowHistory(world, watch, ref, period, MOST_OBSERVATIONS);
  const { observations, gaps, fromMs, toMs } = history;
  const last = observations.findLast(({ row }) => row) ?? observations.at(-1);
  if (!last) return undefined;
  const pauses = pausesIn(history, watch);
  return {
    watch: watch.name,
    ref,
    title:
      textOf(last.row?.[roles.title ?? ""]) || titleOfChange({ before: null, after: last.row }, fields) || last.key,
    url: textOf(last.row?.[roles.link ?? ""]) || last.url,
    roles,
    unrecorded: fields.filter((field) => !isRecorded(watch, field)).map(({ name }) => name),
    from: isoOf(fromMs),
    to: isoOf(toMs),
    isCut: observations.length >= MOST_OBSERVATIONS,
    observations: observations.map((one, at) => told(one, observations[at - 1], fields, roles)),
    ...(await doubtsIn(world, watch, history)),
    gaps: gaps.map(({ fromMs, toMs, status, reasons }) => {
      return { from: isoOf(fromMs), to: toMs === null ? null : isoOf(toMs), ...worded(CONSOLE, { status, reasons }) };
    }),
    pauses: pauses.map((pause) => ({ from: isoOf(pause.fromMs), to: isoOf(pause.toMs) })),
    series: roles.figure ? seriesOf(history, pauses, roles.figure) : [],
  };
}

function told(
  { at, kind, row, isNewTerms }: Observation,
  previous: Observation | undefined,
  fields: Field[],
  roles: Roles,
): RowStory["observations"][number] {
  // A price on new terms has not moved from the one before.
  const moves = toldMoves((!isNewTerms && previous?.row) || null, row, fields);
  return { at, kind, values: row, isInStock: stockOf(row, roles), ...moves };
}

function seriesOf(history: RowHistory, pauses: Unwatched[], figure: string): Series[] {
  const broken = { ...history, gaps: [...pauses, ...history.gaps] };
  const dated = ({ atMs, value }: DatedValue): Dated => ({ at: isoOf(atMs), text: textOf(value) });
  return trendsOf(history, figure, 1).map(({ currency, lowest, highest, latest }) => ({
    currency,
    steps: chartPointsOf(broken, figure, currency).map(({ atMs, size }) => ({ at: isoOf(atMs), size })),
    lowest: dated(lowest),
    highest: dated(highest),
    latest: dated(latest),
  }));
}
