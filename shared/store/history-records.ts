import type { Capture, Check } from "../model/check.ts";
import type { PriceTerms } from "../model/terms.ts";
import type { Address } from "../ports/storage.ts";
import type { Difference } from "../rows/diff.ts";
import type { Row } from "../values/value.ts";
import { historyOf } from "./addresses.ts";

/** What a check found of one row, where that was not what the row's last observation says. */
export interface StoredObservation {
  /** `seen` and `unseen` are no changes: a baseline, a value spelled anew, a row that passes the end of a cut list. */
  kind: Difference["kind"] | "seen" | "unseen";
  key: string;
  url: string;
  row: Row | null;
  /** The fields that stand as they were last known from here on. */
  unsure?: string[] | undefined;
  /** Its prices are on other terms from here on, and are not to be compared with those before. */
  isNewTerms?: boolean | undefined;
  /** A mistaken version made the checks from here to the next observation, and their pages cannot be read again. */
  isGap?: boolean | undefined;
  /** The version of the target's record at the correction that had its page read again. */
  rereadBy?: number | undefined;
  /** The page that it was read from or, for a removal, the page of the list that no longer had it. */
  capture: Capture | null;
  /** The hash of the row's own page, if some of its values come from there. */
  ownPage?: string | undefined;
}

/** An observation that a correction has taken out of the history. */
export interface WithdrawnObservation extends StoredObservation {
  /** As `rereadBy`. */
  withdrawnBy?: number;
  /** Its values were not the page's. Otherwise only its place among the changes was wrong. */
  isWrong?: boolean;
}

/** What a row can be found by, also after it has gone. */
export interface StoredName {
  key: string;
  title: string;
  url: string;
  /** An offer's SKU and GTIN, only one of which is its key. */
  codes?: string[] | undefined;
}

/** A check that failed or recovered, with the hashes of the files that `replay` needs of it. */
export type StoredTurn = Pick<Check, "status" | "reasons" | "snapshot"> & { pages: string[] };
export const [NAME, OBSERVATION, TURN, WITHDRAWN] = ["n-", "o-", "t-", "w-"];

/** A row's identity within its watch. */
export const refOf = (targetId: string, rowId: string): string => `${targetId}-${rowId}`;
export const targetIdOf = (ref: string): string => ref.slice(0, ref.indexOf("-"));
export const rowIdOf = (ref: string): string => ref.slice(ref.indexOf("-") + 1);
export const timeOfCheck = (checkId: string): number => Number.parseInt(checkId, 10);

/** A check's target, and the version that it gave that target's record. The id may go on, as a change's does. */
export function partsOfCheck(checkId: string): { targetId: string; version: number } {
  const [, targetId = "", version] = checkId.split("-");
  return { targetId, version: Number(version) };
}

export const versionOfCheck = (checkId: string): number => partsOfCheck(checkId).version;

export const observationAddress = (watchId: string, ref: string, checkId: string): Address => ({
  partition: historyOf(watchId),
  id: `${OBSERVATION}${ref}-${checkId}`,
});

export const withdrawnAddress = (watchId: string, ref: string, checkId: string, by: number): Address => ({
  partition: historyOf(watchId),
  id: `${WITHDRAWN}${ref}-${checkId}-${by}`,
});

export function partsOfObservation(id: string): { ref: string; checkId: string } {
  const [, targetId = "", rowId = "", ...check] = id.split("-");
  return { ref: refOf(targetId, rowId), checkId: check.join("-") };
}

export const checkOfTurn = (id: string): string => id.split("-").slice(2).join("-");

/** A row in the table. A removed one leaves a tombstone, so that a late writer cannot bring it back. */
export interface StoredRow {
  url: string;
  row: Row | null;
  unsure?: string[] | undefined;
  /** What its prices are quoted on, by their fields. */
  terms?: Record<string, PriceTerms> | undefined;
}

/** How the id of a check, and so of a change, begins. */
export const stampOf = (ms: number): string => String(Math.min(Math.max(0, Math.ceil(ms)), 1e14 - 1)).padStart(14, "0");
