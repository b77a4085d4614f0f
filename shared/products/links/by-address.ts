import { namesVariant } from "../../files/product-columns.ts";
import { groupedBy, shareOf } from "../../lists.ts";
import { traitStanding } from "../../matching/conflicts.ts";
import { profileOf } from "../../matching/profile.ts";
import { Vocabulary } from "../../matching/vocabulary.ts";
import type { Product, ProductPage } from "../../model/catalog.ts";
import { comparableLink } from "../../values/link.ts";
import { foldText } from "../../values/text.ts";
import { variantsNamedBy, wordsOfProduct } from "../../values/variants.ts";
import { packShare } from "../offers/like-with-like.ts";
import type { ShopRow } from "../offers/shop-rows.ts";
import { sideOfProduct, type Verdicts } from "./verdicts.ts";

// What the pages that the owner has named offer of each product. Shops redirect and reuse addresses, and sheets have slips.

export interface NamedPage extends ProductPage {
  product: Product;
  /** The product's offer or, in doubt, those that may be. None if the page has none. */
  rows: ShopRow[];
  isAnswered: boolean;
  doubt: "unclear-variant" | "other-product" | undefined;
}

/** So many pages show how a shop names things. */
const LEAST_SAMPLE = 3;

/** `watches` has the id of the watch for each shop. */
export function namedPages(
  products: Product[],
  rows: ShopRow[],
  watches: Record<string, string>,
  verdicts: Verdicts,
): NamedPage[] {
  const byPage = groupedBy(rows, ({ watch, page }) => `${watch.id} ${page}`);
  const pages = products.flatMap((product) =>
    product.pages.map((page) =>
      offerOn(page, product, byPage.get(`${watches[page.shop]} ${page.url}`) ?? [], verdicts),
    ),
  );
  const unconfirmed = pages.filter(({ rows: [row], doubt, isAnswered }) => row && !doubt && !isAnswered);
  const vocabulary = new Vocabulary();
  for (const ofShop of groupedBy(unconfirmed, ({ shop }) => shop).values()) {
    const strange = new Set(ofShop.filter(({ product, rows: [row] }) => isNamedOtherwise(product, row as ShopRow)));
    // In a shop of another language, or beside a sheet of abbreviations, names say nothing.
    const namesTell = ofShop.length < LEAST_SAMPLE || strange.size * 2 <= ofShop.length;
    for (const page of ofShop)
      if ((namesTell && strange.has(page)) || isOtherVariant(page.product, page.rows[0] as ShopRow, vocabulary))
        page.doubt = "other-product";
  }
  return pages;
}

function offerOn(page: ProductPage, product: Product, all: ShopRow[], verdicts: Verdicts): NamedPage {
  const verdictOn = ({ side }: ShopRow): boolean | undefined => verdicts.on(sideOfProduct(product), side);
  const open = all.filter((row) => verdictOn(row) !== false);
  const answered = open.find(verdictOn);
  // A no to one variant is no yes to the other.
  const row = answered ?? variantOf(product, page.url, all);
  if (row && open.includes(row)) return { ...page, product, rows: [row], isAnswered: !!answered, doubt: undefined };
  return { ...page, product, rows: open, isAnswered: false, doubt: open.length ? "unclear-variant" : undefined };
}

/** Which of a page's offers is the product: the one with its barcode, address or SKU, or with its size and colour. */
function variantOf(product: Product, url: string, offered: ShopRow[]): ShopRow | undefined {
  if (offered.length < 2) return offered[0];
  const options = Object.entries(product.other).flatMap(([header, value]) => (namesVariant(header) ? value : []));
  return [
    offered.filter(({ gtin }) => gtin && gtin === product.gtin),
    offered.filter((row) => comparableLink(row.url) === comparableLink(url) && new URL(url).search !== ""),
    offered.filter((row) => hasOurCode(product, row)),
    variantsNamedBy([product.name, ...options].join(" "), offered, ({ name }) => name),
  ].find(({ length }) => length === 1)?.[0];
}

const hasOurCode = ({ sku, model }: Product, row: ShopRow): boolean => !!row.sku && [sku, model].includes(row.sku);

/** By its barcode, colour or size. Another pack is none: it is compared by its unit price. */
function isOtherVariant(product: Product, row: ShopRow, vocabulary: Vocabulary): boolean {
  if (product.gtin && row.gtin) return product.gtin !== row.gtin && packShare(product, row).share === 1;
  if (product.name === row.name) return false;
  const [ours, theirs] = [profileOf({ name: product.name }, vocabulary), profileOf({ name: row.name }, vocabulary)];
  return (["colour", "size"] as const).some((trait) => traitStanding(ours, theirs, trait) === "differ");
}

/** It has no word of our name or, where the address led elsewhere, no more than half of them. */
function isNamedOtherwise(product: Product, row: ShopRow): boolean {
  const { name, sku, gtin, model } = product;
  const theirs = foldText(`${row.brand ?? ""} ${row.name} ${row.model ?? ""}`);
  const hasCode =
    (gtin && gtin === row.gtin) || hasOurCode(product, row) || (model && theirs.includes(foldText(model)));
  if (hasCode || name === sku || name === gtin) return false;
  const words = wordsOfProduct(name).filter((word) => word.length > 2 || /\d/.test(word));
  return words.length > 0 && shareOf(words, (word) => theirs.includes(word)) <= (row.isRedirected ? 0.5 : 0);
}
