import { InputError, OptionError, PageError } from "../../errors.ts";
import {
  type Correction,
  type RawPage,
  type Reader,
  saysNothing,
  type Taught,
  type Teaching,
} from "../../model/reader.ts";
import { reason } from "../../reasons.ts";
import { quoted } from "../../text.ts";
import type { TextMemory } from "./memory.ts";
import { isProse } from "./prose.ts";
import { readText, rowsOf } from "./read.ts";
import { butNot, scopeOf } from "./scope.ts";
import { viewOf } from "./view.ts";
import { type TextWrapper, textWrapper } from "./wrapper.ts";

/** Reads the blocks of a page's main text, or of what a selector matches. */
export const textReader: Reader<TextWrapper, TextMemory> = {
  suits: (pages, teaching) =>
    teaching.kind === "text" ||
    (teaching.select ?? teaching.exclude) !== undefined ||
    (saysNothing(teaching) && pages.filter(isProse).length * 2 > pages.length),
  learn,
  keyFor: () => ["text"],
  read: readText,
  nextPage: () => undefined,
  covers: () => true,
  teach,
  repair: () => ({ tried: "nothing, because only its owner can say which selector is meant" }),
  extract: (wrapper, page) => ({ rows: rowsOf(viewOf(page, wrapper).texts), leftOut: 0, doubts: [] }),
  preview(wrapper, pages) {
    const views = pages.map((page) => viewOf(page, wrapper));
    return {
      rows: views.flatMap(({ texts }) => rowsOf(texts)),
      leftOut: [],
      scope: views[0] && scopeOf(views[0], wrapper),
    };
  },
  describe: ({ select, exclude }) =>
    select
      ? `The text of what ${quoted(select, 200)} matches${butNot(exclude)}, with nothing masked.`
      : "The page's main text, without its frame, teasers, comments, clocks and view counts.",
};

function learn(pages: RawPage[], teaching: Teaching): TextWrapper {
  const { kind = "text", select, exclude, ...rest } = teaching;
  if (kind !== "text") throw new OptionError("select", `is for a page's text, not for a ${kind}.`);
  if (!saysNothing(rest)) throw new InputError('Text is read without examples or columns: its one field is "text".');
  if (select?.trim() === "") throw new OptionError("select", 'takes a CSS selector, such as "#fees".');
  const wrapper = wrapperFor(select, exclude);
  return pages.length ? checked(wrapper, pages) : wrapper;
}

function wrapperFor(select: string | undefined, exclude: string | undefined): TextWrapper {
  if (exclude?.trim() && !select?.trim())
    throw new OptionError("exclude", `leaves out a part of what is selected. For the whole page, select "body".`, {
      do: "set",
      option: "select",
    });
  return textWrapper(select?.trim(), exclude?.trim());
}

/** Refuses a wrapper that would watch nothing. */
function checked(wrapper: TextWrapper, pages: RawPage[]): TextWrapper {
  const { select } = wrapper;
  const views = pages.map((page) => viewOf(page, wrapper));
  if (views.some(({ texts }) => texts?.length)) return wrapper;
  const remedy = { do: "render" } as const;
  if (!select) throw new PageError("The page has no text outside its frame.", { remedy });
  if (views.every(({ isPlain }) => isPlain))
    throw new OptionError("select", "needs a web page, and this is plain text.");
  const fault = views.some(({ texts }) => texts) ? "shows no text. Select the element around it" : "is not on the page";
  throw new InputError(`What the selector ${quoted(select)} names ${fault}.`, { remedy });
}

function teach(page: RawPage, correction: Correction, { wrapper }: { wrapper: TextWrapper }): Taught<TextWrapper> {
  const { select = wrapper.select, exclude = select ? wrapper.exclude : undefined, accept, empty } = correction;
  if ((correction.select ?? correction.exclude) !== undefined)
    return { wrapper: checked(wrapperFor(select, exclude), [page]) };
  if (accept || empty) return { accepted: reason("accepted", "The page was accepted as it is read.") };
  throw new InputError("A text watch takes no example rows. Give it a selector of what to read.");
}
