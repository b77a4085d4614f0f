import { type PageNode, TEXT } from "../page/node.ts";

import { gridAround } from "../page/tables.ts";
import type { Field } from "../values/value.ts";
import { featuresOf, hasCaption } from "./features.ts";
import { standsIn } from "./find-records.ts";
import type { Sample } from "./learn-cut.ts";
import type { Occurrence } from "./locate.ts";
import { type Instance, isAside } from "./place.ts";
import type { PageRecord, Spot } from "./spots.ts";
import { agree, overlap } from "./vote.ts";

/** An instance in its record. */
export interface Lesson {
  instance: Instance;
  record: PageRecord;
}

/** The paper's context of one value: the spot that it was seen at, and the text on its borders. */
export interface Sighting {
  lesson: Lesson;
  occurrence: Occurrence;
  spot: Spot;
  features: Set<string>;
}

const MOST_OPTIONS = 14;

/** For each field, where its value stands in each lesson that has it. A value may be in a record many times. */
export function sight(lessons: Lesson[], fields: Field[], records: PageRecord[]): Sighting[][] {
  const options = fields.map((_, index) =>
    lessons.map((lesson) => optionsIn(lesson, lesson.instance.values[index] ?? [])),
  );
  const sightings: Sighting[][] = fields.map(() => []);
  const reach = pathReach(records);
  const doubt = (index: number): number => (options[index] as Sighting[][]).flat().length;
  for (const index of [...fields.keys()].sort((a, b) => doubt(a) - doubt(b))) {
    const taken = sightings.flat();
    const lacking = new Set(
      lessons
        .filter(({ instance }) => instance.values[index] === null)
        .flatMap(({ record }) => record.spots.map(({ skeleton }) => skeleton)),
    );
    const merit = (option: Sighting): number =>
      meritOf(option, fields[index] as Field, reach) -
      (lacking.has(option.spot.skeleton) ? 0.6 : 0) -
      (taken.some((other) => clash(option, other)) ? 1.5 : 0);
    const lists = (options[index] as Sighting[][]).filter(({ length }) => length > 0);
    const shortlists = lists.map((list) => list.toSorted((a, b) => merit(b) - merit(a)).slice(0, MOST_OPTIONS));
    sightings[index] = widened(agree(shortlists, merit, (a, b) => 2 * overlap(a.features, b.features)));
  }
  return sightings;
}

function optionsIn(lesson: Lesson, occurrences: Occurrence[]): Sighting[] {
  const { record } = lesson;
  const roots: PageNode[] = [record.root, ...(gridAround(record.page, record.root)?.borrowedBy.get(record.root) ?? [])];
  const inside = occurrences.filter((occurrence) => roots.some((root) => standsIn(root, occurrence)));
  return inside
    .sort((a, b) => b.quality - a.quality)
    .slice(0, 3 * MOST_OPTIONS)
    .flatMap((occurrence) => {
      const spot = spotOf(record, occurrence);
      return spot ? [sightingAt(lesson, occurrence, spot)] : [];
    });
}

function sightingAt(lesson: Lesson, occurrence: Occurrence, spot: Spot): Sighting {
  const features = featuresOf(spot, lesson.record, occurrence.attribute);
  return { lesson, occurrence, spot, features: features.add(`source ${occurrence.attribute ?? "text"}`) };
}

export function spotOf({ spots }: PageRecord, { attribute, node: own, start, end }: Occurrence): Spot | undefined {
  if (attribute) return spots.find(({ node }) => node === own);
  return spots.findLast(({ node, holdsText }) => holdsText && node.start <= start && end <= node.end);
}

/** For each path, the share of the records that have it. */
function pathReach(records: PageRecord[]): Map<string, number> {
  const reach = new Map<string, number>();
  for (const { spots } of records) {
    for (const path of new Set(spots.map(({ skeleton }) => skeleton.fullPath)))
      reach.set(path, (reach.get(path) ?? 0) + 1 / records.length);
  }
  return reach;
}

function meritOf(
  { occurrence, spot, lesson: { record }, features }: Sighting,
  { name, type }: Field,
  reach: Map<string, number>,
): number {
  const { skeleton, node } = spot;
  const isOneOfMany = record.spots.some((other) => other !== spot && other.skeleton === skeleton);
  const merit =
    occurrence.quality -
    (isOneOfMany ? 0.15 : 0) +
    0.3 * namesake(name, features) +
    0.5 * (reach.get(skeleton.fullPath) ?? 0) -
    (skeleton.hidden || features.has("named hide") || features.has("named hidden") ? 0.35 : 0) -
    (type === "money" && skeleton.former ? 0.2 : 0);
  const isHeading = (level: string): boolean => [...level].some((digit) => features.has(`in h${digit}`));
  if (record.root !== record.page.root)
    return merit + (isHeading("123456") ? 0.1 : 0) + (type === "link" && node.end > node.start ? 0.05 : 0);
  // On a page of its own, a thing is described near the top, and what comes later is about other things.
  const lateness = node.start / Math.max(1, record.page.text.length);
  const isNamed = hasCaption(spot, record) || [...features].some((feature) => /^is (#|\[itemprop)/.test(feature));
  return merit + (isHeading("1") ? 0.4 : 0) + (isNamed ? 0.2 : 0) - 0.3 * lateness - (isAside(node) ? 0.3 : 0);
}

/** The share of the words in a field's name that a spot's header, label or classes have. */
function namesake(name: string, features: Set<string>): number {
  const wordsIn = (text: string): string[] => text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
  const near = new Set(
    [...features].filter((feature) => /^(header|label|named|reads) /.test(feature)).flatMap(wordsIn),
  );
  const words = wordsIn(name);
  return words.filter((word) => near.has(word)).length / (words.length || 1);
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
