import { once } from "../lists.ts";
import type { Page, PageNode } from "./page.ts";

/** Where scripts that load images late keep the real address. */
const LATE_SOURCES = ["data-src", "data-original", "data-lazy-src", "data-lazy", "data-srcset", "srcset"];
const PLACEHOLDER = /^data:|(^|[/_-])(blank|placeholder|spacer|lazy\w*|loading|loader|pixel|transparent)\.\w+$/i;

export const isImageSource = (attribute: string): boolean => attribute === "src" || LATE_SOURCES.includes(attribute);

/** The address in an attribute that holds more than an address. */
export function addressIn(attribute: string, value: string): string {
  if (attribute.endsWith("srcset")) return value.trim().split(/\s+/, 1)[0]?.replace(/,$/, "") ?? "";
  return attribute === "style" ? (/url\(["']?([^"')]+)/.exec(value)?.[1] ?? "") : value.trim();
}

function lateSource(node: PageNode): string | undefined {
  for (const attribute of LATE_SOURCES) {
    const address = addressIn(attribute, node.attribute(attribute) ?? "");
    if (address && !PLACEHOLDER.test(address)) return address;
  }
  return undefined;
}

/** An address that stands in for several different images is a placeholder, whatever its name. */
const standIns = once((page: Page) => {
  const first = new Map<string, string>();
  const found = new Set<string>();
  for (const node of page.nodes) {
    const [shown, late] = node.tag === "img" ? [node.attribute("src"), lateSource(node)] : [];
    if (!shown || !late) continue;
    if ((first.get(shown) ?? late) !== late) found.add(shown);
    first.set(shown, late);
  }
  return found;
});

/** A link's address. An image gives its real one, whether or not it has been loaded yet. */
export function addressOf(page: Page, node: PageNode, attribute: string): string | undefined {
  const own = addressIn(attribute, node.attribute(attribute) ?? "");
  if (!isImageSource(attribute)) return own || undefined;
  const isReal = (address: string | undefined): boolean =>
    !!address && !PLACEHOLDER.test(address) && !standIns(page).has(address);
  if (isReal(own)) return own;
  const shown = node.attribute("src");
  return lateSource(node) ?? (isReal(shown) ? shown : undefined);
}
