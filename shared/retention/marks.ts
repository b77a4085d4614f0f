import { randomInt } from "node:crypto";
import { gunzipSync, gzipSync } from "node:zlib";

export interface SavedMarks {
  salt: number;
  bits: string;
}

/** 8 MB. With five million files marked, about one in 200 of the others seems to be. */
const BITS_LOG2 = 26;
const PROBES = 4;

/**
 * The hashes of the files that are needed, as a Bloom filter, so that its size is fixed. It never loses one. It may
 * claim one that it was not given, which is then kept until a sweep with another salt.
 */
export class NeededFiles {
  private readonly salt: number;
  private readonly bits: Buffer;

  constructor(saved?: SavedMarks) {
    this.salt = saved?.salt ?? randomInt(2 ** 31) * 2 + 1;
    this.bits = saved ? gunzipSync(Buffer.from(saved.bits, "base64")) : Buffer.alloc(2 ** (BITS_LOG2 - 3));
  }

  add(hash: string): void {
    for (const bit of this.bitsOf(hash)) this.bits[bit >>> 3] = (this.bits[bit >>> 3] as number) | (1 << (bit & 7));
  }

  has(hash: string): boolean {
    return this.bitsOf(hash).every((bit) => (this.bits[bit >>> 3] as number) & (1 << (bit & 7)));
  }

  saved(): SavedMarks {
    return { salt: this.salt, bits: gzipSync(this.bits, { level: 1 }).toString("base64") };
  }

  /** The slices of a SHA-256 are independent hashes already. */
  private bitsOf(hash: string): number[] {
    const wordAt = (at: number): number => Number.parseInt(hash.slice(8 * at, 8 * at + 8), 16);
    return Array.from({ length: PROBES }, (_, at) => Math.imul(wordAt(at), this.salt) >>> (32 - BITS_LOG2));
  }
}
