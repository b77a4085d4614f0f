// How much a watch would read beyond the page that is shown: of a list's other addresses, or of a whole shop.

import { type Fetched, groupedBy, hostOf, type PickState, type World } from "../../../shared/app/basics.ts";
import { ExpectedError, errorText, reasonText } from "../../../shared/app/errors.ts";
import { pickerOf } from "../../../shared/app/picking.ts";
import { settingsFrom } from "../../../shared/app/settings.ts";
import { onTrial, type ShopSearch, searchShop, wantedBy } from "../../../shared/app/trial.ts";
import { CONSOLE } from "../http/wording.ts";
import { type AddDraft, shopOf } from "./add-picked.ts";
import { stepOf } from "./draft.ts";

/** What a step's wrapper makes of another address. */
export interface TriedPage {
  url: string;
  total: number;
  /** The first values of its first row. */
  cells: string[];
  /** Why it could not be read. */
  problem?: string;
}

export type ShopReach =
  | { kind: "found"; count: number; total: number; isCatalogue: boolean; words: string; samples: string[] }
  | { kind: "large" }
  | { kind: "failed"; words: string };

const [MOST_OTHERS, MOST_SAMPLES] = [4, 5];

const othersOf = new WeakMap<AddDraft, Promise<[string, Fetched][]>>();
const searchOf = new WeakMap<AddDraft, Promise<ShopSearch>>();

/** Each draft is searched once, unless that throws. */
function onceFor<Result>(
  results: WeakMap<AddDraft, Promise<Result>>,
  draft: AddDraft,
  work: () => Promise<Result>,
): Promise<Result> {
  const result = results.get(draft) ?? work();
  results.set(draft, result);
  result.catch(() => results.delete(draft));
  return result;
}

/** One of each other site first, since those are the likeliest to differ, and then some from all over the list. */
function sampleOf({ url: shown, urls }: AddDraft): string[] {
  const rest = urls.filter((url) => url !== shown);
  const abroad = [...groupedBy(rest, hostOf)].flatMap(([host, [first]]) => (host === hostOf(shown) ? [] : first));
  const spread = Array.from({ length: MOST_OTHERS }, (_, at) => rest[Math.floor((at * rest.length) / MOST_OTHERS)]);
  return [...new Set([...abroad, ...spread])].filter((url) => url !== undefined).slice(0, MOST_OTHERS);
}

export async function triedPages(world: World, draft: AddDraft, step: number): Promise<TriedPage[]> {
  const state = stepOf(draft, step);
  const pages = await onceFor(othersOf, draft, () =>
    onTrial(world, draft, async (fetch) => {
      const fetched: [string, Fetched][] = [];
      for (const url of sampleOf(draft)) fetched.push([url, await fetch({ url, givenUrl: url })]);
      return fetched;
    }),
  );
  return pages.map(([url, fetched]) => ({ url, total: 0, cells: [], ...readingOf(state, fetched) }));
}

function readingOf(state: PickState, fetched: Fetched): Partial<TriedPage> {
  if (!fetched.ok) return { problem: fetched.reason };
  try {
    const { total, rows } = pickerOf(state).preview(state, fetched);
    return { total, cells: rows[0]?.cells.filter(Boolean).slice(0, 2) ?? [] };
  } catch (error) {
    if (error instanceof ExpectedError) return { problem: errorText(CONSOLE, error) };
    throw error;
  }
}

/** `match` is applied to what was found, so that typing one asks nothing more of the shop. */
export async function shopReach(world: World, draft: AddDraft, match: string | undefined): Promise<ShopReach> {
  const settings = settingsFrom({ ...draft.typed, sitemap: true });
  const wants = wantedBy({ ...settings, match: match ? [match] : [] });
  const trial = { urls: [shopOf(draft)], settings, cookies: draft.cookies };
  const search = await onceFor(searchOf, draft, () => searchShop(world, trial, () => !draft.isSaving));
  if (search.kind === "large") return search;
  if (search.kind === "failed") return { kind: "failed", words: reasonText(CONSOLE, search.reason) };
  const { urls, isCatalogue, why = "", remarks } = search;
  const wanted = urls.filter(wants);
  return {
    ...{ kind: "found", count: wanted.length, total: urls.length, isCatalogue },
    words: `${why} ${reasonText(CONSOLE, ...remarks)}`.trim(),
    samples: wanted.slice(0, MOST_SAMPLES),
  };
}
