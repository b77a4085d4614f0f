import { overlap } from "../lists.ts";
import { type PageNode, TEXT } from "../page/node.ts";
import { once } from "../page/page.ts";
import { gridAround } from "../page/tables.ts";
import type { Field } from "../values/value.ts";
import { featuresOf } from "./features.ts";
import { standsIn } from "./find-records.ts";
import type { Sample } from "./learn-cut.ts";
import type { Occurrence } from "./locate.ts";
import type { Instance } from "./place.ts";
import { sightingMerit } from "./sighting-merit.ts";
import type { PageRecord, Spot } from "./spots.ts";
import { vote } from "./vote.ts";

/** An instance in its record. */
export interface RecordExample {
  instance: Instance;
  record: PageRecord;
}

/** The paper's context of one value: the spot that it was seen at, and the text on its borders. */
export interface Sighting {
  lesson: RecordExample;
  occurrence: Occurrence;
  spot: Spot;
  features: Set<string>;
}

const MOST_OPTIONS = 14;
const MOST_SPARES = 2;
const LEAST_SPARE_MERIT = 0.7;

/** Where one field's value stands in each lesson that has it. */
export interface Sighted {
  chosen: Sighting[];
  /** On detail pages, further places that have the value in every lesson. They stand in where the first is missing. */
  spares: Sighting[][];
}

/** A value may be in its record many times. The lessons choose together which place is meant. */
export function sight(lessons: RecordExample[], fields: Field[], records: PageRecord[]): Sighted[] {
  const options = fields.map((_, index) =>
    lessons.map((lesson) => optionsIn(lesson, lesson.instance.values[index] ?? [])),
  );
  const sighted: Sighted[] = fields.map(() => ({ chosen: [], spares: [] }));
  const meritOf = sightingMerit(records);
  const doubt = (index: number): number => (options[index] as Sighting[][]).flat().length;
  for (const index of [...fields.keys()].sort((a, b) => doubt(a) - doubt(b))) {
    const taken = sighted.flatMap(({ chosen }) => chosen);
    const lacking = new Set(
      lessons
        .filter(({ instance }) => instance.values[index] === null)
        .flatMap(({ record }) => record.spots.map(({ skeleton }) => skeleton)),
    );
    const merit = once(
      (option: Sighting) =>
        meritOf(option, fields[index] as Field) -
        (lacking.has(option.spot.skeleton) ? 0.6 : 0) -
        (taken.some((other) => clash(option, other)) ? 1.5 : 0),
    );
    const lists = (options[index] as Sighting[][])
      .filter(({ length }) => length > 0)
      .map((list) => list.toSorted((a, b) => merit(b) - merit(a)).slice(0, MOST_OPTIONS));
    const chosen = vote(lists, merit, likeness);
    // A small number or a short word stands in a second place by chance, with another meaning.
    const isDistinctive =
      fields[index]?.type !== "number" && chosen.every(({ occurrence }) => occurrence.end - occurrence.start > 3);
    const isDetail = lessons.every(({ record }) => record.root === record.page.root);
    sighted[index] = {
      chosen: widened(chosen),
      spares: isDetail && isDistinctive ? sparesBeside(chosen, lists, merit) : [],
    };
  }
  return sighted;
}

const likeness = (a: Sighting, b: Sighting): number => 2 * overlap(a.features, b.features);

function sparesBeside(chosen: Sighting[], lists: Sighting[][], merit: (option: Sighting) => number): Sighting[][] {
  const spares: Sighting[][] = [];
  const isUsed = (option: Sighting): boolean =>
    [chosen, ...spares].flat().some((used) => used.spot === option.spot || clash(used, option));
  while (spares.length < MOST_SPARES) {
    const left = lists.map((list) =>
      list.filter(
        (option) =>
          !isUsed(option) && merit(option) >= LEAST_SPARE_MERIT && (lists.length > 1 || !!option.occurrence.attribute),
      ),
    );
    const next = left.length && left.every(({ length }) => length > 0) ? vote(left, merit, likeness) : [];
    const [first] = next;
    if (!first || next.some((option) => overlap(option.features, first.features) < 0.6)) break;
    spares.push(next);
  }
  return spares;
}

function optionsIn(lesson: RecordExample, occurrences: Occurrence[]): Sighting[] {
  const { record } = lesson;
  const roots: PageNode[] = [record.root, ...(gridAround(record.page, record.root)?.borrowedBy.get(record.root) ?? [])];
  const inside = occurrences.filter((occurrence) => roots.some((root) => standsIn(root, occurrence)));
  return inside
    .sort((a, b) => b.quality - a.quality)
    .slice(0, 6 * MOST_OPTIONS)
    .flatMap((occurrence) => {
      const spot = spotOf(record, occurrence);
      return spot ? [sightingAt(lesson, occurrence, spot)] : [];
    });
}

function sightingAt(lesson: RecordExample, occurrence: Occurrence, spot: Spot): Sighting {
  const features = featuresOf(spot, lesson.record, occurrence.attribute);
  return { lesson, occurrence, spot, features: features.add(`source ${occurrence.attribute ?? "text"}`) };
}

export function spotOf({ spots }: PageRecord, { attribute, node: own, start, end }: Occurrence): Spot | undefined {
  if (attribute) return spots.find(({ node }) => node === own);
  return spots.findLast(({ node, holdsText }) => holdsText && node.start <= start && end <= node.end);
}

function clash({ lesson, occurrence: a }: Sighting, { lesson: other, occurrence: b }: Sighting): boolean {
  if (lesson !== other || a.attribute !== b.attribute) return false;
  return a.attribute ? a.node === b.node && a.start === b.start : a.start < b.end && b.start < a.end;
}

/** Where one example spreads over an element's children, the others are read from that element too. */
function widened(sightings: Sighting[]): Sighting[] {
  const spread = sightings.filter(
    (one) => one.spot.node.children.length > 1 && !isWhole(sampleOf(one)) && !one.occurrence.attribute,
  );
  return sightings.map((one) => {
    const { parent, node } = one.spot;
    const lifts =
      parent && node.tag === TEXT && spread.some(({ spot }) => spot.skeleton.fullPath === parent.skeleton.fullPath);
    return lifts ? sightingAt(one.lesson, one.occurrence, parent) : one;
  });
}

const isWhole = ({ text, start, end }: Sample): boolean => end - start === text.length;

export function sampleOf({ occurrence: { attribute, start, end }, spot: { node }, lesson }: Sighting): Sample {
  if (attribute) return { text: (node.attribute(attribute) ?? "").replace(/\s+/g, " ").trim(), start, end };
  return {
    text: lesson.record.page.text.slice(node.start, node.end),
    start: start - node.start,
    end: end - node.start,
  };
}
