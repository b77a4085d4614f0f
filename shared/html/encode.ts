import { decodeBuffer } from "encoding-sniffer";
import { decodeHTML } from "entities/decode";
import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import { PageError } from "../errors.ts";
import { once } from "../lists.ts";
import type { RawPage } from "../model/reader.ts";
import { Moment, momentOf } from "./moment.ts";
import { ATTRIBUTE_STEP, type Markup, type Page, type PageNode } from "./page.ts";
import { Script } from "./scripts.ts";
import { TreeBuilder } from "./tree-builder.ts";

export const MAX_PAGE_BYTES = 50_000_000;

const UNTIDY_SPACE = /\s\s|[^\S ]/;

/** The paper's first stage: turns markup into elements and visible text. */
export function encode(html: string, url?: string): Page {
  refuseOversized(html.length);
  const attributeOffsets = new Int32Array(ATTRIBUTE_STEP * (256 + (html.length >> 7)));
  const source: Markup = { html, attributeOffsets, commentOffsets: [], signs: new Set(), isReadWhole: false };
  const encoder = new Encoder(source);
  const tokenizer = new Tokenizer({ decodeEntities: false }, encoder);
  tokenizer.write(html);
  tokenizer.end();
  const { root, nodes, texts, text, ended } = encoder.tree;
  const { baseHref, linkedData, scripts, styles } = encoder;
  const base = baseHref && URL.canParse(baseHref, url) ? new URL(baseHref, url).href : url;
  return new EncodedPage(url, base, root, nodes, texts, text, linkedData, scripts, styles, ended, source);
}

class EncodedPage implements Page {
  currency: string | undefined;
  moment = new Moment();

  constructor(
    readonly url: string | undefined,
    readonly base: string | undefined,
    readonly root: PageNode,
    readonly nodes: PageNode[],
    readonly texts: PageNode[],
    readonly text: string,
    readonly linkedData: string[],
    readonly scripts: Script[],
    readonly styles: string[],
    readonly ended: boolean,
    readonly source: Markup,
  ) {}

  get html(): string {
    this.source.isReadWhole = true;
    return this.source.html;
  }
}

function refuseOversized(bytes: number): void {
  if (bytes > MAX_PAGE_BYTES) {
    throw new PageError(`The page is over ${MAX_PAGE_BYTES / 1e6} MB, which is the limit of size.`);
  }
}

class Encoder implements TokenizerCallbacks {
  readonly tree: TreeBuilder;
  readonly linkedData: string[] = [];
  readonly scripts: Script[] = [];
  readonly styles: string[] = [];
  baseHref: string | undefined;

  private tagStart = 0;
  private tagEnd = 0;
  private offsetCount = 0;
  private attributesFrom = 0;
  private readonly svg;
  private readonly pre;
  private readonly template;
  private readonly shadowRoot;

  constructor(private readonly source: Markup) {
    this.tree = new TreeBuilder(source);
    this.svg = this.tree.tag("svg");
    this.pre = this.tree.tag("pre");
    this.template = this.tree.tag("template");
    this.shadowRoot = this.tree.tag("shadow-root");
  }

  onopentagname(start: number, end: number): void {
    this.tagStart = start;
    this.tagEnd = end;
    this.attributesFrom = this.offsetCount;
  }

  onattribname(start: number, end: number): void {
    const { source } = this;
    if (this.offsetCount === source.attributeOffsets.length) {
      const full = source.attributeOffsets;
      source.attributeOffsets = new Int32Array(2 * full.length);
      source.attributeOffsets.set(full);
    }
    source.attributeOffsets[this.offsetCount] = start;
    source.attributeOffsets[this.offsetCount + 1] = end;
    this.offsetCount += ATTRIBUTE_STEP;
  }

  onattribdata(start: number, end: number): void {
    const offsets = this.source.attributeOffsets;
    offsets[this.offsetCount - ATTRIBUTE_STEP + 2] = start;
    offsets[this.offsetCount - ATTRIBUTE_STEP + 3] = end;
  }

  oncomment(start: number, end: number, closing: number): void {
    if (closing === "--".length) this.source.commentOffsets.push(start, end - closing);
  }

  onopentagend(): void {
    this.openElement(false);
  }

  onselfclosingtag(): void {
    this.openElement(true);
  }

  onclosetag(start: number, end: number): void {
    const tag = this.tree.tagAt(start, end);
    if (this.template.openCount === 0) this.tree.close(tag === this.template ? this.shadowRoot : tag);
    else if (tag === this.template) this.tree.close(tag);
  }

