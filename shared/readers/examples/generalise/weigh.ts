import { sumBy } from "../../../lists.ts";
import type { WrapperField } from "../../../model/reader.ts";
import { featuresOf, hasCaption, kindOfText, testFor } from "../contexts/features.ts";
import { Scorer } from "../contexts/scorer.ts";
import type { PageRecord, Spot } from "../contexts/spots.ts";
import { readSpot } from "../contexts/values.ts";
import type { Context } from "../wrapper/wrapper.ts";
import type { MergedContext } from "./generalise.ts";

/** A record in which the value's spot is known, or in which the value is known to be absent. */
export interface Verdict {
  record: PageRecord;
  spot: Spot | null;
  /** The spots of the record's other values. */
  taken: Spot[];
}

/** How far each kind of feature is trusted to hold on other rows and pages, before any counting. */
const TRUST: Record<string, number> = {
  header: 3,
  label: 1,
  icon: 1,
  is: 1,
  path: 1,
  inmost: 1.5,
  column: 1,
  struck: 1,
  says: 0.8,
  in: 0.6,
  at: 0.6,
  named: 0.5,
  under: 0.5,
  form: 0.5,
  reads: 0.5,
  next: 0.4,
  after: 0.4,
  place: 0.3,
  hidden: 0.3,
  holds: 0.6,
};
const CAPTION_TRUST = 4;
const MOST_FEATURES = 16;
const MOST_WARNINGS = 10;
const POSITIONAL = new Set(["at", "place", "column", "next"]);

/** These change when a neighbour comes or goes. */
const NEIGHBOURLY = new Set(["at", "place", "label", "next", "after"]);

interface Rival {
  spot: Spot;
  record: PageRecord;
  /** What it would give as the value. */
  text: string | undefined;
}

/** Weighs a draft's features by how well each tells the value from the other elements of its record. */
export class Scales {
  private readonly contents = new Map<PageRecord, Rival[]>();
  private readonly tests = new Map<string, ReturnType<typeof testFor>>();

  constructor(
    private readonly draft: MergedContext,
    private readonly field: WrapperField,
    private readonly graded: Set<string>,
  ) {}

  /** Before any row is known but the examples: a good feature is in most records, and once in each. */
  firstGuess(records: PageRecord[], taught: Verdict[]): Context {
    const perRecord = (feature: string): number[] =>
      records.map((record) => this.count(this.spotsIn(record), feature)).filter(Boolean);
    const counts = new Map(this.draft.features.map((feature) => [feature, perRecord(feature)]));
    const path = this.draft.features.find((feature) => kindOfText(feature) === "path");
    const expected = (path && counts.get(path)?.length) || records.length;
    const context = this.contextWith((feature) => {
      const found = counts.get(feature) ?? [];
      const total = sumBy(found, (one) => Math.max(1, one));
      return Math.min(1, found.length / expected) ** 2 * (found.length / (total || 1));
    });
    this.warnOfLookAlikes(context, taught, new Set(this.draft.sightings.flatMap(({ features }) => [...features])));
    this.raiseFloor(context, taught);
    return context;
  }

  /** With the rows that the first guess found as further examples. `sure` are those beyond doubt. `unread` are
   * rows that should have a value and gave no likely one: what they lack is not what makes the value. */
  settle(found: Verdict[], sure: Verdict[], unread: PageRecord[]): Context {
    const owns = found.map(({ record, spot }) =>
      spot ? featuresOf(spot, record, this.draft.source.attribute) : new Set<string>(),
    );
    const rivals = found.map((verdict) => this.rivalsIn(verdict));
    const context = this.contextWith((feature) => {
      const hits = owns.filter((features) => features.has(feature)).length;
      const misses = sumBy(rivals, (list) => this.count(list, feature));
      const elsewhere = unread.filter((record) => this.count(this.spotsIn(record), feature) > 0).length;
      return hits ? ((hits + elsewhere) / (owns.length + unread.length)) ** 2 * (hits / (hits + misses)) : 0;
    });
    this.warnOfLookAlikes(context, sure, new Set(owns.flatMap((features) => [...features])));
    this.raiseFloor(context, sure);
    return context;
  }

