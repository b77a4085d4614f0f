import { randomBytes } from "node:crypto";
import type { SheetProduct } from "../files/product-sheet.ts";
import { groupedBy } from "../lists.ts";
import type { Product } from "../model/catalog.ts";

export interface Reimported {
  products: Product[];
  added: number;
  repriced: number;
  removed: number;
}

type Named = Pick<Product, "sku" | "gtin" | "name" | "pages">;

/** What a product is known again by, the surest first. */
const KEYS: ((product: Named) => string | null)[] = [
  ({ sku }) => sku,
  ({ gtin }) => gtin,
  ({ name }) => name.toLowerCase(),
  ({ pages }) => String(pages.map(({ url }) => url).sort()),
];

/** A sheet's products with the ids that they had, so that the owner's answers and the rules' memory stay with them. */
export function reimported(known: Product[], sheet: SheetProduct[], nowMs: number): Reimported {
  const olds = new Map<SheetProduct, Product>();
  const left = new Set(known);
  for (const keyOf of KEYS) {
    const grouped = <One extends Named>(all: One[]): Map<string, One[]> =>
      groupedBy(all.filter(keyOf), (one) => keyOf(one) as string);
    const byKey = grouped([...left]);
    for (const [key, [product, twin]] of grouped(sheet.filter((one) => !olds.has(one)))) {
      const [old, other] = byKey.get(key) ?? [];
      if (!product || !old || twin || other) continue;
      olds.set(product, old);
      left.delete(old);
    }
  }
  let repriced = 0;
  const products = sheet.map((given): Product => {
    const [{ hasDamagedGtin, ...product }, old] = [given, olds.get(given)];
    if (!old) return { ...product, id: randomBytes(6).toString("hex") };
    const isRepriced = Number(old.price?.amount ?? 0) !== Number(product.price?.amount ?? 0);
    repriced += Number(isRepriced);
    const earlier = isRepriced ? { price: old.price, untilMs: nowMs } : old.earlier;
    return { ...product, id: old.id, gtin: hasDamagedGtin ? old.gtin : product.gtin, earlier };
  });
  return { products, added: sheet.length - olds.size, repriced, removed: left.size };
}
