import { SITEMAPS_ID, type Target } from "../../model/records.ts";

/** How far a shop has been read. */
export interface Survey {
  pages: number;
  read: number;
  withOffers: number;
  failing: number;
}

export function surveyOf(targets: Target[]): Survey {
  const pages = targets.filter(({ id }) => id !== SITEMAPS_ID);
  return {
    pages: pages.length,
    read: pages.filter(({ last }) => last).length,
    withOffers: pages.filter(({ last }) => last?.rows).length,
    failing: pages.filter(({ failures }) => failures).length,
  };
}
