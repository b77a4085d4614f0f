import { distance } from "fastest-levenshtein";
import { leavesOf } from "../../data/leaves.ts";
import { areNested, isInList } from "../../data/lists.ts";
import { InputError } from "../../errors.ts";
import { maxBy } from "../../lists.ts";
import { type Teaching, WRAPPER_FORMAT, type WrapperField } from "../../model/reader.ts";
import { quoted } from "../../text.ts";
import { inferType } from "../../values/infer.ts";
import { parseMoney } from "../../values/money.ts";
import { isTyped } from "../../values/typed.ts";
import { type Example, type Field, type FieldType, magnitudeOf } from "../../values/value.ts";
import { type Document, extractData, mainPriceOf, readItems } from "./extract.ts";
import { bestFit, explainedBy, type Fit, fitsFor } from "./induce.ts";
import { type Located, locate } from "./locate.ts";
import { isEarlier, roleOfName, roleOfPath } from "./names.ts";
import { valuePath } from "./sources.ts";
import { exactDecimal, plainText } from "./values.ts";
import type { DataPattern, DataWrapper, Source } from "./wrapper.ts";

/** More examples than this teach nothing more, and each is searched for. */
const MOST_EXAMPLES = 60;

export function learnData(documents: Document[], teaching: Teaching): DataWrapper {
  const { types = {} } = teaching;
  const examples = (teaching.examples ?? []).slice(0, MOST_EXAMPLES);
  const names = [...new Set(examples.flatMap(Object.keys))];
  const unknown = Object.keys(types).find((name) => !names.includes(name));
  if (unknown) throw new InputError(`There is no field "${unknown}". The fields are ${names.join(", ")}.`);
  const fields = names.map((name): WrapperField => {
    const typed = examples.map((example) => example[name] ?? "");
    if (!typed.some(Boolean)) throw new InputError(`No example has a value for "${name}". Give one that has.`);
    return { name, type: types[name] ?? inferType(name, typed), optional: !typed.every(Boolean) };
  });
  const wrapper = wrapperOf(coverOf(examples, fields, documents), fields, examples, documents, teaching.kind);
  const retyped = otherTypes(wrapper, documents[0] as Document, types);
  return retyped ? learnData(documents, { ...teaching, types: { ...types, ...retyped } }) : wrapper;
}

/** The fewest lists that hold all the examples. */
export function coverOf(examples: Example[], fields: Field[], documents: Document[]): Fit[] {
  const located = locate(examples, fields, documents);
  const cover: Fit[] = [];
  const texts = examples.map((example) => JSON.stringify(example));
  let open = [...examples.keys()].filter((at) => texts.indexOf(texts[at] as string) === at);
  while (open.length) {
    const fits = fitsFor(open, { fields, located });
    const apart = fits.filter(({ pattern }) => cover.every((other) => !areNested(other.pattern.list, pattern.list)));
    const fit = bestFit(apart, (one) => explainedBy(one).length);
    if (!fit || !explainedBy(fit).length) throw notFound(open[0] as number, fits, located);
    cover.push(fit);
    open = open.filter((example) => !explainedBy(fit).includes(example));
  }
  return cover;
}

function notFound(example: number, fits: Fit[], { wanted }: Located): InputError {
  const values = wanted[example] ?? [];
  const tries = fits.flatMap(({ placed, misses }) =>
    placed.flatMap((one, at) => (one.example === example ? { ...one, misses: misses[at] ?? [] } : [])),
  );
  const nearest = maxBy(tries, ({ misses, item }) => -misses.length - (item.isListed ? 0 : 0.5));
  const missing =
    values.find(({ field }) => nearest?.misses.includes(field)) ?? values.find(({ hits }) => !hits.length);
  const subject = `Example ${example + 1}`;
  if (!missing && nearest)
    return new InputError(
      `${subject} is in the data, but no one way of reading it also fits the other examples. Check that they are rows of one list.`,
    );
  if (!missing)
    return new InputError(
      `${subject}: its values are in the data, but not in one record. Check that they are of one row.`,
    );
  const { typed, field, hits } = missing;
  const texts = nearest ? leavesOf(nearest.item).map(({ value }) => plainText(value).slice(0, 300)) : [];
  const like = maxBy(texts, (text) => -distance(text, typed));
  const hint =
    like && distance(like, typed) <= Math.max(like.length, typed.length) / 2 ? ` The record has ${quoted(like)}.` : "";
  const where = hits.length && nearest ? "is not in the record that has its other values" : "is not in the data";
  return new InputError(
    `${subject}: the ${field.name} ${quoted(typed)} ${where}.${hint} Give each value whole, as the data has it.`,
  );
}

