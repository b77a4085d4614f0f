import { formatOf } from "../../data/format.ts";
import { pathText } from "../../data/lists.ts";
import { InputError, unlessRefused } from "../../errors.ts";
import { once } from "../../lists.ts";
import type { RawPage, Reader, RowsPreview, Teaching } from "../../model/reader.ts";
import { inferKey } from "../../rows/key.ts";
import { counted, quoted } from "../../text.ts";
import { type Example, textOf } from "../../values/value.ts";
import { withHiddenRows, withoutTokens } from "../fields/hide.ts";
import { reshaped } from "../fields/reshape.ts";
import { suitsData } from "./choose.ts";
import { documentOf, extractData } from "./extract.ts";
import { errorIn } from "./failure.ts";
import { misfitsIn } from "./fit.ts";
import { learnData } from "./learn.ts";
import { readData } from "./read.ts";
import { repairData } from "./repair.ts";
import { sourceText } from "./sources.ts";
import { suggestData } from "./suggest.ts";
import type { DataMemory } from "./survivors.ts";
import { teachData } from "./teach.ts";
import { type DataWrapper, FORMAT_NAMES, type Source } from "./wrapper.ts";

/** Reads JSON, XML, tables and the data in a page's scripts, with a wrapper that was induced from example rows. */
export const dataReader: Reader<DataWrapper, DataMemory> = {
  suits: (pages, teaching) => suitsData(pages, teaching, () => learn(pages, teaching)),
  isSureOf: () => true,
  readsScripts: true,
  learn,
  keyFor: inferKey,
  read: readData,
  // Only an address can be followed without the rows.
  nextPage: ({ next }) => next,
  covers: (pages, examples) =>
    !examples.length || !!unlessRefused(() => learnData(pages.map(documentOf), { examples: filledIn(examples) })),
  teach: (page, correction, { wrapper }) => teachData(wrapper, documentOf(page), correction),
  repair(wrapper, key, [failure]) {
    if (!failure?.known.rows.length) return { tried: "nothing, because no row of this page is known" };
    return repairData(wrapper, key, failure.known.rows, documentOf(failure.page));
  },
  extract(wrapper, page) {
    const { rows, leftOut } = extractData(wrapper, documentOf(page));
    return { rows: rows.map(({ row }) => row), leftOut: leftOut.length, doubts: [] };
  },
  preview,
  describe,
  misfits: (wrapper, pages) => misfitsIn(wrapper, pages.map(documentOf)),
  hide,
};

const filledIn = (examples: Example[]): Example[] =>
  examples.map((example) => Object.fromEntries(Object.entries(example).filter(([, text]) => text)));

/** Whether the reader suits a page is told by learning, which need not then be done again. */
const learnedOn = once((_: RawPage) => new WeakMap<Teaching, { pages: RawPage[]; wrapper: DataWrapper }>());

function learn(pages: RawPage[], teaching: Teaching): DataWrapper {
  const learned = pages[0] && learnedOn(pages[0]);
  const earlier = learned?.get(teaching);
  if (earlier?.pages === pages) return earlier.wrapper;
  const wrapper = learnAfresh(pages, teaching);
  learned?.set(teaching, { pages, wrapper });
  return wrapper;
}

function learnAfresh(pages: RawPage[], teaching: Teaching): DataWrapper {
  const { examples = [], rename = {}, drop = [], types = {}, kind } = teaching;
  const documents = pages.map(documentOf);
  const [first] = documents;
  if (!first) throw new InputError("Give at least one page to learn from.");
  const error = errorIn(first);
  const learned = (): DataWrapper => (examples.length ? learnData(documents, teaching) : suggestData(first, kind));
  const wrapper = error ? unlessRefused(learned) : learned();
  if (!wrapper || (error && !examples.length && wrapper.examples.length < 2))
    throw new InputError(`The answer is an error: ${quoted(error ?? "", 120)}.`);
  const named = reshaped(wrapper, rename, drop);
  const unknown = examples.length
    ? undefined
    : Object.keys(types).find((name) => !named.fields.some((field) => field.name === name));
  if (unknown)
    throw new InputError(
      `There is no column "${unknown}". The columns are ${named.fields.map(({ name }) => name).join(", ")}.`,
    );
  return examples.length
    ? named
    : { ...named, fields: named.fields.map((field) => ({ ...field, type: types[field.name] ?? field.type })) };
}

function describe({ patterns, fields }: DataWrapper, counts?: number[]): string {
  const width = Math.max(...fields.map(({ name }) => name.length));
  return patterns
    .flatMap(({ list, values }, at) => [
      `Pattern ${at + 1}${counts ? ` (${counted(counts[at] ?? 0, "row")})` : ""}: each record ${list.length ? `in ${pathText(list)}` : "at the top"}`,
      ...fields.map(
        ({ name }) => `  ${name.padEnd(width)}  ${values[name]?.map(sourceText).join(", else ") || "nothing"}`,
      ),
    ])
    .join("\n");
}

function preview(wrapper: DataWrapper, pages: RawPage[]): RowsPreview {
  const extractions = pages.map((page) => extractData(wrapper, documentOf(page)));
  const rows = extractions.flatMap((one) => one.rows);
  const counts = wrapper.patterns.map((pattern) => rows.filter((one) => one.pattern === pattern).length);
  return {
    rows: rows.map(({ row }) => row),
    patterns: describe(wrapper, counts),
    leftOut: extractions
      .flatMap(({ leftOut }) => leftOut)
      .map(({ row }) => Object.values(row).map(textOf).filter(Boolean).join(" | ")),
    scope: scopeOf(wrapper, pages),
  };
}

export function scopeOf({ source }: DataWrapper, pages: RawPage[]): string {
  const unwatched = pages.some((page) => formatOf(page) === "html")
    ? "What the page shows, and other members,"
    : "Other members";
  return `Read as ${FORMAT_NAMES[source]}. ${unwatched} are not watched.`;
}

function hide(wrapper: DataWrapper): DataWrapper {
  const masked = (source: Source): Source => ({ ...source, template: withoutTokens(source.template) });
  const patterns = wrapper.patterns.map(({ values, ...pattern }) => ({
    ...pattern,
    values: Object.fromEntries(Object.entries(values).map(([name, sources]) => [name, sources.map(masked)])),
  }));
  return withHiddenRows({ ...wrapper, patterns });
}
