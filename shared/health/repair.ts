import type { Page } from "../page/page.ts";
import { textOf } from "../values/value.ts";
import { counted } from "../words.ts";
import type { Cell } from "../wrapper/columns.ts";
import { findRecords } from "../wrapper/find-records.ts";
import { induceDetail, induceListing } from "../wrapper/induce.ts";
import type { Occurrence } from "../wrapper/locate.ts";
import { type Instance, place } from "../wrapper/place.ts";
import { newSkeleton, type PageRecord, recordAt } from "../wrapper/spots.ts";
import { spread } from "../wrapper/vote.ts";
import { isDetail, type Pattern, type Wrapper } from "../wrapper/wrapper.ts";
import { assess } from "./assess.ts";
import { type Held, type Search, type Sought, seekColumn, seekKnownValues } from "./repair-fields.ts";
import { listThatFits, recordsOfKnownRows, unknownRows } from "./repair-lists.ts";
import { type Known, type View, viewOf } from "./view.ts";

/** A page that the wrapper failed on, with what was known of it. */
export interface Failure {
  page: Page;
  known: Known;
}

export type Repair = { wrapper: Wrapper /** How it was learned and verified. */; account: string } | { tried: string };

/** A record, and where each field's value stands in it now. */
interface Answer {
  record: PageRecord;
  values: (Occurrence[] | undefined)[];
  isKnown: boolean;
}

const MOST_PATTERNS = 8;
const MOST_RECORDS = 150;
const LESSONS = [8, 24];

/** Re-induces a wrapper from known instances. It counts only if it recovers rows that it was not taught. */
export function repair(wrapper: Wrapper, key: string[], failures: Failure[]): Repair {
  const layouts = isDetail(wrapper) ? [pagesHeld(failures)] : listsHeld(wrapper, key, failures[0] as Failure);
  if (!layouts.length) return { tried: "no known row is left to learn from, and no list clearly fits the history" };
  const answers: Answer[][] = [];
  for (const held of layouts) {
    const found = answersFor(held, wrapper, failures);
    if (typeof found !== "string") answers.push(found);
    else if (!answers.length) return { tried: found };
  }
  let tried = "the known rows do not stand in records that can be learned";
  for (const count of LESSONS) {
    const lessons = answers.flatMap((group) => lessonsFrom(group, count, isDetail(wrapper)));
    const patterns = patternsFrom(lessons, wrapper, failures);
    // Earlier patterns are kept for as long as they do no harm, since an A/B test brings their layout back.
    const kept = wrapper.patterns.filter(
      (old) => !patterns.some((fresh) => JSON.stringify(fresh) === JSON.stringify(old)),
    );
    for (const earlier of patterns.length ? [kept, []] : []) {
      const candidate = {
        ...wrapper,
        patterns: [...patterns, ...earlier].slice(0, Math.max(MOST_PATTERNS, patterns.length)),
      };
      const views = failures.map(({ page, known }) => viewOf(page, candidate, key, known.rows, true));
      const fault = faultOf(views, failures, answers.flat());
      if (!fault) return { wrapper: candidate, account: accountOf(lessons, views) };
      tried = `a wrapper learned from ${counted(lessons.length, "row")} failed its test: ${fault}`;
    }
  }
  return { tried };
}

function pagesHeld(failures: Failure[]): Held {
  const skeleton = newSkeleton();
  return new Map(failures.map(({ page, known }) => [recordAt(page, page.root, skeleton), known.rows[0]]));
}

function listsHeld(wrapper: Wrapper, key: string[], { page, known }: Failure): Held[] {
  const layouts = recordsOfKnownRows(viewOf(page, wrapper, key, known.rows), known);
  const reached = layouts.reduce((sum, members) => sum + members.size, 0);
  const suggested = reached < 0.5 * known.rows.length ? listThatFits(page, wrapper, known) : undefined;
  return (suggested ? [unknownRows(suggested)] : layouts).map((members) => {
    const skeleton = newSkeleton();
    const entries = [...members];
    const sample = new Set([
      ...spread(
        entries.filter(([, row]) => row),
        MOST_RECORDS,
      ),
      ...spread(entries, MOST_RECORDS / 2),
    ]);
    return new Map([...sample].map(([root, row]) => [recordAt(page, root, skeleton), row]));
  });
}

/** Finds every field in the records of one layout, or says why one cannot be found. */
function answersFor(held: Held, wrapper: Wrapper, failures: Failure[]): Answer[] | string {
  const history = failures.flatMap(({ known }) => known.rows);
  const found = new Map<number, Map<PageRecord, Occurrence[]>>();
  const isTaken = ({ record, start, end, spot }: Cell): boolean =>
    [...found.values()].some((places) => {
      const all = places.get(record) ?? [];
      return (
        all.length > 0 &&
        all.every((one) =>
          one.attribute ? start === end && one.node === spot.node : one.start < end && start < one.end,
        )
      );
    });
  const searches = wrapper.fields.map(
    (field): Search => ({
      field,
      held,
      wrapper,
      history,
      isTaken,
      memory: failures[0]?.known.memory.fields[field.name],
    }),
  );
  for (const [index, search] of searches.entries()) {
    const sought = seekKnownValues(search);
    if (sought && "places" in sought) found.set(index, sought.places);
  }
  // A field that is in doubt may become clear once another has taken its rival.
  let doubt: string | undefined;
  for (let round = 0; round < 2; round++) {
    doubt = undefined;
    for (const [index, search] of searches.entries()) {
      const sought: Sought | undefined = found.has(index) ? undefined : seekColumn(search);
      if (sought && "places" in sought) found.set(index, sought.places);
      else doubt ??= sought?.doubt;
    }
  }
  return (
    doubt ??
    [...held].map(([record, row]) => ({
      record,
      isKnown: !!row,
      values: wrapper.fields.map((_, index) => found.get(index)?.get(record)),
    }))
  );
}

