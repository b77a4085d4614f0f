import { type Handler, Parser } from "htmlparser2";
import { PageError } from "../../errors.ts";
import { LONGEST_ADDRESS } from "./addresses.ts";

/** One line of a sitemap or a feed, as it is written. */
export interface SitemapEntry {
  address: string;
  time: string;
  isSitemap: boolean;
}

const ROOTS = ["urlset", "sitemapindex", "rss", "feed", "rdf"];
export const ROOT_TAG = new RegExp(`<(?:[\\w.-]{1,40}:)?(?:${ROOTS.join("|")})[\\s/>]`, "i");

/** The children that may hold an entry's address and its time, the best first. "" is the entry's own text. */
const FIELDS_BY_ENTRY = new Map([
  ["url", { address: ["loc", ""], time: ["lastmod"] }],
  ["sitemap", { address: ["loc", ""], time: ["lastmod"] }],
  ["item", { address: ["link", "guid"], time: ["atom:updated", "pubdate", "dc:date"] }],
  ["entry", { address: ["link", "id"], time: ["updated", "modified", "published"] }],
]);
/** These often hold a name that is no address. */
const IDENTIFIERS = ["guid", "id", ""];
const MAX_DEPTH = 100;

interface OpenEntry {
  kind: string;
  /** A child with another prefix, such as `image:loc`, belongs to an extension. */
  prefix: string;
  depth: number;
  /** The child that is open. */
  field: string | undefined;
  texts: Map<string, string>;
}

/** Gives the entries of each piece of text as it comes. Throws a `PageError`, whose message is a predicate. */
export async function* xmlEntries(pieces: AsyncIterable<string>): AsyncGenerator<SitemapEntry[]> {
  const reader = new EntryReader();
  const parser = new Parser(reader, { xmlMode: true, lowerCaseTags: true });
  // The parser is never ended, since it would then close a cut file's elements as if they were whole.
  for await (const piece of pieces) {
    parser.write(piece);
    yield reader.entries.splice(0);
  }
  if (!reader.isWhole) throw new PageError("is cut short");
}

class EntryReader implements Partial<Handler> {
  readonly entries: SitemapEntry[] = [];
  isWhole = false;
  #depth = 0;
  #root: { name: string; depth: number } | undefined;
  #entry: OpenEntry | undefined;

  onopentag(name: string, attributes: Record<string, string>): void {
    if (++this.#depth > MAX_DEPTH) throw new PageError(`nests more than ${MAX_DEPTH} elements deep`);
    const depth = this.#depth;
    if (this.#entry) {
      // Some generators put several addresses into one entry.
      if (depth === this.#entry.depth + 1 && name === `${this.#entry.prefix}loc` && this.#entry.texts.get("loc")) {
        this.entries.push(entryOf(this.#entry, this.#root?.name === "sitemapindex"));
        this.#entry.texts.delete("loc");
      }
      if (depth === this.#entry.depth + 1) openField(this.#entry, name, attributes);
      return;
    }
    const prefix = name.slice(0, name.indexOf(":") + 1);
    const kind = name.slice(prefix.length);
    if (!this.#root && ROOTS.includes(kind)) [this.#root, this.isWhole] = [{ name: kind, depth }, false];
    else if (this.#root && isEntryOf(this.#root.name, kind))
      this.#entry = { kind, prefix, depth, field: undefined, texts: new Map() };
  }

  ontext(text: string): void {
    const entry = this.#entry;
    const field = entry?.depth === this.#depth ? "" : entry?.field;
    if (!entry || field === undefined) return;
    const before = entry.texts.get(field);
    if (!before) entry.texts.set(field, text.trimStart());
    else if (before.length <= LONGEST_ADDRESS) entry.texts.set(field, before + text);
  }

  onclosetag(): void {
    const depth = this.#depth--;
    if (this.#entry?.depth === depth) {
      this.entries.push(entryOf(this.#entry, this.#root?.name === "sitemapindex"));
      this.#entry = undefined;
    } else if (this.#root?.depth === depth) [this.#root, this.isWhole] = [undefined, true];
  }
}

/** A feed's `url` is its logo's. */
function isEntryOf(root: string, kind: string): boolean {
  const isFeed = root !== "urlset" && root !== "sitemapindex";
  return isFeed ? kind === "item" || kind === "entry" : kind === "url" || kind === "sitemap";
}

function openField(entry: OpenEntry, name: string, { href, rel = "alternate" }: Record<string, string>): void {
  const field = name.startsWith(entry.prefix) ? name.slice(entry.prefix.length) : name;
  const isFirst = !entry.texts.get(field);
  entry.field = isFirst && href === undefined ? field : undefined;
  if (isFirst && href !== undefined && rel === "alternate") entry.texts.set(field, href);
}

function entryOf({ kind, texts }: OpenEntry, isInIndex: boolean): SitemapEntry {
  const first = (fields: string[] = []): string => {
    for (const field of fields) {
      const text = texts.get(field)?.trim();
      if (text && (!IDENTIFIERS.includes(field) || /^https?:\/\//i.test(text))) return text;
    }
    return "";
  };
  const fields = FIELDS_BY_ENTRY.get(kind);
  return { address: first(fields?.address), time: first(fields?.time), isSitemap: isInIndex || kind === "sitemap" };
}
