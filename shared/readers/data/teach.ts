import { areNested, pathText } from "../../data/lists.ts";
import { InputError } from "../../errors.ts";
import type { Correction, Taught } from "../../model/reader.ts";
import { reason } from "../../reasons.ts";
import { agreesWith, inFieldNames } from "../../values/typed.ts";
import type { Example } from "../../values/value.ts";
import { cellOf, type Document, extractData } from "./extract.ts";
import { isEmpty } from "./health.ts";
import type { Fit } from "./induce.ts";
import { coverOf, withPriceRules } from "./learn.ts";
import { sourceText } from "./sources.ts";
import type { DataPattern, DataWrapper, Source } from "./wrapper.ts";

const MOST_KEPT = 30;

export function teachData(wrapper: DataWrapper, document: Document, correction: Correction): Taught<DataWrapper> {
  const { fields } = wrapper;
  if (correction.empty) {
    if (isEmpty({ wrapper, document }))
      return { accepted: reason("empty-accepted", "The empty list was accepted."), empty: true };
    const { length } = extractData(wrapper, document).rows;
    throw new InputError(
      length
        ? `The list is not empty: the wrapper finds ${length} rows.`
        : "The data has no such list, not even an empty one.",
    );
  }
  const examples = correction.examples.map((row) => inFieldNames(row, fields));
  const struck = correction.notRows.map((row) => inFieldNames(row, fields));
  const patterns = examples.length ? patternsWith(examples, wrapper, document) : wrapper.patterns;
  const notRows = wrapper.notRows.filter((not) => !examples.some((example) => agreesWith(example, not, fields)));
  const taught = {
    ...wrapper,
    source: document.data.format,
    patterns,
    notRows,
    examples: [...examples, ...wrapper.examples].slice(0, MOST_KEPT),
  };
  const rows = extractData(taught, document).rows.map(({ row }) => row);
  const unknown = struck.findIndex((not) => !rows.some((row) => agreesWith(row, not, fields)));
  if (unknown >= 0)
    throw new InputError(`No row has the values of record ${unknown + 1}, so there is nothing to strike out.`);
  for (const [at, example] of examples.entries()) {
    const meant = rows.filter((row) => agreesWith(row, example, fields));
    const filled = fields.find(({ name }) => example[name] === "" && meant.length && meant.every((row) => row[name]));
    if (filled)
      throw new InputError(
        `Example ${at + 1} has no ${filled.name}, and its record has one. Give it, or leave the field out.`,
      );
  }
  return { wrapper: { ...taught, notRows: [...notRows, ...struck] } };
}

/** The examples' own patterns, and the old ones for other lists that still have rows. */
function patternsWith(examples: Example[], wrapper: DataWrapper, document: Document): DataPattern[] {
  const taught = coverOf(examples, wrapper.fields, [document]).map((fit) => merged(fit, examples, wrapper));
  const isReplaced = ({ list }: DataPattern): boolean => taught.some((one) => areNested(one.list, list));
  const living = new Set(extractData(wrapper, document).rows.map(({ pattern }) => pattern));
  return [...wrapper.patterns.filter((one) => living.has(one) && !isReplaced(one)), ...taught];
}

/** An old source stays unless it reads another value than an example's. */
function merged(fit: Fit, examples: Example[], wrapper: DataWrapper): DataPattern {
  const { pattern, placed } = fit;
  const old =
    wrapper.patterns.find(({ list }) => pathText(list) === pathText(pattern.list)) ??
    (wrapper.patterns[0] as DataPattern);
  const taught = withPriceRules(fit, wrapper, examples).values;
  const values = wrapper.fields.map((field): [string, Source[]] => {
    const shown = placed.filter(({ sources }) => sources.has(field));
    const isWrong = (source: Source): boolean =>
      shown.some(
        ({ item, document, sources }) =>
          cellOf(item, source, document.data) && !sources.get(field)?.has(sourceText(source)),
      );
    const kept = (old.values[field.name] ?? []).filter((source) => !isWrong(source));
    const isRead = shown.every(({ item, document }) => kept.some((source) => cellOf(item, source, document.data)));
    const own = taught[field.name] ?? [];
    const same = (source: Source): Source => own.find((one) => sourceText(one) === sourceText(source)) ?? source;
    return [field.name, [...new Set([...kept.map(same), ...(isRead ? [] : own)])]];
  });
  const members = old.members.filter((name) => placed.every(({ item }) => name in Object(item.value)));
  return {
    list: pattern.list,
    members: members.length > 2 ? members : pattern.members,
    values: Object.fromEntries(values),
  };
}