/** The fullest records, and one for each way in which a field is laid out. Up to half are held back for the test. */
function lessonsFrom(answers: Answer[], count: number, isDetailed: boolean): Answer[] {
  const filled = ({ values }: Answer): number => values.filter(Boolean).length;
  const most = Math.max(...answers.map(filled));
  const usable = answers.filter((answer) => filled(answer) * 2 > most);
  const room = isDetailed
    ? Math.max(Math.min(2, usable.length), usable.length - 1)
    : Math.min(count, Math.max(Math.min(3, usable.length), usable.length >> 1));
  const lessons = new Set(
    spread(
      usable.filter((answer) => filled(answer) >= Math.min(most, filled(usable[usable.length >> 1] as Answer))),
      room,
    ),
  );
  const looks = ({ values }: Answer): string[] =>
    values.map((found, index) =>
      found?.[0] ? `${index} ${found[0].node.depth} ${found[0].node.parent?.tag} ${found[0].node.tag}` : "",
    );
  const seen = new Set([...lessons].flatMap(looks));
  for (const answer of usable) {
    if (lessons.size >= room + count || looks(answer).every((look) => !look || seen.has(look))) continue;
    lessons.add(answer);
    for (const look of looks(answer)) seen.add(look);
  }
  return [...lessons];
}

function patternsFrom(lessons: Answer[], wrapper: Wrapper, failures: Failure[]): Pattern[] {
  const { fields } = wrapper;
  const instances = lessons.map(({ record, values }): Instance => ({ page: record.page, values }));
  if (!instances.length) return [];
  const untaught = failures.map(({ page }) => page).filter((page) => !instances.some((one) => one.page === page));
  const patterns = isDetail(wrapper)
    ? induceDetail(instances, fields, untaught)
    : induceListing(
        findRecords(place(instances)).filter((found) => found !== undefined),
        fields,
      );
  // A field that no row has today is looked for where it last was.
  const lastContexts = (name: string): Pattern["values"][string] =>
    wrapper.patterns.map(({ values }) => values[name] ?? []).find(({ length }) => length > 0) ?? [];
  const isAbsent = (name: string): boolean => patterns.every(({ values }) => !values[name]?.length);
  const absent = Object.fromEntries(
    fields
      .filter(({ name }) => isAbsent(name))
      .map(({ name }) => [
        name,
        lastContexts(name).map((context) => ({ ...context, floor: Math.max(context.floor, 0.6) })),
      ]),
  );
  return patterns.map((pattern) => ({ ...pattern, values: { ...pattern.values, ...absent } }));
}

/** A candidate must pass the health test, and read the records that it was not taught as the evidence does. */
function faultOf(views: View[], failures: Failure[], answers: Answer[]): string | undefined {
  for (const [index, view] of views.entries()) {
    const finding = assess(view, (failures[index] as Failure).known);
    if (finding && finding.kind !== "doubt") return finding.reason.replace(/\.$/, "");
  }
  const [view] = views as [View];
  const known = (failures[0] as Failure).known.rows.length;
  if (view.rows.length < 0.5 * known)
    return `it found only ${counted(view.rows.length, "row")} where ${known} were known`;
  const expected = answers.filter(({ values, isKnown }) => values.some(Boolean) && (isKnown || values.every(Boolean)));
  const wrong = expected.filter((answer) => !isRead(answer, views));
  return wrong.length > 0.05 * expected.length
    ? `it misread ${wrong.length} of ${counted(expected.length, "record")}`
    : undefined;
}

function isRead({ record, values }: Answer, views: View[]): boolean {
  const view = views.find(({ page }) => page === record.page) as View;
  const at = view.matches.findIndex(
    ({ record: { root } }) => root.start < record.root.end && record.root.start < root.end,
  );
  return values.every((found, index) => {
    const reading = view.matches[at]?.readings[index];
    const text = textOf(view.rows[at]?.[view.wrapper.fields[index]?.name ?? ""]).replace(/\s/g, "");
    const shows = (one: Occurrence): boolean =>
      !!one.attribute ||
      text.includes(record.page.text.slice(one.start, one.end).replace(/\s/g, "")) ||
      (!!reading && one.start < reading.end && reading.start < one.end);
    return !found || (!!reading && found.some(shows));
  });
}

function accountOf(lessons: Answer[], views: View[]): string {
  const recovered = views.reduce((sum, { survivors }) => sum + survivors.length, 0);
  const taught = lessons.filter(({ isKnown }) => isKnown).length;
  if (!recovered)
    return "No known row is left, so the wrapper was learned again from a list whose fields fit the history.";
  return `The wrapper was learned again from ${counted(taught, "known row")}, and found ${Math.max(0, recovered - taught)} more that it was not taught.`;
}
