import type { StoredWrapper } from "./reader.ts";

/** What a watch knows beside its wrapper, and needs again in a store that has none of its rows. */
export interface WatchNotes {
  /** The rules of the misfits that its good pages had too. */
  usual?: string[] | undefined;
  /** From `Taught.empty`. */
  empty?: unknown;
  pinned?: boolean | undefined;
  /** The names of columns that were renamed or dropped, which following must not add again. */
  formerColumns?: string[] | undefined;
}

/** A wrapper from a watch file. Nobody looks at the rows that it gives, so it must be seen to fit. */
export interface FiledWrapper {
  wrapper: StoredWrapper;
  /** Absent if it was not written from a watch. */
  notes?: WatchNotes | undefined;
}
