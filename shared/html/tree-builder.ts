import { PageError } from "../errors.ts";
import { isMeasure } from "../values/units.ts";
import { type Markup, PageNode, TEXT } from "./page.ts";

const MAX_NESTING = 1000;
/** A list of 50,000 cards has 1.3 million, and each takes about 250 bytes by the time that it has been read. */
const MAX_NODES = 2_000_000;

interface Tag extends TagRule {
  openCount: number;
  /** The tags of `ends`, looked up. */
  ended: Tag[] | undefined;
}

interface OpenElement {
  node: PageNode;
  tag: Tag;
  /** Its end tag came inside a block, so it ends when that block does. */
  overdue: boolean;
}

/** It is no amount's cents, whatever stands before it. */
const OWN_FIGURE = /^\d+(?: ?%| \p{L}{5}|[x×] )/u;

const isDigit = (code: number): boolean => code >= 48 && code <= 57;

/** Builds the tree and the visible text from tags and text, ending elements where a browser would. */
export class TreeBuilder {
  readonly root: PageNode;
  readonly nodes: PageNode[];
  readonly texts: PageNode[] = [];
  text = "";
  ended = false;

  private readonly tags = new Map<string, Tag>();
  private readonly tagsByCode = new Map<number, Tag>();
  private readonly stack: OpenElement[] = [];
  /** Open elements from this depth on have had no text yet. */
  private firstTextless = 0;
  private hiding = 0;
  private gap = "";
  private endsInDigit = false;

  constructor(private readonly source: Markup) {
    this.root = new PageNode("#document", null, source);
    this.nodes = [this.root];
  }

  get current(): PageNode {
    return this.stack[this.stack.length - 1]?.node ?? this.root;
  }

  get isHiding(): boolean {
    return this.hiding > 0;
  }

  tag(name: string): Tag {
    let tag = this.tags.get(name);
    if (!tag) {
      const lower = name.toLowerCase();
      tag = lower === name ? { ...ruleFor(name), openCount: 0, ended: undefined } : this.tag(lower);
      this.tags.set(name, tag);
    }
    return tag;
  }

  /** The tag named in the markup. A short name is looked up by its letters as one number, which needs no string made. */
  tagAt(start: number, end: number): Tag {
    const { html } = this.source;
    let code = end - start <= 6 ? 0 : -1;
    for (let at = start; at < end && code >= 0; at++) {
      const letter = (html.charCodeAt(at) | 0x20) - 96;
      code = letter >= 1 && letter <= 26 ? code * 27 + letter : -1;
    }
    let tag = this.tagsByCode.get(code);
    if (!tag) {
      tag = this.tag(html.slice(start, end));
      if (code >= 0) this.tagsByCode.set(code, tag);
    }
    return tag;
  }

  open(tag: Tag, selfClosing: boolean): PageNode | undefined {
    const { name } = tag;
    if ((name === "html" || name === "body") && tag.openCount > 0) return undefined;
    if (tag.ends) this.endImplied(tag, tag.ends);
    if (name === "tr" && this.current.tag === "table") this.open(this.tag("tbody"), false);
    if ((name === "td" || name === "th") && this.current.tag !== "tr" && /^(table|tbody|thead)$/.test(this.current.tag))
      this.open(this.tag("tr"), false);
    const strayForm = name === "form" && /^(table|tbody|tr)$/.test(this.current.tag);
    const node = this.add(name);
    if (tag.isBlock && !this.hiding) this.gap = "\n";
    if (!tag.isVoid && !selfClosing && !strayForm) this.push(node, tag);
    return node;
  }

  close(tag: Tag): void {
    if (tag.name === "body" || tag.name === "html") {
      this.ended = true;
      return;
    }
    const isHeading = this.stack[this.stack.length - 1]?.tag !== tag && HEADINGS.has(tag.name);
    if (tag.openCount === 0 && !isHeading) return;
    let crossesBlock = false;
    for (let at = this.stack.length - 1; at >= 0; at--) {
      const open = this.stack[at] as OpenElement;
      if (!open.overdue && (open.tag === tag || (isHeading && HEADINGS.has(open.tag.name)))) {
        if (crossesBlock && !tag.hidesText && (!tag.isBlock || tag.name === "form")) open.overdue = true;
        else this.popTo(at);
        return;
      }
      if (tag.endTagScope.has(open.tag.name)) return;
      crossesBlock ||= open.tag.isBlock;
    }
  }

  addSpace(): void {
    this.gap ||= " ";
  }

  /** Takes text that is trimmed, and has its inner white space collapsed. */
  addText(text: string): void {
    const last = this.current.children[this.current.children.length - 1];
    const continues = last?.tag === TEXT;
    if (!this.gap && !continues && this.endsInDigit && isDigit(text.charCodeAt(0)))
      this.gap = OWN_FIGURE.test(text) || isMeasure(text, text.search(/\D/)) ? " " : "\t";
    if (this.text) this.text += this.gap;
    this.gap = "";
    for (; this.firstTextless < this.stack.length; this.firstTextless++) {
      (this.stack[this.firstTextless] as OpenElement).node.start = this.text.length;
    }
    const node = continues ? last : this.add(TEXT);
    if (!continues) this.texts.push(node);
    this.text += text;
    node.end = this.text.length;
    this.endsInDigit = isDigit(text.charCodeAt(text.length - 1));
  }

