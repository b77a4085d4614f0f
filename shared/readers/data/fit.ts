// Whether a wrapper still fits data of which no row is known, as when it comes from a file.

import { median, shareOf } from "../../lists.ts";
import type { WrapperField } from "../../model/reader.ts";
import { type Reason, reason } from "../../reasons.ts";
import { counted } from "../../text.ts";
import { typedReadings } from "../../values/typed.ts";
import { magnitudeOf, type Row } from "../../values/value.ts";
import { type Document, extractData, mainPriceOf } from "./extract.ts";
import type { DataWrapper } from "./wrapper.ts";

/** Prices do not move by this factor, but they do between units and cents. */
const OTHER_SCALE = 30;

export function misfitsIn(wrapper: DataWrapper, documents: Document[]): Reason[] {
  const extractions = documents.map((document) => extractData(wrapper, document));
  const rows = extractions.flatMap((one) => one.rows.map(({ row }) => row));
  const leftOut = extractions.flatMap((one) => one.leftOut).length;
  if (!rows.length) return [];
  const ofList =
    leftOut * 2 > rows.length
      ? [reason("many-left-out", `It reads ${counted(rows.length, "row")}, and leaves out ${leftOut} more.`)]
      : [];
  return [...ofList, ...wrapper.fields.flatMap((field) => fieldMisfit(wrapper, field, rows) ?? [])];
}

function fieldMisfit({ fields, examples }: DataWrapper, field: WrapperField, rows: Row[]): Reason | undefined {
  const { name, type, optional, price } = field;
  const lacking = shareOf(rows, (row) => !row[name]);
  const isNeeded = !optional && price?.role !== "former";
  if (isNeeded ? lacking > 0.5 : field === mainPriceOf(fields) && lacking === 1)
    return reason(`empty ${name}`, `"${name}" is empty in most rows.`);
  if (type !== "money") return undefined;
  const sizes = examples.flatMap((row) => typedReadings(row[name] ?? "", type).map(Number)).filter(Boolean);
  const usual = median(rows.flatMap((row) => magnitudeOf(row[name]) || []));
  const isOff = usual && (usual > Math.max(...sizes) * OTHER_SCALE || usual < Math.min(...sizes) / OTHER_SCALE);
  return sizes.length && isOff
    ? reason(`scale ${name}`, `"${name}" is of another size than it was, as between units and cents.`)
    : undefined;
}
