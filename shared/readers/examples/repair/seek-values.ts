import { gridAround } from "../../../html/tables.ts";
import { once, shareOf, tally } from "../../../lists.ts";
import type { WrapperField } from "../../../model/reader.ts";
import { resemblance } from "../../../rows/spelling.ts";
import { isFigure, type Row, textOf } from "../../../values/value.ts";
import type { PageRecord, Spot } from "../contexts/spots.ts";
import { spotOf } from "../generalise/sightings.ts";
import type { FieldMemory } from "../health/memory.ts";
import { whereIs } from "../health/presence.ts";
import { standsIn } from "../locate/find-records.ts";
import type { Occurrence } from "../locate/locate.ts";
import { type Cell, cellsOf, columnsOf } from "../suggest/columns.ts";
import { contextsOf, isFormerPrice, type Wrapper } from "../wrapper/wrapper.ts";

/** Records of one layout, each with the known row that it holds, if any. */
export type HeldRecords = Map<PageRecord, Row | undefined>;

export interface FieldSearch {
  field: WrapperField;
  held: HeldRecords;
  wrapper: Wrapper;
  /** All known rows, as a picture of what the field's values are like. */
  history: Row[];
  memory: FieldMemory | undefined;
  /** Whether a cell has been given to another field. */
  isTaken: (cell: Cell) => boolean;
}

export const isFormerField = ({ wrapper, field }: FieldSearch): boolean => isFormerPrice(wrapper, field);

export const pricesIn = once((record: PageRecord) => columnsOf([record], "money").flatMap(cellsOf));

/** The records whose known row had a value for the field, with that value. */
export function oldValues({ held, field }: FieldSearch): Map<PageRecord, string> {
  return new Map(
    [...held].flatMap(([record, row]) => (row?.[field.name] ? [[record, textOf(row[field.name])] as const] : [])),
  );
}

/** Text and links that are still as they were known are found as an example's are. */
export function seekKnownValues(search: FieldSearch): Map<PageRecord, Occurrence[]> | undefined {
  const { field, held } = search;
  if (isFigure(field)) return undefined;
  const olds = oldValues(search);
  const places = new Map<PageRecord, Occurrence[]>();
  for (const record of olds.keys()) {
    const roots = [record.root, ...(gridAround(record.page, record.root)?.borrowedBy.get(record.root) ?? [])];
    const found = whereIs(record.page, held.get(record) as Row, field).filter((one) =>
      roots.some((root) => standsIn(root, one)),
    );
    if (found.length) places.set(record, found);
  }
  const isWhole = (found: Occurrence[]): boolean => found.some(({ isPart }) => !isPart);
  const wasCut = contextsOf(search.wrapper, search.field).some(({ cut }) => cut);
  // A known value that is now part of a longer text may have been respelled, which the columns show better.
  const isClear =
    wasCut ||
    shareOf([...places.values()], isWhole) >= 0.5 ||
    (places.size >= 0.8 * olds.size && !respelledColumn(search));
  if (!places.size || places.size < 0.5 * olds.size || !isClear) return undefined;
  // Where most stand whole, one that is only a part of its text has been edited, and teaches nothing.
  const whole = new Map([...places].filter(([, found]) => field.type === "link" || isWhole(found)));
  return atSteadiestPlace(!wasCut && whole.size * 2 >= places.size ? whole : places, held);
}

/** A value may be in its record twice. It is taken from the place that has the known value in the most records. */
function atSteadiestPlace(places: Map<PageRecord, Occurrence[]>, held: HeldRecords): Map<PageRecord, Occurrence[]> {
  const placeOf = ({ skeleton, parent, ordinal }: Spot): string =>
    `${skeleton.fullPath} ${skeleton.marks[0]} ${parent?.skeleton.marks[0]} ${parent?.ordinal}.${ordinal}`;
  const placesIn = (lists: Spot[][]): Map<string, number> =>
    tally(lists.flatMap((spots) => [...new Set(spots.map(placeOf))]));
  const options = [...places].map(([record, found]) => ({
    record,
    spotted: found.flatMap((one) => [spotOf(record, one)].flatMap((spot) => (spot ? [{ one, spot }] : []))),
  }));
  const hits = placesIn(options.map(({ spotted }) => spotted.map(({ spot }) => spot)));
  const present = placesIn([...held].flatMap(([record, row]) => (row ? [record.spots] : [])));
  const steadiness = (spot: Spot): number =>
    (hits.get(placeOf(spot)) as number) ** 3 / (present.get(placeOf(spot)) as number) ** 2;
  return new Map(
    options.map(({ record, spotted }) => {
      const best = Math.max(...spotted.map(({ spot }) => steadiness(spot)));
      return [record, spotted.filter(({ spot }) => steadiness(spot) >= 0.9 * best).map(({ one }) => one)];
    }),
  );
}

function respelledColumn(search: FieldSearch): boolean {
  const olds = oldValues(search);
  const isRespelled = ({ record, text }: Cell): boolean => {
    const old = olds.get(record) ?? "";
    // A figure that it has gained is a rank or a count, which will move by itself.
    return (
      text.length <= old.length + 6 &&
      resemblance(old, text) === 1 &&
      text.replace(/\D/g, "") === old.replace(/\D/g, "")
    );
  };
  return columnsOf([...olds.keys()], "text").some(
    (column) => cellsOf(column).filter(isRespelled).length >= 0.8 * olds.size,
  );
}
