import { median, spread } from "../../../lists.ts";
import { breakage, doubt, type Finding } from "../../../model/reading.ts";
import { resemblance } from "../../../rows/spelling.ts";
import { counted, quoted } from "../../../text.ts";
import { magnitudeOf, textOf } from "../../../values/value.ts";
import type { Spot } from "../contexts/spots.ts";
import { placeInRecord, qualifierOf, SAMPLE } from "./memory.ts";
import { isNamedSale, lowerPrices } from "./sales.ts";
import { type FieldView, factorOf, isVouchedFor, type Survivor } from "./view.ts";

const HUNDREDFOLD = 50;

/** When every price moves and "inc. VAT" after it becomes "ex. VAT", it is another price and not a new one. */
export function hasNewQualifier(subject: FieldView): Finding | undefined {
  const {
    view,
    field,
    index,
    memory: { qualifier },
  } = subject;
  const now =
    field.type === "money" && qualifier && subject.changed.length > 0 && !isVouchedFor(subject)
      ? qualifierOf(view.matches, index)
      : null;
  const isVariant = !!now && !!qualifier && resemblance(now, qualifier) > 0 && resemblance(now, qualifier) < 1;
  return isVariant
    ? breakage(
        "new-qualifier",
        `"${field.name}" changed, and is now followed by ${quoted(now)} where it was by ${quoted(qualifier)}.`,
      )
    : undefined;
}

/** A sale often adds a lower price and leaves the full one where it was, struck through by a style sheet. */
export function isUndercut({ view, known, field, index, memory, isFormer }: FieldView): Finding | undefined {
  // A wrapper that is new has chosen between the prices already.
  if (field.type !== "money" || isFormer || view.redesigned) return undefined;
  const familiar = new Set(known.memory.places);
  const isNew = ({ skeleton, holdsText }: Spot): boolean => holdsText && !familiar.has(placeInRecord(skeleton));
  const changed = spread(
    view.matches.filter(({ record }) => record.spots.some(isNew)),
    SAMPLE,
  );
  const lower = lowerPrices(changed, index).filter(
    (cell) => isNew(cell.spot) && (!memory.undercut || isNamedSale(cell)),
  );
  const [first] = lower;
  if (!first) return undefined;
  const read = changed.find(({ record }) => record === first.record)?.readings[index]?.text ?? "";
  return breakage(
    "undercut",
    `A lower price has appeared beside "${field.name}" in ${counted(lower.length, "row")}: ${quoted(first.text)} beside ${quoted(read)}.`,
  );
}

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
