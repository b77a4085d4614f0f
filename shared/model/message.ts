import type { Advert } from "./advert.ts";

/** One field of a changed row. All texts come from a page, and are to be shown as text. */
export interface Move {
  field: string;
  before: string | null;
  after: string | null;
  /** For two amounts of one currency. */
  percent?: number | undefined;
  /** The two texts are changed words, with a few on either side. A field may then have several moves. */
  isExcerpt?: boolean | undefined;
}

/** One row's news. */
export interface Line {
  watch: string;
  kind: "added" | "removed" | "changed";
  title: string;
  /** The row's own link, else its page. Always http or https. */
  url: string;
  /** For a row that came or went, its values, with null on the other side. */
  moves: Move[];
  /** The rules that it met, as their owner wrote them. */
  rules: string[];
  /** Only from a watch that wants an advert told once. It is never shown. */
  advert?: Advert | undefined;
}

/** A line, with the time of the check that gave it. */
export interface DatedLine extends Line {
  at: string;
}

export type HealthEvent = "broken" | "repaired" | "partial" | "unavailable" | "recovered" | "believed";

/** What a channel is given to send. Plain JSON. */
export interface Message {
  /** The same at every attempt. Letters, digits, dashes and underscores. */
  id: string;
  at: string;
  event: "changes" | "digest" | "report" | "test" | HealthEvent;
  watches: string[];
  /** One line. */
  subject: string;
  /** Sentences, such as why a watch is broken. */
  text?: string | undefined;
  /** The most important first. A channel that has no room for all drops the last, and adds them to `more`. */
  lines: Line[];
  /** How many further rows there are. */
  more: number;
  /** Only mail carries them. */
  attachments?: Attachment[] | undefined;
}

export interface Attachment {
  name: string;
  base64: string;
}
