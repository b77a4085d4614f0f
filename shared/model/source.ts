import type { Settings } from "./settings.ts";

/** Where a shop's rows are read. */
export interface Source {
  kind: "catalogue" | "pages";
  /** Whole sentences. */
  why: string;
  /** When the search that found it so began. */
  atMs: number;
}

export const byPages = (why: string): string => `Each product's page is read, ${why}`.trim();

/** Why no catalogue is looked for. */
export const BY_PAGES = {
  chosen: byPages("since the watch's source is set to pages."),
  named: byPages("since the address names one sitemap, which may list only part of the shop."),
  personal: byPages("since its catalogue may not have the prices that a login or steps bring."),
  asBefore: byPages("as before. A catalogue is looked for only once the watch's source is set to catalogue."),
};

/** Where a watch's rows come from and why. Null unless it is of a shop that has been searched. */
export function sourceOf(watch: {
  settings: Settings;
  site: { memory: unknown; source?: Source | undefined } | null;
}): Omit<Source, "atMs"> | null {
  const { site, settings } = watch;
  if (!site?.memory) return null;
  if (settings.source === "pages") return { kind: "pages", why: BY_PAGES.chosen };
  const { kind, why } = site.source ?? { kind: "pages", why: BY_PAGES.asBefore };
  const isAwaited = settings.source === "catalogue" && Object.values(BY_PAGES).includes(why);
  return { kind, why: isAwaited ? byPages("until the next check has looked for a catalogue.") : why };
}
