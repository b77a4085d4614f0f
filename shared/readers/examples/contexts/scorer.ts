import { hidden, isHidden } from "../../../values/hidden.ts";
import type { FieldType } from "../../../values/value.ts";
import type { Context } from "../wrapper/wrapper.ts";
import { type Describe, kindOfText, LOCAL_FEATURES } from "./features.ts";
import type { FeatureIndex, PageRecord, Skeleton, Spot } from "./spots.ts";

/** From this score on a spot fits its context, rather than being the nearest to it. */
export const FITS = 0.85;
const FORMER_PRICE_PENALTY = 0.45;

/** Features of one kind of a context: what describes a spot, and the weight of each value that it may give. */
interface Probe {
  describe: Describe;
  weights: { value: string; weight: number; isHidden: boolean }[];
}

/** Local features that need no text read. */
const PLACING = new Set(["at", "place", "column", "header", "holds"]);

/** Scores spots against one context, in three steps that cost more each: skeleton, place and wording. */
export class Scorer {
  /** The most that place and wording together, and wording alone, can add. */
  readonly headroom: number = 0;
  readonly wordingHeadroom: number = 0;
  private readonly fixed: { feature: string; weight: number; id: number }[] = [];
  private readonly placing: Probe[] = [];
  private readonly wording: Probe[] = [];
  private vocabulary: FeatureIndex | undefined;

  constructor(
    readonly context: Context,
    private readonly type: FieldType,
  ) {
    for (const [feature, weight] of Object.entries(context.features)) {
      const kind = kindOfText(feature);
      const describe = Object.hasOwn(LOCAL_FEATURES, kind) ? LOCAL_FEATURES[kind] : undefined;
      if (!describe) {
        this.fixed.push({ feature, weight, id: 0 });
        continue;
      }
      const probes = PLACING.has(kind) ? this.placing : this.wording;
      if (!probes.some((one) => one.describe === describe)) probes.push({ describe, weights: [] });
      const value = feature.slice(kind.length + 1);
      probes.find((one) => one.describe === describe)?.weights.push({ value, weight, isHidden: isHidden(value) });
      this.headroom += Math.max(0, weight);
      if (probes === this.wording) this.wordingHeadroom += Math.max(0, weight);
    }
  }

  skeletonScore(skeleton: Skeleton): number {
    if (this.vocabulary !== skeleton.vocabulary) {
      this.vocabulary = skeleton.vocabulary;
      for (const one of this.fixed) one.id = skeleton.vocabulary.idOf(one.feature);
    }
    let score = this.type === "money" && skeleton.former && !this.context.former ? -FORMER_PRICE_PENALTY : 0;
    for (const { feature, weight, id } of this.fixed) if (skeleton.has(feature, id)) score += weight;
    return score;
  }

  placeScore(spot: Spot, record: PageRecord): number {
    return this.sum(this.placing, spot, record);
  }

  wordingScore(spot: Spot, record: PageRecord): number {
    return this.sum(this.wording, spot, record);
  }

  /** The sum of the weights of the features that the spot has. */
  score(spot: Spot, record: PageRecord): number {
    return this.skeletonScore(spot.skeleton) + this.placeScore(spot, record) + this.wordingScore(spot, record);
  }

  private sum(probes: Probe[], spot: Spot, record: PageRecord): number {
    let score = 0;
    for (const { describe, weights } of probes) {
      const values = describe(spot, record, this.context.attribute);
      for (const one of weights)
        if ((one.isHidden ? values.map(hidden) : values).includes(one.value)) score += one.weight;
    }
    return score;
  }
}
