import type { Page, PageNode } from "../../../html/page.ts";
import { once } from "../../../lists.ts";
import type { Place, Preview } from "../../../model/picker.ts";
import { type Field, textOf } from "../../../values/value.ts";
import { columnsShown, MOST_SHOWN } from "../../fields/picked.ts";
import { type Extraction, extractRows } from "../match/extract.ts";
import type { FieldValue } from "../match/match-record.ts";
import type { Wrapper } from "../wrapper/wrapper.ts";

export const placeOfNode = ({ start, end, order }: PageNode): Place =>
  end > start ? { start, end } : { element: order };

export const placeOfReading = ({ context, spot, start, end }: FieldValue): Place =>
  context.attribute ? { element: spot.node.order } : { start, end };

export function previewOf(fields: Field[], key: string[], { rows, matches, leftOut }: Extraction): Preview {
  return {
    columns: columnsShown(fields, key, rows),
    rows: rows.slice(0, MOST_SHOWN).map((row, index) => ({
      cells: fields.map(({ name }) => textOf(row[name])),
      places: matches[index]?.readings.map((reading) => reading && placeOfReading(reading)) ?? [],
    })),
    total: rows.length,
    leftOut: leftOut.slice(0, MOST_SHOWN).map(({ record }) => placeOfNode(record.root)),
  };
}

const MOST_KEPT = 3;

const latestOn = once((_: Page) => new Map<string, Extraction>());

/** One click asks several times what the same wrapper reads. Only the latest answers are kept, since each is large. */
export function pickedRows(wrapper: Wrapper, page: Page): Extraction {
  const [latest, key] = [latestOn(page), JSON.stringify(wrapper)];
  const extraction = latest.get(key) ?? extractRows(wrapper, page);
  latest.set(key, extraction);
  if (latest.size > MOST_KEPT) latest.delete(latest.keys().next().value as string);
  return extraction;
}
