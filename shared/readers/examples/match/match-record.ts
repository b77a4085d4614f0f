import { hintsOf } from "../../../html/head.ts";
import { maxBy } from "../../../lists.ts";
import type { WrapperField } from "../../../model/reader.ts";
import { hasMeaning, phrasesIn } from "../../../values/words/lexicon.ts";
import { isRate } from "../contexts/figures.ts";
import { FITS, Scorer } from "../contexts/scorer.ts";
import { outermost, type PageRecord, type Skeleton, type Spot } from "../contexts/spots.ts";
import { type Raw, readSpot } from "../contexts/values.ts";
import type { Context, Pattern } from "../wrapper/wrapper.ts";

export interface FieldValue extends Raw {
  spot: Spot;
  context: Context;
  /** The share of the context's weight that the spot has. */
  score: number;
}

/** A context that a skeleton could reach the floor of. */
export interface Prospect {
  field: number;
  /** The context's place among those of its field. */
  order: number;
  /** Added to the rank of a spot that fits. */
  precedence: number;
  skeletonScore: number;
  /** The highest rank that a spot with this skeleton could have. */
  bound: number;
}

/** A spot for a field. Until it is weighed, its rank is only its bound. */
interface Choice {
  prospect: Prospect;
  scorer: Scorer;
  spot: Spot;
  rank: number;
  /** The score of its skeleton and place, once its place has been looked at. */
  placed: number | undefined;
  reading: FieldValue | undefined;
}

const REDUCED_PRICE_BONUS = 0.4;

/** The paper's last stage: reads a record's values by one pattern. */
export class PatternMatcher {
  private readonly scorers: Scorer[][];

  constructor(
    pattern: Pattern,
    private readonly fields: WrapperField[],
    /** What is known of the skeletons that this pattern has met. */
    private readonly prospects = new Map<Skeleton, Prospect[]>(),
  ) {
    this.scorers = fields.map(({ name, type }) =>
      (pattern.values[name] ?? []).map((context) => new Scorer(context, type)),
    );
  }

  /** Fields are assigned together, the surest first, so that no text is given to two of them. */
  read(record: PageRecord): (FieldValue | null)[] {
    const open: Choice[][] = this.fields.map(() => []);
    for (const spot of record.spots) {
      for (const prospect of this.prospectsOf(spot.skeleton)) {
        const scorer = this.scorers[prospect.field]?.[prospect.order] as Scorer;
        const canHold = scorer.context.attribute ? spot.node.attributesTo > spot.node.attributesFrom : spot.holdsText;
        if (canHold)
          open[prospect.field]?.push({
            prospect,
            scorer,
            spot,
            rank: prospect.bound,
            placed: undefined,
            reading: undefined,
          });
      }
    }
    const readings: (FieldValue | null)[] = this.fields.map(() => null);
    const best = open.map((choices) => this.takeBest(choices, record));
    for (;;) {
      const surest = maxBy(best, (choice) => choice?.rank ?? -Infinity);
      if (!surest?.reading) return readings;
      const { field } = surest.prospect;
      const isFree = !readings.some((taken) => taken && collides(surest.reading as FieldValue, taken));
      if (isFree) readings[field] = surest.reading;
      surest.rank = 0;
      best[field] = isFree ? undefined : this.takeBest(open[field] as Choice[], record);
    }
  }

  /** Weighs choices in order of their bounds, and only until none that is left could be better. */
  private takeBest(choices: Choice[], record: PageRecord): Choice | undefined {
    if (choices.length > MANY) this.weighInOrder(choices, record);
    for (;;) {
      let best: Choice | undefined;
      for (const choice of choices) if (choice.rank > (best ? best.rank : 0)) best = choice;
      if (!best || best.reading) return best;
      this.weigh(best, record);
    }
  }

  /** Searching many choices for the best after each step would take their number squared. */
  private weighInOrder(choices: Choice[], record: PageRecord): void {
    let least = 0;
    for (const choice of choices.toSorted((a, b) => b.rank - a.rank)) {
      while (!choice.reading && choice.rank > 0 && choice.rank >= least) this.weigh(choice, record);
      if (choice.reading) least = Math.max(least, choice.rank);
    }
  }

