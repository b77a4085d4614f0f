import { ownLeavesOf, placeText } from "../../../data/leaves.ts";
import { maxBy, shareOf, spread } from "../../../lists.ts";
import type { WrapperField } from "../../../model/reader.ts";
import { fingerprint } from "../../../rows/key.ts";
import { isTyped } from "../../../values/typed.ts";
import { magnitudeOf, type Row, textOf } from "../../../values/value.ts";
import { type DataRow, type Document, extractData } from "../extract.ts";
import { matcherOf } from "../values.ts";
import type { DataWrapper, Source } from "../wrapper.ts";
import { withSources } from "./columns.ts";

type Pair = DataRow & { old: Row };

const NEARLY_ALL = 0.8;
const SAMPLE = 40;
const SCALES = [undefined, 2, 3, 6];

/** The rows that were known, by whichever other column tells most of them apart. */
function pairsOf(wrapper: DataWrapper, document: Document, known: Row[], { name }: WrapperField): Pair[] {
  const { rows } = extractData(wrapper, document);
  const pairings = wrapper.fields
    .filter((field) => field.name !== name)
    .map((field) => {
      const olds = new Map(known.filter((old) => old[field.name]).map((old) => [fingerprint(old, [field]), old]));
      return rows.flatMap((one) => {
        const old = wrapper.kind === "detail" ? known[0] : olds.get(fingerprint(one.row, [field]));
        return old?.[name] ? { ...one, old } : [];
      });
    });
  return spread(maxBy(pairings, (pairs) => new Set(pairs.map(({ old }) => old)).size) ?? [], SAMPLE);
}

function refilled(wrapper: DataWrapper, document: Document, known: Row[], field: WrapperField): DataWrapper {
  const { name, type } = field;
  const tries = new Map<string, DataWrapper>();
  for (const { item, old, pattern } of pairsOf(wrapper, document, known, field).slice(0, 2)) {
    const matches = matcherOf(textOf(old[name]), type, document.base);
    for (const { path, value } of ownLeavesOf(item).filter((leaf) => matches(leaf.value)))
      tries.set(placeText({ path }), withSources(wrapper, pattern, name, [{ path, ...matches(value) }]));
  }
  const agrees = ({ row, old }: Pair): boolean => isTyped(row[name], textOf(old[name]), type);
  return (
    [...tries.values()].find((one) => shareOf(pairsOf(one, document, known, field), agrees) >= NEARLY_ALL) ?? wrapper
  );
}

/** Fills each empty column whose known values still stand in their records. Which amount is a price, its owner says. */
export function withKnownColumns(wrapper: DataWrapper, document: Document, known: Row[]): DataWrapper {
  return wrapper.fields.reduce((current, field) => {
    const isEmpty = !extractData(current, document).rows.some(({ row }) => row[field.name]);
    return isEmpty && field.type !== "money" ? refilled(current, document, known, field) : current;
  }, wrapper);
}

/** Nothing may say that a price is now in cents, but that most are then as they were. */
export function inKnownScale(wrapper: DataWrapper, document: Document, known: Row[], field: WrapperField): DataWrapper {
  const { name } = field;
  const scaled = (scale: Source["scale"]): DataWrapper => ({
    ...wrapper,
    patterns: wrapper.patterns.map(({ values, ...pattern }) => ({
      ...pattern,
      values: { ...values, [name]: (values[name] ?? []).map((source) => ({ ...source, scale })) },
    })),
  });
  const isAsKnown = ({ row, old }: Pair): boolean => magnitudeOf(row[name]) === magnitudeOf(old[name]);
  return (
    [wrapper, ...SCALES.map(scaled)].find((one) => shareOf(pairsOf(one, document, known, field), isAsKnown) >= 0.5) ??
    wrapper
  );
}
