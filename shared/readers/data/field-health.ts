// Tests each field's values against those that the same rows had.

import { leavesOf, placeText, valueAt } from "../../data/leaves.ts";
import { memberOf } from "../../data/lists.ts";
import { RAGGED } from "../../data/tree.ts";
import { placeHash } from "../../html/outline.ts";
import { groupedBy, maxBy, median, shareOf, spread } from "../../lists.ts";
import type { WrapperField } from "../../model/reader.ts";
import { breakage, doubt, type Finding } from "../../model/reading.ts";
import { type Reason, reason } from "../../reasons.ts";
import { counted, quoted } from "../../text.ts";
import { comparable, factorBetween, LEAP } from "../../values/compare.ts";
import { isFigure, magnitudeOf, type Row, textOf } from "../../values/value.ts";
import { cellOf, type DataRow, isFormer } from "./extract.ts";
import { errorIn } from "./failure.ts";
import type { View } from "./health.ts";
import { isEarlier, roleOfPath } from "./names.ts";
import { sourceText, valuePath } from "./sources.ts";
import { type Survivor, sourcesOfValue } from "./survivors.ts";
import type { Source } from "./wrapper.ts";

/** What is wrong with a field. Without a `finding`, its values in these rows are only unsure. */
export interface Fault {
  finding?: Finding | undefined;
  why: Reason;
  rows: Row[];
}

const SAMPLE = 30;

const fault = (finding: Finding, rows: DataRow[]): Fault => ({
  finding,
  why: finding.reason,
  rows: rows.map(({ row }) => row),
});
const unsure = (rule: string, evidence: string, rows: DataRow[]): Fault[] =>
  rows.length ? [{ why: reason(rule, evidence), rows: rows.map(({ row }) => row) }] : [];

/** The source that most often has the old values of these rows, and is not known for having them. */
function oldValuesIn(
  changed: Survivor[],
  field: WrapperField,
  { memory, document }: View,
): { source: Source; share: number; isNew: boolean } | undefined {
  const sample = spread(changed, SAMPLE);
  const isTwin = (source: Source): boolean => !!memory?.twins[field.name]?.includes(placeHash(sourceText(source)));
  // A value that changes is kept as the former one, and a former price becomes the price again.
  const isKept = (source: Source): boolean => isFormer(field) !== isEarlier(roleOfPath(valuePath(source)));
  const found = sample.flatMap(({ item, old, row }) =>
    sourcesOfValue(item, old[field.name], field, document).filter(
      (source) => !isKept(source) && !(isTwin(source) && row[field.name]),
    ),
  );
  const [source, ...others] = maxBy(groupedBy(found, sourceText).values(), ({ length }) => length) ?? [];
  const isNew = !!source && !memory?.places.includes(placeHash(placeText(source)));
  return source && { source, share: (others.length + 1) / sample.length, isNew };
}

const movedTo = ({ name }: WrapperField, source: Source, rows: DataRow[]): Fault =>
  fault(
    breakage(
      "value-moved",
      `The known ${name} of ${counted(rows.length, "row")} is now in ${quoted(sourceText(source))}.`,
    ),
    rows,
  );

/** Values that the rows had, and have no more. */
function lossFaults(field: WrapperField, view: View): Fault[] {
  const { name, optional } = field;
  const had = view.survivors.filter(({ old }) => old[name]);
  const lost = had.filter(({ row }) => !row[name]);
  if (!lost.length) return [];
  const error = errorIn(view.document);
  if (error) return unsure("error-answer", `The ${name} is missing beside an error: ${quoted(error, 120)}.`, lost);
  const isMost = lost.length * 2 > had.length;
  const isAbsent = ({ item, pattern }: DataRow): boolean =>
    (pattern.values[name] ?? []).every((source) => valueAt(item, source) === undefined);
  const elsewhere = oldValuesIn(lost, field, view);
  if (elsewhere && (elsewhere.isNew || (isMost && elsewhere.share > 0.5 && !optional)))
    return [movedTo(field, elsewhere.source, lost)];
  if (isFormer(field)) return [];
  const isRenamed = lost.every(isAbsent) && view.rows.every(isAbsent);
  if (isMost && (optional ? isRenamed && lost.length > 2 : lost.length > 2 || isRenamed))
    return [
      fault(breakage("field-lost", `${counted(lost.length, "row")} of ${had.length} have lost their ${name}.`), lost),
    ];
  return [];
}

