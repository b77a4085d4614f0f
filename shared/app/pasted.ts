// What somebody has pasted or uploaded, without saying what it is.

import { InputError } from "../errors.ts";
import { readAddresses } from "../files/addresses.ts";
import { readProductSheet } from "../files/product-sheet.ts";
import { checkedAddress } from "../model/address.ts";

/** At least one of the two is there. A sheet may be either. */
export interface Pasted {
  urls: string[];
  /** How many of the owner's own products it has. */
  products: number;
}

const WITHOUT_SCHEME = /^[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?::\d+)?(?:[/?]\S*)?$/i;
const WITH_SCHEME = /^https?:\/\/(?!.*[,;]https?:)\S+$/i;
/** With only names beside them, addresses are a list of pages. */
const OF_PRODUCTS = ["price", "sale", "cost", "map", "sku", "gtin"];

/** People paste addresses without their scheme. */
export const withScheme = (text: string): string => (/^[a-z][a-z\d+.-]*:(?!\d)/i.test(text) ? text : `https://${text}`);

/** Addresses and nothing else, on lines or between spaces, as a message or a browser's tabs give them. */
function bareAddressesIn(bytes: Uint8Array): string[] | undefined {
  const words = new TextDecoder()
    .decode(bytes)
    .trim()
    .split(/[,;]?\s+/);
  const isBare = words.every((word) => WITH_SCHEME.test(word) || WITHOUT_SCHEME.test(word));
  return isBare ? [...new Set(words.map((word) => checkedAddress(withScheme(word))))] : undefined;
}

function refusal(error: unknown): InputError {
  if (error instanceof InputError) return error;
  throw error;
}

/** Throws if it is neither addresses nor products. */
export async function readPasted(bytes: Uint8Array, fileName: string): Promise<Pasted> {
  // In a CSV file, a comma may well end the address.
  const bare = /\.csv$/i.test(fileName) ? undefined : bareAddressesIn(bytes);
  if (bare) return { urls: bare, products: 0 };
  const urls = await readAddresses(bytes, fileName).catch(refusal);
  const sheet = await readProductSheet(bytes, fileName).catch(refusal);
  const hasUrls = Array.isArray(urls);
  if (sheet instanceof InputError) {
    if (hasUrls) return { urls: urls.map(checkedAddress), products: 0 };
    throw new InputError(urls.message, { remedy: { do: "import-catalog" } });
  }
  const isOwn = !hasUrls || sheet.columns.some(({ role }) => OF_PRODUCTS.includes(role));
  return { urls: hasUrls ? urls.map(checkedAddress) : [], products: isOwn ? sheet.products.length : 0 };
}