  /** One step nearer to a choice's true rank: first by its place, then by its wording. A rank of 0 rules it out. */
  private weigh(choice: Choice, record: PageRecord): void {
    const {
      prospect: { precedence, skeletonScore },
      scorer,
      spot,
      placed,
    } = choice;
    const { context } = scorer;
    const field = this.fields[choice.prospect.field] as WrapperField;
    choice.rank = 0;
    if (placed === undefined) {
      choice.placed = skeletonScore + scorer.placeScore(spot, record);
      const most = choice.placed + scorer.wordingHeadroom + ROUNDING;
      if (most >= context.floor) choice.rank = rankOf(most, field.type === "money", precedence, field, context);
      return;
    }
    const raw = readSpot(spot, record, field.type, context);
    const score = raw
      ? placed + scorer.wordingScore(spot, record) - (field.type === "money" ? doubtOf(raw, spot, record, context) : 0)
      : -Infinity;
    if (!raw || score < context.floor || !isPlausible(raw, spot, record, context, score, field)) return;
    const isReduced = field.type === "money" && score < FITS && !context.former && standsByStruck(spot, record);
    choice.rank = rankOf(score, isReduced, precedence, field, context);
    choice.reading = { start: raw.start, end: raw.end, text: raw.text, spot, context, score };
  }

  private prospectsOf(skeleton: Skeleton): Prospect[] {
    let prospects = this.prospects.get(skeleton);
    if (prospects) return prospects;
    prospects = [];
    for (const [index, scorers] of this.scorers.entries()) {
      const field = this.fields[index] as WrapperField;
      for (const [order, scorer] of scorers.entries()) {
        const skeletonScore = scorer.skeletonScore(skeleton);
        const most = skeletonScore + scorer.headroom + ROUNDING;
        const precedence = (scorers.length - order) * 0.2;
        if (most < scorer.context.floor) continue;
        prospects.push({
          field: index,
          order,
          precedence,
          skeletonScore,
          bound: rankOf(most, field.type === "money", precedence, field, scorer.context),
        });
      }
    }
    this.prospects.set(skeleton, prospects);
    return prospects;
  }
}

/** With more choices than this, weighing them all is cheaper than searching for the highest bound again and again. */
const MANY = 200;
const ROUNDING = 1e-9;

/** Above 0. A spot that fits goes before any that is only near, and a field that every row has before an optional one. */
function rankOf(score: number, isReduced: boolean, precedence: number, field: WrapperField, context: Context): number {
  const standing =
    score >= FITS ? 1 + precedence + score / 10 : Math.min(1, score + (isReduced ? REDUCED_PRICE_BONUS : 0));
  return Math.max(0, standing) + (field.optional || context.former ? 0.01 : 0.16);
}

/** Words with an amount, where the examples had none, count against it. Those of a saving or a charge rule it out. */
function doubtOf(raw: Raw, { node }: Spot, { page }: PageRecord, { features, cut, attribute }: Context): number {
  if (attribute || cut || node.children.length > 2 || (node.start === raw.start && node.end === raw.end)) return 0;
  const around = `${page.text.slice(Math.max(node.start, raw.start - 24), raw.start)} ${page.text.slice(raw.end, Math.min(node.end, raw.end + 24))}`;
  const words = (around.toLowerCase().match(/\p{L}{2,}/gu) ?? []).filter(
    (word) => !(`says ${word.slice(0, 4)}` in features),
  );
  if (!words.length) return 0;
  const phrases = phrasesIn(words.join(" "), hintsOf(page).language);
  // In `£20.00 plus delivery` the amount is the price all the same.
  const isAside = hasMeaning(phrases, "saving", "delivery") && (words.length === 1 || raw.start > node.start);
  return isAside ? 1 : hasMeaning(phrases, "current") ? 0 : 0.1;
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

function collides(a: FieldValue, b: FieldValue): boolean {
  if (a.context.attribute || b.context.attribute) {
    return a.spot === b.spot && a.context.attribute === b.context.attribute && a.text === b.text;
  }
  // One value may lie within another on purpose: a year in a title, when both fit what was taught.
  const isNested = a.score >= FITS && b.score >= FITS && a.end - a.start !== b.end - b.start;
  return a.start < b.end && b.start < a.end && !isNested;
}
