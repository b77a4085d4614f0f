import type { TaxNotes } from "../../model/entry.ts";
import type { FindRequest, KnownTarget, Shown } from "../../ports/finder.ts";
import type { Catalogue } from "../catalogues/read.ts";
import type { SitemapMemory, SitemapProgress } from "../sitemaps/finder.ts";

/** A watch that has never looked for a catalogue has only the memory of its sitemaps. */
export interface ShopMemory extends SitemapMemory {
  catalogue?: CatalogueMemory | undefined;
}

export interface CatalogueMemory {
  /** The last one that answered. */
  platform?: string | undefined;
  /** When the shop was last found to have no catalogue of any platform. */
  absentAtMs?: number | undefined;
  /** `doubted`: pages contradicted it. `faulty`: it could not be read. */
  state: "used" | "doubted" | "faulty";
  /** From the last time that it was read to its end: the settings, how many products, and the folder of their pages. */
  whole?: { terms: string; count: number; folder: string } | undefined;
  /** Where its pages broke when it was first read, until it has been read again. */
  seams?: [string, string][] | undefined;
  /** When the sitemaps were last asked for, and whether they have ever been read. */
  sitemapsAtMs: number;
  knowsSitemaps: boolean;
  /** When pages were last read at leisure. */
  visitedAtMs: number;
  /** What the pages that agreed with it have shown. */
  currency?: string | undefined;
  tax?: TaxNotes | undefined;
  /** How many times the wrapper had been taught when pages last agreed with it. */
  agreedUnder?: number | undefined;
}

/** A page that was fetched to be held against the catalogue. */
export interface Visit {
  id: string;
  shown: Shown;
  /** It agreed with the catalogue as that was then. */
  agreed: boolean;
}

/** A search as far as it has come. */
export interface ShopProgress {
  atMs: number;
  /** When it was last worked on. */
  touchedAtMs: number;
  catalogue: Catalogue;
  visits: Visit[];
  /** `again`: the catalogue is read once more, since it may have changed while pages were read. */
  stage: "comparing" | "again" | "compared";
  /** What the comparison came to. */
  trust?: Trust | undefined;
  sitemaps?: SitemapProgress | undefined;
}

export interface Trust {
  /** Why the shop's pages are read in place of all of the catalogue, if they are. */
  doubt: string | undefined;
  /** That is only since no page could be read. */
  isBlind: boolean;
  agreed: number;
  hasVisited: boolean;
}

export type ShopRequest = Omit<FindRequest<ShopMemory, ShopProgress>, "known"> & { known: KnownTarget[] };
