import { resolve } from "node:path";
import { SETTING_LIST } from "../../shared/app/about.ts";
import type { Declared } from "../../shared/app/apply.ts";
import { checkedAddress, type Example } from "../../shared/app/basics.ts";
import { InputError } from "../../shared/app/errors.ts";
import { checkNames, completeExamples, isMetadata, trimValue } from "../../shared/app/examples.ts";
import { readAddresses } from "../../shared/app/files.ts";
import { checkName, validated } from "../../shared/app/new-watch.ts";
import { readSettings, type Settings } from "../../shared/app/settings.ts";
import { cookiesFrom, readInput } from "../input/files.ts";
import { examplesFrom } from "../input/teaching.ts";
import { readWrapper } from "../input/wrapper-file.ts";
import { optionKey, textOfError } from "../wording/command-line.ts";
import { type Entry, entryOf, type WatchKey } from "./keys.ts";
import type { Mistake, Tree } from "./yaml.ts";

export interface FiledWatch extends Declared {
  line: number;
}

const refuse = (message: string): InputError => new InputError(message.replace(/^./, (first) => first.toUpperCase()));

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
    const { name, key, type: types, rename, drop, kind, select, cookies, paused = false } = this.entry;
    await this.checkName();
    const settings = this.settings();
    const urls = await this.addresses();
    const teaching = { examples: await this.examples(), types, rename, drop, kind, select };
    const jar = cookies
      ? await this.attempt("cookies", () => cookiesFrom({ cookies: resolve(this.folder, cookies) }))
      : undefined;
    const { "learn-from": learnFrom, wrapper: file } = this.entry;
    const wrapper = file ? await this.attempt("wrapper", () => readWrapper(resolve(this.folder, file))) : undefined;
    if (!name || this.mistakes.length > this.earlierMistakes) return undefined;
    const watch = await this.attempt(this.line, () =>
      validated({ name, urls, teaching, key, settings, cookies: jar, learnFrom, wrapper }),
    );
    return watch && { ...watch, paused, line: this.line };
  }

  private async checkName(): Promise<void> {
    const { name } = this.entry;
    if (name) await this.attempt("name", () => checkName(name));
    if (!this.trees.has("name")) this.note(this.line, 'This watch needs a "name".');
  }

  private settings(): Settings {
    const typed = SETTING_LIST.map(({ name, form }) => {
      const key = optionKey(name);
      // A switch that is misspelled is a mistake already, and must not make others of the settings that need it.
      return [name, (this.entry as Record<string, unknown>)[key] ?? (form === "switch" && this.trees.has(key))];
    });
    const { settings, mistakes } = readSettings(Object.fromEntries(typed));
    for (const [name, error] of mistakes) this.noteError(optionKey(name), error);
    return settings;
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
      this.noteError(where, error);
      return undefined;
    }
  }

  /** The keys of the file are the options of the command line, without their dashes. */
  private noteError(where: string | number, error: InputError): void {
    this.note(where, textOfError(error).replace(/(?<=^|\s)--(?=[a-z])/g, ""));
  }

  private note(where: string | number, message: string): void {
    this.mistakes.push({
      line: typeof where === "number" ? where : (this.trees.get(where)?.line ?? this.line),
      message,
    });
  }
}
