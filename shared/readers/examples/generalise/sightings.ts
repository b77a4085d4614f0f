import { lineage, type PageNode, TEXT } from "../../../html/page.ts";
import { gridAround } from "../../../html/tables.ts";
import { once, overlap, tally } from "../../../lists.ts";
import type { Field } from "../../../values/value.ts";
import { featuresOf, hasCaption } from "../contexts/features.ts";
import type { PageRecord, Spot } from "../contexts/spots.ts";
import { standsIn } from "../locate/find-records.ts";
import type { Occurrence } from "../locate/locate.ts";
import { type Instance, isAside, vote } from "../locate/place.ts";
import type { Sample } from "./learn-cut.ts";

/** An instance in its record. */
export interface RecordExample {
  instance: Instance;
  record: PageRecord;
}

/** The paper's context of one value: the spot that it was seen at, and the text on its borders. */
export interface Sighting {
  example: RecordExample;
  occurrence: Occurrence;
  spot: Spot;
  features: Set<string>;
}

const MOST_OPTIONS = 14;
const MOST_SPARES = 2;
const LEAST_SPARE_MERIT = 0.7;

/** Where one field's value stands in each example that has it. */
export interface Sighted {
  chosen: Sighting[];
  /** On detail pages, further places that have the value in every example. They stand in where the first is missing. */
  spares: Sighting[][];
}