  ontext(start: number, end: number): void {
    const { html } = this.source;
    if (this.tree.isHiding) {
      const { current } = this.tree;
      const isLinkedData = current.tag === "script" && current.attribute("type")?.includes("ld+json");
      if (isLinkedData) this.linkedData.push(html.slice(start, end));
      else if (current.tag === "script") this.scripts.push(new Script(current, this.source, start, end));
      else if (current.tag === "style" && current.parent?.tag !== "noscript") this.styles.push(html.slice(start, end));
    } else if (this.pre.openCount > 0) this.addLines(html.slice(start, end));
    else {
      let from = start;
      while (from < end && html.charCodeAt(from) <= 32) from++;
      if (from > start) this.tree.addSpace();
      if (from < end) this.addText(html.slice(from, end));
    }
  }

  onend(): void {
    this.tree.finish();
  }

  isInForeignContext(): boolean {
    return this.svg.openCount > 0;
  }

  onattribentity(): void {}
  onattribend(): void {}
  oncdata(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
  ontextentity(): void {}

  private openElement(hasSlash: boolean): void {
    const written = this.tree.tagAt(this.tagStart, this.tagEnd);
    const tag = written === this.template && this.opensShadowRoot() ? this.shadowRoot : written;
    // A template's content is no part of the page until a script puts it there.
    if (this.template.openCount > 0 && tag !== this.template) return;
    const node = this.tree.open(tag, hasSlash && (tag === this.svg || this.svg.openCount > 0));
    if (!node) return;
    node.attributesFrom = this.attributesFrom;
    node.attributesTo = this.offsetCount;
    if (tag.name === "base") this.baseHref ??= node.attribute("href");
  }

  /** A browser shows such a template at once. */
  private opensShadowRoot(): boolean {
    const { html, attributeOffsets: offsets } = this.source;
    for (let at = this.attributesFrom; at < this.offsetCount && !this.template.openCount; at += ATTRIBUTE_STEP)
      if (/^shadowroot(mode)?$/i.test(html.slice(offsets[at], offsets[at + 1]))) return true;
    return false;
  }

  private addLines(text: string): void {
    for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
      if (index > 0) this.tree.open(this.tree.tag("br"), false);
      if (line) this.addText(line);
    }
  }

  private addText(raw: string): void {
    const decoded = raw.includes("&") ? decodeHTML(raw) : raw;
    const spaced = UNTIDY_SPACE.test(decoded) ? decoded.replace(/\s+/g, " ") : decoded;
    const text = spaced.trim();
    if (spaced.startsWith(" ")) this.tree.addSpace();
    if (text) this.tree.addText(text);
    if (spaced.endsWith(" ")) this.tree.addSpace();
  }
}

const givenTexts = new WeakMap<RawPage, string>();

/** A page that is text already. It is turned into bytes only for whoever asks for those. */
export function rawOfText(text: string, about: Omit<RawPage, "bytes" | "charset">): RawPage {
  let bytes: Uint8Array | undefined;
  const raw = {
    ...about,
    charset: "utf-8",
    get bytes(): Uint8Array {
      bytes ??= Buffer.from(text);
      return bytes;
    },
  };
  givenTexts.set(raw, text.replace(/^\ufeff/, ""));
  return raw;
}

export const markupOf = (raw: RawPage): string => startOf(raw, Infinity);

/** The text of a response's first bytes. */
export function startOf(raw: RawPage, mostBytes: number): string {
  const given = givenTexts.get(raw);
  if (given !== undefined) return given.slice(0, mostBytes);
  const { bytes, charset } = raw;
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, Math.min(bytes.length, mostBytes));
  // A `meta` may stand late, but the search for it takes longer than the decoding, and a header's word outranks it.
  const maxBytes = charset ? 2048 : 65_536;
  return decodeBuffer(buffer, { transportLayerEncodingLabel: charset, defaultEncoding: "utf-8", maxBytes });
}

/** The tree is kept for as long as `raw` is, so that whoever is handed the same page does not parse it again. */
export const pageOf: (raw: RawPage) => Page = once((raw) => {
  if (!givenTexts.has(raw)) refuseOversized(raw.bytes.length);
  return Object.assign(encode(markupOf(raw), raw.url), { currency: raw.currency, moment: momentOf(raw) });
});
