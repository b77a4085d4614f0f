import { InputError } from "../../errors.ts";
import { WHOLE_PAGE } from "../../model/reader.ts";
import { checkPatterns, escapedForRegExp, isExpression } from "../../model/text-pattern.ts";
import { attempt, type Draft } from "../carry/draft.ts";
import type { Fields } from "../carry/fields.ts";
import { carryExclusion, patternOfPython, rulesFor, selectorOf, selectorOfXpath, widen } from "../carry/text.ts";

/** A watch's filters add to those of its tags, and some to those of the application. */
export function carryText(draft: Draft, watch: Fields, tags: Fields[], application: Fields): void {
  const all = (key: string, ...more: string[]): string[] => [
    ...new Set([...[watch, ...tags].flatMap((one) => one.texts(key)), ...more]),
  ];
  carrySelection(draft, all("include_filters", ...watch.texts("css_filter")));
  for (const filter of all("subtractive_selectors", ...application.texts("global_subtractive_selectors")))
    carryExclusion(draft, "subtractive_selectors", () => selectorOfFilter(filter));
  carryExtraction(draft, all("extract_lines_containing"), all("extract_text"));
  const ignored = all("ignore_text", ...application.texts("global_ignore_text"));
  draft.settings.ignoreText = eachOf(draft, "ignore_text", ignored, "Such lines are reported too.");
  draft.settings.triggerText = allOf(draft, "trigger_text", all("trigger_text"), "Changes are told without a trigger.");
  carryBlocking(draft, all("text_should_not_be_present"));
  draft.settings.when = rulesFor({
    new: watch.flag("filter_text_added", true),
    changed: watch.flag("filter_text_replaced", true),
    removed: watch.flag("filter_text_removed", true),
  });
  if (watch.flag("check_unique_lines")) carryUniqueLines(draft);
}

function selectorOfFilter(filter: string, onWider?: (why: string) => void): string {
  const [language] = /^(?:json|jq|jqraw):/.exec(filter) ?? [];
  if (language)
    throw new InputError(`A ${language} filter has no equivalent here. Example rows can choose values in JSON.`);
  const isXpath = /^(?:\/|xpath1?:)/.test(filter);
  return isXpath ? selectorOfXpath(filter.replace(/^xpath1?:/, ""), onWider) : selectorOf(filter);
}

/** With only some of its filters, a watch would miss changes. */
function carrySelection(draft: Draft, filters: string[]): void {
  const onWider = (why: string): void => draft.note("include_filters", why);
  const selector = attempt(
    () => filters.map((filter) => selectorOfFilter(filter, onWider)).join(", "),
    (why) => widen(draft, "include_filters", `${why} The whole page is watched instead.`),
  );
  draft.select = selector || WHOLE_PAGE;
}

/** An expression without flags takes no account of case. */
function patternOf(text: string): string {
  const [, expression, flags] = /^\/(.+)\/([a-z]*)$/is.exec(text) ?? [];
  return expression ? patternOfPython(expression, flags || "i") : literal(text);
}

const literal = (text: string): string => (isExpression(text) ? `/${escapedForRegExp(text)}/i` : text);

function patternsOf(texts: string[]): string[] {
  const patterns = texts.map(patternOf);
  checkPatterns(patterns);
  return patterns;
}

/** All of some texts or none, for a list that would hide more if it were shorter. */
const allOf = (draft: Draft, key: string, texts: string[], otherwise: string): string[] =>
  attempt(
    () => patternsOf(texts),
    (why) => draft.note(key, `${why} ${otherwise}`),
  ) ?? [];

const eachOf = (draft: Draft, key: string, texts: string[], otherwise: string): string[] =>
  texts.flatMap((text) => allOf(draft, key, [text], otherwise));

/** Where both are given, the second chooses among what the first left, so either alone hides no more than both. */
function carryExtraction(draft: Draft, lines: string[], parts: string[]): void {
  if (!lines.length && !parts.length) return;
  draft.isWider = true;
  const patterns = lines.length ? lines.map(literal) : allOf(draft, "extract_text", parts, "All lines are watched.");
  draft.settings.onlyText = patterns;
  if (parts.length && patterns.length)
    draft.note("extract_text", "Whole lines are watched, and not only the part of each that matches.");
}

/** Such a text may stand elsewhere on the page for good, and would then hide every change. */
function carryBlocking(draft: Draft, texts: string[]): void {
  const [key, otherwise] = ["text_should_not_be_present", "Changes are told while it is there too."];
  if (texts.length && draft.isWider) draft.note(key, `More of the page is read than was searched for it. ${otherwise}`);
  else draft.settings.blockText = eachOf(draft, key, texts, otherwise);
}

function carryUniqueLines(draft: Draft): void {
  const { when } = draft.settings;
  draft.settings.newOnly = true;
  draft.settings.when = (when || []).filter((rule) => rule !== "removed");
  draft.note("check_unique_lines", "Only new lines are told, but so is one that is reworded as it once was.");
}
