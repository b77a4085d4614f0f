import type { Page } from "../page.ts";
import { targetOf } from "./controls.ts";
import { changedParameters, isPaging, moveBetween, type PageAddress, pageAddressOf } from "./counters.ts";

/** `p` is also a common name for the id of a post or a product. */
const MOST_AS_P = 100;

const addressOf = ({ url }: Page): PageAddress | undefined =>
  url && URL.canParse(url) ? pageAddressOf(new URL(url)) : undefined;

const linksOn = (page: Page): PageAddress[] =>
  page.nodes.flatMap((node) => ((node.tag === "a" || node.tag === "link") && targetOf(page, node)) || []);

/** Where a list begins, if this page's address counts past its start and the page links back. */
export function firstPageOf(page: Page): string | undefined {
  const here = addressOf(page);
  const [id, counter] = [...(here?.counters ?? [])].find(([, one]) => isPaging(one) && one.value > 1) ?? [];
  if (!here || !id || !counter || (counter.name === "p" && counter.value >= MOST_AS_P)) return undefined;
  const placeOf = ({ counters }: PageAddress): number => counters.get(id)?.value ?? 0;
  const isOfList = (there: PageAddress): boolean =>
    (there.counters.get(id) ?? there).path === counter.path &&
    changedParameters(here, there).every((name) => name === counter.parameter);
  const [earliest] = linksOn(page)
    .filter((there) => isOfList(there) && placeOf(there) < counter.value)
    .sort((a, b) => placeOf(a) - placeOf(b));
  if (!earliest || placeOf(earliest) <= 1 || !counter.parameter) return earliest?.href;
  const start = new URL(earliest.href);
  start.searchParams.delete(counter.parameter);
  return start.href;
}

/** The highest number among the pages of its list that a page links to. */
export function lastPageNumberOf(page: Page): number | undefined {
  const here = addressOf(page);
  const moves = here ? linksOn(page).flatMap((there) => moveBetween(here, there) ?? []) : [];
  return moves
    .filter(({ kind, alone, name, to }) => kind === "page" && alone && (name !== "p" || to < MOST_AS_P))
    .sort((a, b) => b.to - a.to)[0]?.to;
}
