import type { Fetched, HostManners } from "./ports.ts";
import type { Capture, Fetching } from "./records.ts";
import type { World } from "./world.ts";

/** Whose page is fetched: a stored watch, or one that is about to be stored under this id. */
export type Fetchable = Fetching & { id: string };

export interface Errand {
  url: string;
  /** The address that the owner gave, from which `url` may have been reached. Credentials are for its origin. */
  givenUrl: string;
  /** This page as it was last archived, which the site may say is still current. */
  previous?: Capture | null | undefined;
  /** Texts of rows that the page had or should have. */
  awaited?: string[] | undefined;
}

/** Fetches one page on a watch's terms. The caller holds the host's lease, to which `manners` belong. */
export function fetchFor(world: World, watch: Fetchable, errand: Errand, manners: HostManners): Promise<Fetched> {
  const { delayMs, ignoreRobots } = watch;
  const render = watch.render && { ...watch.render, awaited: errand.awaited ?? [] };
  return world.fetcher.fetchPage({ url: errand.url, delayMs, ignoreRobots, render }, manners);
}
