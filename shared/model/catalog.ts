import type { Money } from "../values/value.ts";
import type { Times } from "./schedule.ts";

export const CATALOG_FORMAT = 1;

/** A thing that the owner sells or wants. An offer is one shop's row for it. */
export interface Product {
  /** It lasts from one import to the next. */
  id: string;
  sku: string | null;
  name: string;
  brand: string | null;
  /** The maker's part number. */
  model: string | null;
  /** In 14 digits. */
  gtin: string | null;
  price: Money | null;
  cost: Money | null;
  /** The minimum advertised price. */
  map: Money | null;
  /** The sheet's other columns, by their headers. */
  other: Record<string, string>;
  /** The competitors' pages that the owner has named for it. */
  pages: ProductPage[];
  /** The price that it had before the last import that changed it. */
  earlier?: { price: Money | null; untilMs: number } | undefined;
}

export interface ProductPage {
  shop: string;
  url: string;
}

/** Units of each currency for one unit of a currency that is among them, as decimals. */
export interface Rates {
  /** Where they are from, for a person. */
  source: string;
  day: string | null;
  perUnit: Record<string, string>;
}

export const REPORT_FILES = ["xlsx", "html", "csv"] as const;
export type ReportFile = (typeof REPORT_FILES)[number];

export interface ReportSchedule extends Times {
  channels: string[];
  /** Folders, and `s3://` addresses. */
  places: string[];
  formats: ReportFile[];
}

/** What the owner has chosen for the catalogue. Its products are a record of their own. */
export interface Catalog {
  format: typeof CATALOG_FORMAT;
  /** Tells a copy of this catalogue from another. */
  id: string;
  /** The watch of the owner's own shop, if its rows are the products. */
  ownWatchId?: string | undefined;
  /** The hosts that the sheet gives as the owner's own. No row of theirs is a competitor's. */
  ownShops?: string[] | undefined;
  /** The ids of the watches that imports have made, by their shops. */
  watches: Record<string, string>;
  /** What a bare `$` or a bare number means. */
  currency?: string | undefined;
  /** Whether its prices include tax. */
  tax?: "with" | "without" | undefined;
  /** Other currencies are converted by these: an address to read them from each day, or the owner's own. */
  rates?: string | Rates | undefined;
  when: string[];
  notify: string[];
  schedule?: ReportSchedule | undefined;
  /** A copy that stands by sends nothing. */
  paused: boolean;
}

/** One end of a link: a product, or a watch's row. */
export interface Side {
  id: string;
  /** For a row, its link and code, by which it is known if a new name has given it a new id. */
  alias?: string | undefined;
}

/** The owner's word on whether two things are one product. */
export interface Verdict {
  sides: [Side, Side];
  isSame: boolean;
  atMs: number;
}
