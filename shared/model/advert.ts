export const MEASURES = ["price", "cost", "area", "mileage", "rooms", "floor", "year"] as const;
export type Measure = (typeof MEASURES)[number];
export type Topic = Measure | "title" | "place" | "employer" | "other";

/** What a row says, without its portal's names and spellings: folded words and exact decimals, by what they are about. */
export interface Facts {
  says: Partial<Record<Topic, string[]>>;
  currency?: string | undefined;
  /** Its title gives the rooms or the floor. */
  inTitle?: Measure[] | undefined;
}

/** Goes with a row's news, so that a channel's sender can tell whether another watch has brought the same. */
export interface Advert {
  /** Absent if its portal lists another like it, since nobody can then say which of them a second portal has. */
  facts?: Facts | undefined;
  /** Equal for equal news: that it came, that it went, or a move between the same figures. */
  news: string;
  /** The site, whichever of its hosts the page is on. */
  portal: string;
  /** Equal in two watches only if both know the row by the same link. */
  row: string;
  watchId: string;
  tags: string[];
  /** When it was found. */
  atMs: number;
  /** Set once the sender has compared it with what the channel has heard. */
  id?: string | undefined;
  /** The id of the one that it was left out for. */
  repeats?: string | undefined;
}
