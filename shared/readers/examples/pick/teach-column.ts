import { InputError } from "../../../errors.ts";
import type { Page } from "../../../html/page.ts";
import { gridAround } from "../../../html/tables.ts";
import { spread } from "../../../lists.ts";
import type { WrapperField } from "../../../model/reader.ts";
import { quoted } from "../../../text.ts";
import { newSkeleton, type PageRecord, recordAt } from "../contexts/spots.ts";
import { inducePattern } from "../generalise/induce.ts";
import { induce } from "../generalise/learn.ts";
import { standsIn } from "../locate/find-records.ts";
import type { Occurrence } from "../locate/locate.ts";
import type { Extraction } from "../match/extract.ts";
import type { Match } from "../match/match-page.ts";
import type { FieldValue } from "../match/match-record.ts";
import { columnsOf, occurrenceOf } from "../suggest/columns.ts";
import { type Context, isDetail, type Wrapper } from "../wrapper/wrapper.ts";
import type { Meant } from "./pointing.ts";
import { pickedRows } from "./preview.ts";

/** Where a field's value stands in some of the rows. */
type Clicks = Map<Match, Occurrence>;

const MOST_RECORDS = 40;
const MOST_LESSONS = 8;

export const holds = ({ record: { page, root } }: Match, occurrence: Occurrence): boolean =>
  [root, ...(gridAround(page, root)?.borrowedBy.get(root) ?? [])].some((node) => standsIn(node, occurrence));

export function isAt(reading: FieldValue | null | undefined, { attribute, node, start, end }: Occurrence): boolean {
  if (!reading || !attribute !== !reading.context.attribute) return false;
  return attribute ? reading.spot.node === node : reading.start < end && start < reading.end;
}

/** Makes a field read the value that is meant, and its like in the other rows. The other fields stay as they are. */
export function withColumn(wrapper: Wrapper, page: Page, name: string, meant: Meant): Wrapper {
  const before = pickedRows(wrapper, page);
  const index = wrapper.fields.findIndex((field) => field.name === name);
  for (const candidate of candidates(wrapper, page, before, index, meant)) {
    const { matches } = pickedRows(candidate, page);
    if (matches.some(({ readings }) => isAt(readings[index], meant.occurrence))) return candidate;
  }
  throw new InputError(
    `No rule was found that reads ${quoted(meant.text)} as ${name}. Try the same value in another row.`,
  );
}

function* candidates(wrapper: Wrapper, page: Page, before: Extraction, index: number, meant: Meant): Iterable<Wrapper> {
  const [row, other] = [before.matches, before.others].map((all) => all.find((one) => holds(one, meant.occurrence)));
  if (row) return yield* inRow(wrapper, before.matches, row, index, meant);
  // A record may have given no row only for want of this value.
  if (other) yield* inRow(wrapper, [...before.matches, ...before.others], other, index, meant);
  return yield* inNewRow(wrapper, page, before, index, meant);
}

/** A click in an empty cell's row widens the column. A click beside a filled cell moves it. */
function* inRow(wrapper: Wrapper, all: Match[], match: Match, index: number, meant: Meant): Iterable<Wrapper> {
  const field = wrapper.fields[index] as WrapperField;
  const kin = [
    match,
    ...spread(
      all.filter((one) => one !== match && one.pattern === match.pattern),
      MOST_RECORDS,
    ),
  ];
  const clicked: Clicks = new Map([[match, meant.occurrence]]);
  const alike = new Map([...spread(peersOf(kin, meant), MOST_LESSONS), ...clicked]);
  const old = match.pattern.values[field.name] ?? [];
  const freed = withoutRival(wrapper, match, index, meant);
  const taught = (contexts: Context[]): Wrapper =>
    withContexts(freed, wrapper.patterns.indexOf(match.pattern), field.name, contexts);
  const filledBy = (one: Wrapper): number =>
    pickedRows(one, match.record.page).rows.filter((row) => row[field.name]).length;
  // A reduced price stands elsewhere than a full one, which the rows that are not on sale still need.
  const keepsOld = !match.readings[index] || (field.type === "money" && !isDetail(wrapper));
  if (!match.readings[index] && old.length)
    yield taught(contextsFrom(new Map([...standingIn(kin, index), ...alike]), kin, field));
  for (const examples of alike.size > 1 ? [alike, clicked] : [clicked]) {
    const contexts = contextsFrom(examples, kin, field);
    const losesValues = (): boolean =>
      filledBy(taught(contexts)) < all.filter(({ readings }) => readings[index]).length;
    if (keepsOld && old.length && losesValues()) yield taught([...contexts, ...old]);
    yield taught(contexts);
  }
}