  private contextWith(merit: (feature: string) => number): Context {
    // A caption leads where the markup cannot: where no class or id singles the value out.
    const merits = new Map(this.draft.features.map((feature) => [feature, merit(feature)]));
    const isMarked = [...merits].some(([feature, own]) => /^is [.#[]/.test(feature) && own > 0.9);
    const trust = (kind: string): number => {
      if (this.isCaption(kind) && !isMarked) return CAPTION_TRUST;
      return (TRUST[kind] ?? 0) * (isMarked && NEIGHBOURLY.has(kind) ? 0.5 : 1);
    };
    const weights = this.draft.features.map((feature): [string, number] => [
      feature,
      trust(kindOfText(feature)) * this.steadiness(feature) * (merits.get(feature) as number),
    ]);
    const kept = weights.sort((a, b) => b[1] - a[1]).slice(0, MOST_FEATURES);
    const total = sumBy(kept, ([, weight]) => weight) || 1;
    const shares = kept.map(([feature, weight]): [string, number] => [feature, rounded(weight / total)]);
    // A record has few prices, and the one that is left is its own. A page has many.
    const isWholePage = this.draft.sightings.some(({ example: { record } }) => record.root === record.page.root);
    const floor = this.field.optional
      ? 0.5
      : this.field.type === "money" && !this.draft.source.bare
        ? isWholePage
          ? 0.15
          : 0.05
        : 0.3;
    return { ...this.draft.source, features: Object.fromEntries(shares.filter(([, weight]) => weight > 0)), floor };
  }

  /** Gives a negative weight to what marks the elements that come closest to the value and are not it. */
  private warnOfLookAlikes(context: Context, sure: Verdict[], ofValues: Set<string>): void {
    let room = MOST_WARNINGS;
    const warned = new Set<string>();
    const isFigured = [...ofValues].some((feature) => /^form (figures|mixed)$/.test(feature));
    const recurs = (feature: string): boolean =>
      sure.filter(({ record }) => this.count(this.spotsIn(record), feature) > 0).length >= Math.min(2, sure.length);
    for (const { rival, score, verdict } of this.contenders(context, sure)) {
      // Even a faint look-alike is marked if it has the room to move up, as it does when an optional value is absent.
      if (score < (this.field.optional ? 0.1 : context.floor) || room <= 0) break;
      if (nests(rival.spot, verdict.spot) || [...warned].some((feature) => this.has(rival, feature))) continue;
      const isTelling = (feature: string): boolean =>
        !ofValues.has(feature) &&
        !/^in .*\d/.test(feature) &&
        (/^(in [.#[]|header |icon |struck$)/.test(feature) ||
          (kindOfText(feature) === "reads" && /\p{L}{2}/u.test(feature.slice(6)) && !isFigured && recurs(feature)) ||
          (kindOfText(feature) === "says" &&
            this.field.type !== "text" &&
            rival.spot.node.end - rival.spot.node.start <= 24 &&
            recurs(feature)) ||
          (kindOfText(feature) === "label" && hasCaption(rival.spot, verdict.record)));
      // The outermost marks name the box that it stands in, while inner ones may come to the value in a sale.
      const telling = [...featuresOf(rival.spot, rival.record, context.attribute)]
        .filter(isTelling)
        .sort((a, b) => Number(kindOfText(a) !== "in") - Number(kindOfText(b) !== "in"))
        .slice(-2);
      for (const feature of telling) {
        context.features[feature] = -rounded(Math.max(score, 0.5) / telling.length);
        warned.add(feature);
      }
      room -= telling.length;
    }
  }

  /** Where the value is absent, the best of the other elements must not be taken in its place. */
  private raiseFloor(context: Context, sure: Verdict[]): void {
    const weights = Object.entries(context.features);
    const isLed = weights.some(
      ([feature, weight]) => weight > 0.2 && (kindOfText(feature) === "header" || this.isCaption(kindOfText(feature))),
    );
    const isOneOfMany = ({ record, spot }: Verdict): boolean =>
      record.spots.some((other) => other !== spot && other.skeleton === spot?.skeleton);
    // Lines that differ only by their captions may hold anything, so without its caption no line is the value.
    const lead = sumBy(weights, ([feature, weight]) =>
      weight > 0.1 && this.isCaption(kindOfText(feature)) ? weight : 0,
    );
    if (lead > 0.2 && sure.some(isOneOfMany))
      context.floor = Math.max(context.floor, rounded(Math.min(0.97, 1.03 - lead)));
    for (const { rival, score, verdict } of this.contenders(context, sure)) {
      // Another field's value is kept from this one when fields are assigned together.
      if (verdict.spot && (nests(rival.spot, verdict.spot) || (!isLed && verdict.taken.includes(rival.spot)))) continue;
      // When a labelled line goes, the next one moves into its position.
      const inherited = weights.filter(
        ([feature, weight]) => isLed && weight > 0 && POSITIONAL.has(kindOfText(feature)) && !this.has(rival, feature),
      );
      const threat = score + sumBy(inherited, ([, weight]) => weight) + 0.03;
      context.floor = Math.max(context.floor, rounded(Math.min(threat, verdict.spot && !isLed ? 0.75 : 0.97)));
    }
  }

  private contenders(context: Context, sure: Verdict[]): { rival: Rival; score: number; verdict: Verdict }[] {
    const scorer = new Scorer(context, this.field.type);
    return sure
      .flatMap((verdict) =>
        this.rivalsIn(verdict)
          .filter(({ text, spot }) => text !== undefined && scorer.skeletonScore(spot.skeleton) + scorer.headroom > 0.1)
          .map((rival) => ({ rival, verdict, score: scorer.score(rival.spot, verdict.record) })),
      )
      .sort((a, b) => b.score - a.score);
  }

  /** A class that shows a value changes with it. A wrapper that has only the value's text may gain more. */
  private steadiness(feature: string): number {
    const name = feature.slice(feature.indexOf(" ") + 1);
    const own = this.draft.sightings[0]?.spot.skeleton.marks ?? [];
    const isOuter = /^is [.#[]/.test(feature) && own.length > 0 && !own.includes(name);
    return this.graded.has(name)
      ? 0.1
      : isOuter ||
          (kindOfText(feature) === "path" && this.draft.features.some((other) => kindOfText(other) === "inmost"))
        ? 0.3
        : 1;
  }

  private isCaption(kind: string): boolean {
    return kind === "icon" || (kind === "label" && this.draft.captioned);
  }

  private has({ spot, record }: Rival, feature: string): boolean {
    return this.testOf(feature)(spot, record);
  }

  private testOf(feature: string): ReturnType<typeof testFor> {
    if (!this.tests.has(feature)) this.tests.set(feature, testFor(feature, this.draft.source.attribute));
    return this.tests.get(feature) as ReturnType<typeof testFor>;
  }

  /** An element that could not be the value anyway counts for little. */
  private count(rivals: Rival[], feature: string): number {
    const test = this.testOf(feature);
    let total = 0;
    for (const { spot, record, text } of rivals) if (test(spot, record)) total += text === undefined ? 0.25 : 1;
    return total;
  }

  private rivalsIn({ record, spot }: Verdict): Rival[] {
    const all = this.spotsIn(record);
    const value = all.find((one) => one.spot === spot)?.text;
    return all.filter((one) => one.spot !== spot && (value === undefined || one.text !== value));
  }

  private spotsIn(record: PageRecord): Rival[] {
    let spots = this.contents.get(record);
    if (!spots) {
      const { source } = this.draft;
      spots = record.spots.flatMap((spot) => {
        if (!source.attribute && !spot.holdsText) return [];
        const raw = readSpot(spot, record, this.field.type, source);
        if (source.attribute && !raw) return [];
        const isOtherKind =
          this.field.type === "money" && ((raw?.bare && !source.bare) || (spot.skeleton.former && !source.former));
        return [
          {
            spot,
            record,
            text: isOtherKind ? undefined : raw?.text,
          },
        ];
      });
      this.contents.set(record, spots);
    }
    return spots;
  }
}

const nests = (a: Spot, b: Spot | null): boolean => !!b && (a.node.contains(b.node) || b.node.contains(a.node));
const rounded = (weight: number): number => Math.round(weight * 1000) / 1000;
