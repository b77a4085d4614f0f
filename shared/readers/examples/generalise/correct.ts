import { InputError } from "../../../errors.ts";
import { marksOf } from "../../../html/marks.ts";
import type { Page } from "../../../html/page.ts";
import { shareOf, tally } from "../../../lists.ts";
import type { Correction } from "../../../model/reader.ts";
import { fingerprint } from "../../../rows/key.ts";
import { agreesWith, inFieldNames, isTyped } from "../../../values/typed.ts";
import { type Example, type Row, textOf } from "../../../values/value.ts";
import { extractRows } from "../match/extract.ts";
import { surroundingsOf } from "../match/lists.ts";
import type { Match } from "../match/match-page.ts";
import { isDetail, typesOf, type Wrapper } from "../wrapper/wrapper.ts";
import { withCaptionsOf } from "./by-captions.ts";
import { coversExamples, learnWrapper, otherwiseRead } from "./learn.ts";
import { withMeanings, withoutMeanings } from "./meanings.ts";

const MOST_KEPT = 20;

/** A wrapper that has learned a correction, and still knows what it knew. */
export function correct(wrapper: Wrapper, page: Page, correction: Correction, key: string[]): Wrapper {
  const [examples, notRows] = [correction.examples, correction.notRows].map((rows) =>
    rows.map((row) => inFieldNames(row, wrapper.fields)),
  ) as [Example[], Example[]];
  if (!examples.length) return notRows.length ? withoutRows(wrapper, page, notRows) : wrapper;
  const isOfOnePrice = examples.length === 1 && !notRows.length && !Object.values(examples[0] ?? {}).includes("");
  const worded = isOfOnePrice && withCaptionsOf(wrapper, page, examples[0] as Example);
  if (worded) return worded;
  // The examples say anew which of the amounts at a price is meant.
  const taught = withExamples(withoutMeanings(wrapper), page, examples, key);
  const struck = notRows.length ? withoutRows(taught, page, notRows) : taught;
  const fields = struck.fields.map((field, at) => ({ ...wrapper.fields[at], ...field }));
  const corrected = withMeanings({ ...struck, fields }, [page], struck.examples.slice(0, examples.length));
  confirmEmpty(corrected, page, examples);
  return corrected;
}

/** A field that no example has a value for is read as it was before, so nothing has yet held it to the examples. */
function confirmEmpty(wrapper: Wrapper, page: Page, examples: Example[]): void {
  const { rows } = extractRows(wrapper, page);
  for (const [index, example] of examples.entries()) {
    const meant = rows.filter((row) => agreesWith(row, example, wrapper.fields));
    const filled = meant.map((row) => wrapper.fields.find(({ name }) => example[name] === "" && row[name]));
    const [[row], [field]] = [meant, filled];
    if (row && field && filled.every(Boolean)) throw otherwiseRead(index, example, row, field);
  }
}

function withExamples(wrapper: Wrapper, page: Page, partial: Example[], key: string[]): Wrapper {
  const { rows } = extractRows(wrapper, page);
  const keyFields = wrapper.fields.filter(({ name }) => key.includes(name));
  const isAbout = (example: Example, row: Row): boolean =>
    keyFields.every(({ name, type }) => !!example[name] && isTyped(row[name], example[name], type));
  const examples = partial.map((example, index) => completed(example, index, wrapper, rows));
  const kept = wrapper.examples.filter((old) => !examples.some((example) => isAbout(example, old)));
  const standing = kept.filter(
    (old) => coversExamples([page], [old]) && rows.some((row) => agreesWith(row, old, wrapper.fields)),
  );
  const notRows = wrapper.notRows.filter(
    (not) => !examples.some((example) => agreesWith(example, not, wrapper.fields)),
  );
  const remade = (patterns: Wrapper["patterns"]): Wrapper => ({
    ...wrapper,
    patterns,
    notRows,
    examples: [...examples, ...kept].slice(0, MOST_KEPT),
  });
  const learned = learnTogether(wrapper, page, examples, standing);
  const fields = wrapper.fields.map((field) => ({
    ...field,
    optional: field.optional || examples.some((example) => !example[field.name]),
  }));
  const patterns = learned.patterns.map((pattern) => ({
    ...pattern,
    values: { ...wrapper.patterns[0]?.values, ...pattern.values },
  }));
  const [alone, both] = [remade(patterns), remade([...patterns, ...wrapper.patterns])].map((one) => ({
    ...one,
    fields,
  })) as [Wrapper, Wrapper];
  const gives = (candidate: Wrapper): Row[] => extractRows(candidate, page).rows;
  const holds = (found: Row[]): boolean =>
    examples.every((example) =>
      found.some((row) => fields.every(({ name, type }) => isTyped(row[name], example[name] ?? "", type))),
    );
  // Earlier patterns stay for the rows and pages that the correction says nothing about, unless they undo it.
  const [fromAlone, fromBoth] = [gives(alone), gives(both)];
  const byKey = new Map(fromAlone.map((row) => [fingerprint(row, keyFields), fingerprint(row, fields)]));
  const shared = rows.filter((row) => byKey.has(fingerprint(row, keyFields)));
  // Patterns that read most rows otherwise would win them back on some later page.
  const contradict =
    shareOf(shared, (row) => byKey.get(fingerprint(row, keyFields)) !== fingerprint(row, fields)) > 0.5;
  const undoes =
    contradict ||
    !holds(fromBoth) ||
    fromAlone.some(
      (row) =>
        !fromBoth.some((other) => JSON.stringify(other) === JSON.stringify(row)) &&
        fields.every(({ name }) => row[name]),
    );
  return undoes ? alone : both;
}

