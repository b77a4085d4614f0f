import { resolve } from "node:path";
import type { Declared } from "../../shared/app/apply.ts";
import { checkName, validated } from "../../shared/app/new-watch.ts";
import { InputError } from "../../shared/errors.ts";
import { readAddresses } from "../../shared/files/addresses.ts";
import { trimValue } from "../../shared/files/cells.ts";
import { checkNames, completeExamples, isMetadata } from "../../shared/files/fields.ts";
import { checkedAddress } from "../../shared/model/address.ts";
import type { Settings } from "../../shared/model/records.ts";
import type { Example } from "../../shared/values/value.ts";
import { cookieImport } from "../access.ts";
import { readInput } from "../files.ts";
import { DEFAULTS } from "../options.ts";
import { settingsFrom } from "../settings.ts";
import { examplesFrom } from "../teaching.ts";
import { type Entry, entryOf, type WatchKey } from "./keys.ts";
import type { Mistake, Tree } from "./yaml.ts";

export interface FiledWatch extends Declared {
  line: number;
}

/** The keys whose values `settingsFrom` may refuse. */
const SETTINGS: WatchKey[] = [
  "every",
  "cron",
  "timezone",
  "delay",
  "header",
  "basic-auth",
  "proxy",
  "max-loads",
  "max-pages",
  "page-template",
  "match",
  "tag",
  "keep",
];

const refuse = (message: string): InputError => new InputError(message.replace(/^./, (first) => first.toUpperCase()));

function settingsOf(entry: Entry): Settings {
  const options = Object.entries(entry).map(([key, value]) => [
    key.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase()),
    value,
  ]);
  return settingsFrom({ ...DEFAULTS, ...Object.fromEntries(options) });
}

/** Turns one item of a watch file into a watch, and notes each of its mistakes with its line. */
export class EntryReader {
  private readonly entry: Entry;
  private readonly earlierMistakes: number;

  constructor(
    private readonly trees: Map<string, Tree>,
    private readonly line: number,
    private readonly folder: string,
    private readonly mistakes: Mistake[],
  ) {
    this.earlierMistakes = mistakes.length;
    this.entry = entryOf(trees, mistakes);
  }

  async read(): Promise<FiledWatch | undefined> {
    const { name, key, type: types, rename, drop, kind, cookies, paused = false } = this.entry;
    await this.checkName();
    await this.checkSettings();
    const urls = await this.addresses();
    const teaching = { examples: await this.examples(), types, rename, drop, kind };
    const prepare = cookies
      ? await this.attempt("cookies", () => cookieImport({ cookies: resolve(this.folder, cookies) }))
      : undefined;
    if (!name || this.mistakes.length > this.earlierMistakes) return undefined;
    const watch = await this.attempt(this.line, () =>
      validated({ name, urls, teaching, key, settings: settingsOf(this.entry), prepare }),
    );
    return watch && { ...watch, paused, line: this.line };
  }

  private async checkName(): Promise<void> {
    const { name } = this.entry;
    if (name) await this.attempt("name", () => checkName(name));
    if (!this.trees.has("name")) this.note(this.line, 'This watch needs a "name".');
  }

  private async checkSettings(): Promise<void> {
    const { entry, trees } = this;
    if (entry.every && entry.cron) this.note("cron", 'A watch has "every" or "cron", not both.');
    // Each is checked alone, beside a sound value for any that it depends on.
    const beside: Partial<Record<WatchKey, Entry>> = {
      timezone: trees.has("cron") ? { cron: "@daily" } : {},
      "max-pages": { sitemap: entry.sitemap ?? trees.has("sitemap") },
      match: { sitemap: entry.sitemap ?? trees.has("sitemap") },
      "max-loads": { render: entry.render ?? trees.has("render") },
    };
    for (const key of SETTINGS.filter((one) => one in entry))
      await this.attempt(key, () => settingsOf({ ...beside[key], [key]: entry[key] }));
  }

  private async addresses(): Promise<string[]> {
    const { url = [], urls = [] } = this.entry;
    if (!this.trees.has("url") && !this.trees.has("urls")) this.note(this.line, 'This watch needs a "url".');
    this.checkAddresses("url", url);
    if (Array.isArray(urls)) return [...url, ...this.checkAddresses("urls", urls)];
    const filed = await this.attempt("urls", async () =>
      readAddresses(await readInput(resolve(this.folder, urls)), urls),
    );
    return [...url, ...(filed ?? [])];
  }

  private checkAddresses(key: WatchKey, urls: string[]): string[] {
    for (const [index, url] of urls.entries()) {
      try {
        checkedAddress(url);
      } catch (error) {
        // A mistyped address is not repeated, since there is no telling which part of it is a password.
        this.note(this.lineOfItem(key, index), (error as Error).message.replace(/^".*" is/s, "This is"));
      }
    }
    return urls;
  }

  private async examples(): Promise<Example[]> {
    const { example, examples = [] } = this.entry;
    const given = Array.isArray(examples)
      ? await this.inlineRows(examples)
      : await this.attempt("examples", () => examplesFrom({ examples: resolve(this.folder, examples) }));
    const rows = [...(given ?? []), ...((await this.attempt("example", () => examplesFrom({ example }))) ?? [])];
    if (!rows.length) return [];
    const maps = rows.map((row) => new Map(Object.entries(row)));
    return (await this.attempt("examples", () => completeExamples(maps, refuse))) ?? [];
  }

  private async inlineRows(rows: Example[]): Promise<Example[]> {
    const kept: Example[] = [];
    for (const [index, row] of rows.entries()) {
      const cells = Object.entries(row).filter(([name]) => !isMetadata(name));
      await this.attempt(this.lineOfItem("examples", index), () => {
        checkNames(Object.keys(row), (message) =>
          refuse(`${message} Within braces, a value with a comma needs quotation marks.`),
        );
        kept.push(Object.fromEntries(cells.map(([name, text]) => [name, trimValue(text)])));
      });
    }
    return kept;
  }

  private lineOfItem(key: WatchKey, index: number): number {
    const { line, value } = this.trees.get(key) as Tree;
    return (Array.isArray(value) && value[index]?.line) || line;
  }

  private async attempt<Result>(
    where: WatchKey | number,
    work: () => Result | Promise<Result>,
  ): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // The checks are those of the command line, whose flags are the file's keys.
      this.note(where, error.message.replace(/(?<=^|\s)--(?=[a-z])/g, ""));
      return undefined;
    }
  }

  private note(where: WatchKey | number, message: string): void {
    this.mistakes.push({
      line: typeof where === "number" ? where : (this.trees.get(where)?.line ?? this.line),
      message,
    });
  }
}