function wrapperOf(
  cover: Fit[],
  given: WrapperField[],
  examples: Example[],
  documents: Document[],
  kind: Teaching["kind"],
): DataWrapper {
  const { data } = documents[0] as Document;
  const fields = withPriceRoles(given, cover[0]?.pattern as DataPattern, examples);
  const main = mainPriceOf(fields)?.name ?? "";
  const currency = examples.map((example) => parseMoney(example[main] ?? "")?.currency).find(Boolean) ?? undefined;
  const wrapper: DataWrapper = {
    ...{ format: WRAPPER_FORMAT, reader: "data", source: data.format },
    kind: kind === "listing" || kind === "detail" ? kind : isOneThing(cover, documents) ? "detail" : "listing",
    fields,
    patterns: cover.map((fit) => withPriceRules(fit, { fields, currency }, examples)),
    ...{ currency, examples, notRows: [] },
  };
  const { rows } = extractData(wrapper, documents[0] as Document);
  const isSparse = ({ name }: Field): boolean => rows.filter(({ row }) => !row[name]).length > rows.length / 5;
  return { ...wrapper, fields: fields.map((field) => ({ ...field, optional: field.optional || isSparse(field) })) };
}

/** In XML a list of one looks like one thing, and is the likelier. */
function isOneThing([fit, other]: Fit[], documents: Document[]): boolean {
  const { data } = documents[0] as Document;
  const isAlone = ({ item }: Fit["placed"][number]): boolean => !isInList(item, data);
  const isRoot = (fit?.pattern.list.length ?? 0) < 2;
  const places = new Set(fit?.placed.map(({ document }) => document));
  return !other && places.size === fit?.placed.length && fit.placed.every(isAlone) && (data.format !== "xml" || isRoot);
}

/** Of several prices, one is a former price if it is named so, or stands above another and comes and goes. */
function withPriceRoles(fields: WrapperField[], { values }: DataPattern, examples: Example[]): WrapperField[] {
  const prices = fields.filter(({ type }) => type === "money");
  const amountIn = (example: Example, { name }: Field): number => Number(parseMoney(example[name] ?? "")?.amount);
  const isFormer = (field: WrapperField): boolean => {
    const named = [roleOfName(field.name), ...(values[field.name] ?? []).map((one) => roleOfPath(valuePath(one)))];
    const isAbove = (other: WrapperField): boolean =>
      !other.optional && examples.every((one) => !one[field.name] || amountIn(one, field) > amountIn(one, other));
    return named.some(isEarlier) || (field.optional && prices.some(isAbove));
  };
  const formers = prices.filter(isFormer);
  return fields.map((field) =>
    formers.includes(field) && formers.length < prices.length
      ? { ...field, optional: true, price: { role: "former" } }
      : field,
  );
}

/** Has a price follow its sale, and a former price count only above the price, as far as the examples allow. */
export function withPriceRules(
  { pattern: given, placed }: Pick<Fit, "pattern" | "placed">,
  wrapper: Pick<DataWrapper, "fields" | "currency">,
  examples: Example[],
): DataPattern {
  const agreeing = (pattern: DataPattern, { name }: Field): number =>
    placed.filter(({ item, document, example }) => {
      const [value, typed] = [
        readItems([item], pattern, wrapper, document)[0]?.row[name],
        examples[example]?.[name] ?? "",
      ];
      return isTyped(value, typed, "money") || (!!typed && magnitudeOf(value) === Number(parseMoney(typed)?.amount));
    }).length;
  const changed = (pattern: DataPattern, { name }: Field, rule: (source: Source) => Partial<Source>): DataPattern => ({
    ...pattern,
    values: { ...pattern.values, [name]: (pattern.values[name] ?? []).map((one) => ({ ...one, ...rule(one) })) },
  });
  let pattern = given;
  const tryRule = (field: Field, rule: (source: Source) => Partial<Source>): void => {
    const next = changed(pattern, field, rule);
    if (agreeing(next, field) >= agreeing(pattern, field)) pattern = next;
  };
  const main = mainPriceOf(wrapper.fields);
  const roles = Object.values(given.values).flatMap((sources) => sources.map((one) => roleOfPath(valuePath(one))));
  if (main && !roles.includes("sale") && !isEarlier(roleOfName(main.name)))
    tryRule(main, () => ({ yieldsToSale: true }));
  for (const former of wrapper.fields.filter(({ price }) => price?.role === "former"))
    tryRule(former, () => ({ isAbovePrice: true }));
  return pattern;
}

/** A size or a code that happens to be a number in the examples is text, if other rows have letters in it. */
function otherTypes(
  wrapper: DataWrapper,
  document: Document,
  given: Record<string, FieldType>,
): Record<string, FieldType> | undefined {
  const numbers = wrapper.fields.filter(({ name, type }) => type === "number" && !given[name]);
  if (!numbers.length) return undefined;
  const fields = wrapper.fields.map((field) => (numbers.includes(field) ? { ...field, type: "text" as const } : field));
  const { rows } = extractData({ ...wrapper, fields }, document);
  const isText = (text: string): boolean => /\p{L}|\d[-/]\d/u.test(text) && !exactDecimal(text);
  const texts = numbers.filter(({ name }) => rows.some(({ row }) => isText(String(row[name] ?? ""))));
  return texts.length ? Object.fromEntries(texts.map(({ name }) => [name, "text"])) : undefined;
}
