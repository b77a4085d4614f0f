import type { Reason } from "../reasons.ts";
import type { Row } from "../values/value.ts";
import type { Capture } from "./check.ts";
import type { ReaderName, WrapperField } from "./reader.ts";
import type { WrapperVersion } from "./wrapper-version.ts";

/** How a watch reads the page that each of its rows links to. */
export interface Following {
  /** New whenever its owner teaches it, since values that were read before say nothing of those read after. */
  id: string;
  reader: ReaderName;
  key: string[];
  /** The fields that it adds to a row, and those of them that are prices to pay. */
  fields: WrapperField[];
  prices: string[];
  /** Oldest first. The last is in use. */
  versions: WrapperVersion[];
  /** A sample of what the pages that it was learned from have in common. */
  outline: number[];
  /** Each of those pages had its row's title, so one that lacks it is about something else. */
  namesRows?: boolean | undefined;
}

/** What is known of the page that a row links to. */
export interface OwnPage {
  url: string;
  /** A hash of what the list said of the row when the page was last asked for. Absent until it is. */
  print?: string | undefined;
  askedAtMs?: number | undefined;
  /** The last reading that passed the health test: its page, and the hash of its snapshot. */
  read?: { capture: Capture; snapshot: string } | undefined;
  trouble?: Trouble | undefined;
}

/** Why the checks running up to this one have not read a page whole. */
export interface Trouble {
  reason: Reason;
  checks: number;
  sinceMs: number;
  /** The fields in doubt, if the others were read. */
  fields?: string[] | undefined;
  /** The site has made it plain that there is nothing to read. */
  isFinal?: boolean | undefined;
}

/** What came of asking for a page. Without `values`, the known ones stand. */
export interface OwnPageResult extends Omit<OwnPage, "url" | "print"> {
  values?: Row | undefined;
  /** Its reader reports a difference from the reading before. */
  hasChanged?: boolean | undefined;
}

/** The rules by which a row's own fields are unsure. */
export const OWN_PAGE = { unread: "own-page-unread", gone: "own-page-gone", failed: "own-page-failed" } as const;

/** A doubt that needs nothing of the owner, who is therefore not told of it. */
export const isHarmless = ({ rule }: Reason): boolean => rule === OWN_PAGE.unread || rule === OWN_PAGE.gone;

/** Whether a page may yet give the row its first values. */
export const isAwaited = (page: OwnPage | undefined): boolean => !!page && !page.read && !page.trouble?.isFinal;
