import { InputError } from "../../errors.ts";
import { isMembers } from "../../json.ts";
import { WHOLE_PAGE } from "../../model/reader.ts";
import { checkPatterns } from "../../model/text-pattern.ts";
import { quoted } from "../../text.ts";
import { attempt, type Draft, Uncarried } from "../carry/draft.ts";
import { Fields, shownKey, under } from "../carry/fields.ts";
import { INSTEAD_OF } from "../carry/instead.ts";
import { carryExclusion, patternOfPython, rulesFor, selectorOf, selectorOfXpath } from "../carry/text.ts";
import { attributeIs } from "../carry/xpath.ts";

interface Filter {
  kind: string;
  options: Fields;
}

/** The option that a filter's bare value stands for. */
const MAIN_OPTION = new Map(
  Object.entries({
    ...{ css: "selector", xpath: "path", grep: "re", grepi: "re", html2text: "method" },
    ...{ "element-by-id": "id", "element-by-class": "class", "element-by-style": "style", "element-by-tag": "tag" },
  }),
);

/** They do what is done here anyway. */
const OF_SPACING = ["strip", "striplines", "format-json"];
/** They change only the layout or the order, which matters to a later filter of lines. */
const OF_LAYOUT = ["beautify", "pretty-xml"];
const OF_ORDER = ["sort", "reverse"];
const OF_FILES = ["pdf2text", "ocr"];
const MARKUP = /(?<!\(\?P?)<\/?[a-z]|\w=\\?["']|\b(?:href|src|class)=/i;

/** A list of names and mappings of one key or, as it was written once, `a:value,b`. */
function filtersIn(given: unknown): Filter[] {
  const items = typeof given === "string" ? given.split(",") : [given ?? []].flat();
  return items.map((item) => {
    const [kind = "", value] = isMembers(item)
      ? (Object.entries(item)[0] ?? [])
      : (/^\s*([^:]*)(?::(.*))?$/s.exec(String(item))?.slice(1) ?? []);
    return { kind, options: new Fields(isMembers(value) ? value : { [MAIN_OPTION.get(kind) ?? "value"]: value }) };
  });
}

const mainOption = ({ kind, options }: Filter): string => options.text(MAIN_OPTION.get(kind) as string);

export function carryFilters(draft: Draft, given: unknown): void {
  const filters = filtersIn(given);
  const binary = filters.find(({ kind }) => OF_FILES.includes(kind));
  if (binary) throw new Uncarried(`filter.${binary.kind}`, "Documents and pictures are not read.");
  const wanted: string[] = [];
  let isReshaped = false;
  for (const [at, filter] of filters.entries()) {
    const { kind } = filter;
    const note = (why: string): void => draft.note(`filter.${shownKey(kind)}`, why);
    if (kind === "grep" || kind === "grepi") {
      const carried = () => patternOf(filter, filters.slice(0, at), filters.slice(at + 1), isReshaped);
      const pattern = attempt(carried, (why) => note(`${why} The changes that it hid are reported too.`));
      if (pattern && kind === "grep") wanted.push(pattern);
      else if (pattern) draft.settings.ignoreText = [...(draft.settings.ignoreText || []), pattern];
    } else if (kind !== "html2text" && MAIN_OPTION.has(kind)) {
      const instead = draft.select ? "All that the filters before it chose" : "The whole page";
      attempt(
        () => narrow(draft, filter, isReshaped),
        (why) => note(`${why} ${instead} is watched instead.`),
      );
    } else if (kind !== "html2text" && !OF_SPACING.includes(kind)) {
      isReshaped ||= !OF_ORDER.includes(kind);
      if (OF_ORDER.includes(kind)) note(INSTEAD_OF.sorting);
      else if (!OF_LAYOUT.includes(kind))
        note("The text is watched as it is without this filter, so more may be reported.");
    }
  }
  if (wanted.length)
    attempt(
      () => carryWanted(draft, wanted),
      (why) => draft.note("filter.grep", why),
    );
  if (!filters.some(({ kind }) => ["html2text", "format-json", "jq"].includes(kind)))
    draft.note("filter", "Without html2text, markup was compared too. Here only the text is.");
  // With no filter, urlwatch watches all of a page, its menus too.
  draft.select ??= WHOLE_PAGE;
}

/** Each filter chooses among what the one before it left, those elements themselves included. */
function narrow(draft: Draft, filter: Filter, isReshaped: boolean): void {
  const { kind, options } = filter;
  const [key, value] = [`filter.${kind}`, mainOption(filter)];
  if (options.text("method") === "xml") throw new InputError("Selectors are not used on XML.");
  if (isReshaped) throw new InputError("It follows a filter that is not carried.");
  if (draft.select && kind === "xpath" && /(?:^|\|)\s*\/(?!\/)/.test(value))
    throw new InputError("It counts its path from what another filter chose.");
  const css =
    kind === "xpath"
      ? selectorOfXpath(value, (why) => draft.note(key, why))
      : selectorOf(/^css$|tag$/.test(kind) ? value : attributeIs(kind.replace("element-by-", ""), value));
  const outer = draft.select;
  draft.select = outer ? `:is(${outer}) :is(${css}), :is(${outer}):is(${css})` : css;
  const exclude = options.text("exclude");
  if (exclude)
    carryExclusion(draft, `${key}.exclude`, () => (kind === "xpath" ? selectorOfXpath : selectorOf)(exclude));
  const every = "Every match is watched.";
  options.noteRest(under(draft.note, key), { meaningless: [], without: { skip: every, maxitems: every } });
}

/** An expression for lines of markup, or of another layout, would match nothing here, and hide every change or none. */
function patternOf(filter: Filter, before: Filter[], after: Filter[], isReshaped: boolean): string {
  const expression = mainOption(filter);
  const converter = before.find(({ kind }) => kind === "html2text");
  const isOnMarkup =
    after.some(({ kind }) => MAIN_OPTION.has(kind) && !kind.startsWith("grep")) || MARKUP.test(expression);
  if (!converter && isOnMarkup)
    throw new InputError(`${quoted(expression)} searches markup, and only text is searched here.`);
  if (isReshaped) throw new InputError(`${quoted(expression)} searches what a filter made that is not carried.`);
  if (converter && /lynx|html2text/.test(mainOption(converter)) && /#|\\[*[(]|https?:|^\^\s/.test(expression))
    throw new InputError(`${quoted(expression)} looks for signs that html2text added.`);
  return patternOfPython(expression);
}

/** A line must pass every grep, where any one text to look for will do. */
function carryWanted(draft: Draft, patterns: string[]): void {
  const sources = patterns.map((pattern) => pattern.slice(1, pattern.lastIndexOf("/")));
  const flags = patterns.some((pattern) => pattern.endsWith("i")) ? "i" : "";
  const all =
    patterns.length > 1 ? [`/^${sources.map((source) => `(?=.*(?:${source}))`).join("")}/${flags}`] : patterns;
  checkPatterns(all);
  draft.settings.onlyText = all;
}

/** The manual's recipes for hearing only of added or removed lines are carried. */
export function carryDiffFilters(draft: Draft, given: unknown): void {
  for (const filter of filtersIn(given)) {
    const [, signs = ""] =
      /^\^(\\\+|-|\[@?\\?[+-]@?\])$/.exec(/^grepi?$/.test(filter.kind) ? mainOption(filter) : "") ?? [];
    const isNew = signs.includes("+") === (filter.kind === "grep");
    if (signs) draft.settings.when = rulesFor({ new: isNew, changed: true, removed: !isNew });
    else draft.note(`diff_filter.${shownKey(filter.kind)}`, "Changes are told without this filter.");
  }
}
