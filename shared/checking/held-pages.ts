import { createHash } from "node:crypto";
import { type Capture, type Check, capturesOf } from "../model/records.ts";
import type { WatchArchive } from "../store/archive.ts";

export type Pages = Pick<Check, "capture" | "pages" | "unarchived">;

/** Past this, a long list's pages are archived as they come. */
const MOST_HELD_BYTES = 2_000_000;

/** The pages that a check has fetched, until it is known whether anything will refer to them. */
export class HeldPages {
  readonly #bytesByCapture = new Map<Capture, Uint8Array>();
  #size = 0;

  constructor(private readonly archive: WatchArchive) {}

  async hold(capture: Capture, bytes: Uint8Array): Promise<void> {
    if (this.#size > MOST_HELD_BYTES) await this.store();
    this.#bytesByCapture.set(capture, bytes);
    this.#size += bytes.length;
  }

  async store(): Promise<void> {
    for (const [capture, bytes] of this.#bytesByCapture) await this.archive.putPage(capture, bytes);
    this.#bytesByCapture.clear();
    this.#size = 0;
  }
}

const isSamePlace = (a: Capture, b: Capture | undefined): boolean => a.url === b?.url && a.askedUrl === b.askedUrl;

/**
 * For a check whose rows are those of the last: the archived pages that those rows were read from, to stand in for its
 * own. Undefined if its own must be archived. A page keeps its own validators, so a 304 never vouches for other bytes.
 */
export function standInsFor(fresh: Pages, last: Check): Pages | undefined {
  const [own, archived] = [capturesOf(fresh), capturesOf(last)];
  if (!own.length || own.length !== archived.length || !own.every((one, at) => isSamePlace(one, archived[at])))
    return undefined;
  const isArchived = (one: Capture, at: number): boolean => one.hash === archived[at]?.hash;
  const unarchived = digestOf(own.filter((one, at) => one.validators && !isArchived(one, at)));
  // Validators that have come twice running are likely to hold, and with their pages archived the site can answer 304.
  if (unarchived && unarchived === last.unarchived) return undefined;
  const pages = own.map((one, at) => (isArchived(one, at) ? one : (archived[at] as Capture)));
  return { capture: pages[0] ?? null, pages: fresh.pages && pages, unarchived };
}

function digestOf(captures: Capture[]): string | undefined {
  const tags = captures.map(({ validators }) => validators?.etag ?? validators?.lastModified).join();
  return tags ? createHash("sha256").update(tags).digest("base64url").slice(0, 12) : undefined;
}
