import { hintsOf } from "../html/head.ts";
import { type Page, type PageNode, shownText } from "../html/page.ts";
import { isHiddenItself } from "../html/regions/zones.ts";
import type { PageTerms } from "../model/terms.ts";
import { CURRENCY_BY_REGION, currenciesOf } from "../values/currencies.ts";
import type { Meaning } from "../values/words/languages/table.ts";
import { hasMeaning, phrasesIn } from "../values/words/lexicon.ts";

const LONGEST_NOTE = 120;
/** A page's frame is at its two ends. */
const FRAME_TEXTS = 250;
const BEFORE_CONTENT = 40;
const LOCALE_IN_PATH = /^\/([a-z]{2}(?:[-_][a-z]{2})?(?:\/[a-z]{2})?)(?=\/|$)/i;

const isPassedOver = (node: PageNode): boolean =>
  node.tag === "option"
    ? node.attribute("selected") === undefined
    : ["aria-selected", "aria-pressed", "aria-checked"].some((name) => node.attribute(name) === "false");

/** Of a menu, only what is chosen is said. */
function isSaid(page: Page, text: PageNode): boolean {
  for (let node = text.parent, level = 0; node && level < 4; node = node.parent, level++)
    if (isPassedOver(node) || isHiddenItself(page, node)) return false;
  return true;
}

const countriesByLanguage = new Map<string, Map<string, string>>();

function countriesIn(language: string): Map<string, string> {
  let countries = countriesByLanguage.get(language);
  if (!countries) {
    const namers = [language, "en"].map((one) => new Intl.DisplayNames([one, "en"], { type: "region" }));
    const regions = [...CURRENCY_BY_REGION.keys()].filter((region) => /^[A-Z]{2}$/.test(region));
    countries = new Map(regions.flatMap((region) => namers.map((namer) => [namer.of(region) as string, region])));
    countriesByLanguage.set(language, countries);
  }
  return countries;
}

const SHARING_A_SIGN = new Set(["$", "kr", "¥"].flatMap(currenciesOf));

/** A code beside a figure is that amount's own. */
const codesIn = (text: string): string[] =>
  /\d/.test(text) ? [] : (text.match(/\b[A-Z]{3}\b/g) ?? []).filter((code) => SHARING_A_SIGN.has(code));

const only = <One>(all: One[]): One | undefined => (new Set(all).size === 1 ? all[0] : undefined);

/** A plan that is billed yearly still says "per month" at each price. */
function billingOf(monthly: number, yearly: number): PageTerms["billing"] {
  if (yearly > monthly || (yearly > 1 && yearly * 2 > monthly)) return "yearly";
  return monthly > yearly ? "monthly" : undefined;
}

export function termsOn(page: Page): PageTerms {
  const tag = hintsOf(page).language;
  const [, language, region] =
    /^([a-z]{2,3})(?:[-_][a-z]{4})?(?:[-_]([a-z]{2}))?$/.exec(tag?.trim().toLowerCase() ?? "") ?? [];
  const ends = [...new Set([...page.texts.slice(0, FRAME_TEXTS), ...page.texts.slice(-FRAME_TEXTS)])];
  const notes = ends.filter(({ start, end }) => end - start <= LONGEST_NOTE);
  const saying = (meaning: Meaning): PageNode[] =>
    notes.filter((node) => hasMeaning(phrasesIn(shownText(page, node), tag), meaning));
  const isShown = (meaning: Meaning): boolean => saying(meaning).some((node) => isSaid(page, node));
  // "Sign out" is often in a menu that is closed.
  const [isIn, isOut] = [saying("signOut").length > 0, isShown("signIn")];
  const heading = page.nodes.find((node) => node.tag === "h1")?.start ?? 0;
  const named = notes
    .filter((node) => node.start < heading && node.end - node.start <= BEFORE_CONTENT && isSaid(page, node))
    .flatMap((node) => shownText(page, node).split(/ ?[:|(,·/] ?| (?:to|nach|en|naar|till|til|a|in|do) /))
    .flatMap((words) => countriesIn(language ?? "en").get(words) ?? []);
  // `/month` and `$5 a month` belong to a price, which may be billed otherwise.
  const [monthly, yearly] = (["perMonth", "perYear"] as const).map(
    (period) =>
      saying(period).filter((node) => isSaid(page, node) && !/^\/|\d(?!\d* ?%)/.test(shownText(page, node))).length,
  ) as [number, number];
  return {
    billing: billingOf(monthly, yearly),
    language,
    region,
    path: URL.canParse(page.url ?? "")
      ? LOCALE_IN_PATH.exec(new URL(page.url as string).pathname)?.[1]?.toLowerCase()
      : undefined,
    country: only(named),
    currency: only(notes.flatMap((node) => (isSaid(page, node) ? codesIn(shownText(page, node)) : []))),
    isSignedIn: isIn === isOut ? undefined : isIn,
    tax: only([
      ...(isShown("withTax") ? ["with" as const] : []),
      ...(isShown("withoutTax") ? ["without" as const] : []),
    ]),
  };
}
