import { isImageSource } from "../../../html/attributes.ts";
import { sharedBy } from "../../../lists.ts";
import { figuresIn } from "../../../values/typed.ts";
import type { Field } from "../../../values/value.ts";
import { featuresOf, hasCaption, kindOfText, LOCAL_FEATURES } from "../contexts/features.ts";
import type { PageRecord } from "../contexts/spots.ts";
import { readSpot, type ValueForm, withoutAdornments } from "../contexts/values.ts";
import type { Context } from "../wrapper/wrapper.ts";
import { gives, learnFigureCut, learnTextCut } from "./learn-cut.ts";
import { type Sighting, sampleOf } from "./sightings.ts";

/** Contexts that merged: what they share, before it is weighed. */
export interface MergedContext {
  sightings: Sighting[];
  features: string[];
  source: ValueForm & Pick<Context, "bare">;
  /** The values follow a caption such as `Publisher:`. */
  captioned: boolean;
}

/** The paper's Algorithm 1: merges a field's contexts in pairs, and keeps apart those that will not merge. */
export function generalise(sightings: Sighting[], field: Field, records: PageRecord[]): MergedContext[] {
  const groups: Sighting[][] = [];
  for (const sighting of sightings) {
    const group = groups.find((members) => canMerge(members, sighting, field));
    if (group) group.push(sighting);
    else groups.push([sighting]);
  }
  return groups.map((members) => draftOf(members, field, records));
}

const featuresSharedBy = (sightings: Sighting[]): string[] =>
  sharedBy(sightings.map(({ features }) => features)).filter((feature) => kindOfText(feature) !== "source");

function canMerge(group: Sighting[], next: Sighting, field: Field): boolean {
  const [a, b] = [group[0]?.occurrence.attribute, next.occurrence.attribute];
  if (a !== b && !(a && b && isImageSource(a) && isImageSource(b))) return false;
  const members = [...group, next];
  const shared = featuresSharedBy(members);
  const isKin = (feature: string): boolean =>
    /^(path |header |is [.#[])/.test(feature) ||
    (kindOfText(feature) === "label" && hasCaption(next.spot, next.example.record));
  if (!shared.some(isKin)) return false;
  const source = sourceOf(members, field, []);
  if (field.type === "text" && !members.every((member) => gives(source.cut, sampleOf(member)))) return false;
  const blurs = (member: Sighting, before: string[]): boolean =>
    lookAlikes(member, shared, field, source) > lookAlikes(member, before, field, source);
  return !blurs(next, featuresSharedBy([next])) && !blurs(group[0] as Sighting, featuresSharedBy(group));
}

/** How many other values in a sighting's record have all of the features. */
function lookAlikes(
  { spot: own, example: { record } }: Sighting,
  features: string[],
  { type }: Field,
  source: ValueForm,
): number {
  const fixed = features.filter((feature) => !Object.hasOwn(LOCAL_FEATURES, kindOfText(feature)));
  const value = readSpot(own, record, type, source)?.text;
  return record.spots.filter((spot) => {
    // Of several that fit alike the first is taken, so only an earlier one can be mistaken for the value.
    if (spot.node.order >= own.node.order || !fixed.every((feature) => spot.skeleton.has(feature))) return false;
    const other = readSpot(spot, record, type, source)?.text;
    if (other === undefined || other === value) return false;
    const all = featuresOf(spot, record, source.attribute);
    return features.every((feature) => all.has(feature));
  }).length;
}

function draftOf(sightings: Sighting[], field: Field, records: PageRecord[]): MergedContext {
  const paths = new Set(sightings.map(({ spot }) => spot.skeleton));
  const others = records.flatMap(({ page, spots }) => {
    const like = spots.filter((spot) => paths.has(spot.skeleton) && spot.holdsText);
    const spot = like.find(({ ordinal }) => ordinal === sightings[0]?.spot.ordinal) ?? like[0];
    return spot ? [page.text.slice(spot.node.start, spot.node.end)] : [];
  });
  return {
    sightings,
    features: featuresSharedBy(sightings),
    source: sourceOf(sightings, field, sightings[0]?.occurrence.attribute ? [] : others),
    captioned: sightings.every(({ spot, example }) => hasCaption(spot, example.record)),
  };
}

function sourceOf(sightings: Sighting[], { type }: Field, others: string[]): MergedContext["source"] {
  const attribute = sightings[0]?.occurrence.attribute;
  if (type === "link") return { attribute };
  const samples = sightings.slice(0, 12).map(sampleOf);
  const isAdorned = ({ spot: { node }, example }: Sighting): boolean => {
    const { start, end } = withoutAdornments(node, example.record.page.text);
    return !attribute && end - start < node.end - node.start;
  };
  if (type === "text")
    return { attribute, cut: learnTextCut(samples, others), adorned: sightings.some(isAdorned) || undefined };
  const bordered = learnFigureCut(samples, (text) => figuresIn(text, type));
  // A struck price before the value is passed over anyway, and is no border: it goes when the sale ends.
  const isReadUncut = ({ spot, example, occurrence }: Sighting): boolean =>
    readSpot(spot, example.record, type, { attribute })?.end === occurrence.end;
  const cut =
    type === "money" && (bordered?.before?.includes("{n}") || bordered?.nth) && sightings.every(isReadUncut)
      ? undefined
      : bordered;
  if (type === "number") return { attribute, cut };
  const former =
    sightings.every(({ spot }) => spot.skeleton.former) ||
    sightings.some(({ spot }) => spot.skeleton.struck) ||
    undefined;
  const isBare = ({ spot, example }: Sighting): boolean =>
    !!readSpot(spot, example.record, type, { attribute, cut, former })?.bare;
  return { attribute, cut, former, bare: sightings.some(isBare) || undefined };
}
