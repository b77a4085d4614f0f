import { hintsOf } from "../../html/head.ts";
import { namesOf } from "../../html/marks.ts";
import { lineage, type Page, type PageNode, shownText, TEXT } from "../../html/page.ts";
import { headingOf } from "../../html/regions/heading.ts";
import { groupedBy } from "../../lists.ts";
import { wordsIn } from "../../rows/prose/words.ts";
import { says } from "../../values/words/lexicon.ts";
import {
  NAMED_COMMENTS,
  NAMED_CONSENT,
  NAMED_CONTROLS,
  NAMED_FRAME,
  NAMED_OVERLAY,
  NAMED_RELATED,
  NAMED_ROTATING,
  NAMED_TEASER,
  wordsOfName,
} from "../../values/words/names.ts";
import { mentions, wordsFor } from "../../values/words/prose.ts";
import { blocksOf, inherited, isLinks, proseIn, shownRuns, sumWithin } from "./blocks.ts";

/** Why a part of a page is not its text. */
export type Apart = "frame" | "teaser" | "comment";

const CONTROL = /^(nav|select|dialog|navigation|search|menu|menubar|toolbar|alertdialog)$/;
const EDGE = /^(header|footer|aside|banner|contentinfo|complementary)$/;
const CONTENT = /^(main|article)$/;
const CLICKED = /^(a|button|input|iframe|li)$/;
const HEADING = /^h[1-6]$/;

// Lengths are in characters.
const LONGEST_BOX = 1500;
const LONGEST_TIP = 400;
const LONGEST_LEAD = 40;
const SHORTEST_ARTICLE = 300;
/** A line that is a link counts for this many, since a summary may follow it. */
const HEADLINE = 40;
const FEWEST_LISTED = 6;
const FEWEST_STATED = 5;
/** The share of a part's text that is in links, by what else says that it leads away. */
const LINKED = { name: 0.1, place: 0.3, menu: 0.5 };

const isA = (node: PageNode, kinds: RegExp): boolean =>
  kinds.test(node.tag) || kinds.test(node.attribute("role") ?? "");

const lengthOf = ({ start, end }: PageNode): number => end - start;

/** Elements of one kind share a tag and a first class. */
export const kindOf = (node: PageNode): string => `${node.tag}.${node.attribute("class")?.split(" ", 1)[0] ?? ""}`;

/** Tells the parts of a page that are not its text by their tags, roles, names and links. */
class Parts {
  private readonly prose: ReturnType<typeof sumWithin>;
  private readonly linked;
  private readonly leading;
  private readonly inContent;
  private readonly isList: boolean;
  private readonly heading;
  /** The element around the heading that calls itself an article, if it has an article's worth of text. */
  private readonly article;
  private readonly inSentence = new Set<PageNode>();
  private readonly proseByKind = new Map<string, number>();
  private thread: boolean | undefined;

  constructor(private readonly page: Page) {
    const blocks = blocksOf(page, shownRuns(page));
    this.prose = sumWithin(page, blocks, proseIn);
    this.linked = sumWithin(page, blocks, ({ linked }) => linked);
    this.leading = sumWithin(page, blocks, (block) =>
      isLinks(block) ? Math.max(HEADLINE, block.linked) : block.linked,
    );
    this.inContent = inherited(page, (node) => isA(node, CONTENT) || undefined);
    this.heading = headingOf(page)?.node;
    this.article = lineage(this.heading ?? page.root).find(
      (node) => node.tag === "article" && this.prose(node) >= SHORTEST_ARTICLE,
    );
    for (const { runs } of blocks.filter(proseIn)) this.noteSentence(runs);
    for (const node of page.nodes) {
      if (!this.prose(node) || !node.attribute("class") || this.holdsHeading(node)) continue;
      this.proseByKind.set(kindOf(node), (this.proseByKind.get(kindOf(node)) ?? 0) + this.prose(node));
    }
    this.isList = this.listsTeasers();
  }

