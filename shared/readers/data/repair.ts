// Learns where the known rows stand now.

import { valueAt } from "../../data/leaves.ts";
import { isBelow, itemsAt, pathText } from "../../data/lists.ts";
import { groupedBy, shareOf, spread } from "../../lists.ts";
import type { Repair, WrapperField } from "../../model/reader.ts";
import { reason } from "../../reasons.ts";
import { fingerprint, layoutOf } from "../../rows/key.ts";
import { counted, quoted } from "../../text.ts";
import { type Field, isFigure, magnitudeOf, type Row } from "../../values/value.ts";
import { cellOf, type Document, extractData, readItems } from "./extract.ts";
import { bestFit, type Fit, fitsFor, type Induction, type Placed } from "./induce.ts";
import { locate } from "./locate.ts";
import { isAside, isEarlier, roleOfPath, wordsOfPath } from "./names.ts";
import { placesBeside } from "./prices.ts";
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
    // Where a sale began with the change, the known price has become the former one.
    const role = field.type === "money" && !(field as WrapperField).price ? roleOfPath(valuePath(source)) : undefined;
    return role === "former" || role === "other" ? Infinity : 0;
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
  );
  const induction = { fields, located, areOld: true, bias: biasOf(wrapper) };
  const isKnown = ({ misses }: Fit, at: number): boolean => !misses[at]?.some((field) => key.includes(field));
  const knownIn = (fit: Fit): Placed[] => fit.placed.filter((_, at) => isKnown(fit, at));
  const patterns: DataPattern[] = [];
  let open = [...rows.keys()];
  while (open.length && patterns.length < MOST_PATTERNS) {
    const isApart = ({ pattern: { list } }: Fit): boolean =>
      patterns.every(
        (other) => pathText(other.list) !== pathText(list) && !isBelow(list, other.list) && !isBelow(other.list, list),
      );
    const isMeant = ({ pattern: { list } }: Fit): boolean =>
      !isAside(list) || wrapper.patterns.some((old) => isAside(old.list));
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
  found: DataPattern,
  placed: Placed[],
  rows: Row[],
  wrapper: DataWrapper,
  document: Document,
): DataPattern | string {
  const values: DataPattern["values"] = {};
  const items = spread(itemsAt(document.data, found.list), 100);
  for (const field of wrapper.fields) {
    const { name, optional, suggested } = field;
    const olds = oldSourcesOf(wrapper, field);
    const having = placed.filter(({ example }) => rows[example]?.[name]);
    const shareFor = (source: Source): number =>
      shareOf(having, ({ sources }) => !!sources.get(field)?.has(sourceText(source)));
    const [best, ...others] = found.values[name] ?? [];
    const standing = olds.filter((source) => items.some((item) => valueAt(item, source) !== undefined));
    const total = [best ?? [], others].flat().reduce((sum, source) => sum + shareFor(source), 0);
    if (best && total >= (isFigure(field) ? 0.34 : 0.5)) {
      const rival = isFigure(field)
        ? rivalOf(best, field, having, wrapper, { ...found, values: { [name]: [best] } }, document)
        : undefined;
      if (rival)
        return `the known ${name} is in both ${quoted(sourceText(best))} and ${quoted(sourceText(rival))}, which differ in other rows`;
      const { yieldsToSale, isAbovePrice, none } = olds[0] ?? {};
      values[name] = [best, ...others].map((source) => ({ none, ...source, yieldsToSale, isAbovePrice }));
    } else if (standing.length) values[name] = standing;
    else if (optional && (!having.length || field.price || suggested)) values[name] = olds;
    else if (suggested) values[name] = olds;
    else return `the known rows were found, but not their ${name}`;
  }
  return { ...found, values: withFormerPrices(values, wrapper, placed) };
}

/** Another source that had the known figures too, has others in some rows, and whose name speaks no less for it. */
function rivalOf(
  best: Source,
  field: WrapperField,
  having: Placed[],
  wrapper: DataWrapper,
  pattern: DataPattern,
  document: Document,
): Source | undefined {
  const bias = biasOf(wrapper);
  const role = roleOfPath(valuePath(best));
  if (bias(best, field) < 0 || field.type !== "money" || field.price) return undefined;
  const all = having.flatMap(({ sources }) => [...(sources.get(field)?.values() ?? [])]);
  const items = spread(itemsAt(document.data, pattern.list), 300);
  const amountsBy = (source: Source): (number | undefined)[] =>
    readItems(
      items,
      { ...pattern, values: { [field.name]: [{ ...source, yieldsToSale: true }] } },
      { fields: [field] },
      document,
    ).map(({ row }) => magnitudeOf(row[field.name]));
  const own = amountsBy(best);
  return [...groupedBy(all, sourceText).values()]
    .filter(({ length }) => length * 4 >= having.length)
    .map(([source]) => source as Source)
    .filter((source) => !source.up && !(role && !isEarlier(role) && roleOfPath(valuePath(source)) !== role))
    .find((source) => amountsBy(source).some((amount, at) => !!amount && amount < (own[at] ?? 0)));
}

/** A former price that no known row has, or that has gone with its sale, is looked for by its name beside the price. */
function withFormerPrices(
  values: DataPattern["values"],
  { fields }: DataWrapper,
  placed: Placed[],
): DataPattern["values"] {
  const [price] = values[fields.find(({ type, price: meaning }) => type === "money" && !meaning)?.name ?? ""] ?? [];
  for (const { name } of price ? fields.filter((field) => field.price?.role === "former") : []) {
    const isFound = placed.some(({ item, document }) =>
      values[name]?.some((source) => cellOf(item, source, document.data)),
    );
    const [place] = placed.flatMap(({ item }) =>
      (["former", "regular"] as const).flatMap((role) => placesBeside(item, price as Source, role)),
    );
    const [old] = values[name] ?? [];
    const isThere = !!old && placed.some(({ item }) => valueAt(item, old) !== undefined);
    if (!isFound)
      values[name] = [{ ...(isThere || !place ? old : place), scale: price?.scale, isAbovePrice: true } as Source];
  }
  return values;
}