/** A value may be in its record many times. The examples choose together which place is meant. */
export function sight(examples: RecordExample[], fields: Field[], records: PageRecord[]): Sighted[] {
  const options = fields.map((_, index) =>
    examples.map((example) => optionsIn(example, example.instance.values[index] ?? [])),
  );
  const sighted: Sighted[] = fields.map(() => ({ chosen: [], spares: [] }));
  const meritOf = sightingMerit(records);
  const doubt = (index: number): number => (options[index] as Sighting[][]).flat().length;
  for (const index of [...fields.keys()].sort((a, b) => doubt(a) - doubt(b))) {
    const taken = sighted.flatMap(({ chosen }) => chosen);
    const lacking = new Set(
      examples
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
    const isDetail = examples.every(({ record }) => record.root === record.page.root);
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

function optionsIn(example: RecordExample, occurrences: Occurrence[]): Sighting[] {
  const { record } = example;
  const roots: PageNode[] = [record.root, ...(gridAround(record.page, record.root)?.borrowedBy.get(record.root) ?? [])];
  const inside = occurrences.filter((occurrence) => roots.some((root) => standsIn(root, occurrence)));
  return inside
    .sort((a, b) => b.quality - a.quality)
    .slice(0, 6 * MOST_OPTIONS)
    .flatMap((occurrence) => {
      const spot = spotOf(record, occurrence);
      return spot ? [sightingAt(example, occurrence, spot)] : [];
    });
}

function sightingAt(example: RecordExample, occurrence: Occurrence, spot: Spot): Sighting {
  const features = featuresOf(spot, example.record, occurrence.attribute);
  return { example, occurrence, spot, features: features.add(`source ${occurrence.attribute ?? "text"}`) };
}

export function spotOf({ spots }: PageRecord, { attribute, node: own, start, end }: Occurrence): Spot | undefined {
  if (attribute) return spots.find(({ node }) => node === own);
  return spots.findLast(({ node, holdsText }) => holdsText && node.start <= start && end <= node.end);
}

function clash({ example, occurrence: a }: Sighting, { example: other, occurrence: b }: Sighting): boolean {
  if (example !== other || a.attribute !== b.attribute) return false;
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
    return lifts ? sightingAt(one.example, one.occurrence, parent) : one;
  });
}

const isWhole = ({ text, start, end }: Sample): boolean => end - start === text.length;

export function sampleOf({ occurrence: { attribute, start, end }, spot: { node }, example }: Sighting): Sample {
  if (attribute) return { text: (node.attribute(attribute) ?? "").replace(/\s+/g, " ").trim(), start, end };
  return {
    text: example.record.page.text.slice(node.start, node.end),
    start: start - node.start,
    end: end - node.start,
  };
}

/** Makes a measure of how likely a sighting is the place that a user meant, before other examples have their say. */
function sightingMerit(records: PageRecord[]): (sighting: Sighting, field: Field) => number {
  const reach = new Map<string, number>();
  for (const { spots } of records) {
    for (const path of new Set(spots.map(({ skeleton }) => skeleton.fullPath)))
      reach.set(path, (reach.get(path) ?? 0) + 1 / records.length);
  }
  return (sighting, field) => {
    const {
      occurrence,
      spot: { skeleton },
      features,
      example: { record },
    } = sighting;
    const isHidden = skeleton.hidden || features.has("named hide") || features.has("named hidden");
    const common =
      occurrence.quality + 0.3 * namesake(field.name, features) + 0.5 * (reach.get(skeleton.fullPath) ?? 0);
    const against = (isHidden ? 0.35 : 0) + (field.type === "money" && skeleton.former ? 0.2 : 0);
    return common - against + (record.root === record.page.root ? onOwnPage(sighting, field) : inList(sighting, field));
  };
}

/** The share of the words in a field's name that a spot's header, label, classes or own caption have. */
function namesake(name: string, features: Set<string>): number {
  const wordsIn = (text: string): string[] => text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
  const near = new Set(
    [...features].filter((feature) => /^(header|label|named|reads) /.test(feature)).flatMap(wordsIn),
  );
  const words = wordsIn(name);
  return words.filter((word) => near.has(word)).length / (words.length || 1);
}

const kindOf = ({ skeleton }: Spot): string => `${skeleton.fullPath}${skeleton.marks[0]}`;

const kindsIn = once(({ spots }: PageRecord) => tally(spots.map((spot) => kindOf(spot))));

/** A row's name is in its heading, and its link is the one on its name, not one of several on its variants. */
function inList({ spot, features, example: { record, instance } }: Sighting, { type }: Field): number {
  const isHeading = [...features].some((feature) => /^in h\d$/.test(feature));
  const isOnText =
    type === "link" &&
    instance.values.some((found) => found?.some(({ node, attribute }) => !attribute && spot.node.contains(node)));
  const isOneOfMany = record.spots.some((other) => other !== spot && other.skeleton === spot.skeleton);
  return (isHeading ? 0.1 : 0) + (isOnText ? 0.3 : 0) - (isOneOfMany ? 0.15 : 0);
}

const titleOf = once(
  ({ page }: PageRecord) => page.nodes.find(({ tag, start, end }) => tag === "h1" && end > start) ?? null,
);

/** A thing is described near its page's title. What is far from it, or one of many alike, is about other things. */
function onOwnPage({ spot, features, occurrence, example: { record } }: Sighting, { type }: Field): number {
  const { node } = spot;
  const isCaptioned = hasCaption(spot, record);
  const isDeclared = [...features].some((feature) => /^is \[(itemprop|property)=/.test(feature));
  if (occurrence.attribute && isDeclared) return 0.1;
  const isNamed = isCaptioned || isDeclared || [...features].some((feature) => feature.startsWith("is #"));
  const distance = Math.abs(node.start - (titleOf(record)?.start ?? 0));
  const alike = isCaptioned ? 1 : (kindsIn(record).get(kindOf(spot)) ?? 1);
  const isTeaser = type === "money" && lineage(node).some((at) => at.tag === "a" || (at.tag === "li" && alike > 2));
  const against =
    0.12 * Math.log2(1 + distance / 200) +
    0.25 * Math.log2(Math.min(alike, 6)) +
    (isTeaser ? 0.3 : 0) +
    (isAside(node) ? 0.3 : 0);
  return (features.has("in h1") ? 0.4 : 0) + (isNamed ? 0.2 : 0) - against;
}
