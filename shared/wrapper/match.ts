import type { FieldType } from "../values/value.ts";
import { kindOf, LOCAL_FEATURES } from "./features.ts";
import { isRate } from "./figures.ts";
import { type Raw, readSpot } from "./read.ts";
import { outermost, type PageRecord, type Skeleton, type Spot } from "./spots.ts";
import type { Context, Pattern, WrapperField } from "./wrapper.ts";

export interface Reading extends Raw {
  spot: Spot;
  context: Context;
  /** The share of the context's weight that the spot has. */
  score: number;
}

/** From this score on a spot fits its context, rather than being the nearest to it. */
export const FITS = 0.85;
const FORMER_PRICE_PENALTY = 0.45;
const CHOICES_PER_FIELD = 4;

/** Scores spots against one context. What depends on the skeleton alone is added up once for each skeleton. */
export class Scorer {
  private readonly fixed: [string, number][] = [];
  private readonly local = new Map<string, Map<string, number>>();
  private readonly bySkeleton = new Map<Skeleton, number>();
  /** The most that local features can add. */
  readonly headroom: number = 0;

  constructor(
    readonly context: Context,
    private readonly type: FieldType,
  ) {
    for (const [feature, weight] of Object.entries(context.features)) {
      const kind = kindOf(feature);
      if (!Object.hasOwn(LOCAL_FEATURES, kind)) this.fixed.push([feature, weight]);
      else {
        this.local.set(kind, (this.local.get(kind) ?? new Map()).set(feature.slice(kind.length + 1), weight));
        this.headroom += Math.max(0, weight);
      }
    }
  }

  skeletonScore(skeleton: Skeleton): number {
    let score = this.bySkeleton.get(skeleton);
    if (score === undefined) {
      score = this.type === "money" && skeleton.former && !this.context.former ? -FORMER_PRICE_PENALTY : 0;
      for (const [feature, weight] of this.fixed) if (skeleton.features.has(feature)) score += weight;
      this.bySkeleton.set(skeleton, score);
    }
    return score;
  }

  score(spot: Spot, record: PageRecord): number {
    let score = this.skeletonScore(spot.skeleton);
    for (const [kind, weights] of this.local) {
      const values = LOCAL_FEATURES[kind]?.(spot, record, this.context.attribute) ?? [];
      for (const [value, weight] of weights) if (values.includes(value)) score += weight;
    }
    return score;
  }
}

interface Choice extends Reading {
  rank: number;
}

/** The paper's last stage: reads a record's values by one pattern. */
export class PatternMatcher {
  private readonly scorers: Scorer[][];

  constructor(
    pattern: Pattern,
    private readonly fields: WrapperField[],
  ) {
    this.scorers = fields.map(({ name, type }) =>
      (pattern.values[name] ?? []).map((context) => new Scorer(context, type)),
    );
  }

  /** Fields are assigned together, the surest first, so that no text is given to two of them. */
  read(record: PageRecord): (Reading | null)[] {
    const open = this.fields.map((field, index) => this.choicesFor(field, this.scorers[index] as Scorer[], record));
    const readings: (Reading | null)[] = this.fields.map(() => null);
    for (;;) {
      let surest = -1;
      for (const [index, [choice]] of open.entries()) {
        if (choice && choice.rank > (open[surest]?.[0]?.rank ?? -Infinity)) surest = index;
      }
      const taken = open[surest]?.[0];
      if (!taken) return readings;
      readings[surest] = taken;
      for (const [index, choices] of open.entries()) {
        open[index] = index === surest ? [] : choices.filter((choice) => !collides(choice, taken));
      }
    }
  }

  private choicesFor(field: WrapperField, scorers: Scorer[], record: PageRecord): Choice[] {
    const choices: Choice[] = [];
    for (const [order, scorer] of scorers.entries()) {
      const { context } = scorer;
      for (const spot of record.spots) {
        if (!context.attribute && !spot.holdsText) continue;
        if (scorer.skeletonScore(spot.skeleton) + scorer.headroom < context.floor) continue;
        const score = scorer.score(spot, record);
        const raw = score >= context.floor ? readSpot(spot, record, field.type, context) : undefined;
        if (!raw || !isPlausible(raw, spot, record, context, score, field)) continue;
        const isReduced = field.type === "money" && score < FITS && !context.former && standsByStruck(spot, record);
        const standing =
          score >= FITS ? 1 + (scorers.length - order) * 0.2 + score / 10 : Math.min(1, score + (isReduced ? 0.4 : 0));
        choices.push({ ...raw, spot, context, score, rank: standing + (field.optional || context.former ? 0 : 0.15) });
      }
    }
    return choices.sort((a, b) => b.rank - a.rank).slice(0, CHOICES_PER_FIELD);
  }
}

/** A figure in an element that only resembles the examples' must look the part by itself. */
function isPlausible(
  raw: Raw,
  { node }: Spot,
  { page }: PageRecord,
  context: Context,
  score: number,
  { type }: WrapperField,
): boolean {
  if (context.attribute || (type !== "money" && type !== "number")) return true;
  const rest = node.end - node.start - (raw.end - raw.start);
  if (score < FITS && isRate(page, raw) && !context.cut?.after?.includes("/")) return false;
  if (raw.bare && !context.bare) return score >= FITS && rest <= 2;
  return score >= 0.7 || rest <= (score < 0.3 ? 6 : 16) || (score >= 0.3 && !!context.cut);
}

/** In a sale row that no example showed, the price is the amount beside the struck one. */
function standsByStruck(spot: Spot, { spots }: PageRecord): boolean {
  const { parent } = outermost(spot);
  return spots.some(
    (other) => other.skeleton.struck && (other.parent === spot || (!!parent?.parent && other.parent === parent)),
  );
}

function collides(a: Reading, b: Reading): boolean {
  if (a.context.attribute || b.context.attribute) {
    return a.spot === b.spot && a.context.attribute === b.context.attribute && a.text === b.text;
  }
  // One value may lie within another on purpose: a year in a title, when both fit what was taught.
  const isNested = a.score >= FITS && b.score >= FITS && a.end - a.start !== b.end - b.start;
  return a.start < b.end && b.start < a.end && !isNested;
}
