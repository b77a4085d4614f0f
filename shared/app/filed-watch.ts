import { InputError } from "../errors.ts";
import { readAddresses } from "../files/addresses.ts";
import { trimValue } from "../files/cells.ts";
import { cookiesByOrigin, parseCookiesTxt } from "../files/cookies-txt.ts";
import { checkNames, completeExamples, isMetadata } from "../files/fields.ts";
import { parseInlineExamples } from "../files/inline.ts";
import { readExamples } from "../files/read.ts";
import { checkedAddress } from "../model/address.ts";
import { SETTING_LIST, type Settings } from "../model/settings.ts";
import { readSettings } from "../model/typed-settings.ts";
import { optionKey } from "../reasons.ts";
import type { Example } from "../values/value.ts";
import { WATCH } from "../watch-file/keys.ts";
import { type Reading, Section } from "../watch-file/section.ts";
import { readWrapperFile } from "../watch-file/wrappers.ts";
import type { Tree } from "../watch-file/yaml.ts";
import { checkName, type NewWatch, validated } from "./new-watch.ts";
import type { CookiesFor } from "./visitor.ts";

/** A watch as its owner wants it to be, whether or not it exists. */
export interface FiledWatch extends NewWatch {
  paused: boolean;
  line: number;
}

type Item = Section<typeof WATCH>;

const refuse = (message: string): InputError => new InputError(message.replace(/^./, (first) => first.toUpperCase()));

export async function readFiledWatch(reading: Reading, tree: Tree): Promise<FiledWatch | undefined> {
  const item = new Section(reading, WATCH, tree);
  const { name, key, paused = false, "learn-from": learnFrom } = item.values;
  const { type: types, rename, drop, kind, select, exclude } = item.values;
  if (name) await item.attempt("name", () => checkName(name));
  item.require("watch", "name");
  const settings = settingsIn(item);
  const urls = await addressesIn(item);
  const teaching = { examples: await examplesIn(item), types, rename, drop, kind, select, exclude };
  const cookies = item.values.cookies ? await item.file("cookies", item.values.cookies, cookiesOf) : undefined;
  const wrapper = item.values.wrapper ? await item.file("wrapper", item.values.wrapper, readWrapperFile) : undefined;
  if (!name || !item.isSound) return undefined;
  const watch = await item.attempt(item.line, () =>
    validated({ name, urls, teaching, key, settings, cookies, learnFrom, wrapper }),
  );
  return watch && { ...watch, paused, line: item.line };
}

function cookiesOf(bytes: Buffer, file: string): CookiesFor {
  const cookies = parseCookiesTxt(bytes, file);
  return (urls) => cookiesByOrigin(cookies, urls, file);
}

function settingsIn(item: Item): Settings {
  const typed = SETTING_LIST.map(({ name, form }) => {
    const key = optionKey(name);
    // A switch that is misspelled is a mistake already, and must not make others of the settings that need it.
    return [name, (item.values as Record<string, unknown>)[key] ?? (form === "switch" && item.has(key))];
  });
  const { settings, mistakes } = readSettings(Object.fromEntries(typed));
  for (const [name, error] of mistakes) item.noteError(optionKey(name), error);
  return settings;
}

async function addressesIn(item: Item): Promise<string[]> {
  const { url = [], urls = [] } = item.values;
  if (!item.has("urls")) item.require("watch", "url");
  checkAddresses(item, "url", url);
  if (Array.isArray(urls)) return [...url, ...checkAddresses(item, "urls", urls)];
  return [...url, ...((await item.file("urls", urls, readAddresses)) ?? [])];
}

function checkAddresses(item: Item, key: "url" | "urls", urls: string[]): string[] {
  for (const [index, url] of urls.entries()) {
    try {
      checkedAddress(url);
    } catch (error) {
      // A mistyped address is not repeated, since there is no telling which part of it is a password.
      item.note(item.lineOfItem(key, index), (error as Error).message.replace(/^".*" is/s, "This is"));
    }
  }
  return urls;
}

async function examplesIn(item: Item): Promise<Example[]> {
  const { example = [], examples = [] } = item.values;
  const given = Array.isArray(examples)
    ? await inlineRows(item, examples)
    : await item.file("examples", examples, readExamples);
  const typed = example.length ? await item.attempt("example", () => parseInlineExamples(example)) : [];
  const rows = [...(given ?? []), ...(typed ?? [])].map((row) => new Map(Object.entries(row)));
  return (rows.length && (await item.attempt("examples", () => completeExamples(rows, refuse)))) || [];
}

async function inlineRows(item: Item, rows: Example[]): Promise<Example[]> {
  const kept: Example[] = [];
  for (const [index, row] of rows.entries()) {
    const cells = Object.entries(row).filter(([name]) => !isMetadata(name));
    await item.attempt(item.lineOfItem("examples", index), () => {
      checkNames(Object.keys(row), (message) =>
        refuse(`${message} Within braces, a value with a comma needs quotation marks.`),
      );
      kept.push(Object.fromEntries(cells.map(([name, text]) => [name, trimValue(text)])));
    });
  }
  return kept;
}