  finish(): void {
    for (const { node } of this.stack) node.leftOpen = !this.ended;
    this.popTo(0);
    this.root.end = this.text.length;
    this.root.lastOrder = this.nodes.length - 1;
  }

  private add(tag: string): PageNode {
    if (this.nodes.length >= MAX_NODES)
      throw new PageError(
        `The page has over ${MAX_NODES / 1e6} million elements and texts, which is the limit of their number.`,
      );
    const parent = this.current;
    const node = new PageNode(tag, parent, this.source);
    node.order = node.lastOrder = this.nodes.length;
    node.start = node.end = this.text.length;
    parent.append(node);
    this.nodes.push(node);
    return node;
  }

  private push(node: PageNode, tag: Tag): void {
    if (this.stack.length >= MAX_NESTING) {
      throw new PageError(`The page nests elements more than ${MAX_NESTING} deep, which is the limit of nesting.`);
    }
    this.stack.push({ node, tag, overdue: false });
    tag.openCount++;
    if (tag.hidesText) this.hiding++;
  }

  private endImplied(tag: Tag, { tags, within }: NonNullable<Tag["ends"]>): void {
    tag.ended ??= [...tags].map((name) => this.tag(name));
    const anyOpen = tag.ended.some(({ openCount }) => openCount > 0);
    for (let at = this.stack.length - 1; anyOpen && at >= 0; at--) {
      const { name } = (this.stack[at] as OpenElement).tag;
      if (tags.has(name)) this.popTo(at);
      if (tags.has(name) || within.has(name)) return;
    }
  }

  private popTo(depth: number): void {
    while (this.stack.length > depth || this.stack[this.stack.length - 1]?.overdue) {
      const { node, tag } = this.stack.pop() as OpenElement;
      node.end = this.text.length;
      node.lastOrder = this.nodes.length - 1;
      tag.openCount--;
      if (tag.hidesText) this.hiding--;
      if (tag.isBlock && !this.hiding) this.gap = "\n";
    }
    this.firstTextless = Math.min(this.firstTextless, this.stack.length);
  }
}

/** What the HTML standard says of a tag, as far as it shapes the tree and the visible text. */
export interface TagRule {
  name: string;
  isVoid: boolean;
  /** Its borders part the text, and an inline end tag does not reach across it. */
  isBlock: boolean;
  hidesText: boolean;
  /** Open elements that this start tag ends, looking no further out than one of `within`. */
  ends?: { tags: Set<string>; within: Set<string> } | undefined;
  /** Open elements that this tag's end tag does not reach across. */
  endTagScope: Set<string>;
}

const tags = (names: string): Set<string> => new Set(names.split(" "));

const VOID = tags("area base br col embed hr img input link meta param source track wbr");
const ENDS_PARAGRAPH = tags(
  "address article aside blockquote center details dialog div dl fieldset figcaption figure footer form " +
    "h1 h2 h3 h4 h5 h6 header hgroup hr main menu nav ol p pre section summary table ul",
);
const OTHER_BLOCKS = tags(
  "body br button caption dd dt head html legend li optgroup option select tbody td textarea tfoot th thead title tr",
);
const HIDES_TEXT = tags("script style template noscript svg iframe noembed noframes textarea datalist");
const CELL_SCOPE = tags("table td th caption template");
const TABLE_SCOPE = tags("table template");
const TABLE_PARTS = tags("table caption tbody thead tfoot tr td th");

const PARAGRAPH = { tags: tags("p"), within: tags("table td th caption template button") };
const CELL = { tags: tags("td th"), within: tags("tr table template") };
const SECTION = { tags: tags("tbody thead tfoot caption colgroup"), within: TABLE_SCOPE };
const TERM = { tags: tags("dt dd"), within: tags("dl table td th template") };
const IMPLIED_ENDS = new Map([
  ["li", { tags: tags("li"), within: tags("ul ol menu table td th template section article nav") }],
  ["dt", TERM],
  ["dd", TERM],
  ["td", CELL],
  ["th", CELL],
  ["tr", { tags: tags("tr"), within: TABLE_SCOPE }],
  ["tbody", SECTION],
  ["thead", SECTION],
  ["tfoot", SECTION],
  ["option", { tags: tags("option"), within: tags("select datalist") }],
  ["a", { tags: tags("a"), within: new Set([...ENDS_PARAGRAPH, ...OTHER_BLOCKS]) }],
  ["body", { tags: tags("head"), within: tags("html") }],
]);

const HEADINGS = tags("h1 h2 h3 h4 h5 h6");

function ruleFor(name: string): TagRule {
  return {
    name,
    isVoid: VOID.has(name),
    isBlock: ENDS_PARAGRAPH.has(name) || OTHER_BLOCKS.has(name),
    hidesText: HIDES_TEXT.has(name),
    ends: IMPLIED_ENDS.get(name) ?? (ENDS_PARAGRAPH.has(name) ? PARAGRAPH : undefined),
    endTagScope: TABLE_PARTS.has(name) ? TABLE_SCOPE : name === "template" ? new Set() : CELL_SCOPE,
  };
}