  /** Whether teasers are what the page is there to list: it has many of a kind, and no article before them. */
  private listsTeasers(): boolean {
    const from = this.heading?.order ?? 0;
    const named = this.page.nodes.slice(from).filter((node) => lengthOf(node) && NAMED_TEASER.test(namesOf(node)));
    return [...groupedBy(named, kindOf).values()].some(
      (alike) => alike.length >= FEWEST_LISTED && !this.followsArticle(alike[0] as PageNode),
    );
  }

  private followsArticle({ order }: PageNode): boolean {
    const from = this.heading?.order ?? 0;
    return order > from && this.prose({ order: from, lastOrder: order - 1 }) >= SHORTEST_ARTICLE;
  }

  /** Taking a word out of a sentence would change what it says. */
  private noteSentence(runs: PageNode[]): void {
    const isPart = (node: PageNode): boolean =>
      !node.contains(runs[0] as PageNode) || !node.contains(runs.at(-1) as PageNode);
    for (const run of runs)
      for (let at: PageNode | null = run; at && isPart(at) && !this.inSentence.has(at); at = at.parent)
        this.inSentence.add(at);
  }

  whyApart(node: PageNode): Apart | undefined {
    if (node.tag === TEXT || !lengthOf(node) || !node.parent || /^(html|body|main)$/.test(node.tag)) return undefined;
    const holdsHeading = this.holdsHeading(node);
    if (isA(node, CONTROL)) return holdsHeading && this.holdsMost(node) ? undefined : "frame";
    if (holdsHeading || this.inSentence.has(node)) return undefined;
    const names = this.namesOf(node);
    if (this.isConsent(node, names)) return "frame";
    if (this.isComments(node, names)) return "comment";
    const isEdge = isA(node, EDGE) && !this.inContent[node.order] && node.parent.tag !== "section";
    if (isEdge || this.leadsElsewhere(node, names))
      return this.holdsMost(node) && lengthOf(node) > LONGEST_BOX ? undefined : isEdge ? "frame" : "teaser";
    if (this.holdsMost(node)) return undefined;
    if (NAMED_TEASER.test(names) && this.hasHeadlines(node) && !this.isList) return "teaser";
    return this.isNamedFrame(node, names) && !this.isKindOfMost(node) ? "frame" : undefined;
  }

  /** A policy's section on advertising is named for its subject, and is no advert. */
  private namesOf(node: PageNode): string {
    const names = namesOf(node);
    const id = wordsOfName(node.attribute("id") ?? "").trim();
    if (!id) return names;
    const first = HEADING.test(node.tag) ? node : node.children.find(lengthOf);
    const isSection = !!first && HEADING.test(first.tag) && this.linkShare(node) <= LINKED.place;
    const title = isSection ? shownText(this.page, first).toLowerCase() : "";
    const isAnchor = id.split(" ").some((word) => word.length > 2 && title.includes(word));
    return isAnchor && !NAMED_COMMENTS.test(id) ? names.replace(id, "") : names;
  }

  private holdsHeading(node: PageNode): boolean {
    return !!this.heading && node.contains(this.heading);
  }

  /** What holds most of a page's prose is its content, whatever it is called. */
  private holdsMost(node: PageNode): boolean {
    return 2 * this.prose(node) > this.prose(this.page.root);
  }

  /** So are the things of which a page is a list. */
  private isKindOfMost(node: PageNode): boolean {
    return 2 * (this.proseByKind.get(kindOf(node)) ?? 0) > this.prose(this.page.root);
  }

  private linkShare(node: PageNode): number {
    return this.linked(node) / lengthOf(node);
  }

  private hasHeadlines(node: PageNode): boolean {
    return this.leading(node) > LINKED.name * lengthOf(node);
  }

  private hasButton({ children }: PageNode): boolean {
    return children.some((one) => [one, ...one.children].some(({ tag }) => /^(button|input)$/.test(tag)));
  }

