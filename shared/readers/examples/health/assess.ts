import { doubt, type Finding } from "../../../model/reading.ts";
import { counted } from "../../../text.ts";
import { isDisplaced, isEmptied, isFilledByNeighbour } from "./fill-checks.ts";
import { hasMoved, hasNewCaption, hasNewForm, hasSwapped, isGuessed } from "./meaning-checks.ts";
import { hasPlaceholders, isBlank, isCutShort, isOnlyMessage, isOtherPage, isStillLoading } from "./page-checks.ts";
import { hasLeapt } from "./price-checks.ts";
import { hasNoRows, isOtherList, leavesRowsOut, missesKnownRows } from "./recall.ts";
import { type FieldView, fieldViews, type Known, type View } from "./view.ts";
import { hasNoResults, isOtherAddress, isUnderNewHeading } from "./whole-list.ts";

const PAGE_CHECKS = [
  isBlank,
  isCutShort,
  hasNoResults,
  hasNoRows,
  isOtherAddress,
  isUnderNewHeading,
  missesKnownRows,
  isOtherPage,
  isOtherList,
  isStillLoading,
  isOnlyMessage,
  hasPlaceholders,
  leavesRowsOut,
];
const FIELD_CHECKS = [
  isEmptied,
  isFilledByNeighbour,
  isDisplaced,
  hasNewCaption,
  hasMoved,
  hasSwapped,
  hasNewForm,
  isGuessed,

  hasLeapt,
];

/** The health test: the first reason not to trust what a wrapper made of a page, or undefined if there is none. */
export function assess(
  view: View,
  known: Known,
  isExcused: (field: FieldView, finding: Finding) => boolean = () => false,
): Finding | undefined {
  for (const check of PAGE_CHECKS) {
    const finding = check(view, known);
    if (finding) return finding;
  }
  const fields = fieldViews(view, known);
  const findings = FIELD_CHECKS.flatMap((check) =>
    fields.flatMap((field) => {
      const finding = check(field);
      return finding && !isExcused(field, finding) ? finding : [];
    }),
  );
  return findings.find(({ kind }) => kind !== "doubtful") ?? findings[0] ?? hasShrunk(view, known);
}

function hasShrunk({ missing, rows }: View, known: Known): Finding | undefined {
  const isMass = !known.isPart && missing.length >= 3 && rows.length <= known.rows.length * 0.6;
  return isMass
    ? doubt("shrunk", `${missing.length} of ${counted(known.rows.length, "known row")} are gone.`)
    : undefined;
}
