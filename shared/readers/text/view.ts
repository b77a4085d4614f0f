import { formatOf } from "../../data/format.ts";
import { endOf, type PageEnd } from "../../html/cut-short.ts";
import { markupOf, pageOf } from "../../html/encode.ts";
import { headOf, hintsOf } from "../../html/head.ts";
import { firstHeading, placeOnPage } from "../../html/outline.ts";
import { headingOf } from "../../html/regions/heading.ts";
import type { RawPage } from "../../model/reader.ts";
import { WHOLE_PAGE } from "../../model/reader.ts";
import { mainTextOf, type PageBlock } from "./main-text.ts";
import { isPlainText, ownLines, plainBlocks } from "./plain.ts";
import { type Ranks, ranksOf } from "./sections.ts";
import { selectedBlocksOn } from "./select.ts";
import { hasWords, maskInto, withoutTicking } from "./ticking.ts";
import type { Part } from "./wrapper.ts";

/** What the text reader sees of a response, whether that is a web page or plain text. */
export interface View {
  isPlain: boolean;
  blocks: Pick<PageBlock, "text" | "apart">[];
  /** What is watched: the main text, or what the selector matches. Undefined if it matches nothing. */
  texts: string[] | undefined;
  masked: string[];
  ranks: Ranks;
  heading: string;
  title: string;
  language: string | undefined;
  url: string | undefined;
  /** The address that the page gives as its own. */
  canonical: string | undefined;
  end: PageEnd;
  /** Names where on the page the text is. It changes with the site's design. */
  layout: string;
}

export const mainTexts = ({ blocks }: Pick<View, "blocks">): string[] =>
  blocks.flatMap(({ text, apart }) => (apart ? [] : text));

/** With `isWhole`, lines are neither joined nor masked. */
function plainView(raw: RawPage, isWhole: boolean): View {
  const whole = markupOf(raw);
  const masked: string[] = [];
  const mask = maskInto((words) => masked.push(words));
  // Data has no clocks but its own values.
  const isProse = isPlainText(raw);
  const lines = isProse && !isWhole ? plainBlocks(whole) : ownLines(whole, isWhole ? formatOf(raw) : "text");
  const texts =
    isProse && !isWhole ? lines.map((text) => withoutTicking(text, undefined, mask)).filter(hasWords) : lines;
  return {
    isPlain: true,
    blocks: texts.map((text) => ({ text })),
    texts,
    masked,
    ranks: new Map(),
    ...{ heading: "", title: "", language: undefined, url: raw.url, canonical: undefined },
    end: { ended: whole.endsWith("\n"), unclosed: 0 },
    layout: "plain",
  };
}

export function viewOf(raw: RawPage, { select, exclude }: Part = {}): View {
  const isPlain = formatOf(raw) !== "html" || isPlainText(raw);
  if (isPlain && (!select || select === WHOLE_PAGE)) return plainView(raw, !!select);
  const page = pageOf(raw);
  const { blocks, root, masked } = mainTextOf(page);
  const heading = headingOf(page);
  const { title, canonical } = headOf(page);
  return {
    isPlain,
    blocks,
    texts: select ? selectedBlocksOn(page, select, exclude)?.map(({ text }) => text) : mainTexts({ blocks }),
    masked: select ? [] : masked,
    ranks: ranksOf(blocks),
    heading: heading?.text ?? firstHeading(page),
    title,
    language: hintsOf(page).language,
    url: raw.url,
    canonical,
    end: endOf(page),
    layout: select ? "selected" : `${placeOnPage(root)} ${heading ? placeOnPage(heading.node) : ""}`,
  };
}
