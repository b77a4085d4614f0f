import { hintsOf } from "../../../html/head.ts";
import { shownText } from "../../../html/page.ts";
import type { PriceMeaning, WrapperField } from "../../../model/reader.ts";
import { hasMeaning, phrasesIn } from "../../../values/words/lexicon.ts";
import type { Match } from "./match-page.ts";
import { saysSoldOutIn } from "./prices.ts";

const NO_PRICES = ["extra", "delivery", "saving"];

/** The first part of the path that a record links to, if it has more than one. */
function folderOf({ record }: Match): string | undefined {
  const link = record.spots.find(({ node }) => node.tag === "a")?.node.attribute("href");
  return link === undefined ? undefined : (/^(?:https?:)?(?:\/\/[^/]+)?(\/[^/?#]+)\/./.exec(link)?.[1] ?? "");
}

/**
 * The records of a priced list that advertise something and sell nothing. A banner has no price of its own, and either
 * speaks of a saving or of delivery beside its amount, or leads to another part of the site than all priced rows do.
 */
export function bannersAmong(
  matches: Match[],
  fields: WrapperField[],
  meanings: (PriceMeaning | undefined)[],
): Set<Match> {
  const index = meanings.findIndex((meaning, at) => meaning?.role === "price" && !fields[at]?.optional);
  const isPriced = ({ readings, prices }: Match): boolean =>
    (!!readings[index] && !NO_PRICES.includes(prices?.[index]?.read?.role ?? "")) || !!prices?.[index]?.price;
  const unpriced = index < 0 ? [] : matches.filter((match) => match.list && !isPriced(match));
  if (!unpriced.length || unpriced.length * 3 > matches.length) return new Set();
  const folders = new Set(matches.filter(isPriced).map(folderOf));
  const isBanner = (match: Match): boolean => {
    const { record, readings } = match;
    const title =
      readings.find((one, at) => one && fields[at]?.type === "text")?.text ?? shownText(record.page, record.root);
    const facts = readings.filter((one, at) => one && fields[at]?.type !== "link" && at !== index);
    const isOffer =
      !!readings[index] && hasMeaning(phrasesIn(title, hintsOf(record.page).language), "delivery", "saving", "current");
    const leadsElsewhere =
      folders.size <= 2 &&
      !folders.has("") &&
      !folders.has(undefined) &&
      folderOf(match) !== undefined &&
      !folders.has(folderOf(match));
    return isOffer || (leadsElsewhere && facts.length <= 1 && !saysSoldOutIn(match));
  };
  return new Set(unpriced.filter(isBanner));
}
