// Learns where the known rows stand now.

import { areNested, itemsAt, mayBeRow, pathText } from "../../data/lists.ts";
import { shareOf, spread, sumBy } from "../../lists.ts";
import type { Repair, WrapperField } from "../../model/reader.ts";
import { reason } from "../../reasons.ts";
import { fingerprint, layoutOf } from "../../rows/key.ts";
import { counted, quoted } from "../../text.ts";
import { type Field, isFigure, type Row } from "../../values/value.ts";
import { cellOf, type Document, extractData, isFormer, mainPriceOf } from "./extract.ts";
import { bestFit, type Fit, fitsFor, type Induction, type Placed } from "./induce.ts";
import { locate, watchesAside } from "./locate.ts";
import { isEarlier, roleOfPath, wordsOfPath } from "./names.ts";
import { priceSource } from "./repair-prices.ts";
import { sourceText, valuePath } from "./sources.ts";
import { exampleOf } from "./survivors.ts";
import type { DataPattern, DataWrapper, Source } from "./wrapper.ts";

const MOST_PATTERNS = 4;
/** What a source gains by being the old one, or by having its name. */
const [SAME_SOURCE, SAME_NAME] = [-20, -8];

/** Some rows that the wrapper misreads, some that it reads, and some with each field that few have. */
function sampleOf(known: Row[], wrapper: DataWrapper, document: Document): Row[] {
  const read = new Set(extractData(wrapper, document).rows.map(({ row }) => fingerprint(row, wrapper.fields)));
  const misread = known.filter((row) => !read.has(fingerprint(row, wrapper.fields)));
  const filled = wrapper.fields.flatMap(({ name, optional }) =>
    optional
      ? spread(
          known.filter((row) => row[name]),
          4,
        )
      : [],
  );
  return [...new Set([...spread(misread, 20), ...spread(known, 20), ...filled])];
}

const oldSourcesOf = ({ patterns }: DataWrapper, { name }: Field): Source[] =>
  patterns.flatMap(({ values }) => values[name] ?? []);

function biasOf(wrapper: DataWrapper): NonNullable<Induction["bias"]> {
  return (source, field) => {
    const olds = oldSourcesOf(wrapper, field);
    if (olds.some((old) => sourceText(old) === sourceText(source))) return SAME_SOURCE;
    if (olds.some((old) => wordsOfPath(valuePath(old)) === wordsOfPath(valuePath(source)))) return SAME_NAME;
    // Where a sale has ended with the change, the known former price has become the price.
    return isFormer(field as WrapperField) &&
      ["price", "sale", "other"].includes(roleOfPath(valuePath(source)) ?? "price")
      ? Infinity
      : 0;
  };
}

export function repairData(
  wrapper: DataWrapper,
  keyNames: string[],
  known: Row[],
  document: Document,
): Repair<DataWrapper> {
  const { fields } = wrapper;
  const { key } = layoutOf(fields, keyNames);
  const rows = sampleOf(known, wrapper, document);
  const located = locate(
    rows.map((row) => exampleOf(row, fields)),
    fields,
    [document],
    { skipsAside: !watchesAside(wrapper) },
  );
  const induction = { fields, located, areOld: true, bias: biasOf(wrapper) };
  const isKnown = ({ misses }: Fit, at: number): boolean => !misses[at]?.some((field) => key.includes(field));
  const knownIn = (fit: Fit): Placed[] => fit.placed.filter((_, at) => isKnown(fit, at));
  const patterns: DataPattern[] = [];
  let open = [...rows.keys()];
  while (open.length && patterns.length < MOST_PATTERNS) {
    const isApart = ({ pattern: { list } }: Fit): boolean => patterns.every((other) => !areNested(list, other.list));
    const isMeant = ({ placed }: Fit): boolean =>
      wrapper.kind === "detail" || document.data.format === "xml" || mayBeRow(placed[0]?.item, document.data);
    const fits = fitsFor(open, induction).filter((fit) => isMeant(fit) && isApart(fit));
    const fit = bestFit(fits, (one) =>
      one.placed.reduce(
        (sum, _, at) => sum + (isKnown(one, at) ? fields.length - (one.misses[at]?.length ?? 0) : 0),
        0,
      ),
    );
    if (!fit || !knownIn(fit).length) break;
    const pattern = patternOf(fit.pattern, knownIn(fit), rows, wrapper, document);
    if (typeof pattern === "string") return { tried: pattern };
    patterns.push(pattern);
    open = open.filter((example) => !knownIn(fit).some((one) => one.example === example));
  }
  if (!patterns.length) return { tried: "the known rows were looked for in every list of the data, and are in none" };
  const evidence = `The wrapper was learned again from ${counted(rows.length - open.length, "known row")}, in ${patterns.map(({ list }) => quoted(pathText(list) || "the top")).join(" and ")}.`;
  return { wrapper: { ...wrapper, source: document.data.format, patterns }, account: reason("repaired", evidence) };
}

/** The pattern with a source for each field that can be trusted, or what stands in the way. */
function patternOf(
  fit: DataPattern,
  placed: Placed[],
  rows: Row[],
  wrapper: DataWrapper,
  document: Document,
): DataPattern | string {
  const values: DataPattern["values"] = {};
  const items = spread(itemsAt(document.data, fit.list), 100);
  const [main, former] = [mainPriceOf(wrapper.fields), wrapper.fields.find(isFormer)];
  for (const field of wrapper.fields) {
    const { name, optional, suggested } = field;
    const olds = oldSourcesOf(wrapper, field);
    const having = placed.filter(({ example }) => rows[example]?.[name]);
    const shareFor = (source: Source): number =>
      shareOf(having, ({ sources }) => !!sources.get(field)?.has(sourceText(source)));
    const voted = (fit.values[name] ?? []).map((source) => ({ ...olds[0], ...NO_PLACE, ...source }));
    const standing = olds.filter((source) => items.some((item) => cellOf(item, source, document.data)));
    if (field === main) {
      const found = placed.map(({ item, example }) => ({ item, old: rows[example] as Row }));
      const source = priceSource(found, items, [name, former?.name], { olds, voted }, document);
      if (typeof source === "string") return source;
      // A row may have its price in a form of its own.
      const fills = (one: Source): boolean =>
        !isEarlier(roleOfPath(valuePath(one))) &&
        having.some(
          ({ item, sources }) =>
            source && !cellOf(item, source, document.data) && sources.get(field)?.has(sourceText(one)),
        );
      values[name] = source ? [source, ...voted.filter(fills)] : standing;
    } else if (sumBy(voted, shareFor) >= (isFigure(field) ? 0.34 : 0.5)) values[name] = voted;
    else if (isFormer(field)) values[name] = olds.map((source) => ({ ...source, isAbovePrice: true }));
    else values[name] = standing.length || !(suggested || (optional && !having.length)) ? standing : olds;
    if (!values[name]?.length) return `the known rows were found, but not their ${name}`;
  }
  const { scale } = values[main?.name ?? ""]?.[0] ?? {};
  const isUnverified = (source: Source): boolean =>
    !fit.values[former?.name ?? ""]?.some((one) => sourceText(one) === sourceText(source));
  if (former)
    values[former.name] = (values[former.name] ?? []).map((one) => (isUnverified(one) ? { ...one, scale } : one));
  return { ...fit, values };
}

/** An old source's rules go on, and its place and spelling do not. */
const NO_PLACE = {
  up: undefined,
  join: undefined,
  isJoined: undefined,
  scale: undefined,
  template: undefined,
  inStock: undefined,
};
