import { once } from "../lists.ts";
import type { RawPage } from "../model/reader.ts";

/** When a page was fetched, for the dates on it. It notes how long the answers that it has given will hold. */
export class Moment {
  holdsUntilMs = Infinity;

  constructor(private readonly atMs = Date.now()) {}

  /** False for a time that is not a number, as `isAfter` is. */
  isBefore(ms: number): boolean {
    if (ms > this.atMs) this.holdsUntilMs = Math.min(this.holdsUntilMs, ms);
    return this.atMs < ms;
  }

  isAfter(ms: number): boolean {
    if (ms >= this.atMs) this.holdsUntilMs = Math.min(this.holdsUntilMs, ms);
    return this.atMs > ms;
  }
}

export const momentOf: (raw: RawPage) => Moment = once(({ atMs }) => new Moment(atMs));