  /** Words with nothing to click, as in a box named `share-price`. */
  private isStatement(node: PageNode): boolean {
    if (lengthOf(node) > LONGEST_BOX || wordsIn(shownText(this.page, node)).length < FEWEST_STATED) return false;
    return !this.page.nodes.slice(node.order, node.lastOrder + 1).some(({ tag }) => CLICKED.test(tag));
  }

  private isNamedFrame(node: PageNode, names: string): boolean {
    if (NAMED_OVERLAY.test(names)) return true;
    if (NAMED_CONTROLS.test(names)) return this.hasButton(node) || !(this.prose(node) || this.isStatement(node));
    if (!NAMED_FRAME.test(names) && !isA(node, EDGE)) return false;
    // A card has a header too, and a restaurant a menu.
    const isSure = !this.inContent[node.order] && /\b(footer|masthead|sidebar|navbar|rail)\b/.test(names);
    return (isSure && !/\b(card|panel|table)\b/.test(names)) || this.linkShare(node) > LINKED.menu;
  }

  /** A short box that speaks of cookies, and is named for that or has a button. */
  private isConsent(node: PageNode, names: string): boolean {
    if (lengthOf(node) > LONGEST_BOX) return false;
    const signs = [NAMED_CONSENT.test(names), !this.inContent[node.order], this.hasButton(node)].filter(Boolean);
    return signs.length > 1 && mentions(shownText(this.page, node), "consent");
  }

  /** Comments follow an article. In a thread, or with little before them, they are what there is to read. */
  private isComments(node: PageNode, names: string): boolean {
    if (!NAMED_COMMENTS.test(names) || !/^(div|section|aside|ol|ul|form)$/.test(node.tag)) return false;
    return !!this.heading && this.followsArticle(node) && !this.isThread();
  }

  /** The first prose after the heading is a comment itself. */
  private isThread(): boolean {
    const from = this.heading?.lastOrder ?? 0;
    const isOpening = (run: PageNode): boolean => run.order > from && this.prose(run) > 0;
    const isComment = (node: PageNode): boolean => node.order > from && /\bcomments?\b/.test(namesOf(node));
    this.thread ??= lineage(this.page.texts.find(isOpening) ?? this.page.root).some(isComment);
    return this.thread;
  }

  /** It says that it offers other reading, or stands beside the text and is full of links. */
  private leadsElsewhere(node: PageNode, names: string): boolean {
    const first = node.children.find(lengthOf);
    const isBox = lengthOf(node) <= LONGEST_TIP && !!first && HEADING.test(first.tag);
    if (NAMED_ROTATING.test(names) || (isBox && mentions(shownText(this.page, first), "rotating"))) return true;
    if (!this.hasHeadlines(node)) return false;
    if (NAMED_RELATED.test(names)) return true;
    const before = node.parent?.children[node.index - 1];
    const isList = this.linkShare(node) > LINKED.place || node.tag !== "p";
    if (this.isLead(first) || (isList && HEADING.test(before?.tag ?? "") && this.isLead(before))) return true;
    const { article } = this;
    const isAfterArticle = !!article && node.order > article.lastOrder && !!this.inContent[node.order];
    return node.tag === "aside"
      ? this.linkShare(node) > LINKED.place
      : isAfterArticle && this.leading(node) > LINKED.place * lengthOf(node);
  }

  /** Words such as "Read also", which are no link themselves. */
  private isLead(node: PageNode | undefined): boolean {
    if (!node || lengthOf(node) > LONGEST_LEAD || node.tag === "a" || node.children[0]?.tag === "a") return false;
    const text = shownText(this.page, node);
    return text.search(wordsFor("teaser")) === 0 || says(text, "related", hintsOf(this.page).language);
  }
}

/** For each node, by its order, why it is not the page's text, if it is not. */
export function apartOn(page: Page): (Apart | undefined)[] {
  const parts = new Parts(page);
  return inherited(page, (node) => parts.whyApart(node));
}
