import { z } from "zod";
import { worded } from "../../../shared/app/alerts.ts";
import { type Field, isoOf, type Period, textOf, type Watch, type World } from "../../../shared/app/basics.ts";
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
import { Note, ObservationKind, Row, Status, Texts, Time } from "../../../shared/app/use-cases/shapes.ts";
import { CONSOLE } from "../http/wording.ts";
import { Doubt, doubtsIn, NewTerms } from "./doubts.ts";
import { ToldMoves, toldMoves } from "./moves.ts";
import { pausesIn, type Unwatched } from "./pauses.ts";
import { Roles, rolesOf } from "./roles.ts";
import { stockOf } from "./row-page.ts";

const MOST_OBSERVATIONS = 2000;

const Dated = z.object({ at: Time, text: z.string() });

const Series = z
  .object({
    currency: Note,
    steps: z.array(z.object({ at: Time, size: z.number().nullable() })),
    ...{ lowest: Dated, highest: Dated, latest: Dated },
  })
  .describe("A row's figure over time, in one currency. Each step holds until the next, and null breaks the line.");

const Told = ToldMoves.extend({
  at: Time,
  kind: ObservationKind,
  values: Row.nullable().describe("Null while the row was not listed."),
  isInStock: z.boolean().nullable(),
});

export const RowStory = z.object({
  ...{ watch: z.string(), ref: z.string(), title: z.string(), url: z.string(), roles: Roles },
  unrecorded: Texts.describe("The columns whose changes are not recorded. Their values here may be old."),
  from: Time,
  to: Time.describe("Its page's last check."),
  isCut: z.boolean().describe(`It has only the newest ${MOST_OBSERVATIONS} observations of the period.`),
  observations: z.array(Told).describe("Oldest first. The first may be from before the period."),
  doubts: z.array(Doubt),
  newTerms: z.array(NewTerms),
  gaps: z.array(z.object({ from: Time, to: Time.nullable(), status: Status, reason: Note })),
  pauses: z.array(z.object({ from: Time, to: Time })),
  series: z.array(Series).describe("The latest currency first."),
});

type Dated = z.output<typeof Dated>;
export type Series = z.output<typeof Series>;
export type RowStory = z.output<typeof RowStory>;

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
