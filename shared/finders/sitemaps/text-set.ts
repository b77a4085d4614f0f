import { hash } from "node:crypto";

/**
 * Remembers texts by 63 bits of their hash, in 16 to 32 bytes each however long they are. Among a million texts, the
 * chance that any two are taken for one is 1 in 18 million.
 */
export class TextSet {
  size = 0;
  /** Pairs of words, placed by the first and probed in turn. The second is odd in a slot that is taken. */
  #slots = new Uint32Array(1024);

  /** Whether the text is new. */
  add(text: string): boolean {
    const digest = hash("sha256", text);
    const word = (start: number): number => Number.parseInt(digest.slice(start, start + 8), 16);
    if (!this.#place(word(0), (word(8) | 1) >>> 0)) return false;
    if (++this.size * 4 > this.#slots.length) this.#grow();
    return true;
  }

  #place(first: number, second: number): boolean {
    const slots = this.#slots;
    const mask = slots.length - 1;
    let index = (first << 1) & mask;
    for (; slots[index + 1]; index = (index + 2) & mask) {
      if (slots[index] === first && slots[index + 1] === second) return false;
    }
    slots[index] = first;
    slots[index + 1] = second;
    return true;
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Uint32Array(old.length * 2);
    for (let index = 0; index < old.length; index += 2) {
      if (old[index + 1]) this.#place(old[index] as number, old[index + 1] as number);
    }
  }
}
