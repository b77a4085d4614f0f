import { InputError } from "../errors.ts";
import { readAddresses } from "../files/addresses.ts";
import { trimValue } from "../files/cells.ts";
import { cookiesByOrigin, parseCookiesTxt } from "../files/cookies-txt.ts";
import { checkNames, completeExamples, isMetadata } from "../files/fields.ts";
import { parseInlineExamples } from "../files/inline.ts";
import { readExamples } from "../files/read.ts";
import { checkedAddress } from "../model/address.ts";
import type { FiledWrapper } from "../model/filed-wrapper.ts";
import { saysNothing, type Teaching } from "../model/reader.ts";
import type { Settings } from "../model/settings.ts";
import { READERS } from "../readers/readers.ts";
import { shapeOf } from "../readers/traits.ts";
import { readerOfFile } from "../readers/wrapper-files.ts";
import type { Example } from "../values/value.ts";
import { WATCH } from "../watch-file/keys.ts";
import { type Reading, Section } from "../watch-file/section.ts";
import { readFiledWrapper } from "../watch-file/wrappers.ts";
import type { Tree } from "../watch-file/yaml.ts";
import { checkName, type NewWatch, validated } from "./new-watch.ts";
import type { CookiesFor } from "./visitor.ts";

/** A watch as its owner wants it to be, whether or not it exists. */
export interface FiledWatch extends NewWatch {
  /** It is the catalogue's watch of this shop. */
  shop?: string | undefined;
  paused: boolean;
  line: number;
}

type Item = Section<typeof WATCH>;

const refuse = (message: string): InputError => new InputError(message.replace(/^./, (first) => first.toUpperCase()));

/** `pagesOf` gives the pages that the catalogue's sheet has for a shop, or nothing if it could not be read. */
export async function readFiledWatch(
  reading: Reading,
  tree: Tree,
  pagesOf: (shop: string) => string[] | undefined,
): Promise<FiledWatch | undefined> {
  const item = new Section(reading, WATCH, tree);
  const { name, key, shop, paused = false, "learn-from": learnFrom, "follow-wrapper": followPath } = item.values;
  if (name) await item.attempt("name", () => checkName(name));
  item.require("watch", "name");
  const followWrapper = followPath ? await item.file("follow-wrapper", followPath, readFollowWrapper) : undefined;
  if (followPath && item.has("follow-example")) item.note("follow-example", 'It cannot go with "follow-wrapper".');
  const settings = item.settings({
    ...item.typed(),
    ...(followPath && { follow: true, followExample: followWrapper && specsOf(followWrapper) }),
  });
  const listed = shop ? await item.attempt("shop", () => pagesOf(shop)) : [];
  const urls = [...(listed ?? []), ...(await addressesIn(item))];
  const [teaching, cookies, filed] = [await teachingIn(item), await cookiesIn(item), await wrapperIn(item, settings)];
  if (!name || !listed || !item.isSound) return undefined;
  const watch = await item.attempt(item.line, () => {
    if (shop && !urls.length)
      throw new InputError(
        `The catalogue's sheet has no page of the shop "${shop}". If the shop has left the sheet, delete this entry: its watch is then paused, and keeps its history.`,
      );
    if (filed && !item.has("wrapper") && (learnFrom || !saysNothing(teaching)))
      throw new InputError("Offers are read without examples or columns.");
    return validated({ name, urls, teaching, key, settings, cookies, learnFrom, filed, followWrapper });
  });
  return watch && { ...watch, shop, paused, line: item.line };
}

async function teachingIn(item: Item): Promise<Teaching> {
  const { type: types, rename, drop, kind, select, exclude } = item.values;
  return {
    examples: await examplesIn(item),
    types,
    rename,
    drop,
    kind: kind === "offers" ? undefined : kind,
    select,
    exclude,
  };
}

/** Cookies are secret, and so are seldom beside the file. That is a mistake only once they are needed. */
async function cookiesIn({ reading, values: { cookies: path } }: Item): Promise<CookiesFor | undefined> {
  if (!path) return undefined;
  try {
    const cookies = parseCookiesTxt(Buffer.from(await reading.source.read(path)), path);
    return (urls) => cookiesByOrigin(cookies, urls, path);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return () => {
      throw new InputError(`${error.message} Save a browser's cookies there, or delete "cookies" to watch as a guest.`);
    };
  }
}

/** A watch of offers needs no wrapper, but is not to become another kind where a page has lost its offer. */
async function wrapperIn(item: Item, { sitemap }: Settings): Promise<FiledWrapper | undefined> {
  const { wrapper: path, shop, kind = shop && "offers" } = item.values;
  if (path) return item.file("wrapper", path, readFiledWrapper);
  if (kind !== "offers") return undefined;
  return sitemap ? undefined : { wrapper: { ...READERS.offers.learn([], {}), reader: "offers" } };
}

function readFollowWrapper(bytes: Buffer, path: string): FiledWrapper {
  const filed = readFiledWrapper(bytes, path);
  if (shapeOf({ reader: readerOfFile(filed.wrapper) }, filed.wrapper).kind === "detail") return filed;
  throw new InputError(`${path} is not a wrapper of a page that is about one row.`);
}

/** The examples of the wrapper name the fields, as those of the setting do. */
const specsOf = ({ wrapper }: FiledWrapper): string[] =>
  wrapper.examples.map((example) =>
    wrapper.fields.map(({ name }) => `${name}=${(example[name] ?? "").replaceAll(";", "\\;")}`).join(";"),
  );

async function addressesIn(item: Item): Promise<string[]> {
  const { url = [], urls = [] } = item.values;
  if (!item.has("urls") && !item.has("shop")) item.require("watch", "url");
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
