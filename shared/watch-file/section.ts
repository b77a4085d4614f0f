import { closest, distance } from "fastest-levenshtein";
import type { z } from "zod";
import { errorText, InputError } from "../errors.ts";
import { SETTING_LIST, type Settings, type TypedSettings } from "../model/settings.ts";
import { readSettings } from "../model/typed-settings.ts";
import { optionKey } from "../reasons.ts";
import type { Keys } from "./keys.ts";
import type { Mistake } from "./mistakes.ts";
import type { WatchFileSource } from "./source.ts";
import { plainOf, type Tree } from "./yaml.ts";

/** A file that is being read, and its mistakes so far. */
export interface Reading {
  source: WatchFileSource;
  mistakes: Mistake[];
}

type Values<Known extends Keys> = { [Key in keyof Known]?: z.output<Known[Key]> };

/** One mapping of a watch file. It keeps the keys that are right, so that all mistakes are found in one run. */
export class Section<Known extends Keys> {
  readonly values: Values<Known> = {};
  readonly line: number;
  private readonly trees: Map<string, Tree>;
  private readonly earlierMistakes: number;

  constructor(
    readonly reading: Reading,
    known: Known,
    { line, value }: Tree,
  ) {
    this.line = line;
    this.trees = value as Map<string, Tree>;
    this.earlierMistakes = reading.mistakes.length;
    for (const [key, tree] of this.trees) {
      const schema = Object.hasOwn(known, key) ? known[key] : undefined;
      const parsed = schema?.safeParse(plainOf(tree));
      if (parsed?.success) (this.values as Record<string, unknown>)[key] = parsed.data;
      else this.note(key, schema ? `"${key}" takes ${schema.description}.` : unknownKey(key, Object.keys(known)));
    }
  }

  get isSound(): boolean {
    return this.reading.mistakes.length === this.earlierMistakes;
  }

  has(key: string): boolean {
    return this.trees.has(key);
  }

  /** Notes each of these keys that is missing. */
  require(subject: string, ...keys: (keyof Known & string)[]): void {
    for (const key of keys.filter((one) => !this.has(one)))
      this.note(this.line, `This ${subject} needs ${/^[aeio]/.test(key) ? "an" : "a"} "${key}".`);
  }

  tree(key: keyof Known & string): Tree | undefined {
    return this.trees.get(key);
  }

  lineOfItem(key: keyof Known & string, index: number): number {
    const { line, value } = this.trees.get(key) as Tree;
    return (Array.isArray(value) && value[index]?.line) || line;
  }

  /** Reads a file that a key names. */
  file<Result>(
    key: keyof Known & string,
    path: string,
    read: (bytes: Buffer, path: string) => Result | Promise<Result>,
  ): Promise<Result | undefined> {
    return this.attempt(key, async () => read(Buffer.from(await this.reading.source.read(path)), path));
  }

  /** Where to write, as the host stores it. */
  place(key: keyof Known & string, out: string): Promise<string | undefined> {
    return this.attempt(key, () => {
      const { place } = this.reading.source;
      if (!place) throw new InputError(`A file that is applied in this way cannot have "${key}".`);
      return place(out);
    });
  }

  /** Some of a watch's settings, as they would be typed. */
  typed(): TypedSettings {
    const typed = SETTING_LIST.map(({ name, form }) => {
      const key = optionKey(name);
      // A switch that is misspelled is a mistake already, and must not make others of the settings that need it.
      const isMisspelled = form === "switch" && this.has(key);
      return [name, (this.values as Record<string, unknown>)[key] ?? (isMisspelled || undefined)];
    });
    return Object.fromEntries(typed);
  }

  /** What is not given, or is wrong, has its default. */
  settings(typed = this.typed()): Settings {
    const { settings, mistakes } = readSettings(typed);
    for (const [name, error] of mistakes) this.noteError(optionKey(name), error);
    return settings;
  }

  async attempt<Result>(
    where: (keyof Known & string) | number,
    work: () => Result | Promise<Result>,
  ): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.noteError(where, error);
      return undefined;
    }
  }

  noteError(where: string | number, error: InputError): void {
    this.note(where, errorText(this.reading.source.wording, error));
  }

  note(where: string | number, message: string): void {
    const line = typeof where === "number" ? where : (this.trees.get(where)?.line ?? this.line);
    this.reading.mistakes.push({ line, message });
  }
}

export function unknownKey(key: string, known: string[]): string {
  const spelled = key.toLowerCase().trim();
  const nearest = closest(spelled.slice(0, 50), known);
  const isNear = distance(spelled.slice(0, 50), nearest) <= Math.max(2, nearest.length / 3);
  // A stray comma or colon makes a key of part of a value, which may be a secret.
  const subject = isNear || /^[a-z_-]{1,16}$/.test(key) ? JSON.stringify(key) : "This";
  return `${subject} is not a key here. ${isNear ? `Did you mean "${nearest}"?` : `The keys are ${known.join(", ")}.`}`;
}
