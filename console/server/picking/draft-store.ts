import { randomBytes } from "node:crypto";
import { LRUCache } from "lru-cache";
import { type Clock, HOUR_MS } from "../../../shared/app/basics.ts";

const KEPT_MS = HOUR_MS;

/** Holds a few things in memory under ids that cannot be guessed. What was left alone longest goes first. */
export class DraftStore<Thing extends object> {
  readonly #things: LRUCache<string, Thing>;

  constructor(clock: Clock, max: number) {
    const perf = { now: () => clock.nowMs() };
    this.#things = new LRUCache({ max, ttl: KEPT_MS, ttlResolution: 0, updateAgeOnGet: true, perf });
  }

  put(thing: Thing): string {
    const id = randomBytes(18).toString("base64url");
    this.#things.purgeStale();
    this.#things.set(id, thing);
    return id;
  }

  get(id: string): Thing | undefined {
    return this.#things.get(id);
  }
}
