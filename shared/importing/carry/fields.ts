// Another tool's settings, read so that whatever nobody has asked for can be named.

import { isMembers, type Members } from "../../json.ts";

const isScalar = (value: unknown): boolean => typeof value === "string" || typeof value === "number";

/** YAML is read as text, so that a number keeps its digits. */
const OFF = /^(?:false|no|off|0)$/i;

/** Deeper than any setting of either tool. */
const MOST_DEPTH = 8;

function isUnset(value: unknown, depth = 0): boolean {
  if (typeof value === "string") return !value.trim() || OFF.test(value);
  if (!value || typeof value !== "object") return !value;
  return depth < MOST_DEPTH && Object.values(value).every((one) => isUnset(one, depth + 1));
}

/** What is known of the keys that are not carried. */
export interface KnownKeys {
  /** They hold the other tool's own state or looks, or ask for what is done here anyway. */
  meaningless: string[];
  /** The values that keys have unless their owner chooses another. */
  usual?: Record<string, RegExp>;
  /** What happens without each. */
  without?: Record<string, string>;
}

/** Names something that is not carried, and says in whole sentences what comes of that. */
export type Note = (key: string, why: string) => void;

export class Fields {
  readonly #members: Members;
  readonly #taken = new Set<string>();

  constructor(members: unknown) {
    this.#members = isMembers(members) ? members : {};
  }

  has(key: string): boolean {
    return Object.hasOwn(this.#members, key) && (this.#members[key] ?? "") !== "";
  }

  /** A value of another form than was asked for is not taken, and so is named with the rest. */
  #take(key: string, fits: (value: unknown) => boolean): unknown {
    if (!this.has(key) || !fits(this.#members[key])) return undefined;
    this.#taken.add(key);
    return this.#members[key];
  }

  value(key: string): unknown {
    return this.#take(key, () => true);
  }

  text(key: string): string {
    return String(this.#take(key, isScalar) ?? "");
  }

  /** Zero where there is none. */
  number(key: string): number {
    return Number(this.#take(key, (value) => isScalar(value) && Number.isFinite(Number(value))) ?? 0);
  }

  flag(key: string, usual = false): boolean {
    const value = this.#take(key, (one) => typeof one !== "object");
    return value === undefined ? usual : !isUnset(value);
  }

  /** One text or a list of them, without those that are blank. */
  texts(key: string): string[] {
    const value = this.#take(key, (one) => [one].flat().every((item) => item === null || isScalar(item)));
    return [value]
      .flat()
      .map((item) => String(item ?? "").trim())
      .filter(Boolean);
  }

  /** A mapping of texts, such as headers. */
  pairs(key: string): [string, string][] {
    const fits = (value: unknown): boolean =>
      isMembers(value) && Object.values(value).every((one) => one === null || typeof one !== "object");
    return Object.entries(this.#take(key, fits) ?? {}).map(([name, value]) => [name, String(value ?? "")]);
  }

  mapping(key: string): Members {
    return (this.#take(key, isMembers) ?? {}) as Members;
  }

  within(key: string): Fields {
    return new Fields(this.mapping(key));
  }

  each(key: string): Fields[] {
    const items = this.#take(key, (value) => Array.isArray(value) && value.every(isMembers)) ?? [];
    return (items as Members[]).map((item) => new Fields(item));
  }

  /** Names each key that has a value of its owner's and has not been read. */
  noteRest(note: Note, { meaningless, usual = {}, without = {} }: KnownKeys = { meaningless: [] }): void {
    for (const [key, value] of Object.entries(this.#members)) {
      if (this.#taken.has(key) || meaningless.includes(key)) continue;
      if (Object.hasOwn(usual, key) ? value === null || usual[key]?.test(JSON.stringify(value)) : isUnset(value))
        continue;
      note(
        shownKey(key),
        Object.hasOwn(without, key)
          ? (without[key] as string)
          : "It has no equivalent here, or a value that cannot be read.",
      );
    }
  }
}

/** A stray colon makes a key of part of a value, which may be a secret. */
export const shownKey = (key: string): string =>
  /^[a-z][a-z._-]*\d{0,2}[a-z._-]*$/i.test(key) && key.length <= 60 ? key : "(an odd key)";

/** Notes keys under the one that holds them. */
export const under =
  (note: Note, outer: string): Note =>
  (key, why) =>
    note(`${outer}.${key}`, why);
