import { LRUCache } from "lru-cache";
import type { Clock } from "../../../shared/app/basics.ts";

interface Entry<Value> {
  value: Promise<Value>;
  stamp: string;
  /** Absent while it is being made. */
  made?: { atMs: number; costMs: number };
}

/** What is made faster than this is made afresh every time. */
const CHEAP_MS = 50;
/** However busy a watch is, no more than this share of the time goes into reading it again. */
const SHARE_OF_TIME = 1 / 20;
const LONGEST_MS = 5 * 60_000;

/** Keeps what is costly to read, such as all the rows of a large watch. The least lately used goes first. */
export class Memo<Value> {
  private readonly entries: LRUCache<string, Entry<Value>>;

  constructor(
    private readonly clock: Clock,
    max: number,
  ) {
    this.entries = new LRUCache({ max });
  }

  /** `stamp` changes when the value is likely to have. Without one, it always may have. */
  get(key: string, make: () => Promise<Value>, stamp = ""): Promise<Value> {
    const old = this.entries.get(key);
    const entry = old && this.serves(old, stamp) ? old : this.entryOf(key, make, stamp);
    this.entries.set(key, entry);
    return entry.value;
  }

  forget(key: string): void {
    this.entries.delete(key);
  }

  private serves({ made, stamp: oldStamp }: Entry<Value>, stamp: string): boolean {
    if (!made) return true;
    const ageMs = this.clock.nowMs() - made.atMs;
    const isUnchanged = stamp !== "" && stamp === oldStamp;
    return made.costMs >= CHEAP_MS && ageMs < LONGEST_MS && (isUnchanged || ageMs * SHARE_OF_TIME < made.costMs);
  }

  private entryOf(key: string, make: () => Promise<Value>, stamp: string): Entry<Value> {
    const startMs = this.clock.nowMs();
    const entry: Entry<Value> = { value: make(), stamp };
    entry.value.then(
      () => {
        entry.made = { atMs: this.clock.nowMs(), costMs: this.clock.nowMs() - startMs };
      },
      () => this.entries.get(key) === entry && this.forget(key),
    );
    return entry;
  }
}
