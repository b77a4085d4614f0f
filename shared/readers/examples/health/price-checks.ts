import { median } from "../../../lists.ts";
import { breakage, doubt, type Finding } from "../../../model/reading.ts";
import { quoted } from "../../../text.ts";
import { magnitudeOf, textOf } from "../../../values/value.ts";
import { type FieldView, factorOf, type Survivor } from "./view.ts";

const HUNDREDFOLD = 50;

/** One price that moves a hundredfold may be a slip of the site's. When most do, the figures are being misread. */
export function hasLeapt({ field: { name, type }, compared }: FieldView): Finding | undefined {
  if (type !== "money") return undefined;
  const isZeroed = ({ old, row }: Survivor): boolean => !!magnitudeOf(old[name]) && magnitudeOf(row[name]) === 0;
  const leap = compared.find((survivor) => factorOf(survivor, name) >= HUNDREDFOLD || isZeroed(survivor));
  if (!leap) return undefined;
  const move = `from ${quoted(textOf(leap.old[name]))} to ${quoted(textOf(leap.row[name]))}`;
  const isGeneral =
    compared.length >= 3 && (median(compared.map((survivor) => factorOf(survivor, name))) as number) >= HUNDREDFOLD;
  return isGeneral
    ? { ...breakage("all-leapt", `"${name}" moved a hundredfold in most rows, such as ${move}.`), refetch: true }
    : doubt("leapt", `"${name}" moved ${move}.`);
}
