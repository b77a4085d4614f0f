import { remembered } from "../remember.ts";
import { wordsOfName } from "../values/words/names.ts";
import { ATTRIBUTE_STEP, type PageNode } from "./page.ts";

const NAMING_ATTRIBUTES = new Set(["id", "itemprop", "itemtype", "property", "role", "headers", "name", "rel"]);
const CAPTIONS = new Set(["title", "alt", "aria-label"]);

/** Serial numbers differ from row to row, so `item-1041` and `item-1042` are one mark. */
const withoutSerial = (text: string): string => (/\d{3}/.test(text) ? text.replace(/\d{3,}/g, "*") : text);
const classesOf = (node: PageNode): string => {
  const names = node.attribute("class") ?? "";
  return /[-_]\d{3}/.test(names) ? names.replace(/(?<=[-_])\d{3,}(?=\s|$)/g, "*") : names;
};

/** What tells an element from others of its tag, written as in CSS: `.price`, `#total`, `[itemprop=name]`. */
export function marksOf(node: PageNode): string[] {
  const marks: string[] = [];
  for (const name of classesOf(node).split(/\s+/)) if (name) marks.push(`.${name}`);
  for (let at = node.attributesFrom; at < node.attributesTo; at += ATTRIBUTE_STEP) {
    const mark = markAt(node, at);
    if (mark) marks.push(mark);
  }
  return marks;
}

/** Equal for elements with the same marks, and quicker to make than they are. */
export function lookOf(node: PageNode): string {
  let look = ` ${classesOf(node)}`;
  for (let at = node.attributesFrom; at < node.attributesTo; at += ATTRIBUTE_STEP) look += markAt(node, at) ?? "";
  return look;
}

function markAt(node: PageNode, at: number): string | undefined {
  if (node.isNamed(at, "class") || node.isNamed(at, "href")) return undefined;
  const name = node.nameAt(at);
  if (name.startsWith("data-")) {
    const value = node.lengthAt(at) <= 50 ? node.valueAt(at) : "";
    return /^[a-zA-Z_][a-zA-Z_ -]+\d?$/.test(value) ? `[${name}=${value}]` : `[${name}]`;
  }
  if (name === "id") return `#${withoutSerial(node.valueAt(at))}`;
  if (name === "hidden") return "[hidden]";
  if (name === "style") {
    const style = node.valueAt(at);
    return style.includes("line-through") ? "[struck]" : /display:\s*none/.test(style) ? "[hidden]" : undefined;
  }
  if (NAMING_ATTRIBUTES.has(name)) return `[${name}=${withoutSerial(node.valueAt(at)).slice(-40)}]`;
  const isCaption =
    node.start === node.end &&
    CAPTIONS.has(name) &&
    node.lengthAt(at) <= 20 &&
    /^[\p{L} ]{2,}$/u.test(node.valueAt(at));
  return isCaption ? `[${name}=${node.valueAt(at)}]` : undefined;
}

/** The words in a mark, so that `.special-price` and `.priceBox` have something in common. */
export const wordsOf: (mark: string) => string[] = remembered((mark) => {
  const name = mark.includes("=") ? mark.slice(mark.indexOf("=")) : mark.startsWith("[data-") ? "" : mark;
  return (name.match(/[A-Z]?[a-z]{3,}|[A-Z]{3,}/g) ?? []).map((word) => word.toLowerCase());
});

const STRIKING_TAGS = new Set(["del", "s", "strike"]);
const STRIKING_MARK = /struck|strike|line-?through|crossed/i;

/** Takes a tag or a mark. */
export function isStriking(name: string): boolean {
  return STRIKING_TAGS.has(name) || (STRIKING_MARK.test(name) && !name.includes("=false"));
}

const NAMING = /^(id|itemprop|data-(test|testid|test-id|qa|auto|price-type))$/;

/** The words of an element's class, id and test hooks, in lower case between spaces. */
export function namesOf(node: PageNode): string {
  if (node.attributesTo === node.attributesFrom) return "";
  let names = "";
  for (let at = node.attributesFrom; at < node.attributesTo; at += ATTRIBUTE_STEP)
    if (node.isNamed(at, "class") || NAMING.test(node.nameAt(at))) names += ` ${node.valueAt(at).slice(0, 200)}`;
  return wordsOfName(names);
}