/** A correction may give only a row's name and what was wrong. Its other values are those that the wrapper reads. */
function completed(example: Example, index: number, { fields }: Wrapper, rows: Row[]): Example {
  const untold = fields.filter(({ name }) => !(name in example));
  const naming = fields.filter(({ name, type }) => example[name] && (type === "text" || type === "link"));
  const [row, other] = rows.filter((one) =>
    naming.some(({ name, type }) => isTyped(one[name], example[name] ?? "", type)),
  );
  const lacking = !row || other ? untold.filter(({ optional }) => !optional) : [];
  if (lacking.length) {
    const form = fields.flatMap(({ name, optional }) => (optional ? [] : `${name}=...`)).join(";");
    throw new InputError(
      `Example ${index + 1} lacks ${lacking.map(({ name }) => `"${name}"`).join(", ")}. Give every field, as in '${form}'; an empty value says that the row has none.`,
    );
  }
  return Object.fromEntries(fields.map(({ name }) => [name, example[name] ?? (other ? "" : textOf(row?.[name]))]));
}

/** With the earlier examples that still stand, unless they contradict the new ones. */
function learnTogether(wrapper: Wrapper, page: Page, examples: Example[], standing: Example[]): Wrapper {
  const learn = (rows: Example[]): Wrapper => {
    const told = wrapper.fields.filter(({ name }) => rows.some((row) => row[name]));
    const only = <Entry>(byName: Record<string, Entry>): Record<string, Entry> =>
      Object.fromEntries(told.map(({ name }) => [name, byName[name] as Entry]));
    return learnWrapper([page], rows.map(only), {
      types: only(typesOf(wrapper)),
      kind: isDetail(wrapper) ? "detail" : "listing",
    });
  };
  const fresh = learn(examples);
  const read = extractRows(fresh, page).rows;
  const naming = fresh.fields.filter(({ type }) => type === "text" || type === "link");
  const isContradicted = (old: Example): boolean =>
    read.some(
      (row) =>
        agreesWith(row, old, naming.slice(0, 1)) &&
        fresh.fields.some(({ name }) => row[name]) &&
        !agreesWith(
          row,
          old,
          fresh.fields.filter(({ name }) => row[name]),
        ),
    );
  const agreeing = isDetail(wrapper) ? [] : standing.filter((old) => !isContradicted(old));
  try {
    return agreeing.length ? learn([...examples, ...agreeing]) : fresh;
  } catch (error) {
    if (error instanceof InputError) return fresh;
    throw error;
  }
}

/** Rules a record out by a mark that no row has, so that its like are ruled out too, and by its values in any case. */
function withoutRows(wrapper: Wrapper, page: Page, notRows: Example[]): Wrapper {
  const { rows, matches } = extractRows(wrapper, page);
  const isStruck = (index: number): boolean =>
    notRows.some((not) => agreesWith(rows[index] as Row, not, wrapper.fields));
  const unmet = notRows.find(
    (not) => !Object.values(not).some(Boolean) || !rows.some((row) => agreesWith(row, not, wrapper.fields)),
  );
  if (unmet)
    throw new InputError(
      `No row has ${Object.entries(unmet)
        .map(([name, value]) => `${name} "${value}"`)
        .join(" and ")}.`,
      { remedy: { do: "list-rows" } },
    );
  const others = matches.filter((_, index) => !isStruck(index));
  if (!others.length)
    throw new InputError("That would strike out every row. Give values that single out the wrong one.");
  const marksAt = ({ record, list }: Match): string[] =>
    [
      ...(list ? surroundingsOf(list.node) : []),
      ...marksOf(record.root),
      ...record.spots.flatMap(({ skeleton }) => skeleton.marks.map((mark) => `:has(${mark})`)),
    ].filter((mark) => !/\d|\*|first|last|odd|even/.test(mark));
  const counts = tally(others.flatMap((match) => [...new Set(marksAt(match))]));
  const struck = matches.filter((_, index) => isStruck(index));
  const telling = struck.flatMap(
    (match) => marksAt(match).find((mark) => !counts.has(mark)) ?? kinMark(match, others) ?? [],
  );
  const patterns = wrapper.patterns.map((pattern) => ({
    ...pattern,
    record: pattern.record && { ...pattern.record, unless: [...new Set([...pattern.record.unless, ...telling])] },
  }));
  return { ...wrapper, patterns, notRows: [...wrapper.notRows, ...notRows] };
}

/** A class of the struck record that few others have marks its kind, as `.advert` does. */
function kinMark({ record }: Match, others: Match[]): string | undefined {
  const share = (mark: string): number =>
    others.filter((other) => marksOf(other.record.root).includes(mark)).length / others.length;
  return marksOf(record.root).find(
    (mark) => /^\.\D*$/.test(mark) && !/first|last|odd|even|sale/.test(mark) && share(mark) <= 0.34,
  );
}
