import { type Page, tagPath } from "../../../html/page.ts";
import { spread } from "../../../lists.ts";
import type { WrapperField } from "../../../model/reader.ts";
import { FITS } from "../contexts/scorer.ts";
import { gradedMarks, newSkeleton, type PageRecord, recordAt, type Spot } from "../contexts/spots.ts";
import type { FoundRecord } from "../locate/find-records.ts";
import type { Instance } from "../locate/place.ts";
import { areAlike } from "../locate/twins.ts";
import { candidatesIn, listsOn } from "../match/lists.ts";
import { PatternMatcher } from "../match/match-record.ts";
import type { Context, Pattern, RecordShape } from "../wrapper/wrapper.ts";
import { generalise, type MergedContext } from "./generalise.ts";
import { learnShape } from "./learn-shape.ts";
import { type RecordExample, type Sighted, sight } from "./sightings.ts";
import { Scales, type Verdict } from "./weigh.ts";

const MOST_RECORDS = 60;
/** Large records are sampled more thinly, which bounds the time to learn. */
const MOST_NODES = 6000;
const LIKELY = 0.6;

/** One pattern for each layout of record that the instances stand in. */
export function induceListing(found: FoundRecord[], fields: WrapperField[]): Pattern[] {
  const patterns = byLayout(found).map((group) => {
    const shape = learnShape(group);
    const skeleton = newSkeleton();
    const examples = group.map(({ placement: { instance }, root }) => ({
      instance,
      record: recordAt(instance.page, root, skeleton),
    }));
    const pages = [...new Set(examples.map(({ record }) => record.page))];
    const others = pages.flatMap((page) => rootsOn(page, shape).map((root) => ({ page, root })));
    const untaught = others.filter(
      ({ page, root }) => !examples.some(({ record }) => record.page === page && record.root.start === root.start),
    );
    const size = Math.max(...examples.map(({ record }) => record.spots.length));
    const records = spread(untaught, Math.min(MOST_RECORDS, Math.max(10, Math.floor(MOST_NODES / size)))).map(
      ({ page, root }) => recordAt(page, root, skeleton),
    );
    return inducePattern(shape, examples, records, fields);
  });
  // A field that no example of one layout had is looked for there as it is in another.
  const contextsFor = (own: Pattern, name: string): Context[] =>
    [own, ...patterns].map(({ values }) => values[name] ?? []).find(({ length }) => length > 0) ?? [];
  return patterns.map((pattern) => ({
    ...pattern,
    values: Object.fromEntries(fields.map(({ name }) => [name, contextsFor(pattern, name)])),
  }));
}

/** On detail pages the record is the page. `untaught` pages of the same kind show which features last. */
export function induceDetail(instances: Instance[], fields: WrapperField[], untaught: Page[] = []): Pattern[] {
  const skeleton = newSkeleton();
  const whole = (page: Page): PageRecord => recordAt(page, page.root, skeleton);
  const examples = instances.map((instance) => ({ instance, record: whole(instance.page) }));
  return [inducePattern(null, examples, spread(untaught, 4).map(whole), fields)];
}

function rootsOn(page: Page, shape: RecordShape): PageRecord["root"][] {
  const lists = listsOn(page, shape)[0] ?? [];
  return lists
    .flatMap(({ node }) => candidatesIn(page, node, shape))
    .flatMap(({ root, regular }) => (regular ? [root] : []));
}

function byLayout(found: FoundRecord[]): FoundRecord[][] {
  const groups: FoundRecord[][] = [];
  const pathsOf = ({ placement, list }: FoundRecord): string[] => placement.nodes.map((node) => tagPath(node, list));
  const isKin = (a: FoundRecord, b: FoundRecord): boolean => {
    if (tagPath(a.list) !== tagPath(b.list) || a.run?.run?.by !== b.run?.run?.by) return false;
    if (a.run) return true;
    const sameClass = a.root.attribute("class") === b.root.attribute("class");
    return areAlike(a.root, b.root) && (sameClass || pathsOf(a).some((path) => pathsOf(b).includes(path)));
  };
  for (const one of found) {
    const group = groups.find((members) => members.some((member) => isKin(member, one)));
    if (group) group.push(one);
    else groups.push([one]);
  }
  return groups;
}

export function inducePattern(
  shape: RecordShape | null,
  examples: RecordExample[],
  untaught: PageRecord[],
  fields: WrapperField[],
): Pattern {
  const records = [...examples.map(({ record }) => record), ...untaught];
  const sightings = sight(examples, fields, records);
  const taken = (example: RecordExample): Spot[] =>
    sightings.flatMap(({ chosen }) => chosen).flatMap((one) => (one.example === example ? [one.spot] : []));
  const graded = gradedMarks(records);
  const drafted = fields.map((field, index) => {
    const lacking = examples
      .filter(({ instance }) => instance.values[index] === null)
      .map(({ record }) => ({ record, spot: null, taken: [] }));
    const { chosen, spares } = sightings[index] as Sighted;
    const main = byPrecedence(generalise(chosen, field, records));
    const merged = spares
      .map((set) => generalise(set, field, records))
      .filter(({ length }) => length === 1)
      .flat();
    return [...main, ...merged].map((draft) => {
      const taught = draft.sightings.map(
        ({ example, spot }): Verdict => ({ record: example.record, spot, taken: taken(example) }),
      );
      const scales = new Scales(draft, field, graded);
      return {
        scales,
        taught,
        lacking,
        isSpare: merged.includes(draft),
        guess: scales.firstGuess(records, [...taught, ...lacking]),
      };
    });
  });
  const patternOf = (contexts: Context[][]): Pattern => ({
    record: shape,
    values: Object.fromEntries(fields.map(({ name }, index) => [name, contexts[index] ?? []])),
  });
  const matcher = new PatternMatcher(patternOf(drafted.map((list) => list.map(({ guess }) => guess))), fields);
  const read = untaught.map((record) => ({ record, readings: matcher.read(record) }));
  const rows = read.filter(({ readings }) => readings.filter(Boolean).length * 2 >= fields.length);
  const settled = drafted.map((list, index) =>
    list.map(({ scales, taught, lacking, isSpare, guess }) => {
      const found = (least: number): Verdict[] =>
        read.flatMap(({ record, readings }) => {
          const own = readings[index];
          return own?.context === guess && own.score >= least
            ? [{ record, spot: own.spot, taken: readings.flatMap((one) => one?.spot ?? []) }]
            : [];
        });
      const isExpected = !fields[index]?.optional && list.length === 1;
      const unread = rows
        .filter(({ readings }) => isExpected && (readings[index]?.score ?? 0) < LIKELY)
        .map(({ record }) => record);
      const context = scales.settle([...taught, ...found(LIKELY)], [...taught, ...found(FITS), ...lacking], unread);
      return isSpare ? { ...context, floor: Math.max(context.floor, FITS) } : context;
    }),
  );
  return patternOf(settled);
}

/** A sale price is taught beside a full price that is always there, so the rarer layout is tried first. */
function byPrecedence(drafts: MergedContext[]): MergedContext[] {
  const presence = (draft: MergedContext): number => {
    const skeletons = new Set(draft.sightings.map(({ spot }) => spot.skeleton));
    const elsewhere = drafts.filter((other) => other !== draft).flatMap(({ sightings }) => sightings);
    return (
      elsewhere.filter(({ example }) => example.record.spots.some(({ skeleton }) => skeletons.has(skeleton))).length /
      (elsewhere.length || 1)
    );
  };
  return drafts.toSorted((a, b) => presence(a) - presence(b) || b.sightings.length - a.sightings.length);
}
