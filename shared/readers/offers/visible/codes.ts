import { headOf, hintsOf } from "../../../html/head.ts";
import type { Page } from "../../../html/page.ts";
import { headingOf } from "../../../html/regions/heading.ts";
import type { Meaning } from "../../../values/words/languages/table.ts";
import { says } from "../../../values/words/lexicon.ts";
import { gtinOf } from "../markup/variants.ts";
import { isOwn } from "./buttons.ts";

const CODE = /^[\s.:#№°]{0,6}((?=[\w./-]{0,24}\d)[A-Za-z\d][\w./-]{1,38}[A-Za-z\d])(?![\p{L}\d])/u;
/** Words up to a colon, the end, or the first word with a digit. */
const LABEL = /^[^:：#№\d]{2,40}?(?:(?<=ean|gtin|isbn)-?1[034]\b)?(?= ?[:：#№]|$| \S*\d)/iu;
const MAX_CODES = 6;
const PRODUCT_FIELD = /prod|item|sku|art|goods|^p?id$/i;
const BRAND_REACH = 1500;
const GTIN_LABEL = /\b(?:ean|gtin|upc|isbn)(?:-?1[034])?\b/i;

/** What follows the first label of the main product that `isLabel`, in the form of `value`. */
function labelled(page: Page, isLabel: (text: string) => boolean, value: RegExp, reach = Infinity): string | undefined {
  const from = (headingOf(page)?.node.start ?? 0) - 200;
  for (const node of page.texts) {
    if (node.start < from || node.end - node.start > 80) continue;
    if (node.start > from + reach) break;
    const text = page.text.slice(node.start, node.end);
    const [label] = LABEL.exec(text) ?? [];
    const found =
      label &&
      value.exec(page.text.slice(node.start + label.length, node.start + label.length + 50).replaceAll("\t", ""))?.[1];
    if (found && isLabel(text.slice(0, label.length + 2)) && isOwn(page, node)) return found;
  }
  return undefined;
}

const ID_IN_ADDRESS = /(?<=[/=_.-]|\bp)(?:\d{5,14}|(?=[A-Z]{0,9}\d)[A-Z\d]{7,14})(?=$|[/&_.?#])/g;

/** A code in the page's address that the page also shows after a caption, or that one of its forms sends. */
function addressedCode(page: Page): { code: string; isShown: boolean } | undefined {
  const addresses = [headOf(page).canonical, page.url].map(
    (url) => url?.slice(0, 2000).replace(/^\w+:\/\/[^/]*/, "") ?? "",
  );
  const codes = [...new Set(addresses.flatMap((it) => it.match(ID_IN_ADDRESS) ?? []))].slice(0, MAX_CODES);
  if (!codes.length) return undefined;
  const shown = codes.find((code) => new RegExp(`[:#\\n]\\W{0,3}${code}(?![\\w-])`).test(page.text));
  if (shown) return { code: shown, isShown: true };
  const fields = page.nodes.filter(
    (it) => it.tag === "input" && PRODUCT_FIELD.test(it.attribute("name") ?? it.attribute("id") ?? ""),
  );
  const sent = codes.find((code) => fields.some((field) => field.attribute("value") === code));
  return sent ? { code: sent, isShown: false } : undefined;
}

const isLabelFor =
  (page: Page, meaning: Meaning) =>
  (text: string): boolean =>
    says(LABEL.exec(text)?.[0] ?? "", meaning, hintsOf(page).language);

export function shownSku(page: Page): string | null {
  const addressed = addressedCode(page);
  return (
    (addressed?.isShown ? addressed.code : undefined) ??
    labelled(page, isLabelFor(page, "code"), CODE) ??
    addressed?.code ??
    null
  );
}

export const shownBrand = (page: Page): string | null =>
  labelled(page, isLabelFor(page, "brand"), /^ ?:\s?([^\n:]{2,40})(?:\n|$)/, BRAND_REACH) ?? null;

export const shownGtin = (page: Page): string | null => gtinOf(labelled(page, (text) => GTIN_LABEL.test(text), CODE));
