import { once, type Page } from "../page/page.ts";
import { type Extraction, extractRows } from "../wrapper/extract.ts";
import type { Wrapper } from "../wrapper/wrapper.ts";

const MOST_KEPT = 3;

const latestOn = once((_: Page) => new Map<string, Extraction>());

/** One click asks several times what the same wrapper reads. Only the latest answers are kept, since each is large. */
export function pickedRows(wrapper: Wrapper, page: Page): Extraction {
  const [latest, key] = [latestOn(page), JSON.stringify(wrapper)];
  const extraction = latest.get(key) ?? extractRows(wrapper, page);
  latest.set(key, extraction);
  if (latest.size > MOST_KEPT) latest.delete(latest.keys().next().value as string);
  return extraction;
}
