import { declaresProduct, headOf, hintsOf } from "../../../html/head.ts";
import type { Page } from "../../../html/page.ts";
import { headingOf } from "../../../html/regions/heading.ts";
import { Zone } from "../../../html/regions/zones.ts";
import type { Offer } from "../../../model/offer.ts";
import { namesAround } from "../../../prices/amount.ts";
import { isSoldOut } from "../../../values/stock.ts";
import { hasMeaning, phrasesIn, says } from "../../../values/words/lexicon.ts";
import { NAMED_PRICE } from "../../../values/words/names.ts";
import { shownAmounts } from "./amounts.ts";
import { buyButtons } from "./buttons.ts";
import { shownBrand, shownGtin, shownSku } from "./codes.ts";
import { LIKELY, type ShownPrices, SURE } from "./price.ts";
import { shownStock } from "./stock.ts";

const MAX_OWN_BUTTONS = 8;
const SMALL_PAGE = 1500;

/** What the page shows of its main product, supposing that it has one. */
export function shownOffer(page: Page, { main }: ShownPrices): Offer {
  return {
    name: headingOf(page)?.text ?? null,
    brand: shownBrand(page),
    sku: shownSku(page),
    gtin: shownGtin(page),
    price: main?.money ?? null,
    listPrice: main?.area.former?.money ?? null,
    availability: shownStock(page).availability,
    url: null,
    source: "visible",
  };
}

const isNotFound = (text: string, language: string | undefined): boolean =>
  /^(?:error )?404(?:\W*$|\W+(?:error|page))/i.test(text) || says(text, "notFound", language);

export function isNoProductPage(page: Page): boolean {
  const [text, { language }] = [headingOf(page)?.text ?? headOf(page).title, hintsOf(page)];
  const words = phrasesIn(text.replace(/\(?\d+( items?)?\)?$/, ""), language);
  const isOnly = words.length === 1 && hasMeaning(words, "signIn", "delivery");
  return isOnly || hasMeaning(words, "otherPage") || isNotFound(text, language);
}

/** A page may say so and still answer 200. */
export const saysNotFound = (page: Page): boolean =>
  [headingOf(page)?.text, headOf(page).title].some((text) => isNotFound(text ?? "", hintsOf(page).language));

/** Whether other products' prices come at once after the heading, before any of its own. */
export function opensWithCards(page: Page, { main }: ShownPrices): boolean {
  const from = headingOf(page)?.node.start ?? 0;
  const cards = shownAmounts(page).filter(
    (it) => it.isOther && it.start > from && it.start < (main?.start ?? Infinity),
  );
  return cards.length >= 3 && !(main && main.merit >= SURE);
}

/** Whether the page, without any markup of offers, is about one product. */
export function showsProduct(page: Page, prices: ShownPrices, { price, sku, gtin, brand }: Offer): boolean {
  if (!headingOf(page) || isNoProductPage(page)) return false;
  const { main, ranked } = prices;
  const { availability, isWorded } = shownStock(page);
  const hasButton = buyButtons(page).length > 0 && buyButtons(page).length <= MAX_OWN_BUTTONS;
  const isNamed = !!main && (main.isCalledPrice || NAMED_PRICE.test(namesAround(main.node, 60)));
  // Blog software calls every page an article, so a code or a stock line beside a price outweighs it.
  if (isArticle(page) && !hasButton && !(price && (sku ?? gtin ?? ((isNamed && isWorded) || main?.isStatedTwice))))
    return false;
  const signs = [hasButton, isWorded, sku ?? gtin, brand, declaresProduct(page)].filter(Boolean).length;
  if (!main) {
    const isPriced = (ranked[0]?.merit ?? 0) >= LIKELY;
    return (
      isSoldOut(availability) ||
      (signs + Number(isPriced) >= 2 && !!(sku ?? gtin ?? (signs >= 2 && declaresProduct(page))))
    );
  }
  if (opensWithCards(page, prices) || isHome(page)) return signs >= 2 || (hasButton && page.text.length < SMALL_PAGE);
  // An amount above the heading, with nothing else of a product, is a banner's.
  const isBanner = main.start < (headingOf(page)?.node.start ?? 0) && !isNamed;
  return (
    signs > 0 ||
    (!main.isInProse && !isBanner && (main.merit >= SURE || !!main.isStatedTwice || page.text.length < SMALL_PAGE))
  );
}

const isArticle = (page: Page): boolean =>
  /article|blog/.test(headOf(page).meta("og:type") ?? "") ||
  page.linkedData.some((script) => /"@type"\s*:\s*"(NewsArticle|BlogPosting|Article)"/.test(script));

/** A site's root that has more to show than a small page of one product would. */
const isHome = (page: Page): boolean =>
  /^\w+:\/\/[^/]+\/?$/.test(page.url ?? "") &&
  shownAmounts(page).some(({ isOther, zone }) => isOther && !(zone & Zone.frame));
