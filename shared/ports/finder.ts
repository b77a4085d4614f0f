import type { Listing, TaxNotes } from "../model/entry.ts";
import type { FoundEntry } from "../model/job.ts";
import type { Settings } from "../model/settings.ts";
import type { Source } from "../model/source.ts";
import type { Reason } from "../reasons.ts";
import type { Row } from "../values/value.ts";
import type { FetchFile } from "./fetcher.ts";

export interface FoundPage {
  url: string;
  lastmod: string | null;
  /** It may have been there all along, in a place that could not be searched before. */
  isUnseen?: boolean | undefined;
  listing?: Listing | undefined;
  /** The address at which the watch knows its product. */
  formerUrl?: string | undefined;
}

/** A page that the watch has already. */
export type KnownTarget = FoundEntry & { url: string };

/** What a page shows, read as a check would read it. `missing`: it is not found, or leads away from any product. */
export type Shown = { kind: "rows"; rows: Row[]; tax: TaxNotes } | { kind: "missing" | "failed" };

export interface FindRequest<Memory, Progress> {
  url: string;
  settings: Settings;
  memory: Memory | null;
  /** From a search under the same settings that ran out of time. */
  progress: Progress | undefined;
  known(): Promise<KnownTarget[]>;
  /** How many searches running have failed. */
  failures: number;
  /** How many times its owner has taught the wrapper. */
  lessons: number;
  nowMs: number;
  fetch: FetchFile;
  read(url: string): Promise<Shown>;
  /** Asked between two files. */
  hasTime(): Promise<boolean>;
}

export interface FoundPages<Memory = unknown, Progress = unknown> {
  kind: "found";
  pages: FoundPage[];
  /** A target that is not among them is truly no longer listed. */
  isWhole: boolean;
  /** A page that is new to the watch is new to the site. */
  isNews: boolean;
  /** When the search began. */
  atMs: number;
  memory: Memory;
  /** Gives the same result again without a request, should there be no time to store it. */
  progress: Progress;
  remarks: Reason[];
  source?: Source | undefined;
}

export type Search<Memory, Progress> =
  FoundPages<Memory, Progress> | { kind: "paused"; progress: Progress } | { kind: "failed"; reason: Reason };

/** Finds a watch's targets. `Memory` and `Progress` are plain JSON. */
export interface Finder<Memory = unknown, Progress = unknown> {
  find(request: FindRequest<Memory, Progress>): Promise<Search<Memory, Progress>>;
  /** Tells whether these settings want a page at all. It throws if they cannot be used. */
  wants(settings: Settings): (url: string) => boolean;
  /** Equal for two addresses of one page. */
  identityOf(url: string): string;
}
