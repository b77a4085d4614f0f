import { headOf } from "../../../html/head.ts";
import { type Page, textIndexAt, tidy } from "../../../html/page.ts";
import { headingOf } from "../../../html/regions/heading.ts";
import { BRAND_LINE, SKU_LABEL } from "../../../values/words/lexicon.ts";
import { gtinOf } from "../markup/variants.ts";
import { isOwn } from "./lines.ts";

const CODE = /^[\s.:#№°]{0,6}((?=[\w./-]{0,24}\d)[A-Za-z\d][\w./-]{1,38}[A-Za-z\d])(?![\p{L}\d])/u;
const MAX_CODES = 6;
const PRODUCT_FIELD = /prod|item|sku|art|goods|^p?id$/i;
const BRAND_REACH = 1500;
const GTIN_LABEL = /\b(?:ean|gtin|upc|isbn)(?:-?1[034])?\b/i;

/** The code after the first such label of the main product. */
function labelled(page: Page, label: RegExp): string | undefined {
  const from = (headingOf(page)?.node.start ?? 0) - 200;
  for (const node of page.texts) {
    const found =
      node.start >= from && node.end - node.start <= 80 && label.exec(page.text.slice(node.start, node.end));
    if (!found || found.index > 20 || !isOwn(page, node)) continue;
    const end = node.start + found.index + found[0].length;
    const code = CODE.exec(tidy(page.text.slice(end, end + 50)))?.[1];
    if (code) return code;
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

export function shownSku(page: Page): string | null {
  const addressed = addressedCode(page);
  return (addressed?.isShown ? addressed.code : undefined) ?? labelled(page, SKU_LABEL) ?? addressed?.code ?? null;
}

export function shownBrand(page: Page): string | null {
  const from = headingOf(page)?.node.start ?? 0;
  const found = BRAND_LINE.exec(page.text.slice(from, from + BRAND_REACH));
  return found && isOwn(page, page.texts[textIndexAt(page, from + found.index + 1)] ?? page.root)
    ? (found[1] as string)
    : null;
}

export const shownGtin = (page: Page): string | null => gtinOf(labelled(page, GTIN_LABEL));
