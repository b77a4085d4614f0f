// Which of a page's text a job watches, and what it looks for in that.

import { compile } from "css-select";
import { InputError } from "../../errors.ts";
import { checkPatterns, isExpression } from "../../model/text-pattern.ts";
import { quoted } from "../../text.ts";
import { attempt, type Draft } from "./draft.ts";
import { cssOfXpath } from "./xpath.ts";

/** What stands before `> tr`, where that is a selector without brackets, or with simple ones. */
const ABOVE_ROWS =
  /(?<=^|,\s*)((?:[^\s,()[\]]|\([^()]*\)|\[[^\]]*\])(?:[^,()[\]]|\([^()]*\)|\[[^\]]*\])*?)\s*>\s*(?=tr(?![\w-]))/g;
const LONGEST_SELECTOR = 2000;

/** Their parsers add no `tbody` to a table that lacks one, and ours does, as a browser's. */
const withTableBodies = (css: string): string =>
  css.replace(ABOVE_ROWS, (whole, above: string) =>
    /(?:^|[\s>])t(?:body|head|foot)[^\s>]*$/.test(above) ? whole : `:is(${above}, ${above} > tbody) > `,
  );

/** A selector of theirs, as it is written here. */
export function selectorOf(css: string): string {
  if (css.length > LONGEST_SELECTOR) throw new InputError(`It has over ${LONGEST_SELECTOR} characters.`);
  const own = withTableBodies(css.trim().replaceAll(":-soup-contains(", ":contains("));
  try {
    if (/(?:^|[>+~,])\s*$/.test(own)) throw new Error("It stops short.");
    compile(own);
    return own;
  } catch {
    throw new InputError(`${quoted(css)} is no CSS selector that can be used.`);
  }
}

/** An element stands for the text right in it. That takes in its children's text too, which `onWider` is told. */
export function selectorOfXpath(xpath: string, onWider?: (why: string) => void): string {
  const element = onWider ? xpath.trim().replace(/(?<!\/)\/text\(\)$/, "") : xpath.trim();
  const css = cssOfXpath(element);
  if (!css) throw new InputError(`The XPath ${quoted(xpath)} has no exact equivalent in CSS.`);
  if (element !== xpath.trim()) onWider?.(`For ${quoted(xpath)}, all the text within that element is watched.`);
  return selectorOf(css);
}

/** Adds to what a watch leaves out. `selector` throws if there is no saying it in CSS. */
export function carryExclusion(draft: Draft, key: string, selector: () => string): void {
  const css = attempt(selector, (why) => widen(draft, key, `${why} What it left out is watched too.`));
  if (css) draft.exclude = draft.exclude ? `${draft.exclude}, ${css}` : css;
}

export function widen(draft: Draft, key: string, why: string): void {
  draft.isWider = true;
  draft.note(key, why);
}

const IN_JAVASCRIPT: Record<string, string> = {
  "\\A": "^",
  "\\Z": "$",
  "(?P<": "(?<",
  "{,": "{0,",
  "[]": "[\\]",
  "[^]": "[^\\]",
};

/** One of Python's regular expressions, as a text to look for. */
export function patternOfPython(expression: string, givenFlags = ""): string {
  const [inline = "", ownFlags = ""] = /^\(\?([a-z]+)\)/.exec(expression) ?? [];
  // A block is one line, so `m` changes nothing.
  const flags = [...new Set(givenFlags + ownFlags)].join("").replace(/[mu]/g, "");
  const source = expression
    .slice(inline.length)
    .replace(/\(\?P=(\w+)\)|\\.|\(\?P<|\{,(?=\d+\})|\[\^?\]/gs, (part, group) =>
      group ? `\\k<${group}>` : (IN_JAVASCRIPT[part] ?? part),
    );
  if (flags.includes("s") || /\n|(?<!\\|\[\^[^\]]*)\\n/.test(source))
    throw new InputError(`${quoted(expression)} looks across lines, and here each block is searched by itself.`);
  if (/^\^(?: |\\[st])(?![*?])/.test(source))
    throw new InputError(`${quoted(expression)} looks for an indent, and blocks have none.`);
  const pattern = `/${source}/${flags}`;
  if (!isExpression(pattern)) throw new InputError(`${quoted(expression)} is empty, or has flags that are not known.`);
  checkPatterns([pattern]);
  return pattern;
}

/** The rules for a job that tells only of some kinds of change. None where it tells of all. */
export function rulesFor(kinds: { new: boolean; changed: boolean; removed: boolean }): string[] {
  const rules = Object.entries(kinds).flatMap(([rule, isTold]) => (isTold ? rule : []));
  return rules.length < 3 ? rules : [];
}
