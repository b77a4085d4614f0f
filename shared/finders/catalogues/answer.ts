import { decodeJson } from "../../data/json.ts";
import { DataError } from "../../data/tree.ts";
import type { Members } from "../../json.ts";
import { type Fetched, isMissing } from "../../ports/fetcher.ts";
import { listIn, type Platform } from "./platform.ts";

/** Why a page of a catalogue gave no items. */
export interface Fault {
  /** `absent`: there is none for us. `limit`: it does not go so far. `other`: it is something else. `failed`: it may pass. */
  kind: "absent" | "limit" | "other" | "failed";
  /** One sentence. */
  evidence: string;
  /** It is not what any shop without this catalogue would answer. */
  isTelling?: boolean;
  /** The shop has asked for fewer requests. */
  isThrottled?: boolean;
}

const ABSENT = [401, 403, 404, 410];

/** The items on one page of a catalogue. */
export function itemsOf(fetched: Fetched, platform: Platform): Members[] | Fault {
  if (!fetched.ok) {
    const { failure, status = 0, reason: evidence } = fetched;
    const isAbsent = failure === "robots" || ABSENT.includes(status);
    return {
      kind: isAbsent ? "absent" : status === 400 ? "limit" : "failed",
      evidence,
      isTelling: !isMissing(fetched),
      isThrottled: status === 429 || failure === "retry-after",
    };
  }
  const other: Fault = { kind: "other", evidence: `${platform.path} answered with something else than products.` };
  try {
    const items = platform.itemsIn(decodeJson(new TextDecoder().decode(fetched.bytes)));
    return Array.isArray(items) ? listIn(items) : other;
  } catch (error) {
    if (!(error instanceof DataError)) throw error;
    return error.rule === "cut-short" ? { kind: "failed", evidence: error.message, isTelling: true } : other;
  }
}