/** Where the field is read now. */
function standingIn(matches: Match[], index: number): [Match, Occurrence][] {
  const filled = matches.filter(({ readings }) => readings[index]);
  return spread(filled, MOST_LESSONS).map((match) => {
    const reading = match.readings[index] as FieldValue;
    return [match, occurrenceOf({ ...reading, record: match.record }, reading.context.attribute)];
  });
}

/** What stands at the clicked place in other rows. Several examples show which features last. */
function peersOf(kin: Match[], { occurrence, type }: Meant): [Match, Occurrence][] {
  const records = kin.map(({ record }) => record);
  const { attribute, node, start, end } = occurrence;
  const column = columnsOf(records, type, attribute).find(({ cells }) => {
    const cell = cells.get(records[0] as PageRecord);
    return cell && (attribute ? cell.spot.node === node : cell.start === start && cell.end === end);
  });
  return kin.flatMap((match): [Match, Occurrence][] => {
    const cell = column?.cells.get(match.record);
    return cell ? [[match, occurrenceOf(cell, attribute)]] : [];
  });
}

function contextsFrom(taught: Clicks, kin: Match[], field: WrapperField): Context[] {
  const skeleton = newSkeleton();
  const recordOf = ({ record }: Match): PageRecord => recordAt(record.page, record.root, skeleton);
  const examples = [...taught].map(([match, occurrence]) => ({
    instance: { page: match.record.page, values: [[occurrence]] },
    record: recordOf(match),
  }));
  const untaught = kin.filter((match) => !taught.has(match)).map(recordOf);
  return inducePattern(kin[0]?.pattern.record ?? null, examples, untaught, [field]).values[field.name] ?? [];
}

/** No text is given to two fields, so one that has the very value that is meant gives it up. */
function withoutRival(wrapper: Wrapper, match: Match, index: number, { occurrence }: Meant): Wrapper {
  const rival = wrapper.fields.find((_, at) => at !== index && isAt(match.readings[at], occurrence));
  if (!rival) return wrapper;
  return {
    ...wrapper,
    fields: wrapper.fields.map((field) => (field === rival ? { ...field, optional: true } : field)),
    patterns: wrapper.patterns.map((pattern) => ({ ...pattern, values: { ...pattern.values, [rival.name]: [] } })),
  };
}

/** Other layouts that have no context for the field try this one's. */
function withContexts(wrapper: Wrapper, at: number, name: string, contexts: Context[]): Wrapper {
  const patterns = wrapper.patterns.map((pattern, index) =>
    index === at || !pattern.values[name]?.length
      ? { ...pattern, values: { ...pattern.values, [name]: contexts } }
      : pattern,
  );
  return { ...wrapper, patterns };
}

/** A value outside every row starts a pattern. Its other fields are read as before, where that finds them. */
function* inNewRow(wrapper: Wrapper, page: Page, before: Extraction, index: number, meant: Meant): Iterable<Wrapper> {
  const field = { ...(wrapper.fields[index] as WrapperField), optional: false };
  const kind = wrapper.patterns.length && isDetail(wrapper) ? "detail" : "listing";
  const [pattern] = induce([{ page, values: [[meant.occurrence]] }], [field], [page], kind);
  if (!pattern) return;
  const others = Object.fromEntries(wrapper.fields.map(({ name }) => [name, []]));
  const lenient = wrapper.fields.map((one, at) => (at === index ? field : { ...one, optional: true }));
  const lender = kind === "detail" ? wrapper.patterns[0] : before.matches[0]?.pattern;
  const borrowed = { ...pattern, values: { ...others, ...lender?.values, ...pattern.values } };
  if (!before.rows.length) {
    yield { ...wrapper, fields: lenient, patterns: [borrowed] };
    return;
  }
  yield { ...wrapper, patterns: [...wrapper.patterns, borrowed] };
  yield { ...wrapper, fields: lenient, patterns: [...wrapper.patterns, borrowed] };
}