/** Values that have changed while the old ones still stand in the rows. */
function changeFaults(field: WrapperField, view: View): Fault[] {
  const { name, type } = field;
  const both = view.survivors.filter(({ old, row }) => old[name] && row[name]);
  const changed = both.filter(({ old, row }) => comparable(old[name], type) !== comparable(row[name], type));
  const factorOf = ({ old, row }: Survivor): number => factorBetween(old[name], row[name]);
  const leapt = type === "money" ? changed.filter((one) => factorOf(one) >= LEAP && factorOf(one) < Infinity) : [];
  const isShift = (one: Survivor): boolean =>
    factorOf(one) > 50 && (changed.length > 2 || Math.abs(((Math.log10(factorOf(one)) + 0.5) % 1) - 0.5) < 0.001);
  if (leapt.filter(isShift).length * 2 > both.length)
    return [
      fault(
        breakage(
          "scale-moved",
          `The ${name} has moved by a factor of ${Math.round(factorOf(leapt[0] as Survivor))} in most rows, as between units and cents.`,
        ),
        changed,
      ),
    ];
  const elsewhere = changed.length * 2 > both.length ? oldValuesIn(changed, field, view) : undefined;
  if (elsewhere && elsewhere.share > 0.6 && (elsewhere.isNew || changed.length > 2)) {
    const place = quoted(sourceText(elsewhere.source));
    // A figure that changes may be kept beside the new one, under any name.
    if (!isFigure(field) || view.document.data.format === "table") return [movedTo(field, elsewhere.source, changed)];
    return unsure("value-moved", `The ${name} has changed, and the known one now stands in ${place}.`, changed);
  }
  const isNoPrice = ({ row }: Survivor): boolean => [0, -1].includes(magnitudeOf(row[name]) as number);
  const zeroed = type === "money" && !field.price ? changed.filter(isNoPrice) : [];
  const shifted = leapt.filter((one) => factorOf(one) > 50);
  const [first] = leapt.filter((one) => !shifted.includes(one));
  return [
    ...unsure("price-zero", `The ${name} is now 0 or -1, which often stands for no price.`, zeroed),
    ...unsure("price-leapt", `The ${name} has moved by a factor of over 50.`, shifted),
    ...(first
      ? [fault(doubt("leap", `The ${name} went from ${textOf(first.old[name])} to ${textOf(first.row[name])}.`), [])]
      : []),
  ];
}

/** What holds for new rows too, and so for a list in which all are. */
function columnFaults(field: WrapperField, view: View): Fault[] {
  const { name, type, optional } = field;
  const { rows, known, survivors, memory, document } = view;
  const lacking = rows.filter(({ row }) => !row[name]);
  const share = lacking.length / rows.length;
  if (
    !optional &&
    survivors.length < 3 &&
    share > 0.8 &&
    shareOf(known, (row) => !row[name]) < 0.2 &&
    (rows.length > 2 || !survivors.length)
  )
    return [
      fault(breakage("field-lost", `${counted(lacking.length, "row")} of ${rows.length} have no ${name}.`), lacking),
    ];
  const sizeOf = (some: Row[]): number => median(some.flatMap((row) => magnitudeOf(row[name]) || [])) ?? Number.NaN;
  const factor = sizeOf(rows.map(({ row }) => row)) / sizeOf(known);
  if (
    type === "money" &&
    !survivors.length &&
    Math.min(rows.length, known.length) > 4 &&
    Math.max(factor, 1 / factor) > 30
  )
    return [
      fault(
        breakage("scale-moved", `The usual ${name} has moved by a factor of over 30, as between units and cents.`),
        rows,
      ),
    ];
  const hasNewPrice = ({ item }: DataRow): boolean =>
    leavesOf(item).some(
      (leaf) =>
        !leaf.up &&
        roleOfPath(leaf.path) &&
        /[1-9]/.test(String(leaf.value)) &&
        !memory?.places.includes(placeHash(placeText(leaf))),
    );
  const isUnread = ({ item, pattern }: DataRow): boolean =>
    (pattern.values[name] ?? []).some((source) => /\d/.test(String(cellOf(item, source, document.data)?.plain ?? "")));
  const isMain = type === "money" && !field.price;
  const wasFilled = new Set(survivors.filter(({ old }) => !old[name]).map(({ row }) => row));
  const open =
    isMain && memory
      ? spread(
          lacking.filter(({ row }) => !wasFilled.has(row)),
          200,
        )
      : [];
  const ragged = isFigure(field) ? rows.filter(({ item }) => memberOf(item.value, RAGGED)) : [];
  return [
    ...unsure(
      "price-elsewhere",
      `The row has no ${name} where the others have theirs, and may have it in another form.`,
      open.filter((one) => isUnread(one) || hasNewPrice(one)),
    ),
    ...unsure("ragged-row", "The row has a cell too many or too few, so its values may have slipped.", ragged),
  ];
}

export const faultsOf = (field: WrapperField, view: View): Fault[] => [
  ...lossFaults(field, view),
  ...changeFaults(field, view),
  ...columnFaults(field, view),
];
