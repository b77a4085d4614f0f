import { lineage } from "../page/node.ts";
import { once } from "../page/page.ts";
import type { Field } from "../values/value.ts";
import { hasCaption } from "./features.ts";
import { isAside } from "./place.ts";
import type { Sighting } from "./sightings.ts";
import type { PageRecord, Spot } from "./spots.ts";

/** Makes a measure of how likely a sighting is the place that a user meant, before other lessons have their say. */
export function sightingMerit(records: PageRecord[]): (sighting: Sighting, field: Field) => number {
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
      lesson: { record },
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

const kindsIn = once(({ spots }: PageRecord) => {
  const counts = new Map<string, number>();
  for (const spot of spots) counts.set(kindOf(spot), (counts.get(kindOf(spot)) ?? 0) + 1);
  return counts;
});

/** A row's name is in its heading, and its link is the one on its name, not one of several on its variants. */
function inList({ spot, features, lesson: { record, instance } }: Sighting, { type }: Field): number {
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
function onOwnPage({ spot, features, occurrence, lesson: { record } }: Sighting, { type }: Field): number {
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
