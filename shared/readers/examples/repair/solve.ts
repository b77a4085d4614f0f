import type { Row } from "../../../values/value.ts";
import type { PageRecord } from "../contexts/spots.ts";
import type { Memory } from "../health/memory.ts";
import type { Occurrence } from "../locate/locate.ts";
import type { Cell } from "../suggest/columns.ts";
import { isFormerPrice, type Wrapper } from "../wrapper/wrapper.ts";
import { seekColumn } from "./seek-column.ts";
import type { FieldSearch, HeldRecords } from "./seek-values.ts";
import { seekKnownValues } from "./seek-values.ts";

/** A record, and where each field's value stands in it now: null if it has none, undefined if that is not known. */
export interface SolvedRecord {
  record: PageRecord;
  values: (Occurrence[] | null | undefined)[];
  isKnown: boolean;
}

/** Finds every field in the records of one layout, or says why one cannot be found. */
export function solveRecords(
  held: HeldRecords,
  wrapper: Wrapper,
  history: Row[],
  memory: Memory,
): SolvedRecord[] | string {
  const found = new Map<FieldSearch, Map<PageRecord, Occurrence[]>>();
  const isTaken = ({ record, start, end, spot }: Cell): boolean =>
    [...found.values()].some((places) => {
      const all = places.get(record) ?? [];
      return (
        all.length > 0 &&
        all.every((one) =>
          one.attribute ? start === end && one.node === spot.node : one.start < end && start < one.end,
        )
      );
    });
  const searches = wrapper.fields.map(
    (field): FieldSearch => ({ field, held, wrapper, history, isTaken, memory: memory.fields[field.name] }),
  );
  for (const search of searches) {
    const places = seekKnownValues(search);
    if (places) found.set(search, places);
  }
  const rank = ({ field }: FieldSearch): number => (isFormerPrice(wrapper, field) ? 2 : Number(field.optional));
  let doubts: string[] = [];
  // A field that is in doubt may become clear once another has taken its rival.
  for (let round = 0; round < 2; round++) {
    doubts = [];
    for (const search of searches.filter((one) => !found.has(one)).sort((a, b) => rank(a) - rank(b))) {
      const sought = seekColumn(search);
      if ("places" in sought) found.set(search, sought.places);
      else doubts.push(sought.doubt);
    }
  }
  const answerFor = ([record, row]: [PageRecord, Row | undefined]): SolvedRecord => ({
    record,
    isKnown: !!row,
    values: searches.map(
      (search) =>
        found.get(search)?.get(record) ??
        ((row ? row[search.field.name] === null : search.field.optional && found.get(search)?.size) ? null : undefined),
    ),
  });
  return doubts[0] ?? [...held].map(answerFor);
}
