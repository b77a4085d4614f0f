// The catalogue's products as a file. A sheet is read by guesses, and this gives back exactly what was stored.

import { z } from "zod";
import { InputError } from "../errors.ts";
import { MOST_PRODUCTS, type ProductSheet } from "../files/product-sheet.ts";
import type { Product } from "../model/catalog.ts";
import { jsonIn } from "./json.ts";

const PRODUCTS_FORMAT = 1;

const text = z.string().nullable().default(null);
const ofForm = (form: RegExp) => z.string().regex(form).nullable().default(null);
const money = z
  .strictObject({ text: z.string(), amount: z.string().regex(/^\d+(\.\d+)?$/), currency: ofForm(/^[A-Z]{3}$/) })
  .nullable()
  .default(null);

const PRODUCT = z.strictObject({
  ...{ sku: text, name: z.string().min(1), brand: text, model: text, gtin: ofForm(/^\d{14}$/) },
  ...{ price: money, cost: money, map: money },
  other: z.record(z.string(), z.string()).default({}),
  pages: z.array(z.strictObject({ shop: z.string().min(1), url: z.url({ protocol: /^https?$/ }) })).default([]),
});

const FILE = z.strictObject({
  format: z.literal(PRODUCTS_FORMAT),
  ownShops: z.array(z.string()).default([]),
  products: z.array(PRODUCT).max(MOST_PRODUCTS),
});

/** What its owner has said of a product, in one order and without what is empty. */
export function productText(product: Omit<Product, "id">): string {
  const members = Object.keys(PRODUCT.shape).map((name) => [name, product[name as keyof typeof PRODUCT.shape]]);
  const said = members.filter(([, value]) => value && Object.keys(value).length);
  return JSON.stringify(Object.fromEntries(said));
}

/** With `isByLine`, a change of one product is a change of one line. */
export function productsText(products: Product[], ownShops: string[] = [], isByLine = false): string {
  const end = isByLine ? "\n" : "";
  const head = `{"format":${PRODUCTS_FORMAT},"ownShops":${JSON.stringify(ownShops)},"products":[`;
  return [head, products.map(productText).join(`,${end}`), "]}", ""].join(end);
}

export function readProductsFile(bytes: Buffer, file: string): ProductSheet {
  const json = jsonIn(bytes);
  if (json === undefined) throw new InputError(`${file} is not JSON. Restore it, or give a sheet in CSV or xlsx.`);
  if (Number((json as { format?: unknown } | null)?.format) > PRODUCTS_FORMAT)
    throw new InputError(`${file} is from a newer wrapwatch. Upgrade this one to use it.`);
  const { data, error } = FILE.safeParse(json);
  if (data) return { ...data, columns: [], currency: undefined, tax: undefined, warnings: [] };
  const [issue] = error.issues;
  throw new InputError(`${file} is not a file of products (${issue?.path.join(".") || "top"}: ${issue?.message}).`);
}
