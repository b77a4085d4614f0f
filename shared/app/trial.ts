// What can be learned of a site before a watch is added. Nothing of it is stored.

import { fetchNow, type PageRequest } from "../checking/read/fetch.ts";
import { finderOf } from "../finders/finders.ts";
import type { Settings } from "../model/settings.ts";
import { type Fetched, isMissing } from "../ports/fetcher.ts";
import type { Shown } from "../ports/finder.ts";
import type { World } from "../ports/world.ts";
import { READERS } from "../readers/readers.ts";
import type { Reason } from "../reasons.ts";
import { discard } from "../store/watches.ts";
import { checkAccess, fillJars, type NewWatch, newWatchId } from "./new-watch.ts";

/** The addresses of a watch that may be added, and how their site is entered. */
export type Trial = Pick<NewWatch, "urls" | "settings" | "cookies">;

type Fetch = (page: PageRequest) => Promise<Fetched>;

/** Lets some work fetch as the watch would. */
export async function onTrial<Result>(
  world: World,
  trial: Trial,
  work: (fetch: Fetch) => Promise<Result>,
): Promise<Result> {
  const id = newWatchId();
  await checkAccess(world, trial);
  try {
    await fillJars(world, id, trial.urls, trial.cookies);
    return await work((page) => fetchNow(world, { id, settings: trial.settings }, page));
  } finally {
    await discard(world, id);
  }
}

/** `large`: the search was given up before its end. */
export type ShopSearch =
  | { kind: "found"; urls: string[]; isCatalogue: boolean; why: string | undefined; remarks: Reason[] }
  | { kind: "large" }
  | { kind: "failed"; reason: Reason };

/** Somebody is waiting for the answer, and each request is paced. */
const MOST_REQUESTS = 25;

const SHOPS = finderOf({ finder: "sitemaps" });

/** Searches a shop as its watch first would, for as long as the answer `isWanted`. */
export function searchShop(world: World, trial: Trial, isWanted: () => boolean): Promise<ShopSearch> {
  const [givenUrl = ""] = trial.urls;
  return onTrial(world, trial, async (fetch) => {
    let requests = 0;
    const counted = (url: string, isFile: boolean): Promise<Fetched> => {
      requests++;
      return fetch({ url, givenUrl, isFile });
    };
    const search = await SHOPS.find({
      ...{ url: givenUrl, settings: trial.settings, nowMs: world.clock.nowMs() },
      ...{ memory: null, progress: undefined, known: async () => [], failures: 0, lessons: 0 },
      fetch: (url) => counted(url, true),
      read: async (url) => shownBy(await counted(url, false)),
      hasTime: async () => requests < MOST_REQUESTS && isWanted(),
    });
    if (search.kind !== "found") return search.kind === "paused" ? { kind: "large" } : search;
    const { pages, source, remarks } = search;
    const urls = pages.map(({ url }) => url);
    return { kind: "found", urls, isCatalogue: source?.kind === "catalogue", why: source?.why, remarks };
  });
}

function shownBy(fetched: Fetched): Shown {
  if (!fetched.ok) return { kind: isMissing(fetched) ? "missing" : "failed" };
  const wrapper = READERS.offers.learn([], {});
  const key = READERS.offers.keyFor([], wrapper.fields);
  const reading = READERS.offers.read(fetched, { wrapper, key, version: { origin: "added" } });
  if (reading.kind !== "rows") return { kind: "failed" };
  const { rows, terms, notes } = reading;
  return { kind: "rows", rows, tax: { page: terms?.tax, price: notes?.[0]?.terms?.price?.tax } };
}

/** Tells whether a shop's watch with these settings would read a page. */
export const wantedBy = (settings: Settings): ((url: string) => boolean) => SHOPS.wants(settings);
