import { once, sumBy } from "../../lists.ts";
import { type Facts, MEASURES, type Topic } from "../../model/advert.ts";
import { isMeasure, isNumeral } from "./facts.ts";
import { PARTING } from "./vocabulary.ts";

// Two adverts are one if nothing in them disagrees, and enough agrees. One may say more than the other.

/** Beside an equal price, it takes this many points. Each word that the titles share is one. */
const ENOUGH = 5;
const POINTS: Partial<Record<Topic, number>> = { area: 3, mileage: 3, rooms: 1, floor: 1, year: 1 };
/** All new cars have about the same. */
const LEAST_MILEAGE = 1000;
/** Figures further apart do not measure the same thing. */
const FAR_APART = 10;
/** A word this long may take an ending of this many letters. */
const STEM = { least: 4, ending: 2 };

const said = ({ says }: Facts, topic: Topic): string[] => says[topic] ?? [];
const topicsIn = once(({ says }: Facts) => Object.keys(says) as Topic[]);
const allOf = once(({ says }: Facts) => Object.values(says).flat());
const titleWords = once((facts: Facts) => said(facts, "title").filter((fact) => !isNumeral(fact)));

const isFormOf = (long: string, short: string): boolean =>
  short.length >= STEM.least && long.length - short.length <= STEM.ending && long.startsWith(short) && !/\d/.test(long);

/** What `others` lack, allowing for endings and for two words written as one. */
function lacking(facts: string[], others: string[]): string[] {
  const isThere = (fact: string, at: number): boolean =>
    others.includes(fact) ||
    (!isNumeral(fact) &&
      others.some(
        (other, place) =>
          isFormOf(fact, other) ||
          isFormOf(other, fact) ||
          fact === other + others[place + 1] ||
          other === fact + facts[at + 1] ||
          other === facts[at - 1] + fact,
      ));
  return facts.filter((fact, at) => !isThere(fact, at));
}

const addsOn = (topic: Topic, a: Facts, b: Facts): boolean => lacking(said(a, topic), said(b, topic)).length > 0;
const differOn = (topic: Topic, a: Facts, b: Facts): boolean => addsOn(topic, a, b) && addsOn(topic, b, a);
const agreeOn = (topic: Topic, a: Facts, b: Facts): boolean =>
  said(a, topic).some((fact) => isNumeral(fact) && said(b, topic).includes(fact));

/** What only `a` says on a topic, wherever `b` might have put it. */
const onlyIn = (topic: Topic, a: Facts, b: Facts): string[] => lacking(said(a, topic), allOf(b));

export const differInFigures = (a: Facts, b: Facts): boolean =>
  (!!a.currency && !!b.currency && a.currency !== b.currency) || MEASURES.some((topic) => differOn(topic, a, b));

const areFarApart = (a: number, b: number): boolean => Math.max(a, b) > FAR_APART * Math.max(1, Math.min(a, b));

/** Whether `a` has something in its title, or in a field of unknown meaning, in whose place `b` may have another thing. */
function mayContradict(a: Facts, b: Facts): boolean {
  const loose = [...onlyIn("title", a, b), ...onlyIn("other", a, b)];
  const isRival = (mine: string, theirs: string, topic: Topic): boolean =>
    isNumeral(mine) === isNumeral(theirs) && !(isMeasure(topic) && areFarApart(Number(mine), Number(theirs)));
  return (
    loose.some((mine) => PARTING.has(mine)) ||
    topicsIn(b).some((topic) =>
      onlyIn(topic, b, a).some((theirs) => loose.some((mine) => isRival(mine, theirs, topic))),
    ) ||
    // As "studio" stands in the place of "2 rooms".
    (onlyIn("title", a, b).length > 0 && !!b.inTitle?.some((topic) => !a.says[topic]))
  );
}

const sharedWords = (a: Facts, b: Facts): number =>
  Math.min(
    titleWords(a).length - lacking(titleWords(a), allOf(b)).length,
    titleWords(b).length - lacking(titleWords(b), allOf(a)).length,
  );

const shareHalfTheirTitles = (a: Facts, b: Facts): boolean =>
  2 * sharedWords(a, b) >= Math.max(titleWords(a).length, titleWords(b).length);

const haveOneTitle = (a: Facts, b: Facts): boolean => !onlyIn("title", a, b).length && !onlyIn("title", b, a).length;

const haveOneEmployer = (a: Facts, b: Facts): boolean =>
  !!a.says.employer && !addsOn("employer", a, b) && !addsOn("employer", b, a);

function agreeEnough(a: Facts, b: Facts): boolean {
  const words = sharedWords(a, b);
  if (!words) return false;
  if (haveOneEmployer(a, b) && haveOneTitle(a, b)) return true;
  if (!agreeOn("price", a, b)) return false;
  const mileage = Math.max(
    ...said(a, "mileage")
      .filter((fact) => said(b, "mileage").includes(fact))
      .map(Number),
  );
  // No two cars have one price and one reading to the last digit.
  if (mileage >= LEAST_MILEAGE && mileage % 100) return true;
  const agreed = MEASURES.filter((topic) => agreeOn(topic, a, b) && (topic !== "mileage" || mileage >= LEAST_MILEAGE));
  const points = sumBy(agreed, (topic) => POINTS[topic] ?? 0);
  return words + points >= ENOUGH && (points ? shareHalfTheirTitles(a, b) : haveOneTitle(a, b));
}

/** For the rows of two portals. */
export const isSameAdvert = (a: Facts, b: Facts): boolean =>
  !differInFigures(a, b) &&
  !topicsIn(a).some((topic) => differOn(topic, a, b)) &&
  agreeEnough(a, b) &&
  !mayContradict(a, b) &&
  !mayContradict(b, a);

/** For two rows of one portal: whether a portal that says less could have an advert that fits both. */
export const areLookalikes = (a: Facts, b: Facts): boolean =>
  !differInFigures(a, b) &&
  !differOn("employer", a, b) &&
  (agreeOn("price", a, b) ? shareHalfTheirTitles(a, b) : !differOn("title", a, b) && haveOneTitle(a, b));
