import { hintsOf } from "../../../html/head.ts";
import { namesOf } from "../../../html/marks.ts";
import { lineage, type Page, type PageNode, shownText } from "../../../html/page.ts";
import { cardsOn } from "../../../html/regions/cards.ts";
import { Zone, zonesAt } from "../../../html/regions/zones.ts";
import { once } from "../../../lists.ts";
import { hasMeaning, isUnknown, type Phrase, phrasesIn } from "../../../values/words/lexicon.ts";

const NOT_OWN = Zone.hidden | Zone.frame | Zone.others | Zone.head;
const LONGEST_LABEL = 60;
const NAMED_BUY = /\badd ?to ?(cart|basket|bag)\b/;

/** Whether a node is shown, and not as part of another product or of the site's frame. */
export function isOwn(page: Page, node: PageNode): boolean {
  return !(zonesAt(page, node) & NOT_OWN) && !cardsOn(page).isCard(node);
}

/** Undefined for what is no control. */
function labelOf(page: Page, node: PageNode): string | undefined {
  if (node.tag === "input")
    return /^(submit|button|image)$/i.test(node.attribute("type") ?? "")
      ? (node.attribute("value") ?? node.attribute("alt") ?? node.attribute("title") ?? "")
      : undefined;
  const isControl =
    node.tag === "button" ||
    node.tag === "a" ||
    /button|btn/.test(node.attribute("role") ?? node.attribute("class") ?? "");
  if (!isControl || node.end - node.start > LONGEST_LABEL) return undefined;
  return visibleText(page, node) || (node.tag === "button" ? (node.attribute("aria-label") ?? "") : "");
}

/** A button often holds a label for each of its states. */
function visibleText(page: Page, node: PageNode): string {
  if (zonesAt(page, node) & Zone.hidden || node.end === node.start) return "";
  return node.children.length
    ? node.children
        .map((child) => visibleText(page, child))
        .join(" ")
        .trim()
    : shownText(page, node);
}

export const wordsOn = (page: Page, control: PageNode): Phrase[] =>
  phrasesIn(labelOf(page, control)?.slice(0, LONGEST_LABEL) ?? "", hintsOf(page).language);

function isBuyButton(page: Page, node: PageNode): boolean {
  if (labelOf(page, node) === undefined || !isOwn(page, node)) return false;
  const words = wordsOn(page, node);
  const isPlainLink =
    node.tag === "a" && !/button|btn|cart/.test(`${node.attribute("class")} ${node.attribute("role")}`);
  if (hasMeaning(words, "buy", "preOrder"))
    return (
      words.filter((one) => isUnknown(one) && one.words[0]?.length !== 1).length <= (isPlainLink ? 0 : 2) &&
      !hasMeaning(words, "related", "instalment", "used", "signIn", "soldOut")
    );
  // In a language without a table, or with only an icon.
  return node.tag === "button" && NAMED_BUY.test(namesOf(node)) && words.every(isUnknown);
}

export const buyButtons: (page: Page) => PageNode[] = once((page) => {
  const all = page.nodes.filter((node) => isBuyButton(page, node));
  // A box that is styled as a button may hold the button itself.
  return all.filter((node, at) => !(all[at + 1] && node.contains(all[at + 1] as PageNode)));
});

export const isDisabled = (control: PageNode): boolean =>
  lineage(control)
    .slice(0, 3)
    .some(
      (node, level) =>
        node.attribute("disabled") !== undefined ||
        node.attribute("aria-disabled") === "true" ||
        (level === 0 && /(^|[\s_-])disabled(\s|$)/.test(node.attribute("class") ?? "")),
    );
