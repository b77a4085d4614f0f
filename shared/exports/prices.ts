import { eventOf, type Observation, valuesOverTime } from "../history/history.ts";
import type { Period } from "../history/period.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { comparable } from "../values/compare.ts";
import type { Field, Row } from "../values/value.ts";
import { barcodeColumns } from "./formats/barcode.ts";
import { column, type ExportColumn, fieldColumns } from "./formats/columns.ts";
import { highlightsOf, shown } from "./formats/highlights.ts";

export interface PricePoint extends Observation {
  /** The row's values or, once it has gone, its last ones. */
  named: Row | null;
}

/** An ignored field has no history. */
export const priceFields = (fields: Field[], { settings: { ignore } }: Watch): Field[] =>
  fields.filter(({ name, type }) => (type === "money" || /^availability$/i.test(name)) && !ignore.includes(name));

export function priceColumns(watch: Watch, fields: Field[]): ExportColumn<PricePoint>[] {
  const { title } = highlightsOf(fields);
  return [
    column("watch", () => watch.name),
    column("row_id", ({ ref }) => ref),
    column("row_key", ({ key }) => key),
    column("title", ({ named }) => shown(title(named))),
    column("seen_at", ({ at }) => at, "time"),
    column("kind", eventOf),
    ...fieldColumns<PricePoint>(priceFields(fields, watch), ({ row }) => row),
    column("page", ({ url }) => url),
    ...barcodeColumns<PricePoint>(fields, ({ named }) => named),
  ];
}

/** Row after row, oldest first. Each row begins with the price that stood when the period began, however old. */
export async function* pricePoints(
  world: World,
  watch: Watch,
  fields: Field[],
  { sinceMs = -Infinity, untilMs }: Period,
): AsyncIterable<PricePoint> {
  let standing: PricePoint | undefined;
  for await (const point of moves(valuesOverTime(world, watch, { untilMs }), fields)) {
    const isEarly = point.atMs < sinceMs;
    if (standing?.row && (!isEarly || standing.ref !== point.ref)) yield standing;
    standing = isEarly ? point : undefined;
    if (!isEarly) yield point;
  }
  if (standing?.row) yield standing;
}

async function* moves(observations: AsyncIterable<Observation>, fields: Field[]): AsyncIterable<PricePoint> {
  let last: { ref: string; print: string; named: Row | null } | undefined;
  for await (const observation of observations) {
    const { ref, row } = observation;
    const before = last?.ref === ref ? last : undefined;
    const print = JSON.stringify(
      row && fields.map(({ name, type }) => [comparable(row[name], type), !!observation.unsure?.includes(name)]),
    );
    last = { ref, print, named: row ?? before?.named ?? null };
    if (print !== before?.print || observation.isNewTerms) yield { ...observation, named: last.named };
  }
}
