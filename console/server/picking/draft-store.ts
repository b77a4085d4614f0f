import { randomBytes } from "node:crypto";
import type { Clock } from "../../../shared/ports/storage.ts";
import { HOUR_MS } from "../../../shared/time.ts";

const KEPT_MS = HOUR_MS;

/** Holds a few things in memory under ids that cannot be guessed. What was left alone longest goes first. */
export class DraftStore<Thing> {
  readonly #things = new Map<string, { thing: Thing; usedMs: number }>();

  constructor(
    private readonly clock: Clock,
    private readonly room: number,
  ) {}

  put(thing: Thing): string {
    const id = randomBytes(18).toString("base64url");
    this.#things.set(id, { thing, usedMs: this.clock.nowMs() });
    this.#tidy();
    return id;
  }

  get(id: string): Thing | undefined {
    this.#tidy();
    const { thing } = this.#things.get(id) ?? {};
    if (this.#things.delete(id)) this.#things.set(id, { thing: thing as Thing, usedMs: this.clock.nowMs() });
    return thing;
  }

  #tidy(): void {
    for (const [id, { usedMs }] of this.#things)
      if (this.#things.size > this.room || this.clock.nowMs() - usedMs > KEPT_MS) this.#things.delete(id);
  }
}
