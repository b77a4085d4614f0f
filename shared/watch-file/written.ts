// How the files that the program has written are told from a person's own.

import { jsonIn } from "./json.ts";
import { plainOf, readYaml } from "./yaml.ts";

export const HEADING = "Written by wrapwatch. Writing it again replaces any edits, so apply them first.";
export const PRODUCTS = "products.json";
export const wrapperPath = (name: string): string => `wrappers/${name}.json`;

const OWN_PATH = /^(products|wrappers\/(followed\/)?[^/\\]+)\.json$/;

/** The files that may have been written with a watch file. Undefined if it was not written by the program. */
export function filesNamedBy(bytes: Buffer): string[] | undefined {
  if (!bytes.subarray(0, 2 * HEADING.length).includes(`# ${HEADING}`)) return undefined;
  const { tree } = readYaml(bytes);
  const { watches, catalog } = (tree ? plainOf(tree) : {}) as { watches?: unknown; catalog?: { file?: unknown } };
  const named = (Array.isArray(watches) ? watches : []).flatMap((one) => [one.wrapper, one["follow-wrapper"]]);
  return [...named, catalog?.file].filter((path) => typeof path === "string" && OWN_PATH.test(path));
}

/** The owner's own sheet, if a watch file has its products from one. */
export function sheetNamedBy(bytes: Buffer): string | undefined {
  const { tree } = readYaml(bytes);
  const { file } = ((tree ? plainOf(tree) : {}) as { catalog?: { file?: unknown } } | null)?.catalog ?? {};
  return typeof file === "string" && file !== PRODUCTS ? file : undefined;
}

/** Whether a wrapper or a file of products was written from a store. */
export function isWrittenFile(bytes: Buffer): boolean {
  const { format, watch, products } = (jsonIn(bytes) ?? {}) as Record<string, unknown>;
  return !!format && !!(watch || products);
}
