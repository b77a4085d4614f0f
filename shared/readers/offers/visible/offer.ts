import { declaresProduct, headOf } from "../../../html/head.ts";
import { type Page, tagPath } from "../../../html/page.ts";
import { headingOf } from "../../../html/regions/heading.ts";
import { Zone } from "../../../html/regions/zones.ts";
import { once } from "../../../lists.ts";
import type { Offer } from "../../../model/offer.ts";
import { isSoldOut } from "../../../values/stock.ts";
import { NOT_FOUND, OTHER_PAGE, PRICE } from "../../../values/words/lexicon.ts";
import { type Shown, shownAmounts } from "./amounts.ts";
import { shownBrand, shownGtin, shownSku } from "./codes.ts";
import { buyButtons, shownAvailability } from "./lines.ts";
import { LIKELY, listPriceBeside, type Ranked, rankedPrices, SURE, sameAmount } from "./price.ts";

const TOO_CLOSE = 0.15;
const MAX_PEERS = 200;
const MAX_OWN_BUTTONS = 8;
const SMALL_PAGE = 1500;

/** What the page shows of its main product, supposing that it has one. */
export function shownOffer(page: Page): Offer {
  const best = mainPrice(page);
  return {
    name: headingOf(page)?.text ?? null,
    brand: shownBrand(page),
    sku: shownSku(page),
    gtin: shownGtin(page),
    price: best?.money ?? null,
    listPrice: best ? listPriceBeside(page, best) : null,
    availability: shownAvailability(page),
    url: null,
    source: "visible",
  };
}

/** Null where two amounts are as likely as each other. */
export const mainPrice: (page: Page) => Ranked | null = once((page) => {
  const [best, ...rest] = rankedPrices(page);
  // What stands far from a sold-out product is the price of something else.
  if (!best || best.merit < (isSoldOut(shownAvailability(page)) ? SURE - 1 : LIKELY)) return null;
  const rival = rest.find(({ money }) => !sameAmount(money, best.money));
  const isTied = rival && best.merit < SURE && best.merit - rival.merit < TOO_CLOSE;
  return isTied || isOneOfMany(page, best) ? null : best;
});

const lookOf = ({ node }: Shown): string =>
  `${tagPath(node)} ${node.parent?.attribute("class")} ${node.parent?.parent?.attribute("class")}`;

/** Whether other prices stand as this one does, each in a block of its own: a price list. */
function isOneOfMany(page: Page, best: Ranked): boolean {
  const look = lookOf(best);
  const isCaptioned = PRICE.test(best.caption);
  const peers = shownAmounts(page)
    .filter((it) => it.role === "current" && it.node.depth === best.node.depth && it.node.parent !== best.node.parent)
    .slice(0, MAX_PEERS)
    .filter((it) => !it.isInProse && !it.isPartial && !(it.zone & Zone.hidden) && lookOf(it) === look)
    .filter((it) => !isCaptioned || it.caption === best.caption);
  const inOwnBlocks = peers.filter((it) => it.node.parent?.parent !== best.node.parent?.parent);
  const buttons = buyButtons(page).length;
  // One button under a few prices is a choice of variants.
  if (buttons === 1 && !peers.some(({ isOther }) => isOther)) return peers.length >= 8;
  const differing = (all: Shown[]): number => all.filter(({ money }) => !sameAmount(money, best.money)).length;
  return differing(peers) >= 2 || differing(inOwnBlocks) >= 1 || inOwnBlocks.length >= 4;
}

export const isNoProductPage = (page: Page): boolean => OTHER_PAGE.test(headingOf(page)?.text ?? headOf(page).title);

/** A page may say so and still answer 200. */
export const saysNotFound = (page: Page): boolean =>
  [headingOf(page)?.text, headOf(page).title].some((text) => NOT_FOUND.test(text ?? ""));

/** Whether other products' prices come at once after the heading, before any of its own. */
export function opensWithCards(page: Page): boolean {
  const from = headingOf(page)?.node.start ?? 0;
  const price = mainPrice(page);
  const cards = shownAmounts(page).filter(
    (it) => it.isOther && it.start > from && it.start < (price?.start ?? Infinity),
  );
  return cards.length >= 3 && !(price && price.merit >= SURE);
}

/** Whether the page, without any markup of offers, is about one product. */
export function showsProduct(page: Page, { price, availability, sku, gtin, brand }: Offer): boolean {
  if (!headingOf(page) || isNoProductPage(page)) return false;
  const hasButton = buyButtons(page).length > 0 && buyButtons(page).length <= MAX_OWN_BUTTONS;
  // Blog software calls every page an article, so a code or a stock line beside a price outweighs it.
  if (isArticle(page) && !hasButton && !(price && (sku ?? gtin ?? (mainPrice(page)?.isCalledPrice && availability))))
    return false;
  const signs = [hasButton, availability, sku ?? gtin, brand, declaresProduct(page)].filter(Boolean).length;
  const best = mainPrice(page);
  if (!best) {
    const isPriced = (rankedPrices(page)[0]?.merit ?? 0) >= LIKELY;
    return (
      isSoldOut(availability) ||
      (signs + Number(isPriced) >= 2 && !!(sku ?? gtin ?? (signs >= 2 && declaresProduct(page))))
    );
  }
  if (opensWithCards(page) || isHome(page)) return signs >= 2 || (hasButton && page.text.length < SMALL_PAGE);
  // An amount above the heading, with nothing else of a product, is a banner's.
  const isBanner = best.start < (headingOf(page)?.node.start ?? 0) && !best.isCalledPrice;
  return signs > 0 || (!best.isInProse && !isBanner && (best.merit >= SURE || page.text.length < SMALL_PAGE));
}

const isArticle = (page: Page): boolean =>
  /article|blog/.test(headOf(page).meta.get("og:type") ?? "") ||
  page.linkedData.some((script) => /"@type"\s*:\s*"(NewsArticle|BlogPosting|Article)"/.test(script));

/** A site's root that has more to show than a small page of one product would. */
const isHome = (page: Page): boolean =>
  /^\w+:\/\/[^/]+\/?$/.test(page.url ?? "") &&
  shownAmounts(page).some(({ isOther, zone }) => isOther && !(zone & Zone.frame));
