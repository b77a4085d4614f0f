import { textIndexAt } from "../../../html/page.ts";
import type { Span } from "../../../text.ts";
import type { PageRecord, Spot } from "../contexts/spots.ts";

const words = (list: string): Set<string> => new Set(list.split(" "));

/** Words beside an amount are only a hint. Where examples or markup say otherwise, they win. */
const PRICE_WORDS = {
  /** The amount is not what the thing costs. */
  aside: words(
    "save saving savings off discount delivery shipping postage deposit cashback coupon voucher sparen ersparnis rabatt " +
      "versand pfand économisez remise livraison ahorra descuento envío risparmi sconto spedizione frete korting " +
      "verzending dostawa скидка экономия доставка",
  ),
  former: words("was rrp msrp uvp statt avant antes prima było было regular list"),
  sale: words(
    "sale special deal now new final current reduced discounted promo offer jetzt nur maintenant ahora ora nu agora",
  ),
};

const LONGEST_CAPTION = 16;

/** The words that share an amount's element. */
export function wordsWith({ node }: Spot, { page: { text } }: PageRecord, { start, end }: Span): string[] {
  if (node.start === start && node.end === end) return [];
  return (
    `${text.slice(Math.max(node.start, start - 24), start)} ${text.slice(end, Math.min(node.end, end + 24))}`
      .toLowerCase()
      .match(/\p{L}{2,}/gu) ?? []
  );
}

/** Those words, and the words of a short caption just before its element. */
export function wordsAt(spot: Spot, record: PageRecord, span: Span): string[] {
  const { page, root } = record;
  const before = page.texts[textIndexAt(page, spot.node.start) - 1];
  const caption =
    before && before.start >= root.start && before.end - before.start <= LONGEST_CAPTION
      ? page.text.slice(before.start, before.end)
      : "";
  return [
    ...(/\d/.test(caption) ? [] : (caption.toLowerCase().match(/\p{L}{2,}/gu) ?? [])),
    ...wordsWith(spot, record, span),
  ];
}

export const saysOf = (kind: keyof typeof PRICE_WORDS, found: string[]): boolean =>
  found.some((word) => PRICE_WORDS[kind].has(word));
